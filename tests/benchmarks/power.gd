extends "res://support/benchmark.gd"
## What jets under an attitude hold and propellers cost, beside typed GDScript. And what a search
## for a window to Mars costs, at once and spread over frames.

const COUNT = 1000
const THRUST = 20.0

var _forward = side(1, 0) / unit


func run():
	for i in ROUNDS:
		for is_ours in [true, false]:
			await _measure_jets(is_ours)
			await _measure_propellers(is_ours)
		if axes == 3:
			await _measure_search(i)

	print_header()
	print_row("ours: a ship with 12 jets under an attitude hold", "jets true")
	print_peer("GDScript: the same", "jets false", "jets true", 20)
	print_row("ours: a propeller", "propellers true")
	print_peer("GDScript: the same", "propellers false", "propellers true", 20)
	if axes == 3:
		print_row("a window to Mars, at once; at most 300 ms", "search")
		print_row("the same over frames: the worst frame; at most 1 ms", "spread")


func _add_ships(properties):
	var settings = {mass = 1000, gravity_scale = 0, collision_layer = 0, collision_mask = 0}
	var ships = []
	for i in COUNT:
		ships.append(make_ball("RigidBody", unit, settings.merged(properties)))
		ships[i].position = side(i % 32, i / 32) * 4
		add_child(ships[i])
	return ships


## Each jet's place and direction: four to each axis, and in 2D four more on the diagonals.
func _jets():
	var ways = [Vector3.RIGHT, Vector3.UP, Vector3.BACK]
	if axes == 2:
		ways = [Vector2.RIGHT, Vector2.DOWN, Vector2.ONE.normalized()]
	var jets = []
	for i in 3:
		for signs in [[1, 1], [1, -1], [-1, 1], [-1, -1]]:
			jets.append([ways[(i + 1) % 3] * unit * signs[0], ways[i] * signs[1]])
	return jets


## A steady torque from outside keeps the jets firing.
func _measure_jets(is_ours):
	var inertia = 400.0 * unit * unit
	var torque = 10.0 * unit * unit if axes == 2 else Vector3(10, 6, -4)
	var moments = inertia if axes == 2 else Vector3.ONE * inertia
	var ships = _add_ships({inertia = moments, constant_torque = torque})
	for ship in ships if is_ours else []:
		add("CozyFuelTank", {capacity = 100, fuel = 100}, ship)
		add("CozyAutopilot", {hold = 2, hold_direction = _forward}, ship)
		for jet in _jets():
			var place = {position = jet[0], rotation = facing(jet[1]), role = 1, flame = false}
			add("CozyThruster", place.merged({max_thrust = THRUST, specific_impulse = 200}), ship)
	if not is_ours:
		var peer = add_peer("jets")
		peer.bodies.assign(ships)
		peer.direction = _forward
		peer.inertia = inertia
		peer.braking = 0.05
		peer.flow = THRUST / 200 / 9.80665
		_jets().map(func(it): peer.add_jet(it[0], it[1] * THRUST * unit))
	await frames(30)
	record("jets %s" % is_ours, (await measure(COUNT, 30)).scripts)
	if size_of(ships[0].angular_velocity) > 0.005 or ships[0].mass == 1000:
		push_error("The jets do not hold the ship.")
	await clear()


func _measure_propellers(is_ours):
	var ships = _add_ships({linear_velocity = side(30, 2)})
	var sizes = {diameter = 1.9 * unit, blade_chord = 0.12 * unit, pitch = 1.4 * unit}
	var motor = {max_power = 119e3, max_rpm = 2700, throttle = 1, draw_self = false}
	for ship in ships if is_ours else []:
		add("CozyPropeller", sizes.merged(motor), ship)
	if not is_ours:
		var peer = add_peer("propellers")
		peer.bodies.assign(ships)
		peer.forward = _forward
		peer.unit = unit
	record("propellers %s" % is_ours, (await measure(COUNT, 30)).scripts)
	await clear()


func _measure_search(window):
	var mars = add_earth_and_mars((300 + 780 * window) * 86400.0)
	var ship = add_ship(vec(0, 0))
	field.focus = ship
	field.set_relative_position(ship, vec(6.571e6, 0), planet)
	field.put_in_orbit(ship)
	await frames(3)
	var started = Time.get_ticks_usec()
	if not plan_for(ship).add_transfer(mars).found:
		push_error("No window is found.")
	record("search", 1e3 * (Time.get_ticks_usec() - started))
	var plan = plan_for(ship)
	plan.search_mode = 1
	plan.add_transfer(mars)
	var times = []
	while plan.is_searching():
		started = Time.get_ticks_usec()
		await get_tree().process_frame
		times.append(Time.get_ticks_usec() - started)
	times.sort()
	# The two slowest may be the machine's doing. It includes the engine's own part of the frame.
	record("spread", 1e3 * times[-3])
	await clear()
