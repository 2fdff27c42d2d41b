extends "res://support/relativity_kit.gd"
## Bad input gets one clear message or a stated result.


func test_every_number_refuses_nonsense():
	add_spacetime()
	var body = add_body(xy(0, 0), xy(0.5, 0))
	var view = add("RelativisticView", {name = "View"}, spacetime)
	for node in [spacetime, body, add_block(ball(1), xy(9, 9)), view]:
		for property in ClassDB.class_get_property_list(node.get_class(), true):
			for value in [NAN, -INF, 1e300]:
				if property.type == TYPE_FLOAT:
					check_refused(node, property.name, value)
				elif property.type == typeof(xy(0, 0)):
					check_refused(node, property.name, xy(value, 0))
			if property.type == TYPE_INT:
				check_refused(node, property.name, 7)
	await run(1)
	check_near(body.position, xy(0.5, 0), 1e-6, "it flies on")


func test_nothing_goes_as_fast_as_light():
	add_spacetime()
	var body = add_body(xy(0, 0), xy(0.5, 0))
	for velocity in [xy(1, 0), xy(0.6, 0.8), xy(0, -7)]:
		check_refused(body, "velocity", velocity)
	expect_message("Body: boost: velocity cannot be 2 long, since light_speed is 1")
	body.boost(xy(2, 0))
	expect_message("add_velocities: relative cannot be NaN long")
	spacetime.add_velocities(xy(0, 0), xy(NAN, 0))
	expect_message("Hasty: velocity cannot be 3 long")
	check_equal(add_body(xy(0, 0), xy(3, 0), {name = "Hasty"}).velocity, xy(0, 0), "it rests")
	body.proper_velocity = xy(1e20, 0)
	await run(1)
	check_near(body.get_gamma(), 1e9, 1, "the greatest gamma")
	check(body.transform.is_finite(), "its transform")


func test_light_may_change_in_play():
	add_spacetime()
	var body = add_body(xy(0, 0), xy(0.6, 0))
	await run(1)
	for speed in [0, -1]:
		check_refused(spacetime, "light_speed", speed)
	spacetime.light_speed = 0.1
	await run(1)
	check_near(body.proper_velocity, xy(0.75, 0), 1e-6, "proper velocity")
	check_near(body.position.x, 0.6 + 0.75 / sqrt(1 + 7.5 * 7.5), 1e-6, "position")


func test_a_body_that_starts_deep_in_a_block_is_lifted_out():
	add_spacetime()
	add_block(box(20, 10), xy(0, 0))
	expect_message("Body: It was deep inside Block, and was moved to the surface")
	var body = add_body(xy(1, 1), xy(0, 0))
	await run(1)
	check_near(body.position, xy(1, 5), 1e-6, "position")


func test_a_crushed_body_stays_finite():
	add_spacetime()
	add_block(wall(xy(1, 0)), xy(-1, 0), {damping = 1})
	add_block(wall(xy(-1, 0)), xy(1, 0), {velocity = xy(-0.5, 0), damping = 1})
	var body = add_body(xy(0, 0), xy(0, 0))
	await run(4.5)
	check(body.transform.is_finite() and body.velocity.length() <= 1, "its state")


func test_a_body_under_another_goes_its_own_way():
	add_spacetime()
	var rider = add_body(xy(0, 1), xy(0, 0.5))
	await run(1)
	rider.reparent(add_body(xy(0, 0), xy(0.8, 0)), true)
	await run(1)
	check_near(rider.global_position, xy(0, 2), 1e-5, "its place")


func test_a_rigid_body_under_a_relativistic_one_is_not_carried():
	add_spacetime()
	var crate = make("RigidBody", {gravity_scale = 0})
	var body = add_body(
		xy(0, 0), xy(0, 0), {thrust = xy(50, 0), spin = 3 if axes == 2 else vec(3, 3)}
	)
	body.add_child(crate)
	var start = crate.global_transform
	await run(1)
	check(crate.global_transform.is_equal_approx(start), "it is at %s" % crate.global_transform)


func test_the_fastest_body_has_axes_that_godot_can_invert():
	add_spacetime()
	var body = add_body(xy(0, 0), xy(0, 0), {proper_velocity = xy(1e8, 1e8)})
	await run(0.1)
	var there_and_back = body.to_local(body.to_global(xy(1, 0)))
	check_near(there_and_back, xy(1, 0), 1e-3, "a point of its own")


func test_a_thin_wall_warns_once():
	add_spacetime()
	var block = add_block(box(0.02, 9), xy(0, 0))
	check_near(block.get_stopping_speed(), sqrt(1 - exp(-0.25)), 1e-6, "what it stops")
	expect_message("Block: Body passed through it. Make it thicker")
	var fast = [add_body(xy(1, 0), xy(-0.9, 0)), add_body(xy(1.5, 0), xy(-0.48, 0))]
	var slow = add_body(xy(1, 0), xy(-0.46, 0))
	await run(4)
	check(fast[0].position.x < 0 and fast[1].position.x < 0 and slow.position.x > 0, "who passed")


func test_bad_shapes_are_named():
	add_spacetime()
	var block = add_block(ball(1), xy(0, 0))
	check_refused(block, "shape", make("ConcavePolygonShape"))
	expect_message("Empty: It has no shape")
	add_block(null, xy(0, 0), {name = "Empty"})
	expect_message("Block: The shape of Wide is left out. It is scaled")
	var wide = add("RelativisticShape", {name = "Wide", shape = ball(5)}, block)
	wide.scale *= 2
	expect_message("Flat: The shape of Flat is left out. Its points enclose nothing")
	add_block(make("ConvexPolygonShape"), xy(0, 0), {name = "Flat"})
	await run(0.1)
	check_near(block.get_distance_to(xy(3, 0)), 2, 1e-6, "the rest of the block")
	expect_message("the number of contact_points cannot be 65")
	add_body(xy(9, 9), xy(0, 0)).contact_points = range(65).map(func(i): return xy(i, 0))


func test_bad_calls_are_named():
	add_spacetime()
	var door = add_block(ball(1), xy(0, 0))
	expect_message("Stray: It does nothing by itself. Put it under a Spacetime")
	var stray = add("RelativisticBody", {name = "Stray"})
	var refusals = {
		"move_to: duration cannot be 2": func(): door.move_to(xy(3, 0), 2),
		"move_to: point cannot be NAN": func(): door.move_to(xy(NAN, 0), 2),
		"plan_thrust: delay cannot be -1": func(): door.plan_thrust(xy(1, 0), -1),
		"observe: node is null": func(): spacetime.observe(null),
		"Stray: boost: This node is in no running Spacetime": func(): stray.boost(xy(0.1, 0)),
		"Block: position cannot be 1.0000000272564224e16": func(): door.position = xy(1e16, 0),
	}
	for text in refusals:
		expect_message(text)
		refusals[text].call()
	await run(1)
	check_equal(door.position, xy(0, 0), "the door")


func test_a_view_outlives_what_it_draws():
	add_spacetime()
	spacetime.observer = add_body(xy(0, 0), xy(0.8, 0))
	var view = add("RelativisticView", {}, spacetime)
	expect_message("Second: Its spacetime already has a view")
	add("RelativisticView", {name = "Second"}, spacetime)
	var body = add_body(xy(1, 0), xy(0.5, 0))
	add("MeshInstance", {mesh = BoxMesh.new()}, body)
	await frames(3)
	check_near(spacetime.observer.scale.x, 1, 1e-6, "the observer, in its own view")
	body.free()
	await frames(3)
	view.free()
	await frames(1)
	check_near(spacetime.observer.scale.x, 0.6, 1e-6, "the observer, with no view")
	spacetime.observer.free()
	await frames(1)
	check_equal(spacetime.observer, null, "a freed observer")
