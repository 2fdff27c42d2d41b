// A body and its glow, on a square from -2 to 2.
shader_type canvas_item;

#include "globe.gdshaderinc"

varying vec2 place;
varying vec2 sunward;

void vertex() {
	place = VERTEX;
	sunward = normalize((inverse(MODEL_MATRIX) * vec4(0.0, 0.001, 0.0, 1.0)).xy);
}

void fragment() {
	float radii = length(place);
	vec3 point = vec3(place, sqrt(max(1.0 - radii * radii, 0.0)));
	float sunlit = dot(point, normalize(vec3(sunward, 0.25)));
	float inside = smoothstep(1.0, 1.0 - 1.5 * fwidth(radii), radii);
	float glow = halo(radii) * length(air) * (shines ? 0.8 : 0.8 * smoothstep(-0.7, 0.4, sunlit));
	COLOR = mix(vec4(air, glow), vec4(globe_colour(point, sunlit, point.z), 1.0), inside);
}
