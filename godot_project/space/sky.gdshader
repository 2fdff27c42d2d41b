// Stars, a sun, and one planet's air. A planet too large for a mesh is drawn here too.
shader_type sky;

#include "../look/stars.gdshaderinc"
#include "../look/linear.gdshaderinc"

uniform mat3 to_stars;
uniform vec3 sunward;
uniform vec3 up;
// Both are in radii of the planet.
uniform float height = 1.0;
uniform float scale_height;
uniform bool draws_ground;
uniform mat3 to_ground;

vec3 ground_colour(vec3 place) {
	float relief = rough_noise(place * 5.0 + 3.0, 9) + 0.3 * smoothstep(0.9995, 1.0, place.x);
	vec3 land = mix(vec3(0.36, 0.53, 0.27), vec3(0.62, 0.56, 0.38), smoothstep(0.4, 0.7, rough_noise(place * 60.0, 6)));
	vec3 ground = mix(vec3(0.08, 0.25, 0.5), land, smoothstep(0.53, 0.532, relief));
	float cloud = smoothstep(0.54, 0.7, rough_noise(place * 40.0, 7));
	return mix(ground, vec3(1.0), 0.9 * cloud * smoothstep(0.0005, 0.002, height));
}

void sky() {
	float rise = dot(EYEDIR, up);
	float to_lowest = max(-rise * (1.0 + height), 0.0);
	// Squares less one, which 32 bits hold even a metre above the Earth.
	float here = height * (2.0 + height);
	float lowest = here - to_lowest * to_lowest;
	float reach = lowest < 0.0 ? here / (to_lowest + sqrt(-lowest)) : to_lowest;
	vec3 place = normalize(up * (1.0 + height) + EYEDIR * reach);
	float daylight = smoothstep(-0.45, 0.2, dot(place, sunward));
	float air = scale_height > 0.0 ? exp((1.0 - sqrt(1.0 + max(lowest, 0.0))) / scale_height) : 0.0;
	air *= 2.5 / (0.6 + max(rise, 0.0));

	COLOR = night_sky(to_stars * EYEDIR);
	float glare = 3.0 * smoothstep(0.9990, 0.9994, dot(EYEDIR, sunward));
	glare += 0.35 * pow(max(dot(EYEDIR, sunward), 0.0), 90.0);
	if (draws_ground && lowest < 0.0) {
		COLOR = ground_colour(to_ground * place) * mix(0.15, 1.0, daylight);
		air = 0.3 * (1.0 - exp(-height / scale_height)) / (0.002 + max(-dot(EYEDIR, place), 0.0));
		air = min(air * 0.35, 4.2);
		glare = 0.0;
	}
	vec3 blue = mix(vec3(0.2, 0.45, 0.88), vec3(0.74, 0.85, 0.95), smoothstep(1.6, 4.6, air));
	COLOR = mix(COLOR, blue, (1.0 - exp(-air * 2.0)) * daylight) + glare * vec3(1.0, 0.93, 0.75);
#if CURRENT_RENDERER != RENDERER_COMPATIBILITY
	COLOR = to_linear(COLOR);
#endif
}
