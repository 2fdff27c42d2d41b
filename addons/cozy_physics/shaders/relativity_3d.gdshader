// A plain surface, as a RelativisticView3D's observer has it.
shader_type spatial;
#ifdef UNSHADED
render_mode unshaded;
#endif
#ifdef TWO_SIDED
render_mode cull_disabled;
#endif

uniform vec4 albedo : source_color = vec4(1.0);
uniform sampler2D albedo_texture : source_color, filter_linear_mipmap, repeat_enable;
uniform vec2 uv_scale = vec2(1.0);
uniform bool use_vertex_color = false;
uniform vec3 emission : source_color = vec3(0.0);
uniform float emission_energy = 1.0;
uniform float roughness : hint_range(0.0, 1.0) = 1.0;
uniform float metallic : hint_range(0.0, 1.0) = 0.0;

#include "relativity.gdshaderinc"

varying float doppler;

void vertex() {
	float factor;
	vec3 point = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	vec3 shown = relativity_show(point, INV_VIEW_MATRIX[3].xyz, factor);
	// VERTEX stays, so that light and shadow fall on it where it really is.
	// A shadow is drawn from another place than the camera's. Godot 4.4 has no other sign of it.
	bool is_shadow = INV_VIEW_MATRIX[2] != MAIN_CAM_INV_VIEW_MATRIX[2] || INV_VIEW_MATRIX[3] != MAIN_CAM_INV_VIEW_MATRIX[3];
	POSITION = PROJECTION_MATRIX * (VIEW_MATRIX * vec4(is_shadow ? point : shown, 1.0));
	doppler = factor;
}

void fragment() {
	vec4 color = albedo * texture(albedo_texture, UV * uv_scale);
	color *= use_vertex_color ? COLOR : vec4(1.0);
	ALBEDO = relativity_tint(color.rgb, doppler, OUTPUT_IS_SRGB);
	EMISSION = relativity_tint(emission, doppler, OUTPUT_IS_SRGB) * emission_energy;
	ROUGHNESS = roughness;
	METALLIC = metallic;
#ifdef BLENDED
	ALPHA = color.a;
#endif
}
