@tool
extends "res://support/ground_case.gd"
## Frames, zones and walkers in the editor.


func test_an_anchor_and_a_focus_move_nothing():
	add_solid_system("still")
	var walker = add_walker(planet.global_transform * spot(planet, vec(1, 0), 5))
	var placed = walker.transform
	field.focus = walker
	await ticks(5)
	check_near(planet.global_position, vec(4000, 0) * metre, 1e-2, "the anchor's place")
	check_equal(walker.transform, placed, "the walker's place")
	check(not planet.top_level, "nothing is made top-level")
	check(walker.platform_floor_layers != 0, "the character's settings stay")


func test_a_zone_shows_only_what_its_shape_and_pull_use():
	var zone = add("GravityZone")
	check(shows(zone, "size") and shows(zone, "direction"), "a room's properties")
	check(not shows(zone, "radius") and not shows(zone, "reach"), "hidden for a room")
	zone.shape = zone.SHAPE_TORUS
	zone.pull = zone.PULL_TOWARD
	check(shows(zone, "ring_radius") and shows(zone, "reach"), "a torus' properties")
	check(not shows(zone, "size") and not shows(zone, "direction"), "hidden for a torus")


func test_a_field_shows_only_what_its_motion_and_frame_use():
	add_bare_system()
	var optional = ["n_body_step", "anchor_rotates", "shift_distance", "far_distance"]
	var shown = func(): return optional.filter(func(it): return shows(field, it))
	check_equal(shown.call(), [], "on rails, with no anchor")
	field.anchor = planet
	check_equal(shown.call(), ["anchor_rotates", "far_distance"], "with an anchor")
	field.anchor = null
	field.focus = moon
	field.motion = field.MOTION_N_BODY
	check_equal(shown.call(), ["n_body_step", "shift_distance", "far_distance"], "with a focus")
