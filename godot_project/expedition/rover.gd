class_name Rover
extends RigidBody2D
## A chassis with a drill, and three wheels on motor joints. All of it is plain Godot but `dig`.

const TOP_SPEED := 420.0
const WHEEL := 17.0
const BORE := 58.0
const ORANGE := Color(0.95, 0.58, 0.18)
const STEEL := Color(0.78, 0.81, 0.86)
const RUBBER := Color(0.13, 0.14, 0.18)

var _surface: PlanetSurface2D
var _motors: Array[PinJoint2D] = []
var _speed := 0.0
var _facing := 1.0
var _aim := 0.0
var _drilled := 0


func _init(surface: PlanetSurface2D, x: float) -> void:
	_surface = surface
	var height := surface.get_ground_height(x) + 50
	var box := RectangleShape2D.new()
	box.size = Vector2(84, 18)
	mass = 4
	angular_damp = 3
	center_of_mass_mode = CENTER_OF_MASS_MODE_CUSTOM
	center_of_mass = Vector2(0, 16)
	_add_part(self, box, x, height)
	for offset: float in [-40, 0, 40]:
		var wheel := RigidBody2D.new()
		var tyre := CircleShape2D.new()
		tyre.radius = WHEEL
		wheel.draw.connect(_draw_wheel.bind(wheel))
		_add_part(wheel, tyre, x + offset, height - 16)
		var motor := PinJoint2D.new()
		motor.node_a = get_path()
		motor.node_b = wheel.get_path()
		motor.motor_enabled = true
		wheel.add_child(motor)
		_motors.append(motor)


func _draw() -> void:
	draw_set_transform(Vector2.ZERO, 0, Vector2(_facing, 1))
	draw_line(Vector2(-34, -8), Vector2(-40, -52), STEEL, 1.5, true)
	draw_circle(Vector2(-40, -52), 3, Color(0.9, 0.3, 0.25), true, -1, true)
	draw_circle(Vector2(2, -12), 21, Color(0.55, 0.82, 0.95, 0.85), true, -1, true)
	draw_circle(Vector2(2, -17), 7, Text.BRIGHT, true, -1, true)
	draw_colored_polygon(
		[Vector2(-50, -12), Vector2(36, -12), Vector2(50, 0), Vector2(42, 10), Vector2(-46, 10)],
		ORANGE
	)
	draw_set_transform(Vector2(44 * _facing, -8), _aim * _facing, Vector2(_facing, 1))
	draw_colored_polygon([Vector2(0, -11), Vector2(36, 0), Vector2(0, 11)], STEEL)
	for i in 3:
		var at := fmod(10.0 * i + 2.0 * _drilled, 30.0)
		draw_line(Vector2(at, at * 0.3 - 11), Vector2(at + 4, 10 - at * 0.3), RUBBER, 1.2, true)


## `along` and `dip` are from -1 to 1.
func drive(along: float, dip: float, drills: bool) -> void:
	_speed = move_toward(_speed, along * TOP_SPEED * (0.35 if drills else 1.0), 7)
	_facing = signf(along) if along else _facing
	_aim = move_toward(_aim, 0.4 * dip, 0.05)
	for motor in _motors:
		motor.motor_target_velocity = _speed / WHEEL
	if along:
		sleeping = false
	if drills:
		_drilled += 1
		var tip := Vector2(_facing, 0).rotated(_aim * _facing) * 62 + Vector2(0, 33 - BORE)
		_surface.dig(_surface.get_x(self) + tip.x, _surface.get_height(self) - tip.y, BORE)
	queue_redraw()


func _add_part(part: RigidBody2D, shape: Shape2D, x: float, height: float) -> void:
	var collider := CollisionShape2D.new()
	collider.shape = shape
	part.add_child(collider)
	# It drives past the rocket, and its wheels past each other.
	part.collision_layer = 2
	_surface.add_child(part)
	_surface.place(part, x, height)


func _draw_wheel(wheel: Node2D) -> void:
	wheel.draw_circle(Vector2.ZERO, WHEEL, RUBBER, true, -1, true)
	wheel.draw_circle(Vector2.ZERO, WHEEL * 0.55, STEEL, true, -1, true)
	for i in 5:
		var spoke := Vector2.from_angle(TAU * i / 5)
		wheel.draw_line(spoke * 3, spoke * WHEEL * 0.6, RUBBER, 2, true)
