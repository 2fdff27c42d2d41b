extends Node
## Buoyancy at the centroid of what is under water, found exactly, and plain drag. It has no air,
## waterplane or stable step.

var bodies: Array[RigidBody2D] = []
var _outline: PackedVector2Array


func set_size(size: Vector2) -> void:
	_outline = [size / 2, size * Vector2(-0.5, 0.5), size / -2, size * Vector2(0.5, -0.5)]


func _physics_process(_delta: float) -> void:
	for body: RigidBody2D in bodies:
		var pose := body.global_transform
		pose.origin.x = 0
		var corners := pose * _outline
		var area := 0.0
		var moment := Vector2.ZERO
		for i: int in 4:
			var a := corners[i - 1]
			var b := corners[i]
			if a.y <= 0 and b.y <= 0:
				continue
			if a.y < 0:
				a = a.lerp(b, a.y / (a.y - b.y))
			elif b.y < 0:
				b = a.lerp(b, a.y / (a.y - b.y))
			area += a.cross(b)
			moment += (a + b) * a.cross(b)
		if area > 0:
			var arm := moment / (3 * area) - pose.origin
			var spin := body.angular_velocity
			var flow := body.linear_velocity - arm.orthogonal() * spin
			var force := (Vector2(0, -980) - flow * (0.005 * flow.length())) * (0.1 * area)
			body.apply_central_force(force)
			body.apply_torque(arm.cross(force) - 300 * area * spin * absf(spin))
