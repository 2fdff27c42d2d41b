extends "res://support/test_case.gd"
## Gravity bodies: rails, spin, and edits while the game runs.


func test_queries_are_right_before_any_tick():
	add_system()
	check_near(moon.global_position, vec(4000, 700), 1e-3, "the moon's node")
	check_near(planet.get_year_length(), 251.327412, 1e-6, "year")
	check_equal(sun.get_year_length(), 0.0, "a sun's year")
	check_near(planet.get_effective_influence_radius(), 1346.666667, 1e-6, "influence")
	check_equal(sun.get_effective_influence_radius(), INF, "a sun's influence")
	check_near(planet.get_position_at(TAU * 10), vec(0, 4000), 1e-3, "a later position")
	check_near(planet.get_velocity_at(TAU * 10), vec(-100, 0), 1e-4, "a later velocity")
	check_near(sun.get_potential_at(vec(2000, 0)), -2e4, 1e-6, "potential")
	check_near(planet.get_potential_at(vec(4200, 0)), 1e5 / 1346.666667 - 500, 1e-6, "finite well")
	check_equal(planet.surface_gravity, 10.0, "surface gravity from gm")


func test_a_body_with_no_orbit_radius_starts_where_it_is_put():
	add_system(false)
	var before = add("GravityBody", {radius = 20, position = vec(0, -700)}, planet)
	var after = add("GravityBody", {radius = 20}, planet)
	after.position = vec(0, -700)
	await fly_until(20)
	var angle = field.time * TAU / 367.982299 - PI / 2
	for body in [before, after]:
		var offset = body.global_position - planet.global_position
		check_near(offset, vec(cos(angle), sin(angle)) * 700, 0.01, "on its circle")
	var late = add("GravityBody", {radius = 20, position = vec(500, 0)}, planet)
	check_near(late.global_position - planet.global_position, vec(500, 0), 0.01, "added in play")


func test_an_ellipse_of_eccentricity_099_turns_at_its_apsides():
	field = add("CozyGravityField")
	sun = add("GravityBody", {radius = 10, gm = 4e7, position = vec(7, 9)})
	var rail = {radius = 1, orbit_radius = 4000, orbit_eccentricity = 0.99, orbit_period = 2}
	var comet = add("GravityBody", rail.merged({orbit_periapsis_angle = PI / 2}), sun)
	check_near(comet.global_position, vec(7, 49), 1e-3, "periapsis")
	await fly_until(1)
	check_near(comet.global_position, vec(7, 9 - 7960), 1e-2, "apoapsis")
	if axes == 3:
		comet.orbit_inclination = PI / 2
		check_near(comet.global_position, vec(7, 9) + Vector3.DOWN * 7960, 1e-2, "inclined")


func test_spin_turns_the_node_but_not_its_moon():
	add_system()
	planet.day_length = 4
	planet.scale *= 2
	var peak = add("Node", {position = vec(50, 0)}, planet)
	moon.tidally_locked = true
	await fly_until(1)
	check_near(peak.global_position - planet.global_position, vec(0, 100), 0.01, "a quarter turn")
	var ground_speed = planet.get_surface_velocity(peak.global_position) - planet.get_velocity()
	check_near(ground_speed, vec(-50 * PI, 0), 0.01, "surface velocity")
	var angle = PI / 2 + TAU / 367.982299
	var offset = vec(cos(angle), sin(angle)) * 700
	check_near(moon.global_position - planet.global_position, offset, 0.01, "the moon")
	check_near(
		moon.global_transform * vec(-700, 0), planet.global_position, 0.01, "its locked face"
	)
	if axes == 3:
		planet.axial_tilt = PI / 2
		check_near(planet.global_basis.y, Vector3.BACK * 2, 1e-5, "a tilted axis")


func test_a_binary_pair_circles_the_place_of_the_parent():
	add_lone_planet()
	planet.position = vec(10, 20)
	var partner = add(
		"GravityBody", {radius = 50, gm = 25e3, orbit_radius = 1000, binary = true}, planet
	)
	check_near(partner.get_year_length(), TAU * sqrt(1e9 / 125e3), 1e-6, "their year")
	await fly_until(30)
	check_near(planet.global_position.distance_to(vec(10, 20)), 200, 1e-3, "the parent's circle")
	check_near(
		(planet.global_position * 4 + partner.global_position) / 5, vec(10, 20), 1e-3, "centre"
	)
	partner.free()
	check_near(planet.global_position, vec(10, 20), 1e-3, "alone again")


func test_separate_suns_each_keep_their_own_ships():
	add_lone_planet()
	var carrier = add("Node", {position = vec(3000, 0)})
	var other = add("GravityBody", {radius = 100, gm = 1e5}, carrier)
	carrier.position = vec(2000, 0)
	check_near(field.get_gravity_at(vec(2200, 0)), vec(-2.5, 0), 1e-6, "a sun that was carried")
	var ship = add_orbiter(other, 200)
	check_near(await radius_range(ship, other, LAP), Vector2(200, 200), 0.05, "radii")


func test_a_body_may_be_edited_reparented_and_removed_in_play():
	add_system()
	await fly_until(5)
	moon.orbit_radius = 500
	check_near(moon.global_position.distance_to(planet.global_position), 500, 0.01, "edited")
	moon.orbit_radius = 0
	var place = moon.global_position
	moon.reparent(sun)
	check_near(moon.global_position, place, 0.01, "reparented")
	await fly_until(10)
	check_near(moon.global_position.length(), place.length(), 0.01, "now on a circle round the sun")
	check_near(moon.get_velocity().length(), sqrt(4e7 / place.length()), 0.01, "at Kepler's speed")
	place = planet.global_position + vec(200, 0)
	planet.free()
	moon.free()
	check_near(
		field.get_gravity_at(place), place * -4e7 / place.length() ** 3, 1e-4, "the sun alone"
	)


func test_a_scene_that_leaves_the_tree_and_returns_carries_on():
	add_system(false)
	planet.day_length = 7
	moon = add("GravityBody", {radius = 20, position = vec(700, 0)}, planet)
	await fly_until(3)
	await get_tree().process_frame
	var before = [field.time, moon.global_position]
	var face = planet.global_transform * vec(100, 0)
	remove_child(field)
	add_child(field)
	check_equal(field.time, before[0], "the clock")
	check_near(moon.global_position, before[1], 0.01, "the moon")
	check_near(planet.global_transform * vec(100, 0), face, 0.01, "the planet's turn")


func test_bodies_nest_to_any_depth_through_other_nodes():
	add_lone_planet()
	var body = planet
	for depth in 100:
		var rail = {radius = 1, orbit_radius = 200, orbit_period = 4}
		body = add("GravityBody", rail, add("Node", {position = vec(3, 4)}, body))
	await fly_until(1)
	check_near(body.global_position, vec(0, 20_000), 0.1, "the last of 100")
