extends "res://support/twin_scene.gd"
## A far ship collides with nothing, also where its node passes through a near one.


func test_a_ship_that_is_far_for_its_speed_passes_through_the_focus():
	if engine != JOLT:
		return skip("only Jolt caps speed")
	var twin = await record_twin(["Orbiter"], 120)
	add_level(["Orbiter"])
	var ship = body_named("Orbiter")
	ship.get_node("Shape").shape.size *= 30
	var settings = {collision_layer = 1, collision_mask = 1, max_contacts_reported = 4}
	for key in settings:
		ship.set(key, settings[key])
	ship.contact_monitor = true
	var touched = []
	ship.body_entered.connect(touched.append)
	set_frame("focus")
	await frames(5)
	var shot = make_ball("RigidBody", 2, {position = ship.global_position + Vector3(1, 240, 1)})
	level.add_child(shot)
	var velocity = field.get_relative_velocity(ship, planet) + Vector3.DOWN * 480
	field.set_relative_velocity(shot, velocity, planet)
	await frames(20)
	check(field.is_far(shot), "the shot is far")
	await frames(60)
	check(shot.global_position.y < -200, "it has gone through")
	check_equal(touched, [], "what the focus has touched")
	check_against(twin, ["Orbiter"], "the focus")
