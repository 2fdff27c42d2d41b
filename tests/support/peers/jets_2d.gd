extends Node
## Holds each body's attitude by its jets, which burn fuel. It shares the torque among them by least
## squares, in four sweeps from the last answer. Every body has the same jets and a known inertia.

const SWEEPS := 4
const TURN_WEIGHT := 600.0

var bodies: Array[RigidBody2D] = []
var direction: Vector2
var inertia := 1.0
var braking := 1.0
var flow := 0.0
var _forces := PackedVector2Array()
var _torques := PackedFloat64Array()
var _levels := PackedFloat64Array()


func add_jet(place: Vector2, force: Vector2) -> void:
	_forces.append(force)
	_torques.append(place.cross(force))


func _physics_process(delta: float) -> void:
	var count := _forces.size()
	_levels.resize(count * bodies.size())
	for index: int in bodies.size():
		var body := bodies[index]
		var axes := body.global_transform
		var angle := axes.x.angle_to(direction)
		var delay := 2.0 * delta
		var rate := sqrt((braking * delay) ** 2 + 2.0 * braking * absf(angle)) - braking * delay
		var wanted := (signf(angle) * rate - body.angular_velocity) * inertia / delay
		var force := Vector2.ZERO
		var torque := 0.0
		for i: int in count:
			force += _forces[i] * _levels[count * index + i]
			torque += _torques[i] * _levels[count * index + i]
		var burning := 0.0
		for sweep: int in SWEEPS:
			burning = 0.0
			for i: int in count:
				var push := _forces[i]
				var turn := _torques[i]
				var old := _levels[count * index + i]
				var slope := TURN_WEIGHT * turn * (wanted - torque) - push.dot(force) - old
				var bend := TURN_WEIGHT * turn * turn + push.length_squared() + 1.0
				var level := clampf(old + slope / bend, 0.0, 1.0)
				_levels[count * index + i] = level
				force += push * (level - old)
				torque += turn * (level - old)
				burning += level
		body.mass -= burning * flow * delta
		body.apply_central_force(axes.basis_xform(force))
		body.apply_torque(torque)
