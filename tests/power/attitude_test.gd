extends "res://support/power_case.gd"
## The autopilot's holds and inputs.


func clean_up():
	Engine.physics_ticks_per_second = 60


func _random_vector(random):
	var vector = Vector3(random.randfn(), random.randfn(), random.randfn() if axes == 3 else 0.0)
	return (vector if axes == 3 else Vector2(vector.x, vector.y)).normalized()


## The greatest angular acceleration along `axis` that these give with none across it. That is where
## the axis leaves the zonotope of their sums, whose faces each lie along two of them.
func _reach(accelerations, axis):
	var normals = [axis] if axes == 2 else []
	for a in accelerations:
		normals.append_array(accelerations.map(func(b): return a.cross(b).normalized()))
	var least = INF
	for normal in normals.filter(func(it): return it.dot(axis) > 1e-4):
		var support = accelerations.reduce(func(sum, it): return sum + maxf(it.dot(normal), 0), 0.0)
		least = minf(least, support / normal.dot(axis))
	return least


## A craft with random jets, which is to turn by 170°, and the least time in which it could.
func _add_random_craft(random):
	var mass = pow(10, random.randf_range(0, 6))
	var size = pow(mass / 300, 1.0 / 3)
	var moments = Vector3(random.randf(), random.randf(), random.randf()) * 0.4 + Vector3.ONE * 0.15
	moments *= mass * size * size
	var ship = add_hull(
		mass, size * unit, {inertia = moments if axes == 3 else moments.z * unit * unit}
	)
	var angle = random.randf() * TAU
	var axis = Vector3(cos(angle), sin(angle), 0) if axes == 3 else Vector3.BACK * signf(cos(angle))
	var jets = []
	var accelerations = []
	while jets.size() < 12 or minf(_reach(accelerations, axis), _reach(accelerations, -axis)) < 0.2:
		var jet = [
			_random_vector(random) * size, _random_vector(random), random.randf_range(0.3, 1)
		]
		var torque = jet[0].cross(jet[1]) * jet[2] * mass * size * 0.3
		accelerations.append((torque if axes == 3 else Vector3.BACK * torque) / moments)
		jets.append(jet)
	var strength = pow(10, random.randf_range(-0.5, 0.7))
	for jet in jets:
		var place = {role = 1, position = jet[0] * unit, rotation = facing(jet[1])}
		add_thruster(ship, jet[2] * mass * size * 0.3 * strength, place)
	var turn = deg_to_rad(170)
	var goal = (
		Vector3.FORWARD.rotated(axis, turn) if axes == 3 else Vector2.from_angle(axis.z * turn)
	)
	var slowness = 1 / _reach(accelerations, axis) + 1 / _reach(accelerations, -axis)
	return {
		ship = ship,
		goal = goal,
		autopilot = add("CozyAutopilot", {hold_direction = goal}, ship),
		least_time = sqrt(2 * turn * slowness / strength),
		settled = 0.0,
		nearest = 180.0,
		overshoot = 0.0,
	}


# slow
func test_two_hundred_random_craft_turn_round():
	add_empty_space()
	for rate in [30, 144]:
		Engine.physics_ticks_per_second = rate
		var random = RandomNumberGenerator.new()
		random.seed = rate
		var crafts = range(200).map(func(_i): return _add_random_craft(random))
		await ticks(3)
		for craft in crafts:
			craft.autopilot.hold = Hold.DIRECTION
		var since = field.time
		var longest = crafts.map(func(it): return it.least_time).max()
		while field.time < since + 2.1 * longest:
			await get_tree().physics_frame
			for craft in crafts:
				var off = degrees_off(craft.ship, craft.goal)
				craft.settled = field.time - since if off > 1 else craft.settled
				craft.nearest = minf(craft.nearest, off)
				craft.overshoot = maxf(craft.overshoot, off - craft.nearest)
		var slowest = crafts.map(func(it): return it.settled / it.least_time).max()
		var overshoot = crafts.map(func(it): return it.overshoot).max()
		note(
			"%d Hz: at most %.2f times the least time, and %.2f° over" % [rate, slowest, overshoot]
		)
		check(slowest < 2, "the slowest takes %.2f times the least time" % slowest)
		check_near(overshoot, 0, 5, "the overshoot")
		crafts.map(func(it): it.ship.free())


func test_each_hold_points_where_it_says_also_under_warp():
	add_lone_planet()
	var target = add_orbiter(planet, 400)
	var holds = [Hold.PROGRADE, Hold.RETROGRADE, Hold.OUT, Hold.IN, Hold.TARGET, Hold.DIRECTION]
	var ships = {}
	for hold in holds + ([Hold.NORMAL, Hold.ANTINORMAL] if axes == 3 else []):
		ships[hold] = add_orbiter(planet, 200)
		var settings = {hold = hold, hold_target = target, hold_direction = vec(1, 2)}
		add("CozyAutopilot", settings.merged({wheel_torque = 0.5 / unit / unit}), ships[hold])
	for warp in [1, 3, 1000]:
		field.time_warp = warp
		await wait(5)
		for hold in ships:
			var at = ships[hold].global_position
			var velocity = field.get_relative_velocity(ships[hold], planet)
			var expected = [
				null, null, vec(1, 2), velocity, -velocity, Vector3.UP, Vector3.DOWN, at, -at
			]
			expected.append(target.global_position - at)
			check_near(degrees_off(ships[hold], expected[hold]), 0, 0.5, "%d at %d" % [hold, warp])


func test_a_far_ship_holds_its_attitude_too():
	add_lone_planet()
	field.shift_distance = 10
	field.far_distance = 100
	field.anchor = planet
	var ship = add_orbiter(planet, 200)
	add("CozyAutopilot", {hold = Hold.RETROGRADE, wheel_torque = 1}, ship)
	await wait(8)
	check(field.is_far(ship), "it is far")
	check_near(degrees_off(ship, -field.get_relative_velocity(ship, planet)), 0, 0.5, "its nose")


func test_inputs_give_a_share_of_what_it_can_do():
	add_empty_space()
	var inertia = 50.0 * unit * unit if axes == 2 else Vector3.ONE * 50
	var turner = add_hull(100, unit, {inertia = inertia})
	var mover = add_hull(100, unit, {inertia = inertia})
	add_jets(mover, 10, unit)
	var main = add_thruster(mover, 1000)
	await ticks(2)
	var wheels = add("CozyAutopilot", {wheel_torque = 20, turn_input = pitched(0.5)}, turner)
	add("CozyAutopilot", {hold = Hold.STEADY, move_input = side(1, 0.5) / unit}, mover)
	await wait(1)
	check_near(turner.angular_velocity, pitched(0.2), 1e-3, "half the wheels' torque")
	check_near(seen(mover.linear_velocity), Vector2(0.2, 0.1), 2e-3, "the jets' push")
	check_equal(main.get_thrust(), 0.0, "the main engine")
	wheels.turn_input = pitched(0.0)
	wheels.hold = Hold.STEADY
	await wait(2)
	check_near(size_of(turner.angular_velocity), 0, 1e-3, "it has stopped")


func test_wheels_come_before_jets():
	add_empty_space()
	var ship = add_hull(100, unit)
	var tank = add_tank(ship, 10)
	add_jets(ship, 10, unit, {specific_impulse = 100})
	add(
		"CozyAutopilot",
		{wheel_torque = 1e3, hold = Hold.DIRECTION, hold_direction = side(1, 0.01)},
		ship
	)
	await wait(2)
	check_near(degrees_off(ship, side(1, 0.01)), 0, 0.01, "its nose")
	check_near(tank.fuel, 10, 5e-3, "its fuel")


func test_lopsided_engines_and_a_failure_do_not_turn_it():
	add_empty_space()
	var throttled = add_hull(1000, unit)
	var engines = [-1.0, 0.4, 1.0].map(
		func(it): return add_thruster(throttled, 3000, {position = side(-1, it)})
	)
	var gimballed = add_hull(1000, unit)
	add_thruster(gimballed, 9000, {position = side(-1, 0.1), gimbal_range = 0.2})
	var jetted = add_hull(1000, unit)
	add_jets(jetted, 200, unit)[0].enabled = false
	for ship in [throttled, gimballed, jetted]:
		add(
			"CozyAutopilot",
			{throttle = 1, hold = Hold.DIRECTION, hold_direction = side(1, 1)},
			ship
		)
	await wait(6)
	engines[2].enabled = false
	var before = throttled.linear_velocity
	var worst = await trace(2, func(): return degrees_off(throttled, side(1, 1)))
	check_near(worst.max(), 0, 1, "through the failure")
	# The engine that is 1 m off gives 0.4 of what the other does.
	check_near((throttled.linear_velocity - before).length() / unit, 2 * 4.2, 0.1, "what is left")
	check_near(degrees_off(gimballed, side(1, 1)), 0, 0.2, "by a gimbal")
	check_near(degrees_off(jetted, side(1, 1)), 0, 0.2, "with a jet out")


func test_a_jointed_craft_turns_as_one():
	add_empty_space()
	var cabin = add_hull(200, unit)
	var hold = add_hull(1000, unit, {position = side(-3, 0)})
	weld(cabin, hold)
	add_jets(hold, 200, unit)
	add(
		"CozyAutopilot",
		{wheel_torque = 200, hold = Hold.DIRECTION, hold_direction = side(-1, 1)},
		cabin
	)
	await wait(12)
	check_near(degrees_off(cabin, side(-1, 1)), 0, 0.2, "its nose")
	check_near(size_of(cabin.angular_velocity), 0, 0.01, "its spin")


func test_a_brick_tumbles_as_in_nasas_check_case():
	if axes == 2:
		return skip("a 2D body has one axis to turn about")
	add_empty_space({gyroscopic = true})
	var inertia = Vector3(1.894220, 6.211019, 7.194665)
	var spin = Vector3(10, 20, 30) * PI / 180
	var brick = add_hull(1, 1, {inertia = inertia, angular_velocity = spin})
	var fast = add_hull(1, 1, {inertia = inertia, angular_velocity = spin * 40})
	await fly_until(30)
	var rates = brick.angular_velocity * brick.basis * 180 / PI
	note("%s °/s" % rates)
	check_near(rates, Vector3(12.618, -17.397, 31.120), 0.2, "its rates")
	var own = fast.angular_velocity * fast.basis / 40
	check_near(
		own.dot(own * inertia) / spin.dot(spin * inertia), 1, 1e-3, "the energy of a fast one"
	)
