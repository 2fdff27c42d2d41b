@tool
extends "res://support/test_case.gd"
## The gravity nodes in the editor.


func test_bodies_are_laid_out_and_then_stand_still():
	add_system()
	planet.day_length = 3
	planet.set("axial_tilt", 0.4)
	field.time = 20
	var placed = add("GravityBody", {position = vec(12, 900)}, planet)
	var unturned = 0.0 if axes == 2 else Vector3.ZERO
	await ticks(10)
	check_near(moon.global_position, vec(4000, 700), 1e-3, "the moon, at time zero")
	check_equal(placed.position, vec(12, 900), "a body that was placed by hand")
	check_equal(planet.rotation, unturned, "no spin or tilt gets into the scene")
	check(
		server().area_get_param(space(), server().AREA_PARAM_GRAVITY) > 0, "default gravity stays"
	)


func test_properties_are_hidden_while_they_do_not_apply():
	add_system()
	check(shows(moon, "day_length") and shows(moon, "orbit_phase"), "shown at first")
	moon.tidally_locked = true
	moon.orbit_radius = 0
	check(not shows(moon, "day_length") and not shows(moon, "orbit_phase"), "hidden")
