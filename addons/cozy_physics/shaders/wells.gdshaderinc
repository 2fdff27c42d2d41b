// The sum of the gravity wells, and lines that do not shimmer. Heights are already scaled.

const int MAX_WELLS = 32;

uniform int count;
// The centre and the radius.
uniform vec4 centres[MAX_WELLS];
// The falloff, the core exponent, surface gravity times radius, and the edge's steepness.
uniform vec4 shapes[MAX_WELLS];
// Where the edge starts and ends, the depth at its start, and the height at the surface.
uniform vec4 edges[MAX_WELLS];

uniform float size;
uniform float cell_size;
uniform float contour_interval;
uniform float line_width;
uniform float glow;
uniform vec4 grid_color : source_color;
uniform vec4 contour_color : source_color;

// The height of one well at a distance, and its slope.
vec2 well(int i, float r) {
	float radius = centres[i].w;
	vec4 shape = shapes[i];
	vec4 edge = edges[i];
	if (r >= edge.y) {
		return vec2(0.0);
	}
	if (r >= edge.x) {
		float width = edge.y - edge.x;
		float t = (r - edge.x) / width;
		float height = (t - 1.0) * (1.0 + (2.0 - shape.w) * t);
		return edge.z * (1.0 - t) * vec2(height, (shape.w + (6.0 - 3.0 * shape.w) * t) / width);
	}
	float x = max(r / radius, 1e-6);
	if (x < 1.0) {
		float risen = pow(x, shape.y);
		return vec2(edge.w - shape.z * (1.0 - risen) / shape.y, shape.z * risen / (x * radius));
	}
	float exponent = shape.x - 1.0;
	float left = pow(x, -exponent);
	float climb = abs(exponent) < 1e-3 ? log(x) : (1.0 - left) / exponent;
	return vec2(edge.w + shape.z * climb, shape.z * left / r);
}

// The gradient, and then the height.
vec4 sheet(vec3 point) {
	vec4 sum = vec4(0.0);
	for (int i = 0; i < count; i++) {
		vec3 offset = point - centres[i].xyz;
		float r = length(offset);
		vec2 profile = well(i, r);
		sum += vec4(offset * (profile.y / max(r, 1e-20)), profile.x);
	}
	return sum;
}

float covered_up_to(float u, float width) {
	return width * floor(u) + min(fract(u), width);
}

// The share of this pixel that lines at the integers cover. Far off, it is their even mean.
float lines(float u, float width) {
	float reach = max(fwidth(u), 1e-4) / 2.0;
	float middle = fract(u) + width / 2.0;
	return (covered_up_to(middle + reach, width) - covered_up_to(middle - reach, width)) / (2.0 * reach);
}

// The colour of the lines, times their coverage, and that coverage.
vec4 ink(vec2 on_grid, vec2 on_sheet, vec2 slope, float height) {
	vec2 both = vec2(lines(on_grid.x / cell_size, line_width), lines(on_grid.y / cell_size, line_width));
	float grid = (both.x + both.y - both.x * both.y) * grid_color.a;
	// On a gentle slope, a contour must cover less height to be as wide as a grid line.
	float width = min(line_width * cell_size * length(slope) / contour_interval, 2.0 * line_width);
	float contour = lines(height / contour_interval + 0.5, width) * contour_color.a;
	vec2 rim = smoothstep(0.0, 0.08, 0.5 - abs(on_sheet) / size);
	vec3 color = grid_color.rgb * grid * (1.0 - contour) + contour_color.rgb * contour;
	return vec4(color * glow, grid + contour - grid * contour) * rim.x * rim.y;
}
