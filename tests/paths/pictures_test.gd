extends "res://support/test_case.gd"
## Lines, belts and the well grid.


## A camera for which a pixel at `point` is about this wide.
func _look_at(point, pixel):
	var height = pixel * get_viewport().get_visible_rect().size.y
	var above = (
		{position = point + Vector3.UP * 9, rotation = Vector3(-PI / 2, 0, 0)} if axes == 3 else {}
	)
	var flat = {position = point, zoom = Vector2.ONE / pixel}
	var camera = add("Camera", flat if axes == 2 else above.merged({projection = 1, size = height}))
	camera.make_current()
	return camera


func test_a_line_is_smooth_at_any_zoom():
	add_lone_planet()
	var ship = add_orbiter(planet, 200)
	var line = add("TrajectoryLine", {duration = 50, time_budget = 50, show_events = false}, ship)
	await frames(2)
	var half_screen = get_viewport().get_visible_rect().size.y / 2
	var middle = vec(cos(1), sin(1)) * 200
	for pixel in [2.0, 0.01]:
		var camera = _look_at(middle, pixel)
		await frames(3)
		var points = line.get_points()
		check(points.size() > 16 and points.size() < 300, "%d points" % points.size())
		for i in points.size() - 1:
			var chord = (points[i] + points[i + 1]) / 2
			if chord.distance_to(middle) < half_screen * pixel + points[i].distance_to(chord):
				check_near(chord.length(), 200, 0.25 * pixel, "a chord")
		var vertices = line.get_child(0, true).mesh.surface_get_arrays(0)[Mesh.ARRAY_VERTEX]
		check_near(
			vertices[0].distance_to(vertices[3]) / pixel, 3, 0.01, "its width, with its edges"
		)
		camera.free()


func test_a_line_is_worked_out_again_only_when_the_ship_leaves_it():
	add_system()
	var ship = add_orbiter(planet, 200)
	var line = add("TrajectoryLine", {time_budget = 50}, ship)
	await frames(3)
	var made = line.get_trajectory().get_start_time()
	await wait(20)
	await frames(1)
	check_equal(line.get_trajectory().get_start_time(), made, "while it coasts")
	check(line.get_trajectory().get_duration() >= 79.9, "it grows ahead")
	check_near(line.get_points()[0], ship.global_position, 2.5, "it starts at the ship")
	line.plan = plan_for(ship)
	line.plan.add_burn(field.time + 5, -15)
	await frames(2)
	check_equal(line.get_trajectory().get_events()[-1].type, "impact", "with a burn planned")
	line.plan = null
	ship.apply_central_impulse(field.get_relative_velocity(ship, planet) * 0.1)
	await frames(4)
	check_equal(line.get_trajectory().get_events()[0].type, "apoapsis", "after a push")


func test_a_line_shows_a_planets_future_and_keeps_to_its_budget():
	add_system()
	var rail = add("TrajectoryLine", {duration = 1e6}, planet)
	var slow = add("TrajectoryLine", {duration = 100, time_budget = 0}, add_orbiter(planet, 200))
	await frames(4)
	check(
		Array(rail.get_points()).all(func(it): return absf(it.length() - 4000) < 0.01), "its rail"
	)
	check_near(rail.get_points()[0], rail.get_points()[-1], 0.01, "one year")
	check(slow.get_trajectory().get_duration() < 10, "with no budget, a step a frame")
	await frames(400)
	check(slow.get_trajectory().get_duration() >= 100, "it gets there")
	field.motion = field.MOTION_N_BODY
	moon.free()
	await frames(4)
	check(rail.get_points().size() > 16, "among bodies that attract each other")


func test_a_belt_moves_as_ships_do():
	add_system()
	var ring = {count = 300, inner_radius = 200, outer_radius = 200, scatter = 0}
	var belt = add("GravityBelt", ring, planet)
	var ship = add_ship(belt.get_positions()[7])
	field.put_in_orbit(ship)
	for warp in [1, 1000]:
		field.time_warp = warp
		await ticks(600 if warp == 1 else 10)
		check_near(belt.get_positions()[7], ship.global_position, 0.25, "at warp %d" % warp)
	await frames(1)
	var picture = belt.get_child(0, true)
	var rows = picture.multimesh.buffer.slice(7 * 4 * axes)
	var drawn = Vector2(rows[3], rows[7]) if axes == 2 else Vector3(rows[3], rows[7], rows[11])
	check_near(picture.to_global(drawn), belt.get_positions()[7], 0.01, "where it is drawn")
	belt.count = 0
	expect_message("count cannot be 2e6")
	belt.count = 2_000_000
	expect_message("It has no body to circle")
	add("GravityBelt")
	await ticks(3)


func test_the_grid_has_the_sum_of_the_wells():
	add_system()
	var grid = add("GravityWellGrid", {size = 12_000, depth_scale = 0.05})
	var point = vec(4100, 650)
	var sum = [sun, planet, moon].reduce(
		func(total, it): return total + it.get_potential_at(point), 0.0
	)
	check_near(grid.get_height_at(point), 0.05 * sum, 1e-9, "its height")
	await wait(1)
	await frames(2)
	var picture = grid.get_child(0, true)
	var material = picture.material if axes == 2 else picture.material_override
	var centre = material.get_shader_parameter("centres")[1]
	check_near(vec(centre.x, centre.y - centre.z), planet.global_position, 2, "the planet's well")
	for i in 40:
		add("GravityBody", {radius = 1, orbit_radius = 2000 + i}, sun)
	await frames(2)
	check_equal(material.get_shader_parameter("count"), 32, "the most wells")
