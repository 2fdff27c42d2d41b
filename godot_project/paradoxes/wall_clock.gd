class_name WallClock
extends Node2D
## A clock whose hand goes round in ten seconds.

const INK := Color(0.1, 0.12, 0.2)

var time := 0.0:
	set(value):
		time = value
		queue_redraw()

var _radius: float


func _init(radius: float) -> void:
	_radius = radius


func _draw() -> void:
	draw_circle(Vector2.ZERO, _radius, Text.BRIGHT, true, -1, true)
	for hour in 10:
		var out := Vector2.UP.rotated(TAU * hour / 10) * _radius
		draw_line(out * 0.8, out * 0.95, INK, 1.0, true)
	var hand := Vector2.UP.rotated(TAU * time / 10) * _radius * 0.8
	draw_line(Vector2.ZERO, hand, Color(0.85, 0.25, 0.2), 2.5, true)
	var above := Vector2(-50, -_radius - 7)
	var middle := HORIZONTAL_ALIGNMENT_CENTER
	draw_string(ThemeDB.fallback_font, above, "%.1f" % time, middle, 100, 17, Text.BRIGHT)
