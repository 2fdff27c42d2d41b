extends "res://support/surface_case.gd"
## Joints, areas, characters and contact signals, as their bodies change spaces.


func test_a_cart_keeps_the_twins_speed_through_merges_and_splits():
	add_flat({circumference = 4000, collision_layer = 3})
	var cart = Flat.add_cart(surface, -300, 150)
	var twin = Flat.add_cart(Flat.add_twin(self), -300, 150)
	var sleeper = Flat.add_box(surface, 600, 16, {collision_layer = 0, collision_mask = 2})
	await ticks(60)
	var worst = 0.0
	var meetings = [false]
	for i in 1200:
		await ticks(1)
		worst = maxf(worst, cart[0].linear_velocity.distance_to(twin[0].linear_velocity))
		if meetings[-1] != (Flat.space_of(sleeper) == Flat.space_of(cart[0])):
			meetings.append(not meetings[-1])
	note("%.4f px/s from the twin" % worst)
	check_equal(meetings, [false, true, false], "it met the box and left it")
	check_near(worst, 0, 0.1, "the velocity beside the twin's")
	check_near(Flat.spot(surface, sleeper, 600), Vector2(0, -16), 0.35, "the box")


func test_a_carts_joints_are_no_longer_after_100_laps():
	add_flat({circumference = 2400})
	var cart = Flat.add_cart(surface, 0, 1400)
	# The focus never gives way, so it is the cart that changes its space on each lap.
	surface.focus = Flat.add_box(surface, 1200, 300, {freeze = true})
	Flat.add_box(surface, 1200, 200, {freeze = true})
	await ticks(300)
	var before = _stretch_of(cart)
	var laps = 0
	var moves = 0
	while laps < 100:
		var was = [surface.get_x(cart[0]), Flat.space_of(cart[0])]
		await ticks(1)
		laps += int(surface.get_x(cart[0]) < was[0])
		moves += int(Flat.space_of(cart[0]) != was[1])
		if cart[0].linear_velocity.x < 700:
			return check(false, "it has stopped after %d laps" % laps)
	while Flat.past(surface, cart[0], 1400) < 0:
		await ticks(1)
	note("%d moves; stretch %.4f px, then %.4f px" % [moves, before, _stretch_of(cart)])
	check(moves >= 50, "it changed its space %d times" % moves)
	check_near(_stretch_of(cart), before, 0.01, "the stretch")


func _stretch_of(cart):
	var stretch = func(i):
		return cart[0].to_local(cart[i].global_position) - Vector2(60 * i - 90, 8)
	return maxf(stretch.call(1).length(), stretch.call(2).length())


func test_each_kind_of_joint_works_on_after_a_move():
	add_flat({circumference = 1e9, gravity = 0})
	var twin = Flat.add_twin(self)
	var kinds = {
		PinJoint2D: {softness = 0.1},
		GrooveJoint2D: {length = 60, initial_offset = 20},
		DampedSpringJoint2D: {length = 10, rest_length = 25, stiffness = 30, damping = 0.1},
	}
	var cases = []
	for kind in kinds:
		var x = 2000 * cases.size()
		var build = func(world):
			var weightless = {gravity_scale = 0, can_sleep = false}
			var pair = [0, 50].map(func(it): return Flat.add_box(world, x + it, 500, weightless))
			Flat.join(kind.new(), pair[0], pair[1], kinds[kind])
			pair[1].linear_velocity = Vector2(5, 20)
			return pair
		cases.append([build.call(surface), build.call(twin)])
	for i in 6:
		await ticks(20)
		for case in cases:
			surface.place(
				case[0][0], surface.get_x(case[0][0]) + 1e7, surface.get_height(case[0][0])
			)
	await ticks(20)
	for case in cases:
		var gaps = case.map(func(pair): return pair[1].global_position - pair[0].global_position)
		check_near(gaps[0], gaps[1], 0.1, "from one body to the other")


func test_a_joint_that_is_undone_stays_so():
	add_flat({gravity = 0})
	var pair = [Flat.add_box(surface, 0, 500), Flat.add_box(surface, 50, 500)]
	var joint = Flat.join(PinJoint2D.new(), pair[0], pair[1])
	await ticks(2)
	joint.node_b = ^""
	pair[1].linear_velocity = Vector2(2000, 0)
	await ticks(180)
	check_near(surface.get_x(pair[1]), 6050, 0.1, "the part that was let go")
	check(Flat.space_of(pair[0]) != Flat.space_of(pair[1]), "it has an island of its own")


func test_a_chain_holds_all_round_the_world():
	add_flat({circumference = 2000, gravity = 0})
	var links = []
	for i in 20:
		links.append(
			Flat.add_body(surface, Flat.rectangle(96, 8), 100 * i, 100, {can_sleep = false})
		)
	for i in 20:
		var joint = PinJoint2D.new()
		joint.position.x = -50
		Flat.join(joint, links[i - 1], links[i])
	await ticks(2)
	links[3].apply_central_impulse(Vector2(400, 0))
	await ticks(300)
	for i in 20:
		check_near(links[i].linear_velocity.x, 20, 1, "the speed of link %d" % i)
		check_near(Flat.past(surface, links[i], surface.get_x(links[i - 1])), 100, 1, "its place")


func test_areas_and_contacts_signal_once_across_the_wrap():
	add_flat({circumference = 4e9})
	var area = Flat.put(surface, Flat.shaped(Area2D.new(), Flat.rectangle(100, 20)), 10, 30)
	var slide = {physics_material_override = Flat.material(0), linear_velocity = Vector2(600, 0)}
	var box = Flat.add_box(surface, -2000, 16, slide.merged({contact_monitor = true}))
	box.max_contacts_reported = 8
	var sensor = Flat.shaped(Area2D.new(), Flat.circle(8))
	sensor.position.y = -12
	box.add_child(sensor)
	var wall = Flat.put(
		surface, Flat.shaped(StaticBody2D.new(), Flat.rectangle(64, 200)), 2000, 100
	)
	var heard = []
	for event in ["body_entered", "body_exited", "area_entered", "area_exited"]:
		area.connect(event, func(other): heard.append([event, other]))
	box.body_entered.connect(func(other): heard.append(["touched", other]))
	await ticks(420)
	var expected = [["touched", surface], ["body_entered", box], ["area_entered", sensor]]
	expected += [["area_exited", sensor], ["body_exited", box], ["touched", wall]]
	check_equal(heard, expected, "the signals")


func test_a_character_walks_over_the_wrap_and_is_stopped_by_a_wall():
	add_flat({circumference = 4e9})
	var hero = Flat.put(surface, Flat.shaped(CharacterBody2D.new(), Flat.circle(16)), -3000, 17)
	Flat.put(surface, Flat.shaped(StaticBody2D.new(), Flat.rectangle(64, 200)), 1000, 100)
	var aloft = 0
	for i in 480:
		await ticks(1)
		hero.velocity = Vector2(600, hero.velocity.y + hero.get_gravity().y / 60.0)
		hero.move_and_slide()
		aloft += int(i > 10 and not hero.is_on_floor())
	check_equal(aloft, 0, "the ticks off the floor")
	check_near(Flat.spot(surface, hero), Vector2(952, -16), 0.2, "at the wall")
