shader_type spatial;

#include "res://look/noise.gdshaderinc"

// Each wave's wave vector, angular frequency and height, as the physics has them.
uniform vec4 waves[3];
uniform float time;

varying vec2 place;

// The height, and its slope along X and Z.
vec3 surface(vec2 at) {
	vec3 sum = vec3(0.0);
	for (int i = 0; i < 3; i++) {
		float phase = dot(waves[i].xy, at) - waves[i].z * time;
		sum += waves[i].w * vec3(sin(phase), waves[i].xy * cos(phase));
	}
	return sum;
}

void vertex() {
	// The mesh is fine in the middle, and stretched to the horizon.
	VERTEX.xz *= 1.0 + pow(length(VERTEX.xz) / 55.0, 6.0);
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
	VERTEX.y = surface(place).x * smoothstep(200.0, 90.0, length(VERTEX.xz));
}

void fragment() {
	vec3 wave = surface(place);
	vec2 ripple = vec2(smooth_noise(vec3(place * 1.3, time)), smooth_noise(vec3(place * 1.3, time + 9.0)));
	vec2 slope = (1.5 * wave.yz + 0.14 * (ripple - 0.5)) * smoothstep(400.0, 40.0, length(VERTEX));
	NORMAL = (VIEW_MATRIX * vec4(normalize(vec3(-slope.x, 1.0, -slope.y)), 0.0)).xyz;
	ALBEDO = 0.8 * (mix(vec3(0.1, 0.38, 0.55), vec3(0.2, 0.56, 0.64), 0.5 + 4.0 * slope.x));
	ROUGHNESS = 0.3;
}
