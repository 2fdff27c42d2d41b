extends "res://support/whole_game.gd"
## The reference flights. Each `fly_` method builds a scene, plays it and samples its bodies.
##
## They check nothing by themselves: `cargo xtask flights` compares them with an earlier record.


func fly_orbits():
	add_system()
	var ships = [add_orbiter(planet, 200), add_orbiter(moon, 40), add_orbiter(sun, 9000)]
	ships.append(add_ship(vec(0, 0)))
	field.put_in_elliptical_orbit(ships[-1], 150, 400, planet)
	await _watch(ships + [planet, moon], 10)
	field.mode = field.MODE_SUMMED
	ships[0].apply_central_impulse(vec(2, 3))
	await _watch(ships, 10)


func fly_warp():
	add_solid_system()
	var ships = [add_orbiter(planet, 200 * metre), add_orbiter(planet, 560 * metre)]
	ships.append(add_crate(planet, spot(planet, vec(1, 0), 0.5)))
	for warp in [1, 4, 50, 1000, 1]:
		field.time_warp = warp
		await _watch(ships, 3)


func fly_focus():
	field = add("CozyGravityField")
	sun = add_world("Sun", 2.616e8, 17.13, {}, field)
	planet = add_world("Planet", 6e5, 9.81, {orbit_radius = 1.36e10 * metre, day_length = 2e4}, sun)
	var ships = range(3).map(func(_i): return add_ship(vec(0, 0)))
	field.focus = ships[0]
	for i in 3:
		field.set_relative_position(ships[i], vec([7e5, 7.001e5, -8e5][i], 0) * metre, planet)
		field.put_in_orbit(ships[i])
	await _watch(ships, 5)
	field.time_warp = 100
	await _watch(ships, 2)
	field.time_warp = 1
	field.focus = ships[2]
	await _watch(ships, 5)


func fly_anchor():
	add_solid_system()
	var ships = [add_orbiter(planet, 200 * metre), add_crate(planet, spot(planet, vec(0, 1), 3))]
	for frame in ["spinning", "still", "moving"]:
		use_frame(frame)
		await _watch(ships + [moon], 4)


func fly_resting():
	add_solid_system()
	var crates = add_stack(planet, vec(-1, 0), 3) + add_stack(moon, vec(0, 1), 1)
	await _watch(crates, 6)
	crates[2].apply_central_impulse(vec(-2, 3) * metre)
	await _watch(crates, 6)


func fly_walkers():
	add_solid_system()
	var walkers = [
		add_walker(planet.global_transform * spot(planet, vec(1, 0), 0.92)),
		add_walker(moon.global_transform * spot(moon, vec(0, 1), 0.92), "RigidBody"),
	]
	await _watch(walkers, 2)
	for each in walkers:
		each.get_node("Legs").walk_velocity = aside(4)
	await _watch(walkers, 3)
	for each in walkers:
		each.get_node("Legs").jump(metre)
	await _watch(walkers, 4)


func fly_zones():
	add_lone_planet()
	var ball = {position = vec(300, 0), radius = 5, reach = 60, strength = 20}
	var zone = add("GravityZone", ball, planet)
	zone.shape = zone.SHAPE_BALL
	zone.pull = zone.PULL_TOWARD
	var size = (Vector2.ONE if axes == 2 else Vector3.ONE) * 40
	add("GravityZone", {position = vec(0, 200), size = size, direction = vec(1, 0)})
	var ships = [add_ship(vec(330, 0), {linear_velocity = vec(0, 22)}), add_ship(vec(0, 215))]
	await _watch(ships, 6)
	field.time_warp = 20
	await _watch(ships.slice(0, 1), 1)


func fly_n_body():
	add_system()
	field.mode = field.MODE_SUMMED
	field.motion = field.MOTION_N_BODY
	var bodies = [add_orbiter(planet, 200), sun, planet, moon]
	await _watch(bodies, 5)
	field.time_warp = 200
	await _watch(bodies, 3)


func fly_gliders():
	add_uniform_air()
	add("WindZone", {position = side(120, 0)})
	var gliders = [add_glider(), add_glider({position = side(0, 50)}, 0.1)]
	var pilot = add("GliderPilot", {}, gliders[0])
	await _watch(gliders, 5)
	pilot.pitch = 0.3
	pilot.set("roll", 0.2)
	await _watch(gliders, 10)


func fly_boats():
	add("FluidOcean", {current = side(1, 0)})
	var boats = [
		add_box(1000, 2, 0.5, 2, {position = side(0, 0.3), linear_velocity = side(3, 0)}),
		add_ball(130, 0.5, {position = side(10, 1)}),
	]
	await _watch(boats, 12)


func fly_flat_surface():
	if axes == 3:
		return skip("there is no flat surface in 3D")
	add_bare_system()
	surface = add_surface(planet)
	surface.exit_height = 10 * metre
	var boxes = [100, 140, 3000].map(func(x): return surface.get_node("Box%d" % x))
	await _watch(boxes, 3)
	surface.dig(100, surface.get_ground_height(100), 60)
	boxes[2].linear_velocity = aside(5, 18)
	await _watch(boxes, 7)


func fly_relativity():
	add_relativity(self)
	var runner = spacetime.observer
	await _watch([runner], 3)
	runner.thrust = aside(1, 0.5)
	await _watch([runner], 5)


## Every kind of body at once, with the focus on one and then on another.
func fly_whole_game():
	add_whole_game(self)
	var bodies = [orbiter, glider, walker, spacetime.observer]
	walker.get_node("Legs").walk_velocity = aside(3)
	for focus in [glider, orbiter]:
		field.focus = focus
		for warp in [1, 20]:
			field.time_warp = warp
			await _watch(bodies, 3)


## Samples the `nodes` four times a second. Bytes are printed, since decimals would round.
func _watch(nodes, duration):
	for quarter in 4 * duration:
		await ticks(15)
		for index in nodes.size():
			var state = _state_of(nodes[index])
			for key in state:
				var bytes = PackedFloat64Array(_numbers(state[key])).to_byte_array()
				var where = [Engine.get_physics_frames(), index, key, bytes.hex_encode()]
				print("SAMPLE tick %d, body %d, %s=%s" % where)


func _state_of(node):
	var state = {position = node.global_position, rotation = node.global_rotation}
	for key in ["linear_velocity", "angular_velocity", "velocity", "proper_time"]:
		if key in node:
			state[key] = node.get(key)
	if field and node.get_class().begins_with("RigidBody"):
		state.true_position = field.get_true_position(node)
		state.true_velocity = field.get_true_velocity(node)
	return state


func _numbers(value):
	if value is float:
		return [value]
	return range(axes).map(func(i): return value[i])
