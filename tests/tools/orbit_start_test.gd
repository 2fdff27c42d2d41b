extends "res://support/test_case.gd"
## Ships that start in orbit with no script.


func add_starter(at, properties = {}):
	var ship = make_ball("RigidBody", 0.5, {name = "Ship", position = at, collision_mask = 0})
	add("OrbitStart", {name = "Start"}.merged(properties), ship)
	add_child(ship, true)
	return ship


func test_it_circles_a_moving_planet_from_any_callback():
	add_system()
	var ships = []
	for moment in moments().slice(0, -1):
		await run_in(moment, func(): ships.append(add_starter(planet.global_position + vec(200, 0))))
	for extremes in await radius_ranges(ships, planet, LAP):
		check_near(extremes, Vector2(200, 200), 0.05, "its least and greatest radius")


func test_an_ellipse_reaches_its_opposite_radius():
	add_system()
	var ship = add_starter(vec(4200, 0), {opposite_radius = 140, reversed = true})
	var speed = sqrt(1e5 * (2.0 / 200 - 1.0 / 170))
	check_near(field.get_relative_velocity(ship, planet), vec(0, -speed), 1e-3, "by vis-viva")
	check_near(await radius_range(ship, planet, LAP), Vector2(140, 200), 0.05, "its two ends")


func test_it_takes_a_chosen_body_and_a_tilt():
	add_system()
	var ship = add_starter(vec(4200, 0), {body = sun, inclination = PI / 2})
	var heading = vec(0, 1) if axes == 2 else Vector3.UP
	check_near(field.get_relative_velocity(ship, sun), heading * sqrt(4e7 / 4200), 1e-3, "its start")


func test_what_is_set_after_add_child_counts():
	var early = add_starter(vec(4200, 0))
	add_system()
	var moved = add_starter(vec(4300, 0))
	moved.position = vec(3800, 0)
	var thrown = add_starter(vec(4300, 0))
	thrown.position = vec(4000, 200)
	field.set_relative_velocity(thrown, vec(0, 5), planet)
	await run_in("_process", func(): pass)
	check_near(field.get_relative_velocity(thrown, planet), vec(0, 5), 0.3, "a script's own velocity")
	for extremes in await radius_ranges([early, moved], planet, LAP / 2):
		check_near(extremes, Vector2(200, 200), 0.05, "its least and greatest radius")


func test_each_mistake_is_named_once():
	expect_message("Start: Nothing orbits without a field")
	var ship = add_starter(vec(4200, 0))
	await frames(2)
	check_refused(ship.get_node("Start"), "opposite_radius", NAN)
	ship.free()
	add_system()
	expect_message("Start: Its ship is inside Planet")
	add_starter(vec(4010, 0))
	expect_message("Lost: It has no ship to start")
	add("OrbitStart", {name = "Lost"})
	add_starter(vec(4200, 0)).free()
	await frames(2)
