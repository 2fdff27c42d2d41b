shader_type spatial;
#ifdef LIT
render_mode cull_disabled;
#else
render_mode unshaded, cull_disabled, depth_draw_never, blend_add;
#endif

#include "wells.gdshaderinc"

varying vec2 place;

void vertex() {
	place = VERTEX.xz;
	VERTEX.y = sheet(vec3(place.x, 0.0, place.y)).w;
}

void fragment() {
	// For each pixel, so that neither contours nor light show the triangles.
	vec4 here = sheet(vec3(place.x, 0.0, place.y));
	vec4 drawn = ink(place, place, here.xz, here.w);
#ifdef LIT
	vec3 normal = normalize(vec3(-here.x, 1.0, -here.z)) * (FRONT_FACING ? 1.0 : -1.0);
	NORMAL = normalize((VIEW_MATRIX * (MODEL_MATRIX * vec4(normal, 0.0))).xyz);
	ALBEDO = grid_color.rgb * 0.35;
	EMISSION = drawn.rgb;
#else
	ALBEDO = drawn.rgb;
#endif
}
