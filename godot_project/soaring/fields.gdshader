shader_type spatial;
render_mode specular_disabled;

#include "res://look/noise.gdshaderinc"

varying vec3 place;

void vertex() {
	place = VERTEX;
}

void fragment() {
	vec2 warped = place.xz / 170.0 + 1.5 * smooth_noise(vec3(place.xz / 600.0, 0.0));
	vec3 crop = scramble(vec3(floor(warped), 0.0));
	vec3 field = mix(vec3(0.42, 0.6, 0.3), vec3(0.8, 0.74, 0.4), crop.x * crop.x);
	vec2 inside = abs(fract(warped) - 0.5);
	field = mix(field, vec3(0.25, 0.42, 0.24), 0.7 * smoothstep(0.46, 0.49, max(inside.x, inside.y)));
	vec3 moor = mix(vec3(0.45, 0.53, 0.33), vec3(0.58, 0.55, 0.45), smooth_noise(place / 90.0));
	ALBEDO = 0.8 * (mix(field, moor, smoothstep(50.0, 90.0, place.y)));
}
