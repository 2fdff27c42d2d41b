@tool
extends "res://support/relativity_kit.gd"
## The relativity nodes in the editor.


func test_nothing_moves_and_what_was_typed_is_kept():
	add_spacetime()
	var body = add_body(xy(1, 2), xy(0.8, 0))
	var hasty = add_body(xy(0, 0), xy(3, 0))
	var block = add_block(box(1, 1), xy(5, 0), {velocity = xy(0.5, 0)})
	add("RelativisticView", {}, spacetime)
	await frames(10)
	check_equal([body.position, body.scale.x, spacetime.time], [xy(1, 2), 1.0, 0.0], "the scene")
	check_equal([body.velocity, hasty.velocity], [xy(0.8, 0), xy(3, 0)], "the velocities")
	check_equal(block.get_child_count(), 0, "the children that a user sees")
	check(not shows(block, "pull_range"), "with no pull, its range is hidden")
	block.pull = 1
	check(shows(block, "pull_range"), "with a pull, it is shown")
