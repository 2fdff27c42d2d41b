class_name Landscape2D
extends StaticBody2D
## Hills to land on, a sky, and thistledown that shows how the air moves.

const STEP := 150.0
const VIEW := Vector2(3600, 2000)
const MOTES := 260
## From far to near: the share of the camera's motion that each range follows, and its colour.
const RANGES: Dictionary[float, Color] = {
	0.8: Color(0.62, 0.73, 0.84), 0.5: Color(0.5, 0.67, 0.62), 0.0: Color(0.33, 0.54, 0.3)
}

var _air: FluidAtmosphere2D
var _camera: Camera2D
var _motes := PackedVector2Array()


func _init(air: FluidAtmosphere2D, camera: Camera2D, length: float) -> void:
	_air = air
	_camera = camera
	var ground := CollisionPolygon2D.new()
	ground.build_mode = CollisionPolygon2D.BUILD_SEGMENTS
	ground.polygon = _skyline(-VIEW.x, length, Vector2.ZERO, 5000)
	add_child(ground)
	for i in MOTES:
		_motes.append(Vector2(randf(), randf()) * VIEW)


func _process(delta: float) -> void:
	var corner := _camera.position - VIEW / 2
	for i in MOTES:
		_motes[i] = (
			corner + (_motes[i] + _air.get_flow_at(_motes[i]) * delta - corner).posmodv(VIEW)
		)
	queue_redraw()


func _draw() -> void:
	var view := Rect2(_camera.position - VIEW / 2, VIEW)
	var corners := [
		view.position,
		Vector2(view.end.x, view.position.y),
		view.end,
		Vector2(view.position.x, view.end.y)
	]
	draw_polygon(corners, [Props.ZENITH, Props.ZENITH, Props.HORIZON, Props.HORIZON])
	for share in RANGES:
		var shift := (_camera.position + Vector2(9000, 500)) * share
		var bottom := maxf(view.end.y, shift.y + 1000)
		if share == 0.0:
			_draw_motes()
		draw_colored_polygon(_skyline(view.position.x, view.end.x, shift, bottom), RANGES[share])


func _draw_motes() -> void:
	for mote in _motes:
		var flow := _air.get_flow_at(mote)
		var color := Color(1.0, 0.95, 0.7, 0.9) if flow.y < 0 else Color(0.85, 0.92, 1.0, 0.5)
		draw_line(mote, mote - flow * 0.3, Color(color, 0.4), 5.0)
		draw_circle(mote, 5.0, color)


func _skyline(from: float, to: float, shift: Vector2, bottom: float) -> PackedVector2Array:
	var points := PackedVector2Array()
	for i in range(floori((from - shift.x) / STEP), ceili((to - shift.x) / STEP) + 1):
		var x := i * STEP
		points.append(shift + Vector2(x, 260 * sin(x / 1100) + 110 * sin(x / 430 + 1) - 200))
	points.append_array([Vector2(points[-1].x, bottom), Vector2(points[0].x, bottom)])
	return points
