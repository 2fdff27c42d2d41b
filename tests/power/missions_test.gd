extends "res://support/power_case.gd"
## Whole flights by the autopilot alone. They count in the world's units, also in 2D.


## A craft with a main engine, twelve jets and a port on its nose, of about this `size`.
func _add_craft(size, push, exhaust, properties, parent = self):
	var ship = add_hull(1000, size, {collision_mask = 1}.merged(properties), parent)
	if axes == 2:
		ship.get_child(0).shape = make("RectangleShape", {size = Vector2.ONE * 1.4 * size})
	else:
		ship.get_child(0).shape = make("BoxShape", {size = Vector3.ONE * 1.4 * size})
	var burns = {specific_impulse = exhaust / unit / G0}
	add_tank(ship, 700, {name = "Tank"})
	add_thruster(
		ship,
		1000 * push / unit,
		burns.merged({gimbal_range = 0.05, position = side(-size, 0) / unit})
	)
	add_jets(ship, 500 * size / unit, 0.7 * size, burns)
	add("Marker", {name = "Port", position = side(size, 0) / unit}, ship)
	return ship


func _pilot(ship):
	return add("CozyAutopilot", {}, ship)


func _check_orbit(ship, body, height, what):
	var orbit = field.get_orbital_elements(ship, body)
	var heights = Vector2(orbit.periapsis - body.radius, orbit.apoapsis - body.radius)
	note("%s: from %.1f to %.1f at %.0f s" % [what, heights.x, heights.y, field.time])
	check_near(heights, Vector2.ONE * height, 0.05 * height, what)


func _dock(ship, autopilot, port, seconds):
	var speed = [0.0]
	var target = port.get_parent()
	var watch = func(): speed[0] = (ship.linear_velocity - target.linear_velocity).length()
	autopilot.dock(ship.get_node("Port"), port)
	var is_done = await check_finishes(autopilot, seconds, "the docking", watch)
	var gap = ship.get_node("Port").global_position.distance_to(port.global_position)
	note("docked %.3f off at %.3f" % [gap, speed[0]])
	check(gap < 0.1 and speed[0] < 0.3, "docked %.3f off at %.3f" % [gap, speed[0]])
	check_near(degrees_off(ship, -forward_of(port)), 0, 3, "face to face")
	return is_done


## Lands at a `site` in the axes of `body`, or with null anywhere.
func _land(ship, autopilot, body, site, seconds):
	var fastest = [0.0]
	var watch = func():
		var data = field.get_flight_data(ship)
		# Its foot is 0.7 below its centre.
		if data.ground_height < 0.8:
			fastest[0] = maxf(fastest[0], Vector2(data.vertical_speed, data.ground_speed).length())
	if site:
		autopilot.land_at(body.to_global(site))
	else:
		autopilot.land()
	await check_finishes(autopilot, seconds, "the landing", watch)
	await wait(1, watch)
	var offset = field.get_relative_position(ship, body)
	var miss = 0.0
	if site:
		var pose = body.global_transform
		miss = offset.distance_to(pose.basis_xform(site) if axes == 2 else pose.basis * site)
	note("landed at %.2f, %.2f from the site" % [fastest[0], miss])
	check(fastest[0] > 0 and fastest[0] < 2, "the touchdown at %.2f" % fastest[0])
	check(miss < 10, "the site is missed by %.2f" % miss)
	check_near(degrees_off(ship, offset), 0, 10, "it stands")


## From the ground of `planet` to a station, and on to a `site` on `moon`.
func _fly_the_mission(ship, height, station_radius, periapsis, site, seconds):
	var autopilot = _pilot(ship)
	var station = add_hull(1e4, 2)
	var port = add("Marker", {position = side(2.5, 0) / unit}, station)
	field.set_relative_position(station, vec(0.6, 0.8) * station_radius, planet)
	field.put_in_orbit(station)
	field.focus = ship
	await wait(1)
	autopilot.ascend(height)
	if not await check_finishes(autopilot, seconds, "the ascent"):
		return
	_check_orbit(ship, planet, height, "the first orbit")

	var plan = plan_for(ship)
	var route = plan.add_rendezvous(station)
	check(route.found, route.reason)
	autopilot.fly(plan)
	field.time_warp = 2000
	if not await check_finishes(autopilot, seconds, "the rendezvous"):
		return
	field.time_warp = 1
	note("%.1f from the station" % ship.global_position.distance_to(station.global_position))
	check_equal(plan.get_burns(), [], "the burns that are left")
	if not await _dock(ship, autopilot, port, seconds):
		return
	station.free()

	route = plan.add_transfer(moon, periapsis)
	check(route.found and plan.add_capture(moon).found, route.reason)
	autopilot.fly(plan)
	field.time_warp = 20000
	if not await check_finishes(autopilot, seconds, "the transfer"):
		return
	field.time_warp = 1
	_check_orbit(ship, moon, periapsis - moon.radius, "round the moon")
	await ticks(2)
	field.time_warp = 50
	await _land(ship, autopilot, moon, site, 2 * seconds)
	note("%.0f kg of fuel left" % ship.get_node("Tank").fuel)


# slow
func test_the_whole_mission_in_the_reference_system():
	add_system()
	planet.day_length = 300
	moon.day_length = 200
	planet.add_child(make_ball("StaticBody", 100))
	moon.add_child(make_ball("StaticBody", 20))
	var ship = _add_craft(
		1.0, 20.0, 400.0, {position = vec(0, 100.72), rotation = facing(vec(0, 1))}, planet
	)
	var site = vec(-12, 16) if axes == 2 else Vector3(-9.6, 12, 12.8)
	await _fly_the_mission(ship, 50.0, 220.0, 45.0, site, 200)


## Level ground round a `site` on `body`.
func _add_pad(body, site):
	var pad = add(
		"StaticBody", {position = site - site.normalized() * 8, rotation = facing(site)}, body
	)
	add("CollisionShape", {shape = box_shape(16 / unit, 400 / unit, 400 / unit)}, pad)


# slow
func test_the_whole_mission_at_the_size_of_the_earth():
	add_empty_space({far_distance = 2e4, shift_distance = 500.0})
	planet = add("GravityBody", {radius = 6.371e6, gm = 3.986e14, day_length = 86164}, field)
	var rail = {radius = 1.737e6, gm = 4.905e12, orbit_radius = 3.844e8, tidally_locked = true}
	moon = add("GravityBody", rail.merged({orbit_inclination = 0.09} if axes == 3 else {}), planet)
	var site = vec(0, 1.737e6) if axes == 2 else Vector3(0, 0.28, -0.96) * 1.737e6
	_add_pad(planet, vec(0, 6.371e6))
	_add_pad(moon, site)
	var ship = _add_craft(1.0, 16.0, 20000.0, {rotation = facing(vec(0, 1))})
	field.focus = ship
	field.set_relative_position(ship, vec(0, 6.371e6 + 1), planet)
	field.put_on_ground(ship, planet)
	await _fly_the_mission(ship, 2e5, 6.771e6, 1.837e6, site, 900)


func test_it_lands_from_orbit_wherever_it_can():
	add_lone_planet()
	planet.add_child(make_ball("StaticBody", 100))
	var ship = _add_craft(1.0, 25.0, 400.0, {position = vec(180, 0)})
	field.put_in_orbit(ship)
	await _land(ship, _pilot(ship), planet, null, 120)


func test_it_docks_with_a_port_on_the_far_side():
	add_empty_space()
	var station = add_hull(1e4, 3, {collision_layer = 1, collision_mask = 1, can_sleep = false})
	var port = add("Marker", {position = side(3.3, 0) / unit}, station)
	var ship = _add_craft(
		1.0, 10.0, 3000.0, {position = side(-25, 0.5) / unit, collision_layer = 1}
	)
	await _dock(ship, _pilot(ship), port, 120)
	check_equal(station.linear_velocity.length(), 0.0, "the station was not touched")


# slow
func test_the_ready_rocket_reaches_orbit_through_the_air():
	add_empty_space()
	var earth = {radius = 6.371e6 * unit, gm = 3.986e14 * pow(unit, 3)}
	planet = add("GravityBody", earth.merged({position = side(0, -6.371e6)}), field)
	add("FluidAtmosphere", {height = 1.2e5 * unit}, planet)
	var rocket = add_scene("rocket")
	var upper = rocket.get_node("Upper")
	var autopilot = upper.get_node("Autopilot")
	field.focus = upper
	autopilot.ascend(2e5 * unit)
	await check_finishes(autopilot, 900, "the ascent")
	_check_orbit(upper, planet, 2e5 * unit, "its orbit")
	note("%.0f m/s left" % (autopilot.get_delta_v() / unit))
	check(not rocket.has_node("Clamp"), "it has dropped its booster")


func test_the_ready_lander_hovers_and_lands_in_a_flat_world():
	add_floor()
	var lander = add_scene("lander", {position = side(0, 1.5)})
	var autopilot = lander.get_node("Autopilot")
	autopilot.hover_at(side(30, 20))
	await check_finishes(autopilot, 30, "the hover")
	await wait(3)
	check_near(seen(lander.position), Vector2(30, 20), 0.1, "its place")
	autopilot.land_at(side(-20, 0))
	await check_finishes(autopilot, 60, "the landing")
	await wait(1)
	check_near(seen(lander.position), Vector2(-20, 1.5), 1, "its place on the ground")
	check(not autopilot.is_busy() and lander.get_node("Engine").get_thrust() == 0, "it is off")


func test_a_long_burn_goes_on_under_warp():
	add_empty_space()
	var ship = _add_craft(1.0, 0.01, 3000.0, {})
	var autopilot = _pilot(ship)
	field.focus = ship
	field.set_relative_velocity(ship, vec(0, 5), null)
	var plan = plan_for(ship)
	plan.add_burn(1e4, 100)
	autopilot.fly(plan)
	field.time_warp = 1e4
	await check_finishes(autopilot, 30, "the burn")
	field.time_warp = 1
	var expected = vec(0, 5 * field.time + 100 * (field.time - 1e4))
	check_near(field.get_relative_velocity(ship, null), vec(0, 105), 0.02, "its velocity")
	check_near(field.get_relative_position(ship, null), expected, 300, "its place")


# slow
func test_a_flight_to_mars_passes_where_it_was_asked_to():
	if axes == 2:
		return skip("the orbit of Mars is tilted")
	var mars = add_earth_and_mars(392 * 86400.0)
	var ship = _add_craft(1.0, 10.0, 9000.0, {})
	var autopilot = _pilot(ship)
	field.focus = ship
	field.set_relative_position(ship, vec(6.571e6, 0), planet)
	field.put_in_orbit(ship)
	await ticks(3)
	var plan = plan_for(ship)
	var route = plan.add_transfer(mars)
	check(route.found and route.delta_v < 1.3 * 3577, "the route: %s" % route)
	autopilot.fly(plan)
	field.time_warp = 1e5
	await check_finishes(autopilot, 900, "the flight")
	var path = plan_for(ship).predict(route.arrival_time + 1e5 - field.time, null)
	var share = path.get_closest_approach(mars).distance / (2 * mars.radius)
	note("it passes at %.4f of the distance, for %.0f m/s" % [share, 9000 * log(1000 / ship.mass)])
	check_near(share, 1, 0.05, "the pass")
