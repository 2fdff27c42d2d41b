extends "res://support/network_case.gd"
## Bodies that one machine owns and others follow, over a network with delay, jitter and loss.


func _add_level():
	add_shared_system()
	for row in [["Ship", 1, 0.0], ["Boat", 2, 1.0]]:
		var ship = put_on_circle(make_box("RigidBody", 2, {mass = 100}), planet, 250, row[2])
		add("CozyThruster", {name = row[0] + "Engine", max_thrust = 1000}, ship)
		share(ship, row[0], row[1])
	share(add_walker(planet.global_transform * spot(planet, vec(0, 1), 0.91)), "Walker", 2)
	share(add_crate(planet, spot(planet, vec(1, 0), 0.5)), "Crate", 1, {can_be_taken = true})


## The Earth of true size, with two ships in orbit.
func _add_earth():
	field = add("CozyGravityField", {name = "Field"}, stage)
	sun = add_world("Sun", 6.957e8, 274, {}, field)
	var rail = {orbit_radius = 1.496e11 * metre, day_length = 86164}
	planet = add_world("Planet", 6.371e6, 9.8, rail, sun)
	for row in [["Ship", 1, 0.0], ["Boat", 2, 1e-5]]:
		var ship = make_box("RigidBody", 2, {mass = 100})
		field.anchor = planet
		put_on_circle(ship, planet, 6.771e6, row[2])
		add("CozyThruster", {name = row[0] + "Engine", max_thrust = 1000}, ship)
		share(ship, row[0], row[1])


func _start(build = _add_level, focuses = {1: "Ship", 2: "Boat"}):
	clean_up()
	for id in focuses:
		add_machine(id, build)
		machines[id].field.focus = on(id, focuses[id])
	await seconds(3)


func test_a_late_guest_takes_the_clock_and_the_ships():
	for head_start in [[30, 0], [0, 30], [5000, 0]]:
		clean_up()
		for id in [1, 2]:
			add_machine(id, _add_level, id == 2)
			machines[id].field.slew_time_to(head_start[id - 1])
		await seconds(5)
		go_online(2)
		await seconds(3)
		var worst = 0.0
		for i in 600:
			await frames(1)
			worst = maxf(worst, clock_gap(2))
		check(worst < 1.0 / 60, "the clocks are %.4f s apart after %s" % [worst, head_start])
		check(on(2, "Sync").is_synchronized(), "the guest says so")
		for row in [["Ship", 1, 2], ["Crate", 1, 2], ["Boat", 2, 1], ["Walker", 2, 1]]:
			check_under(error_of(row[0], row[1], row[2]).length(), 0.05, row[0])


func test_a_coasting_ship_is_followed_with_next_to_nothing_sent():
	for build in [_add_level, _add_earth]:
		await _start(build)
		var ship = on(1, "Ship")
		ship.angular_velocity = about_z(0.3)
		ship.linear_velocity += aside(1)
		await seconds(1)
		var worst = await follow("Ship", 1, 2, 20)
		check_under(worst.error, 0.05, "the host's ship")
		check_under((await follow("Boat", 2, 1, 5)).error, 0.05, "the guest's")
		var traffic = await traffic_of(1, 10)
		note("%.0f bytes a second" % traffic)
		check(traffic < 600, "most of which is the clock")


func test_a_ship_that_thrusts_and_turns_is_followed():
	for build in [_add_level, _add_earth]:
		await _start(build, {1: "Ship", 2: "Boat", 3: "Boat"})
		var steps = 0.0
		var errors = 0.0
		for row in [[1.0, 0.0], [1.0, 1.5], [0.3, -1.0], [0.0, 0.0]]:
			on(2, "BoatEngine").throttle = row[0]
			on(2, "Boat").angular_velocity = about_z(row[1])
			steps = maxf(steps, (await follow("Boat", 2, 3, 1)).step)
			var worst = await follow("Boat", 2, 3, 1.5)
			steps = maxf(steps, worst.step)
			errors = maxf(errors, worst.error)
			check_near(on(3, "BoatEngine").throttle, row[0], 1e-6, "its throttle")
		check_under(errors, 0.5, "on another guest")
		check_under(steps, 0.05, "the greatest step")


func test_a_walker_is_followed_on_a_moving_planet():
	for focus in ["Crate", "Ship"]:
		await _start(_add_level, {1: focus, 2: "Walker"})
		var worst = {error = 0.0, step = 0.0, floorless = 0}
		for speed in [4, -5, 0]:
			on(2, "Legs").walk_velocity = aside(speed)
			worst.step = maxf(worst.step, (await follow("Walker", 2, 1, 1, axes == 2)).step)
			for i in 8:
				worst.error = maxf(worst.error, (await follow("Walker", 2, 1, 0.25)).error)
				worst.floorless += int(not on(1, "Legs").is_on_floor())
		check_under(worst.error, 0.3, "his place")
		check_under(worst.step, 0.05, "the greatest step")
		check_equal(worst.floorless, 0, "how often he had no floor")
		on(2, "Legs").jump(5 * metre)
		await seconds(0.55)
		check_near(place_of(on(1, "Walker"), planet).length(), 102.15, 0.3, "the top of a jump")
		await seconds(2)
		check_under(error_of("Walker", 2, 1).length(), 0.05, "after it")


func test_players_on_different_planets_see_each_other_through_a_host_with_no_focus():
	var build = func():
		_add_level()
		var rail = {orbit_radius = 7000 * metre, orbit_phase = 2, day_length = DAY}
		var outpost = add_world("Outpost", 100, 10, rail, sun)
		add_ground(outpost)
		var walker = add_walker(outpost.global_transform * spot(outpost, vec(0, 1), 0.91))
		share(walker, "Stranger", 3)
	await _start(build, {1: "None", 2: "Walker", 3: "Stranger"})
	on(3, "Stranger").get_node("Legs").walk_velocity = aside(4)
	await seconds(1)
	check(machines[2].field.is_far(on(2, "Stranger")), "he is far from the other guest")
	for id in [1, 2]:
		check_under((await follow("Stranger", 3, id, 2)).error, 0.3, "on machine %d" % id)
	check_under((await follow("Ship", 1, 3, 2)).error, 0.05, "a far ship")
	check_under((await follow("Crate", 1, 3, 1)).error, 0.05, "a far crate")


func test_a_crate_changes_hands_without_a_jump():
	await _start(_add_level, {1: "Crate", 2: "Walker", 3: "Crate"})
	var owners = []
	on(3, "Crate").get_node("Sync").authority_changed.connect(owners.append)
	for id in [2, 3, 1]:
		on(id, "Crate").get_node("Sync").hand_over(id)
		check_under((await follow("Crate", id, 1 + id % 3, 1.5)).error, 0.05, "as %d takes it" % id)
		var crate = on(id, "Crate")
		var up = (crate.global_position - planet.global_position).normalized()
		crate.linear_velocity += standing(up) * aside(3, 3)
		await seconds(4)
		for other in machines:
			check_equal(on(other, "Crate").get_multiplayer_authority(), id, "its authority")
			check_under(error_of("Crate", id, other).length(), 0.05, "after a throw")
	check_equal(owners, [2, 3, 1], "the signals")
	expect_message("Only the host or the owner")
	on(2, "Ship").get_node("Sync").hand_over(2)
	expect_message("peer cannot be 9")
	on(1, "Ship").get_node("Sync").hand_over(9)


func test_an_authority_that_the_game_sets_on_each_machine_counts():
	await _start()
	for id in [2, 1]:
		on(id, "Ship").set_multiplayer_authority(2)
		await seconds(0.3)
	on(2, "Ship").linear_velocity += aside(2)
	await seconds(3)
	check_under(error_of("Ship", 2, 1).length(), 0.05, "the ship")
	check(ClassDB.class_call_static("CozySync", "is_remote", on(1, "ShipEngine")), "remote there")
	check(not ClassDB.class_call_static("CozySync", "is_remote", on(2, "ShipEngine")), "not here")


func test_a_state_from_a_peer_that_is_not_the_authority_is_dropped():
	await _start()
	var ship = on(2, "Ship")
	ship.set_multiplayer_authority(2)
	on(2, "ShipEngine").throttle = 1
	expect_message("What peer 2 has sent is dropped. Here the authority of this body is peer 1")
	await seconds(6)
	var radius = machines[1].field.get_relative_position(on(1, "Ship"), machines[1].planet).length()
	check_near(radius / metre, 250, 0.05, "the host's ship")


func test_the_bodies_of_a_peer_that_leaves_coast_on():
	await _start(_add_level, {1: "Ship", 2: "Boat", 3: "Ship"})
	on(2, "BoatEngine").throttle = 0.1
	on(2, "Legs").walk_velocity = aside(3)
	await seconds(1)
	on(2, "Crate").get_node("Sync").hand_over(2)
	await seconds(0.17)
	machines[2].peer.close()
	await seconds(2)
	var boat = on(1, "Boat")
	var before = [
		field.get_orbital_elements(boat, planet).semi_major_axis, place_of(on(1, "Walker"), planet)
	]
	await seconds(5)
	check_near(
		field.get_orbital_elements(boat, planet).semi_major_axis / before[0], 1, 1e-3, "its orbit"
	)
	check_near(place_of(on(1, "Walker"), planet), before[1], 0.01, "the walker")
	for title in ["Boat", "Walker", "Crate"]:
		check_under(error_of(title, 1, 3).length(), 0.05, title + " on the other guest")
	on(3, "Crate").get_node("Sync").hand_over(3)
	await seconds(1)
	check_equal(on(1, "Crate").get_multiplayer_authority(), 3, "the crate can be taken again")


func test_a_spawned_ship_starts_where_the_host_has_put_it():
	var build = func():
		_add_level()
		var spawner = MultiplayerSpawner.new()
		spawner.name = "Spawner"
		spawner.spawn_path = ".."
		spawner.spawn_function = func(id):
			return share(make_box("RigidBody", 1), "Player%d" % id, id)
		stage.add_child(spawner)
	await _start(build, {1: "Crate", 2: "Boat"})
	var ship = on(1, "Spawner").spawn(2)
	field.set_relative_position(ship, vec(0, 60) * metre, moon)
	field.put_in_orbit(ship)
	await seconds(2)
	add_machine(3, build)
	await seconds(3)
	for id in machines:
		var offset = machines[id].field.get_relative_position(on(id, "Player2"), machines[id].moon)
		check_near(offset.length() / metre, 60, 0.1, "its orbit on machine %d" % id)
	on(2, "Player2").angular_velocity = about_z(1)
	on(2, "Player2").linear_velocity += aside(1)
	await seconds(0.1)
	ship.queue_free()
	await seconds(1)
	check_equal(on(3, "Player2"), null, "it has gone, with no error from packets on their way")


func test_a_frozen_body_and_a_bare_character_are_followed():
	var build = func():
		share(_add_loose(make_box("RigidBody", 1, {freeze = true})), "Lift")
		share(_add_loose(make_box("CharacterBody", 1)), "Ghost", 2)
	clean_up()
	for id in [1, 2]:
		add_machine(id, build)
	await seconds(3)
	for i in 120:
		await ticks(1)
		on(1, "Lift").position += aside(0, 1.0 / 60)
		on(2, "Ghost").velocity = aside(3)
		on(2, "Ghost").position += aside(3.0 / 60)
	await frames(1)
	check_near(
		on(1, "Ghost").position / metre, on(2, "Ghost").position / metre, 0.1, "the character"
	)
	await seconds(1)
	check_near(
		on(2, "Lift").position / metre, on(1, "Lift").position / metre, 0.04, "the frozen body"
	)


func _add_loose(body):
	body.collision_mask = 0
	stage.add_child(body)
	return body


## Three times the usual loss, so that several states in a row go missing.
func test_a_walker_is_followed_as_he_turns_about_though_many_states_are_lost():
	var build = func():
		add_shared_system()
		share(add_walker(planet.global_transform * spot(planet, vec(0, 1), 0.91)), "Walker", 2)
	for id in [1, 2]:
		add_machine(id, build)
		machines[id].peer.loss = 0.15
	await seconds(3)
	var errors = []
	for turn in 60:
		on(2, "Legs").walk_velocity = aside([0, 4, -3][turn % 3])
		await seconds(1)
		errors.append((await follow("Walker", 2, 1, 1)).error)
	check_under(errors.max(), 0.3, "the walker")
