class_name Plot
extends Control
## Curves over the angle of attack.

const MARGIN := Vector2(38, 30)

## Each curve's points, as degrees and a value, by its name.
var curves: Dictionary[String, PackedVector2Array] = {}
var marked_angle := 0.0

var _colors: Dictionary[String, Color]
var _window: Rect2
var _grid: Vector2


func _init(colors: Dictionary[String, Color], window: Rect2, grid: Vector2) -> void:
	_colors = colors
	_window = window
	_grid = grid
	size_flags_vertical = Control.SIZE_EXPAND_FILL
	clip_contents = true


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), Color(0.06, 0.08, 0.13, 0.9))
	for axis in 2:
		for i in range(
			ceili(_window.position[axis] / _grid[axis]), floori(_window.end[axis] / _grid[axis]) + 1
		):
			_draw_line(axis, i * _grid[axis], Color(1, 1, 1, 0.4 if i == 0 else 0.12), true)
	_draw_line(0, marked_angle, Text.BRIGHT, false)
	var legend := Vector2(MARGIN.x, 20)
	for title in curves:
		var line := PackedVector2Array()
		for point in curves[title]:
			line.append(_on_screen(point))
		draw_polyline(line, _colors[title], 2.0, true)
		draw_string(
			get_theme_default_font(),
			legend,
			title,
			HORIZONTAL_ALIGNMENT_LEFT,
			-1,
			15,
			_colors[title]
		)
		legend.x += 90


func _draw_line(axis: int, value: float, color: Color, is_labelled: bool) -> void:
	var from := _window.position
	var to := _window.end
	from[axis] = value
	to[axis] = value
	draw_line(_on_screen(from), _on_screen(to), color)
	if is_labelled:
		var at := _on_screen(from) + (Vector2(-20, 18) if axis == 0 else Vector2(-40, 4))
		var text := String.num(value).trim_suffix(".0") + ("°" if axis == 0 else "")
		draw_string(
			get_theme_default_font(), at, text, HORIZONTAL_ALIGNMENT_CENTER, 40, 12, Text.DIM
		)


func _on_screen(point: Vector2) -> Vector2:
	var share := (point - _window.position) / _window.size
	return MARGIN + Vector2(share.x, 1 - share.y) * (size - MARGIN * Vector2(1.5, 2))
