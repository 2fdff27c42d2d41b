class_name Spacecraft
extends RigidBody3D
## A body with an engine, and thrusters that turn it.

const TURN_RATE := 1.3
const FLAME := Color(1.0, 0.72, 0.25)

## The way that the engine pushes, in its own axes.
var engine_axis := Vector3.UP
## At full throttle, in m/s².
var thrust := 16.0
var throttle := 0.0
## From its origin to the ground, when it stands.
var clearance := 1.6
## From which a camera shows all of it.
var view_distance := 16.0
## The sum of all burns, in m/s.
var spent := 0.0

var _flames: Dictionary[Node3D, Vector3] = {}


func _physics_process(delta: float) -> void:
	# Even a force of zero would wake it.
	if throttle > 0:
		apply_central_force(global_basis * engine_axis * thrust * throttle * mass)
		spent += thrust * throttle * delta
	for flame in _flames:
		flame.visible = throttle > 0.02 and _flames[flame] == engine_axis
		flame.scale.y = (0.4 + 0.6 * throttle) * randf_range(0.9, 1.1)


## Calls `manoeuvre`, and counts the change of velocity that it makes as a burn.
func pay_for(manoeuvre: Callable) -> void:
	var before := linear_velocity
	manoeuvre.call()
	spent += linear_velocity.distance_to(before)


func obey_keys() -> void:
	throttle = Input.get_action_strength("drop")
	var tilt := Input.get_vector("turn_left", "turn_right", "thrust", "brake")
	if tilt or throttle > 0:
		angular_velocity = global_basis * Vector3(tilt.y, 0, -tilt.x) * TURN_RATE


## Turns the engine toward `acceleration`, and burns once it points there.
func push(acceleration: Vector3) -> void:
	var axis := global_basis * engine_axis
	var wanted := acceleration.normalized()
	var turn := axis.cross(wanted).normalized() * axis.angle_to(wanted)
	angular_velocity = (turn * 4).limit_length(TURN_RATE)
	throttle = minf(acceleration.length() / thrust, 1) * smoothstep(0.7, 0.95, axis.dot(wanted))


## A flame that shows while the engine pushes along `axis`.
func add_flame(at: Vector3, axis: Vector3, length: float) -> void:
	var nozzle := Node3D.new()
	nozzle.transform = Transform3D(Basis(Quaternion(Vector3.UP, axis)), at)
	add_child(nozzle)
	var fire := Props.add(
		nozzle, Props.cone(0, length / 7, length), FLAME, Vector3.DOWN * length / 2
	)
	(fire.material_override as BaseMaterial3D).shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	fire.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	_flames[nozzle] = axis
