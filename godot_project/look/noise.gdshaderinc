// Seedless noise, for stars and planets.

vec3 scramble(vec3 cell) {
	uvec3 bits = uvec3(ivec3(cell) + 32768) * uvec3(747796405u, 2891336453u, 277803737u);
	uint mixed = bits.x ^ (bits.y >> 3u) ^ (bits.z << 5u) ^ (bits.y * bits.z);
	mixed = (mixed ^ (mixed >> 15u)) * 2246822519u;
	mixed = (mixed ^ (mixed >> 13u)) * 3266489917u;
	return vec3(uvec3(mixed >> 2u, mixed >> 12u, mixed >> 22u) & uvec3(1023u)) / 1023.0;
}

float smooth_noise(vec3 point) {
	vec3 cell = floor(point);
	vec3 t = smoothstep(0.0, 1.0, point - cell);
	vec4 near = vec4(
			scramble(cell).z, scramble(cell + vec3(1, 0, 0)).z,
			scramble(cell + vec3(0, 1, 0)).z, scramble(cell + vec3(1, 1, 0)).z);
	vec4 far = vec4(
			scramble(cell + vec3(0, 0, 1)).z, scramble(cell + vec3(1, 0, 1)).z,
			scramble(cell + vec3(0, 1, 1)).z, scramble(cell + vec3(1, 1, 1)).z);
	vec4 face = mix(near, far, t.z);
	vec2 edge = mix(face.xy, face.zw, t.y);
	return mix(edge.x, edge.y, t.x);
}

float rough_noise(vec3 point, int layers) {
	float sum = 0.5;
	float weight = 0.55;
	for (int i = 0; i < layers; i++) {
		sum += weight * (smooth_noise(point) - 0.5);
		point = point.yzx * 2.1 + 3.7;
		weight *= 0.5;
	}
	return sum;
}
