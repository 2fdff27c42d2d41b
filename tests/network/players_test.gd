extends "res://support/network_case.gd"
## Players and their ships come and go, and change hands.

const LANDER = "res://addons/cozy_physics/scenes/lander_%dd.tscn"


func _start(build):
	for id in [1, 2]:
		add_machine(id, build)
	await seconds(3)


func _add_lander():
	add_shared_system()
	var lander = load(LANDER % axes).instantiate()
	["Keys", "Camera"].map(func(it): lander.find_child(it).free())
	field.focus = put_on_circle(share(lander, "Lander", 2), planet, 400)


func _thrust_on(id):
	var thrusters = on(id, "Lander").find_children("", "CozyThruster%dD" % axes, true, false)
	return thrusters.reduce(func(sum, it): return sum + it.get_thrust(), 0.0)


func test_a_hand_over_ends_an_autopilot_s_throttle_and_keeps_an_engine_s_own():
	await _start(_add_lander)
	on(2, "Autopilot").throttle = 0.1
	await seconds(1)
	check(_thrust_on(1) > 0, "the host shows the burn")
	on(1, "Lander").get_node("Sync").hand_over(1)
	await seconds(3)
	check_equal([1, 2].map(_thrust_on), [0.0, 0.0], "the thrust, with the host at the controls")
	on(2, "Autopilot").throttle = 0
	on(1, "Engine").throttle = 0.125
	await seconds(1)
	on(1, "Lander").get_node("Sync").hand_over(2)
	await seconds(1)
	check_equal(on(2, "Engine").throttle, 0.125, "a throttle that the game has set")


func test_a_follower_s_autopilot_burns_no_fuel_of_its_own():
	await _start(_add_lander)
	on(2, "Autopilot").turn_input = Vector3.RIGHT if axes == 3 else 1.0
	await seconds(1)
	on(2, "Autopilot").turn_input *= 0
	await seconds(4)
	for i in 30:
		await seconds(0.2)
		check_equal(_thrust_on(1), 0.0, "the thrust on the host")
		check_near(on(1, "Tank").fuel, on(2, "Tank").fuel, 0.05, "the fuel in kg")


func test_a_new_ship_does_not_strike_the_guest_s_before_its_first_state():
	await _start(_add_lander)
	for id in [1, 2]:
		var lander = on(id, "Lander")
		var ship = share(make_box("RigidBody", 2, {mass = 5000}), "New")
		if id == 1:
			put_on_circle(ship, planet, 300, 2)
		else:
			ship.position = lander.position + aside(0.5)
			stage.add_child(ship)
	await seconds(3)
	var distance = field.get_relative_position(on(2, "Lander"), planet).length() / metre
	check_near(distance, 400, 0.02, "the guest's orbit")
	check_under(error_of("New", 1, 2).length(), 0.05, "the new ship")
	var layer = server().body_get_collision_layer(on(2, "New").get_rid())
	check_equal(layer, on(2, "New").collision_layer, "it collides again")


func test_a_crate_that_a_walker_holds_stays_in_his_hands():
	var build = func():
		add_shared_system()
		var feet = planet.global_transform * spot(planet, vec(0, 1), 0.91)
		var walker = share(add_walker(feet), "Walker", 2)
		var crate = make_box("RigidBody", 0.4, {freeze = true, position = aside(0, 2)})
		walker.add_child(share(crate, "Crate", 2))
	await _start(build)
	on(2, "Legs").walk_velocity = aside(3)
	for i in 10:
		await seconds(0.2)
		check_near(on(1, "Crate").position / metre, aside(0, 2) / metre, 0.01, "on the host")
	check(on(1, "Crate").get_node("Sync").is_synchronized(), "it counts as shared")


func test_a_ship_may_be_handed_to_a_guest_as_he_connects():
	var build = func():
		add_shared_system()
		share(put_on_circle(make_box("RigidBody", 1), planet, 250), "Ship")
	add_machine(1, build)
	await seconds(1)
	machines[1].api.peer_connected.connect(on(1, "Ship").get_node("Sync").hand_over)
	add_machine(2, build)
	await seconds(4)
	check_equal([1, 2].map(func(id): return on(id, "Ship").get_multiplayer_authority()), [2, 2], "")
	check_under(error_of("Ship", 2, 1).length(), 0.05, "the ship")


func test_a_joint_that_only_a_late_guest_has_says_so():
	var build = func():
		add_shared_system()
		var upper = share(put_on_circle(make_box("RigidBody", 1), planet, 250), "Upper")
		var booster = put_on_circle(make_box("RigidBody", 1, {mass = 100}), planet, 252)
		share(booster, "Booster")
		if machines.has(1):
			weld(upper, booster)
	expect_message("Here its body is jointed to Booster, and there it is not")
	await _start(build)
	await seconds(10)


func test_only_the_host_may_load():
	await _start(_add_lander)
	expect_message("This machine is a guest")
	check(on(2).load_state(on(1).save_state()) != OK, "the guest's load")
