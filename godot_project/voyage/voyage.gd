class_name Voyage
extends Mission
## From the sea of a spinning planet to its moon, and home again on the wing.

const RADIUS := 600.0
const AIR_HEIGHT := 260.0
const SCALE_HEIGHT := 70.0
## Below this, the wings steer better than the thrusters.
const FLYING_HEIGHT := 150.0
## The way home is aimed this deep into the air.
const ENTRY_HEIGHT := 75.0
const SEA: Array[Color] = [Color(0.08, 0.33, 0.6), Color(0.12, 0.46, 0.68)]

var planet: GravityBody3D
var moon: GravityBody3D
var plane := Seaplane.new()
var chart: Chart


func _physics_process(delta: float) -> void:
	var is_at_moon := autopilot.height_over(moon) < 2 * moon.radius
	plane.engine_axis = Vector3.UP if is_at_moon else Vector3.FORWARD
	var is_outbound := autopilot.destination == moon and autopilot.arrival > field.time
	chart.arrival = autopilot.arrival if is_outbound else 0.0
	super(delta)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("map"):
		(camera as Camera3D if chart.current else chart as Camera3D).make_current()
	elif event.is_action_pressed("next_craft"):
		chart.make_current()
		if field.get_dominant_body(craft) == moon:
			autopilot.plan_transfer(planet, ENTRY_HEIGHT)
		else:
			autopilot.plan_transfer(moon, moon.radius)
	elif event.is_action_pressed("drop") and chart.current:
		autopilot.warp_on()
	elif event.is_action_pressed("circle") and autopilot.height_over(planet) > AIR_HEIGHT:
		craft.pay_for(field.put_in_orbit.bind(craft))
	else:
		super(event)


func _keys() -> String:
	var map := "M  map     N  plan a transfer     On the map:  W S A D  move the burn     "
	return map + "Space  warp to it     O  circle here\n" + super()


func _obey_keys(delta: float) -> void:
	if chart.current:
		craft.throttle = 0
		autopilot.nudge_burn(
			Input.get_axis("turn_left", "turn_right") * 8 * delta,
			Input.get_axis("brake", "thrust") * 2 * delta
		)
	elif autopilot.height_over(planet) < FLYING_HEIGHT:
		plane.obey_stick()
	else:
		super(delta)


func _build() -> void:
	add_child(field)
	var sun := Lands.add_body(field, "Sun", 1500, 2)
	_add_planet(sun)
	moon = Lands.add_body(planet, "Pippin", 90, 2.5, 3200)
	moon.day_length = 400
	Lands.add_ball(moon, moon.radius, Lands.DUST)
	Lands.strew(moon, moon.radius, Props.cone(0.7, 0.3, 0.7, 5), Lands.DUST[0], 900)

	begin(sun, planet, plane, RADIUS + plane.clearance)
	heavens.show_air(planet, SCALE_HEIGHT * 0.6)
	line.duration = 400
	chart = Chart.new(planet, moon, plane)
	chart.environment = heavens.environment
	add_child(chart)
	field.time_warp_stopped.connect(_on_warp_stopped)
	_add_goals()


func _add_planet(sun: GravityBody3D) -> void:
	planet = Lands.add_body(sun, "Bramble", RADIUS, 9.8, 40_000)
	planet.orbit_phase = 2.6
	planet.day_length = 1500
	var air := FluidAtmosphere3D.new()
	air.model = FluidAtmosphere3D.MODEL_EXPONENTIAL
	air.scale_height = SCALE_HEIGHT
	air.height = AIR_HEIGHT
	planet.add_child(air)
	planet.add_child(FluidOcean3D.new())
	var water := Lands.soil(SEA, 60)
	water.set_shader_parameter("roughness", 0.45)
	Props.add(planet, Lands.globe(RADIUS), Color.WHITE, Vector3.ZERO).material_override = water
	var random := RandomNumberGenerator.new()
	random.seed = 3
	for i in 26:
		# They keep clear of the equator, which is the runway.
		var latitude := random.randf_range(0.2, 1.1) * (1 if i % 2 else -1)
		var size := random.randf_range(70, 130)
		var island := Lands.add_ball(planet, size, Lands.GRASS)
		var up := Vector3(cos(latitude), sin(latitude), 0).rotated(Vector3.UP, 0.25 + i * TAU / 26)
		island.position = up * (RADIUS - 0.75 * size)
		Lands.strew(island, size, Props.cone(2.5, 0, 9, 6), Color(0.16, 0.4, 0.26), 250)


func _add_goals() -> void:
	ending = "Home again! It took {time} s and {fuel} m/s of fuel. R  to do better."
	add_goal(
		"Take off from the sea: hold Space, and ease back with S",
		func() -> bool: return autopilot.height_over(planet) > FLYING_HEIGHT,
		_take_off
	)
	add_goal(
		"Climb to an orbit above 350 m",
		autopilot.is_in_orbit.bind(planet, 350),
		autopilot.climb.bind(planet, 380)
	)
	add_goals_on(moon, "Plan a transfer to the moon with N, and warp to it")
	add_goal("Walk back, and get in", func() -> bool: return not is_outside(), _walk_back)
	add_goal(
		"Lift off, and orbit the moon above 50 m",
		autopilot.is_in_orbit.bind(moon, 50),
		autopilot.climb.bind(moon, 60)
	)
	add_goal(
		"Plan the way home with N, and warp to it",
		func() -> bool: return autopilot.height_over(planet) < 2 * AIR_HEIGHT,
		autopilot.transfer.bind(planet, ENTRY_HEIGHT)
	)
	add_goal(
		"Glide down, and land on the sea",
		func() -> bool:
			return plane.hull.get_submerged_fraction() > 0 and autopilot.speed_over(planet) < 3,
		_glide
	)


func _take_off() -> void:
	plane.throttle = 1
	var slope := 0.5 * smoothstep(15, 35, autopilot.speed_over(planet))
	plane.fly_at(slope, field.get_up_at(plane.global_position))


func _walk_back() -> void:
	astronaut.head_for(plane.global_position, get_physics_process_delta_time())
	use_hatch()


func _glide() -> void:
	var height := autopilot.height_over(planet)
	var up := field.get_up_at(plane.global_position)
	if height > FLYING_HEIGHT:
		# Nose down, or the wings would skip it back out of the air.
		plane.face(field.get_relative_velocity(plane, planet).normalized() - up * 0.2, up)
	plane.fly_at(-clampf(height / 120, 0.02, 0.3), up)


func _on_warp_stopped(_ship: RigidBody3D, _body: GravityBody3D) -> void:
	if autopilot.plan.get_burns().is_empty():
		camera.make_current()
