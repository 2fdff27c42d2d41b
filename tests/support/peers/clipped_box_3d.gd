extends Node
## Buoyancy at the centroid of what is under water, found exactly as we find it, and plain drag. It
## has no air, waterplane or stable step.

var bodies: Array[RigidBody3D] = []
var _faces: PackedVector3Array


func set_size(size: Vector3) -> void:
	var box := BoxMesh.new()
	box.size = size
	_faces = box.get_faces()


func _physics_process(_delta: float) -> void:
	for body: RigidBody3D in bodies:
		var height := body.global_position.y
		var corners := Transform3D(body.global_basis, Vector3(0, height, 0)) * _faces
		var volume := 0.0
		var moment := Vector3.ZERO
		for i: int in range(0, 36, 3):
			var a := corners[i]
			var b := corners[i + 2]
			var c := corners[i + 1]
			var wet := int(a.y < 0) + int(b.y < 0) + int(c.y < 0)
			if wet == 0:
				continue
			var cone := a.dot(b.cross(c))
			if wet >= 2:
				volume += cone
				moment += (a + b + c) * cone
			if wet == 3:
				continue
			while (a.y < 0) != (wet == 1):
				var first := a
				a = b
				b = c
				c = first
			var toward_b := a.y / (a.y - b.y)
			var toward_c := a.y / (a.y - c.y)
			var tip := cone * toward_b * toward_c * (1.0 if wet == 1 else -1.0)
			volume += tip
			moment += (a + a.lerp(b, toward_b) + a.lerp(c, toward_c)) * tip
		if volume > 0:
			var arm := moment / (4 * volume) - Vector3(0, height, 0)
			var spin := body.angular_velocity
			var flow := body.linear_velocity + spin.cross(arm)
			var force := (Vector3(0, 9800, 0) - flow * (500 * flow.length())) * (volume / 6)
			body.apply_central_force(force)
			body.apply_torque(arm.cross(force) - spin * (50 * volume * spin.length()))
