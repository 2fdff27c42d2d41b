@tool
extends "res://support/test_case.gd"
## Lines, belts and the well grid in the editor.


func test_they_draw_and_add_nothing_to_the_scene():
	add_system()
	var line = add("TrajectoryLine", {time_budget = 50}, planet)
	var belt = add("GravityBelt", {count = 100}, planet)
	var grid = add("GravityWellGrid")
	await frames(10)
	check(line.get_points().size() > 2, "the planet's future")
	for point in line.get_points():
		check_near(point.length(), 4000, 0.01, "on its rail")
	for node in [line, belt, grid]:
		check(node.get_child_count(true) > 0, "%s has a picture" % node.get_class())
		check_equal(node.get_child_count(), 0, "the children that a user sees")
