#include "noise.gdshaderinc"

// The sky in one direction, in sRGB.
vec3 night_sky(vec3 direction) {
	float haze = smoothstep(0.42, 0.85, rough_noise(direction * 2.2, 3));
	vec3 tint = mix(vec3(0.2, 0.09, 0.27), vec3(0.04, 0.17, 0.27), smooth_noise(direction * 1.7 + 9.0));
	vec3 colour = vec3(0.03, 0.035, 0.08) + tint * haze;
	for (int layer = 1; layer <= 2; layer++) {
		float cells = 45.0 * float(layer * layer);
		vec3 cell = floor(direction * cells);
		vec3 chance = scramble(cell);
		float away = length(direction * cells - cell - 0.3 - 0.4 * chance) / cells;
		float star = smoothstep(0.0028 / float(layer), 0.0, away) * step(scramble(cell + 7.0).x, 0.5 / float(layer * layer));
		colour += star * mix(vec3(1.0, 0.85, 0.7), vec3(0.7, 0.85, 1.0), chance.y);
	}
	return colour;
}
