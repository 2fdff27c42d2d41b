@tool
extends "res://support/kit.gd"
## Builds aircraft and boats in 2D or 3D. It counts in metres, seen from the side.

const AIR = 1.225

## The world's units in a metre.
var unit = 100.0 if axes == 2 else 1.0


func side(forward, up):
	return (Vector2(forward, -up) if axes == 2 else Vector3(0, up, -forward)) * unit


## The inverse of side: a Vector2 of forward and up.
func seen(vector):
	return (Vector2(vector.x, -vector.y) if axes == 2 else Vector2(-vector.z, vector.y)) / unit


## A rotation or an angular velocity. Positive is nose up.
func pitched(angle):
	return -angle if axes == 2 else Vector3(angle, 0, 0)


func pitch_of(node):
	var transform = node.global_transform
	return seen(transform.x if axes == 2 else -transform.basis.z).angle()


func size_of(value):
	return absf(value) if value is float else value.length()


func add_wing(parent, span, chord, properties = {}):
	var plain = {span = span * unit, chord = chord * unit, taper = 1, draw_self = false}
	return add("GliderWing", plain.merged(properties, true), parent)


## The reference glider, with its mass and inertia times `weight`, at about its trimmed speed.
func add_glider(properties = {}, weight = 1.0):
	var inertia = 600.0 * unit * unit if axes == 2 else Vector3(600, 2100, 1600)
	var plain = {
		mass = 300 * weight, inertia = inertia * weight, linear_velocity = side(23.3, -1.1)
	}
	var glider = add("RigidBody", plain.merged(properties, true))
	for row in (
		[
			["Wing", 12, 1.25, side(0.2, 0), 4, {taper = 0.6, dihedral = deg_to_rad(5)}],
			["Tail", 3, 0.6, side(-4.5, 1.2), -1, {}],
			["Fin", 1.2, 0.8, side(-4.5, 0.6), 0, {rotation = Vector3(0, 0, PI / 2)}],
		]
		. slice(0, axes)
	):
		var place = {name = row[0], position = row[3], rotation = pitched(deg_to_rad(row[4]))}
		add_wing(glider, row[1], row[2], place.merged({span_efficiency = 0.9}).merged(row[5], true))
	var fuselage = {name = "Hull", drag_coefficient = 1, reference_area = 0.08 * unit * unit}
	add("FluidHull", fuselage, glider)
	return glider


func box_shape(length, height, width):
	if axes == 2:
		return make("RectangleShape", {size = Vector2(length, height) * unit})
	return make("BoxShape", {size = Vector3(width, height, length)})


## A body of one `shape` that collides with nothing, and has a hull. In 2D it is `width` deep.
func add_float(mass, shape, width, properties = {}, kind = "RigidBody"):
	var body = make(
		kind, {mass = mass, collision_mask = 0, collision_layer = 0}.merged(properties, true)
	)
	add("CollisionShape", {name = "Shape", shape = shape}, body)
	add("FluidHull", {name = "Hull", depth = width * unit}, body)
	add_child(body)
	return body


func add_box(mass, length, height, width, properties = {}):
	return add_float(mass, box_shape(length, height, width), width, properties)


## In 2D it is a disc with the ball's volume, and is given the ball's drag.
func add_ball(mass, radius, properties = {}):
	var shape = make("CircleShape" if axes == 2 else "SphereShape", {radius = radius * unit})
	var ball = add_float(mass, shape, radius * 4.0 / 3.0, properties)
	if axes == 2:
		ball.get_node("Hull").drag_coefficient = 0.47
		ball.get_node("Hull").reference_area = PI * pow(radius * unit, 2)
	return ball


## Solid ground whose top is at `height`.
func add_floor(height = 0.0):
	var ground = add("StaticBody", {position = side(0, height - 5)})
	add("CollisionShape", {shape = box_shape(400, 10, 400)}, ground)
	return ground


func add_uniform_air(properties = {}, parent = self):
	return add("FluidAtmosphere", {model = 2}.merged(properties, true), parent)


func step():
	return Engine.time_scale / Engine.physics_ticks_per_second


## Calls `watch` once a tick, if there is one.
func wait(seconds, watch = Callable()):
	var tick = get_tree().physics_frame
	for i in roundi(seconds / step()):
		await tick
		if watch:
			watch.call()


## What `value` gives on each tick of the next `seconds`.
func trace(seconds, value):
	var values = []
	await wait(seconds, func(): values.append(value.call()))
	return values


## The mean number of ticks between the times that `values` rise through their mean.
func period_of(values):
	var mean = values.reduce(func(sum, it): return sum + it) / values.size()
	var rises = range(1, values.size()).filter(
		func(i): return values[i - 1] < mean and values[i] >= mean
	)
	return float(rises[-1] - rises[0]) / (rises.size() - 1)
