extends "res://support/ground_case.gd"
## What has settled on a lift or a conveyor belt goes along with it when it starts.


## A stack of two that has settled on a block of 8 m, high over the ground.
func _add_load(kind):
	var pad = spot(planet, vec(1, 0), 8)
	var block = make_box(kind, 8, {transform = pad})
	planet.add_child(block)
	var crates = [4.5, 5.5].map(func(up): return add_crate(planet, pad.translated_local(aside(0, up))))
	await seconds(3)
	check_equal(field.get_resting_body(crates[1]), planet, "at first it rests on")
	return [block, crates]


## Calls `run` with a velocity that takes a second to reach `speed`, and another to end.
## It covers `4 * speed` in all.
func _ramp(speed, run):
	for i in 301:
		run.call(aside(speed) * min(1, i / 60.0, 5 - i / 60.0))
		await ticks(1)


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
			var run = func(velocity):
				belt.constant_linear_velocity = belt.global_transform.translated(-belt.global_position) * velocity
			await _ramp(speed, run)
			var title = "%s, %s m/s" % [frame, speed]
			check_under(gap(ends, places_of(cargo[1], belt)), 0.1, title + ", slip")
			await _check_settles_again(cargo[1], title)
			viewport.free()
