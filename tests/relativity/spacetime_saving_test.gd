extends "res://support/relativity_kit.gd"
## Saving and loading a spacetime.


func _build():
	add_spacetime()
	add_block(wall(xy(0, 1)), xy(0, 0), {pull = 0.3, friction = 0.1})
	return add_body(xy(1, 0.1), xy(0.3, 0), {thrust = xy(0.05, 0)})


func test_a_loaded_state_goes_on_as_the_unbroken_one():
	var body = _build()
	spacetime.get_node("Block").move_to(xy(0, 0.3), 3, 0.5)
	await run(1)
	var text = spacetime.save_state()
	var saved_at = body.position
	await run(10)
	var twin = _build()
	var expected = [body.position, body.proper_time, turn_of(body)]
	spacetime.light_speed = 5
	check_equal(spacetime.load_state(text), OK, "the outcome")
	check_equal(spacetime.save_state(), text, "saved again")
	check_equal(twin.position, saved_at, "its node, at once")
	await run(10)
	check_near(twin.position, expected[0], 1e-5, "position")
	check_near(twin.proper_time, expected[1], 1e-5, "its clock")
	check_near(turn_of(twin), expected[2], 1e-5, "turn")


func test_a_failed_load_says_why_and_changes_nothing():
	var body = _build()
	var text = spacetime.save_state()
	await run(1)
	body.name = "Other"
	var before = spacetime.save_state()
	for row in [
		[text.left(50), "cut short", ERR_PARSE_ERROR],
		["[]", "no saved state", ERR_PARSE_ERROR],
		[text.replace('"time":0.0', '"time":1.0'), "edited or damaged", ERR_FILE_CORRUPT],
		[text.replace('"version":1', '"version":2'), "format version 2", ERR_FILE_UNRECOGNIZED],
		[text, 'It names "Body"', ERR_DOES_NOT_EXIST],
	]:
		expect_message(row[1])
		check_equal(spacetime.load_state(row[0]), row[2], row[1])
		check_equal(spacetime.save_state(), before, "the state")
