extends "res://support/relativity_kit.gd"
## Spacetimes that leave the tree, are copied or stand still, against an undisturbed twin.

const END = 1.0


func test_a_spacetime_that_returns_goes_on():
	await _compare(["leave", "reparent"])


func test_a_copy_of_a_spacetime_goes_on():
	await _compare(["duplicate", "pack", "leave and pack"])


func test_a_time_scale_of_zero_changes_no_flight():
	await _compare(["stand still"])


func test_a_change_to_a_copy_counts():
	_add_level()
	await run(0.2)
	var copy = spacetime.duplicate()
	copy.get_node("Rocket").position = xy(7, 8)
	copy.get_node("Rocket").velocity = xy(0, 0.25)
	add_child(copy)
	await frames(1)
	check_near(copy.get_node("Rocket").position, xy(7, 8), 0.01, "the position")
	check_near(copy.get_node("Rocket").velocity, xy(0, 0.25), 0.02, "the velocity")


func test_a_nested_body_gets_its_top_level_back():
	add_spacetime()
	var rider = add("RelativisticBody", {}, add_body(xy(0, 0), xy(0.5, 0)))
	await frames(2)
	check(rider.top_level, "it is detached while it is under a body")
	rider.reparent(spacetime)
	await frames(2)
	check(not rider.top_level, "and no longer afterwards")


func test_a_refused_load_changes_nothing():
	_add_level()
	var text = spacetime.save_state()
	await run(0.2)
	spacetime.get_node("Rocket").name = "Renamed"
	var before = spacetime.save_state()
	expect_message("Rocket")
	check_equal(spacetime.load_state(text), ERR_DOES_NOT_EXIST, "the load")
	check(spacetime.save_state() == before, "the state is the same")


func _compare(disturbances):
	_add_level()
	var twin = await _finish()
	for how in disturbances:
		for moment in ["_process", "first _physics_process", "deferred from physics"]:
			_add_level()
			await run(0.3)
			await run_in(moment, _disturb.bind(how))
			await frames(4)
			Engine.time_scale = 1
			var numbers = await _finish()
			for i in twin.size():
				check_near(numbers[i], twin[i], 1e-5, "%s in %s: number %d" % [how, moment, i])


func _disturb(how):
	var copy
	if how.begins_with("leave"):
		remove_child(spacetime)
	match how:
		"stand still":
			Engine.time_scale = 0
		"leave":
			add_child(spacetime)
		"reparent":
			spacetime.reparent(add("Node"))
		"duplicate":
			copy = spacetime.duplicate()
		_:
			var scene = PackedScene.new()
			for node in spacetime.get_children():
				node.owner = spacetime
			scene.pack(spacetime)
			copy = scene.instantiate()
	if copy:
		spacetime.free()
		spacetime = copy
		add_child(copy)


## A rocket under thrust, and a lift that is halfway through a planned move when it is disturbed.
func _add_level():
	add_spacetime()
	add_body(xy(0, 5), xy(0.6, 0), {name = "Rocket", thrust = xy(0, 0.5), radius = 0.1})
	add_block(box(1, 1), xy(-5, 0), {name = "Lift"}).move_to(xy(-5, 0.1), 0.8)


func _finish():
	await run(END - spacetime.time)
	var numbers = [spacetime.time]
	for node in spacetime.get_children():
		numbers += [node.position, node.velocity, node.proper_time]
	spacetime.free()
	return numbers
