class_name Props
## Plain coloured meshes, and the daylight to see them in.

const HORIZON := Color(0.74, 0.84, 0.93)
const ZENITH := Color(0.27, 0.5, 0.84)


static func paint(color: Color) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	return material


static func add(parent: Node, mesh: Mesh, color: Color, at: Vector3) -> MeshInstance3D:
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.material_override = paint(color)
	instance.position = at
	parent.add_child(instance)
	return instance


static func add_box(parent: Node, size: Vector3, color: Color, at := Vector3.ZERO) -> Node3D:
	var box := BoxMesh.new()
	box.size = size
	return add(parent, box, color, at)


## An ellipsoid that fits in a box of this `size`.
static func add_blob(parent: Node, size: Vector3, color: Color, at := Vector3.ZERO) -> Node3D:
	var ball := SphereMesh.new()
	ball.radial_segments = 24
	ball.rings = 12
	var instance := add(parent, ball, color, at)
	instance.scale = size
	return instance


static func cone(bottom: float, top: float, height: float, sides := 10) -> CylinderMesh:
	var mesh := CylinderMesh.new()
	mesh.bottom_radius = bottom
	mesh.top_radius = top
	mesh.height = height
	mesh.radial_segments = sides
	mesh.rings = 0
	return mesh


static func add_collider(body: Node, shape: Shape3D, at := Vector3.ZERO) -> CollisionShape3D:
	var collider := CollisionShape3D.new()
	collider.shape = shape
	collider.position = at
	body.add_child(collider)
	return collider


static func add_solid_box(body: Node, size: Vector3, color: Color, at := Vector3.ZERO) -> void:
	var shape := BoxShape3D.new()
	shape.size = size
	add_collider(body, shape, at)
	add_box(body, size, color, at)


## Adds a sun and a camera to `parent`. The haze hides what is further off than `view`.
static func add_daylight(parent: Node, view: float) -> Camera3D:
	var sky := ProceduralSkyMaterial.new()
	sky.sky_top_color = ZENITH
	sky.sky_horizon_color = HORIZON
	sky.ground_horizon_color = HORIZON
	sky.ground_bottom_color = HORIZON
	var environment := Environment.new()
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = sky
	environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = HORIZON
	environment.ambient_light_energy = 0.45
	environment.fog_enabled = true
	environment.fog_mode = Environment.FOG_MODE_DEPTH
	environment.fog_density = 1.0
	environment.fog_light_color = HORIZON
	environment.fog_depth_begin = view / 10
	environment.fog_depth_end = view
	environment.fog_sky_affect = 0.0
	var sun := DirectionalLight3D.new()
	sun.rotation = Vector3(-0.8, 0.9, 0)
	sun.light_color = Color(1.0, 0.96, 0.88)
	sun.light_energy = 0.8
	parent.add_child(sun)
	var camera := Camera3D.new()
	camera.environment = environment
	camera.fov = 60.0
	camera.near = 0.5
	camera.far = 1.2 * view
	parent.add_child(camera)
	return camera
