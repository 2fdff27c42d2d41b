extends Node
## The same strips as ours, with one force and torque for each glider. It has no flaps, sweep,
## weather or stable step, and all its gliders share one table.

const STALL := deg_to_rad(15.0)
const STALL_WIDTH := deg_to_rad(10.0)

var bodies: Array[RigidBody3D] = []
var _positions := PackedVector3Array()
var _forwards := PackedVector3Array()
var _normals := PackedVector3Array()
var _weights := PackedFloat64Array()
## For each wing: half the density times its area, its two lift slopes, and its two drag factors.
var _wings: Array[PackedFloat64Array] = []
var _angles := PackedFloat64Array([0, 0, 0, 0, 0, 0, 0, 0])
var _flows := PackedVector2Array([Vector2.ZERO])


func add_wing(pose: Transform3D, span: float, area: float, taper: float, dihedral: float) -> void:
	var aspect := span * span / area
	var slope := func(ratio: float) -> float: return TAU / (sqrt(1 + 4 / ratio / ratio) + 2 / ratio)
	var drags := [1 / (PI * 0.9 * aspect), 1.11 + 0.018 * aspect]
	_wings.append(
		PackedFloat64Array([0.6125 * area, slope.call(aspect), slope.call(aspect / 2)] + drags)
	)
	_flows.resize(8)
	for i: int in 8:
		var station := (2 * i - 7) / 8.0
		var half := pose * Transform3D(Basis(Vector3.BACK, dihedral * signf(station)))
		_positions.append(half * Vector3(station * span / 2, 0, 0))
		_forwards.append(-half.basis.z)
		_normals.append(half.basis.y)
		var chord := lerpf(1, taper, absf(station)) / (4 + 4 * taper)
		_weights.append((chord + sqrt(1 - station * station) / 6.3679) / 2)


func _physics_process(_delta: float) -> void:
	for body: RigidBody3D in bodies:
		var basis := body.global_basis
		var velocity := body.linear_velocity * basis
		var spin := body.angular_velocity * basis
		var force := Vector3.ZERO
		var torque := Vector3.ZERO
		var first := 0
		for wing: PackedFloat64Array in _wings:
			var mean := 0.0
			for i: int in 8:
				var local := velocity + spin.cross(_positions[first + i])
				var flow := Vector2(
					local.dot(_forwards[first + i]), -local.dot(_normals[first + i])
				)
				_flows[i] = flow
				_angles[i] = flow.angle()
				mean += _weights[first + i] * clampf(_angles[i], -STALL, STALL)
			for i: int in 8:
				var angle := _angles[i]
				var flow := _flows[i]
				var lift := wing[1] * mean + wing[2] * (clampf(angle, -STALL, STALL) - mean)
				var drag := 0.01 + wing[3] * lift * lift
				if absf(angle) > STALL:
					var stalled := smoothstep(STALL, STALL + STALL_WIDTH, absf(angle))
					lift = lerpf(lift, wing[4] * sin(angle) * cos(angle), stalled)
					drag = lerpf(drag, 0.01 + wing[4] * sin(angle) * sin(angle), stalled)
				var push := _normals[first + i] * (lift * flow.x + drag * flow.y)
				push += _forwards[first + i] * (lift * flow.y - drag * flow.x)
				push *= wing[0] * _weights[first + i] * flow.length()
				force += push
				torque += _positions[first + i].cross(push)
			first += 8
		body.apply_central_force(basis * force)
		body.apply_torque(basis * torque)
