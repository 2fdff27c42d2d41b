extends "res://support/test_case.gd"
## Separate worlds, threads and users' scripts.


func _add_world():
	var viewport = SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	return viewport


func test_two_viewports_are_independent():
	var worlds = [_add_world(), _add_world()]
	add_system(true, worlds[0])
	var idle_field = add("CozyGravityField", {time = 1000}, worlds[1])
	var orbiter = add_ship(vec(4200, 0), {}, worlds[0])
	var drifter = add_ship(vec(4200, 0), {}, worlds[1])
	var faller = add_ship(vec(4200, 0))
	field.put_in_orbit(orbiter)
	check_near(await radius_range(orbiter, planet, 5), Vector2(200, 200), 0.25, "the orbiter")
	check_equal(drifter.global_position, vec(4200, 0), "a ship in the empty world")
	check_near(idle_field.time - field.time, 1000, 1e-6, "their clocks")
	check(absf(faller.global_position.y) > 50, "the main world keeps its default gravity")
	drifter.reparent(worlds[0])
	await ticks(10)
	check(drifter.linear_velocity.length() > 0.1, "a ship that changes worlds is pulled")


func test_a_viewport_may_change_its_world():
	var viewport = SubViewport.new()
	var first_world = make("World")
	viewport.set("world_%dd" % axes, first_world)
	add_child(viewport)
	add_system(true, viewport)
	var ship = add_ship(vec(2000, 0), {}, viewport)
	await ticks(2)
	await get_tree().process_frame
	viewport.set("world_%dd" % axes, make("World"))
	await ticks(2)
	var before = ship.linear_velocity
	await ticks(6)
	check_near(ship.linear_velocity - before, vec(-1, 0), 0.01, "pulled as before")
	check_near(planet.global_position, vec(4000, 100 * field.time), 0.1, "still on its rail")
	var gravity = server().area_get_param(first_world.space, server().AREA_PARAM_GRAVITY)
	check(gravity > 0, "the first world has its default gravity back")


func test_a_scene_may_be_loaded_and_instantiated_on_a_thread():
	add_system()
	planet.day_length = 12
	for body in [sun, planet, moon]:
		body.owner = field
	var packed = PackedScene.new()
	packed.pack(field)
	var path = "res://threaded.tscn"
	ResourceSaver.save(packed, path)
	field.free()
	ResourceLoader.load_threaded_request(path, "", true, ResourceLoader.CACHE_MODE_IGNORE)
	var thread = Thread.new()
	var loaded = ResourceLoader.load_threaded_get(path)
	thread.start(loaded.instantiate)
	field = thread.wait_to_finish()
	add_child(field)
	moon = field.get_node("Sun/Planet/Moon")
	check_equal(field.get_node("Sun/Planet").day_length, 12.0, "a saved property")
	check_near(await radius_range(add_orbiter(moon, 40), moon, 40), Vector2(40, 40), 0.2, "radii")


func test_a_users_script_on_each_node_does_not_replace_ours():
	add_system()
	remove_child(field)
	for node in [field, sun, planet, moon]:
		var script = GDScript.new()
		script.source_code = "extends %s\nvar ticks := 0\n" % node.get_class()
		for callback in ["_enter_tree()", "_ready()", "_notification(_what)", "_exit_tree()"]:
			script.source_code += "func %s: pass\n" % callback
		script.source_code += "func _physics_process(_delta): ticks += 1\n"
		script.reload()
		node.set_script(script)
		node.request_ready()
	add_child(field)
	planet.set_physics_process(false)
	check_near(await radius_range(add_orbiter(moon, 40), moon, 40), Vector2(40, 40), 0.2, "radii")
	check(field.ticks > 2000 and moon.ticks > 2000, "the user's scripts run too")


func test_a_second_field_warns_once_and_takes_over_when_the_first_leaves():
	add_lone_planet()
	var spare = add("CozyGravityField", {name = "Spare"})
	expect_message("Spare: This world already has a gravity field, Field")
	var ship = add_orbiter(planet, 200)
	check_near(await radius_range(ship, planet, 10), Vector2(200, 200), 0.05, "pulled only once")
	field.free()
	field = spare
	check_near(
		await radius_range(ship, planet, LAP), Vector2(200, 200), 0.05, "after the take-over"
	)


func test_a_ship_that_is_freed_unannounced_does_no_harm():
	add_system()
	var ships = range(100).map(func(_i): return add_orbiter(planet, 200))
	await ticks(2)
	get_tree().set_block_signals(true)
	ships.slice(1).map(func(ship): ship.free())
	get_tree().set_block_signals(false)
	check_near(await radius_range(ships[0], planet, 5), Vector2(200, 200), 0.05, "the survivor")


func test_a_large_fleet_on_two_threads_flies_as_a_small_one_bit_for_bit():
	var fleets = []
	for stride in [1, 100]:
		var world = _add_world()
		add_system(true, world)
		shaped_ships = false
		var place = func(i): return planet.global_position + vec(cos(i), sin(i)) * (150 + 0.7 * i)
		fleets.append(
			range(0, 2000, stride).map(func(i): return add_ship(place.call(i), {}, world))
		)
		fleets[-1].map(field.put_in_orbit)
	await ticks(120)
	for i in fleets[1].size():
		check_equal(fleets[0][100 * i].position, fleets[1][i].position, "ship %d" % i)
