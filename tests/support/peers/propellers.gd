extends Node
## One propeller on each body: eight blade elements with momentum inflow, and a motor that holds its
## speed. It has no wind, cyclic, ground effect or reaction torque.

const DENSITY := 1.225
const TIP := 0.95
const WIDTH := TIP * 0.85 / 8
const MAX_SPIN := 280.0
const MAX_TORQUE := 420.0
const INERTIA := 0.35

var bodies: Array[RigidBody3D] = []
var forward: Vector3
var unit := 1.0
var _radii := PackedFloat64Array()
var _sines := PackedFloat64Array()
var _cosines := PackedFloat64Array()
var _spins := PackedFloat64Array()
var _inflows := PackedFloat64Array()


func _ready() -> void:
	for i: int in 8:
		_radii.append(0.15 * TIP + WIDTH * (i + 0.5))
		var angle := atan(1.4 / (TAU * _radii[i])) + 0.08
		_sines.append(sin(angle))
		_cosines.append(cos(angle))


func _physics_process(delta: float) -> void:
	_spins.resize(bodies.size())
	_inflows.resize(8 * bodies.size())
	for index: int in bodies.size():
		var body := bodies[index]
		var pose := body.global_transform
		var axis := pose * forward - pose.origin
		var velocity := body.linear_velocity / unit
		var speed := velocity.dot(axis)
		var edge := velocity.length_squared() - speed * speed
		var spin := _spins[index]
		var thrust := 0.0
		var torque := 0.0
		for i: int in 8:
			var radius := _radii[i]
			var induced := _inflows[8 * index + i]
			var through := induced + speed
			var turning := radius * spin
			var swirl := clampf(induced * through / (turning * turning + 1e-30), -0.3, 0.3)
			var around := turning * (1.0 - swirl)
			var squared := around * around + through * through
			var slowness := 1.0 / sqrt(squared + 1e-30)
			var attack := (_sines[i] * around - _cosines[i] * through) * slowness
			var facing := (_cosines[i] * around + _sines[i] * through) * slowness
			var attached := clampf(5.9 * attack, -0.83, 1.54)
			var stalled := minf(absf(5.9 * attack - attached) * 0.35, 1.0)
			var drag := 0.01 + 0.015 * (attached - 0.47) ** 2 + 2.0 * stalled * attack * attack
			var lift := lerpf(attached * clampf(5.0 * facing, -1, 1), 2 * attack * facing, stalled)
			var mass_rate := 0.12 * WIDTH * (squared + edge / 2.0) * slowness
			var push := mass_rate * (lift * around - drag * through)
			var passing := sqrt(through * through + edge - 0.2 * minf(induced * speed, 0.0))
			var ring := 2.0 * TAU * radius * WIDTH
			var slope := 5.9 * mass_rate + ring * (passing + absf(induced)) + 1e-30
			_inflows[8 * index + i] = induced + (push - ring * induced * passing) / slope
			thrust += push * DENSITY
			torque += mass_rate * (lift * through + drag * around) * radius * DENSITY
		var driving := clampf(torque + INERTIA * (MAX_SPIN - spin) / 0.03, -MAX_TORQUE, MAX_TORQUE)
		_spins[index] = spin + (driving - torque) * delta / INERTIA
		body.apply_central_force(axis * thrust * unit)
