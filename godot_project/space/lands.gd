class_name Lands
## Celestial bodies to stand on, and what grows on them.

const GRASS: Array[Color] = [Color(0.3, 0.52, 0.3), Color(0.55, 0.66, 0.33)]
const DUST: Array[Color] = [Color(0.5, 0.49, 0.55), Color(0.7, 0.68, 0.68)]
const SAND: Array[Color] = [Color(0.8, 0.55, 0.35), Color(0.9, 0.74, 0.48)]


static func add_body(
	parent: Node, title: String, radius: float, gravity: float, orbit_radius := 0.0
) -> GravityBody3D:
	var body := GravityBody3D.new()
	body.name = title
	body.radius = radius
	body.surface_gravity = gravity
	body.orbit_radius = orbit_radius
	parent.add_child(body)
	return body


static func soil(colors: Array[Color], patch_size: float) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = preload("res://space/soil.gdshader")
	material.set_shader_parameter("low", colors[0])
	material.set_shader_parameter("high", colors[1])
	material.set_shader_parameter("patch_size", patch_size)
	return material


static func globe(radius: float) -> SphereMesh:
	var mesh := SphereMesh.new()
	mesh.radius = radius
	mesh.height = 2 * radius
	mesh.radial_segments = clampi(roundi(14 * sqrt(radius)), 48, 320)
	mesh.rings = mesh.radial_segments >> 1
	return mesh


## A plain StaticBody3D. Under a GravityBody3D, it is ground that holds.
static func add_solid(parent: Node, mesh: Mesh, shape: Shape3D, material: Material) -> StaticBody3D:
	var solid := StaticBody3D.new()
	Props.add_collider(solid, shape)
	Props.add(solid, mesh, Color.WHITE, Vector3.ZERO).material_override = material
	parent.add_child(solid)
	return solid


static func add_ball(parent: Node, radius: float, colors: Array[Color]) -> StaticBody3D:
	var ball := SphereShape3D.new()
	ball.radius = radius
	return add_solid(parent, globe(radius), ball, soil(colors, radius / 2.5))


## The pose of what stands at `offset` from the centre of a globe.
static func standing_at(offset: Vector3) -> Transform3D:
	return Transform3D(Basis(Quaternion(Vector3.UP, offset.normalized())), offset)


## Strews a globe with copies of `mesh`, and leaves a clearing round its +X.
static func strew(parent: Node, radius: float, mesh: Mesh, color: Color, count: int) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = count
	var copies := MultiMeshInstance3D.new()
	copies.material_override = Props.paint(color)
	copies.multimesh = MultiMesh.new()
	copies.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	copies.multimesh.mesh = mesh
	copies.multimesh.instance_count = count
	for i in count:
		var up := Vector3(random.randfn(), random.randfn(), random.randfn()).normalized()
		var size := Vector3.ONE * random.randf_range(0.5, 1.3) * float(up.x < 0.99)
		copies.multimesh.set_instance_transform(i, standing_at(up * radius).scaled_local(size))
	parent.add_child(copies)
