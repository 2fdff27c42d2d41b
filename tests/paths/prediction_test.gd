extends "res://support/test_case.gd"
## Predicted paths, beside closed forms and the ships that then fly them.


func _launch(radius, velocity):
	var ship = add_ship(planet.global_position + vec(radius, 0))
	field.set_relative_velocity(ship, velocity, planet)
	return ship


func _types(path):
	return path.get_events().map(func(event): return [event.type, event.body])


func test_a_ship_flies_its_ellipse():
	add_system(false)
	var ship = _launch(200, vec(0, 26))
	var path = field.predict_relative(ship, 60, planet)
	var whole = field.predict(ship, 60)
	check_near(path.get_position_at(60), vec(-406.485, -75.749), 0.01, "the prediction")
	check_equal([_types(path), path.get_duration()], [[["apoapsis", planet]], 60.0], "events")
	check_near(path.get_events()[0].distance, 417.284, 0.01, "the apoapsis")
	check_near(path.get_points()[-1], path.get_position_at(1e9), 1e-3, "the last point")
	var orbit = field.get_orbital_elements(ship, null)
	check_near(
		Vector3(orbit.periapsis, orbit.apoapsis, orbit.period),
		Vector3(200, 417.284, 107.735),
		0.01,
		"elements"
	)
	await fly_until(60)
	var gap = ship.global_position.distance_to(planet.global_position + path.get_position_at(60))
	note("predicted %s; flown to within %.3f" % [path.get_position_at(60), gap])
	check(gap < 0.25, "the flight")
	check_near(ship.global_position, whole.get_position_at(60), 0.25, "the global path")


func test_the_escape_holds_still_from_any_callback():
	add_system()
	var ship = _launch(200, vec(0, -31))
	var paths = []
	var predict = func(): paths.append(field.predict(ship, 151 - field.time))
	predict.call()
	for i in 60:
		await ticks(1)
		predict.call()
	for moment in moments():
		await run_in(moment, predict)
	var spread = 0.0
	for path in paths:
		var end = path.get_position_at(150 - path.get_start_time())
		spread = maxf(spread, end.distance_to(vec(-5267.814, -2387.844)))
		check_equal(_types(path), _types(paths[0]), "events")
	note("the end is within %.3f of the 64-bit path" % spread)
	check(spread < 0.25, "the end point")


func test_an_impact_has_its_place_on_the_turning_ground():
	add_system(false)
	planet.day_length = 120
	var path = field.predict_relative(_launch(400, vec(0, 0)), 100, planet)
	var impact = path.get_events()[-1]
	check_equal([impact.type, impact.body], ["impact", planet], "the event")
	check_near(Vector2(impact.time, path.get_duration()), Vector2(26.479, 26.479), 2e-3, "its time")
	var turn = -TAU * 26.479 / 120
	check_near(impact.ground_position, vec(cos(turn), sin(turn)) * 100, 0.02, "on the ground")


func test_odd_paths_and_bad_durations():
	add_system()
	for speed in [0, sqrt(500), sqrt(1000), 80]:
		var path = field.predict_from(vec(4200, 0), vec(0, 100 + speed), 500, null)
		check(Array(path.get_points()).all(func(it): return it.is_finite()), "at %s" % speed)
	var ship = add_orbiter(planet, 200)
	check_near(field.predict(ship, 0).get_position_at(5), ship.global_position, 1e-3, "no duration")
	for duration in [-1, NAN, 1e30]:
		expect_message("predict: duration cannot be")
		check_equal(field.predict(ship, duration).get_points().size(), 0, "a refusal")
	check(field.predict(ship, 1e9).is_cut_short(), "a very long one")
	expect_message("predict: ship is null")
	field.predict(null, 1)


func test_closest_approach():
	add_lone_planet()
	var ship = add_orbiter(planet, 200)
	var other = add_ship(vec(-300, 0))
	field.put_in_orbit(other)
	var path = field.predict(ship, 100)
	var meeting = PI / (sqrt(1e5 / pow(200, 3)) - sqrt(1e5 / pow(300, 3)))
	for target in [other, field.predict(other, 100)]:
		var found = path.get_closest_approach(target)
		check_near(Vector2(found.time, found.distance), Vector2(meeting, 100), 0.01, "two circles")
	check_near(path.get_closest_approach(planet).distance, 200, 1e-3, "the planet")
	expect_message("get_closest_approach: Pass a GravityBody")
	path.get_closest_approach(self)


func test_drag_in_an_atmosphere_is_foreseen():
	field = add("CozyGravityField")
	planet = add(
		"GravityBody", {radius = 1000 * unit, surface_gravity = 9.8 * unit, day_length = 600}
	)
	add("FluidAtmosphere", {model = 1, scale_height = 150 * unit, wind = vec(3, 0) * unit}, planet)
	var ball = add_ball(5, 0.3, {position = vec(1600, 0) * unit})
	field.set_relative_velocity(ball, vec(0, 50) * unit, planet)
	var path = field.predict(ball, 100)
	var bare = field.predict_from(ball.position, vec(0, 50) * unit, 100, null)
	check(path.get_duration() > bare.get_duration() + 2, "the air slows its fall")
	await fly_until(path.get_duration())
	var gap = ball.global_position.distance_to(path.get_position_at(field.time)) / unit
	note("it lands %.2f m from the prediction, after %.1f s" % [gap, field.time])
	check(gap < 1, "the landing")


func test_a_planned_burn_is_flown():
	add_system()
	var ship = add_orbiter(planet, 200)
	var plan = plan_for(ship)
	plan.add_burn(10.007, 2.5, 1.5, -1)
	var path = plan.predict(100, planet)
	check_equal(path.get_events().filter(func(it): return it.type == "burn").size(), 1, "burns")
	await wait(100, plan.fly_due_burns)
	var gap = ship.global_position.distance_to(
		planet.global_position + path.get_position_at(field.time)
	)
	note("%.3f from the plan" % gap)
	check(gap < 0.5 and plan.get_burns().is_empty(), "after an orbit")


func test_a_transfer_arrives_at_the_moon():
	add_system()
	var ship = add_orbiter(planet, 200)
	var plan = plan_for(ship)
	var burn = plan.add_transfer(moon)
	check(burn.found, burn.reason)
	var distances = await trace(
		burn.arrival_time + 5,
		func():
			plan.fly_due_burns()
			return ship.global_position.distance_to(moon.global_position)
	)
	note("a burn of %.2f passes the moon at %.2f" % [burn.prograde, distances.min()])
	check_near(distances.min(), 40, 0.5, "the pass")
	check_equal(field.get_dominant_body(ship), moon, "its body")
	check_equal(plan_for(ship).add_transfer(sun).found, false, "from an escape")


func test_a_transfer_may_aim_into_air_that_would_keep_the_ship():
	add_system()
	add("FluidAtmosphere", {height = 80}, planet)
	var ship = add_orbiter(moon, 40)
	var twin = add_orbiter(moon, 40)
	add("FluidHull", {}, ship)
	var burn = plan_for(ship).add_transfer(planet, 120)
	check(burn.found, burn.reason)
	var plan = plan_for(twin)
	plan.add_burn(burn.time, burn.prograde, burn.normal, burn.radial)
	var distances = await trace(
		burn.arrival_time + 5,
		func():
			plan.fly_due_burns()
			return twin.global_position.distance_to(planet.global_position)
	)
	check_near(distances.min(), 120, 0.5, "the pass of a twin that feels no air")


func _fire(shot, shell):
	shell.freeze = false
	shell.linear_velocity = shot.linear_velocity
	await wait(shot.time)
	var late = shot.time - roundi(shot.time * 60) / 60.0
	return shell.global_position + shell.linear_velocity * late


func test_aiming_in_a_flat_world_with_drag_or_damping():
	for has_hull in [true, false]:
		for is_high in [false, true]:
			await ticks(1)
			var shell = add_ball(2, 0.1, {freeze = true})
			if not has_hull:
				shell.get_node("Hull").free()
			var plan = plan_for(shell)
			var shot = plan.aim(side(70, 5), side(-3, 0), 45 * unit, is_high)
			check_near(shot.velocity.length(), 45 * unit, 1e-2 * unit, "the speed")
			check_equal(seen(shot.velocity).angle() > PI / 4, is_high, "the arc")
			var hit = await _fire(shot, shell)
			check_near(hit, side(70 - 3 * shot.time, 5), 0.3 * unit, "the hit")
			check_equal(plan.aim(side(700, 0), side(0, 0), 45 * unit).reason, "out of range", "far")
			shell.free()


func test_aiming_on_a_moving_spinning_planet():
	add_system(false)
	planet.day_length = 120
	await ticks(2)
	var start = planet.to_global(vec(102, 0))
	var shell = add_ship(start, {freeze = true})
	var plan = plan_for(shell)
	plan.set_start(start, planet.get_surface_velocity(start))
	var target = vec(cos(0.5), sin(0.5)) * 101
	var shot = plan.aim(planet.to_global(target), vec(0, 0), 22)
	var when = field.time + shot.time
	check_equal(
		plan.aim(planet.to_global(vec(-101, 0)), vec(0, 0), 200).reason, "blocked", "behind"
	)
	var hit = await _fire(shot, shell)
	var turn = 0.5 + TAU * when / 120
	check_near(hit, planet.get_position_at(when) + vec(cos(turn), sin(turn)) * 101, 0.05, "the hit")


## Each target's circle is laid through a point of a lob's descent, so a hit exists.
func test_a_lob_through_a_planets_air_meets_a_ship_in_orbit():
	seed(1)
	add_lone_planet()
	add("FluidAtmosphere", {}, planet)
	var muzzle = vec(101, 0)
	var shell = add_ship(muzzle, {mass = 1000})
	add("FluidHull", {drag_coefficient = 0.5, reference_area = 1}, shell)
	await ticks(1)
	var plan = plan_for(shell)
	var polar = func(angle, length): return vec(cos(angle), sin(angle)) * length
	for i in 20:
		var speed = randf_range(31, 38)
		plan.set_start(muzzle, polar.call(randf_range(-0.35, 0.35), speed))
		var lob = plan.predict(100, null)
		var meeting = lob.get_duration() * randf_range(0.7, 0.88)
		var place = lob.get_position_at(meeting)
		var radius = place.length()
		var rate = sqrt(1e5 / radius ** 3) * (1 if i % 2 else -1)
		var phase = atan2(place.dot(vec(0, 1)), place.x) - rate * meeting
		var along = polar.call(phase + PI / 2, rate * radius)
		var path = field.predict_from(polar.call(phase, radius), along, 100, null)
		plan.set_start(muzzle, vec(0, 0))
		var shot = plan.aim_at_path(path, speed, true)
		check(shot.found, "shot %d: %s" % [i, shot.reason])
		if shot.found:
			plan.set_start(muzzle, shot.velocity)
			var end = plan.predict(shot.time, null).get_position_at(shot.time)
			check_near(end, polar.call(phase + rate * shot.time, radius), 0.1, "shot %d" % i)
