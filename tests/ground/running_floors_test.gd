extends "res://support/ground_case.gd"
## What rests on a lift or a conveyor belt goes along with it when it starts.


## A block of 8 m, high over the ground.
func _add_block(kind):
	var block = make_box(kind, 8, {transform = spot(planet, vec(1, 0), 8)})
	planet.add_child(block)
	return block


## A block, and a stack of two that has settled on it.
func _add_load(kind):
	var block = _add_block(kind)
	var pad = block.transform
	var poses = [4.5, 5.5].map(func(up): return pad.translated_local(aside(0, up)))
	var crates = poses.map(func(pose): return add_crate(planet, pose))
	await seconds(3)
	check_equal(field.get_resting_body(crates[1]), planet, "at first it rests on")
	return [block, crates]


## Calls `run` with a velocity that takes a second to reach `speed`, and another to end.
## It covers `4 * speed` in all.
func _ramp(speed, run):
	for i in 301:
		run.call(aside(speed) * min(1, i / 60.0, 5 - i / 60.0))
		await ticks(1)


func _run_belt(velocity, belt):
	var axes_only = belt.global_transform.translated(-belt.global_position)
	belt.constant_linear_velocity = axes_only * velocity


## A block, and a character and a rigid walker on it.
func _add_walkers(kind):
	var block = _add_block(kind)
	var over = func(right): return block.global_transform.translated_local(aside(right, 4.92))
	var walkers = [add_walker(over.call(-2)), add_walker(over.call(0), "RigidBody")]
	field.put_on_ground(walkers[1], planet)
	await seconds(1)
	return [block, walkers]


func _count_ticks_aloft(walkers, count):
	var aloft = 0
	for i in count:
		await ticks(1)
		aloft += walkers.filter(func(it): return not it.get_node("Legs").is_on_floor()).size()
	return aloft


func _check_settles_again(crates, title):
	await seconds(4)
	check_equal(field.get_resting_body(crates[1]), planet, title + ": at last it rests on")


func test_cargo_rides_a_platform():
	for frame in FRAMES:
		for speed in [0.1, 0.7]:
			var viewport = add_viewport()
			add_solid_system(frame, viewport)
			var cargo = await _add_load("AnimatableBody")
			var platform = cargo[0]
			var start = places_of(cargo[1], platform)
			var way = [platform.transform]
			var slide = func(velocity):
				way[0] = way[0].translated_local(velocity / 60)
				platform.transform = way[0]
			await _ramp(speed, slide)
			var title = "%s, %s m/s" % [frame, speed]
			check_under(gap(start, places_of(cargo[1], platform)), 0.1, title + ", slip")
			await _check_settles_again(cargo[1], title)
			viewport.free()


func test_cargo_rides_a_belt_that_a_script_sets_on_every_tick():
	for frame in FRAMES:
		for speed in [0.1, 0.7]:
			var viewport = add_viewport()
			add_solid_system(frame, viewport)
			var cargo = await _add_load("StaticBody")
			var belt = cargo[0]
			var ends = places_of(cargo[1], belt).map(func(it): return it + aside(4 * speed) / metre)
			await _ramp(speed, _run_belt.bind(belt))
			var title = "%s, %s m/s" % [frame, speed]
			check_under(gap(ends, places_of(cargo[1], belt)), 0.1, title + ", slip")
			await _check_settles_again(cargo[1], title)
			viewport.free()


func test_walkers_and_cargo_ride_a_lift_that_a_physics_tween_moves():
	for frame in FRAMES:
		var viewport = add_viewport()
		add_solid_system(frame, viewport)
		var scene = await _add_walkers("AnimatableBody")
		var lift = scene[0]
		var riders = scene[1] + [add_crate(planet, lift.transform.translated_local(aside(2, 4.5)))]
		await seconds(2)
		var start = places_of(riders, lift)
		var tween = lift.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
		var end = lift.transform * aside(4, 4)
		tween.tween_property(lift, "position", end, 4).set_trans(Tween.TRANS_SINE)
		check_equal(await _count_ticks_aloft(scene[1], 270), 0, frame + ": ticks off the floor")
		check_under(gap(start, places_of(riders, lift)), 0.1, frame + ", slip")
		viewport.free()


func test_a_pause_and_a_pose_that_is_set_again_move_nobody_on_a_lift():
	add_solid_system()
	var scene = await _add_walkers("AnimatableBody")
	var start = places_of(scene[1])
	await get_tree().process_frame
	get_tree().paused = true
	await get_tree().process_frame
	get_tree().paused = false
	for i in 60:
		await ticks(1)
		scene[0].transform = scene[0].transform
	check_under(gap(start, places_of(scene[1])), 0.01, "slip")


func test_walkers_fall_straight_down_when_their_lift_is_freed():
	for frame in FRAMES:
		var viewport = add_viewport()
		add_solid_system(frame, viewport)
		var scene = await _add_walkers("AnimatableBody")
		var ends = places_of(scene[1]).map(func(it): return it.normalized() * 100.9)
		scene[0].queue_free()
		await seconds(3)
		# The Coriolis force takes a fall of 12 m aside by 0.7 m, less what air control takes.
		check_under(gap(ends, places_of(scene[1])), 0.8, frame + ", from the spot below")
		viewport.free()


func test_a_belt_carries_walkers():
	for frame in FRAMES:
		var viewport = add_viewport()
		add_solid_system(frame, viewport)
		var scene = await _add_walkers("StaticBody")
		var belt = scene[0]
		var ends = places_of(scene[1], belt).map(func(it): return it + aside(2.8) / metre)
		await _ramp(0.7, _run_belt.bind(belt))
		await ticks(10)
		check_under(gap(ends, places_of(scene[1], belt)), 0.1, frame + ", slip")
		viewport.free()


func test_walkers_that_lean_on_a_wall_are_on_their_floor():
	add_solid_system()
	var scene = await _add_walkers("StaticBody")
	var pose = scene[0].transform.translated_local(aside(2, 5))
	planet.add_child(make_box("StaticBody", 2, {transform = pose}))
	scene[1][1].get_node("Legs").walk_velocity = aside(3)
	check_equal(await _count_ticks_aloft(scene[1], 120), 0, "ticks off the floor")
	# It touches at 0.6 m. Godot Physics lets it in by 1 cm, and by the 5 cm of each tick's stride.
	check_near(place_of(scene[1][1], scene[0]).x, 0.63, 0.035, "it is at the wall")
