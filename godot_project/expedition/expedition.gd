class_name Expedition
extends Sample
## Drive round a small world, dig a cave, and fly a rocket to the moon.

const SHOVEL := 48.0
const LAUNCH_PAD := 420.0

var field := CozyGravityField2D.new()
var home := PlanetSurface2D.new()
var moon := PlanetSurface2D.new()
var rover: Rover
var rocket: Rocket
var zoom := 1.0

var _camera := Camera2D.new()
var _pilot: MoonPilot
var _speed := Dial.new("speed", "%.0f", 0, 1200)
var _height := Dial.new("height", "%.0f", 0, 3000)


func _physics_process(delta: float) -> void:
	var along := Input.get_axis("turn_left", "turn_right")
	if home.focus == rover:
		rover.drive(along, Input.get_axis("thrust", "brake"), Input.is_action_pressed("drop"))
	else:
		rover.drive(0, 0, false)
	if _pilot:
		_pilot.fly()
	elif home.focus == rocket:
		rocket.steer(along, Input.get_action_strength("thrust"))
	else:
		rocket.steer(0, 0)
	_shovel()
	if Engine.get_physics_frames() % 10 == 0:
		Countryside.fell_trees(home)
	_report(home.focus as RigidBody2D, delta)


func _unhandled_input(event: InputEvent) -> void:
	super(event)
	if event.is_action_pressed("next_craft"):
		home.focus = rover if home.focus == rocket else (rocket as Node2D)
	elif event.is_action_pressed("autopilot"):
		home.focus = rocket
		_pilot = null if _pilot else MoonPilot.new(rocket, field, home, moon)
	elif event.is_action_pressed("zoom_in", true):
		zoom = minf(zoom * 1.25, 2.0)
	elif event.is_action_pressed("zoom_out", true):
		zoom = maxf(zoom / 1.25, 0.03)


func _keys() -> String:
	return (
		"A D  drive, turn     W S  aim, thrust     Space  drill     Mouse  dig, fill"
		+ "     N  swap craft     G  autopilot     Wheel  zoom"
	)


func _build() -> void:
	add_child(Backdrop.new())
	add_child(field)
	var planet := _add_body(field, 3000, 400, home)
	planet.day_length = 600
	home.hill_height = 260
	home.hill_width = 1900
	home.hill_seed = 4
	home.exit_height = 700
	var satellite := _add_body(planet, 900, 130, moon)
	satellite.orbit_radius = 11_000
	satellite.orbit_phase = -1.6
	satellite.tidally_locked = true
	moon.hill_height = 36
	moon.hill_width = 900
	moon.exit_height = 300
	for i in 9:
		moon.dig(630 * i, moon.get_ground_height(630 * i) + 150, 170 + 10 * (i % 3))

	home.height_function = _level_the_pad.bind(_natural_heights())
	Countryside.dress(planet, home, moon)
	rover = Rover.new(home, 0)
	rocket = Rocket.new()
	home.add_child(rocket)
	home.place(rocket, LAUNCH_PAD, home.get_ground_height(LAUNCH_PAD) + Rocket.STANCE)
	home.focus = rover
	_camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	add_child(_camera)
	Dial.add_row(hud, [_speed, _height])


func _add_body(
	parent: Node, radius: float, gravity: float, surface: PlanetSurface2D
) -> GravityBody2D:
	var body := GravityBody2D.new()
	body.radius = radius
	body.surface_gravity = gravity
	body.position.x = 11_000 if parent != field else 0
	body.add_child(surface)
	parent.add_child(body)
	return body


## The hills round the launch pad, at each pixel.
func _natural_heights() -> PackedFloat64Array:
	var heights := PackedFloat64Array()
	for x in 2 * int(LAUNCH_PAD) + 1:
		heights.append(home.get_ground_height(x))
	return heights


func _level_the_pad(x: float, hills: PackedFloat64Array) -> float:
	if x >= 2 * LAUNCH_PAD:
		return 0.0
	var hill := lerpf(hills[int(x)], hills[int(x) + 1], x - int(x))
	return (hills[int(LAUNCH_PAD)] - hill) * smoothstep(LAUNCH_PAD, 70, absf(x - LAUNCH_PAD))


func _shovel() -> void:
	var mouse := _camera.get_global_mouse_position()
	for surface: PlanetSurface2D in [home, moon]:
		var x := surface.get_x_at(mouse)
		var height := surface.get_height_at(mouse)
		if height > surface.exit_height:
			continue
		if Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT):
			surface.dig(x, height, SHOVEL)
		elif Input.is_mouse_button_pressed(MOUSE_BUTTON_RIGHT):
			surface.fill(x, height, SHOVEL / 2)


func _report(craft: RigidBody2D, delta: float) -> void:
	var ground := moon if moon.get_height(craft) < home.get_height(craft) else home
	var height := maxf(ground.get_height(craft) - ground.get_ground_height(ground.get_x(craft)), 0)
	var is_on_surface := ground.has_body(craft)
	var orbital := field.get_relative_velocity(craft, null)
	_speed.value = (craft.linear_velocity if is_on_surface else orbital).length()
	_height.value = height
	# The ground stays in sight as the craft climbs.
	var wanted := zoom * clampf(300 / (height + 200), 0.16, 1.0)
	_camera.zoom = _camera.zoom.lerp(Vector2.ONE * wanted, 4 * delta)
	if craft == rover:
		headline.text = "%.0f %% of the way round" % (100 * home.get_x(rover) / home.circumference)
		status.text = "Drill into a hill, or press N for the rocket."
	elif ground == moon and height < 2 * Rocket.STANCE and _speed.value < 3:
		headline.text = "Landed on the moon"
		status.text = "It can be dug too."
	else:
		var place := "the moon" if ground == moon else "home"
		headline.text = ("On the surface of %s" if is_on_surface else "In space, near %s") % place
		status.text = "The autopilot flies." if _pilot else "Fly to the moon, or press G."
