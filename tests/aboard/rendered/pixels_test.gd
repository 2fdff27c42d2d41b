extends "res://support/aboard_kit.gd"
## Particles under a focus, measured in pixels. The camera looks along -Z, and rides with the ship.

const SIZE = 200
const METRES_ACROSS = 40.0

var _screen = SubViewport.new()


func _enter_tree():
	_screen.size = Vector2i(SIZE, SIZE)
	_screen.world_2d = World2D.new()
	_screen.own_world_3d = true
	_screen.transparent_bg = true
	_screen.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(_screen)


## Puffs that leave toward the ship's -X at 10 m/s, and live for a second.
func _make_emitter(kind):
	var emitter = make(kind + "Particles", {amount = 40, lifetime = 1.0, fixed_fps = 0})
	var jet = {spread = 0, initial_velocity_min = 10 * metre, initial_velocity_max = 10 * metre}
	jet.merge({direction = aside(-1) / metre, gravity = aside(0)})
	var settings = emitter
	if kind == "GPU":
		settings = ParticleProcessMaterial.new()
		emitter.process_material = settings
		jet.merge({direction = Vector3.LEFT, gravity = Vector3.ZERO}, true)
	for key in jet:
		settings.set(key, jet[key])
	if axes == 3:
		emitter.set("mesh" if kind == "CPU" else "draw_pass_1", BoxMesh.new())
	else:
		var image = Image.create(32, 32, false, Image.FORMAT_RGB8)
		emitter.texture = ImageTexture.create_from_image(image)
	return emitter


func _add_ship_with_exhaust(kind):
	if is_instance_valid(stage):
		stage.free()
	stage = add("Node", {}, _screen)
	add_bare_system("moving", stage)
	hull = add_ship(planet.global_position + vec(ORBIT, 0) * metre, {}, stage)
	var camera = add("Camera", {}, hull)
	if axes == 2:
		camera.zoom = Vector2.ONE * SIZE / METRES_ACROSS / metre
	else:
		camera.set_orthogonal(METRES_ACROSS, 1, 200)
		camera.position.z = 100
	var emitter = _make_emitter(kind)
	hull.add_child(emitter)
	field.focus = hull
	return add("CozyParticleFrame", {}, emitter)


## The middle of all that is drawn, in metres right of and above the ship. NAN if there is nothing.
func _middle_of_picture():
	await RenderingServer.frame_post_draw
	var used = Rect2(_screen.get_texture().get_image().get_used_rect())
	var middle = (used.get_center() / SIZE - Vector2.ONE / 2) * Vector2(1, -1) * METRES_ACROSS
	return middle if used.has_area() else Vector2.ONE * NAN


func _check_through_shifts(expected, what):
	var shifts = [0]
	field.frame_changed.connect(func(_shift, _boost): shifts[0] += 1)
	await seconds(1.2)
	var worst = 0.0
	for tick in 90:
		var error = (await _middle_of_picture()).distance_to(expected)
		worst = INF if is_nan(error) else maxf(worst, error)
	check(shifts[0] > 0, what + ": the frame has changed")
	check_under(worst, 0.7, what)


func test_exhaust_in_vacuum_points_aft_and_outlives_a_change_of_frame():
	for kind in ["CPU", "GPU"]:
		_add_ship_with_exhaust(kind)
		field.shift_distance = 20 * metre
		field.put_in_orbit(hull)
		await _check_through_shifts(Vector2(-5, 0), kind)
		field.time_warp = 100
		await _check_through_shifts(Vector2(-5, 0), kind + " under warp")


## The ship climbs at 8 m/s, so the oldest puff is 10 m behind it and 8 m below.
func test_smoke_stays_over_the_ground():
	for kind in ["CPU", "GPU"]:
		var frame = _add_ship_with_exhaust(kind)
		frame.follow = frame.FOLLOW_GROUND
		planet.day_length = 0
		planet.surface_gravity = 0.001
		field.shift_distance = 10 * metre
		field.set_relative_velocity(hull, aside(0, 8), planet)
		await _check_through_shifts(Vector2(-5, -4), kind)


func test_the_copy_follows_the_emitter_and_gives_its_particles_back():
	var frame = _add_ship_with_exhaust("CPU")
	var emitter = frame.get_parent()
	field.put_in_orbit(hull)
	emitter.emitting = false
	await seconds(1.5)
	check(is_nan((await _middle_of_picture()).x), "nothing is drawn while it does not emit")
	emitter.emitting = true
	emitter.lifetime = 0.5
	emitter.rotation = about_z(PI)
	await seconds(1.5)
	check_near(await _middle_of_picture(), Vector2(2.5, 0), 0.7, "turned round, and shorter")
	frame.free()
	emitter.local_coords = true
	await seconds(1)
	check_near(await _middle_of_picture(), Vector2(2.5, 0), 0.7, "the emitter's own particles")
