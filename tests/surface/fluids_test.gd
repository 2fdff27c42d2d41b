extends "res://support/surface_case.gd"
## Wings, hulls and walkers on a surface.

const RADIUS = 1e5
const DAY = 2000.0


func _add_airy_planet(exit_height):
	add_round(
		{radius = RADIUS, surface_gravity = 980, day_length = DAY}, {exit_height = exit_height}
	)
	add_uniform_air({height = 60_000}, planet)


func test_a_ball_falls_at_its_terminal_speed_on_both_sides():
	_add_airy_planet(5000)
	var ball = Flat.add_body(surface, Flat.circle(10), 2e5, 7000)
	add("FluidHull", {drag_coefficient = 1, reference_area = 1e4, density = 1e6}, ball)
	var worst = {}
	await ticks(180)
	while surface.get_height(ball) > 3000 and field.time < 30:
		var distance = RADIUS + surface.get_height(ball)
		await ticks(1)
		var speed = (distance - RADIUS - surface.get_height(ball)) * 60 / unit
		var weight = (980 * pow(RADIUS / distance, 2) - pow(TAU / DAY, 2) * distance) / unit
		var side = surface.has_body(ball)
		worst[side] = maxf(worst.get(side, 0), absf(speed / sqrt(2 * weight / AIR) - 1))
	note("off by %s" % worst)
	check_equal(worst.size(), 2, "the sides that it fell on")
	check_near(worst.values().max(), 0, 0.01, "the share by which its speed is off")
	check_near(Flat.past(surface, ball, 2e5), 0, 30, "the air turns with the ground")


func test_a_raft_floats_half_under():
	_add_airy_planet(5000)
	add("FluidOcean", {level = 200}, planet)
	var raft = Flat.add_body(surface, Flat.rectangle(200, 40), -3e5, 210, {mass = 100})
	add("FluidHull", {density = 500}, raft)
	await ticks(900)
	check_near(Flat.spot(surface, raft, -3e5).y, -200, 1, "its height")
	check_near(raft.rotation, 0, 0.01, "it lies level")


func test_a_glider_flies_alike_in_the_strip_and_in_orbit():
	var ends = []
	for exit_height in [INF, 19_000, 100]:
		add_round(
			{radius = 2e6, surface_gravity = 980, day_length = 0}, {exit_height = exit_height}
		)
		add_uniform_air({height = 60_000}, planet)
		var glider = add_glider()
		field.focus = glider
		surface.place(glider, 3e6, 19_300)
		await ticks(900)
		check_equal(surface.has_body(glider), exit_height > 100, "it ends on the surface")
		ends.append(Flat.spot(surface, glider, 3e6))
		glider.free()
		field.free()
	note("%s" % [ends])
	check(ends[0].x > 30_000 and ends[0].y < -16_000, "it glides")
	check_near(ends[0], ends[2], 0.005 * ends[2].x, "in the strip, beside all in orbit")
	check_near(ends[1], ends[2], 0.005 * ends[2].x, "by way of both")


func test_a_glider_crosses_the_wrap_of_flat_ground_as_its_twin_flies():
	add_flat({circumference = 4000})
	var twin = add_glider({position = Vector2(0, -5000)})
	var glider = add_glider()
	surface.place(glider, 0, 5000)
	await ticks(601)
	check_near(Flat.spot(surface, glider, twin.position.x).x, 0, 2, "along the ground")
	check_near(surface.get_height(glider), -twin.position.y, 2, "its height")


func test_a_walker_goes_over_the_wrap_of_a_moving_moon():
	add_round({radius = 3000, surface_gravity = 200})
	moon = add("GravityBody", {radius = 900, surface_gravity = 500, orbit_radius = 20_000}, planet)
	surface = Flat.add_surface(moon)
	var slick = Flat.assign(RigidBody2D.new(), {physics_material_override = Flat.material(0)})
	for body in [CharacterBody2D.new(), slick]:
		Flat.put(surface, Flat.shaped(body, Flat.circle(16)), -2000, 17)
		add("SurfaceWalker", {walk_velocity = Vector2(400, 0)}, body)
		await ticks(60)
		var start = surface.get_x(body)
		await ticks(360)
		check_near(Flat.past(surface, body, start + 2400), 0, 24, "the way of " + body.get_class())
		check_near(surface.get_height(body), 16, 0.5, "its height")
		body.free()
