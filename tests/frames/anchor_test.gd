extends "res://support/ground_case.gd"
## The anchor, and changing it.


# slow
func test_a_circle_holds_in_the_anchored_and_the_rotating_frame():
	add_system(false)
	planet.day_length = DAY
	for frame in ["spinning", "still"]:
		use_frame(frame)
		await ticks(2)
		var ships = [add_orbiter(planet, 200), add_orbiter(planet, -200)]
		field.set_relative_velocity(
			ships[1], -field.get_relative_velocity(ships[1], planet), planet
		)
		if axes == 3:
			ships.append(add_ship(vec(0, 200)))
			field.set_relative_velocity(ships[2], Vector3.UP * sqrt(500), planet)
		check_near(planet.global_position, vec(0, 0), 1e-3, "the anchor's place")
		var ranges = await radius_ranges(ships, planet, 20 * LAP)
		for i in ships.size():
			check_circle(
				ranges[i], 200, 0.05, "%s, %s" % [frame, ["prograde", "retrograde", "polar"][i]]
			)
			ships[i].free()


## A world with a flier, a pinned pair, a stack and a walker, which are its `things`.
func _add_twin(frame):
	add_solid_system(frame, add_viewport())
	var things = []
	for x in [250, -250, -252]:
		things.append(add_crate(planet, standing(own_up).translated(vec(x, 0) * metre)))
		field.put_in_orbit(things[-1])
	join(things[1], things[2])
	things += add_stack(planet, vec(0, 1), 3)
	things.append(add_walker(planet.global_transform * spot(planet, vec(0, -1), 0.92)))
	things[-1].get_node("Legs").walk_velocity = aside(2)
	return {field = field, planet = planet, moon = moon, things = things}


func _check_twins(ours, theirs, title):
	var here = places_of(ours.things, ours.planet)
	var there = places_of(theirs.things, theirs.planet)
	for part in [
		["flier", 0, 1, 0.02], ["pair", 1, 3, 0.1], ["stack", 3, 6, 0.02], ["walker", 6, 7, 0.02]
	]:
		var miss = gap(here.slice(part[1], part[2]), there.slice(part[1], part[2]))
		check_under(miss, part[3], "%s, %s" % [title, part[0]])
	ours.field.get_parent().free()
	theirs.field.get_parent().free()


# slow
func test_a_switch_leaves_all_as_in_a_twin():
	for pair in [
		["moving", "still"], ["still", "moving"], ["spinning", "still"], ["moving", "spinning"]
	]:
		var twins = [_add_twin(pair[0]), _add_twin(pair[0])]
		await seconds(3)
		use_frame(pair[1])
		await seconds(10)
		_check_twins(twins[1], twins[0], "%s to %s" % pair)


func test_a_switch_to_the_moon_and_a_shift_of_the_origin_do_too():
	for change in ["the moon", "a focus in flight", "a focus on the ground"]:
		var twins = [_add_twin("still"), _add_twin("still")]
		await seconds(3)
		var changes = []
		field.frame_changed.connect(func(shift, _boost): changes.append(shift))
		field.shift_distance = 50 * metre
		if change == "the moon":
			field.anchor = moon
		else:
			field.focus = twins[1].things[0 if change.ends_with("flight") else -1]
		await seconds(10)
		check(not changes.is_empty(), change + " changed the frame")
		_check_twins(twins[1], twins[0], change)


func test_a_switch_from_any_callback_keeps_a_circle():
	add_system(false)
	planet.day_length = DAY
	var ship = add_orbiter(planet, 200)
	for moment in moments():
		for frame in ["still", "spinning", "moving"]:
			await run_in(moment, use_frame.bind(frame))
			await ticks(3)
	check_circle(await radius_range(ship, planet, LAP), 200, 0.05, "after 27 switches")


func test_the_signal_moves_the_users_own_nodes():
	add_solid_system()
	await seconds(7)
	var flag = add("Marker")
	var boosts = []
	var follow = func(shift, boost):
		flag.global_transform = shift * flag.global_transform
		boosts.append(boost)
	field.frame_changed.connect(follow)
	var centre = field.get_true_position(planet)
	flag.global_position = sun.global_position
	use_frame("still")
	await ticks(1)
	check_near(flag.global_position / metre, sun.global_position / metre, 0.01, "a flag on the sun")
	check_equal(boosts.size(), 1, "signals")
	check_near(boosts[0].length() / metre, 100, 1e-3, "the boost is the planet's speed")
	check_near(true_gap(centre, field.get_true_position(planet)), 100 / 60.0, 1e-3, "its true step")
	check_near(
		field.get_system_transform().origin / metre, sun.global_position / metre, 0.01, "origin"
	)
	check_near(field.from_true(field.to_true(vec(3, 4))), vec(3, 4), 1e-6, "there and back")


func test_a_change_is_not_smeared_by_interpolation():
	if axes == 2:
		return skip("Godot does not tell where a 2D node is drawn")
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 20
	var twin = _add_twin("moving")
	var worst = 0
	var last = []
	for i in 90:
		if i % 20 == 19:
			use_frame(FRAMES[(i / 20 + 2) % 3])
		await frames(1)
		var seen_from = planet.get_global_transform_interpolated().affine_inverse()
		var drawn = twin.things.map(
			func(it): return seen_from * it.get_global_transform_interpolated().origin
		)
		if i > 10:
			worst = max(worst, gap(drawn, last))
		last = drawn
	get_tree().physics_interpolation = false
	# The fliers are the quickest over the ground, at 7 m/s.
	check_under(worst, 7 / 60.0 + 0.05, "the longest stride in a frame")


func test_a_lost_anchor_leaves_the_frame_as_it_was():
	for loss in ["freed", "moved to another world"]:
		add_solid_system("moving", add_viewport())
		field.anchor = moon
		var ship = add_crate(planet, standing(own_up).translated(vec(-200, 0) * metre))
		field.put_in_orbit_around(ship, planet)
		await seconds(1)
		var before = [ship.global_position, ship.linear_velocity]
		if loss == "freed":
			moon.free()
		else:
			expect_message("anchor is Moon, which is in another world")
			moon.reparent(add_viewport())
		await ticks(1)
		check_near(ship.global_position / metre, (before[0] + before[1] / 60) / metre, 0.01, loss)
		var extremes = await radius_range(ship, planet, 20)
		check_circle(extremes / metre, 200, 0.05, loss)
		field.get_parent().free()


func test_bad_input_is_refused():
	add_solid_system()
	for property in ["shift_distance", "far_distance"]:
		for value in [NAN, 0, -1]:
			check_refused(field, property, value)
	var crate = add_stack(planet, vec(1, 0), 1)[0]
	var before = crate.global_position
	for case in [
		["position has 1 numbers", "set_true_position", [crate, [1.0]]],
		["position cannot be", "set_true_position", [crate, [NAN, 0, 0].slice(0, axes)]],
		["node is null", "get_true_position", [null]],
		["is no RigidBody", "set_true_position", [moon, [0, 0, 0].slice(0, axes)]],
		["body is null", "set_relative_position", [crate, vec(0, 0), null]],
		["offset cannot be", "set_relative_position", [crate, vec(INF, 0), planet]],
		["point cannot be", "to_true", [vec(NAN, 0)]],
	]:
		expect_message(case[0])
		field.callv(case[1], case[2])
	check_equal(crate.global_position, before, "the crate's place")
	field.frame_changed.connect(func(_shift, _boost): field.queue_free())
	field.focus = crate
	await ticks(5)
	check(crate.global_position.is_finite(), "it outlives a field that a handler frees")
