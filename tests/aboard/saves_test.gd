extends "res://support/aboard_kit.gd"
## Saves of a game whose ships come and go.


func _save_a_crewed_deck():
	await add_crewed_deck("no anchor")
	var crate = add_cargo("Crate", 0.6, 20, -3, 0.5)
	field.set_relative_velocity(crate, field.get_relative_velocity(hull, planet), planet)
	await seconds(1)
	return field.save_state()


func test_a_state_lists_what_it_holds():
	var state = await _save_a_crewed_deck()
	var paths = Array(field.get_saved_ships(state))
	paths.sort()
	check_equal(paths, ["../Crate", "../Hero", "../Hull"], "the paths")
	expect_message("get_saved_ships: The text is cut short")
	check_equal(field.get_saved_ships(state.left(100)).size(), 0, "of a damaged text")


func test_a_missing_ship_refuses_the_load_unless_it_may_be_skipped():
	var state = await _save_a_crewed_deck()
	var saved = [field.time, true_place(hull), place_of(hero, hull)]
	stage.get_node("Crate").free()
	await seconds(1)
	var time = field.time
	expect_message("Or pass true for skip_missing")
	check_equal(field.load_state(state), ERR_DOES_NOT_EXIST, "the plain load")
	check_equal(field.time, time, "the clock after a refusal")
	check_equal(field.load_state(state, true), OK, "the load that skips")
	check_equal(field.time, saved[0], "the clock")
	check_near(true_place(hull), saved[1], 0.01, "the ship")
	check_near(place_of(hero, hull), saved[2], 0.01, "the walker")


func test_passengers_whose_ship_is_missing_go_on_in_its_orbit():
	var state = await _save_a_crewed_deck()
	hull.free()
	check_equal(field.load_state(state, true), OK, "the load")
	await seconds(5)
	for node in [hero, stage.get_node("Crate")]:
		check_near(field.get_relative_position(node, planet).length() / metre, ORBIT, 5, node.name)


func test_a_walker_who_has_been_seated_since_is_left_in_his_seat():
	var state = await _save_a_crewed_deck()
	legs().enabled = false
	check_equal(field.load_state(state), OK, "the load")
