class_name Colonnade
## A paved causeway among the stars, with arches over it and dice that shuttle across it.

const LENGTH := 200.0
const WIDTH := 28.0
const BAY := 8
const STONE := Color(0.78, 0.7, 0.58)
const LAMP := Color(1.0, 0.75, 0.35)


static func build(spacetime: Spacetime3D) -> void:
	_add_pavement(spacetime)
	_add_stars(spacetime)
	var lamp := Props.paint(LAMP)
	lamp.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	var column := CylinderShape3D.new()
	column.radius = 0.45
	column.height = 12
	for z in range(-96, 97, BAY):
		for x: float in [-4, 4]:
			var block := _add_block(spacetime, column, Vector3(x, 0, z))
			Props.add(block, Props.cone(0.45, 0.38, 5, 12), STONE, Vector3(0, 2.5, 0))
			var light := Props.add_blob(block, Vector3.ONE * 0.4, LAMP, Vector3(-x / 5, 3.4, 0))
			(light as MeshInstance3D).material_override = lamp
		Props.add_box(spacetime, Vector3(10, 0.6, 0.9), Color(0.7, 0.33, 0.25), Vector3(0, 5.3, z))
	for i in 6:
		_add_die(spacetime, Vector3(10 * cos(i * 2.0), 1.2, 68 - 4 * BAY * i))


static func _add_pavement(spacetime: Spacetime3D) -> void:
	var ground := _add_block(spacetime, WorldBoundaryShape3D.new(), Vector3.ZERO)
	ground.pull = 9.8
	ground.damping = 1.0
	var checks := Image.create_empty(64, 64, false, Image.FORMAT_RGB8)
	checks.fill(Color(0.5, 0.56, 0.52))
	for corner: int in [0, 32]:
		checks.fill_rect(Rect2i(corner, corner, 32, 32), Color(0.24, 0.33, 0.32))
	checks.generate_mipmaps()
	var paving := StandardMaterial3D.new()
	paving.albedo_texture = ImageTexture.create_from_image(checks)
	paving.uv1_scale = Vector3(WIDTH, LENGTH, 1) / 4
	var slab := PlaneMesh.new()
	slab.size = Vector2(WIDTH, LENGTH)
	Props.add(ground, slab, Color.WHITE, Vector3.ZERO).material_override = paving

	# The fence is one block, with the causeway cut out of it.
	var fence := _add_block(spacetime, _box(Vector3(WIDTH + 10, 30, LENGTH + 10)), Vector3.ZERO)
	var inside := RelativisticShape3D.new()
	inside.shape = _box(Vector3(WIDTH, 60, LENGTH))
	inside.subtract = true
	fence.add_child(inside)
	for side: float in [-0.5, 0.5]:
		Props.add_box(fence, Vector3(0.3, 2, LENGTH), STONE, Vector3(side * WIDTH, 0, 0))
		Props.add_box(fence, Vector3(WIDTH, 2, 0.3), STONE, Vector3(0, 0, side * LENGTH))


## It passes at 0.8 of the speed of light, and so shows its back before it has gone by.
static func _add_die(spacetime: Spacetime3D, at: Vector3) -> void:
	var die := RelativisticBody3D.new()
	die.radius = at.y
	die.position = at
	die.velocity = Vector3.RIGHT * 8
	Props.add_box(die, Vector3.ONE * 1.6, Color(0.2, 0.75, 0.45))
	for axis: Vector3 in [Vector3.RIGHT, Vector3.BACK]:
		Props.add_box(die, Vector3.ONE * 0.6 + axis * 1.1, Color.WHITE)
	spacetime.add_child(die)


static func _add_stars(spacetime: Spacetime3D) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var stars := MultiMesh.new()
	stars.transform_format = MultiMesh.TRANSFORM_3D
	stars.mesh = BoxMesh.new()
	stars.instance_count = 1500
	for i in stars.instance_count:
		var at := Vector3(random.randfn(), random.randfn(), random.randfn()).normalized() * 600
		var size := Vector3.ONE * random.randf_range(0.8, 2.4)
		stars.set_instance_transform(i, Transform3D(Basis.from_scale(size), at))
	var glow := Props.paint(Color(0.85, 0.8, 0.7))
	glow.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	var sky := MultiMeshInstance3D.new()
	sky.multimesh = stars
	sky.material_override = glow
	spacetime.add_child(sky)


static func _add_block(spacetime: Spacetime3D, shape: Shape3D, at: Vector3) -> RelativisticBlock3D:
	var block := RelativisticBlock3D.new()
	block.shape = shape
	block.position = at
	spacetime.add_child(block)
	return block


static func _box(size: Vector3) -> BoxShape3D:
	var box := BoxShape3D.new()
	box.size = size
	return box
