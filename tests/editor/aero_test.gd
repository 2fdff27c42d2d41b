@tool
extends "res://support/test_case.gd"
## The air and water nodes in the editor.


func test_a_wing_draws_itself_and_nothing_moves():
	var glider = add_glider()
	glider.get_node("Wing").draw_self = true
	await ticks(5)
	check_equal(glider.get_node("Wing").get_child_count(true), 1, "its picture")
	var mode = server().body_get_param(glider.get_rid(), server().BODY_PARAM_LINEAR_DAMP_MODE)
	check_equal([glider.position, mode], [side(0, 0), 0], "the body")


func test_properties_are_hidden_while_they_do_not_apply():
	var glider = add_glider()
	var wing = glider.get_node("Wing")
	var hull = glider.get_node("Hull")
	check(shows(wing, "taper") and not shows(wing, "character_mass"), "a tapered wing on a ship")
	check(not shows(hull, "size"), "a hull of shapes")
	wing.planform = wing.PLANFORM_DELTA
	hull.form = hull.FORM_ELLIPSOID
	check(not shows(wing, "taper") and shows(hull, "size"), "a delta and an ellipsoid")
	check(shows(add("FluidHull", {}, add("CharacterBody")), "character_mass"), "on a character")
