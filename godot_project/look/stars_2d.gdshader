shader_type canvas_item;

#include "stars.gdshaderinc"

// Slides the sky a little as the camera travels.
uniform vec2 drift;

void fragment() {
	vec2 across = (UV - 0.5) * vec2(SCREEN_PIXEL_SIZE.y / SCREEN_PIXEL_SIZE.x, 1.0);
	COLOR = vec4(night_sky(normalize(vec3(across + drift, 1.0))), 1.0);
}
