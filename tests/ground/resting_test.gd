extends "res://support/ground_case.gd"
## What is put on a planet stays there.


## A crate and a stack of five at each latitude, the stacks on the far side.
func _add_cargo():
	var cargo = {}
	for title in latitudes():
		cargo["crate, " + title] = add_stack(planet, latitudes()[title], 1)
		cargo["stack, " + title] = add_stack(planet, -latitudes()[title], 5)
	return cargo


func _check_holds(frame, most_slip):
	var cargo = _add_cargo()
	var starts = cargo.values().map(places_of)
	await seconds(120)
	var settled = cargo.values().map(places_of)
	for i in cargo.size():
		var title = "%s, %s" % [frame, cargo.keys()[i]]
		var along = func(place): return place.normalized() * 100
		check_under(gap(starts[i].map(along), settled[i].map(along)), most_slip, title + ", slip")
		check_under(100.5 - settled[i][0].length(), 0.03, title + ", sinking")
		check_equal(field.get_resting_body(cargo.values()[i][-1]), planet, title + " rests on")
	var creep = 0
	for look in 6000:
		await ticks(6)
		for i in cargo.size():
			creep = max(creep, gap(settled[i], places_of(cargo.values()[i])))
	check_under(creep, 0.01, frame + ", in the next ten minutes")
	return cargo


# slow
func test_crates_and_stacks_hold_on_a_moving_planet():
	add_solid_system()
	await _check_holds("moving", 0.25)


# slow
func test_crates_and_stacks_sleep_on_a_rotating_anchor():
	add_solid_system("still")
	var cargo = await _check_holds("still", 0.01)
	for title in cargo:
		check(cargo[title].all(func(it): return it.sleeping), title + " sleeps")


## A floor that is missed once wakes them all, and a stack that is woken often enough falls.
# slow
func test_stacks_all_over_a_moving_planet_stay_settled():
	add_solid_system()
	var crates = []
	for i in 24:
		var up = vec(cos(i * TAU / 24), sin(i * TAU / 24))
		crates += add_stack(planet, up if axes == 2 else (up + Vector3.UP * tan(i)).normalized(), 5)
	await seconds(30)
	var settled = places_of(crates)
	await seconds(120)
	check_under(gap(settled, places_of(crates)), 0.01, "in the next two minutes")


# slow
func test_a_mesh_and_many_children_are_ground_too():
	add_bare_system()
	var slabs = []
	for i in 24:
		var up = vec(cos(i * TAU / 24), sin(i * TAU / 24))
		slabs.append(make_box("StaticBody", 10, {transform = spot(planet, up, -5)}))
		planet.add_child(slabs[-1])
	_make_mesh_of(slabs[12].get_node("Shape"))
	var crates = add_stack(planet, vec(1, 0), 2) + add_stack(planet, vec(-1, 0), 2)
	var start = places_of(crates)
	await seconds(120)
	check_under(gap(start, places_of(crates)), 0.25, "slip")


func _make_mesh_of(slab):
	if axes == 2:
		var corners = PackedVector2Array([aside(-5, 5), aside(5, 5)])
		slab.shape = make("ConcavePolygonShape", {segments = corners})
	else:
		var mesh = BoxMesh.new()
		mesh.size = slab.shape.size
		slab.shape = mesh.create_trimesh_shape()


func test_a_lander_stands_on_jointed_legs():
	add_solid_system()
	var pad = spot(planet, vec(0, 1), 0.5)
	var hull = add_crate(planet, pad.translated_local(aside(0, 0.6)), {mass = 4})
	var parts = [hull]
	for right in [-1.2, 1.2]:
		parts.append(add_crate(planet, pad.translated_local(aside(right))))
		for height in [0.2, 0.8]:
			var pin = planet.global_transform * pad * aside(right / 2, height - 0.2)
			var joint = add("PinJoint", {position = pin})
			joint.node_a = hull.get_path()
			joint.node_b = parts[-1].get_path()
	var start = places_of(parts)
	await seconds(120)
	check_under(gap(start, places_of(parts)), 0.25, "slip")
	var settled = places_of(parts)
	await seconds(120)
	check_under(gap(settled, places_of(parts)), 0.01, "once settled")


func test_a_push_wakes_a_crate_and_it_settles_again():
	for frame in FRAMES:
		add_solid_system(frame, add_viewport())
		var crate = add_stack(planet, vec(1, 0), 1)[0]
		await seconds(3)
		var start = place_of(crate)
		crate.apply_central_impulse(up_of(crate) * 5 * metre)
		var top = 0
		for i in 60:
			await ticks(1)
			top = max(top, place_of(crate).length() - start.length())
		# The spin takes 0.27 m/s² off its weight.
		check_near(top, 25 / (2 * 9.55), 0.1, frame + ": the height of its hop")
		check_equal(field.get_resting_body(crate), null, frame + ": just after it, it rests on")
		await seconds(5)
		check_equal(field.get_resting_body(crate), planet, frame + ": at last it rests on")


func test_a_steady_force_and_a_touch_move_what_has_settled():
	for frame in FRAMES:
		add_solid_system(frame, add_viewport())
		var pad = spot(planet, vec(1, 0), 0.5)
		var pushed = add_crate(planet, spot(planet, vec(-1, 0), 0.5))
		var struck = add_crate(planet, pad)
		await seconds(3)
		var start = places_of([pushed, struck])
		var missile = add_crate(planet, pad.translated_local(aside(-1.5, 0.1)), {mass = 20})
		missile.linear_velocity += missile.to_global(aside(10)) - missile.global_position
		for i in 60:
			pushed.apply_central_force(up_of(pushed) * 12 * metre)
			await ticks(1)
		check(place_of(pushed).distance_to(start[0]) > 0.8, frame + ": the force lifted it")
		check(place_of(struck).distance_to(start[1]) > 1, frame + ": the touch moved it")


func test_a_constant_force_just_over_its_weight_lifts_it_on_whichever_tick_it_starts():
	for frame in FRAMES:
		add_solid_system(frame, add_viewport())
		var crates = range(15).map(func(i): return add_stack(planet, vec(cos(i), sin(i)), 1)[0])
		await seconds(3)
		for crate in crates:
			crate.constant_force = up_of(crate) * 11 * metre
			await ticks(1)
		await seconds(2)
		# It weighs 9.63 m/s² or less, and a hold may keep it for half a second.
		var least = places_of(crates).map(func(it): return it.length() - 100.5).min()
		check(least > 1.37 * 1.5 ** 2 / 2, "%s: one has risen only %s m" % [frame, least])


func test_a_slowly_driven_crate_goes_as_one_that_cannot_settle():
	for frame in FRAMES:
		add_solid_system(frame, add_viewport())
		var crates = add_stack(planet, vec(1, 0), 1) + add_stack(planet, vec(-1, 0), 1)
		crates[1].can_sleep = false
		for crate in crates:
			crate.physics_material_override = PhysicsMaterial.new()
			crate.physics_material_override.friction = 0.2
		var start
		for i in 480:
			start = places_of(crates) if i == 180 else start
			for crate in crates:
				var ahead = (crate.to_global(aside(1)) - crate.global_position).normalized()
				var ground = planet.get_surface_velocity(crate.global_position)
				var speed = (crate.linear_velocity - ground).dot(ahead)
				crate.apply_central_force(ahead * (2 * metre + 20 * (0.15 * metre - speed)))
			await ticks(1)
		var ways = [0, 1].map(func(i): return place_of(crates[i]).distance_to(start[i]))
		check(ways[1] > 0.3, "%s: the twin went only %s m" % [frame, ways[1]])
		check_near(ways[0], ways[1], 0.1 * ways[1], frame + ": its way")


func test_a_large_base_holds_and_each_crate_of_it_wakes():
	add_solid_system()
	var crates = []
	for i in 300:
		crates += add_stack(planet, vec(cos(i * TAU / 300), sin(i * TAU / 300)), 1)
	await seconds(4)
	var start = places_of(crates)
	await seconds(10)
	check_under(gap(start, places_of(crates)), 0.01, "slip")
	check(crates.all(func(it): return field.get_resting_body(it) == planet), "all have settled")
	# Neighbours, so that for one of each pair it is not the tick on which its pose is checked.
	for i in [10, 11]:
		crates[i].apply_central_impulse(up_of(crates[i]) * 5 * metre)
		crates[i + 100].global_position += up_of(crates[i + 100]) * 10 * metre
	await seconds(0.5)
	var rise = func(i): return place_of(crates[i]).length() - start[i].length()
	for i in [10, 11]:
		check_near(rise.call(i), 5 * 0.5 - 9.6 * 0.5 ** 2 / 2, 0.1, "half a second into a hop")
		# At 110 m the pull is 8.26 m/s², and the spin takes 0.3 off that. It may start two ticks late.
		check_near(rise.call(i + 100), 10 - 7.96 * 0.5 ** 2 / 2, 0.15, "half a second into a fall")


func test_it_falls_when_its_ground_goes():
	for frame in FRAMES:
		for change in ["freed", "disabled", "lowered"]:
			add_solid_system(frame, add_viewport())
			var crates = add_stack(planet, vec(1, 0), 2)
			await seconds(3)
			var shape = planet.get_node("Ground").get_child(0)
			match change:
				"freed":
					shape.get_parent().free()
				"disabled":
					shape.disabled = true
				"lowered":
					shape.shape.radius = 90 * metre
			await seconds(1.2)
			var heights = places_of(crates).map(func(it): return it.length() - 100)
			check(heights.max() < -2, "%s, %s: heights %s" % [frame, change, heights])


func test_crates_side_by_side_do_not_hold_each_other_up():
	for frame in FRAMES:
		add_solid_system(frame, add_viewport())
		var pad = spot(planet, vec(1, 0), 0.5)
		var row = [-1, 0, 1].map(func(i): return pad.translated_local(aside(i * 0.998)))
		var crates = row.map(func(pose): return add_crate(planet, pose))
		await seconds(3)
		planet.get_node("Ground").get_child(0).disabled = true
		await seconds(1.2)
		var heights = places_of(crates).map(func(it): return it.length() - 100)
		check(heights.max() < -2, "%s: heights %s" % [frame, heights])


func test_continuous_collision_is_reported_only_over_fast_ground():
	for frame in ["still", "spinning", "moving"]:
		add_solid_system(frame, add_viewport())
		if frame == "moving":
			expect_message("Swept: Its continuous_cd takes a moving planet")
		var swept = {name = "Swept", continuous_cd = 1 if axes == 2 else true}
		var crate = add_crate(planet, spot(planet, vec(1, 0), 3), swept)
		await seconds(3)
		if frame != "moving":
			check_near(place_of(crate), vec(100.5, 0), 0.2, frame + ": where it has landed")


func test_nothing_is_parked_in_mid_air_under_weak_gravity():
	add_solid_system("still")
	planet.day_length = 0
	planet.surface_gravity = 0.02 * metre
	planet.influence_radius = 2000 * metre
	moon.free()
	var crate = add_crate(planet, spot(planet, vec(1, 0), 5), {can_sleep = true})
	await seconds(20)
	var steady_fall = 0.02 / 1.05 ** 2 * 20 ** 2 / 2
	var fall = steady_fall * (1 + steady_fall / (3 * 105))
	check_near(105 - place_of(crate).length(), fall, 0.03, "its fall, as its weight grows")


func test_a_vehicle_parks_and_drives_once_round():
	if axes == 2:
		return skip("Godot has no vehicle in 2D")
	var bounces = []
	for frame in ["moving", "still"]:
		add_solid_system(frame, add_viewport())
		var car = _add_car()
		car.brake = 5
		await seconds(5)
		var parked = place_of(car)
		await seconds(60)
		check_under(place_of(car).distance_to(parked), 0.05, frame + ", parked")
		car.brake = 0
		bounces.append(await _drive_round(car, frame))
		car.get_parent().free()
	check_under(abs(bounces[0] - bounces[1]), 0.01, "its bounce, beside that on still ground")


func _add_car():
	var car = make_box("VehicleBody", 1, {mass = 200})
	car.get_node("Shape").shape.size = Vector3(2.4, 0.6, 3.4)
	for corner in [Vector3(1, 0, 1), Vector3(-1, 0, 1), Vector3(1, 0, -1), Vector3(-1, 0, -1)]:
		var wheel = {use_as_traction = true, suspension_stiffness = 50, damping_compression = 2}
		wheel.merge({position = corner + Vector3.DOWN * 0.3, damping_relaxation = 2})
		add("VehicleWheel", wheel, car)
	car.transform = planet.global_transform * spot(planet, vec(1, 0), 1)
	field.get_parent().add_child(car)
	field.put_on_ground(car, planet)
	return car


func _drive_round(car, frame):
	var last = place_of(car)
	var speed = 0.0
	var driven = 0.0
	var jolt = 0.0
	var heights = []
	while driven < TAU * 100 and heights.size() < 9000:
		car.engine_force = clamp(10 - speed, 0, 1) * 100
		await ticks(1)
		var step = place_of(car).distance_to(last)
		jolt = max(jolt, abs(step * 60 - speed))
		speed = step * 60
		driven += step
		last = place_of(car)
		heights.append(last.length())
	check(driven >= TAU * 100, "%s: it drove %s m" % [frame, driven])
	check_under(jolt / 60, 0.005, frame + ", the worst change of its step")
	return heights.max() - heights.min()
