extends "res://support/test_case.gd"
## Orbits hold, for as long as the game runs.


# slow
func test_a_circle_holds_for_100_orbits():
	add_system()
	var ship = add_orbiter(planet, 200)
	check_circle(await radius_range(ship, planet, 100 * LAP), 200, 0.25, "circle of 200")


func test_newtons_sum_wrecks_the_same_circle():
	add_system()
	field.mode = field.MODE_SUMMED
	var ship = add_orbiter(planet, 200)
	while field.time < 180 and ship.global_position.distance_to(planet.global_position) > 100:
		await ticks(1)
	note("reached radius 100 after %.1f s" % field.time)
	check(field.time < 180, "the ship should reach the ground")


# slow
func test_a_circle_round_the_moon_holds_at_any_tick_rate_and_mass():
	add_system()
	for rate in [30, 60, 144]:
		await get_tree().process_frame
		Engine.physics_ticks_per_second = rate
		var masses = [0.001, 1.0, 1e6]
		var ships = masses.map(func(mass): return add_orbiter(moon, 40, {mass = mass}))
		var ranges = await radius_ranges(ships, moon, 100 * TAU * sqrt(40.0 ** 3 / 2e3))
		for i in masses.size():
			check_circle(ranges[i], 40, 0.2, "%d Hz, mass %s" % [rate, masses[i]])
			ships[i].queue_free()


func test_an_ellipse_has_keplers_apsides_and_period():
	add_system(false)
	var ship = add_ship(vec(4200, 0))
	field.set_relative_velocity(ship, vec(0, 26), planet)
	var extremes = await radius_range(ship, planet, 100)
	while (ship.global_position - planet.global_position).dot(vec(0, 1)) < 0:
		await ticks(1)
	extremes.x = minf(extremes.x, ship.global_position.distance_to(planet.global_position))
	note("apsides %.3f and %.3f, period %.3f s" % [extremes.x, extremes.y, field.time])
	check_near(extremes.x, 200, 0.5, "periapsis")
	check_near(extremes.y, 417.28, 0.5, "apoapsis")
	check_near(field.time, 107.74, 0.1, "period")


func test_the_reference_escape():
	add_system()
	var ship = add_ship(vec(4200, 0))
	field.set_relative_velocity(ship, vec(0, 69), sun)
	await fly_until(150)
	var expected = vec(-5267.814, -2387.844)
	note("ends %.3f from the reference" % ship.global_position.distance_to(expected))
	check_near(ship.global_position, expected, 2, "end of the escape")


func test_a_circle_holds_round_an_eccentric_inclined_binary_moon():
	add_system()
	planet.orbit_eccentricity = 0.3
	moon.binary = true
	moon.orbit_reversed = true
	moon.orbit_eccentricity = 0.2
	moon.set("orbit_inclination", 0.6)
	check_circle(await radius_range(add_orbiter(moon, 40), moon, 400), 40, 0.2, "circle of 40")


# slow
func test_a_pinned_pair_stays_in_orbit_unstrained():
	add_system()
	var ships = [add_ship(vec(4200, -1)), add_ship(vec(4200, 1))]
	for ship in ships:
		field.put_in_orbit(ship)
	var ends = {node_a = ships[0].get_path(), node_b = ships[1].get_path(), position = vec(4200, 0)}
	add("PinJoint", ends)
	var strain = 0.0
	var extremes = Vector2(INF, 0)
	while field.time < 20 * LAP:
		await ticks(1)
		var pins = [ships[0].global_transform * vec(0, 1), ships[1].global_transform * vec(0, -1)]
		strain = maxf(strain, pins[0].distance_to(pins[1]))
		var middle = (ships[0].global_position + ships[1].global_position) / 2
		var radius = middle.distance_to(planet.global_position)
		extremes = Vector2(minf(extremes.x, radius), maxf(extremes.y, radius))
	note("the pin opens by at most %.4f" % strain)
	check_circle(extremes, 200, 0.25, "their centre")
	check_near(strain, 0, 0.01, "gap at the pin")


func test_the_manuals_first_orbit():
	field = add("CozyGravityField")
	var scale = 1 if axes == 3 else 10
	sun = add("GravityBody", {radius = 100 * scale, surface_gravity = 20 * scale}, field)
	planet = add("GravityBody", {radius = 20 * scale, orbit_radius = 600 * scale}, sun)
	var rail = {radius = 5 * scale, orbit_radius = 120 * scale, surface_gravity = 4 * scale}
	moon = add("GravityBody", rail, planet)
	var ship = add_ship(vec(730 * scale, 0), {}, field)
	field.put_in_orbit(ship)
	check_circle(await radius_range(ship, moon, 200) / scale, 10, 0.05, "circle of 10")
