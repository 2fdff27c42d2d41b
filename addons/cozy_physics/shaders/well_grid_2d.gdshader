shader_type canvas_item;
render_mode unshaded, blend_premul_alpha;

#include "wells.gdshaderinc"

varying vec2 place;

void vertex() {
	place = VERTEX;
}

void fragment() {
	vec4 here = sheet(vec3(place, 0.0));
	// Each pixel shows the grid from further up the slope, which draws the lines into the wells.
	vec2 drawn_in = 2.5 * cell_size * here.xy * inversesqrt(1.0 + dot(here.xy, here.xy));
	COLOR = ink(place + drawn_in, place, here.xy, here.w);
}
