extends "res://support/surface_case.gd"
## Hills, digging and queries.


func test_the_three_kinds_of_terrain_add_up():
	add_flat({circumference = 8000})
	check_equal(surface.get_ground_height(123.4), 0.0, "with none")
	surface.height_function = func(x): return 50.0 * sin(TAU * x / 2000.0)
	check_near(surface.get_ground_height(-1500), 50, 1e-6, "a function, on another lap")
	var curve = Flat.assign(Curve.new(), {max_value = 200})
	surface.height_curve = curve
	curve.add_point(Vector2(0, 100))
	check_near(surface.get_ground_height(500), 150, 1e-4, "and a curve that is edited later")
	surface.hill_height = 80
	var hills = range(80).map(func(i): return surface.get_ground_height(1000 * i) - 100)
	check(hills.max() - hills.min() > 10 and hills.max() <= 80 and hills.min() >= -80, "and hills")
	surface.height_function = Callable()
	var box = Flat.add_body(surface, Flat.circle(4), 3000, 400, {lock_rotation = true})
	await ticks(120)
	var ground = surface.get_ground_height(surface.get_x(box))
	check_near(surface.get_height(box), ground + 4, 0.6, "a body lies on the sum")


func test_sliding_boxes_do_not_snag():
	var grounds = {
		"level": func(_x): return 0.0,
		"a slope": func(x): return -0.02 * x,
		"hills": func(x): return 20.0 * sin(x / 250.0),
	}
	for title in grounds:
		add_flat({circumference = 1e6, height_function = grounds[title]})
		var boxes = []
		for i in 20:
			var x = 2e4 * i + 1000 + 13.7 * i
			var slide = {
				physics_material_override = Flat.material(0), linear_velocity = Vector2(400, 0)
			}
			slide.rotation = atan(
				(surface.get_ground_height(x - 1) - surface.get_ground_height(x + 1)) / 2
			)
			boxes.append(Flat.add_box(surface, x, surface.get_ground_height(x) + 16.3, slide))
		var energy = func(box):
			return box.linear_velocity.length_squared() / 2 + 980 * surface.get_height(box)
		var starts = boxes.map(energy)
		var jolt = 0.0
		for tick in 300:
			var speeds = boxes.map(func(box): return box.linear_velocity.x)
			await ticks(1)
			for i in 20:
				jolt = maxf(jolt, speeds[i] - boxes[i].linear_velocity.x)
		var lost = range(20).map(func(i): return (starts[i] - energy.call(boxes[i])) / 80_000).max()
		note(
			(
				"%s: at most %.1f px/s lost in a tick, and %.1f %% of the energy in 5 s"
				% [title, jolt, 100 * lost]
			)
		)
		check(jolt < 20, "on %s, no box loses 5 %% of its speed at once" % title)
		check(boxes.all(func(box): return absf(box.rotation) < 0.2), "none has tumbled")
		surface.free()


func test_a_sleeping_stack_falls_into_a_crater():
	for gravity in [980.0, 30.0]:
		add_flat({circumference = 4e9, gravity = gravity})
		var stack = range(3).map(func(row): return Flat.add_box(surface, 0, 16 + 32 * row))
		await ticks(150)
		check(stack.all(func(box): return box.sleeping), "it sleeps")
		surface.dig(0, 0, 120)
		await ticks(240)
		check(
			stack.all(func(box): return surface.get_height(box) < 0), "all of it is in the crater"
		)
		check(stack.all(func(box): return surface.get_height(box) > -105), "and on its floor")
		surface.free()


func test_a_ball_rolls_through_a_tunnel_across_the_wrap():
	add_flat({circumference = 4000})
	for x in range(-700, 701, 8):
		surface.dig(x, -300, 40)
	var roll = {linear_velocity = Vector2(300, 0), angular_velocity = 300.0 / 16}
	var ball = Flat.add_body(surface, Flat.circle(16), -600, -323.5, roll)
	await ticks(240)
	check(surface.is_solid(0, -250) and not surface.is_solid(0, -300), "it has a roof")
	note("%.1f px/s of 300" % ball.linear_velocity.x)
	check_near(Flat.spot(surface, ball), Vector2(600, 324), 40, "the ball")


func test_a_filled_ledge_bears_a_body_until_it_is_cleared():
	add_flat()
	surface.fill(100, 500, 200)
	var box = Flat.add_box(surface, 100, 720)
	await ticks(90)
	check_near(surface.get_height(box), 716, 0.6, "on top")
	check_near(surface.get_ground_height(100), 700, 0.3, "the highest ground")
	surface.clear_edits()
	await ticks(150)
	check_near(surface.get_height(box), 16, 0.6, "on the ground")


func test_fast_bodies_do_not_pass_through_the_ground():
	add_flat({circumference = 1e6, hill_height = 100})
	var boxes = []
	for i in 20:
		var fall = {linear_velocity = Vector2(0, 3000)}
		boxes.append(Flat.add_box(surface, 7000 * i, 600 + 2.5 * i, fall))
	await ticks(90)
	for box in boxes:
		check(
			not surface.is_solid(surface.get_x(box), surface.get_height(box)), "it is above ground"
		)


func test_queries_go_across_the_wrap_and_between_islands():
	add_flat({circumference = 4e9, gravity = 0})
	var near = Flat.add_box(surface, -30_000, 100)
	var far = Flat.add_box(surface, 30_000, 100, {collision_layer = 2})
	if is_threaded:
		# Godot then lets no ray into a space before its first physics frame.
		await ticks(2)
	for moment in ["before any tick", "later"]:
		var hit = surface.intersect_ray(-30_000, 100, Vector2(90_000, 0))
		check_equal([hit.get("collider"), hit.get("normal")], [far, Vector2.LEFT], moment)
		check_near(hit.get("x", 0), 29_984, 0.01, "where")
		check_equal(
			surface.intersect_ray(40_000, 100, Vector2(-90_000, 0), 1).get("collider"),
			near,
			"a mask"
		)
		hit = surface.intersect_ray(-100, 100, Vector2(300, 200))
		check_equal(hit.get("collider"), surface, "ground that no body is near")
		check_near(Vector2(hit.x, hit.height), Vector2(50, 0), 1e-3, "where")
		check_equal(surface.intersect_ray(0, 100, Vector2(0, -500)), {}, "the sky")
		check_equal(surface.intersect_shape(Flat.circle(30), 30_040, 100), [far], "a shape")
		check_equal(
			surface.intersect_shape(Flat.circle(110), -30_000, 100), [near, surface], "with ground"
		)
		await ticks(3)


func test_godots_own_ray_works_round_the_focus():
	add_flat({circumference = 4e9, gravity = 0})
	surface.focus = Flat.add_box(surface, -100, 100)
	var other = Flat.add_box(surface, 100, 100)
	var ray = Flat.assign(RayCast2D.new(), {target_position = Vector2(300, 0)})
	surface.focus.add_child(ray)
	await ticks(3)
	check_equal(ray.get_collider(), other, "what it sees across the wrap")
	surface.free()
	var gravity = PhysicsServer2D.area_get_param(space(), PhysicsServer2D.AREA_PARAM_GRAVITY)
	check_equal(gravity, 980.0, "the world's gravity afterwards")


func test_memory_follows_the_bodies_and_a_steady_tick_asks_for_none():
	add_round({radius = 6e8, day_length = 0}, {hill_height = 20})
	var box = Flat.add_box(surface, 0, 60, {can_sleep = false})
	surface.focus = box
	field.focus = box
	await ticks(400)
	var before = [pause_listener().get_heap_bytes(), pause_listener().get_heap_allocations()]
	await ticks(60)
	check_equal(pause_listener().get_heap_allocations() - before[1], 0, "allocations in a second")
	for i in 100:
		surface.place(box, 3e7 * i, 60)
		await ticks(2)
	var bytes = pause_listener().get_heap_bytes()
	check_near(bytes, before[0], 30_000, "the bytes after a hundred places")
