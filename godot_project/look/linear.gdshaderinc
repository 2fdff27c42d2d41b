// 3D shaders give linear colours.
vec3 to_linear(vec3 srgb) {
	return pow(max(srgb, 0.0), vec3(2.2));
}
