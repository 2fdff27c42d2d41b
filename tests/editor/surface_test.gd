@tool
extends "res://support/surface_case.gd"
## A surface in the editor.


func test_it_leaves_the_scene_as_it_was_laid_out():
	add_round({radius = 1000, position = Vector2(40, 0)}, {hill_height = 50})
	var box = add_ship(Vector2(5000, -20), {}, surface)
	await frames(5)
	check_equal([box.position, surface.top_level], [Vector2(5000, -20), false], "the layout")
	check_near(surface.circumference, TAU * 1000, 1e-6, "the planet's circumference")
	check(shows(surface, "exit_height") and not shows(surface, "circumference"), "on a planet")
	add_flat()
	check(shows(surface, "gravity") and not shows(surface, "exit_height"), "alone")
