extends "res://support/test_case.gd"
## A launch gives the same path from any callback.


func _check_every_moment(launch):
	var ships = []
	for moment in moments():
		await run_in(moment, func(): ships.append(launch.call(moment)))
		await ticks(7)
	var ranges = await radius_ranges(ships, planet, 2 * LAP)
	var all = ranges.reduce(func(a, b): return Vector2(minf(a.x, b.x), maxf(a.y, b.y)))
	note("from %d kinds of callback: %.3f to %.3f" % [ships.size(), all.x, all.y])
	for i in ships.size():
		check_near(ranges[i], Vector2(200, 200), 0.25, "radii from " + moments()[i])


func test_a_new_ship_from_any_callback():
	shaped_ships = false
	add_system()
	await _check_every_moment(func(_moment): return add_orbiter(planet, 200))


func test_a_flying_ship_that_is_moved_first_from_any_callback():
	add_system()
	var waiting = moments().map(func(_moment): return add_orbiter(sun, 2000))
	var relaunch = func(_moment):
		var ship = waiting.pop_back()
		ship.global_position = planet.global_position + vec(0, 200)
		field.put_in_orbit(ship)
		return ship
	# The engine itself overwrites a move that is made while it updates its nodes.
	var ships = []
	for moment in moments().filter(func(it): return it != "_integrate_forces"):
		await run_in(moment, func(): ships.append(relaunch.call(moment)))
	for extremes in await radius_ranges(ships, planet, LAP):
		check_near(extremes, Vector2(200, 200), 0.25, "radii")


func test_a_flying_ship_turns_round_from_any_callback():
	add_system()
	var waiting = moments().map(func(_moment): return add_orbiter(planet, 200))
	await ticks(500)
	var turn_round = func(moment):
		var ship = waiting.pop_back()
		var velocity = field.get_relative_velocity(ship, null)
		check_near(velocity.length(), sqrt(500.0), 0.005, "speed read in " + moment)
		field.set_relative_velocity(ship, -velocity, planet)
		check_near(field.get_relative_velocity(ship, planet), -velocity, 1e-4, "read back in " + moment)
		return ship
	await _check_every_moment(turn_round)


func test_a_whole_scene_from_any_callback():
	shaped_ships = false
	var ships = []
	for moment in moments():
		var build = func():
			add_system()
			ships.push_front(add_orbiter(planet, 200))
		await run_in(moment, build)
		check_near(await radius_range(ships[0], planet, LAP), Vector2(200, 200), 0.25, moment)
		field.free()
		ships[0].free()


func test_an_impulse_right_after_a_launch_is_kept():
	add_system(false)
	await ticks(3)
	var ships = []
	var boosted = func():
		ships.append(add_orbiter(planet, 200))
		ships[-1].apply_central_impulse(vec(0, 26 - sqrt(500.0)))
	for moment in ["_process", "last _physics_process"]:
		await run_in(moment, boosted)
	for extremes in await radius_ranges(ships, planet, 108):
		check_near(extremes, Vector2(200, 417.28), 0.5, "apsides")


func test_an_ellipse_from_its_apsides():
	add_system(false)
	var ships = [add_ship(vec(4000, 250)), add_ship(vec(3880, 0)), add_ship(vec(4900, 0))]
	for ship in ships:
		field.put_in_elliptical_orbit(ship, 150, 400, planet)
	check_near(ships[0].global_position, vec(4000, 250), 1e-3, "a ship between them stays")
	check_near(ships[1].global_position, vec(3850, 0), 1e-3, "a low ship is raised")
	for extremes in await radius_ranges(ships, planet, 100):
		check_near(extremes, Vector2(150, 400), 0.25, "apsides")


func test_a_circle_suits_the_falloff_and_the_gravity_scale():
	add_lone_planet()
	for falloff in [0.0, 1.0, 2.5]:
		planet.falloff = falloff
		var ship = add_orbiter(planet, 200, {gravity_scale = 2.0})
		check_near(await radius_range(ship, planet, 60), Vector2(200, 200), 0.05, str(falloff))


func test_a_custom_centre_of_mass_is_what_orbits():
	add_lone_planet()
	var spin = 0.3 if axes == 2 else Vector3(0, 0.3, 0)
	var offset = {center_of_mass_mode = 1, center_of_mass = vec(5, 0), angular_velocity = spin}
	var ship = add_orbiter(planet, 195, offset)
	var error = 0.0
	while field.time < LAP:
		await ticks(1)
		error = maxf(error, absf((ship.global_transform * vec(5, 0)).length() - 200))
	check_near(error, 0, 0.05, "radius of the centre of mass")


func test_steering_on_every_frame_does_not_pass_through_a_wall():
	add_lone_planet()
	planet.add_child(make_ball("StaticBody", 100))
	var ship = add_ship(vec(110, 0), {collision_mask = 1})
	for i in 240:
		await get_tree().process_frame
		field.set_relative_velocity(ship, vec(-10, 0), planet)
	check(ship.global_position.length() > 100, "it should stop at the ground, at %s" % ship.position)
