#include "noise.gdshaderinc"

// All colours are sRGB.
uniform vec3 sea;
uniform vec3 land;
uniform vec3 air;
uniform float cloudiness;
uniform float pattern;
uniform bool shines;

// `place` is a point of the unit sphere, `sunlit` the cosine of the sun's angle from the zenith
// there, and `facing` that of the viewer's.
vec3 globe_colour(vec3 place, float sunlit, float facing) {
	float height = rough_noise(place * 2.3 + pattern, 5);
	float rim = pow(1.0 - clamp(facing, 0.0, 1.0), 2.5);
	if (shines) {
		return mix(mix(sea, land, rough_noise(place * 7.0, 3)), air, rim);
	}
	vec3 ground = mix(sea * (0.45 + 1.3 * height), land * (1.9 - 1.6 * height), smoothstep(0.51, 0.52, height));
	float cloud = smoothstep(0.56, 0.72, rough_noise(place * vec3(2.5, 5.0, 2.5) - pattern, 4));
	ground = mix(ground, vec3(1.0), cloud * cloudiness);
	vec3 light = mix(vec3(0.13, 0.15, 0.26), vec3(1.08, 1.02, 0.95), smoothstep(-0.2, 0.6, sunlit));
	return ground * light + air * rim * smoothstep(-0.6, 0.4, sunlit);
}

// How bright the glow is at `radii` from the centre, out to twice the radius.
float halo(float radii) {
	return exp((1.0 - max(radii, 1.0)) * (shines ? 3.0 : 16.0)) * smoothstep(2.0, 1.2, radii) * 0.8;
}
