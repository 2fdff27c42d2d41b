extends "res://support/relativity_kit.gd"
## Thrust, boosts, clocks and sight, against closed forms.


func test_thrust_gives_the_reference_values():
	add_spacetime(1, {clock = 1})
	spacetime.observer = add_body(xy(0, 0), xy(0, 0), {thrust = xy(1, 0)})
	await frames(60)
	check_near(spacetime.observer.proper_time, 1, 1e-9, "the observer's clock")
	check_near(spacetime.time, 1.175201194, 1e-6, "the world's clock")
	check_near(spacetime.observer.position, xy(0.543080635, 0), 1e-6, "position")
	check_near(spacetime.observer.velocity, xy(0.761594156, 0), 1e-6, "velocity")

	spacetime.time = 0
	var body = add_body(xy(0, 0), xy(0.6, 0), {thrust = xy(0, 1)})
	spacetime.observer = body
	await frames(60)
	check_near(spacetime.time, 1.469001492, 1e-6, "the world's clock, sideways")
	check_near(body.position, xy(0.881400895, 0.543080635), 1e-6, "position")
	check_near(body.proper_velocity, xy(1.157310476, 1.175201194), 1e-6, "proper velocity")
	check_near(turn_of(body), -0.305675523, 1e-6, "turn")


func test_boosts_at_a_right_angle_turn_a_body():
	add_spacetime()
	for row in [[0.6, 0.8, 0.64, -0.330297354829], [0.9, 0.9, 0.392300905, -0.748679906843]]:
		var body = add_body(xy(0, 0), xy(0, 0))
		body.boost(xy(row[0], 0))
		body.boost(xy(0, row[1]))
		await run(0.1)
		check_near(body.velocity, xy(row[0], row[2]), 1e-6, "velocity")
		check_near(turn_of(body), row[3], 1e-6, "turn")


func test_a_lap_turns_a_body_back_by_a_quarter():
	add_spacetime()
	var body = add_body(xy(0, 0), xy(0.6, 0))
	for corner in range(1, 601):
		var next = Vector2.from_angle(TAU * corner / 600) * 0.6
		var kick = spacetime.add_velocities(-body.velocity, xy(next.x, next.y))
		var own = Vector2(kick.x, kick.y).rotated(-turn_of(body))
		body.boost(xy(own.x, own.y))
		await frames(1)
	note("a lap of 600 boosts turns it by %.6f" % turn_of(body))
	check_near(turn_of(body), -PI / 2, 1e-4, "turn")


func test_spin_steers_by_the_body_s_own_clock():
	add_spacetime()
	var body = add_body(xy(0, 0), xy(0.8, 0), {spin = 1.0 if axes == 2 else Vector3.BACK})
	await run(2)
	check_near(turn_of(body), 1.2, 1e-6, "turn")


func test_the_traveller_ages_less():
	add_spacetime()
	var home = add_body(xy(0, 0), xy(0, 0))
	var twin = add_body(xy(0, 0), xy(0.8, 0))
	await run(5)
	twin.velocity = xy(-0.8, 0)
	await run(5)
	check_near(twin.position, xy(0, 0), 1e-6, "back home")
	check_near(twin.proper_time / home.proper_time, 0.6, 1e-6, "its share of the time")


# slow
func test_an_hour_of_thrust_keeps_to_the_closed_form():
	add_spacetime(10)
	var body = add_body(xy(0, 0), xy(0, 0), {thrust = xy(10, 0)})
	await run(3600)
	check_near(body.proper_velocity.x / (10 * spacetime.time), 1, 1e-6, "u over αt")
	check_near(body.proper_time, asinh(spacetime.time), 1e-6, "its clock")


func test_children_are_contracted():
	add_spacetime()
	var body = add_body(xy(0, 0), xy(0.8, 0))
	var corner = add("Node", {position = xy(1, 1)}, body)
	await run(1)
	check_near(corner.global_position, xy(0.8 + 0.6, 1), 1e-6, "a corner")
	check_near(body.get_gamma(), 1 / 0.6, 1e-6, "gamma")


func test_a_script_can_move_turn_and_copy_a_fast_body():
	add_spacetime()
	var body = add_body(xy(0, 0), xy(0.6, 0.6))
	await run(0.5)
	body.position = xy(5, 0)
	check_near(turn_of(body), 0, 1e-9, "turn after a move")
	body.call("rotate" if axes == 2 else "rotate_z", 0.3)
	await run(0.5)
	check_near(body.position, xy(5.3, 0.3), 1e-6, "position")
	check_near(turn_of(body), 0.3, 1e-5, "turn")
	var copy = body.duplicate()
	spacetime.add_child(copy)
	check_near(turn_of(copy), 0.3, 1e-5, "the copy's turn")
	body.reparent(add("Node", {position = xy(2, 1)}, spacetime))
	await run(1)
	check_near(body.global_position, xy(5.9, 0.9), 1e-5, "under another parent")
	check_near(body.proper_time, 2 * sqrt(0.28), 1e-6, "its clock")


func test_set_up_may_come_in_any_order():
	add_spacetime(10)
	var level = add("Node", {}, spacetime)
	var body = add("RelativisticBody", {}, level)
	body.velocity = xy(6, 0)
	spacetime.light_speed = 7.5
	level.position = xy(0, 3)
	check_near(body.get_gamma(), 1 / 0.6, 1e-6, "gamma before any tick")
	await run(1)
	check_near(body.global_position, xy(6, 3), 1e-5, "position")


func test_pause_and_disabling_stop_a_body():
	add_spacetime(1, {process_mode = PROCESS_MODE_PAUSABLE})
	var body = add_body(xy(0, 0), xy(0.5, 0))
	await run(1)
	get_tree().paused = true
	await frames(10)
	get_tree().paused = false
	body.process_mode = PROCESS_MODE_DISABLED
	await run(1)
	body.process_mode = PROCESS_MODE_INHERIT
	await run(1)
	check_near(body.position, xy(1, 0), 1e-6, "two of three seconds")


func test_queries_transform_events_and_add_velocities():
	add_spacetime(10)
	var event = spacetime.transform_event(2, xy(30, 4), xy(6, 0))
	check_near(event.time, 1.25 * (2 - 1.8), 1e-6, "time")
	check_near(event.position, xy(1.25 * (30 - 12), 4), 1e-5, "position")
	check_near(spacetime.add_velocities(xy(6, 0), xy(0, 8)), xy(6, 6.4), 1e-5, "the sum")


func test_the_observer_sees_aberration_doppler_and_the_past():
	add_spacetime()
	spacetime.observer = add_body(xy(0, 0), xy(0.6, 0))
	for row in [[xy(3, 0), 2], [xy(-3, 0), 0.5], [xy(0, 3), 1.25]]:
		var seen = spacetime.observe(add("Node", {position = row[0]}))
		check_near(seen.doppler, row[1], 1e-6, "doppler")
		check_near(seen.proper_time, -3, 1e-6, "its clock")
	var marker = add("Node", {position = xy(0, 3)})
	var angle = spacetime.observe(marker).position.angle_to(xy(1, 0))
	check_near(rad_to_deg(absf(angle)), 53.130102354, 1e-4, "aberration")
	var door = add("Node", {position = xy(5, 0)}, add_block(ball(0.1), xy(0, 9)))
	check_near(spacetime.locate(door).position, xy(4, 9), 1e-5, "on the map")
	check_near(spacetime.locate(door).proper_time, 3, 1e-6, "its clock on the map")


func test_the_observer_s_clock_keeps_pace_through_bounces():
	add_spacetime(1, {clock = 1})
	add_block(wall(xy(1, 0)), xy(-1, 0))
	add_block(wall(xy(-1, 0)), xy(1, 0))
	spacetime.observer = add_body(xy(0, 0), xy(0.8, 0))
	await frames(600)
	check_near(spacetime.observer.proper_time, 10, 1e-6, "ten seconds of the game")
