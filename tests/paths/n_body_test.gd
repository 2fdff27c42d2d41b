extends "res://support/test_case.gd"
## Celestial bodies that attract each other.


func _centre_of_mass(bodies):
	var moments = bodies.map(func(it): return it.global_position * it.gm)
	var mass = bodies.reduce(func(sum, it): return sum + it.gm, 0.0)
	return moments.reduce(func(sum, it): return sum + it) / mass


func test_a_ship_at_l4_leads_by_60_degrees_for_50_years():
	add_system(false)
	field.mode = field.MODE_SUMMED
	field.motion = field.MOTION_N_BODY
	var ship = add_ship(planet.get_lagrange_points()[3])
	field.set_relative_velocity(ship, vec(-sin(PI / 3), cos(PI / 3)) * 100, sun)
	field.time_warp = 1000
	var leads = []
	while field.time < 50 * planet.get_year_length():
		await ticks(1)
		var to_ship = ship.global_position - sun.global_position
		leads.append(
			absf(rad_to_deg(to_ship.angle_to(planet.global_position - sun.global_position)))
		)
	note("it leads by %.2f° to %.2f°" % [leads.min(), leads.max()])
	check(leads.min() > 58 and leads.max() < 62, "the lead")


func test_the_figure_eight_closes_and_seeks_back():
	field = add("CozyGravityField", {motion = 1, n_body_step = 0.001})
	var place = vec(0.97000436, -0.24308753) * 100
	var velocity = vec(-0.93240737, -0.86473146) * 100
	var rows = [[place, velocity / -2], [-place, velocity / -2], [place * 0, velocity]]
	var suns = rows.map(
		func(it):
			return add(
				"GravityBody", {radius = 1, gm = 1e6, position = it[0], start_velocity = it[1]}
			)
	)
	var foreseen = suns[0].get_position_at(2)
	await fly_until(2)
	check_near(suns[0].global_position, foreseen, 1e-3, "as foreseen")
	for time in [6.32591398, -6.32591398, 0]:
		field.time = time
		check_near(suns[0].global_position, place, 0.005, "at %s" % time)
	expect_message("would take too long to get there")
	field.time = 1e9
	expect_message("would take too long to get there")
	suns[0].get_position_at(1e9)
	check_equal(field.time, 0, "the clock")


func test_a_cozy_orbit_and_its_prediction_hold():
	add_system(false)
	field.motion = field.MOTION_N_BODY
	check_near(_centre_of_mass([sun, planet]), vec(0, 0), 1e-3, "the centre of mass")
	check_near(sun.global_position, vec(-4000 / 401.0, 0), 1e-3, "the sun")
	var ship = add_orbiter(planet, 200)
	var path = field.predict(ship, 3 * LAP)
	check_circle(await radius_range(ship, planet, 3 * LAP), 200, 0.25, "the orbit")
	check_near(ship.global_position, path.get_position_at(field.time), 0.5, "as foreseen")


func test_bodies_come_and_go_without_a_jolt():
	add_system()
	field.motion = field.MOTION_N_BODY
	await wait(20)
	var before = [planet.global_position, planet.get_velocity()]
	var newcomer = add("GravityBody", {radius = 5, gm = 1, orbit_radius = 300}, planet)
	moon.free()
	planet.day_length = 50
	sun.gm *= 1.5
	check_near(planet.global_position, before[0], 1e-3, "its place")
	check_near(planet.get_velocity(), before[1], 1e-4, "its velocity")
	check_near(
		newcomer.global_position.distance_to(planet.global_position), 300, 1e-2, "the new one"
	)
	await wait(5)
	field.motion = field.MOTION_RAILS
	check_near(planet.global_position.length(), 4000, 1e-2, "back on its rail")
