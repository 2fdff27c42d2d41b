extends "res://support/power_case.gd"
## Thrusters and their fuel: near, far, under warp and predicted.

const EXHAUST = 300 * G0
const BURN_TIME = 600 * EXHAUST / 15000


func _rocket_speed():
	return EXHAUST * log(2.5)


## The reference rocket's distance at a `time` after its burn.
func _rocket_distance(time):
	return BURN_TIME / 600 * EXHAUST * (600 - 400 * log(2.5)) + _rocket_speed() * (time - BURN_TIME)


func _check_rocket(ship, since, what):
	var speed = field.get_relative_velocity(ship, null).length() / unit
	var distance = field.get_relative_position(ship, null).length() / unit
	var expected = _rocket_distance(field.time - since)
	note(
		"%s: %.2f m/s, and %.4f %% off in distance" % [what, speed, 100 * (distance / expected - 1)]
	)
	check_near(speed, _rocket_speed(), 1e-3 * speed, what + ", speed")
	check_near(distance, expected, 5e-4 * expected, what + ", distance")
	check_near(ship.mass, 400, 1e-3, what + ", mass")
	check_equal(ship.get_node("Tank").fuel, 0.0, what + ", fuel")


func test_the_reference_rocket_near_and_predicted():
	add_empty_space()
	var ship = add_reference_rocket()
	var engine = ship.get_node("Engine")
	var flame_outs = []
	engine.flamed_out.connect(func(): flame_outs.append(field.time))
	field.focus = ship
	await ticks(2)
	check_near(engine.get_delta_v(), _rocket_speed() * unit, 1e-3, "delta-v")
	engine.throttle = 1
	var since = field.time
	var path = plan_for(ship).predict(130, null)
	check_near(path.get_velocity_at(130).length() / unit, _rocket_speed(), 0.01, "predicted speed")
	check_near(path.get_position_at(130).length() / unit, _rocket_distance(130), 1, "predicted")
	await ticks(2)
	check_near(engine.get_thrust(), 15000, 1e-6, "thrust")
	await fly_until(since + 130)
	_check_rocket(ship, since, "near")
	check_equal(flame_outs.size(), 1, "flame-outs")
	check_near(flame_outs[0] - since, BURN_TIME, 0.04, "the time of the flame-out")
	check_equal([engine.get_thrust(), engine.get_delta_v()], [0.0, 0.0], "what is left")


func test_the_reference_rocket_under_warp():
	add_empty_space()
	var ship = add_reference_rocket()
	field.focus = ship
	await ticks(2)
	ship.get_node("Engine").throttle = 1
	var since = field.time
	field.warp_to(since + 130, 100)
	await ticks(85)
	_check_rocket(ship, since, "warp 100")


func test_the_reference_rocket_far_away():
	add_empty_space({far_distance = 100.0, shift_distance = 10.0})
	var ship = add_reference_rocket()
	field.focus = add_hull(1, 1)
	await ticks(2)
	ship.get_node("Engine").throttle = 1
	var since = field.time
	await fly_until(since + 30)
	check(field.is_far(ship), "it is far")
	field.warp_to(since + 130, 20)
	await fly_until(since + 130)
	_check_rocket(ship, since, "far")


## A spiral by the classical Runge-Kutta method: the distance, and the angle that it has gone round.
func _spiral(gm, radius, thrust, flow, seconds):
	var state = [radius, 0.0, sqrt(gm / radius), 0.0]
	var rates = func(it, time):
		var push = thrust / (1000 - flow * time) / sqrt(it[1] * it[1] + it[2] * it[2])
		var outward = it[2] * it[2] / it[0] - gm / (it[0] * it[0]) + push * it[1]
		return [it[1], outward, push * it[2] - it[1] * it[2] / it[0], it[2] / it[0]]
	var moved = func(by, share): return range(4).map(func(i): return state[i] + by[i] * share)
	var h = seconds / 20000
	for n in 20000:
		var a = rates.call(state, n * h)
		var b = rates.call(moved.call(a, h / 2), (n + 0.5) * h)
		var c = rates.call(moved.call(b, h / 2), (n + 0.5) * h)
		var d = rates.call(moved.call(c, h), (n + 1) * h)
		for i in 4:
			state[i] += (a[i] + 2 * b[i] + 2 * c[i] + d[i]) * h / 6
	return Vector2(cos(state[3]), sin(state[3])) * state[0]


func test_an_ion_burn_of_thirty_days_at_the_highest_warp():
	add_empty_space()
	var gm = 3.986e14 * pow(unit, 3)
	planet = add("GravityBody", {radius = 6.371e6 * unit, gm = gm}, field)
	var ship = add_hull(1000, unit)
	field.focus = ship
	field.set_relative_position(ship, vec(7e6, 0) * unit, planet)
	field.put_in_orbit(ship)
	add_tank(ship, 200)
	var engine = add_thruster(ship, 1, {specific_impulse = 3000})
	add("CozyAutopilot", {wheel_torque = 400, hold = Hold.PROGRADE}, ship)
	await wait(8)
	var start = field.get_relative_position(ship, planet).normalized()
	var along = field.get_relative_velocity(ship, planet).normalized()
	var since = field.time
	engine.throttle = 1
	field.warp_to(since + 30 * 86400, 1e5)
	await ticks(1500)
	check_near(field.get_actual_time_warp(), 1e5, 1, "the warp")
	await fly_until(since + 30 * 86400)
	var expected = _spiral(gm, 7e6 * unit, unit, 1 / (3000 * G0), field.time - since)
	var offset = field.get_relative_position(ship, planet)
	var miss = (
		Vector2(offset.dot(start), offset.dot(along)).distance_to(expected) / expected.length()
	)
	note(
		(
			"%.5f %% off in distance, %.4f %% in place"
			% [100 * (offset.length() / expected.length() - 1), 100 * miss]
		)
	)
	check_near(miss, 0, 1e-3, "its place")
	check_near(ship.mass, 1000 - 30 * 86400 / (3000 * G0), 0.01, "its mass")
	check_near(degrees_off(ship, field.get_relative_velocity(ship, planet)), 0, 0.1, "its nose")


func test_a_thruster_off_the_centre_turns_its_ship():
	add_empty_space()
	var ship = add_hull(10, unit, {inertia = 5.0 * unit * unit if axes == 2 else Vector3.ONE * 5})
	await ticks(2)
	add_thruster(ship, 2, {position = side(0, -0.5), throttle = 1})
	await wait(1)
	check_near(ship.angular_velocity, pitched(0.2), 1e-3, "its spin")
	check_near(ship.linear_velocity.length() / unit, 0.2, 1e-3, "its speed")


func test_thrust_follows_the_air_and_the_throttle():
	add_empty_space()
	add("FluidAtmosphere")
	var thrusts = []
	for height in [0, 11019, 40000]:
		var ship = add_hull(1e9, unit, {position = side(0, height)})
		add_tank(ship, 1e3)
		var rocket = {throttle = 1, specific_impulse = 300, sea_level_specific_impulse = 240}
		var jet = add_thruster(ship, 1000, {throttle = 1, kind = 1, specific_impulse = 4000})
		thrusts.append([add_thruster(ship, 1000, rocket), jet])
	var slow = add_thruster(add_hull(1e9, unit), 1000, {throttle = 1, response_time = 0.5})
	await ticks(2)
	check_near(thrusts[0][0].get_thrust(), 800, 0.1, "a rocket at sea level")
	# The standard atmosphere has 22,632 Pa there.
	check_near(thrusts[1][0].get_thrust(), 1000 - 200 * 22632.0 / 101325, 0.1, "at 11 km")
	check_near(thrusts[0][1].get_thrust(), 1000, 0.1, "a jet at sea level")
	check_equal(thrusts[2][1].get_thrust(), 0.0, "a jet at 40 km")
	await ticks(28)
	check_near(slow.get_thrust(), 1000 * (1 - exp(-1)), 15, "after its response time")


func test_a_solid_motor_follows_its_curve_and_cannot_be_stopped():
	add_empty_space()
	var ship = add_hull(100, unit)
	var curve = Curve.new()
	curve.add_point(Vector2(0, 1), 0, -0.5)
	curve.add_point(Vector2(1, 0.5), -0.5, 0)
	var motor = add_thruster(ship, 1000, {kind = 2, specific_impulse = 100, thrust_curve = curve})
	var own = add_tank(motor, 3)
	var other = add_tank(ship, 5)
	await ticks(2)
	motor.throttle = 0.1
	await ticks(1)
	motor.throttle = 0
	var duration = 3 * 100 * G0 / 750
	await wait(duration / 2)
	check_near(motor.get_thrust(), 750, 10, "half way")
	await wait(duration / 2 + 0.1)
	check_equal([own.fuel, other.fuel, motor.get_thrust()], [0.0, 5.0, 0.0], "what is left")
	check_near(ship.linear_velocity.length() / unit, 100 * G0 * log(100.0 / 97), 0.01, "its speed")


func test_the_mass_and_its_centre_follow_the_fuel():
	add_empty_space()
	var ship = add_hull(100, unit)
	var first = add_tank(ship, 20, {position = side(2, 0), priority = 1})
	var second = add("CozyFuelTank", {}, ship)
	second.fuel = 30
	second.capacity = 30
	var engine = add_thruster(ship, 10 * G0 * 10, {specific_impulse = 10})
	await ticks(2)
	check_equal(ship.mass, 100.0, "the mass includes the fuel")
	check_near(ship.center_of_mass, side(0.4, 0), 1e-4 * unit, "the centre")
	engine.throttle = 1
	await ticks(60)
	engine.throttle = 0
	check_near(Vector2(first.fuel, second.fuel), Vector2(10, 30), 1e-6, "the first tank drains")
	check_near(ship.center_of_mass, side(20.0 / 90, 0), 1e-3 * unit, "the centre then")
	var copy = ship.duplicate()
	add_child(copy)
	await ticks(2)
	check_near(copy.center_of_mass, ship.center_of_mass, 1e-3 * unit, "a copy's centre")
	first.fuel += 100
	check_equal([first.fuel, ship.mass], [20.0, 100.0], "refuelled")
	ship.mass = 200
	second.fuel = 0
	check_near(ship.mass, 170, 1e-4, "after the game has set the mass")
	first.free()
	check_equal(ship.center_of_mass_mode, 0, "the centre is given back")


func test_a_stage_is_dropped_by_freeing_its_joint():
	for has_field in [true, false]:
		if has_field:
			add_empty_space()
		var still = {gravity_scale = 0, linear_damp_mode = 1, angular_damp_mode = 1}
		var upper = add_hull(100, unit / 2, still)
		var lower = add_hull(300, unit / 2, still.merged({position = side(-2, 0)}))
		var clamp = weld(upper, lower)
		add_tank(upper, 50, {crossfeed = false})
		add_tank(lower, 200)
		add_thruster(upper, 2000, {specific_impulse = 10, stage = 1})
		add_thruster(lower, 8000, {specific_impulse = 10}).flamed_out.connect(clamp.queue_free)
		var autopilot = add("CozyAutopilot", {}, upper)
		await ticks(2)
		check_near(autopilot.get_delta_v() / unit, 20 * G0 * log(2), 1e-3, "delta-v of both")
		autopilot.throttle = 1
		await wait(6)
		check_near(upper.linear_velocity.length() / unit, 20 * G0 * log(2), 0.7, "the upper stage")
		check_near(lower.linear_velocity.length() / unit, 10 * G0 * log(2), 0.4, "the lower stage")
		if has_field:
			field.free()


func test_fuel_and_throttle_are_saved():
	add_empty_space()
	var ship = add_reference_rocket({name = "Ship"})
	ship.get_node("Engine").throttle = 0.5
	await wait(1)
	var text = field.save_state()
	var fuel = ship.get_node("Tank").fuel
	await wait(1)
	var expected = [ship.mass, field.get_relative_velocity(ship, null)]
	ship.free()
	ship = add_reference_rocket({name = "Ship"})
	check_equal(field.load_state(text), OK, "the load")
	check_equal(
		[ship.get_node("Tank").fuel, ship.get_node("Engine").throttle], [fuel, 0.5], "loaded"
	)
	await wait(1)
	check_near(ship.mass, expected[0], 1e-3, "the mass a second later")
	check_near(field.get_relative_velocity(ship, null), expected[1], 0.07 * unit, "the velocity")


func test_a_rocket_lifts_off_from_moving_ground_near_and_far():
	add_system(false)
	planet.add_child(make_ball("StaticBody", 100))
	var ships = []
	for up in [vec(0, 1), vec(0, -1)]:
		var place = {position = 101 * up, rotation = facing(up), collision_mask = 1}
		ships.append(add_hull(100, 1, place, planet))
	var engines = ships.map(func(it): return add_thruster(it, 1200 / unit))
	await wait(3)
	engines[0].throttle = 1
	await wait(3)
	var near = field.get_relative_position(ships[0], planet).length()
	check_near(near, 101 + 9.9 + 1.6, 1.5, "the height after three seconds")
	field.shift_distance = 10
	field.far_distance = 100
	field.focus = ships[0]
	await wait(0.5)
	check(field.is_far(ships[1]), "the other is far")
	engines[1].throttle = 1
	await wait(3)
	check_near(field.get_relative_position(ships[1], planet).length(), near, 0.3, "far away")


func test_a_passenger_is_carried_through_a_warped_burn():
	add_empty_space()
	var ship = add_reference_rocket({collision_layer = 1})
	ship.get_child(0).shape = box_shape(1, 8, 8)
	var crate = add_hull(
		1, unit / 2, {position = side(1, 0), collision_mask = 1, lock_rotation = true}
	)
	crate.mass = 100
	crate.collision_layer = 1
	ship.collision_mask = 1
	field.focus = ship
	ship.get_node("Engine").throttle = 1
	await wait(2)
	field.warp_to(130, 100)
	await fly_until(130)
	var speed = field.get_relative_velocity(ship, null).length() / unit
	check_near(speed, EXHAUST * log(1100.0 / 500), 3, "the speed with its load")
	check_near(crate.global_position.distance_to(ship.global_position) / unit, 1, 0.3, "the crate")
