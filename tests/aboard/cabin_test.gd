extends "res://support/aboard_kit.gd"
## What is in a ship goes with it. Each is compared with its place in an undisturbed twin.

const CREW = ["Hero", "Crate", "Spanner"]


func _add_cabin_ship(view, has_gravity = true):
	add_stage()
	var deck = make_deck()
	add_cabin(deck)
	lay_out(deck)
	if has_gravity:
		add_deck_gravity(hull)
	add_hero(2)
	add_cargo("Crate", 0.6, 20, -3, 0.5)
	add_cargo("Spanner", 0.2, 0.5, 5, 4.5)
	field.put_in_orbit(hull)
	use_view(view)
	await seconds(2)


func _crew_places():
	return places_of(CREW.map(func(title): return stage.get_node(title)), hull)


func _go_through_everything(view, has_gravity):
	await _add_cabin_ship(view, has_gravity)
	await seconds(8)
	var twin = _crew_places()
	await _add_cabin_ship(view, has_gravity)
	field.warp_to(field.time + 3600, 1000)
	await seconds(4)
	check(field.time > 3600, "%s: the hour has passed: %s" % [view, field.time])
	check_under(gap(_crew_places(), twin), 0.02, view + ", after an hour of warp")

	var bring_back = send_far()
	await seconds(1)
	for title in CREW + ["Hull"]:
		check(field.is_far(stage.get_node(title)), "%s: %s is far" % [view, title])
	bring_back.call()
	await seconds(1)
	check(not field.is_far(hull), view + ": it is back")
	check_under(gap(_crew_places(), twin), 0.02, view + ", after a trip beyond far_distance")

	var state = field.save_state()
	await _add_cabin_ship(view, has_gravity)
	check_equal(field.load_state(state), OK, view + ": the load")
	await seconds(2)
	check_under(gap(_crew_places(), twin), 0.02, view + ", after a load into a new scene")
	check_near(field.get_orbital_elements(hull, planet).apoapsis / metre, ORBIT, 0.5, view)


func test_a_crew_goes_through_warp_distance_and_a_save():
	for view in VIEWS:
		await _go_through_everything(view, true)


func test_a_weightless_crew_does_too():
	for view in VIEWS:
		await _go_through_everything(view, false)


func test_a_state_that_is_saved_while_far_has_the_crew_in_place():
	await _add_cabin_ship("focus on the walker")
	var twin = _crew_places()
	send_far()
	await seconds(1)
	var state = field.save_state()
	await _add_cabin_ship("focus on the walker")
	field.load_state(state)
	await seconds(2)
	check_under(gap(_crew_places(), twin), 0.02, "the crew")


func test_the_crew_know_their_carrier():
	await _add_cabin_ship("no anchor")
	for title in CREW:
		check_equal(field.get_carrier(stage.get_node(title)), hull, title)
	check_equal(field.get_carrier(add("Node", {}, hero)), hull, "what the walker holds")
	check_equal(field.get_carrier(hull), null, "the ship")
	var spanner = stage.get_node("Spanner")
	spanner.global_position = hull.to_global(aside(0, 12))
	check_equal(field.get_carrier(spanner), null, "a spanner that has been put outside")


func test_a_launch_or_a_jump_takes_the_crew_along_from_any_callback():
	for moment in moments():
		await _add_cabin_ship("no anchor")
		var twin = _crew_places()
		var burn = func():
			var plan = plan_for(hull)
			plan.add_burn(field.time, 3 * metre)
			plan.fly_due_burns()
		await run_in(moment, burn)
		await seconds(0.5)
		check(gap(_crew_places(), twin) < 0.02, "a burn in %s: %s" % [moment, _crew_places()])
		var jump = func():
			field.set_relative_position(hull, vec(0, 60) * metre, moon)
			field.put_in_orbit(hull)
		await run_in(moment, jump)
		await seconds(0.5)
		check(gap(_crew_places(), twin) < 0.02, "a jump in %s: %s" % [moment, _crew_places()])


func test_cargo_stays_through_thrust_and_turns():
	for view in VIEWS:
		await _add_cabin_ship(view)
		stage.get_node("Spanner").free()
		var crew = [hero, stage.get_node("Crate")]
		var twin = places_of(crew, hull)
		hull.constant_torque = about_z(1e5 * metre * metre)
		for tick in 180:
			hull.apply_central_force(
				(hull.to_global(aside(1, 2)) - hull.global_position) * DECK_MASS
			)
			await ticks(1)
		check(size_of_spin(hull.angular_velocity) > 0.1, view + ": it turns")
		check_under(gap(places_of(crew, hull), twin), 0.02, view)


func test_carriers_nest():
	for view in VIEWS:
		add_stage()
		var deck = make_deck()
		add_cabin(deck)
		lay_out(deck)
		var shuttle = make("RigidBody", {name = "Shuttle", mass = 1000})
		add_slab(shuttle, size_in_metres(5, 0.4, 3))
		add_deck_gravity(shuttle, 5, 3)
		shuttle.transform = hull.global_transform.translated_local(aside(0, 2))
		stage.add_child(shuttle)
		var crew = [shuttle, add_cargo("Crate", 0.6, 20, -1, 0.5, shuttle)]
		crew.append(add_hero(1, "CharacterBody", 3.11))
		field.put_in_orbit(hull)
		use_view(view)
		await seconds(2)
		check_equal(crew.map(field.get_carrier), [hull, shuttle, shuttle], view)
		var on_shuttle = places_of(crew, shuttle)
		field.warp_to(field.time + 600, 1000)
		await seconds(1)
		var bring_back = send_far()
		await seconds(1)
		bring_back.call()
		await seconds(0.5)
		check_under(gap(places_of(crew, shuttle), on_shuttle), 0.02, view + ", on the shuttle")
		check_near(place_of(shuttle, hull), aside(0, 2) / metre, 0.1, view + ", in the hangar")


func test_a_parked_vehicle_stays_on_its_deck_and_leaves_the_orbit_alone():
	if axes == 2:
		return skip("only 3D has vehicles")
	for view in VIEWS:
		add_stage()
		lay_out(make_deck())
		add_deck_gravity(hull)
		add_hero(6)
		var car = make_car()
		car.transform = hull.global_transform.translated_local(aside(0, 1.1))
		stage.add_child(car)
		field.put_in_orbit(hull)
		use_view(view)
		await seconds(3)
		var parked = place_of(car, hull)
		check_equal(field.get_carrier(car), hull, view)
		await seconds(5)
		field.warp_to(field.time + 600, 1000)
		await seconds(2)
		check_under(place_of(car, hull).distance_to(parked), 0.05, view)
		check_near(field.get_orbital_elements(hull, planet).semi_major_axis, ORBIT, 0.5, view)


func test_a_neighbour_that_only_flies_alongside_is_left_to_its_own_orbit():
	await _add_cabin_ship("focus on the ship")
	var other = add_cargo("Other", 1, 100, 25, 0)
	field.put_in_orbit(other)
	var radius = field.get_relative_position(other, planet).length()
	field.warp_to(field.time + 600, 1000)
	await seconds(1)
	check_equal(field.get_carrier(other), null, "its carrier")
	check_near(field.get_relative_position(other, planet).length(), radius, 0.05 * metre, "radius")


# slow
func test_cargo_neither_creeps_nor_drives_its_ship_in_ten_minutes():
	for view in ["no anchor", "focus on the ship"]:
		await _add_cabin_ship(view)
		var twin = _crew_places()
		var before = field.get_orbital_elements(hull, planet).semi_major_axis
		await seconds(600)
		check_under(gap(_crew_places().slice(0, 2), twin.slice(0, 2)), 0.02, view)
		var after = field.get_orbital_elements(hull, planet).semi_major_axis
		check_near(after, before, 5e-4 * before, view + ": the semi-major axis")
