extends "res://support/power_case.gd"
## The ready craft, with loads, crews, other craft and planets that they were not made for.


func _add_planet(radius, gravity = 9.8):
	add_empty_space()
	var size = {radius = radius * unit, surface_gravity = gravity * unit}
	planet = add("GravityBody", size.merged({position = side(0, -radius)}), field)
	planet.add_child(make_ball("StaticBody", radius * unit))


func test_the_rocket_reaches_orbit_from_a_small_planet():
	_add_planet(1000)
	var upper = add_scene("rocket", {position = side(0, 0.05)}).get_node("Upper")
	field.focus = upper
	upper.get_node("Autopilot").ascend(300 * unit)
	await check_finishes(upper.get_node("Autopilot"), 150, "the ascent")
	var orbit = field.get_orbital_elements(upper, planet)
	check_near(
		Vector2(orbit.periapsis, orbit.apoapsis) / unit, Vector2(1300, 1300), 75, "its orbit"
	)


func test_a_rocket_that_turns_by_its_gimbal_alone_does_not_chase_its_orbit():
	_add_planet(10000)
	var upper = add_scene("rocket", {position = side(0, 0.05)}).get_node("Upper")
	var autopilot = upper.get_node("Autopilot")
	field.focus = upper
	autopilot.wheel_torque = 0
	autopilot.ascend(2000 * unit)
	await check_finishes(autopilot, 150, "the ascent")
	var orbit = field.get_orbital_elements(upper, planet)
	check_near(orbit.periapsis / unit, 12000, 500, "its periapsis")
	check_near(orbit.apoapsis / unit, 12000, 500, "its apoapsis")


func test_the_lander_comes_down_from_high_over_a_tiny_moon():
	for height in [15, 40, 100]:
		_add_planet(20, 2)
		var lander = add_scene("lander", {position = side(0, height)})
		field.put_in_orbit(lander)
		lander.get_node("Autopilot").land()
		await check_finishes(lander.get_node("Autopilot"), 300, "the landing from %d" % height)
		await wait(2)
		check_near(field.get_flight_data(lander).height / unit, 1.5, 0.1, "it stands")
		lander.free()
		field.free()


func test_a_load_may_swing_under_a_craft_that_hovers():
	for row in [["helicopter", 4], ["quadcopter", 1], ["lander", 5]]:
		var craft = add_scene(row[0], {position = side(0, 100)})
		var load = add_hull(craft.mass / 5, 0.1 * unit, {position = side(0, 100 - row[1])})
		var joint = add("PinJoint", {position = craft.position})
		joint.node_a = craft.get_path()
		joint.node_b = load.get_path()
		craft.get_node("Autopilot").hover_at(side(20, 105))
		await check_finishes(craft.get_node("Autopilot"), 60, "the hover of a " + row[0])
		await wait(10)
		check_near(seen(craft.position), Vector2(20, 105), 0.4 * row[1], "the place of a " + row[0])
		for node in [joint, load, craft]:
			node.free()


func test_two_landers_fly_on_nose_to_nose():
	add_empty_space()
	var first = add_scene("lander")
	var second = add_scene("lander", {position = side(0, 3.1), rotation = pitched(PI)})
	weld(first, second)
	await ticks(2)
	var autopilot = first.get_node("Autopilot")
	check_near(autopilot.get_delta_v() / unit, 320 * G0 * log(3), 1, "delta-v by one engine")
	autopilot.throttle = 1
	await wait(1)
	check_near(seen(first.linear_velocity), Vector2(0, 7.5), 0.2, "its own engine pushes")


func test_the_ground_is_not_the_rockets_own_booster():
	add_floor()
	var upper = add_scene("rocket", {position = side(0, 500)}).get_node("Upper")
	await ticks(3)
	var data = upper.get_node("Autopilot").get_flight_data()
	check_near(data.ground_height / unit, data.height / unit, 0.01, "its height over the ground")


func test_a_landing_closes_the_throttle():
	add_floor()
	var lander = add_scene("lander", {position = side(0, 1.5)})
	var autopilot = lander.get_node("Autopilot")
	autopilot.throttle = 1
	await wait(2)
	autopilot.land()
	await check_finishes(autopilot, 60, "the landing")
	await wait(2)
	check_near(seen(lander.position).y, 1.5, 0.05, "it stays down")


func test_a_point_on_a_flat_surface_is_where_it_is_drawn():
	if axes == 3:
		return skip("surfaces are 2D")
	add_empty_space()
	planet = add("GravityBody", {radius = 30000, surface_gravity = 980, day_length = 900}, field)
	var surface = add("PlanetSurface", {}, planet)
	var lander = add_scene("lander", {}, surface)
	var autopilot = lander.get_node("Autopilot")
	surface.place(lander, 50000, 160)
	surface.focus = lander
	await wait(1)
	autopilot.hover_at(surface.get_point(51000, 900))
	await check_finishes(autopilot, 40, "the hover")
	await wait(3)
	var place = Vector2(surface.get_x(lander), surface.get_height(lander))
	check_near(place, Vector2(51000, 900), 20, "where it hovers")
	check_near(autopilot.get_flight_data().position, surface.get_point(51000, 900), 20, "its HUD")
	autopilot.land_at(surface.get_point(48000, 0))
	await check_finishes(autopilot, 60, "the landing")
	check_near(surface.get_x(lander), 48000, 150, "where it lands")
