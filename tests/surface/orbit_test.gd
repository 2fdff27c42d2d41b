extends "res://support/surface_case.gd"
## Flight over a planet's surface, and between it and orbit.
##
## The reference shots were integrated in the round frame by another program.

const SHOTS = [
	{velocity = Vector2(0, -100), time = 21.507219, x = 28.591924},
	{velocity = Vector2(150, -150), time = 42.960705, x = 5468.952584},
	{velocity = Vector2(-150, -150), time = 50.628203, x = -5874.631279},
]
const GHOST = {collision_mask = 0, collision_layer = 0}


func test_the_reference_shots_land_where_they_should():
	await _check_shots(INF)


func test_so_they_do_by_way_of_orbit():
	await _check_shots(300)


func _check_shots(exit_height):
	add_round({}, {exit_height = exit_height})
	var exits = []
	surface.body_exited.connect(exits.append)
	var bodies = SHOTS.map(func(it): return _shoot(it.velocity))
	var lasts = SHOTS.map(func(_it): return Vector2.ZERO)
	var landed = {}
	while landed.size() < 3 and field.time < 60:
		await ticks(1)
		for i in range(3).filter(func(it): return it not in landed):
			var spot = Flat.spot(surface, bodies[i])
			if spot.y > 0:
				var share = lasts[i].y / (lasts[i].y - spot.y)
				landed[i] = [lerpf(lasts[i].x, spot.x, share), field.time - (1 - share) / 60]
			lasts[i] = spot
	check_equal(exits.size(), 0 if is_inf(exit_height) else 3, "those that were in orbit")
	for i in 3:
		note("%.7f of the range" % absf(landed[i][0] / SHOTS[i].x - 1))
		check_near(landed[i][0], SHOTS[i].x, 1e-4 * absf(SHOTS[i].x), "the landing")
		check_near(landed[i][1], SHOTS[i].time, 1e-4 * SHOTS[i].time, "the time of flight")


func _shoot(velocity, properties = GHOST):
	return Flat.add_box(surface, 0, 0, properties.merged({linear_velocity = velocity}))


func test_the_reference_shot_feels_a_stars_tide():
	for exit_height in [INF, 300]:
		field = add("CozyGravityField", {mode = 1})
		sun = add("GravityBody", {radius = 1e5, gm = 2.5e11}, field)
		var rail = {radius = 1e4, gm = 1e9, day_length = -TAU / 0.002, orbit_radius = 1e6}
		planet = add("GravityBody", rail.merged({orbit_reversed = true}), sun)
		surface = Flat.add_surface(planet, {exit_height = exit_height})
		var shot = _shoot(Vector2(150, -150))
		await fly_until(30)
		var expected = Vector2(3748.334351, -1306.371881)
		note("%.3f px off" % Flat.spot(surface, shot).distance_to(expected))
		check_near(Flat.spot(surface, shot), expected, 0.37, "after 30 s")
		field.free()


# slow
func test_a_jointed_craft_passes_the_exit_50_times_and_gains_nothing():
	add_round({radius = 3000, surface_gravity = 3000, day_length = 60}, {exit_height = 600})
	var craft = _add_dumbbell(0, 400)
	# An ellipse from a height of 400 to one of 900.
	var speed = sqrt(planet.gm * (2 / 3400.0 - 1 / 3650.0))
	var loner = Flat.add_box(surface, 9000, 400, GHOST)
	for part in craft + [loner]:
		part.linear_velocity.x = 3000 * (speed / 3400 - TAU / 60)
	var passes = [0]
	for event in [surface.body_exited, surface.body_entered]:
		event.connect(func(body): passes[0] += int(body != loner))
	var expected = -planet.gm / (2 * 3650.0)
	var stretch = 0.0
	var energies = []
	var alone = []
	while passes[0] < 200 and field.time < 500:
		await ticks(1)
		stretch = maxf(stretch, absf(craft[0].position.distance_to(craft[1].position) - 40))
		check_equal(surface.has_body(craft[0]), surface.has_body(craft[1]), "it goes whole")
		if surface.get_height(craft[0]) < 450:
			energies.append((energy_of(craft[0]) + energy_of(craft[1])) / (2 * expected))
		if surface.get_height(loner) < 450:
			alone.append(energy_of(loner) / expected)
	note("energy %.6f, then %.6f; stretch %.3f px" % [energies[1], energies[-1], stretch])
	check_equal(passes[0], 200, "the signals of two bodies")
	# The energy is negative, so a gain makes these smaller. Godot's pin takes some as it flexes.
	note("at the most %.6f; a single box %.6f, then %.6f" % [energies.min(), alone[1], alone[-1]])
	check(energies.min() > energies[1] - 1e-4 and energies[-1] > energies[1], "it gains nothing")
	check_near(energies[-1], energies[1], 1e-3, "its energy")
	check_near(alone[-1], alone[1], 1e-4, "that of a single box")
	# Tides set it spinning, which stretches any of Godot's pins a little.
	check_near(stretch, 0, 0.3, "the greatest stretch of its joint")
	for part in craft:
		Flat.assign(part, {linear_velocity = Vector2.ZERO, angular_velocity = 0, gravity_scale = 0})
	await ticks(30)
	check_near(craft[0].position.distance_to(craft[1].position), 40, 0.01, "its length at rest")


func _add_dumbbell(x, height):
	var pair = [-20, 20].map(func(it): return Flat.add_box(surface, x + it, height, GHOST))
	Flat.join(PinJoint2D.new(), pair[0], pair[1])
	return pair


func test_a_craft_that_hovers_at_the_exit_does_not_flicker():
	add_round({}, {exit_height = 300})
	var craft = _add_dumbbell(0, 299)
	var passes = []
	surface.body_exited.connect(passes.append)
	surface.body_entered.connect(passes.append)
	var crossings = 0
	for i in 1200:
		var height = surface.get_height(craft[0])
		await ticks(1)
		for part in craft:
			var up = Vector2.UP if surface.has_body(part) else part.position.normalized()
			var sinking = (height - surface.get_height(craft[0])) * 60
			part.apply_central_force(
				up * (9.4 + 4 * (300 + 3 * sin(field.time) - height) + 3 * sinking)
			)
		crossings += int((height < 300) != (surface.get_height(craft[0]) < 300))
	check(crossings >= 5, "it crossed %d times" % crossings)
	check_equal(passes, craft, "each part left once")


func test_angle_spin_and_camera_carry_over():
	add_round({radius = 2000, surface_gravity = 100, day_length = 50}, {exit_height = 200})
	var shot = _shoot(Vector2(150, -260), GHOST.merged({angular_velocity = 0.3}))
	surface.focus = shot
	var spin = 0.3 + TAU / 50 + 150 / 2000.0
	var track = []
	var sides = {}
	await ticks(1)
	while surface.get_height(shot) >= 0:
		await get_tree().process_frame
		var camera = get_viewport().get_camera_2d()
		var upright = TAU * (field.time / 50 + surface.get_x(shot) / surface.circumference)
		var angle = shot.rotation + (upright if surface.has_body(shot) else 0.0)
		check_near(angle_difference(angle, spin * field.time), 0, 1e-3, "its angle in the world")
		check_near(angle_difference(camera.global_rotation, upright), 0, 1e-4, "the camera's")
		sides[surface.has_body(shot)] = true
		track.append(camera.global_position)
	check_equal(sides.size(), 2, "it was on both sides")
	for i in range(2, track.size()):
		check_near(
			track[i] - 2 * track[i - 1] + track[i - 2], Vector2.ZERO, 0.04, "the camera's jerk"
		)


func test_a_ship_from_elsewhere_lands_on_a_moving_moon():
	for motion in [0, 1]:
		add_round({radius = 3000, surface_gravity = 200})
		field.motion = motion
		var rail = {radius = 600, surface_gravity = 80, orbit_radius = 20_000, day_length = 200}
		moon = add("GravityBody", rail, planet)
		var dust = Flat.add_surface(moon)
		var rock = Flat.add_box(surface, 5, 16)
		var ship = Flat.assign(
			Flat.shaped(RigidBody2D.new(), Flat.rectangle(32, 32)), {name = "Ship"}
		)
		ship.position = moon.global_position + Vector2(0, -720)
		add_child(ship)
		field.set_relative_velocity(ship, Vector2.ZERO, moon)
		await ticks(420)
		check(
			dust.has_body(ship) and not surface.has_body(ship) and ship.sleeping,
			"it rests on the moon"
		)
		check_equal(field.get_resting_body(ship), moon, "the field knows that")
		check_near(dust.get_height(ship), 16, 0.5, "on its ground")
		check_near(Flat.spot(surface, rock), Vector2(5, -16), 0.5, "the rock on the planet")
		field.free()
		check(ship.position.length() > 15_000, "it is left in space where the moon was")
		ship.free()


func test_prediction_and_launching_work_on_the_surface():
	add_round({}, {exit_height = 3000})
	var shot = _shoot(Vector2(150, -150))
	var orbiter = Flat.add_box(surface, 0, 2000, GHOST)
	field.put_in_orbit(orbiter)
	await ticks(60)
	var path = field.predict(shot, 60)
	var start = field.time
	await fly_until(30)
	var expected = surface.get_point(3747.739440, 1307.544864)
	check_near(path.get_position_at(30 - start), expected, 0.1, "the predicted place")
	check_near(surface.get_height(orbiter), 2000, 0.05, "a circular orbit")
	check_near(orbiter.linear_velocity.x, 260.562612, 0.01, "its speed")
	check_equal(field.get_dominant_body(orbiter), planet, "its dominant body")


func test_warp_carries_what_rests_and_stops_for_what_comes_down():
	add_round({radius = 3000, surface_gravity = 200, day_length = 100})
	var rock = Flat.add_box(surface, 1000, 16)
	await ticks(60)
	field.time_warp = 1000
	await ticks(30)
	check(field.time > 400, "time has leapt to %s" % field.time)
	check_near(Flat.spot(surface, rock, 1000), Vector2(0, -16), 0.5, "the rock")
	var ship = add_ship(Vector2(0, -30_000))
	await ticks(30)
	check_equal(field.time_warp, 1.0, "the warp")
	check(
		surface.get_height(ship) > 285 and surface.get_height(ship) < 2500,
		"it stopped above the surface"
	)
	await ticks(125)
	field.time_warp = 1000
	await ticks(2)
	check(surface.has_body(ship) and field.time_warp == 1, "a body that falls there stops it too")


func test_the_fields_frame_follows_a_body_on_a_huge_planet():
	add_round({radius = 6e8, surface_gravity = 980, day_length = 86_400}, {exit_height = 1000})
	var craft = Flat.add_box(surface, 1e9, 16, {linear_velocity = Vector2(0, -2000)})
	field.focus = craft
	surface.focus = craft
	var peak = 0.0
	for i in 220:
		await ticks(1)
		peak = maxf(peak, surface.get_height(craft))
	var gravity = 980 - pow(TAU / 86_400, 2) * 6e8
	check_near(peak, 16 + 2000 * 2000 / (2 * gravity), 0.5, "the top of a throw through orbit")
	check_near(Flat.past(surface, craft, 1e9), 0, 1, "it comes straight down")
	check(surface.has_body(craft), "and is back")
	check(
		get_viewport().get_camera_2d().global_position.length() < 2e4,
		"the picture is near the origin"
	)
