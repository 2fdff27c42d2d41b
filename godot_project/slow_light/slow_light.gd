class_name SlowLight
extends Sample
## A walk down a colonnade where light goes at 10 m/s.

## As a proper velocity: 0.87 of the speed of light.
const TOP_SPEED := 17.5
const STRENGTH := 6.0
const TURN_RATE := 1.4
const EFFECTS: Dictionary[Key, String] = {
	KEY_1: "light_delay", KEY_2: "aberration", KEY_3: "doppler_color", KEY_4: "doppler_brightness"
}

var spacetime := Spacetime3D.new()
var view := RelativisticView3D.new()
var walker := RelativisticBody3D.new()

var _speed := Dial.new("of light", "%.2f", 0, 1)
var _gamma := Dial.new("gamma", "%.2f", 1, 3)


func _physics_process(_delta: float) -> void:
	var wanted := Vector3.FORWARD * TOP_SPEED * Input.get_axis("brake", "thrust")
	var lacking := wanted - walker.get_rest_rotation().inverse() * walker.proper_velocity
	walker.thrust = (Vector3(3, 0, 3) * lacking).limit_length(STRENGTH)
	# Besides steering, it leans back upright against the Wigner rotation of a bounce.
	var tilt := Vector3.UP.cross(walker.get_rest_rotation().inverse() * Vector3.UP)
	walker.spin = Vector3.UP * TURN_RATE * Input.get_axis("turn_right", "turn_left") + 5 * tilt


func _process(_delta: float) -> void:
	_speed.value = walker.velocity.length() / spacetime.light_speed
	_gamma.value = walker.get_gamma()
	var clocks := [walker.proper_time, spacetime.time]
	headline.text = "Your watch says %.1f s, and the town's %.1f s" % clocks
	status.text = ""
	for effect: String in EFFECTS.values():
		status.text += "%s: %s\n" % [effect.capitalize(), "on" if view.get(effect) else "off"]


func _unhandled_key_input(event: InputEvent) -> void:
	var key := (event as InputEventKey).physical_keycode
	if event.is_pressed() and not event.is_echo() and key in EFFECTS:
		view.set(EFFECTS[key], not view.get(EFFECTS[key]))


func _keys() -> String:
	return "W S  walk     A D  turn     1 2 3 4  switch an effect"


func _build() -> void:
	Dial.add_row(hud, [_speed, _gamma])
	add_child(spacetime)
	view.doppler_strength = 0.3
	spacetime.add_child(view)
	Colonnade.build(spacetime)

	walker.radius = 0.5
	walker.position = Vector3(0, 0.5, Colonnade.LENGTH / 2 - 12)
	spacetime.add_child(walker)
	spacetime.observer = walker
	spacetime.clock = Spacetime3D.CLOCK_OBSERVER
	var camera := Camera3D.new()
	camera.position.y = 1.3
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color(0.03, 0.04, 0.1)
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.6, 0.65, 0.85)
	camera.environment.ambient_light_energy = 0.5
	walker.add_child(camera)
	var moon := DirectionalLight3D.new()
	moon.rotation = Vector3(-0.7, 0.6, 0)
	moon.light_energy = 0.7
	add_child(moon)
