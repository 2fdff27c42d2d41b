extends "res://support/aboard_kit.gd"
## Jointed craft, as one body with its true centre of mass.

## With no walker, the focus is on one part or on another.
const CRAFT_VIEWS = ["no anchor", "rotating anchor", "focus on the ship"]


func _add_part(at, mass, size = 2.0):
	var part = make_box("RigidBody", size, {mass = mass, can_sleep = false})
	part.position = planet.global_position + vec(ORBIT, 0) * metre + at
	stage.add_child(part, true)
	return part


## A pod of 800 kg on a tank of 1,400 kg, which is `hull`. Returns the pod.
func _add_welded_craft():
	add_stage()
	hull = _add_part(aside(0), 1400)
	var pod = _add_part(aside(2.5), 800)
	weld(pod, hull)
	return pod


func _momentum(parts):
	var each = parts.map(func(it): return true_velocity(it) * it.mass)
	return each.reduce(func(sum, it): return sum + it)


func _mean_velocity(parts):
	return _momentum(parts) / parts.reduce(func(sum, it): return sum + it.mass, 0.0)


func _axis(ship):
	return field.get_orbital_elements(ship, planet).semi_major_axis / metre


func test_a_turning_craft_has_steady_elements_and_flies_its_burn():
	for view in CRAFT_VIEWS:
		var pod = _add_welded_craft()
		field.put_in_orbit(pod)
		use_view(view)
		await seconds(0.5)
		for part in [pod, hull]:
			var arm = (
				part.global_position - hull.global_position.lerp(pod.global_position, 8 / 22.0)
			)
			var swing = arm.orthogonal() * -0.75 if axes == 2 else about_z(0.75).cross(arm)
			part.linear_velocity += swing
			part.angular_velocity += about_z(0.75)
		await seconds(0.5)
		check_near(size_of_spin(pod.angular_velocity), 0.75, 0.06, view + ": its spin")
		var path = field.predict_relative(pod, 10, planet)
		var start = field.time
		var seen_axes = []
		for tick in 480:
			await ticks(1)
			seen_axes.append(_axis(pod))
		var swing = (seen_axes.max() - seen_axes.min()) / ORBIT
		note("%s: the semi-major axis swings by %.4f %%" % [view, 100 * swing])
		check(swing < 5e-4, "%s: it swings by %s" % [view, swing])
		var ends = [hull, pod].map(field.get_relative_position.bind(planet))
		var centre = ends[0].lerp(ends[1], 8 / 22.0)
		check_near(
			centre, path.get_position_at(field.time - start), 0.02 * metre, view + ": its path"
		)

		var before = _mean_velocity([pod, hull])
		var plan = plan_for(pod)
		plan.add_burn(field.time, 10 * metre)
		plan.fly_due_burns()
		var gained = _mean_velocity([pod, hull]).distance_to(before)
		note("%s: a planned 10 m/s gives %.4f" % [view, gained])
		check_near(gained, 10, 0.05, view + ": the burn")


func test_a_game_that_launches_each_part_in_turn_still_works():
	var push = vec(0, 3) * metre
	var launches = {
		orbit = func(part): field.put_in_orbit(part),
		velocity = func(part): field.set_relative_velocity(part, vec(0, 23) * metre, planet),
		change =
		func(part):
			var velocity = field.get_relative_velocity(part, planet)
			field.set_relative_velocity(part, velocity + push, planet),
		burn =
		func(part):
			var plan = plan_for(part)
			plan.add_burn(field.time, push.length())
			plan.fly_due_burns(),
	}
	for title in launches:
		var parts = [_add_welded_craft(), hull]
		field.put_in_orbit(hull)
		await ticks(1)
		parts.map(launches[title])
		var speeds = parts.map(func(it): return field.get_relative_velocity(it, planet).length())
		var circling = sqrt(1e5 / (ORBIT + 2.5 * 8 / 22))
		var expected = {orbit = circling, velocity = 23}.get(title, circling + 3)
		check_near(Vector2(speeds[0], speeds[1]) / metre, Vector2.ONE * expected, 0.02, title)


func test_parts_may_be_given_velocities_of_their_own():
	var pod = _add_welded_craft()
	field.set_relative_velocity(pod, vec(0, 21) * metre, planet)
	field.set_relative_velocity(hull, vec(0, 19) * metre, planet)
	check_near(field.get_relative_velocity(pod, planet), vec(0, 21) * metre, 1e-3 * metre, "pod")
	check_near(field.get_relative_velocity(hull, planet), vec(0, 19) * metre, 1e-3 * metre, "tank")


func test_a_new_part_is_given_the_velocity_of_its_craft():
	_add_welded_craft()
	field.put_in_orbit(hull)
	await seconds(1)
	var before = _axis(hull)
	var part = make_box("RigidBody", 1, {mass = 100, position = hull.to_global(aside(-2))})
	stage.add_child(part)
	weld(hull, part)
	field.set_relative_velocity(part, field.get_relative_velocity(hull, planet), planet)
	await seconds(1)
	check_near(_axis(hull), before, 1, "the semi-major axis")
	check_near(size_of_spin(hull.angular_velocity), 0, 0.02, "its spin")


func test_placing_one_part_moves_the_craft():
	var pod = _add_welded_craft()
	field.set_relative_position(pod, vec(0, 60) * metre, moon)
	check_near(field.get_relative_position(pod, moon), vec(0, 60) * metre, 0.01 * metre, "pod")
	check_near(pod.global_position - hull.global_position, aside(2.5), 0.01 * metre, "the tank")


func test_staging_and_docking_change_the_assembly_at_once():
	var pod = _add_welded_craft()
	field.put_in_orbit(pod)
	await seconds(0.5)
	check_equal(field.get_assembly(pod), [pod, hull], "welded")
	var joints = pod.get_children().filter(func(it): return "node_a" in it)
	joints.map(func(it): it.queue_free())
	check_equal(field.get_assembly(pod), [pod], "staged")
	var left = true_velocity(hull)
	field.set_relative_velocity(pod, field.get_relative_velocity(pod, planet) + aside(1), planet)
	check_near(true_velocity(hull), left, 1e-4, "the stage that is left")
	weld(hull, pod)
	check_equal(field.get_assembly(hull), [hull, pod], "docked")


func test_a_small_stage_that_still_touches_is_no_passenger():
	add_stage()
	hull = _add_part(aside(0), 5000, 6)
	var stage_part = _add_part(aside(4), 500)
	var joints = weld(hull, stage_part)
	field.put_in_orbit(hull)
	await seconds(0.5)
	joints.map(func(it): it.free())
	await seconds(0.5)
	var left = true_velocity(stage_part)
	field.set_relative_velocity(hull, field.get_relative_velocity(hull, planet) - aside(1), planet)
	check_near(true_velocity(stage_part), left, 1e-4, "its velocity")


## Godot Physics 2D shakes a long chain of welds apart, even with no field. So it gets pins.
func _couple(a, b):
	return weld(a, b) if axes == 3 else [join(a, b)]


## Each joint lies 0.6 m from both of its parts.
func _check_unstrained(parts, what):
	var end = func(part, side): return part.to_global(aside(0.6 * side)) / metre
	var ends = parts.slice(0, -1).map(end.bind(1))
	check_under(gap(ends, parts.slice(1).map(end.bind(-1))), 0.01, what + ": the worst joint")


## A piece that coasts keeps the size of its orbit, and so the speed that it has at each place.
func test_thirty_parts_are_staged_twice_docked_and_warped():
	for view in CRAFT_VIEWS:
		add_stage()
		var parts = range(30).map(func(i): return _add_part(aside(1.2 * i), 100 + 10 * i, 1))
		var joints = range(29).map(func(i): return _couple(parts[i], parts[i + 1]))
		hull = parts[29]
		field.put_in_orbit(hull)
		use_view(view)
		await seconds(0.5)
		var pieces = [parts.slice(0, 10), parts.slice(10, 20), parts.slice(20)]
		for cut in [9, 19]:
			var before = pieces.map(_momentum)
			joints[cut].map(func(it): it.free())
			check_equal(pieces.map(_momentum), before, view + ": staging changes no momentum")
			var velocity = field.get_relative_velocity(parts[cut], planet)
			var away = (parts[cut].global_position - parts[cut + 1].global_position) / 2
			field.set_relative_velocity(parts[cut], velocity + away, planet)
			await seconds(1)
		for piece in pieces:
			check_equal(field.get_assembly(piece[0]), piece, view + ": a piece")

		var station = make_box("RigidBody", 1, {mass = 5000, can_sleep = false})
		station.transform = hull.global_transform.translated_local(aside(1.2))
		stage.add_child(station)
		field.set_relative_velocity(station, field.get_relative_velocity(hull, planet), planet)
		var docked = _momentum(pieces[2] + [station])
		_couple(hull, station)
		pieces[2].append(station)
		check_near(_momentum(pieces[2]), docked, 1e-3 * docked.length(), view + ": docking")
		await seconds(1)

		parts.map(func(it): it.collision_mask = 0)
		var conics = pieces.map(func(it): return _specific_momentum(it))
		field.warp_to(field.time + 600, 500)
		await seconds(2)
		for i in 3:
			var error = absf(_specific_momentum(pieces[i]) / conics[i] - 1)
			note("%s: piece %d keeps its angular momentum to %.4f %%" % [view, i, 100 * error])
			check(error < 1e-3, "%s: piece %d is off by %s" % [view, i, error])
			_check_unstrained(pieces[i], view)


## The angular momentum of a piece's centre of mass round the planet, for each kilogram.
func _specific_momentum(parts):
	var mass = parts.reduce(func(sum, it): return sum + it.mass, 0.0)
	var places = parts.map(func(it): return (true_place(it) - true_place(planet)) * it.mass / mass)
	var centre = places.reduce(func(sum, it): return sum + it)
	return centre.cross(_mean_velocity(parts) - true_velocity(planet)).length()


func test_a_wheel_keeps_its_own_spin_through_warp_distance_and_a_save():
	for view in CRAFT_VIEWS:
		add_stage()
		hull = _add_part(aside(0), 900)
		var wheel = _add_part(aside(0), 300, 6)
		var upright = {rotation = 0.0 if axes == 2 else Vector3(PI / 2, 0, 0)}
		var axle = add("PinJoint" if axes == 2 else "HingeJoint", upright, hull)
		axle.node_a = hull.get_path()
		axle.node_b = wheel.get_path()
		wheel.angular_velocity = 0.8 if axes == 2 else Vector3.UP * 0.8
		field.put_in_orbit(wheel)
		use_view(view)
		await seconds(0.5)
		field.warp_to(field.time + 600, 500)
		await seconds(1.5)
		var bring_back = send_far()
		await seconds(0.5)
		check(field.is_far(wheel), view + ": it is far")
		field.load_state(field.save_state())
		await seconds(0.5)
		bring_back.call()
		await seconds(0.5)
		use_view("no anchor")
		await seconds(0.1)
		check_near(size_of_spin(wheel.angular_velocity), 0.8, 0.01, view + ": the wheel")
		check_near(size_of_spin(hull.angular_velocity), 0, 0.01, view + ": the hub")


func test_a_craft_that_is_clamped_to_its_planet_rides_with_it():
	for view in CRAFT_VIEWS:
		for kind in ["StaticBody", "frozen", "kinematic"]:
			add_stage()
			var clamp = make_box("StaticBody" if kind == "StaticBody" else "RigidBody", 1)
			clamp.set("freeze", true)
			clamp.set("freeze_mode", int(kind == "kinematic"))
			clamp.transform = spot(planet, vec(1, 0), 40)
			planet.add_child(clamp)
			hull = add_crate(planet, spot(planet, vec(1, 0), 38))
			join(hull, clamp)
			use_view(view)
			await seconds(1)
			var hung = place_of(hull)
			field.warp_to(field.time + 100, 100)
			await seconds(1.5)
			var bring_back = send_far()
			await seconds(1)
			bring_back.call()
			await seconds(0.5)
			check(field.time > 100, "the warp has run")
			check_under(place_of(hull).distance_to(hung), 0.1, "%s, %s" % [view, kind])


func test_an_automatic_centre_of_mass_is_the_one_that_orbits():
	for view in CRAFT_VIEWS:
		add_stage()
		hull = make("RigidBody", {mass = 500, angular_velocity = about_z(2.0)})
		add_slab(hull, size_in_metres(2, 2, 2), aside(4))
		lay_out(hull)
		field.put_in_orbit(hull)
		use_view(view)
		var radii = []
		for tick in 600:
			field.time_warp = 100 if tick % 40 < 20 else 1
			await ticks(1)
			radii.append(hull.to_global(aside(4)).distance_to(planet.global_position) / metre)
		check_circle(Vector2(radii.min(), radii.max()), ORBIT + 4, 0.1, view)
