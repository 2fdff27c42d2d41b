class_name Dial
extends Control
## A round instrument with one needle.

const RADIUS := 62.0
const SWEEP := 1.5 * PI

var value := 0.0:
	set(new_value):
		value = new_value
		queue_redraw()

var _caption: String
var _format: String
var _low: float
var _high: float


func _init(caption: String, format: String, low: float, high: float) -> void:
	_caption = caption
	_format = format
	_low = low
	_high = high
	custom_minimum_size = Vector2.ONE * (2 * RADIUS + 10)
	mouse_filter = Control.MOUSE_FILTER_IGNORE


## Puts `dials` side by side in the top right corner.
static func add_row(hud: CanvasLayer, dials: Array[Dial]) -> void:
	var row := HBoxContainer.new()
	hud.add_child(row)
	for dial in dials:
		row.add_child(dial)
	row.set_anchors_and_offsets_preset(Control.PRESET_TOP_RIGHT, Control.PRESET_MODE_MINSIZE, 16)


func _draw() -> void:
	var centre := size / 2
	draw_circle(centre, RADIUS, Color(0.06, 0.08, 0.13, 0.85), true, -1.0, true)
	for i in 11:
		var out := _direction(i / 10.0)
		draw_line(centre + out * (RADIUS - 11), centre + out * (RADIUS - 4), Text.DIM, 1.5, true)
	var needle := _direction(clampf(inverse_lerp(_low, _high, value), 0, 1)) * (RADIUS - 13)
	draw_line(centre, centre + needle, Color(1.0, 0.6, 0.3), 3.0, true)
	draw_circle(centre, 4.0, Text.BRIGHT, true, -1.0, true)
	var font := get_theme_default_font()
	var middle := HORIZONTAL_ALIGNMENT_CENTER
	draw_string(font, Vector2(0, centre.y + 33), _format % value, middle, size.x, 19, Text.BRIGHT)
	draw_string(font, Vector2(0, centre.y + 49), _caption, middle, size.x, 12, Text.DIM)


func _direction(share: float) -> Vector2:
	return Vector2.UP.rotated((share - 0.5) * SWEEP)
