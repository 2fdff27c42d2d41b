extends "res://support/surface_case.gd"
## Bodies on the wrap, and at the cut of a ring, beside their twins.


func test_a_hit_across_the_wrap_is_the_twins():
	var cases = []
	for circumference in [4000.0, 4e9]:
		for bounce in [0.0, 1.0]:
			for height in [16.0, 300.0]:
				var worlds = [
					Flat.add_surface(self, {circumference = circumference}), Flat.add_twin(self)
				]
				var pairs = worlds.map(_add_hit.bind(bounce, height))
				cases.append(
					{surface = worlds[0], ours = pairs[0], twins = pairs[1], bounce = bounce}
				)
	await ticks(300)
	var worst = 0.0
	for case in cases:
		var speeds = case.ours.map(func(box): return box.linear_velocity.x)
		check_near(speeds[0] + speeds[1], 50, 0.05, "the momentum")
		check_near(speeds[0], 0 if case.bounce else 25, 0.05, "the speed of the first")
		for i in 2:
			var gap = Flat.spot(case.surface, case.ours[i]).distance_to(case.twins[i].position)
			worst = maxf(worst, gap)
	note("%.4f px from the twin" % worst)
	check_near(worst, 0, 0.05, "the distance from the twin")


func _add_hit(world, bounce, height):
	# Boxes that bounce would never lie still on the ground, so those float just over it.
	var floats = bounce > 0 or height > 16
	var slick = {
		physics_material_override = Flat.material(0, bounce), gravity_scale = 0 if floats else 1
	}
	var lift = height + (1 if floats else 0)
	var moving = slick.merged({linear_velocity = Vector2(50, 0)})
	return [Flat.add_box(world, -80, lift, moving), Flat.add_box(world, 16, lift, slick)]


func test_a_stack_and_a_pile_stand_on_the_wrap():
	var stack = range(5).map(func(row): return Vector2(0, 16 + 32 * row))
	var pile = []
	for row in 4:
		for column in 4 - row:
			pile.append(Vector2(34 * column + 17 * row - 51, 16 + 32 * row))
	var cases = []
	for places in [stack, pile]:
		var worlds = [Flat.add_surface(self, {circumference = 4000}), Flat.add_twin(self)]
		var build = func(world):
			return places.map(func(at): return Flat.add_box(world, at.x, at.y, {can_sleep = false}))
		cases.append(
			{surface = worlds[0], ours = build.call(worlds[0]), twins = build.call(worlds[1])}
		)
	await ticks(180)
	for case in cases:
		case.starts = case.ours.map(func(box): return Flat.spot(case.surface, box))
	await ticks(1800)
	var drift = 0.0
	for case in cases:
		for i in case.ours.size():
			var spot = Flat.spot(case.surface, case.ours[i])
			drift = maxf(drift, spot.distance_to(case.starts[i]))
			check_near(spot, case.twins[i].position, 0.1, "beside the twin")
	note("drift %.4f px" % drift)
	check_near(drift, 0, 0.05, "the drift in 30 s")


func test_a_slow_body_moves_far_along_a_huge_planet():
	add_flat({circumference = 4e9, gravity = 0})
	var box = Flat.add_box(surface, 2e9, 100, {can_sleep = false, linear_velocity = Vector2(1, 0)})
	await ticks(1)
	var start = surface.get_x(box)
	await ticks(3600)
	note("%.3f px" % (surface.get_x(box) - start))
	check_near(surface.get_x(box) - start, 60, 0.5, "the way in a minute")


func test_a_kicked_ring_keeps_its_momentum():
	for kick in ["impulse", "velocity"]:
		for kicked in [0, 20, 39]:
			add_flat({circumference = 1280})
			var slick = {physics_material_override = Flat.material(0), can_sleep = false}
			var boxes = range(40).map(func(i): return Flat.add_box(surface, 32 * i, 16, slick))
			await ticks(60)
			if kick == "impulse":
				boxes[kicked].apply_central_impulse(Vector2(50, 0))
			else:
				boxes[kicked].linear_velocity = Vector2(50, 0)
			await ticks(240)
			var speeds = boxes.map(func(box): return box.linear_velocity.x)
			var momentum = speeds.reduce(func(sum, it): return sum + it)
			note("%s on box %d: momentum %.3f" % [kick, kicked, momentum])
			check_near(momentum, 50, 0.5, "the momentum")
			for i in 40:
				var gap = Flat.past(surface, boxes[i], surface.get_x(boxes[i - 1]))
				check(gap > 31, "box %d is not in its neighbour, at %s px" % [i, gap])
			surface.free()


func test_a_push_goes_through_a_row_that_outgrows_a_space():
	add_flat({circumference = 1e6, gravity = 0})
	var loose = {lock_rotation = true, can_sleep = false}
	var bars = range(60).map(
		func(i): return Flat.add_body(surface, Flat.rectangle(400, 32), 400 * i, 100, loose)
	)
	await ticks(2)
	bars[0].apply_central_impulse(Vector2(600, 0))
	await ticks(400)
	check(Flat.space_of(bars[0]) != Flat.space_of(bars[-1]), "it is cut")
	var speeds = bars.map(func(bar): return bar.linear_velocity.x)
	check_near(speeds.reduce(func(sum, it): return sum + it), 600, 6, "the momentum")
	check(speeds[-1] > 5, "the far end moves, at %s" % speeds[-1])
	check(bars.all(func(bar): return absf(bar.position.x) < 8192), "all positions are small")


func test_a_crowded_world_that_is_no_ring_bounces_exactly():
	add_flat({circumference = 2400, gravity = 0})
	var lively = {physics_material_override = Flat.material(0, 1), can_sleep = false}
	var boxes = range(12).map(func(i): return Flat.add_box(surface, 200 * i, 100, lively))
	boxes[0].linear_velocity = Vector2(400, 0)
	await ticks(900)
	var speeds = boxes.map(func(box): return box.linear_velocity.x)
	speeds.sort()
	check_near(speeds[-1], 400, 0.05, "the one that moves, after more than two laps")
	check_near(speeds[-2] - speeds[0], 0, 0.05, "the others")


func test_many_islands_share_spaces_and_never_meet():
	add_flat({circumference = 1e7})
	var boxes = []
	for i in 150:
		var slide = {
			physics_material_override = Flat.material(0), linear_velocity = Vector2(10 * i, 0)
		}
		boxes.append(Flat.add_box(surface, 5e4 * i, 16, slide.merged({can_sleep = false})))
	await ticks(181)
	var spaces = {}
	for i in boxes.size():
		spaces[Flat.space_of(boxes[i])] = true
		check_near(Flat.spot(surface, boxes[i], 5e4 * i), Vector2(30 * i, -16), 0.4, "box %d" % i)
	check(spaces.size() < 10, "%d spaces" % spaces.size())
