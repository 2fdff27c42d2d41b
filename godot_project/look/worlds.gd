class_name Worlds
## Celestial bodies with the sample's looks.

static var sun := BodyPlan.generate(OrbitGame.system_seed)
static var planet := sun.children[0]
static var moon := planet.children[0]


static func add_2d(
	parent: Node, look: BodyPlan, radius: float, gm: float, orbit_radius := 0.0
) -> GravityBody2D:
	var body := GravityBody2D.new()
	body.name = look.title
	body.radius = radius
	body.gm = gm
	body.orbit_radius = orbit_radius
	body.add_child(Globe2D.new(look, radius))
	parent.add_child(body)
	return body


static func add_3d(
	parent: Node, look: BodyPlan, radius: float, gm: float, orbit_radius := 0.0
) -> GravityBody3D:
	var body := GravityBody3D.new()
	body.radius = radius
	body.gm = gm
	body.orbit_radius = orbit_radius
	var ball := SphereMesh.new()
	ball.radius = radius
	ball.height = 2 * radius
	var globe := Props.add(body, ball, Color.WHITE, Vector3.ZERO)
	globe.material_override = look.make_material(preload("res://look/globe_3d.gdshader"))
	parent.add_child(body)
	return body


## A rigid body that is drawn as a dot.
static func add_dot(parent: Node, at: Vector2, radius: float, color: Color) -> RigidBody2D:
	var dot := RigidBody2D.new()
	dot.position = at
	dot.z_index = 1
	dot.draw.connect(dot.draw_circle.bind(Vector2.ZERO, radius, color, true, -1.0, true))
	parent.add_child(dot)
	return dot


static func add_line(parent: Node2D, duration: float, color: Color) -> TrajectoryLine2D:
	var line := TrajectoryLine2D.new()
	line.duration = duration
	line.color = color
	parent.add_child(line)
	return line


static func add_camera(parent: Node, zoom: float) -> Camera2D:
	var camera := Camera2D.new()
	camera.zoom = Vector2.ONE * zoom
	camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	parent.add_child(Backdrop.new())
	parent.add_child(camera)
	return camera
