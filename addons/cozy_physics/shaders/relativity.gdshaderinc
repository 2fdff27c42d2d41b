// Shows a vertex as a moving observer has it. A RelativisticView sets these uniforms on every
// material under its Spacetime whose shader includes this file. Without one, nothing changes.

group_uniforms set_by_the_view;
// 0 is the world's frame, 1 the map and 2 the eye.
uniform int relativity_mode = 0;
uniform bool relativity_light_delay = true;
uniform bool relativity_aberration = true;
uniform float relativity_color = 1.0;
uniform float relativity_brightness = 1.0;
// Where the observer is.
uniform vec3 relativity_origin;
// Proper velocities, over the speed of light.
uniform vec3 relativity_observer;
uniform vec3 relativity_source;
// Takes a thing that has accelerated to where it would be had it coasted on from what is shown.
uniform mat4 relativity_correction;
group_uniforms;

// From the rest frame of `pace` to the world. An event is its place, and its time as a length.
vec4 relativity_boost(vec3 pace, vec4 event) {
	float gamma = sqrt(1.0 + dot(pace, pace));
	float along = dot(pace, event.xyz);
	return vec4(event.xyz + pace * (event.w + along / (gamma + 1.0)), gamma * event.w + along);
}

// Where to draw the global `point`. `doppler` becomes the factor on its light's frequencies.
vec3 relativity_show(vec3 point, vec3 eye, out float doppler) {
	doppler = 1.0;
	if (relativity_mode == 0) {
		return point;
	}
	vec3 origin = relativity_mode == 1 ? relativity_origin : eye;
	vec4 event = vec4((relativity_correction * vec4(point, 1.0)).xyz - origin, 0.0);
	if (relativity_mode == 1) {
		// Follow the point along its path, to where the observer's clocks say now.
		vec4 heading = relativity_boost(relativity_source, vec4(0.0, 0.0, 0.0, 1.0));
		heading = relativity_boost(-relativity_observer, heading);
		event = relativity_boost(-relativity_observer, event);
		return origin + event.xyz - heading.xyz * (event.w / heading.w);
	}
	if (relativity_light_delay) {
		// In its own frame it stands still, so its light left as long ago as it is far away.
		vec3 still = relativity_boost(-relativity_source, event).xyz;
		event = relativity_boost(relativity_source, vec4(still, -length(still)));
	}
	event.w = -length(event.xyz);
	vec4 seen = relativity_boost(-relativity_observer, event);
	float sent = relativity_boost(-relativity_source, event).w;
	doppler = sent < 0.0 ? clamp(seen.w / sent, 1e-3, 1e3) : 1.0;
	return origin + (relativity_aberration ? seen.xyz : event.xyz);
}

// The same for a canvas item: it takes and gives a vertex in the item's own coordinates.
vec2 relativity_show_2d(vec2 vertex, mat4 model, out float doppler) {
	vec4 point = model * vec4(vertex, 0.0, 1.0);
	vec2 shift = relativity_show(point.xyz, relativity_origin, doppler).xy - point.xy;
	return vertex + inverse(mat2(model[0].xy, model[1].xy)) * shift;
}

// A spectrum through `color`, at a wavelength in nanometres. It tails off beyond what is visible.
float relativity_spectrum(vec3 color, float wavelength) {
	float beyond = max(wavelength / 610.0, 465.0 / wavelength);
	float visible = wavelength > 550.0
			? mix(color.g, color.r, min((wavelength - 550.0) / 60.0, 1.0))
			: mix(color.g, color.b, min((550.0 - wavelength) / 85.0, 1.0));
	float tail = min(1.0 / beyond, 1.0);
	return mix(dot(color, vec3(0.333)), visible, tail * tail) * tail * tail * tail;
}

vec3 relativity_from_srgb(vec3 color) {
	return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}

vec3 relativity_to_srgb(vec3 color) {
	return mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
}

// The `color` as it is seen at this `doppler` factor. It `is_srgb` in 2D, and in 3D where
// OUTPUT_IS_SRGB is true.
vec3 relativity_tint(vec3 color, float doppler, bool is_srgb) {
	color = is_srgb ? relativity_from_srgb(max(color, 0.0)) : max(color, 0.0);
	vec3 sent = vec3(610.0, 550.0, 465.0) * pow(doppler, relativity_color);
	vec3 hue = vec3(
			relativity_spectrum(color, sent.r),
			relativity_spectrum(color, sent.g),
			relativity_spectrum(color, sent.b));
	float peak = max(color.r, max(color.g, color.b));
	hue *= peak / max(max(hue.r, hue.g), max(hue.b, 1e-9));
	// Radiance goes with the fourth power. A screen has no room for that, so it nears white slowly.
	float gain = pow(doppler, 4.0 * relativity_brightness);
	color = hue * gain / (1.0 + min(peak, 1.0) * max(gain - 1.0, 0.0));
	return is_srgb ? relativity_to_srgb(color) : color;
}
