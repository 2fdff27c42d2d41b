extends "res://support/test_case.gd"
## Atmospheres, oceans, waves and zones, flat and on planets.


func test_the_three_models():
	var air = add("FluidAtmosphere", {position = side(7, 100)})
	var at = func(height): return air.get_density_at(side(0, 100 + height))
	for row in [[0, 1.2250], [1000, 1.1117], [5000, 0.7364], [11000, 0.3648], [20000, 0.0889]]:
		check_near(at.call(row[0]), row[1], 1e-4, "standard, at %d m" % row[0])
	air.model = air.MODEL_EXPONENTIAL
	air.density = 2
	air.scale_height = 500 * unit
	check_near(at.call(1000), 2 * exp(-2), 1e-6, "exponential")
	air.model = air.MODEL_UNIFORM
	air.height = 300 * unit
	check_equal([at.call(299), at.call(301)], [2.0, 0.0], "uniform, at its top")


func test_there_is_air_until_there_is_a_field():
	var ball = add_ball(1, 0.1, {gravity_scale = 0, linear_velocity = side(30, 0)})
	await ticks(2)
	var speed = seen(ball.linear_velocity).x
	await wait(1)
	var braking = 0.5 * AIR * 0.47 * PI * 0.01
	check_near(seen(ball.linear_velocity).x, speed / (1 + braking * speed), 1e-3, "in default air")
	add("CozyGravityField")
	await ticks(2)
	var before = ball.linear_velocity
	await wait(1)
	check_equal(ball.linear_velocity, before, "in vacuum")


func test_the_projects_scale_counts_in_2d():
	const SETTING = "cozy_physics/2d/pixels_per_meter"
	check_equal(ProjectSettings.get_setting(SETTING), 100, "the default")
	ProjectSettings.set_setting(SETTING, 32)
	unit = 32.0 if axes == 2 else 1.0
	var ball = add_ball(1, 0.1, {gravity_scale = unit / 100 if axes == 2 else 1.0})
	await wait(15)
	check_near(seen(ball.linear_velocity).y, -32.83, 0.03, "terminal speed")
	ProjectSettings.set_setting(SETTING, 100.0)


func test_wind_and_current_carry_things_along():
	var air = add_uniform_air({wind = side(5, 0)})
	var sea = add("FluidOcean", {current = side(-1, 0), position = side(0, -60), level = 10 * unit})
	var balloon = add_ball(AIR * PI / 6 + 1e-4, 0.5)
	var log = add_ball(1000 * PI / 6, 0.5, {position = side(0, -55)})
	await wait(60)
	check_near(seen(balloon.linear_velocity).x, 5, 0.06, "in the wind")
	check_near(seen(log.linear_velocity).x, -1, 0.06, "in the current")
	check_equal(
		[air.get_flow_at(side(1, 2)), sea.get_flow_at(side(1, 2))],
		[side(5, 0), side(-1, 0)],
		"flows"
	)
	check_near(sea.get_depth_at(side(9, -53)), 3 * unit, 1e-3, "depth")


func test_gusts_follow_their_seed():
	var airs = [1, 1, 2].map(
		func(it): return add_uniform_air({gust_strength = 3 * unit, gust_seed = it})
	)
	var flows = func(): return airs.map(func(air): return air.get_flow_at(side(10, 20)))
	var first = flows.call()
	check(first[0] == first[1] and first[0] != first[2], "by seed: %s" % [first])
	await wait(2)
	check(flows.call()[0] != first[0], "they change")


func test_zones():
	var air = add_uniform_air({wind = side(1, 0)})
	var zone = add("WindZone", {position = side(500, 0)})
	check_near(air.get_flow_at(side(500, 300)), side(1, 4), 1e-4, "a thermal's core")
	check(seen(zone.get_flow_at(side(640, 300))).y < -0.4, "its sinking ring")
	check_equal(zone.get_flow_at(side(500, 1001)), side(0, 0), "above it")
	zone.kind = zone.KIND_GUST
	check_near(zone.get_flow_at(side(560, 300)), side(4, 0), 1e-4, "a gust")
	zone.rotation = pitched(PI / 2)
	check_near(zone.get_flow_at(side(200, 0)), side(0, 4), 1e-3, "turned")
	zone.period = 4
	var speeds = await trace(4, func(): return seen(zone.get_flow_at(side(200, 0))).y)
	check_near(Vector2(speeds.min(), speeds.max()), Vector2(0, 4), 1e-2, "swelling")


func test_a_thermal_lifts_the_wing_that_is_in_it():
	var glider = add_glider()
	var centre = side(0, -100) + (Vector3.RIGHT * 40 if axes == 3 else Vector2.ZERO)
	add("WindZone", {position = centre, radius = 60 * unit})
	await wait(0.3)
	check(seen(glider.linear_velocity).y > -0.8, "it is lifted")
	check(axes == 2 or glider.angular_velocity.z > 0.02, "and rolled away from the core")


func test_a_change_in_the_air_wakes_a_sleeper():
	add_floor()
	var air = add_uniform_air()
	var crate = add_box(5, 1, 1, 1, {position = side(0, 0.5), collision_mask = 1})
	for change in [
		air.set.bind("wind", side(15, 0)), add.bind("FluidOcean", {position = side(0, 3)})
	]:
		air.wind = side(0, 0)
		await wait(8)
		var place = crate.global_position
		await wait(1, func(): check(crate.sleeping, "it sleeps"))
		check_equal(crate.global_position, place, "and stays")
		change.call()
		await wait(1)
		check(crate.global_position.distance_to(place) > unit, "it wakes")


func test_a_float_sleeps_until_the_tide_turns():
	var sea = add("FluidOcean")
	var box = add_box(1000, 2, 0.5, 2, {position = side(0, 0.1)})
	var restless = add_box(1000, 2, 0.5, 2, {can_sleep = false})
	await wait(20)
	check(box.sleeping and not restless.sleeping, "only the one that may sleeps")
	sea.position = side(0, -0.1)
	await wait(15)
	check_near(seen(box.global_position).y, -0.1, 2e-3, "it goes down with the sea")


func test_a_raft_rides_the_games_waves():
	var height = func(point, time): return 0.5 * unit * sin(seen(point).x * 0.15 - time)
	var sea = add("FluidOcean", {wave_function = height})
	var raft = add_box(100, 2, 0.2, 2)
	await wait(5)
	var compare = func():
		var phase = seen(raft.global_position).x * 0.15 - sea.get_wave_time()
		check_near(sea.get_depth_at(raft.global_position) / unit, 0.025 - 0.1, 0.01, "its depth")
		check_near(seen(raft.global_position).y, 0.5 * sin(phase) + 0.075, 0.01, "its height")
		check_near(pitch_of(raft), 0.075 * cos(phase), 0.01, "its slope")
	await wait(7, compare)
	sea.wave_function = Callable()
	await wait(5)
	check_near(seen(raft.global_position).y, 0.075, 1e-3, "in a calm")


func test_a_boat_stays_moored_to_a_moving_spinning_planet():
	field = add("CozyGravityField")
	sun = add("GravityBody", {radius = 100 * unit, surface_gravity = 50 * unit}, field)
	var settings = {radius = 100 * unit, surface_gravity = 5 * unit, orbit_radius = 1000 * unit}
	planet = add(
		"GravityBody", settings.merged({day_length = 120, influence_radius = 500 * unit}), sun
	)
	var sea = add("FluidOcean", {level = 10 * unit}, planet)
	var air = add("FluidAtmosphere", {}, planet)
	var start = planet.global_position + vec(110, 0) * unit
	var ball = add_ball(500 * PI / 6, 0.5, {position = start})
	field.set_relative_velocity(ball, sea.get_flow_at(start) - planet.get_velocity(), planet)
	check_near(air.get_flow_at(start), planet.get_surface_velocity(start), 1e-4 * unit, "the air")
	air.wind = Vector2(300, -200) if axes == 2 else Vector3(3, 2, 0)
	var wind = air.get_flow_at(start) - planet.get_surface_velocity(start)
	check_near(wind, vec(2, 3) * unit, 1e-4 * unit, "east and up")
	air.wind *= 0
	await wait(60)
	var place = planet.to_local(ball.global_position) / unit
	note("%.3f m from where it was left, after half a day" % place.distance_to(vec(110, 0)))
	check_near(place.length(), 110, 0.01, "its height")
	check_near(place, vec(110, 0), 0.25, "its place")


func test_the_waves_time_moves_on_every_frame_under_interpolation():
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 25
	for has_field in [false, true]:
		if has_field:
			add("CozyGravityField")
		var sea = add("FluidOcean")
		add_box(200, 1, 1, 1)
		await frames(10)
		for i in 20:
			var before = sea.get_wave_time()
			await get_tree().process_frame
			check_near(sea.get_wave_time() - before, 1.0 / 60, 2e-3, "a frame")
	get_tree().physics_interpolation = false
	Engine.physics_ticks_per_second = 60
