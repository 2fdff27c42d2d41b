extends Node
## The cozy law on circular rails, as a game would write it: for a path, and for a belt.

var parents := PackedInt32Array()
var gms := PackedFloat64Array()
var radii := PackedFloat64Array()
var reaches := PackedFloat64Array()
var rates := PackedFloat64Array()
## Each body's offset from its parent at time zero, and a quarter of a year later.
var starts := PackedVector3Array()
var quarters := PackedVector3Array()

var multimesh: MultiMesh
var positions := PackedVector3Array()
var velocities := PackedVector3Array()
var time := 0.0

var _centres := PackedVector3Array([Vector3.ZERO, Vector3.ZERO, Vector3.ZERO])
var _inherited := _centres.duplicate()
var _pulls := _centres.duplicate()
var _heights := PackedFloat64Array([0, 0, 0])
var _windows := _heights.duplicate()


func _physics_process(delta: float) -> void:
	_move_bodies(time)
	time += delta
	for i: int in positions.size():
		velocities[i] += _gravity_at(positions[i]) * delta
		positions[i] += velocities[i] * delta
		_show(i, Transform3D.IDENTITY.translated(positions[i]))


func predict(position: Vector3, velocity: Vector3, duration: float) -> PackedVector3Array:
	var path := PackedVector3Array()
	for tick: int in roundi(duration * 60):
		_move_bodies(tick / 60.0)
		velocity += _gravity_at(position) / (60.0 if tick else 120.0)
		position += velocity / 60.0
		path.append(position)
	return path


func _show(index: int, pose: Variant) -> void:
	if pose is Transform2D:
		multimesh.set_instance_transform_2d(index, pose)
	else:
		multimesh.set_instance_transform(index, pose)


func _move_bodies(at: float) -> void:
	for i: int in range(1, gms.size()):
		var offset := starts[i] * cos(rates[i] * at) + quarters[i] * sin(rates[i] * at)
		_centres[i] = _centres[parents[i]] + offset
		_inherited[i] = _inherited[parents[i]] - offset * (rates[i] * rates[i])


func _gravity_at(point: Vector3) -> Vector3:
	var count := gms.size()
	for i: int in count:
		var offset := _centres[i] - point
		var distance := offset.length()
		_windows[i] = _step((1.0 - distance / reaches[i]) * 4.0)
		_heights[i] = maxf(distance - radii[i], 1e-6)
		_pulls[i] = offset * (gms[i] / (distance * distance * distance)) + _inherited[i]
	var sum := Vector3.ZERO
	var total := 0.0
	for i: int in count:
		var weight := _windows[i]
		for j: int in count:
			if j != i and weight > 0.0 and _windows[j] > 0.0:
				var lead := (_heights[i] - _heights[j]) / (_heights[i] + _heights[j])
				weight *= 1.0 - _windows[j] * _step(0.5 + lead * 2.5)
		sum += _pulls[i] * weight
		total += weight
	return sum / total


func _step(x: float) -> float:
	x = clampf(x, 0.0, 1.0)
	return x * x * x * (10.0 + x * (6.0 * x - 15.0))
