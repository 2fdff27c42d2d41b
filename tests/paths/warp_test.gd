extends "res://support/test_case.gd"
## Time warp.

var stops = []


func _add_system(with_moon = true):
	add_system(with_moon)
	field.time_warp_stopped.connect(func(ship, body): stops.append([ship, body]))


func _radius(ship):
	return ship.global_position.distance_to(planet.global_position)


# slow
func test_a_circle_holds_through_an_hour_of_warp():
	_add_system()
	var ship = add_orbiter(planet, 200)
	field.time_warp = 1000
	await ticks(3600)
	check_near(field.time, 60_000, 17, "the clock after a minute")
	await ticks(59 * 3600)
	field.time_warp = 1
	check_circle(await radius_range(ship, planet, LAP), 200, 0.25, "after %d s" % field.time)


func test_it_stops_before_the_ground_or_the_air():
	for air in [0, 100]:
		_add_system(false)
		if air:
			add("FluidAtmosphere", {height = air}, planet)
		var ship = add_ship(vec(4400, 0))
		field.set_relative_velocity(ship, vec(0, 0), planet)
		field.time_warp = 10_000
		await ticks(5)
		var arrival = 26.479 if air == 0 else sqrt(320) * (0.5 + PI / 4)
		check_equal([field.time_warp, stops], [1.0, [[ship, planet]]], "the stop")
		check_near(field.time, arrival - 2, 0.1, "its time")
		note("stopped at %.1f" % _radius(ship))
		check(_radius(ship) > 120 + air, "its height")
		field.time_warp = 100
		await ticks(2)
		check_equal(stops.size(), 2, "it will not start again")
		stops.clear()
		field.free()
		ship.free()


func test_a_ship_follows_its_prediction_past_the_moon():
	_add_system()
	var ship = add_ship(vec(4200, 0))
	field.set_relative_velocity(ship, vec(0, -31), planet)
	var path = field.predict(ship, 150)
	field.warp_to(150, 300)
	await fly_until(150)
	check_equal([field.time, field.time_warp, stops], [150.0, 1.0, [[null, null]]], "the arrival")
	check_near(ship.global_position, path.get_position_at(150), 0.05, "its place")
	check_equal(field.get_dominant_body(ship), sun, "its body")


func test_jointed_ships_stay_whole_and_thrust_counts():
	_add_system()
	var pair = [add_orbiter(planet, 199), add_orbiter(planet, 201)]
	add(
		"PinJoint",
		{position = vec(4200, 0), node_a = pair[0].get_path(), node_b = pair[1].get_path()}
	)
	var rocket = add_orbiter(planet, 150)
	await ticks(30)
	field.time_warp = 500
	var gaps = await trace(10, func(): return pair[0].position.distance_to(pair[1].position))
	check(gaps.max() < 2.02, "the pin holds: %s" % gaps.max())
	check_near((_radius(pair[0]) + _radius(pair[1])) / 2, 200, 1, "their orbit")
	rocket.apply_central_impulse(field.get_relative_velocity(rocket, planet) * 0.05)
	await ticks(5)
	var apoapsis = 150 * 1.1025 / (2 - 1.1025)
	check_near(field.get_orbital_elements(rocket, planet).apoapsis, apoapsis, 0.2, "after a push")


func test_a_landed_ship_rides_along():
	_add_system(false)
	planet.day_length = 120
	planet.add_child(make_ball("StaticBody", 100))
	var crate = add_ship(vec(4100.5, 0), {collision_mask = 1, lock_rotation = true})
	field.set_relative_velocity(crate, vec(0, TAU * 100.5 / 120), planet)
	await wait(1)
	var place = planet.to_local(crate.global_position)
	field.time_warp = 1000
	await wait(2)
	check_equal(stops, [], "stops")
	check_near(planet.to_local(crate.global_position), place, 0.3, "its place, 16 days on")


func test_it_slows_where_it_cannot_keep_up():
	_add_system(false)
	planet.falloff = 1
	var ships = range(100).map(func(i): return add_orbiter(planet, 150 + i))
	field.time_warp = 100_000
	await ticks(20)
	var rate = field.get_actual_time_warp()
	check(rate > 1 and rate < 50_000 and field.time_warp == 100_000, "a rate of %s" % rate)
	for i in 100:
		check_near(_radius(ships[i]), 150 + i, 0.05, "a circle")
	expect_message("time_warp cannot be 0.5")
	field.time_warp = 0.5
