extends "res://support/ground_case.gd"
## SurfaceWalker, on planets that move and turn.


func _walker_on(body, up, kind = "CharacterBody"):
	var walker = add_walker(body.global_transform * spot(body, up, 0.92), kind)
	if kind == "RigidBody":
		field.put_on_ground(walker, body)
	return walker


func _lean(walker, body = planet):
	return abs(rad_to_deg(up_of(walker).angle_to(walker.global_position - body.global_position)))


# slow
func test_it_stands_without_creeping():
	for frame in FRAMES:
		add_solid_system(frame, add_viewport())
		var walkers = latitudes().values().map(func(up): return _walker_on(planet, up))
		walkers += latitudes().values().map(func(up): return _walker_on(planet, -up, "RigidBody"))
		await seconds(1)
		var start = places_of(walkers)
		await seconds(120)
		check_under(gap(start, places_of(walkers)), 0.05, frame + ", creep")
		check(
			walkers.all(func(it): return it.get_node("Legs").is_on_floor()), frame + ": all stand"
		)
		field.get_parent().free()


# slow
func test_it_walks_round_over_both_poles():
	for frame in FRAMES:
		for kind in ["CharacterBody", "RigidBody"]:
			add_solid_system(frame, add_viewport())
			await _walk_round(_walker_on(planet, vec(1, 0), kind), "%s, %s" % [frame, kind])
			field.get_parent().free()


func _walk_round(walker, title):
	var legs = walker.get_node("Legs")
	await seconds(0.5)
	var start = place_of(walker)
	var lean = 0
	var ticks_aloft = 0
	var reach = Vector2.ZERO
	legs.walk_velocity = aside(10)
	for i in roundi(TAU * 100.9 / 10 * 60):
		await frames(1)
		ticks_aloft += int(not legs.is_on_floor())
		lean = max(lean, _lean(walker))
		reach = Vector2(min(reach.x, place_of(walker).y), max(reach.y, place_of(walker).y))
	note("%s: leans %.3f°, ends %.2f m off" % [title, lean, place_of(walker).distance_to(start)])
	check_equal(ticks_aloft, 0, title + ": ticks off the floor")
	check(lean < 0.5, "%s: it leans %s°" % [title, lean])
	check_near(reach, Vector2(-100.9, 100.9), 0.2, title + ": how far south and north it came")
	check_near(place_of(walker), start, 0.7, title + ": the end of the lap")


func test_a_rigid_walker_can_be_thrown_and_has_its_friction_back_at_rest():
	add_solid_system()
	var walker = _walker_on(planet, vec(1, 0), "RigidBody")
	var legs = walker.get_node("Legs")
	walker.physics_material_override = PhysicsMaterial.new()
	walker.physics_material_override.friction = 0.5
	var friction = server().body_get_param.bind(walker.get_rid(), server().BODY_PARAM_FRICTION)
	legs.walk_velocity = aside(3)
	await seconds(1)
	walker.apply_central_impulse(up_of(walker) * 4 * metre)
	await seconds(0.4)
	check_near(place_of(walker).length() - 100.9, 4 * 0.4 - 9.55 * 0.08, 0.1, "its height")
	legs.walk_velocity = aside(0)
	await seconds(1)
	check_equal(friction.call(), 0.5, "its friction at rest")
	legs.walk_velocity = aside(3)
	await ticks(2)
	legs.free()
	check_equal(friction.call(), 0.5, "its friction with no walker")


func test_a_pause_takes_nothing_from_a_walk():
	add_solid_system()
	var walkers = [_walker_on(planet, vec(1, 0)), _walker_on(planet, vec(-1, 0), "RigidBody")]
	for walker in walkers:
		walker.get_node("Legs").walk_velocity = aside(0.6)
	await seconds(1)
	var start = places_of(walkers)
	await get_tree().process_frame
	get_tree().paused = true
	await get_tree().process_frame
	get_tree().paused = false
	await seconds(1)
	for i in 2:
		check_near(place_of(walkers[i]).distance_to(start[i]), 0.6, 0.03, walkers[i].get_class())


func test_a_jump_lands_where_it_began():
	for frame in FRAMES:
		add_solid_system(frame, add_viewport())
		var walker = _walker_on(planet, latitudes().values()[-2 if axes == 3 else 0])
		var legs = walker.get_node("Legs")
		await seconds(1)
		var start = place_of(walker)
		var landings = []
		legs.landed.connect(func(): landings.append(field.time))
		check(legs.jump(6 * metre), "it can jump from the floor")
		var top = 0
		for i in 120:
			await ticks(1)
			top = max(top, place_of(walker).length() - start.length())
			if i == 30:
				check(not legs.jump(6 * metre), "it cannot jump in mid-air")
		check_near(top, 36 / (2 * 9.65), 0.03, frame + ": the height")
		check_equal(landings.size(), 1, frame + ": landings")
		check_under(place_of(walker).distance_to(start), 0.1, frame + ", from its take-off")


# slow
func test_a_crate_beside_it_stays():
	for frame in FRAMES:
		add_solid_system(frame, add_viewport())
		var crates = []
		for up in [vec(1, 0), vec(0, 1)]:
			_walker_on(planet, up)
			var pad = spot(planet, up, 0.5)
			crates += [-1, 1].map(func(x): return add_crate(planet, pad.translated_local(aside(x))))
		var start = places_of(crates)
		await seconds(30)
		check_under(gap(start, places_of(crates)), 0.05, frame + ", the crates' slip")
		field.get_parent().free()


func test_it_stands_on_a_slope_and_climbs_it():
	add_solid_system()
	var tilt = deg_to_rad(25)
	var turn = (
		Transform2D(-tilt, Vector2.ZERO) if axes == 2 else Transform3D(Basis(Vector3.BACK, tilt))
	)
	var pad = spot(planet, vec(1, 0), 2)
	planet.add_child(
		make_box("StaticBody", 20, {transform = pad * turn.translated_local(aside(0, -10))})
	)
	var walker = add_walker(planet.global_transform * pad.translated_local(aside(0, 1.2)))
	await seconds(1)
	var start = place_of(walker)
	await seconds(30)
	check_under(place_of(walker).distance_to(start), 0.05, "creep")
	for way in [1, -1]:
		walker.get_node("Legs").walk_velocity = aside(2 * way)
		var ticks_aloft = 0
		for i in 120:
			await frames(1)
			ticks_aloft += int(not walker.is_on_floor())
		check_equal(ticks_aloft, 0, "ticks off the floor")
		if way == 1:
			check(place_of(walker).length() > start.length() + 1.3, "it has climbed")


func test_it_hops_from_one_moonlet_to_the_next_and_the_camera_follows_smoothly():
	field = add("CozyGravityField")
	planet = add_world("Home", 10, 10, {day_length = 60}, self)
	moon = add_world("Away", 10, 10, {position = vec(28, 0) * metre, day_length = -40}, self)
	[planet, moon].map(add_ground)
	var walker = _walker_on(planet, vec(1, 0))
	var legs = walker.get_node("Legs")
	await seconds(0.2)
	legs.jump(11 * metre)
	var camera = legs.get_smooth_up()
	var fastest = 0
	for i in 240:
		await ticks(1)
		fastest = max(fastest, abs(camera.angle_to(legs.get_smooth_up())))
		camera = legs.get_smooth_up()
	check_equal(legs.get_ground(), moon, "its ground")
	check(legs.is_on_floor() and _lean(walker, moon) < 0.5, "it stands upright there")
	check(fastest <= PI * (1 - exp(-1 / 60.0 / legs.camera_lag)), "the camera turned %s" % fastest)
	check_near(camera, legs.get_up(), 0.05, "the camera's up, at last")


func test_it_walks_on_a_deck_in_orbit():
	add_bare_system()
	var ship = make_box("RigidBody", 20, {mass = 1e5})
	ship.position = planet.global_position + vec(250, 0) * metre
	var room = {position = aside(0, 13), strength = 5 * metre}
	room.size = (Vector2.ONE if axes == 2 else Vector3.ONE) * 18 * metre
	add("GravityZone", room, ship)
	add_child(ship)
	field.put_in_orbit(ship)
	var walker = add_walker(ship.global_transform.translated_local(aside(0, 10.95)))
	walker.velocity = ship.linear_velocity
	var legs = walker.get_node("Legs")
	await seconds(20)
	check_equal(legs.get_ground(), ship, "its ground")
	check_near(place_of(walker, ship), aside(0, 10.9) / metre, 0.1, "where it stands")
	legs.walk_velocity = aside(2)
	legs.jump(3 * metre)
	await seconds(2)
	check(legs.is_on_floor(), "it has come down again")
	check_near(place_of(walker, ship), aside(4, 10.9) / metre, 0.2, "where it has walked to")


func test_it_works_with_no_field():
	field = add("StaticBody")
	add_child(make_box("StaticBody", 20, {position = aside(0, -10)}))
	var walker = add_walker(standing(own_up).translated(aside(0, 2)))
	await seconds(1)
	walker.get_node("Legs").walk_velocity = aside(3)
	await seconds(1)
	check_near(walker.position / metre, aside(3, 0.9) / metre, 0.1, "where it has walked to")


func test_bad_input_is_refused():
	add_solid_system()
	var walker = _walker_on(planet, vec(1, 0))
	var legs = walker.get_node("Legs")
	for property in ["acceleration", "air_control", "turn_speed", "camera_lag"]:
		check_refused(legs, property, NAN)
		check_refused(legs, property, -1)
	check_refused(legs, "walk_velocity", vec(INF, 0))
	expect_message("Legs: jump: speed cannot be")
	check(not legs.jump(NAN), "a jump of NAN")
	expect_message("has a walker already")
	add("SurfaceWalker", {}, walker)
	expect_message("It has nothing to move")
	add("SurfaceWalker")
	legs.landed.connect(walker.queue_free)
	await seconds(0.2)
	legs = _walker_on(moon, vec(1, 0)).get_node("Legs") if not is_instance_valid(walker) else legs
	await seconds(0.2)
	moon.free()
	await seconds(0.2)
	check(legs.get_parent().global_position.is_finite(), "it outlives its ground")
