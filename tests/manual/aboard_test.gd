extends "res://support/manual_case.gd"
## The snippets of the page on crews and cargo.

const AXES = 3


func _add_crewed_ship():
	add_bare_system()
	var scene = build(block("aboard", 1))
	part(scene, "Deck").shape = make("BoxShape", {size = Vector3(20, 1, 20)})
	part(part(scene, "Hero"), "CollisionShape3D").shape = make("CapsuleShape")
	part(part(scene, "Crate"), "CollisionShape3D").shape = make("BoxShape")
	scene.position = planet.global_position + Vector3(250, 0, 0)
	add_child(scene)
	run_lines(block("aboard", 2), {field = field, ship = part(scene, "Ship")})
	return scene


func test_a_ship_with_a_crew():
	var scene = _add_crewed_ship()
	var ship = part(scene, "Ship")
	var crew = [part(scene, "Hero"), part(scene, "Crate")]
	await seconds(1)
	field.warp_to(field.time + 600, 1000)
	await seconds(2)
	check_equal(crew.map(field.get_carrier), [ship, ship], "their carriers")
	var laid_out = [Vector3(0, 1.5, 0), Vector3(3, 1, 0)]
	check_under(gap(places_of(crew, ship), laid_out), 0.03, "their places")


func test_a_seat():
	var scene = _add_crewed_ship()
	var ship = part(scene, "Ship")
	var hero = part(scene, "Hero")
	var walker = part(hero, "SurfaceWalker3D")
	var seat = add("Node", {position = Vector3(-4, 1.6, 0)}, ship)
	var game = run_lines(
		block("aboard", 3), {hero = hero, walker = walker, seat = seat, level = scene}
	)
	await seconds(1)
	game.sit_down()
	await seconds(1)
	check_near(place_of(hero, ship), seat.position, 0.001, "he sits")
	game.stand_up()
	await seconds(1)
	check(walker.is_on_floor(), "he stands")
	check_near(place_of(hero, ship), Vector3(-4, 1.5, 0), 0.02, "where he stands")


func test_exhaust():
	add_bare_system()
	var scene = build(block("aboard", 4))
	part(scene, "GPUParticles3D").process_material = ParticleProcessMaterial.new()
	add_child(scene)
	await seconds(0.2)
	var copies = part(scene, "CozyParticleFrame3D").get_children(true)
	check_equal(copies.map(func(it): return it.get_class()), ["GPUParticles3D"], "what it draws")


## Three squares of 4 m in the shape of an L.
func _corner_mesh():
	var mesh = NavigationMesh.new()
	var corners = [[0, 0], [4, 0], [8, 0], [0, 4], [4, 4], [8, 4], [4, 8], [8, 8]]
	mesh.vertices = corners.map(func(it): return Vector3(it[0], 0, it[1]))
	for square in [[0, 1, 4, 3], [1, 2, 5, 4], [4, 5, 7, 6]]:
		mesh.add_polygon(square)
	return mesh


func test_finding_a_way_on_a_moving_planet():
	if not get_viewport().find_world_3d().navigation_map.is_valid():
		return skip("this Godot was built without navigation")
	for frame in ["moving", "still", "focus"]:
		var level = add("Node")
		add_bare_system("still" if frame == "still" else "moving", level)
		var site = add("StaticBody", {transform = spot(planet, Vector3.RIGHT, 1)}, planet)
		var floor_shape = make("BoxShape", {size = Vector3(30, 1, 30)})
		add("CollisionShape", {shape = floor_shape, position = Vector3.DOWN / 2}, site)
		var scene = build(block("aboard", 5))
		part(scene, "NavigationRegion3D").navigation_mesh = _corner_mesh()
		level.add_child(scene)
		var hero = add_walker(site.global_transform.translated_local(Vector3(1, 0.91, 3)))
		hero.rotate_object_local(Vector3.UP, 1)
		field.focus = hero if frame == "focus" else null
		var names = {site = site, hero = hero, walker = hero.get_node("Legs")}
		names.merge({stand_in = part(scene, "StandIn"), agent = part(scene, "NavigationAgent3D")})
		var game = run_lines(block("aboard", 6), names, add("Node", {}, level))
		game.set_physics_process(true)
		await _until_the_map_is_ready(names.agent.get_navigation_map())
		game.go_to(site.to_global(Vector3(5, 0, 7.5)))
		# The straight line would pass the corner at (4, 4) 1.6 m off the mesh.
		var furthest_off = 0.0
		for tick in 240:
			await ticks(1)
			var place = place_of(hero, site)
			furthest_off = maxf(furthest_off, minf(4 - place.x, place.z - 4))
		check(furthest_off < 0.6, "%s: he cuts the corner by %s m" % [frame, furthest_off])
		check_near(place_of(hero, site), Vector3(5, 0.9, 7.5), 1.0, frame + ": he has arrived")
		level.free()


## Godot builds a map on another thread, in its own time.
func _until_the_map_is_ready(map):
	var inside = Vector3(6, 0, 6)
	while (
		NavigationServer3D.map_get_iteration_id(map) == 0
		or NavigationServer3D.map_get_closest_point(map, inside).distance_to(inside) > 0.1
	):
		await ticks(1)


func test_ships_that_come_and_go():
	add_bare_system()
	var ship = add_ship(planet.global_position + Vector3(250, 0, 0), {name = "Scout"})
	var place = ship.global_position
	var ship_scene = PackedScene.new()
	ship_scene.pack(ship)
	var text = field.save_state()
	ship.free()
	var lines = "var text = %s\n%s" % [var_to_str(text).replace("\n", " "), block("saving", 2)]
	run_lines(lines, {field = field, ship_scene = ship_scene})
	check_near(get_node("Scout").global_position, place, 1e-3, "the ship")
