extends "res://support/test_case.gd"
## Time scale, pause and the field's clock.


func test_time_scale():
	add_system()
	for case in [[10.0, 0.25], [100.0, 6.0]]:
		await get_tree().process_frame
		Engine.time_scale = case[0]
		var ship = add_orbiter(planet, 200)
		check_circle(
			await radius_range(ship, planet, 100 * LAP), 200, case[1], "scale %s" % case[0]
		)


func test_time_scale_may_change_in_flight():
	add_system()
	var ship = add_orbiter(planet, 200)
	for scale in [10.0, 1.0, 0.0, 5.0, 0.1, 10.0, 1.0]:
		Engine.time_scale = scale
		await ticks(50)
	check_circle(await radius_range(ship, planet, LAP), 200, 0.25, "afterwards")


## Godot Physics, with or without us, logs errors if it steps twice with no update of its nodes.
func _engine_survives(pause_in, resume_in):
	var idle = ["_process", "_ready", "deferred from _process"]
	return engine == JOLT or pause_in not in idle or resume_in in idle


func _check_pauses(set_paused):
	var ship = add_orbiter(planet, 200)
	for pause_in in moments():
		for resume_in in moments().filter(func(it): return it != "_integrate_forces"):
			if not _engine_survives(pause_in, resume_in):
				continue
			await run_in(pause_in, set_paused.bind(true))
			var before = [field.time, planet.global_position]
			await ticks(3)
			check_equal([field.time, planet.global_position], before, "paused in " + pause_in)
			await run_in(resume_in, set_paused.bind(false))
			await ticks(3)
	# One lost or doubled tick would move the circle by 0.3 or more.
	check_circle(await radius_range(ship, planet, LAP), 200, 0.05, "afterwards")


func test_a_pause_changes_nothing_whenever_it_starts_and_ends():
	add_system()
	field.process_mode = PROCESS_MODE_PAUSABLE
	await _check_pauses(func(paused): get_tree().paused = paused)


func test_a_field_that_always_processes_still_stops_with_the_physics():
	add_system()
	await _check_pauses(func(paused): get_tree().paused = paused)


func test_a_disabled_level_stands_still_and_then_flies_on():
	var level = add("Node")
	add_system(true, level)
	var ship = add_ship(vec(4200, 0), {}, level)
	field.put_in_orbit(ship)
	for moment in ["_process", "last _physics_process"]:
		await ticks(60)
		await run_in(moment, func(): level.process_mode = PROCESS_MODE_DISABLED)
		var before = field.time
		await ticks(60)
		check_equal(field.time, before, "the clock")
		await run_in(moment, func(): level.process_mode = PROCESS_MODE_INHERIT)
	await ticks(2)
	check_circle(await radius_range(ship, planet, LAP), 200, 0.05, "afterwards")


func test_the_clock_counts_the_engines_steps():
	add_system()
	check_equal(field.time, 0.0, "at the start")
	var drifter = add_ship(
		vec(0, 0), {gravity_scale = 0, can_sleep = false, linear_velocity = vec(1, 0)}
	)
	await ticks(121)
	check_near(field.time, drifter.global_position.x, 1e-4, "time against a body at unit speed")


func test_writing_the_time_moves_the_bodies_at_once():
	add_system()
	field.time = planet.get_year_length() / 4
	check_near(planet.global_position, vec(0, 4000), 1e-3, "a quarter year on")
	field.time = -planet.get_year_length() / 2
	check_near(planet.global_position, vec(-4000, 0), 1e-3, "half a year ago")
	check_near(planet.get_velocity(), vec(0, -100), 1e-3, "velocity")
