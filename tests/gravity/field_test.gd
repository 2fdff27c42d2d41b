extends "res://support/test_case.gd"
## What the field answers, and which ships it pulls.


func test_the_reference_table():
	add_system()
	var table = [
		[vec(4200, 0), vec(-5, 0), planet],
		[vec(4050, 0), vec(-7.5, 0), planet],
		[vec(2900, 0), vec(-2.704166329, 0), planet],
		[vec(2000, 0), vec(-10, 0), sun],
		[vec(4000, 740), vec(-2.5, -1.454081633), moon],
	]
	var points = table.map(func(row): return row[0])
	var batch = field.get_gravity_at_points(points)
	for i in table.size():
		check_near(field.get_gravity_at(points[i]), table[i][1], 1e-6, "gravity at %s" % points[i])
		check_near(batch[i], table[i][1], 1e-6, "batch at %s" % points[i])
		check_equal(field.get_dominant_body_at(points[i]), table[i][2], "dominant body")
	check_near(field.get_up_at(vec(4000, -101)), vec(0, -1), 1e-6, "up")
	field.mode = field.MODE_SUMMED
	var moons_pull = vec(-200, 700) * 2e3 / vec(-200, 700).length() ** 3
	var newton = vec(-2.5 - 4e7 / 4200.0 ** 2, 0) + moons_pull
	check_near(field.get_gravity_at(vec(4200, 0)), newton, 1e-6, "Newton's sum")


func test_empty_space_has_no_gravity_and_a_plain_up():
	add_lone_planet()
	planet.influence_radius = 300
	check_equal(field.get_gravity_at(vec(400, 0)), vec(0, 0), "gravity")
	check_equal(field.get_dominant_body_at(vec(400, 0)), null, "dominant body")
	check_equal(field.get_up_at(vec(400, 0)), Vector2.UP if axes == 2 else Vector3.UP, "up")
	var sleeper = add_ship(vec(400, 0))
	await ticks(120)
	check(sleeper.sleeping, "a ship that nothing pulls may sleep")


func test_a_ships_own_settings_are_respected():
	add_lone_planet()
	planet.falloff = 0
	field.collision_mask = ~2
	var at = vec(1000, 0)
	var cases = [
		[{}, -10],
		[{gravity_scale = 0.5, mass = 30}, -5],
		[{gravity_scale = 0}, 0],
		[{freeze = true}, 0],
		[{custom_integrator = true}, 0],
		[{collision_layer = 2}, 0],
		[{collision_layer = 3}, -10],
		[{constant_force = vec(4, 0)}, -6],
		[{process_mode = PROCESS_MODE_DISABLED}, 0],
		[{process_mode = PROCESS_MODE_DISABLED, disable_mode = 2}, -10],
	]
	var ships = cases.map(func(case): return add_ship(at, case[0]))
	var thruster = add_ship(at)
	while field.time < 1 - 1e-6:
		await ticks(1)
		thruster.apply_central_force(vec(25, 0))
	for i in cases.size():
		check_near(ships[i].linear_velocity, vec(cases[i][1], 0), 1e-3, str(cases[i][0]))
	check_near(thruster.linear_velocity, vec(15, 0), 1e-3, "a force of the user's")
	check_equal(ships[7].constant_force, vec(4, 0), "the user's constant force")


func test_changes_to_a_ship_count_from_the_next_step():
	add_lone_planet()
	planet.falloff = 0
	var ship = add_ship(vec(1000, 0))
	for i in 60:
		await get_tree().process_frame
		ship.mass = 1 + i
	await ticks(1)
	check_near(ship.linear_velocity.x, -10 * field.time, 1e-3, "free fall while the mass changes")


func test_a_frozen_ship_hoards_no_force():
	add_lone_planet()
	for moment in ["_process", "last _physics_process"]:
		var ship = add_ship(vec(200, 0))
		await ticks(30)
		await run_in(moment, func(): ship.freeze = true)
		await ticks(60)
		ship.freeze = false
		ship.global_position = vec(200, 0)
		field.put_in_orbit(ship)
		await ticks(1)
		check_near(await radius_range(ship, planet, LAP), Vector2(200, 200), 0.05, moment)


func test_a_sleeper_wakes_when_a_planet_is_added():
	field = add("CozyGravityField")
	var ship = add_ship(vec(400, 0))
	await ticks(120)
	check(ship.sleeping, "asleep at first")
	await get_tree().process_frame
	add("GravityBody", {radius = 100, gm = 1e5})
	var start = field.time
	while ship.global_position.length() > 100 and field.time < 60:
		await ticks(1)
	note("reached radius 100 after %.3f s" % (field.time - start))
	check_near(field.time - start, 26.48, 0.1, "time of the fall")


func test_a_ship_under_a_moving_body_is_not_dragged_unless_frozen():
	add_system()
	moon.day_length = 20
	var ship = add_ship(vec(40, 0), {}, moon)
	var prop = add_ship(vec(21, 0), {freeze = true}, moon)
	field.put_in_orbit(ship)
	var ranges = await radius_ranges([ship, prop], moon, 60)
	check_near(ranges[0], Vector2(40, 40), 0.2, "the ship")
	check_near(ranges[1], Vector2(21, 21), 0.01, "the prop")


func _velocity_change_in_a_second(ship):
	await ticks(2)
	var before = ship.linear_velocity
	await ticks(60)
	return ship.linear_velocity - before


func test_default_gravity_and_damping_go_and_come_back():
	var ship = add_ship(vec(0, 0), {linear_velocity = vec(10, 0)})
	var twin_change = await _velocity_change_in_a_second(ship)
	check(twin_change.x < -0.5 and absf(twin_change.y) > 5, "Godot's defaults act at first")
	field = add("CozyGravityField")
	check_near(await _velocity_change_in_a_second(ship), vec(0, 0), 1e-5, "with a field")
	for undo in [func(): field.replace_default_gravity = false, func(): remove_child(field)]:
		field.replace_default_gravity = true
		await get_tree().process_frame
		undo.call()
		ship.linear_velocity = vec(10, 0)
		check_near(await _velocity_change_in_a_second(ship), twin_change, 1e-3, "restored")
	field.free()


func test_a_steady_tick_allocates_nothing_and_ships_are_small():
	add_system()
	planet.day_length = 120
	planet.add_child(make_ball("AnimatableBody", 100))
	await ticks(2)
	var bytes = pause_listener().get_heap_bytes()
	# Enough for the helper thread, and just past a power of two, where tables waste the most.
	for i in 2049:
		add_orbiter(planet, 150 + 0.05 * i, {collision_layer = 0})
	await ticks(5)
	var per_ship = (pause_listener().get_heap_bytes() - bytes) / 2049.0
	note("%d bytes for each ship" % per_ship)
	check(per_ship > 0 and per_ship < 300, "bytes for each ship")
	for mode in [field.MODE_NEAREST, field.MODE_SUMMED]:
		field.mode = mode
		await ticks(2)
		var counter = pause_listener()
		var allocations = counter.get_heap_allocations()
		await ticks(100)
		check_equal(counter.get_heap_allocations() - allocations, 0, "allocations in 100 ticks")


func test_a_ship_whose_parent_moves_is_pulled_where_it_really_is():
	add_lone_planet()
	var carrier = add("Node")
	var ship = add_ship(vec(200, 0), {}, carrier)
	await ticks(2)
	await get_tree().process_frame
	carrier.position = vec(-400, 0)
	await ticks(2)
	var before = ship.linear_velocity
	await ticks(6)
	check_near(ship.linear_velocity - before, vec(0.25, 0), 1e-3, "on the other side")


func test_no_line_through_a_random_system_meets_a_jump():
	add_system()
	seed(7)
	var bodies = [sun, planet, moon]
	for i in 6:
		var rail = {radius = 30, orbit_radius = 2000 + 250 * i, orbit_phase = randf() * TAU}
		bodies.append(add("GravityBody", rail.merged({surface_gravity = randf() * 10}), sun))
	for body in bodies:
		var angle = randf() * TAU
		var along = func(i):
			return body.global_position + vec(cos(angle), sin(angle)) * 0.1 * (i - 20_000)
		var pulls = field.get_gravity_at_points(range(40_000).map(along))
		var change = func(a, b): return field.get_gravity_at(a).distance_to(field.get_gravity_at(b))
		# A slope shrinks with the interval; a jump stays whole in one of its tenths.
		var is_smooth = func(i):
			var whole = pulls[i].distance_to(pulls[i - 1])
			var tenth = func(k):
				return change.call(along.call(i - k / 10.0), along.call(i - (k + 1) / 10.0))
			return whole < 0.01 or range(10).map(tenth).max() < 0.5 * whole
		check(range(1, pulls.size()).all(is_smooth), "a line through %s" % body.name)


func test_a_ship_may_be_disabled_from_any_callback():
	add_lone_planet()
	for moment in moments():
		var ship = add_orbiter(planet, 200)
		await ticks(5)
		await run_in(moment, func(): ship.process_mode = PROCESS_MODE_DISABLED)
		await ticks(30)
		await get_tree().process_frame
		ship.process_mode = PROCESS_MODE_INHERIT
		await ticks(2)
		# Hoarded for half a second, the pull would have added 1.25.
		var climb_rate = field.get_relative_velocity(ship, planet).dot(ship.position.normalized())
		check_near(climb_rate, 0, 0.05, moment)
