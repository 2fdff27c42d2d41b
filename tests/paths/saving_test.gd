extends "res://support/test_case.gd"
## Saving and loading.

var ship


func _build():
	for child in get_children():
		child.free()
	add_system()
	ship = add_ship(vec(4200, 0), {name = "Ship"})


func test_a_loaded_flight_goes_on_as_the_unbroken_one():
	var worst = 0.0
	var callbacks = ["_process", "first _physics_process", "physics timer"]
	for i in 6:
		_build()
		field.motion = i % 2
		field.set_relative_velocity(ship, vec(0, 26), planet)
		ship.angular_velocity = pitched(0.5)
		await wait(7)
		var texts = []
		var save = func(): texts.append(field.save_state())
		await run_in(callbacks[i % 3], save)
		await fly_until(67.5)
		var expected = [ship.global_position, moon.global_position]

		_build()
		var text = "\ufeff" + texts[0].replace(",", ",\r\n")
		await run_in(callbacks[i / 2], func(): check_equal(field.load_state(text), OK, "the load"))
		await fly_until(67.5)
		worst = maxf(worst, ship.global_position.distance_to(expected[0]))
		check_near(moon.global_position, expected[1], 1e-3, "the moon")
		check_near(ship.angular_velocity, pitched(0.5), 1e-4, "its spin")
		check_equal(field.motion, i % 2, "the motion")
	note("at worst %.4f from the unbroken flight" % worst)
	check(worst < 0.01, "the ship")


func test_a_failed_load_says_why_and_changes_nothing():
	_build()
	field.motion = field.MOTION_N_BODY
	add_ship(vec(0, 3000), {name = "Probe"})
	var text = field.save_state()
	await wait(1)
	var refuse = func(bad, reason):
		var before = field.save_state()
		expect_message(reason)
		check(field.load_state(bad) != OK, reason)
		check_equal(field.save_state(), before, 'the state after "%s"' % reason)
	refuse.call(text.left(-20), "cut short")
	refuse.call("", "cut short")
	refuse.call("[gd_scene]", "no saved state")
	refuse.call(text.replace("3000", "3100"), "edited or damaged")
	refuse.call(text.replace('"version":3', '"version":4'), "format version 4")
	get_node("Probe").free()
	refuse.call(text, 'It names "../Probe"')
	moon.name = "Luna"
	refuse.call(text, 'It names "Sun/Planet/Moon"')


func test_a_joint_whose_bodies_were_far_apart_says_so():
	_build()
	var probe = add_ship(vec(0, 30_000), {name = "Probe"})
	var apart = field.save_state()
	probe.position = ship.position + vec(0, 3)
	add("PinJoint", {node_a = "..", node_b = ship.get_path(), name = "Clamp"}, probe)
	await ticks(2)
	check_equal(field.load_state(field.save_state()), OK, "a state in which they are docked")
	expect_message("which are far apart in the loaded state")
	check_equal(field.load_state(apart), OK, "the older state")


func test_a_save_from_between_the_step_and_the_tick():
	_build()
	field.set_relative_velocity(ship, vec(0, 26), planet)
	await wait(3)
	var texts = []
	var save = func(_state):
		if texts.is_empty():
			texts.append(field.save_state())
	var last = add_ship(vec(0, 3000), {name = "Last"})
	await ticks(2)
	server().body_set_force_integration_callback(last.get_rid(), save)
	await fly_until(20)
	var expected = ship.global_position
	check_equal(field.load_state(texts[0]), OK, "the load")
	await fly_until(20)
	check_near(ship.global_position, expected, 0.01, "the ship")
