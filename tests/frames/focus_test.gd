extends "res://support/ground_case.gd"
## The focus, and ships that are far from it.

const GM = 3.5316e12


## A planet of 600 km at 1.36e10 m from its sun.
func _add_large_system():
	field = add("CozyGravityField", {name = "Field"})
	sun = add_world("Sun", 2.616e8, 17.13, {}, field)
	var rail = {orbit_radius = 1.36e10 * metre, day_length = 21549}
	planet = add_world("Planet", 6e5, GM / 3.6e11, rail, sun)


func _add_pod(offset):
	var pod = make_box("RigidBody", 2)
	add_child(pod)
	field.set_relative_position(pod, offset * metre, planet)
	return pod


func _radius_of(ship):
	return true_gap(field.get_true_position(ship), field.get_true_position(planet))


# slow
func test_a_large_orbit_holds_and_a_distant_ship_comes_back_exact():
	_add_large_system()
	var ship = make_box("RigidBody", 2)
	add_child(ship)
	field.focus = ship
	field.set_relative_position(ship, vec(7e5, 0) * metre, planet)
	field.put_in_orbit(ship)
	var other = _add_pod(vec(-7e5, 0))
	field.put_in_orbit(other)
	check_near(field.get_relative_velocity(ship, planet).length() / metre, 2246.1, 0.05, "speed")
	var extremes = Vector2(INF, -INF)
	var farthest = 0
	var period = TAU * sqrt(7e5 ** 3 / GM)
	while field.time < period:
		await ticks(30)
		extremes = Vector2(
			min(extremes.x, _radius_of(ship) - 7e5), max(extremes.y, _radius_of(ship) - 7e5)
		)
		farthest = max(farthest, ship.global_position.length())
	check_circle(extremes, 0, 10, "the radius, less 700 km")
	check(farthest < 1.1 * field.shift_distance, "it strayed %s from the origin" % farthest)
	check(field.is_far(other) and not field.is_far(ship), "only the other is far")
	var angle = TAU * field.time / period
	var expected = -vec(cos(angle), sin(angle)) * 7e5
	check_near(
		field.get_relative_position(other, planet) / metre, expected, 0.25, "the other's place"
	)
	field.focus = other
	await ticks(2)
	check(field.is_far(ship) and not field.is_far(other), "they have changed places")
	check_near(_radius_of(other), 7e5, 0.05, "the other's radius")


func test_a_second_ship_closes_smoothly_and_docks():
	_add_large_system()
	var ship = make_box("RigidBody", 2, {contact_monitor = true, max_contacts_reported = 1})
	add_child(ship)
	field.focus = ship
	field.set_relative_position(ship, vec(7e5, 0) * metre, planet)
	field.put_in_orbit(ship)
	await seconds(1)
	var guest = make_box("RigidBody", 2, {transform = ship.global_transform})
	var toward = field.get_relative_velocity(ship, planet).normalized()
	guest.position -= toward * 20 * metre
	guest.linear_velocity = ship.linear_velocity + toward * 0.2 * metre
	guest.angular_velocity = ship.angular_velocity
	add_child(guest)
	var offset = guest.global_position - ship.global_position
	var roughest = 0
	var stride = toward * 0.2 * metre / 60
	while ship.get_contact_count() == 0 and field.time < 120:
		# Orbital mechanics would lead it past, so it steers as a pilot would.
		var wanted = -offset.normalized() * 0.2 * metre
		guest.apply_central_force(wanted - (guest.linear_velocity - ship.linear_velocity))
		await ticks(1)
		var next = guest.global_position - ship.global_position
		if offset.length() > 3 * metre:
			roughest = max(roughest, (next - offset - stride).length() / metre)
		stride = next - offset
		offset = next
	check_near(field.time - 1, 18 / 0.2, 3, "the seconds until they touch")
	check_under(roughest, 0.0005, "the worst change of its stride of 0.33 cm")
	join(ship, guest)
	await seconds(60)
	var apart = guest.global_position.distance_to(ship.global_position) / metre
	check_near(apart, offset.length() / metre, 0.1, "docked, a minute later")


func test_it_anchors_to_the_planet_that_the_player_comes_down_on():
	add_solid_system()
	var ship = add_crate(moon, spot(moon, vec(1, 0), 25))
	field.focus = ship
	field.set_relative_velocity(ship, vec(0, 0), moon)
	await ticks(2)
	check_equal(field.anchor, null, "the anchor, high up")
	await seconds(30)
	check(field.anchor == moon and field.anchor_rotates, "the moon's ground is held")
	check(ship.sleeping, "the ship sleeps on it")
	field.set_relative_position(ship, vec(200, 0) * metre, planet)
	field.put_in_orbit(ship)
	await ticks(2)
	check_equal(field.anchor, null, "the anchor, in orbit")


func _leave_lander():
	add_solid_system()
	field.shift_distance = 100 * metre
	field.far_distance = 400 * metre
	var lander = add_crate(moon, spot(moon, vec(1, 0), 0.5), {name = "Lander"})
	var ship = add_crate(moon, spot(moon, vec(-1, 0), 0.5), {name = "Ship"})
	return [lander, ship]


func _check_trip(is_far, is_reloaded):
	var pair = _leave_lander()
	field.far_distance = field.far_distance if is_far else INF
	field.focus = pair[1]
	await seconds(3)
	var left_at = place_of(pair[0], moon)
	field.set_relative_position(pair[1], vec(200, 0) * metre, planet)
	field.put_in_orbit(pair[1])
	field.time_warp = 100
	await fly_until(500)
	check_equal(field.is_far(pair[0]), is_far, "whether the lander is far")
	field.time_warp = 1
	if is_reloaded:
		var text = field.save_state()
		(pair + [field]).map(func(node): node.free())
		pair = _leave_lander()
		field.far_distance = field.far_distance if is_far else INF
		field.focus = pair[1]
		check_equal(field.load_state(text), OK, "load_state")
	await seconds(5)
	field.set_relative_position(pair[1], vec(0, 30) * metre, moon)
	field.put_in_orbit(pair[1])
	await seconds(3)
	var title = ("far" if is_far else "near") + (", saved" if is_reloaded else "")
	check_under(place_of(pair[0], moon).distance_to(left_at), 0.01, title)
	check(not field.is_far(pair[0]), "the lander is back in the engine")
	(pair + [field]).map(func(node): node.free())


func test_a_lander_is_where_it_was_left_after_a_trip_at_warp():
	for is_far in [false, true]:
		for is_reloaded in [false, true]:
			await _check_trip(is_far, is_reloaded)


func test_a_landed_ship_and_a_walker_ride_through_warp_in_every_frame():
	for frame in FRAMES:
		add_solid_system(frame, add_viewport())
		var riders = add_stack(planet, vec(1, 0), 2)
		riders.append(add_walker(planet.global_transform * spot(planet, vec(0, 1), 0.92)))
		await seconds(3)
		var start = places_of(riders)
		field.time_warp = 1000
		await fly_until(3000)
		field.time_warp = 1
		await seconds(2)
		check_under(gap(start, places_of(riders)), 0.01, frame)
		field.get_parent().free()


func test_a_lost_focus_leaves_the_frame_as_it_was():
	for loss in ["freed", "moved to another world"]:
		add_solid_system("moving", add_viewport())
		var ships = [200, -200].map(func(x): return add_ship(vec(x, 0), {}, field.get_parent()))
		for ship in ships:
			field.set_relative_position(ship, ship.position * metre, planet)
			field.put_in_orbit(ship)
		ships[0].name = "Player"
		field.focus = ships[0]
		await seconds(1)
		field.frame_changed.connect(func(_shift, _boost): check(false, "the frame has changed"))
		if loss == "freed":
			ships[0].free()
		else:
			expect_message("focus is Player, which is in another world")
			ships[0].reparent(add_viewport())
		check_circle((await radius_range(ships[1], planet, 20)) / metre, 200, 0.05, loss)
		field.get_parent().free()
