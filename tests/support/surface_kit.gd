@tool
extends RefCounted
## Builds the same bodies on a PlanetSurface2D and in its twin: plain Godot, with no seam.

const NO_DAMPING = {
	linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE,
	angular_damp_mode = RigidBody2D.DAMP_MODE_REPLACE,
}


static func assign(object, properties):
	for key in properties:
		object.set(key, properties[key])
	return object


static func add_surface(parent, properties = {}):
	var surface = assign(ClassDB.instantiate("PlanetSurface2D"), {name = "Surface"})
	parent.add_child(assign(surface, properties))
	return surface


## A world of its own, with a level floor at y = 0.
static func add_twin(parent):
	var twin = assign(SubViewport.new(), {world_2d = World2D.new()})
	twin.add_child(shaped(StaticBody2D.new(), WorldBoundaryShape2D.new()))
	parent.add_child(twin)
	return twin


static func rectangle(width, height):
	return assign(RectangleShape2D.new(), {size = Vector2(width, height)})


static func circle(radius):
	return assign(CircleShape2D.new(), {radius = radius})


static func material(friction, bounce = 0.0):
	return assign(PhysicsMaterial.new(), {friction = friction, bounce = bounce})


static func shaped(body, shape):
	body.add_child(assign(CollisionShape2D.new(), {shape = shape}))
	return body


## Adds `node` to a surface or a twin, at this place.
static func put(world, node, x, height):
	if world is SubViewport:
		node.position = Vector2(x, -height)
	world.add_child(node)
	if not world is SubViewport:
		world.place(node, x, height)
	return node


static func add_body(world, shape, x, height, properties = {}):
	var body = assign(shaped(RigidBody2D.new(), shape), NO_DAMPING.merged(properties, true))
	return put(world, body, x, height)


## Of 32 px and 1 kg.
static func add_box(world, x, height, properties = {}):
	return add_body(world, rectangle(32, 32), x, height, properties)


## A joint at the origin of `second`.
static func join(joint, first, second, properties = {}):
	assign(joint, properties)
	joint.node_a = first.get_path()
	joint.node_b = second.get_path()
	second.add_child(joint)
	return joint


## A chassis and two driven wheels, which roll at `speed`.
static func add_cart(world, x, speed):
	var parts = [add_body(world, rectangle(80, 12), x, 22, {mass = 4})]
	for side in [-30, 30]:
		var wheel = add_body(world, circle(14), x + side, 14)
		join(
			PinJoint2D.new(),
			parts[0],
			wheel,
			{motor_enabled = true, motor_target_velocity = speed / 14.0}
		)
		parts.append(wheel)
	return parts


## How far `body` is past `x`, the short way round.
static func past(surface, body, x):
	var half = surface.circumference / 2.0
	return fposmod(surface.get_x(body) - x + half, surface.circumference) - half


## Where `body` would be in a twin whose origin is at `x`.
static func spot(surface, body, x = 0.0):
	return Vector2(past(surface, body, x), -surface.get_height(body))


static func space_of(body):
	return PhysicsServer2D.body_get_space(body.get_rid())
