extends "res://support/ground_case.gd"
## What users have stored with a release opens whole. The files beside this one are never rewritten.


func _open(title):
	return load("res://promises/%s_%dd.tscn" % [title, axes])


## Loads a saved state into `node`, and gives what the file says.
func _load(node, title):
	var text = FileAccess.get_file_as_string("res://promises/%s_%dd.json" % [title, axes])
	check_equal(node.load_state(text), OK, "loading " + title)
	return JSON.parse_string(text).state


func _add_game():
	var game = _open("game").instantiate()
	add_viewport().add_child(game)
	field = game.get_node("Field")
	return game


func _vector(numbers):
	return (
		Vector2(numbers[0], numbers[1])
		if axes == 2
		else Vector3(numbers[0], numbers[1], numbers[2])
	)


func test_every_stored_property_comes_back():
	var state = _open("every_property").get_state()
	var root = _open("every_property").instantiate()
	for index in state.get_node_count():
		var node = root.get_node(state.get_node_path(index))
		check_equal(node.get_class(), state.get_node_type(index), "the class of %s" % node.name)
		for i in state.get_node_property_count(index):
			var property = state.get_node_property_name(index, i)
			var stored = state.get_node_property_value(index, i)
			var value = node.get(property)
			var is_same = is_equal_approx(value, stored) if value is float else false
			if stored is NodePath:
				stored = node.get_node(stored)
			check(is_same or value == stored, "%s.%s is %s" % [node.name, property, value])
	var airfoil = root.get_node("GliderWing%dD" % axes).airfoil
	check_near(airfoil.get_lift_coefficient(deg_to_rad(10)), 1.2, 1e-6, "the airfoil's lift")
	root.free()


func test_a_stored_game_plays():
	var game = _add_game()
	var ship = game.get_node("Orbiter")
	var extremes = await radius_range(ship, field.get_node("Sun/Planet"), LAP)
	check_circle(extremes / metre, 200, 0.25, "the orbit")


func test_the_states_of_a_field_load():
	for title in ["rails", "n_body"]:
		_add_game()
		var state = _load(field, title)
		check_near(field.time, state.time, 1e-9, "the clock")
		check_equal(field.motion == field.MOTION_N_BODY, title == "n_body", "n-body motion")
		for ship in state.ships:
			var node = field.get_node(ship.name)
			check_near(true_gap(field.get_true_position(node), ship.position), 0, 0.002, ship.name)
			if ship.get("rests_on"):
				check_equal(
					field.get_resting_body(node), field.get_node(ship.rests_on), "its ground"
				)
		for surface in state.get("surfaces", []):
			_check_surface(field.get_node(surface.name), field, surface)


func test_the_state_of_a_flat_surface_loads():
	if axes == 3:
		return skip("there is no flat surface in 3D")
	var surface = _add_game().get_node("FlatSurface")
	_check_surface(surface, surface, _load(surface, "surface"))


## Each had a hole dug at this place.
func _check_surface(surface, root, state):
	check(not surface.is_solid(500, -25) and surface.is_solid(500, -60), "the hole")
	for body in state.bodies:
		check_near(surface.get_x(root.get_node(body.name)), body.position[0], 1e-3, body.name)


func test_the_state_of_a_spacetime_loads():
	var spacetime = _add_game().get_node("Spacetime")
	var state = _load(spacetime, "spacetime")
	check_near(spacetime.time, state.time, 1e-9, "the clock")
	var runner = state.movers.filter(func(it): return it.name == "Runner")[0].legs[-1].motion
	var velocity = spacetime.get_node("Runner").proper_velocity
	check_near(velocity, _vector(runner.proper_velocity), 1e-4, "the runner's velocity")
	check_near(spacetime.get_node("Runner").proper_time, runner.proper_time, 1e-9, "its clock")
	await seconds(7)
	check_near(spacetime.get_node("Block").position, aside(3), 1e-3, "where the block was sent")
