class_name DrawnPath2D
extends Node2D
## A line of constant width on screen, which travels with a body but does not turn with it.

var body: Node2D

var _points := PackedVector2Array()
var _colors := PackedColorArray()


func _physics_process(_delta: float) -> void:
	if body:
		global_position = body.global_position
	queue_redraw()


func _draw() -> void:
	if _points.size() > 1:
		draw_polyline_colors(_points, _colors, 1.5 / get_canvas_transform().get_scale().x, true)


func show_line(points: PackedVector3Array, colors: PackedColorArray) -> void:
	_points.clear()
	for point in points:
		_points.append(Vector2(point.x, point.y))
	_colors = colors
