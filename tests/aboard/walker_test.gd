extends "res://support/aboard_kit.gd"
## A walker on a ship: what he does to it, what he feels there, and how he leaves it.

const KINDS = ["CharacterBody", "RigidBody"]


func _apsides(ship):
	var orbit = field.get_orbital_elements(ship, planet)
	return Vector2(orbit.periapsis, orbit.apoapsis) / metre


func _stand_for(duration):
	for view in VIEWS:
		for kind in KINDS:
			await add_crewed_deck(view, kind)
			var stood = place_of(hero, hull)
			await seconds(duration)
			var error = (_apsides(hull) / ORBIT - Vector2.ONE).abs()
			note("%s, %s: the orbit is %.4f %% off" % [view, kind, 100 * maxf(error.x, error.y)])
			check(maxf(error.x, error.y) < 5e-4, "%s, %s: %s" % [view, kind, _apsides(hull)])
			check_under(place_of(hero, hull).distance_to(stood), 0.02, "his creep")


func test_one_who_stands_leaves_the_orbit_alone():
	await _stand_for(10)


# slow
func test_he_does_so_for_ten_minutes():
	await _stand_for(600)


## The centre of mass of both stays on its path: 10 m × 80 / 20,080 = 3.98 cm.
func test_the_deck_moves_back_under_one_who_walks():
	for view in VIEWS:
		for kind in KINDS:
			await add_crewed_deck(view, kind, -5)
			var path = field.predict_relative(hull, 10, planet)
			var began = field.time
			var start = place_of(hero, hull).x
			legs().walk_velocity = aside(4)
			await seconds(2.5)
			legs().walk_velocity = aside(0)
			await seconds(0.1)
			check_near(place_of(hero, hull).x - start, 10, 0.2, "his walk")
			var foretold = path.get_position_at(field.time - began)
			var moved = field.get_relative_position(hull, planet) - foretold
			var back = -moved.dot(hull.to_global(aside(1)) - hull.global_position) / metre / metre
			note("%s, %s: the deck moves back by %.2f cm" % [view, kind, back * 100])
			check_near(back, 0.0398, 0.01, "%s, %s" % [view, kind])


## A box that floats in the world's own gravity. `mass` is for 3D.
func _add_boat(size, mass, centre):
	unit = metre
	var properties = {mass = mass * ((metre / 100) ** 3 if axes == 2 else 1.0)}
	properties.merge({center_of_mass_mode = 1, center_of_mass = aside(0, centre)})
	hull = make("RigidBody", properties)
	add_slab(hull, size_in_metres(size.x, size.y, size.z))
	add("FluidHull", {depth = size.z * metre}, hull)
	hull.position = aside(0, size.y / 2 - mass / 1000.0 / size.x / size.z)
	stage.add_child(hull)
	return hull.mass / mass


func _add_flat_world():
	if is_instance_valid(stage):
		stage.free()
	stage = add("Node")
	field = add("Node", {}, stage)
	return add("FluidOcean", {}, stage)


func _heel():
	return rad_to_deg(hull.global_rotation if axes == 2 else hull.global_rotation.z)


func test_he_does_not_roll_a_large_ship_in_a_head_swell():
	if axes == 2:
		return skip("a 2D ship has no axis to roll about in a head swell")
	var wave_number = TAU / 120
	_add_flat_world().wave_function = func(point, time):
		return minf(time / 10, 1) * sin(wave_number * point.z - sqrt(9.8 * wave_number) * time)
	_add_boat(Vector3(10, 6, 44), 1.2e6, -0.8)
	hero = add_walker(Transform3D(Basis(), hull.position + Vector3(1, 3.91, 15)))
	var most = 0.0
	for tick in 1800:
		await ticks(1)
		most = maxf(most, absf(_heel()))
	note("it rolls by %.3f°" % most)
	check(most < 0.5, "the roll is %s°" % most)
	check(legs().is_on_floor(), "he is on deck")


func test_he_heels_a_dinghy_as_a_crate_of_his_mass_does():
	var heels = {}
	for kind in ["crate"] + KINDS:
		_add_flat_world()
		var scale = _add_boat(Vector3(1.6, 0.5, 3.5), 150, -0.1)
		if kind == "crate":
			add_cargo("Crate", 0.5, 80 * scale, 0.4, 0.5)
		else:
			add_hero(0.4, kind, 1.16)
			(legs() if kind == "CharacterBody" else hero).mass = 80 * scale
		await seconds(20)
		heels[kind] = 0.0
		for tick in 120:
			await ticks(1)
			heels[kind] += _heel() / 120
	note("heels: %s" % heels)
	check(absf(heels.crate) > 1, "the crate heels it")
	for kind in KINDS:
		check_near(heels[kind], heels.crate, 0.15 * absf(heels.crate), kind)


func _directions():
	var ways = [aside(1), aside(0, 1)] + ([Vector3.BACK] if axes == 3 else [])
	return ways + ways.map(func(it): return -it)


func test_he_stays_on_a_deck_that_is_fast_and_thrusts_in_any_direction():
	for view in VIEWS:
		var worst = 0.0
		for way in _directions():
			await add_crewed_deck(view)
			field.set_relative_position(hull, vec(600, 0) * metre, planet)
			field.set_relative_velocity(hull, way * 100, planet)
			var stood = place_of(hero, hull)
			for tick in 90:
				if tick >= 30:
					hull.apply_central_force(way * 2 * 9.8 * DECK_MASS)
				await ticks(1)
				check(tick < 3 or legs().is_on_floor(), "%s, %s: on the floor" % [view, way])
			worst = maxf(worst, place_of(hero, hull).distance_to(stood))
		check_under(worst, 0.02, view)


func test_he_stays_on_a_fast_deck_in_a_world_with_no_field():
	for way in _directions():
		_add_flat_world().free()
		var settings = {gravity_scale = 0, linear_damp_mode = 1, linear_velocity = way * 100}
		hull = make_deck(settings.merged({mass = 1e7}))
		stage.add_child(hull)
		add_hero(2).velocity = way * 100
		await frames(120)
		check_near(place_of(hero, hull), aside(2, 1.1) / metre, 0.03, "at %s" % (way * 100))


func _lean_from(direction):
	return rad_to_deg(absf(up_of(hero).angle_to(direction)))


func test_under_up_felt_he_stands_along_what_he_feels():
	for view in VIEWS:
		var worst = 0.0
		# Thrust toward his feet, at twice his gravity, would rightly throw him off.
		for way in _directions().filter(func(it): return it != -aside(0, 1)):
			await add_crewed_deck(view)
			legs().up_mode = legs().UP_FELT
			hull.mass = 1e7
			var stood = place_of(hero, hull)
			var turned = func(it): return hull.to_global(it) - hull.global_position
			for tick in 60:
				hull.apply_central_force(turned.call(way) * 2 * 9.8 * hull.mass)
				await ticks(1)
			await frames(1)
			worst = maxf(worst, _lean_from(turned.call(2 * way + aside(0, 1))))
			check(legs().is_on_floor(), "%s, %s: on the floor" % [view, way])
			check_near(place_of(hero, hull).x, stood.x, 0.1, "%s, %s: his place" % [view, way])
		note("%s: he stands %.3f° from what he feels" % [view, worst])
		check(worst < 1, "%s: %s°" % [view, worst])


func test_under_up_felt_down_is_aft_in_a_ship_with_no_zone():
	for view in VIEWS:
		for kind in KINDS:
			add_stage()
			var deck = make_deck({mass = 1e6})
			add_cabin(deck)
			lay_out(deck)
			add_hero(-6, kind, 3)
			legs().up_mode = legs().UP_FELT
			field.put_in_orbit(hull)
			use_view(view)
			var ahead = func(): return hull.to_global(aside(1)) - hull.global_position
			for tick in 150:
				hull.apply_central_force(ahead.call() * 2 * 9.8 * hull.mass)
				await ticks(1)
			await frames(1)
			var what = "%s, %s" % [view, kind]
			check(legs().is_on_floor(), what + ": he stands")
			check_near(place_of(hero, hull).x, -9.6 + 0.9, 0.05, what + ": on the aft wall")
			check_near(_lean_from(ahead.call()), 0, 1, what + ": his lean")


func test_as_the_focus_on_a_turning_deck_he_keeps_his_footing():
	await add_crewed_deck("focus on the walker")
	var changes = [0]
	field.frame_changed.connect(func(_shift, _boost): changes[0] += 1)
	hull.angular_velocity = about_z(0.5)
	for tick in 600:
		await ticks(1)
		check(legs().is_on_floor(), "on the floor in tick %d" % tick)
	# The orbit alone turns its velocity of 20 m/s by the 10 m/s that a change waits for in 6 s.
	check(changes[0] <= 3, "the frame changes %d times" % changes[0])


func test_he_is_spawned_with_his_ship_s_velocity_from_any_callback():
	for moment in moments().filter(func(it): return it != "_integrate_forces"):
		for has_velocity in [true, false]:
			await add_crewed_deck("no anchor")
			hero.free()
			var spawn = func(): add_hero(2).velocity = hull.linear_velocity * float(has_velocity)
			await run_in(moment, spawn)
			await seconds(1)
			check_near(place_of(hero, hull), aside(2, 1.1) / metre, 0.02, moment)


func test_he_is_seated_and_stands_up_again():
	for view in VIEWS:
		await add_crewed_deck(view)
		var stood = place_of(hero, hull)
		hero.reparent(hull)
		await seconds(0.5)
		check_near(place_of(hero, hull), stood, 0.01, view + ": after reparent alone")
		legs().enabled = false
		# The seat is in the deck, which his shape must not shove.
		hero.position = aside(-5, 0.7)
		field.warp_to(field.time + 600, 1000)
		await seconds(2)
		check_equal(hero.position, aside(-5, 0.7), view + ": in his seat")
		check_equal(field.get_carrier(hero), hull, view + ": his carrier")
		check_near(true_velocity(hero), true_velocity(hull), 0.1, view + ": his velocity")
		check_near(_apsides(hull), Vector2.ONE * ORBIT, 0.2, view + ": the orbit")
		hero.position = aside(-5, 1.11)
		hero.reparent(stage)
		legs().enabled = true
		await seconds(1)
		check(legs().is_on_floor(), view + ": he stands again")
		check_near(place_of(hero, hull), aside(-5, 1.1) / metre, 0.02, view + ": where he was put")


func test_he_stands_up_at_rest_under_warp_and_as_it_stops():
	for view in VIEWS:
		for waits_for_the_end in [false, true]:
			await add_crewed_deck(view)
			legs().enabled = false
			hero.reparent(hull)
			hero.position = aside(-5, 1.11)
			field.warp_to(field.time + 200, 1000)
			await (field.time_warp_stopped if waits_for_the_end else get_tree().physics_frame)
			await ticks(0 if waits_for_the_end else 4)
			hero.reparent(stage)
			legs().enabled = true
			await seconds(1)
			check_near(place_of(hero, hull), aside(-5, 1.1) / metre, 0.02, view + ": his place")
			check_near(_apsides(hull), Vector2.ONE * ORBIT, 0.2, view + ": the orbit")


func test_he_stays_in_orbit_when_his_ship_is_freed():
	for view in VIEWS:
		await add_crewed_deck(view)
		await ticks(1)
		hull.queue_free()
		await seconds(1)
		check_near(_apsides(hero), Vector2.ONE * ORBIT, 0.03 * ORBIT, view + ": his orbit")


## He is compared with a ball that is given his state as he leaves the zone.
func test_in_vacuum_he_keeps_his_velocity_through_warp_distance_and_a_save():
	for view in VIEWS:
		for kind in KINDS:
			await add_crewed_deck(view, kind)
			legs().jump(7.5 * metre)
			await seconds(1)
			var what = "%s, %s" % [view, kind]
			var speed = true_velocity(hero).distance_to(true_velocity(hull))
			check(speed > 2 and speed < 5, "%s: he leaves at %s m/s" % [what, speed])
			await seconds(2)
			hull.collision_layer = 0
			var twin = add_ship(hero.global_position, {collision_layer = 0, name = "Twin"}, stage)
			field.set_true_position(twin, field.get_true_position(hero))
			field.set_relative_velocity(twin, field.get_relative_velocity(hero, planet), planet)
			await seconds(2)
			field.warp_to(field.time + 8, 20)
			await seconds(1)
			var bring_back = send_far()
			await seconds(1)
			bring_back.call()
			await seconds(0.5)
			field.load_state(field.save_state())
			await seconds(1)
			check_under(true_place(hero).distance_to(true_place(twin)), 0.05, what)


func test_he_drifts_into_a_ship_without_shoving_it():
	add_stage()
	lay_out(make_deck())
	field.put_in_orbit(hull)
	await seconds(0.1)
	add_hero(0, "CharacterBody", 4).velocity = hull.linear_velocity + aside(0, -2)
	await seconds(3)
	check_near(place_of(hero, hull).length(), 1.1, 0.3, "he has been stopped by the deck")
	check_near(_apsides(hull), Vector2.ONE * ORBIT, 0.5, "the orbit")


func test_every_query_that_takes_a_ship_takes_him():
	add_solid_system()
	hero = add_walker(planet.global_transform * spot(planet, vec(1, 0), 0.91))
	await seconds(0.5)
	check_equal(field.get_dominant_body(hero), planet, "the dominant body")
	check_equal(field.get_resting_body(hero), planet, "the resting body")
	check_equal(field.get_assembly(hero), [hero], "the assembly")
	check_equal([field.get_carrier(hero), field.is_far(hero)], [null, false], "carrier and far")
	check_near(field.get_relative_position(hero, planet).length() / metre, 100.9, 0.01, "position")
	var speed = field.get_relative_velocity(hero, planet).length() / metre
	check_near(speed, TAU * 100.9 / DAY, 0.01, "velocity")

	field.set_relative_position(hero, vec(ORBIT, 0) * metre, planet)
	field.put_in_orbit(hero)
	check_near(_apsides(hero), Vector2.ONE * ORBIT, 0.01, "his orbit")
	var path = field.predict_relative(hero, 20, planet)
	var began = field.time
	await seconds(10)
	var foretold = path.get_position_at(field.time - began)
	check_near(field.get_relative_position(hero, planet), foretold, 0.01 * metre, "his path")
	field.set_relative_velocity(hero, vec(0, 25) * metre, planet)
	check_near(field.get_relative_velocity(hero, planet), vec(0, 25) * metre, 1e-3 * metre, "set")
	expect_message("Sun is no ship. Pass a RigidBody")
	field.get_relative_position(sun, planet)
