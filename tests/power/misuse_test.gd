extends "res://support/power_case.gd"
## What cannot be done ends with one message, and never with a spin or a NaN.


func _add_lander(thrust, autopilot_settings = {wheel_torque = 1}):
	var ship = add_ship(vec(0, 150), {mass = 10, rotation = facing(vec(0, 1))})
	if thrust > 0:
		add_thruster(ship, thrust / unit, {name = "Engine"})
	return add("CozyAutopilot", autopilot_settings, ship)


func _check_fails(autopilot, reason):
	expect_message(reason)
	check_equal(await outcome(autopilot, 3), false, reason)
	check(reason in autopilot.get_failure() and not autopilot.is_busy(), autopilot.get_failure())
	var ship = autopilot.get_parent()
	check(ship.position.is_finite() and size_of(ship.angular_velocity) < 3, "it does not spin")


func test_a_craft_that_cannot_says_why():
	add_lone_planet()
	for row in [[0, "no main engine"], [40, "cannot carry its weight"]]:
		var weak = _add_lander(row[0])
		weak.land()
		await _check_fails(weak, row[1])
	var stiff = _add_lander(300, {})
	stiff.ascend(100)
	await _check_fails(stiff, "no way to turn")
	for row in [[0, "no fuel left"], [0.01, "too little fuel"]]:
		var dry = _add_lander(300)
		dry.get_node("../Engine").specific_impulse = 10
		add_tank(dry.get_parent(), row[0])
		dry.ascend(100)
		await _check_fails(dry, row[1])


func test_docking_needs_jets_and_a_target():
	add_empty_space()
	var station = add_ship(vec(30, 0))
	var autopilot = _add_lander(100)
	autopilot.dock(autopilot, station)
	await _check_fails(autopilot, "cannot push every way")
	add_jets(autopilot.get_parent(), 1 / unit, 0.5)
	autopilot.dock(autopilot, station)
	await wait(1)
	station.queue_free()
	await _check_fails(autopilot, "left the scene")
	autopilot.dock(autopilot, autopilot.get_parent())
	await _check_fails(autopilot, "target_port on another")


func test_bad_arguments_are_refused():
	add_lone_planet()
	var autopilot = _add_lander(300)
	autopilot.ascend(NAN)
	await _check_fails(autopilot, "height cannot be NAN")
	autopilot.hover_at(vec(NAN, 0))
	await _check_fails(autopilot, "point cannot be NAN")
	autopilot.fly(null)
	await _check_fails(autopilot, "plan is null")
	autopilot.fly(plan_for(autopilot.get_parent()))
	await _check_fails(autopilot, "no burn")
	check_refused(autopilot, "move_input", vec(NAN, 0))
	check_refused(autopilot, "hold_direction", vec(INF, 0))
	check_refused(autopilot.get_node("../Engine"), "throttle", NAN)
	check_refused(add_tank(autopilot.get_parent(), 1), "fuel", -1.0)
	check_refused(add("CozyPropeller", {}, autopilot.get_parent()), "blades", 0)


func test_a_set_up_that_cannot_work_is_reported_once():
	add_empty_space()
	expect_message("no ship to act on")
	add("CozyThruster")
	expect_message("must include its")
	var light = add_hull(1, 1)
	add_tank(light, 5)
	add_thruster(light, 1, {specific_impulse = 1, throttle = 1})
	expect_message("no way to turn")
	add("CozyAutopilot", {hold = Hold.STEADY}, add_hull(1, 1))
	expect_message("far too strong")
	var tiny = add_hull(1, 1)
	add_thruster(tiny, 1e15, {throttle = 1, position = side(0, 1)})
	await wait(1)
	check_equal(tiny.linear_velocity.length(), 0.0, "the speed of a ship with an absurd engine")
	check_equal(light.mass, 1.0, "the mass of a ship that is too light")
	check_near(light.linear_velocity.length() / unit, 1, 0.05, "its speed")


func test_a_handler_may_free_the_craft_or_start_another_task():
	add_lone_planet()
	var doomed = add_reference_rocket({position = vec(300, 0)})
	doomed.get_node("Tank").fuel = 0.1
	doomed.get_node("Engine").flamed_out.connect(doomed.free, CONNECT_DEFERRED)
	doomed.get_node("Engine").throttle = 1
	var autopilot = _add_lander(300)
	autopilot.finished.connect(func(_succeeded): autopilot.hover_at(vec(0, 160)), CONNECT_ONE_SHOT)
	autopilot.hover_at(vec(0, 152))
	await wait(12)
	check(not is_instance_valid(doomed), "the rocket is freed")
	check_near(autopilot.global_position, vec(0, 160), 0.1, "the second point")


func test_a_task_outlasts_a_new_parent_a_pause_and_a_load():
	add_lone_planet()
	var autopilot = _add_lander(300)
	var ship = autopilot.get_parent()
	autopilot.hover_at(vec(5, 160))
	await wait(1)
	ship.reparent(add("Node"))
	await wait(1)
	var text = field.save_state()
	get_tree().paused = true
	await frames(5)
	get_tree().paused = false
	await wait(1)
	field.load_state(text)
	await check_finishes(autopilot, 20, "the hover")
	var said = []
	autopilot.finished.connect(func(succeeded): said.append(succeeded))
	autopilot.land()
	autopilot.stop()
	await ticks(2)
	check_equal([said, ship.get_node("Engine").get_thrust()], [[false], 0.0], "after stop")
