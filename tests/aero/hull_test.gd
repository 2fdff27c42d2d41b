extends "res://support/test_case.gd"
## Drag and buoyancy, beside closed forms.


func _height(body):
	return seen(body.global_position).y


func _check_share(found, expected, share, what):
	note("%s: %.4f for %s" % [what, found, expected])
	check_near(found, expected, share * expected, what)


func test_terminal_speeds():
	add("FluidOcean", {position = side(0, -5000)})
	var diver = add("RigidBody", {mass = 80})
	add("FluidHull", {drag_coefficient = 1, reference_area = 0.7 * unit * unit}, diver)
	var ball = add_ball(1, 0.1)
	var spinner = add_ball(1, 0.1, {angular_velocity = pitched(40.0)})
	var steel = add_ball(7850 * 4.0 / 3.0 * PI * pow(0.05, 3), 0.05, {position = side(0, -5001)})
	await wait(25)
	_check_share(-seen(diver.linear_velocity).y, 42.76, 0.01, "a diver")
	_check_share(-seen(ball.linear_velocity).y, 32.83, 0.01, "a ball")
	_check_share(-seen(steel.linear_velocity).y, 4.364, 0.01, "steel in water")
	check_near(spinner.global_position, ball.global_position, 0.01 * unit, "a spinning ball")
	check(size_of(spinner.angular_velocity) < 40, "its spin slows")


func test_draughts_and_the_bobbing_period():
	add_uniform_air({density = 0})
	add("FluidOcean")
	var box = add_box(1000, 2, 0.5, 2, {position = side(0, 0.08)})
	var ball = add_ball(250 * PI / 6, 0.5)
	_check_share(period_of(await trace(4, _height.bind(box))) * step(), 1.004, 0.05, "period")
	await wait(25)
	_check_share(0.25 - _height(box), 0.25, 0.01, "a box's draught")
	# A disc's segment holds a quarter of it at this depth.
	_check_share(0.5 - _height(ball), 0.3264 if axes == 3 else 0.2980, 0.01, "a ball's draught")
	check_near(box.get_node("Hull").get_submerged_fraction(), 0.5, 0.005, "submerged")


func test_drag_never_reverses_a_light_ball():
	add("FluidOcean", {position = side(0, 500)})
	await get_tree().process_frame
	var ball = add_ball(0.1, 0.15, {gravity_scale = 0, linear_velocity = side(10, 0)})
	await ticks(2)
	_check_share(seen(ball.linear_velocity).x, 0.349, 0.01, "after one tick")
	ball.apply_central_impulse(side(1, 0))
	await wait(1, func(): check(seen(ball.linear_velocity).x > 0, "after a blow"))
	var hold = func():
		check(seen(ball.linear_velocity).x > 0, "set on every tick")
		ball.linear_velocity = side(10, 0)
	await wait(1, hold)


func test_a_pushed_light_ball_reaches_its_terminal_speed():
	add("FluidOcean", {position = side(0, 500)})
	var ball = add_ball(0.1, 0.15, {gravity_scale = 0, constant_force = side(2, 0)})
	await wait(2)
	_check_share(seen(ball.linear_velocity).x, sqrt(2 / (500 * 0.47 * PI * 0.0225)), 0.01, "speed")


func test_a_light_crate_never_leaps_and_comes_to_rest():
	add("FluidOcean")
	for scale in [1, 10, 30]:
		Engine.time_scale = scale
		await get_tree().process_frame
		var crates = [0.0, 0.5].map(
			func(tilt):
				return add_box(2, 1, 1, 1, {position = side(0, 3), rotation = pitched(tilt)})
		)
		await ticks(2)
		await wait(40, func(): check(crates.map(_height).max() < 3, "below its drop"))
		for crate in crates:
			check_near(
				crate.linear_velocity, side(0, 0), 0.01 * unit, "at rest, at %d times" % scale
			)
			check_near(0.5 - _height(crate), (2 - AIR) / (1000 - AIR), 2e-4, "draught")
			crate.free()


func test_a_heeled_boat_rights_itself_and_a_tall_one_capsizes():
	add("FluidOcean")
	var boat = add_box(2400, 2, 0.8, 4, {rotation = pitched(PI / 6)})
	var post = add_box(500, 0.5, 4, 0.5, {rotation = pitched(0.05)})
	await wait(40)
	check_near(pitch_of(boat), 0, 0.002, "the boat's heel")
	check_near(absf(pitch_of(post)), PI / 2, 0.1, "the post lies down")


func test_an_airship_finds_its_height_and_lands_on_the_sea():
	Engine.time_scale = 10
	add("FluidAtmosphere")
	add("FluidOcean")
	var ship = add("RigidBody", {mass = 600, position = side(0, 900)})
	var size = Vector2(1600, 600) if axes == 2 else Vector3(8, 8, 16)
	var hull = add("FluidHull", {form = 1, size = size, depth = 6 * unit, density = 1.1117}, ship)
	await wait(1500)
	_check_share(_height(ship), 1000, 0.01, "height")
	hull.density = 1.5
	await wait(600)
	check_near(ship.linear_velocity, side(0, 0), 0.01 * unit, "afloat")
	check_near(hull.get_submerged_fraction(), (1.5 - AIR) / (1000 - AIR), 2e-5, "submerged")


func test_every_solid_shape_displaces_its_volume():
	add_uniform_air({density = 0})
	add("FluidOcean", {position = side(0, 100)})
	var cube = BoxMesh.new().get_faces()
	var triangle = PackedVector2Array([Vector2(0, 0), Vector2(100, 0), Vector2(0, 100)])
	var edges = PackedVector2Array([0, 1, 2, 0, 1, 2].map(func(i): return triangle[i]))
	var rows = [
		["CapsuleShape", {radius = 0.5, height = 2}, PI / 4 + PI / 6],
		["CylinderShape", {radius = 0.5, height = 2}, PI / 2],
		["ConvexPolygonShape", {points = cube}, 1],
		["ConcavePolygonShape", {data = cube}, 1],
	]
	if axes == 2:
		rows = [
			["CapsuleShape", {radius = 50, height = 200}, 1 + PI / 4],
			["ConvexPolygonShape", {points = triangle}, 0.5],
			["ConcavePolygonShape", {segments = edges}, 0.5],
		]
	var exact = {center_of_mass_mode = 1, lock_rotation = true}
	var bodies = rows.map(
		func(row): return add_float(1000 * row[2], make(row[0], row[1]), 1, exact)
	)
	bodies.append(add_box(1500, 1, 1, 1, exact))
	add("CollisionShape", {shape = box_shape(1, 0.5, 1), position = side(3, 0)}, bodies[-1])
	add("CollisionShape", {shape = box_shape(9, 9, 9), disabled = true}, bodies[-1])
	for row in [[1, PI / 6 if axes == 3 else PI / 4], [2, 1.0 if axes == 3 else 0.5]]:
		bodies.append(add_box(1000 * row[1], 3, 3, 1, exact))
		bodies[-1].get_node("Hull").form = row[0]
		bodies[-1].get_node("Hull").set("mesh", BoxMesh.new())
		bodies[-1].get_node("Hull").set("polygon", triangle)
	await wait(2)
	for i in bodies.size():
		check_near(_height(bodies[i]), 0, 1e-3, "body %d weighs as its water does" % i)


func test_a_change_of_shape_or_mass_is_noticed():
	add_uniform_air({density = 0})
	add("FluidOcean")
	var crowd = range(40).map(func(_i): return add_box(1000, 2, 0.5, 2))
	await wait(1)
	crowd[0].get_node("Shape").shape.size *= Vector2(2, 1) if axes == 2 else Vector3(1, 1, 2)
	crowd[1].mass = 1500
	crowd[2].get_node("Shape").position = side(0, -1)
	crowd[2].lock_rotation = true
	await wait(20)
	check_near(
		Vector3(_height(crowd[0]), _height(crowd[1]), _height(crowd[2])),
		Vector3(0.125, -0.125, 1),
		3e-3,
		"heights"
	)
