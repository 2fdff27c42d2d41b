extends "res://support/ground_case.gd"
## GravityZone.


func _add_zone(properties, parent = self):
	var size = (Vector2.ONE if axes == 2 else Vector3.ONE) * 10
	var plain = {name = "Zone", size = size, radius = 2, height = 10, ring_radius = 6}
	plain.merge({strength = 5, reach = 20, softness = 0})
	return add("GravityZone", plain.merged(properties, true), parent)


func _check_pull(at, expected, what):
	check_near(field.get_gravity_at(at), expected, 1e-4, what)


func test_each_shape_pulls_toward_its_nearest_point():
	field = add("CozyGravityField")
	var zone = _add_zone({})
	zone.pull = zone.PULL_TOWARD
	_check_pull(vec(8, 1), vec(-5, 0), "a box's face")
	_check_pull(vec(8, 9), vec(-3, -4), "a box's edge")
	_check_pull(vec(26, 0), vec(0, 0), "beyond its reach")
	zone.shape = zone.SHAPE_BALL
	_check_pull(vec(6, 8), vec(-3, -4), "a ball")
	zone.shape = zone.SHAPE_CAPSULE
	_check_pull(vec(6, 0) + own_up * 2, vec(-5, 0), "a capsule's side")
	_check_pull(vec(3, 0) + own_up * 7, vec(-3, 0) - own_up * 4, "a capsule's end")
	zone.shape = zone.SHAPE_TORUS
	_check_pull(vec(1, 0), vec(5, 0), "inside a torus' ring")
	_check_pull(vec(0, 9), vec(0, -5), "outside it")
	zone.shape = zone.SHAPE_PATH
	zone.curve = make("Curve")
	for corner in [vec(0, 0), vec(10, 0)]:
		zone.curve.add_point(corner)
	_check_pull(vec(13, 4), vec(-3, -4), "a path's end")
	zone.curve.add_point(vec(10, 10))
	await frames(1)
	_check_pull(vec(13, 4), vec(-5, 0), "a path that has grown")


func test_hollow_worlds_and_habitats_pull_outward():
	field = add("CozyGravityField")
	var zone = _add_zone({radius = 10})
	zone.shape = zone.SHAPE_BALL
	zone.pull = zone.PULL_OUTWARD
	_check_pull(vec(3, 4), vec(3, 4), "a hollow world")
	zone.shape = zone.SHAPE_CYLINDER
	zone.pull = zone.PULL_SPIN
	_check_pull(vec(4, 0) + own_up, vec(2, 0), "a habitat, at 0.4 of its radius")


func test_priorities_and_edges():
	add_lone_planet()
	var at = vec(200, 0)
	var first = _add_zone({position = at, direction = vec(0, 1)})
	_check_pull(at, vec(0, 5), "one that replaces")
	check_near(field.get_up_at(at), vec(0, -1), 1e-6, "up")
	first.replaces = false
	_check_pull(at, vec(-2.5, 5), "one that adds")
	first.replaces = true
	var second = _add_zone({position = at, direction = vec(1, 0)})
	_check_pull(at, vec(2.5, 2.5), "two of equal priority are averaged")
	check_near(second.get_share_at(at), 0.5, 1e-6, "the share of each")
	first.priority = 1
	_check_pull(at, vec(0, 5), "the higher priority wins")
	first.softness = 2
	second.free()
	var edge = vec(206, 0)
	_check_pull(edge, vec(-1e5 / 206 ** 2, 5) / 2, "half way through a soft edge")
	first.free()
	_check_pull(at, vec(-2.5, 0), "none")


func test_a_zone_rides_its_planet_and_a_prediction_sees_it():
	for frame in FRAMES:
		add_bare_system(frame, add_viewport())
		var lift = {position = vec(0, 200) * metre, radius = 80 * metre, softness = 20 * metre}
		var zone = _add_zone(lift.merged({strength = metre, direction = vec(0, 1)}), planet)
		zone.shape = zone.SHAPE_BALL
		var ship = add_crate(planet, spot(planet, vec(1, 0), 100))
		field.put_in_orbit(ship)
		await ticks(2)
		var start = field.time
		var path = field.predict_relative(ship, 30, planet)
		await seconds(30)
		var offset = ship.global_position - planet.global_position
		check(offset.length() > 230 * metre, "the zone has lifted it off its circle")
		check_under(
			path.get_position_at(field.time - start).distance_to(offset) / metre, 0.25, frame
		)
		field.get_parent().free()


func test_cargo_lies_on_a_deck_and_does_not_drive_the_ship():
	add_bare_system("spinning")
	var ship = make_box("RigidBody", 10, {mass = 100, position = vec(250, 0) * metre})
	var size = (Vector2.ONE if axes == 2 else Vector3.ONE) * 8 * metre
	_add_zone({position = aside(0, 8), size = size, strength = 10 * metre}, ship)
	add_child(ship)
	field.put_in_orbit(ship)
	var crate = make_box("RigidBody", 1, {position = ship.position + aside(0, 6)})
	crate.linear_velocity = ship.linear_velocity
	add_child(crate)
	var extremes = await radius_range(ship, planet, 30)
	check_near(place_of(crate, ship), aside(0, 5.5) / metre, 0.1, "the crate's place")
	check_circle(extremes / metre, 250, 0.5, "the ship")


func test_a_sleeper_wakes_when_a_zone_turns_round():
	add_solid_system("still")
	var crate = add_stack(planet, vec(1, 0), 1)[0]
	var room = {position = crate.position, radius = 30 * metre, direction = vec(-1, 0)}
	var zone = _add_zone(room.merged({strength = 5 * metre}), planet)
	zone.shape = zone.SHAPE_BALL
	await seconds(3)
	check(crate.sleeping, "it sleeps")
	zone.call("rotate" if axes == 2 else "rotate_y", PI)
	await seconds(1)
	check(place_of(crate).length() > 102, "it has fallen upward")


func test_bad_input_is_refused():
	add_lone_planet()
	var zone = _add_zone({})
	for property in ["radius", "height", "ring_radius", "reach", "softness", "strength"]:
		check_refused(zone, property, NAN)
	check_refused(zone, "size", -zone.size)
	expect_message("Zone: The length of direction cannot be")
	zone.direction = vec(0, 0)
	var ship = add_ship(vec(0, 0))
	zone.shape = zone.SHAPE_PATH
	zone.pull = zone.PULL_SPIN
	await ticks(3)
	zone.scale *= 1e-4
	await ticks(3)
	check(ship.global_position.is_finite(), "a ship at the very middle of a path with no curve")
