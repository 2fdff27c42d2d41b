shader_type spatial;
render_mode unshaded;

#include "globe.gdshaderinc"
#include "linear.gdshaderinc"

varying vec3 place;
varying vec3 world_normal;
varying vec3 sunward;

void vertex() {
	place = NORMAL;
	world_normal = mat3(MODEL_MATRIX) * NORMAL;
	sunward = normalize(vec3(0.0, 0.001, 0.0) - NODE_POSITION_WORLD);
}

void fragment() {
	ALBEDO = globe_colour(normalize(place), dot(normalize(world_normal), sunward), dot(NORMAL, VIEW));
	if (!OUTPUT_IS_SRGB) {
		ALBEDO = to_linear(ALBEDO);
	}
}
