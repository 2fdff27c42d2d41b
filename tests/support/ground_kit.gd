@tool
extends "res://support/test_case.gd"
## Builds planets to stand on. It counts in metres, which are 32 pixels each in 2D.

const DAY = 120.0
## No anchor, the planet's centre, and its ground.
const FRAMES = ["moving", "spinning", "still"]

var metre = 32.0 if axes == 2 else 1.0
## The way that an upright body's own up points.
var own_up = Vector2.UP if axes == 2 else Vector3.UP


## The reference system. Its planet turns, and has no collider until it is given one.
func add_bare_system(frame = "moving", parent = self):
	field = add("CozyGravityField", {name = "Field"}, parent)
	sun = add_world("Sun", 1000, 40, {}, field)
	planet = add_world("Planet", 100, 10, {orbit_radius = 4000 * metre, day_length = DAY}, sun)
	var rail = {orbit_radius = 700 * metre, orbit_phase = PI / 2, day_length = DAY / 2}
	moon = add_world("Moon", 20, 5, rail, planet)
	use_frame(frame)


func add_solid_system(frame = "moving", parent = self):
	add_bare_system(frame, parent)
	add_ground(planet)
	add_ground(moon)


func add_world(title, radius, gravity, properties, parent):
	var size = {name = title, radius = radius * metre, surface_gravity = gravity * metre}
	return add("GravityBody", size.merged(properties), parent)


func add_ground(body):
	var ground = make_ball("StaticBody", body.radius, {name = "Ground"})
	body.add_child(ground)
	return ground


## Gives the world a space of its own, so that twins can run side by side.
func add_viewport():
	var viewport = SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	return viewport


func use_frame(frame):
	field.anchor_rotates = frame == "still"
	field.anchor = null if frame == "moving" else planet


## Places on a globe, as unit vectors. A 2D planet is all equator.
func latitudes():
	if axes == 2:
		return {equator = Vector2.RIGHT}
	return {"equator": Vector3.RIGHT, "45°": Vector3(0, 1, 1).normalized(), "pole": Vector3.UP}


func standing(up):
	if axes == 2:
		return Transform2D(own_up.angle_to(up), Vector2.ZERO)
	return Transform3D(Basis(Quaternion(own_up, up)))


## The pose, in the coordinates of `body`, that stands `height` over its ground toward `up`.
func spot(body, up, height):
	return standing(up).translated(up * (body.radius + height * metre))


## A vector in an upright body's own axes.
func aside(right, up = 0):
	return (Vector2(right, -up) if axes == 2 else Vector3(right, up, 0)) * metre


func make_box(kind, size, properties = {}):
	var node = make(kind, properties)
	var extent = (Vector2.ONE if axes == 2 else Vector3.ONE) * size * metre
	var shape = make("RectangleShape" if axes == 2 else "BoxShape", {size = extent})
	add("CollisionShape", {name = "Shape", shape = shape}, node)
	return node


## A box of 1 m, at rest at this `pose` in the coordinates of `body`.
func add_crate(body, pose, properties = {}):
	var crate = make_box("RigidBody", 1, properties)
	crate.transform = body.global_transform * pose
	field.get_parent().add_child(crate)
	field.put_on_ground(crate, body)
	return crate


func add_stack(body, up, count):
	return range(count).map(func(i): return add_crate(body, spot(body, up, 0.5 + i)))


## A capsule of 1.8 m with a walker, which is its child "Legs".
func add_walker(global_pose, kind = "CharacterBody"):
	var walker = make(kind, {transform = global_pose, floor_snap_length = 0.1 * metre})
	walker.set("lock_rotation", axes == 2)
	var shape = make("CapsuleShape", {radius = 0.4 * metre, height = 1.8 * metre})
	add("CollisionShape", {shape = shape}, walker)
	add("SurfaceWalker", {name = "Legs"}, walker)
	field.get_parent().add_child(walker)
	return walker


## A vehicle of 200 kg with its brakes on. Its origin stands 0.9 m over its floor.
func make_car():
	var car = make_box("VehicleBody", 1, {mass = 200})
	car.get_node("Shape").shape.size = Vector3(2.4, 0.6, 3.4)
	for corner in [Vector3(1, 0, 1), Vector3(-1, 0, 1), Vector3(1, 0, -1), Vector3(-1, 0, -1)]:
		var springs = {suspension_stiffness = 50, damping_compression = 2, damping_relaxation = 2}
		var wheel = add("VehicleWheel", springs.merged({position = corner + aside(0, -0.3)}), car)
		# Godot mounts a wheel anew wherever its spring has it when it enters the tree.
		wheel.tree_exited.connect(wheel.set_transform.bind(wheel.transform))
	car.brake = 10
	return car


func join(a, b, kind = "PinJoint"):
	var joint = make(kind, {position = (a.global_position + b.global_position) / 2})
	a.get_parent().add_child(joint)
	joint.node_a = a.get_path()
	joint.node_b = b.get_path()
	return joint
