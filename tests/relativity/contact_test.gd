extends "res://support/relativity_kit.gd"
## Bodies against blocks.


func test_bounces_give_the_reference_values():
	var rows = [
		[xy(-0.6, 0), xy(0, 0), xy(0.6, 0), 0.066804723, 0.331906353, 0.296900356],
		[xy(-0.99, 0), xy(0, 0), xy(0.99, 0), 0.197915021, 0.472621147, 0.189949412],
		[xy(-0.6, 0.5), xy(0, 0), xy(0.6, 0.5), 0.080865720, 0.392934340, 0.289073893],
		[xy(0, 0), xy(0.5, 0), xy(0.8, 0), 0.053636002, 0.375915001, 0.302969602],
		[xy(-0.6, 0), xy(0.5, 0), xy(35 / 37.0, 0), 0.112191698, 0.421482039, 0.267151474],
		[xy(-0.6, 0.3), xy(0.5, 0), xy(35 / 37.0, 0.121621622), 0.117025093, 0.435533068, 0.26329038]
	]
	if axes == 3:
		var outgoing = Vector3(0.823945965, 0.205358956, 0.250718739)
		rows.append([Vector3(-0.5, 0.2, 0.4), xy(0.3, 0.4), outgoing, 0.09227, 0.3982007, 0.281767])
	for row in rows:
		add_spacetime()
		add_block(wall(xy(1, 0)), -row[1], {velocity = row[1], stiffness = 100})
		var body = add_body(-row[0], row[0])
		var events = log_contacts(body)
		var deepest = 0.0
		for tick in 120:
			await frames(1)
			for contact in body.get_contacts():
				deepest = maxf(deepest, contact.depth)
		check_near(body.velocity, row[2], 1e-6, "leaving")
		check_near(deepest, row[3], 1e-3, "the deepest tick")
		check_near(events[1] - events[0], Vector2(row[4], row[5]), 1e-5, "the times in contact")


func test_a_ball_deflects_as_the_reference_does():
	add_spacetime()
	add_block(ball(1), xy(0, 0), {stiffness = 100})
	var body = add_body(xy(2, 0.5), xy(-0.6, 0))
	await run(4)
	check_near(body.velocity, xy(0.240974495, 0.549482750), 1e-6, "leaving")


func test_a_thrusting_ball_acts_from_its_retarded_state():
	add_spacetime()
	var block = add_block(ball(1), xy(0, 0), {thrust = xy(1, 0)})
	await run(2)
	check_near(block.get_distance_to(xy(1.5, 0.5)), -0.098612181, 1e-6, "distance")
	spacetime.observer = add("Node", {position = xy(1.5, 0.5)})
	check_near(spacetime.observe(block).world_time, 0.554013535, 1e-6, "retarded time")
	check_near(block.position, xy(sqrt(5) - 1, 0), 1e-6, "its node")


func test_nothing_feels_a_block_start_before_its_light_arrives():
	add_spacetime()
	var lift = add_block(wall(xy(0, 1)), xy(0, 0))
	var body = add_body(xy(3, 0.001), xy(0, 0))
	await run(1)
	lift.velocity = xy(0, 0.002)
	await run(3 - 1 / 60.0)
	check_equal(body.velocity, xy(0, 0), "a tick before the light")
	await run(2 / 60.0)
	check(body.velocity.y > 0, "a tick after it")


func test_fast_light_gives_newton():
	add_spacetime(1e9)
	add_block(wall(xy(1, 0)), xy(0, 0), {velocity = xy(5, 0), stiffness = 100})
	var body = add_body(xy(11, 0), xy(-6, 3))
	await run(2)
	check_near(body.velocity / 16, xy(1, 3 / 16.0), 1e-6, "velocity")
	check_near(body.position / (21 - 1.1 * PI), xy(1, 6 / (21 - 1.1 * PI)), 1e-6, "position")


# slow
func test_ten_thousand_bounces_keep_gamma():
	add_spacetime()
	add_block(wall(xy(1, 0)), xy(-0.01, 0))
	add_block(wall(xy(-1, 0)), xy(0.01, 0))
	var body = add_body(xy(0, 0), xy(0.6, 0))
	var events = log_contacts(body)
	while events.size() < 20_000 or body.get_contacts():
		await frames(1)
	note("gamma changed by %.4f %%" % (100 * (body.get_gamma() / 1.25 - 1)))
	check_near(body.get_gamma() / 1.25, 1, 1e-3, "gamma")


func test_each_of_godot_s_shapes_has_its_distance():
	add_spacetime()
	var corners = [xy(-1, -1), xy(1, -1), xy(1, 1), xy(-1, 1)]
	if axes == 3:
		corners += [Vector3.BACK, Vector3.FORWARD]
	var shapes = {
		box(2, 2): 5.0,
		ball(1): sqrt(41) - 1,
		make("CapsuleShape", {radius = 1, height = 6}): 4.0,
		make("ConvexPolygonShape", {points = corners}): 5.0,
	}
	var plane = wall(xy(0, 1))
	plane.set("distance" if axes == 2 else "plane", 2.0 if axes == 2 else Plane(Vector3.UP, 2))
	shapes[plane] = 3.0
	if axes == 3:
		shapes[make("CylinderShape", {radius = 1, height = 2})] = 5.0
	for shape in shapes:
		var distance = add_block(shape, xy(1, 1)).get_distance_to(xy(5, 6))
		check_near(distance, shapes[shape], 1e-6, shape.get_class())


func test_shapes_join_cut_and_follow_edits():
	add_spacetime()
	var block = add_block(box(10, 10), xy(0, 0))
	var room = add("RelativisticShape", {shape = ball(2), subtract = true}, block)
	var wing = add("RelativisticShape", {shape = ball(1), position = xy(8, 0)}, block)
	check_near(block.get_distance_to(xy(0.5, 0)), 1.5, 1e-6, "in the room")
	check_near(block.get_distance_to(xy(10, 0)), 1, 1e-6, "beside the wing")
	room.shape.radius = 3
	wing.position = xy(0, 8)
	check_near(block.get_distance_to(xy(0.5, 0)), 2.5, 1e-6, "in a larger room")
	check_near(block.get_distance_to(xy(10, 0)), 5, 1e-6, "where the wing was")
	room.free()
	check_near(block.get_distance_to(xy(0.5, 0)), -4.5, 1e-6, "with no room")


func test_a_block_is_carried_by_its_parent():
	add_spacetime()
	var level = add("Node", {}, spacetime)
	add("RelativisticBlock", {shape = wall(xy(1, 0))}, level)
	var events = log_contacts(add_body(xy(2, 0), xy(-0.5, 0)))
	await run(0.5)
	level.position = xy(1, 0)
	await run(2)
	check_near(events[0].x, 2, 1e-6, "the time of the touch")


func test_a_door_keeps_its_plan_under_a_far_and_turned_parent():
	add_spacetime(10)
	var level = add("Node", {position = xy(3000.3, 700.7)}, spacetime)
	level.call("rotate" if axes == 2 else "rotate_z", 0.7)
	var door = add("RelativisticBlock", {shape = ball(1)}, level)
	door.global_position = xy(0, 0)
	door.move_to(xy(0, 3), 1)
	await run(1.5)
	check_near(door.global_position, xy(0, 3), 2e-3, "the door")


func test_a_body_stands_on_a_floor_and_rides_a_lift():
	add_spacetime(10)
	var up = xy(0, -1 if axes == 2 else 1)
	add_block(wall(up), -up, {pull = 10})
	var lift = add_block(box(4, 1), xy(0, 0), {damping = 1, friction = 1})
	var body = add_body(up * 1.5, xy(0, 0), {radius = 0.5})
	await run(2)
	check(body.is_on_floor(), "it stands")
	check_equal(body.get_contacts()[0].block, lift, "on what")
	lift.move_to(up * 3, 2, 0.5)
	await run(4)
	check_near(lift.position, up * 3, 1e-6, "the lift")
	check_near(body.position, up * (4 - 10 / 2500.0), 1e-5, "the rider")


func test_a_ladder_fits_a_shorter_barn():
	for speed in [0.8, 0.5]:
		add_spacetime()
		var rungs = {contact_points = [xy(-0.5, 0), xy(0.5, 0)]}
		var events = log_contacts(add_body(xy(-2 * speed, 0), xy(speed, 0), rungs))
		await run(2 - 1 / 60.0)
		var barn = add_block(box(9, 9), xy(0, 0), {stiffness = 100})
		add("RelativisticShape", {shape = box(0.7, 1), subtract = true}, barn)
		await run(2 / 60.0)
		check_equal(events.is_empty(), speed == 0.8, "whether 1 fits in 0.7 at %s c" % speed)
		spacetime.free()


func test_a_handler_may_free_anything():
	add_spacetime()
	var block = add_block(wall(xy(1, 0)), xy(0, 0))
	var first = add_body(xy(0.1, 0), xy(-0.5, 0))
	var second = add_body(xy(0.1, 1), xy(-0.5, 0))
	var seen = []
	block.body_entered.connect(func(body): seen.append(body))
	second.contact_ended.connect(func(from, _time, _own): seen.append(from))
	await run(0.22)
	check_equal(seen, [first, second], "those that entered")
	block.free()
	second.contact_ended.connect(func(_from, _time, _own): first.free())
	second.contact_ended.connect(func(_from, _time, _own): spacetime.queue_free())
	await frames(3)
	check_equal(seen[2], null, "a block that has gone")
	check(not is_instance_valid(spacetime), "the handlers ran")


# slow
func test_a_steady_tick_allocates_nothing():
	add_spacetime()
	add_block(wall(xy(0, 1)), xy(0, 0), {pull = 1, damping = 1})
	var door = add_block(ball(0.5), xy(0, 5))
	for i in 20:
		add_body(xy(i, 0.1 + i / 100.0), xy(0, 0))
	var shake = func(): door.thrust = xy(sin(spacetime.time), 0)
	await wait(20, shake)
	var before = ClassDB.class_call_static("CozyPauseListener", "get_heap_allocations")
	await wait(5, shake)
	var after = ClassDB.class_call_static("CozyPauseListener", "get_heap_allocations")
	check_equal(after - before, 0, "allocations, with a door's history full")
