class_name Soaring
extends Sample
## From thermal to thermal over hills, in a sailplane, a hang glider, or on foot with a glider.

const CRAFT: Array[String] = ["Sailplane", "Hang glider", "Hero with a glider"]
const THERMALS: Array[Vector2] = [
	Vector2(60, -450),
	Vector2(-500, -1200),
	Vector2(500, -1700),
	Vector2(1000, -700),
	Vector2(500, 300)
]
const START := Vector3(0, 280, 0)
const CLOUD_BASE := 650.0

var craft: Node3D
var seeker: ThermalSeeker

var _choice := 0
var _thermals: Array[WindZone3D] = []
var _pilot: GliderPilot3D
var _wing: GliderWing3D
var _camera: Camera3D
var _last_height := START.y
var _speed := Dial.new("km/h", "%.0f", 0, 160)
var _climb := Dial.new("climb m/s", "%+.1f", -5, 5)
var _height := Dial.new("height m", "%.0f", 0, 1000)


func _physics_process(delta: float) -> void:
	var ease_in := 4.0 * delta
	_pilot.pitch = move_toward(_pilot.pitch, 0.6 * Input.get_axis("thrust", "brake"), ease_in)
	_pilot.roll = move_toward(_pilot.roll, Input.get_axis("turn_left", "turn_right"), ease_in)
	_pilot.yaw = move_toward(_pilot.yaw, Input.get_axis("sink", "rise"), ease_in)
	if _pilot.has_node("Weight"):
		(_pilot.get_node("Weight") as Node3D).position = _pilot.get_weight_offset()

	var at := craft.global_position
	_speed.value = _wing.get_air_velocity().length() * 3.6
	_climb.value = lerpf(_climb.value, (at.y - _last_height) / delta, minf(3.0 * delta, 1.0))
	_height.value = at.y
	_last_height = at.y
	headline.text = CRAFT[_choice] + (": stalled!" if _wing.is_stalled() else "")
	var hint := "Circle under a cloud to climb. The birds know where."
	status.text = "The assist is flying." if _pilot.assist_enabled else hint

	var behind := (_camera.position - at).slide(Vector3.UP).normalized()
	behind = behind.lerp(_pilot.global_basis.z.slide(Vector3.UP), minf(1.5 * delta, 1.0))
	_camera.look_at_from_position(
		at + behind.normalized() * 15 + Vector3.UP * 4, at + Vector3.UP * 3
	)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("autopilot"):
		_pilot.assist_enabled = not _pilot.assist_enabled
	elif event.is_action_pressed("next_craft"):
		_choice = (_choice + 1) % CRAFT.size()
		craft.free()
		_launch()
	else:
		super(event)


func _keys() -> String:
	var keys := "W S  pitch     A D  roll     Q E  rudder     Space  close the hero's glider\n"
	return keys + "G  let the assist fly     N  next craft"


func _build() -> void:
	var hills := Hills.new()
	add_child(hills)
	var air := FluidAtmosphere3D.new()
	air.gust_strength = 0.4
	add_child(air)
	for place in THERMALS:
		_add_thermal(hills.ground_at(place))
	for i in 3 * THERMALS.size():
		var bird := Aircraft.bird()
		bird.position = _thermals[i % THERMALS.size()].position + Vector3(30, 230 + 9 * i, 0)
		add_child(bird)
		_add_seeker(bird, i % THERMALS.size())
		Aircraft.pilot_of(bird).assist_enabled = true
	_camera = Props.add_daylight(self, 3500)
	Dial.add_row(hud, [_speed, _climb, _height])
	_launch()


func _launch() -> void:
	var makers: Array[Callable] = [Aircraft.sailplane, Aircraft.hang_glider, Hero.new]
	craft = makers[_choice].call()
	craft.position = START
	add_child(craft)
	seeker = _add_seeker(craft, 0)
	_pilot = Aircraft.pilot_of(craft)
	_wing = craft.find_child("Wing", true, false)
	_last_height = START.y
	_camera.position = START + Vector3.BACK


func _add_seeker(body: Node3D, target: int) -> ThermalSeeker:
	var added := ThermalSeeker.new()
	added.thermals = _thermals
	added.target = target
	body.add_child(added)
	return added


func _add_thermal(foot: Vector3) -> void:
	var thermal := WindZone3D.new()
	thermal.position = foot
	thermal.speed = 6.0
	thermal.radius = 200.0
	thermal.height = CLOUD_BASE - foot.y
	add_child(thermal)
	_thermals.append(thermal)
	for i in 9:
		var out := Vector3.RIGHT.rotated(Vector3.UP, 2.4 * i + foot.x) * 45 * sqrt(i)
		var size := Vector3(1.5, 0.8, 1.5) * (150 - 10 * i)
		var puff := Props.add_blob(
			thermal, size, Color.WHITE, out + Vector3.UP * (thermal.height + size.y / 3)
		)
		var material := (puff as MeshInstance3D).material_override as StandardMaterial3D
		material.emission_enabled = true
		material.emission = Color(0.6, 0.6, 0.62)
