class_name Rocket
extends RigidBody2D
## Its thrust is along its own axis, so the same lines fly it on a surface and in orbit.

## The acceleration at full throttle.
const THRUST := 800.0
const TURN_RATE := 2.5
## From its origin down to its feet.
const STANCE := 50.0
const RED := Color(0.9, 0.3, 0.25)

var _throttle := 0.0
var _line := TrajectoryLine2D.new()


func _init() -> void:
	var collider := CollisionPolygon2D.new()
	collider.polygon = [Vector2(0, -92), Vector2(44, STANCE), Vector2(-44, STANCE)]
	add_child(collider)
	collision_layer = 4
	center_of_mass_mode = CENTER_OF_MASS_MODE_CUSTOM
	center_of_mass = Vector2(0, 20)
	_line.duration = 30
	add_child(_line)


func _draw() -> void:
	if _throttle > 0:
		var length := _throttle * randf_range(90, 115)
		_draw_part(
			[Vector2(13, 38), Vector2(16, 38 + length / 4), Vector2(0, 38 + length)],
			Color(1, 0.6, 0.2)
		)
		_draw_part([Vector2(8, 38), Vector2(0, 38 + length / 2)], Color(1, 0.95, 0.7))
	_draw_part([Vector2(9, 28), Vector2(14, 40)], Color(0.3, 0.32, 0.38))
	_draw_part(
		[Vector2(20, -8), Vector2(41, 22), Vector2(44, STANCE), Vector2(32, 30), Vector2(16, 26)],
		RED
	)
	_draw_part([Vector2(17, -58), Vector2(23, -30), Vector2(23, 2), Vector2(17, 31)], Text.BRIGHT)
	_draw_part([Vector2(0, -92), Vector2(11, -75), Vector2(17, -58)], RED)
	draw_circle(Vector2(0, -28), 12, Color(0.45, 0.5, 0.58), true, -1, true)
	draw_circle(Vector2(0, -28), 9, Color(0.25, 0.55, 0.85), true, -1, true)


## `turn` is from -1 to 1, and `throttle` from 0 to 1.
func steer(turn: float, throttle: float) -> void:
	_throttle = throttle
	_line.visible = linear_velocity.length() > 40
	if turn or throttle or _line.visible:
		angular_velocity = move_toward(angular_velocity, turn * TURN_RATE, 0.3)
		apply_central_force(-global_transform.y * throttle * THRUST * mass)
	queue_redraw()


## Draws an outline and its mirror image as one shape.
func _draw_part(half: Array[Vector2], color: Color) -> void:
	var outline := PackedVector2Array(half)
	for i in range(half.size() - 1, -1, -1):
		if half[i].x != 0.0:
			outline.append(Vector2(-half[i].x, half[i].y))
	draw_colored_polygon(outline, color)
