extends "res://support/test_case.gd"
## Where wings sit and how they are held, each beside a twin that is built plainly.


func _check_twins(body, twin, tolerance, what, offset = side(0, 0)):
	check_near(body.to_global(offset), twin.global_position, tolerance * unit, what + ": position")
	check_near(body.linear_velocity, twin.linear_velocity, tolerance * unit, what + ": velocity")


func _add_swooping_glider(properties = {}):
	var glider = add_glider(properties.merged({linear_velocity = side(30, 0)}))
	add("GliderPilot", {name = "Pilot", pitch = 0.1, roll = 0.2}, glider)
	return glider


func test_a_custom_centre_of_mass():
	var offset = side(-1.5, 0.7) + (Vector3.RIGHT * 0.4 if axes == 3 else Vector2.ZERO)
	var twin = _add_swooping_glider()
	var glider = _add_swooping_glider(
		{center_of_mass_mode = 1, center_of_mass = offset, position = -offset}
	)
	for part in glider.get_children():
		part.position += offset
	await wait(10)
	_check_twins(glider, twin, 0.01, "after 10 s", offset)


func test_a_centre_of_mass_that_the_shapes_give():
	var offset = side(-1.5, 0.7)
	var gliders = [_add_swooping_glider({position = -offset}), _add_swooping_glider()]
	for glider in gliders:
		glider.collision_mask = 0
		glider.inertia *= 0
		add("CollisionShape", {shape = box_shape(4, 0.5, 5)}, glider)
	for part in gliders[0].get_children():
		part.position += offset
	await wait(10)
	_check_twins(gliders[0], gliders[1], 0.01, "after 10 s", offset)


func test_wings_under_turned_and_nested_nodes():
	var twin = _add_swooping_glider()
	var glider = _add_swooping_glider()
	var turn = 1.0 if axes == 2 else Vector3(1, 2, 3)
	var outer = add("Node", {position = side(3, 1), rotation = turn}, glider)
	var inner = add("Node", {position = side(-1, 2), rotation = -2 * turn}, outer)
	for part in ["Wing", "Tail", "Hull", "Pilot"]:
		glider.get_node(part).reparent(inner)
	await wait(10)
	_check_twins(glider, twin, 0.01, "after 10 s")


func test_a_wing_that_is_turned_in_flight():
	var twin = add_glider()
	var glider = add_glider()
	var hinge = add("Node", {position = glider.get_node("Tail").position}, glider)
	glider.get_node("Tail").reparent(hinge)
	await wait(1)
	hinge.rotation = pitched(deg_to_rad(-2))
	twin.get_node("Tail").rotation = pitched(deg_to_rad(-3))
	await wait(4)
	check(seen(glider.linear_velocity).length() < 21, "it slows down")
	_check_twins(glider, twin, 0.01, "turned by its parent and by itself")


func test_a_wing_that_is_folded_or_broken_off():
	var gliders = [add_glider(), add_glider(), add_glider()]
	await wait(1)
	gliders[0].get_node("Wing").free()
	gliders[1].get_node("Wing").enabled = false
	var debris = add("RigidBody", {mass = 30, inertia = gliders[2].inertia / 10})
	debris.linear_velocity = gliders[2].linear_velocity
	debris.position = gliders[2].position
	gliders[2].get_node("Wing").reparent(debris)
	await wait(5)
	check(seen(gliders[0].linear_velocity).y < -35, "it drops")
	_check_twins(gliders[1], gliders[0], 1e-3, "switched off")
	_check_twins(gliders[2], gliders[0], 1e-3, "given away")
	check(seen(debris.linear_velocity).length() < 20, "the wing flutters down")


func test_a_light_wing_on_a_joint_carries_the_whole_load():
	var glider = add_glider({mass = 285, collision_layer = 0})
	var settings = {
		mass = 15, inertia = glider.inertia / 10, linear_velocity = glider.linear_velocity
	}
	var panel = add("RigidBody", settings)
	glider.get_node("Wing").reparent(panel)
	var pins = [side(1, 0), side(-1, 0)] + ([Vector3.RIGHT, Vector3.LEFT] if axes == 3 else [])
	for pin in pins:
		add("PinJoint", {position = pin, node_a = glider.get_path(), node_b = panel.get_path()})
	var twin = add_glider({inertia = glider.inertia * 1.1})
	await wait(15)
	var starts = [glider.position, twin.position]
	await wait(3 * 14.8)
	var height = func(it):
		return seen(it.position).y + seen(it.linear_velocity).length_squared() / 19.6
	var gap = (glider.position - starts[0] - twin.position + starts[1]) / (3 * 14.8)
	check_near(seen(gap), Vector2.ZERO, 0.1, "velocity, over three phugoids")
	check_near(height.call(glider), height.call(twin), 0.6, "energy, after sinking 66 m")
	check_near(pitch_of(glider), pitch_of(twin), 0.01, "attitude")


func test_default_damping_is_off_only_while_there_is_a_part():
	add_uniform_air({density = 0})
	var settings = {
		gravity_scale = 0, linear_velocity = side(10, 0), angular_velocity = pitched(1.0)
	}
	var body = add_box(10, 1, 1, 1, settings)
	var damped = add_box(10, 1, 1, 1, settings.merged({linear_damp = 0.5}))
	await wait(2)
	check_near(seen(body.linear_velocity).x, 10, 1e-5, "speed in vacuum")
	check_near(body.angular_velocity, pitched(1.0), 1e-5, "spin in vacuum")
	check_near(seen(damped.linear_velocity).x, 10 * exp(-1), 0.06, "the body's own damping")
	body.get_node("Hull").free()
	await wait(2)
	check_near(seen(body.linear_velocity).x, 10 * exp(-0.2), 0.02, "with the hull gone")


func test_a_pause_or_a_freeze_changes_nothing():
	var glider = add_glider({linear_velocity = side(30, 0), process_mode = PROCESS_MODE_PAUSABLE})
	var twin = add_glider({linear_velocity = side(30, 0)})
	await get_tree().process_frame
	await wait(1)
	await get_tree().process_frame
	for body in [glider, twin]:
		body.disable_mode = body.DISABLE_MODE_MAKE_STATIC
	var before = glider.linear_velocity
	get_tree().paused = true
	await wait(1)
	await get_tree().process_frame
	get_tree().paused = false
	await ticks(2)
	check_near(glider.linear_velocity, before, 0.3 * unit, "a tick after a pause")
	add_uniform_air({wind = side(-20, 0)})
	twin.freeze = true
	await wait(1)
	twin.freeze = false
	twin.linear_velocity = side(0, 0)
	await ticks(2)
	check_near(twin.linear_velocity, side(0, 0), 0.6 * unit, "a tick after a freeze")


func test_a_crowd_that_is_worth_a_thread_flies_as_one_glider_does():
	var alone = _add_swooping_glider()
	await get_tree().process_frame
	await wait(2)
	var expected = alone.global_transform
	await get_tree().process_frame
	alone.free()
	var crowd = range(400).map(func(_i): return _add_swooping_glider())
	await get_tree().process_frame
	await wait(2)
	check(crowd.all(func(it): return it.global_transform == expected), "to the last bit")
