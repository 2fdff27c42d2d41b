extends "res://support/relativity_kit.gd"
## What is drawn, measured in pixels. These need a renderer, so the task runner gives them a screen.

## The picture is this wide and high, and a unit of the world is a pixel in its middle.
const SIZE = 400
## The focal length of the 3D camera, in pixels.
const FOCUS = 100.0
const LIGHT = 100.0
const MAP = 1
const EYE = 2

var _screen = SubViewport.new()
var _camera


## The world holds still, so that each picture is of the moment that was set up.
func _build(observer_velocity, view = null):
	_screen.size = Vector2i(SIZE, SIZE)
	_screen.own_world_3d = true
	_screen.transparent_bg = true
	_screen.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(_screen)
	spacetime = add("Spacetime", {light_speed = LIGHT}, _screen)
	spacetime.set_physics_process_internal(false)
	spacetime.observer = add_body(xy(0, 0), observer_velocity)
	_camera = add("Camera", {}, spacetime.observer)
	if axes == 3:
		_camera.fov = rad_to_deg(2 * atan(SIZE / 2.0 / FOCUS))
	return add("RelativisticView", view, spacetime) if view else null


## Makes the 3D camera see the XY plane as the 2D one does.
func _look_from_above():
	if axes == 3:
		_camera.position.z = 500
		_camera.set_orthogonal(SIZE, 1, 1000)


func _texture_of(color, size):
	var image = Image.create_empty(size, size, false, Image.FORMAT_RGB8)
	image.fill(color)
	return ImageTexture.create_from_image(image)


## A textured rectangle. In 3D it is a thin box.
func _add_slab(size, at, parent, color = Color.WHITE):
	var texture = _texture_of(color, 1)
	if axes == 2:
		return add("Sprite", {texture = texture, scale = size, position = at}, parent)
	var mesh = BoxMesh.new()
	mesh.size = Vector3(size.x, size.y, 0.01)
	mesh.material = StandardMaterial3D.new()
	mesh.material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	mesh.material.albedo_texture = texture
	return add("MeshInstance", {mesh = mesh, position = at}, parent)


## What lies `ahead` along +X and `aside` of a camera, and is in its picture.
func _beside(ahead, aside):
	return Vector2(ahead, aside) if axes == 2 else Vector3(ahead, 0, -aside)


func _photograph():
	await frames(3)
	await RenderingServer.frame_post_draw
	return _screen.get_texture().get_image()


## The box round all that is drawn, from the middle of the picture.
func _extent():
	var used = Rect2((await _photograph()).get_used_rect())
	return Rect2(used.position - Vector2.ONE * SIZE / 2, used.size)


## In linear light.
func _middle_color():
	var picture = await _photograph()
	return picture.get_pixelv(picture.get_used_rect().get_center()).srgb_to_linear()


func test_a_rod_is_contracted():
	_build(xy(0, 0))
	_look_from_above()
	_add_slab(Vector2(300, 20), xy(0, 0), add_body(xy(0, 0), xy(0.8 * LIGHT, 0)))
	var size = (await _extent()).size
	note("a rod of 300 pixels at 0.8c is %d long" % size.x)
	check_near(size, Vector2(180, 20), 1, "its size")


func test_on_the_map_the_world_is_contracted_and_a_companion_is_not():
	_build(xy(0.8 * LIGHT, 0), {mode = MAP})
	_look_from_above()
	var rod = _add_slab(Vector2(100, 20), xy(270, 0), spacetime)
	var extent = await _extent()
	check_near(extent.size, Vector2(60, 20), 1, "a rod at rest, from beyond the screen")
	check_near(extent.get_center().x, 162, 1, "its place")
	rod.reparent(add_body(xy(0, 0), xy(0.8 * LIGHT, 0)), false)
	rod.position = xy(0, 0)
	check_near((await _extent()).size, Vector2(100, 20), 1, "a rod that flies along")


func test_a_marker_at_a_right_angle_is_seen_ahead():
	var view = _build(xy(0.6 * LIGHT, 0), {mode = EYE})
	_add_slab(Vector2(4, 4), _beside(0, 150), spacetime)
	var at = (await _extent()).get_center()
	var angle = rad_to_deg(atan2(at.y if axes == 2 else FOCUS, at.x))
	note("a marker at 90° to a camera at 0.6c is seen at %.2f°" % angle)
	check_near(angle, 53.13, 0.2, "its angle")
	view.aberration = false
	check_near((await _extent()).get_center().x, 0, 0.5, "with no aberration")


func test_what_is_behind_the_camera_is_not_culled():
	_build(xy(0.8 * LIGHT, 0), {mode = EYE, doppler_brightness = false})
	# At cos θ = −0.8, far outside the picture, it appears at a right angle.
	_add_slab(Vector2(12, 12), _beside(-240, 180), spacetime)
	var extent = await _extent()
	check(extent.has_area(), "it is drawn")
	check_near(extent.get_center().x, 0, 1, "its place")


func test_what_the_camera_leaves_out_stays_out():
	_build(xy(0.8 * LIGHT, 0), {mode = EYE, doppler_brightness = false})
	var slab = _add_slab(Vector2(12, 12), _beside(-240, 180), spacetime)
	slab.set("visibility_layer" if axes == 2 else "layers", 2)
	check((await _extent()).has_area(), "on a layer that is shown")
	_screen.canvas_cull_mask = 1
	_camera.set("cull_mask", 1)
	check(not (await _extent()).has_area(), "on one that is not")


func test_a_pooled_body_is_seen_late_once_it_is_enabled():
	_build(xy(0, 0), {mode = EYE, doppler_brightness = false})
	var shot = add_body(_beside(0, FOCUS), xy(0.6 * LIGHT, 0))
	shot.process_mode = PROCESS_MODE_DISABLED
	_add_slab(Vector2(6, 6), xy(0, 0), shot)
	await frames(3)
	shot.process_mode = PROCESS_MODE_INHERIT
	check_near((await _extent()).get_center().x, -0.75 * FOCUS, 1, "its place")


func test_a_fast_edge_is_seen_late_and_bent():
	var view = _build(xy(0, 0), {mode = EYE, edge_length = 5, doppler_brightness = false})
	var bar = add_body(_beside(0, 0 if axes == 2 else FOCUS), xy(0.6 * LIGHT, 0))
	_add_slab(Vector2(5, 300), xy(0, 0), bar)
	var picture = await _photograph()
	for height in [40, 90, 140]:
		var row = picture.get_region(Rect2i(0, SIZE / 2 + height, SIZE, 1)).get_used_rect()
		var distance = Vector2(height + 0.5, 0 if axes == 2 else FOCUS).length()
		check_near(Rect2(row).get_center().x - SIZE / 2, -0.75 * distance, 1.5, "a hyperbola")
	view.light_delay = false
	check_near((await _extent()).size.x, 4, 1, "with no light delay")


func test_a_door_is_seen_to_move_only_when_its_light_arrives():
	_build(xy(0, 0), {mode = EYE})
	var door = add_block(ball(1), _beside(0, FOCUS))
	_add_slab(Vector2(10, 10), xy(0, 0), door)
	door.move_to(_beside(20, FOCUS), 0.4)
	spacetime.set_physics_process_internal(true)
	await run(0.7)
	check_near((await _extent()).get_center().x, 0, 1, "it has moved, unseen")
	await run(0.8)
	check_near((await _extent()).get_center().x, 20, 1, "later")


func test_doppler_changes_colour_and_brightness():
	var switches = {aberration = false, doppler_color = false, doppler_brightness = false}
	var view = _build(xy(0.6 * LIGHT, 0), switches.merged({mode = EYE}))
	var paint = Color(0.7, 0.4, 0.4)
	var slab = _add_slab(Vector2(20, 20), _beside(-120, 90), spacetime, paint)
	var plain = await _middle_color()
	check_near(plain.r, paint.srgb_to_linear().r, 0.01, "with neither")
	view.doppler_brightness = true
	# At cos θ = −0.8, the factor is 1.25 × (1 − 0.48).
	check_near((await _middle_color()).r / plain.r, pow(0.65, 4), 0.01, "the dimming, behind")
	slab.position = _beside(0, FOCUS)
	check((await _middle_color()).g > 1.4 * plain.g, "it brightens ahead")
	view.doppler_brightness = false
	view.doppler_color = true
	var shifted = await _middle_color()
	check(shifted.b > shifted.r, "red that approaches turns blue: %s" % shifted)


func test_a_shader_of_the_game_s_own_is_fed():
	_build(xy(0.8 * LIGHT, 0), {mode = MAP})
	_look_from_above()
	var lines = [
		"shader_type %s;" % ("canvas_item" if axes == 2 else "spatial"),
		'#include "res://addons/cozy_physics/shaders/relativity.gdshaderinc"',
		"void vertex() { float factor;",
		"VERTEX = relativity_show_2d(VERTEX, MODEL_MATRIX, factor); }"
	]
	if axes == 3:
		lines[3] = "VERTEX = relativity_show(VERTEX, CAMERA_POSITION_WORLD, factor); }"
	var material = ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = "\n".join(lines)
	var slab = _add_slab(Vector2(100, 20), xy(0, 0), spacetime)
	slab.set("material" if axes == 2 else "material_override", material)
	check_near((await _extent()).size, Vector2(60, 20), 1, "its size")


func test_one_shipped_material_serves_things_that_move_differently():
	var view = _build(xy(0.8 * LIGHT, 0), {mode = MAP})
	_look_from_above()
	var material = ShaderMaterial.new()
	material.shader = load("res://addons/cozy_physics/shaders/relativity_%dd.gdshader" % axes)
	var slabs = [spacetime, add_body(xy(0, 0), xy(0.8 * LIGHT, 0))].map(
		func(parent): return _add_slab(Vector2(100, 20), xy(0, 0), parent)
	)
	for slab in slabs:
		slab.set("material" if axes == 2 else "material_override", material)
	check_near((await _extent()).size.x, 100, 1, "the one that flies along")
	slabs[1].hide()
	check_near((await _extent()).size.x, 60, 1, "the one at rest")
	view.free()
	_camera.reparent(_screen, false)
	check_near((await _extent()).size.x, 100, 1, "with the view gone")


## A tile map in 2D, and constructive geometry in 3D.
func test_a_level_is_contracted_from_beyond_the_screen():
	_build(xy(0.8 * LIGHT, 0), {mode = MAP})
	_look_from_above()
	if axes == 2:
		var atlas = TileSetAtlasSource.new()
		atlas.texture = _texture_of(Color.WHITE, 16)
		atlas.create_tile(Vector2i.ZERO)
		var level = TileMapLayer.new()
		level.tile_set = TileSet.new()
		var source = level.tile_set.add_source(atlas)
		for x in 20:
			level.set_cell(Vector2i(x, 0), source, Vector2i.ZERO)
		spacetime.add_child(level)
	else:
		add("CSGBox", {size = Vector3(320, 16, 1), position = xy(160, 0)}, spacetime)
	check_near((await _extent()).size, Vector2(192, 16), 1, "its size")


## A textured polygon and flipped sprites in 2D, and a multimesh in 3D.
func test_at_rest_the_view_changes_nothing():
	var view = _build(xy(0, 0), {mode = EYE})
	_look_from_above()
	var texture = _texture_of(Color.RED, 64)
	var image = texture.get_image()
	image.fill_rect(Rect2i(8, 8, 40, 20), Color.GREEN)
	texture.update(image)
	if axes == 2:
		var outline = [xy(-90, -40), xy(120, -70), xy(30, 150)]
		var mapping = {texture_rotation = 0.3, texture_scale = xy(0.5, 0.7), offset = xy(9, 4)}
		var shift = {polygon = outline, texture = texture, texture_offset = xy(40, 10)}
		add("Polygon", mapping.merged(shift), spacetime)
		var part = AtlasTexture.new()
		part.atlas = texture
		part.region = Rect2(4, 2, 56, 60)
		var reel = SpriteFrames.new()
		reel.add_frame("default", part)
		var flipped = {sprite_frames = reel, flip_h = true, offset = xy(-140, 100)}
		add("AnimatedSprite", flipped, spacetime)
		var sheet = {texture = part, hframes = 2, frame = 1, flip_v = true, offset = xy(140, 100)}
		add("Sprite", sheet, spacetime)
	else:
		var slab = _add_slab(Vector2(200, 200), xy(0, 0), spacetime)
		slab.mesh.material.albedo_texture = texture
		var many = MultiMesh.new()
		many.transform_format = MultiMesh.TRANSFORM_3D
		many.mesh = slab.mesh
		many.instance_count = 1
		many.set_instance_transform(0, Transform3D.IDENTITY)
		add("MultiMeshInstance", {multimesh = many}, spacetime)
		slab.free()
	var through_the_view = await _photograph()
	view.free()
	var metrics = through_the_view.compute_image_metrics(await _photograph(), false)
	check(through_the_view.get_used_rect().has_area(), "it is drawn")
	check_near(metrics.root_mean_squared, 0, 2, "the difference, of 255")
