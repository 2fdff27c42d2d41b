extends Node
## One strip for each wing, which is all that a flat wing needs from the side. It has no flaps,
## sweep, weather or stable step, and all its gliders share one table.

const STALL := deg_to_rad(15.0)
const STALL_WIDTH := deg_to_rad(10.0)

var bodies: Array[RigidBody2D] = []
var _poses: Array[Transform2D] = []
## For each wing: half the density times its area, its lift slope, and its two drag factors.
var _wings := PackedVector4Array()


func add_wing(pose: Transform2D, span: float, area: float, _taper: float, _dihedral: float) -> void:
	var aspect := span * span / area
	var slope := TAU / (sqrt(1 + 4 / aspect / aspect) + 2 / aspect)
	_wings.append(Vector4(0.6125e-6 * area, slope, 1 / (PI * 0.9 * aspect), 1.11 + 0.018 * aspect))
	_poses.append(pose)


func _physics_process(_delta: float) -> void:
	for body: RigidBody2D in bodies:
		var transform := body.global_transform
		var velocity := transform.basis_xform_inv(body.linear_velocity)
		var spin := body.angular_velocity
		var force := Vector2.ZERO
		var torque := 0.0
		for i: int in _wings.size():
			var wing := _wings[i]
			var pose := _poses[i]
			var flow := velocity - pose.origin.orthogonal() * spin
			var angle := pose.x.angle_to(flow)
			var lift := wing.y * clampf(angle, -STALL, STALL)
			var drag := 0.01 + wing.z * lift * lift
			if absf(angle) > STALL:
				var stalled := smoothstep(STALL, STALL + STALL_WIDTH, absf(angle))
				lift = lerpf(lift, wing.w * sin(angle) * cos(angle), stalled)
				drag = lerpf(drag, 0.01 + wing.w * sin(angle) * sin(angle), stalled)
			var push := (flow.orthogonal() * lift - flow * drag) * (wing.x * flow.length())
			force += push
			torque += pose.origin.cross(push)
		body.apply_central_force(transform.basis_xform(force))
		body.apply_torque(torque)
