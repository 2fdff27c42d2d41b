extends "res://support/test_case.gd"
## The base of the tests of engines and autopilots.

enum Hold {
	OFF, STEADY, DIRECTION, PROGRADE, RETROGRADE, NORMAL, ANTINORMAL, OUT, IN, TARGET, UPRIGHT
}

const G0 = 9.80665


## A field with no body, and so no gravity and no damping.
func add_empty_space(properties = {}):
	field = add("CozyGravityField", {name = "Field"}.merged(properties, true))


func forward_of(node):
	return node.global_transform.x if axes == 2 else -node.global_basis.z


func degrees_off(node, direction):
	return rad_to_deg(absf(forward_of(node).angle_to(direction)))


## A ball of `radius` in the world's units that collides with nothing.
func add_hull(mass, radius, properties = {}, parent = self):
	var settings = {mass = mass, collision_mask = 0, collision_layer = 0}.merged(properties, true)
	var ship = make_ball("RigidBody", radius, settings)
	parent.add_child(ship)
	return ship


func add_thruster(ship, thrust, properties = {}):
	return add("CozyThruster", {max_thrust = thrust, flame = false}.merged(properties, true), ship)


func add_tank(ship, fuel, properties = {}):
	return add("CozyFuelTank", {capacity = fuel, fuel = fuel}.merged(properties, true), ship)


## 1,000 kg, of which 600 is fuel, with 15 kN at 300 s.
func add_reference_rocket(properties = {}):
	var ship = add_hull(1000, unit, properties)
	add_tank(ship, 600, {name = "Tank"})
	add_thruster(ship, 15000, {name = "Engine", specific_impulse = 300})
	return ship


## Two control thrusters for each direction, `arm` to each side of the centre.
func add_jets(ship, thrust, arm, properties = {}):
	var all = (
		[Vector2.RIGHT, Vector2.DOWN] if axes == 2 else [Vector3.RIGHT, Vector3.UP, Vector3.BACK]
	)
	var jets = []
	for i in axes:
		for signs in [[1, 1], [1, -1], [-1, 1], [-1, -1]]:
			var offset = all[(i + 1) % axes] * arm * signs[1]
			var place = {role = 1, position = offset, rotation = facing(all[i] * signs[0])}
			jets.append(add_thruster(ship, thrust, place.merged(properties)))
	return jets


## Holds two ships together, and gives the node to free to part them.
func weld(a, b):
	var clamp = add("Node")
	var way = b.global_position - a.global_position
	for share in [0.0, 1.0] if axes == 2 else [0.5]:
		var kind = "PinJoint" if axes == 2 else "Generic6DOFJoint"
		var joint = add(kind, {position = a.global_position + way * share}, clamp)
		joint.node_a = a.get_path()
		joint.node_b = b.get_path()
	return clamp


## A ready scene, without the script that reads the keys.
func add_scene(title, properties = {}, parent = self):
	var node = load("res://addons/cozy_physics/scenes/%s_%dd.tscn" % [title, axes]).instantiate()
	node.find_child("Keys").free()
	for key in properties:
		node.set(key, properties[key])
	parent.add_child(node)
	return node


## What `finished` says within `seconds` of steps, or null. It calls `watch` once a tick.
func outcome(autopilot, seconds, watch = Callable()):
	var said = []
	var listen = func(succeeded): said.append(succeeded)
	autopilot.finished.connect(listen)
	for i in roundi(seconds / step()):
		await get_tree().physics_frame
		if said:
			break
		if watch:
			watch.call()
	autopilot.finished.disconnect(listen)
	return said[0] if said else null


func check_finishes(autopilot, seconds, what, watch = Callable()):
	var result = await outcome(autopilot, seconds, watch)
	check_equal(result, true, "%s finishes %s" % [what, autopilot.get_failure()])
	return result == true
