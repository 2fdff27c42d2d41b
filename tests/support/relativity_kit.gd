@tool
extends "res://support/test_case.gd"
## The base of the relativity tests. Everything lies in the XY plane, in 2D and 3D alike.

var spacetime


func xy(x, y):
	return Vector2(x, y) if axes == 2 else Vector3(x, y, 0)


func add_spacetime(light_speed = 1.0, properties = {}):
	var settings = {name = "Spacetime", light_speed = light_speed}
	spacetime = add("Spacetime", settings.merged(properties))


func add_body(at, velocity, properties = {}):
	var settings = {name = "Body", position = at, velocity = velocity}
	return add("RelativisticBody", settings.merged(properties, true), spacetime)


func add_block(shape, at, properties = {}):
	var settings = {name = "Block", shape = shape, position = at}
	return add("RelativisticBlock", settings.merged(properties, true), spacetime)


## All that is behind the origin, as seen along `normal`.
func wall(normal):
	return make("WorldBoundaryShape", {normal = normal} if axes == 2 else {plane = Plane(normal)})


func ball(radius):
	return make("CircleShape" if axes == 2 else "SphereShape", {radius = radius})


func box(width, height):
	if axes == 2:
		return make("RectangleShape", {size = Vector2(width, height)})
	return make("BoxShape", {size = Vector3(width, height, 100)})


## The rest rotation about +Z.
func turn_of(node):
	if axes == 2:
		return node.get_rest_rotation()
	var forward = node.get_rest_rotation() * Vector3.RIGHT
	return atan2(forward.y, forward.x)


## Returns once the spacetime has run for `seconds` more, and has emitted its signals.
func run(seconds):
	var end = spacetime.time + seconds - 1e-7
	while spacetime.time < end:
		await get_tree().process_frame


## A list that gets the time and the proper time of each start and end of a contact.
func log_contacts(body):
	var events = []
	var record = func(_block, time, proper_time): events.append(Vector2(time, proper_time))
	body.contact_started.connect(record)
	body.contact_ended.connect(record)
	return events
