class_name Aircraft
## Three things that fly. Each is an ordinary body with wings and a pilot, and no code for flight.

const WHITE := Color(0.96, 0.95, 0.92)
const JACKET := Color(0.85, 0.25, 0.2)


static func sailplane() -> RigidBody3D:
	var body := _body(300, Vector3(600, 2100, 1600), 24)
	var wing := add_wing(body, 14, 1.15, Vector3(0, 0.15, -0.2), 4)
	wing.taper = 0.5
	wing.dihedral = deg_to_rad(7)
	wing.ground_effect = true
	add_wing(body, 3, 0.7, Vector3(0, 1.3, 4.5), -2)
	var fin := add_wing(body, 1.5, 1.0, Vector3(0, 0.6, 4.4), 0)
	fin.rotation.z = PI / 2
	Props.add_blob(body, Vector3(0.75, 0.8, 3.8), WHITE, Vector3(0, -0.1, -0.6))
	Props.add_blob(body, Vector3(0.55, 0.6, 1.5), Color(0.15, 0.3, 0.45), Vector3(0, 0.13, -1.2))
	Props.add(body, Props.cone(0.26, 0.08, 4.6), WHITE, Vector3(0, 0, 2.5)).rotation.x = PI / 2
	return body


static func hang_glider() -> RigidBody3D:
	var body := _body(110, Vector3(110, 230, 240), 13)
	var sail := add_wing(body, 10, 2.2, Vector3(0, 1.1, -0.7), 11.5)
	sail.taper = 0.4
	sail.sweep = deg_to_rad(26)
	sail.twist = deg_to_rad(-11.5)
	sail.dihedral = deg_to_rad(3)
	sail.zero_lift_drag = 0.025
	sail.color = Color(1.0, 0.82, 0.25)
	add_wing(body, 0.8, 1.0, Vector3(0, 0.8, 2), 0).rotation.z = PI / 2
	var pilot := pilot_of(body)
	pilot.steering = GliderPilot3D.STEERING_WEIGHT
	Props.add_blob(pilot, Vector3(0.5, 0.4, 1.9), JACKET).name = "Weight"
	Props.add_box(body, Vector3(0.04, 1.1, 0.04), Color.DIM_GRAY, Vector3(0, 0.55, 0))
	return body


## A bird is a sailplane some hundred times lighter.
static func bird() -> RigidBody3D:
	var body := _body(4, Vector3(0.3, 1.2, 1.0), 10)
	body.collision_layer = 0
	var wings: Array[GliderWing3D] = [
		add_wing(body, 3.2, 0.5, Vector3(0, 0, -0.05), 4),
		add_wing(body, 0.8, 0.3, Vector3(0, 0, 0.9), -2),
		add_wing(body, 0.3, 0.3, Vector3(0, 0, 0.9), 0),
	]
	wings[0].dihedral = deg_to_rad(10)
	wings[2].rotation.z = PI / 2
	for wing in wings:
		wing.color = Color(0.25, 0.17, 0.12)
	Props.add_blob(body, Vector3(0.22, 0.22, 1.4), wings[0].color, Vector3(0, 0, 0.25))
	return body


static func pilot_of(body: Node) -> GliderPilot3D:
	return body.get_node("Pilot") as GliderPilot3D


static func add_wing(
	parent: Node, span: float, chord: float, at: Vector3, degrees: float
) -> GliderWing3D:
	var wing := GliderWing3D.new()
	wing.name = "Wing"
	wing.span = span
	wing.chord = chord
	wing.position = at
	wing.rotation.x = deg_to_rad(degrees)
	parent.add_child(wing, true)
	return wing


static func _body(mass: float, inertia: Vector3, speed: float) -> RigidBody3D:
	var body := RigidBody3D.new()
	body.mass = mass
	body.inertia = inertia
	body.linear_velocity = Vector3(0, -1, -speed)
	var skid := BoxShape3D.new()
	skid.size = Vector3(2, 0.6, 3)
	Props.add_collider(body, skid)
	var pilot := GliderPilot3D.new()
	pilot.name = "Pilot"
	body.add_child(pilot)
	return body
