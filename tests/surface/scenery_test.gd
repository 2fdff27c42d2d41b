extends "res://support/surface_case.gd"
## Scenery stays where it is while the origin under it is shifted.


## A ghost that passes x = 600 at a height of 300, and takes over each island on its way.
func _add_passing_focus(layer = 0):
	add_flat({circumference = 1e6})
	var ghost = {gravity_scale = 0, collision_mask = 0, collision_layer = layer}
	surface.focus = Flat.add_box(surface, -9000, 300, ghost)
	surface.focus.linear_velocity = Vector2(6000, 0)


func _add_under(parent, child):
	parent.position = Vector2(600, -300)
	parent.add_child(child)
	surface.add_child(parent)


func test_an_area_under_a_sprite_is_met_where_it_is_drawn():
	_add_passing_focus(1)
	var sprite = Sprite2D.new()
	var area = Flat.shaped(Area2D.new(), Flat.circle(100))
	_add_under(sprite, area)
	var met_at = []
	area.body_entered.connect(func(body): met_at.append(body))
	await ticks(240)
	check_equal(met_at.count(surface.focus), 1, "the times that it met the focus")
	for node in [sprite, area]:
		check_near(Flat.spot(surface, node), Vector2(600, -300), 0.01, node.get_class())


func test_a_tweened_platform_under_a_marker_keeps_its_course_and_its_cargo():
	for is_synced in [true, false]:
		_add_passing_focus()
		var platform = Flat.shaped(AnimatableBody2D.new(), Flat.rectangle(400, 10))
		platform.sync_to_physics = is_synced
		_add_under(Marker2D.new(), platform)
		var crate = Flat.add_box(surface, 600, 321, {can_sleep = false})
		var tween = platform.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
		tween.tween_property(platform, "position", Vector2(40, -40), 4)
		await ticks(270)
		check_near(Flat.spot(surface, platform), Vector2(640, -340), 0.01, "the platform")
		check_near(Flat.spot(surface, crate), Vector2(640, -361), 1, "its cargo")
		surface.free()


func test_a_tween_of_a_position_that_jumps_and_a_tied_body_are_reported():
	_add_passing_focus()
	var platform = Flat.shaped(AnimatableBody2D.new(), Flat.rectangle(400, 10))
	platform.name = "Lift"
	Flat.put(surface, platform, 600, 300)
	await ticks(2)
	expect_message("Lift: Its position is set outright")
	platform.create_tween().tween_property(platform, "position:y", -40, 4).as_relative()
	await ticks(240)
	expect_message("Shot: A body under a sprite, a marker")
	var shot = Flat.assign(Flat.shaped(RigidBody2D.new(), Flat.circle(4)), {name = "Shot"})
	_add_under(Marker2D.new(), shot)
	await ticks(2)
	check(surface.has_body(shot), "it is on the surface all the same")


func test_a_sleeper_that_a_script_moves_far_off_falls():
	add_flat({circumference = 1e6})
	var box = Flat.add_box(surface, 0, 16)
	await ticks(120)
	check(box.sleeping, "it slept")
	box.global_position += Vector2(5000, -50)
	await ticks(60)
	check_near(Flat.spot(surface, box), Vector2(5000, -16), 1, "where it came down")
