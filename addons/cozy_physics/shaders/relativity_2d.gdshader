// Any canvas item, as a RelativisticView2D's observer has it.
shader_type canvas_item;

#include "relativity.gdshaderinc"

varying float doppler;

void vertex() {
	float factor;
	VERTEX = relativity_show_2d(VERTEX, MODEL_MATRIX, factor);
	doppler = factor;
}

void fragment() {
	COLOR.rgb = relativity_tint(COLOR.rgb, doppler, true);
}
