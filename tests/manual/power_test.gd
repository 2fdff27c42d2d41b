extends "res://support/manual_case.gd"
## The snippets of the pages on engines and on the autopilot.

const AXES = 3


func test_a_first_rocket_and_its_stage():
	var scene = build(block("engines", 1))
	var rocket = part(scene, "Rocket")
	rocket.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	add_child(scene)
	var names = {thruster = part(scene, "Thruster"), joint = add("PinJoint")}
	check_near(names.thruster.get_delta_v(), 2696, 0.5, "its delta-v")
	run_lines(block("engines", 2), names)
	run_lines(block("engines", 3), names)
	await seconds(10)
	var expected = 2942 * log(1000 / (1000 - 10 * 15000 / 2942.0)) - 98
	check_near(rocket.linear_velocity, Vector3.UP * expected, 0.3, "it climbs")
	part(scene, "Tank").fuel = 1
	await seconds(1)
	check(not is_instance_valid(names.joint), "the joint is freed")


func test_a_wind_tunnel():
	var names = {propeller = add("CozyPropeller", {}, add_ship(Vector3.ZERO))}
	var result = run_lines(block("engines", 4), names).result
	var efficiency = result.thrust * 10 / result.power
	check(efficiency > 0.3 and efficiency < 0.8, "its efficiency is %s" % efficiency)


func _add_ship(at):
	var scene = build(block("autopilot", 1))
	scene.position = at
	add_child(scene)
	return {ship = part(scene, "Ship"), autopilot = part(scene, "Autopilot")}


func test_flying_by_hand():
	add("CozyGravityField")
	var names = _add_ship(Vector3.ZERO)
	run_lines(block("autopilot", 2), names)
	await hold("ui_left", 0.4)
	await seconds(2)
	await hold("ui_accept", 1)
	check_near(names.ship.angular_velocity.length(), 0, 0.01, "it has stopped turning")
	check_near(names.ship.linear_velocity, -names.ship.global_basis.z * 25, 1, "its velocity")
	check(names.ship.linear_velocity.x < -5, "it has turned left")


func test_a_flight_to_the_moon():
	add_system()
	planet.add_child(make_ball("StaticBody", 100))
	moon.add_child(make_ball("StaticBody", 20))
	var names = _add_ship(planet.global_position + Vector3(0, 0, -100.5))
	names.merge({field = field, moon = moon})
	field.put_on_ground(names.ship, planet)
	field.focus = names.ship
	await run_lines(block("autopilot", 3), names).fly_to_the_moon()
	check(await names.autopilot.finished, "it lands")
	await seconds(4)
	var data = run_lines(block("autopilot", 4), names).data
	check_equal(data.body, moon, "its body")
	check_near(Vector2(data.ground_height, data.ground_speed), Vector2(0.5, 0), 0.1, "it stands")
