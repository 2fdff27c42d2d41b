class_name Astronaut
extends CharacterBody3D
## All that a walker needs of its game: how fast to go, and when to jump.

const PACE := 4.0
const TURN_RATE := 2.6
const SUIT := Color(0.96, 0.95, 0.92)

var legs := SurfaceWalker3D.new()
var jump_speed := 3.5

var _boots: Array[Node3D] = []
var _stride := 0.0


func _init() -> void:
	var shape := CapsuleShape3D.new()
	shape.radius = 0.35
	shape.height = 1.8
	Props.add_collider(self, shape)
	add_child(legs)
	Props.add_blob(self, Vector3(0.75, 0.95, 0.55), SUIT, Vector3(0, 0.05, 0))
	Props.add_blob(self, Vector3.ONE * 0.58, SUIT, Vector3(0, 0.65, 0))
	Props.add_blob(self, Vector3(0.44, 0.32, 0.4), Color(0.95, 0.7, 0.2), Vector3(0, 0.66, -0.14))
	Props.add_box(self, Vector3(0.48, 0.55, 0.24), Aircraft.JACKET, Vector3(0, 0.15, 0.32))
	for side: float in [-1, 1]:
		Props.add_blob(self, Vector3(0.22, 0.7, 0.22), SUIT, Vector3(0.42 * side, 0, 0))
		_boots.append(
			Props.add_blob(self, Vector3(0.28, 0.7, 0.3), SUIT, Vector3(0.17 * side, -0.57, 0))
		)


func _process(delta: float) -> void:
	_stride += legs.walk_velocity.z * delta * 2.5
	var swing := 0.2 * sin(_stride) * absf(legs.walk_velocity.z) / PACE
	_boots[0].position.z = swing
	_boots[1].position.z = -swing


func obey_keys(delta: float) -> void:
	walk(Input.get_axis("brake", "thrust"), Input.get_axis("turn_right", "turn_left") * delta)
	if Input.is_action_pressed("drop"):
		legs.jump(jump_speed)


func head_for(point: Vector3, delta: float) -> void:
	var toward := to_local(point)
	var bearing := atan2(-toward.x, -toward.z)
	walk(maxf(cos(bearing), 0), clampf(bearing * 3, -1, 1) * delta)


func walk(ahead: float, seconds_of_turning: float) -> void:
	rotate_object_local(Vector3.UP, TURN_RATE * seconds_of_turning)
	legs.walk_velocity = Vector3.FORWARD * PACE * ahead
