class_name Vessels
## Things that float. Each is an ordinary body with a hull, and no code for floating.

const WOOD := Color(0.72, 0.53, 0.32)
## One side of a boat, from bow to stern: the edge of its deck, and its chine below.
const DECK: Array[Vector3] = [
	Vector3(0, 0.65, -3.2), Vector3(1.1, 0.5, -1.2), Vector3(1.15, 0.5, 2.4)
]
const CHINE: Array[Vector3] = [
	Vector3(0, -0.4, -2.4), Vector3(0.8, -0.4, -1), Vector3(0.9, -0.4, 2.3)
]


## Its keel and its rudder are wings, which work as well in water as in air.
static func boat(color: Color) -> RigidBody3D:
	var body := _floating(2200)
	body.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
	body.center_of_mass = Vector3(0, -0.35, 0.3)
	hull_of(body).drag_scale = Vector3(1, 1, 0.15)
	var shape := ConvexPolygonShape3D.new()
	for point in DECK + CHINE:
		shape.points += PackedVector3Array([point, point * Vector3(-1, 1, 1)])
	Props.add_collider(body, shape)
	_add_planking(body, color)
	for z: float in [0.2, 2.2]:
		var fin := Aircraft.add_wing(body, 0.8, 1.4 if z < 1 else 0.6, Vector3(0, -0.8, z), 0)
		fin.rotation.z = PI / 2
		fin.flap_chord = 0.6
		fin.draw_self = false
	var helm := GliderPilot3D.new()
	helm.name = "Pilot"
	body.add_child(helm)
	return body


static func launch() -> RigidBody3D:
	var body := boat(Color(0.85, 0.25, 0.2))
	Props.add_box(body, Vector3(1.4, 0.9, 1.6), Aircraft.WHITE, Vector3(0, 0.95, 0.2))
	Props.add_box(body, Vector3(1.44, 0.3, 1.3), Color(0.15, 0.3, 0.45), Vector3(0, 1.1, 0.02))
	return body


static func yacht() -> RigidBody3D:
	var body := boat(Color(0.15, 0.25, 0.5))
	Props.add(body, Props.cone(0.06, 0.04, 6.6), WOOD, Vector3(0, 3.8, -1.1))
	var sail := Aircraft.add_wing(body, 5.8, 2.6, Vector3(0.15, 3.9, -0.6), 0)
	sail.basis = Basis(Vector3.UP, 0.6) * Basis(Vector3.BACK, -PI / 2)
	sail.planform = GliderWing3D.PLANFORM_ELLIPTICAL
	sail.camber = 0.06
	sail.control_travel = 0
	return body


static func crate(size: float, density: float) -> RigidBody3D:
	var body := _floating(density * size * size * size)
	Props.add_solid_box(body, Vector3.ONE * size, WOOD.darkened(density / 1600))
	return body


static func buoy() -> RigidBody3D:
	var body := _floating(200)
	body.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
	body.center_of_mass = Vector3(0, -0.3, 0)
	Props.add_collider(body, SphereShape3D.new())
	Props.add_blob(body, Vector3.ONE, Color(1.0, 0.75, 0.15))
	Props.add(body, Props.cone(0.25, 0.03, 1.2), Color(1.0, 0.75, 0.15), Vector3(0, 0.9, 0))
	return body


## The envelope is a hull with a density, and the gondola a second one that floats on the sea.
static func airship() -> RigidBody3D:
	var body := _floating(900)
	body.inertia = Vector3(14_000, 14_000, 4000)
	Props.add_solid_box(body, Vector3(2, 1.3, 5), Color(0.3, 0.35, 0.45))
	var envelope := FluidHull3D.new()
	envelope.name = "Envelope"
	envelope.form = FluidHull3D.FORM_ELLIPSOID
	envelope.size = Vector3(6, 6, 18)
	envelope.position.y = 3.6
	envelope.density = 1.231
	body.add_child(envelope)
	Props.add_blob(envelope, envelope.size, Color(0.93, 0.87, 0.74))
	for roll: float in [0.0, PI / 2]:
		Aircraft.add_wing(envelope, 7, 3, Vector3(0, 0, 6.6), 0).rotation.z = roll
	return body


static func hull_of(body: Node) -> FluidHull3D:
	return body.get_node("Hull") as FluidHull3D


static func _floating(mass: float) -> RigidBody3D:
	var body := RigidBody3D.new()
	body.mass = mass
	var hull := FluidHull3D.new()
	hull.name = "Hull"
	body.add_child(hull)
	return body


static func _add_planking(body: Node3D, color: Color) -> void:
	var mirror := func(point: Vector3) -> Vector3: return point * Vector3(-1, 1, 1)
	var sides := SurfaceTool.new()
	var deck := SurfaceTool.new()
	for surface: SurfaceTool in [sides, deck]:
		surface.begin(Mesh.PRIMITIVE_TRIANGLES)
		surface.set_smooth_group(-1)
	sides.add_triangle_fan([DECK[2], CHINE[2], mirror.call(CHINE[2]), mirror.call(DECK[2])])
	for i in 2:
		var plank: Array[Vector3] = [DECK[i], CHINE[i], CHINE[i + 1], DECK[i + 1]]
		sides.add_triangle_fan(plank)
		plank.reverse()
		sides.add_triangle_fan(plank.map(mirror))
		deck.add_triangle_fan(
			[DECK[i], DECK[i + 1], mirror.call(DECK[i + 1]), mirror.call(DECK[i])]
		)
	for surface: SurfaceTool in [sides, deck]:
		surface.generate_normals()
		Props.add(body, surface.commit(), color if surface == sides else WOOD, Vector3.ZERO)
