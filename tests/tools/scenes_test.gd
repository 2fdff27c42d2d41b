extends "res://support/test_case.gd"
## The ready scenes, as they are instanced.


func instance(title, at = vec(0, 0)):
	var node = load("res://addons/cozy_physics/scenes/%s_%dd.tscn" % [title, axes]).instantiate()
	node.position = at
	add_child(node)
	return node


func hold(action, seconds):
	Input.action_press(action)
	await wait(seconds)
	Input.action_release(action)


func test_the_solar_systems_ship_orbits():
	field = instance("solar_system")
	planet = field.get_node("Sun/Planet")
	var ship = field.get_node("Ship")
	var radius = ship.global_position.distance_to(planet.global_position)
	check_circle(await radius_range(ship, planet, 30), radius, 0.05, "the ship")


func test_the_glider_glides_and_answers_its_keys():
	var glider = instance("glider")
	await wait(2 * 14.7)
	check_near(-seen(glider.position).x / seen(glider.position).y, 21.4, 1.0, "the reference ratio")
	await hold("ui_down", 0.5)
	check(pitch_of(glider) > 0.1, "it pulls up")


func test_the_boat_floats_level_and_drives():
	if axes == 3 and not ClassDB.class_exists("CSGPolygon3D"):
		return skip("this Godot was built without CSG, of which the boat's model is")
	add("FluidOcean")
	var boat = instance("boat")
	await wait(10)
	check_near(boat.get_node("Hull").get_submerged_fraction(), 0.25, 0.1, "afloat")
	check_near(pitch_of(boat), 0, 0.03, "level")
	await hold("ui_right" if axes == 2 else "ui_up", 4)
	check(seen(boat.linear_velocity).x > 2, "under way")
	if axes == 3:
		await hold("ui_right", 2)
		check(boat.rotation.y < -0.3 and boat.basis.y.y > 0.9, "it turns right, and stays upright")


func test_the_walker_walks_and_jumps_on_the_solar_systems_planet():
	field = instance("solar_system")
	planet = field.get_node("Sun/Planet")
	var up = Vector2.UP if axes == 2 else Vector3.UP
	var walker = instance("walker", planet.global_position + up * planet.radius * 1.01)
	var legs = walker.get_node("Legs")
	await wait(2)
	check(legs.is_on_floor(), "it stands")
	await hold("ui_right" if axes == 2 else "ui_up", 2)
	var speed = legs.get_node("Keys").speed
	check_near(legs.get_ground_velocity().length(), speed, 0.05 * speed, "it walks")
	await hold("ui_accept", 0.2)
	check(not legs.is_on_floor(), "it jumps")
