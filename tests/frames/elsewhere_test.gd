extends "res://support/ground_case.gd"
## Prediction, air and water give the same answers in every frame.

const ALL = ["moving", "spinning", "still", "focus"]


func _add_system_in(frame):
	add_bare_system("moving" if frame == "focus" else frame, add_viewport())


func test_a_prediction_comes_true():
	for frame in ALL:
		_add_system_in(frame)
		var ship = add_crate(planet, spot(planet, vec(1, 0), 100))
		field.focus = ship if frame == "focus" else null
		field.set_relative_velocity(ship, vec(3, 25) * metre, planet)
		await seconds(2)
		var start = field.time
		var paths = [field.predict(ship, 30), field.predict_relative(ship, 30, planet)]
		await seconds(30)
		var reached = [ship.global_position, ship.global_position - planet.global_position]
		# A focus changes the frame that a global path was given in.
		for i in range(int(frame == "focus"), 2):
			var miss = paths[i].get_position_at(field.time - start).distance_to(reached[i])
			check_under(miss / metre, 0.1, "%s, %s" % [frame, ["global", "relative"][i]])
		field.get_parent().free()


func test_a_ball_falls_through_the_air_and_floats_alike():
	var ends = {}
	await ticks(1)
	for frame in ALL:
		_add_system_in(frame)
		add(
			"FluidAtmosphere",
			{model = 2, density = 2, wind = aside(3), height = 90 * metre},
			planet
		)
		add("FluidOcean", {level = 5 * metre}, planet)
		var ball = make_ball("RigidBody", 0.5 * metre)
		ball.mass = 500 * 4 / 3.0 * PI * (0.5 * metre / unit) ** 3
		add("FluidHull", {density = 500, drag_coefficient = 5}, ball)
		field.get_parent().add_child(ball)
		field.set_relative_position(ball, vec(160, 0) * metre, planet)
		field.focus = ball if frame == "focus" else null
		await seconds(3)
		var aloft = place_of(ball)
		await seconds(40)
		ends[frame] = [aloft, place_of(ball)]
		check_near(place_of(ball).length(), 105, 0.05, frame + ": half of it is under water")
		field.get_parent().free()
	for frame in ALL.slice(1):
		check_under(ends[frame][0].distance_to(ends.moving[0]), 0.05, frame + ", in the air")
		check_under(ends[frame][1].distance_to(ends.moving[1]), 0.5, frame + ", adrift after 40 s")


## The spin takes a fifth off the weight of the ball, and as much off that of the water.
func test_a_ball_as_dense_as_the_sea_hangs_in_it_on_a_fast_planet():
	await ticks(1)
	for frame in ALL:
		_add_system_in(frame)
		planet.day_length = 45
		add("FluidOcean", {level = 20 * metre}, planet)
		var ball = make_ball("RigidBody", 0.5 * metre)
		ball.mass = 1000 * 4 / 3.0 * PI * (0.5 * metre / unit) ** 3
		add("FluidHull", {density = 1000}, ball)
		field.get_parent().add_child(ball)
		field.focus = ball if frame == "focus" else null
		# A launch allows for the water only once that has acted on the ball.
		for i in 2:
			field.set_relative_position(ball, vec(105, 0) * metre, planet)
			await ticks(2)
		await seconds(5)
		check_under(absf(place_of(ball).length() - 105), 0.05, frame + ": its rise in 5 s")
		field.get_parent().free()


func test_queries_speak_of_the_frame_that_is_shown():
	_add_system_in("still")
	await seconds(5)
	var point = vec(100, 0) * metre
	var spin = TAU / DAY
	check_near(planet.get_surface_velocity(point) / metre, vec(0, 0), 1e-6, "the ground's velocity")
	check_near(field.get_gravity_at(point) / metre, vec(100 * spin * spin - 10, 0), 1e-4, "gravity")
	check_near(field.get_up_at(point), vec(1, 0), 1e-6, "up")
	check_equal(field.get_dominant_body_at(moon.global_position), moon, "the dominant body")
	var ahead = moon.get_position_at(field.time + 2)
	await seconds(2)
	check_near(moon.global_position / metre, ahead / metre, 1e-2, "the moon, as foretold")
