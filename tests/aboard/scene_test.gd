extends "res://support/aboard_kit.gd"
## What else a Godot scene holds: level geometry, ragdolls, and bodies that a field cannot reach.

const PLANET_VIEWS = ["no anchor", "rotating anchor"]


## The first is the twin, which the others must match.
func _level_kinds():
	return ["StaticBody", "TileMapLayer"] if axes == 2 else ["StaticBody", "CSGBox", "GridMap"]


## A slab whose top is 101 m from the centre of the planet, toward an upright body's own up.
func _add_slab_of(kind):
	var slab = make(kind) if kind in ["StaticBody", "CSGBox"] else ClassDB.instantiate(kind)
	slab.position = aside(0, 100)
	match kind:
		"StaticBody":
			add_slab(slab, size_in_metres(20, 2, 20))
		"CSGBox":
			slab.size = size_in_metres(20, 2, 20)
			slab.use_collision = true
		"GridMap":
			_fill_grid(slab)
		"TileMapLayer":
			_fill_tiles(slab)
	planet.add_child(slab)
	return slab


func _fill_grid(map):
	map.mesh_library = MeshLibrary.new()
	map.mesh_library.create_item(0)
	map.mesh_library.set_item_shapes(0, [BoxShape3D.new(), Transform3D().scaled(Vector3.ONE * 2)])
	map.cell_center_y = false
	for cell in 36:
		map.set_cell_item(Vector3i(cell % 6 - 3, 0, cell / 6 - 3), 0)


func _fill_tiles(map):
	var source = TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(64, 64, false, Image.FORMAT_RGB8))
	source.texture_region_size = Vector2i(64, 64)
	map.navigation_enabled = false
	map.tile_set = TileSet.new()
	map.tile_set.tile_size = Vector2i(64, 64)
	map.tile_set.add_physics_layer()
	map.tile_set.add_source(source, 0)
	source.create_tile(Vector2i.ZERO)
	var corners = [Vector2(-32, -32), Vector2(32, -32), Vector2(32, 32), Vector2(-32, 32)]
	source.get_tile_data(Vector2i.ZERO, 0).add_collision_polygon(0)
	source.get_tile_data(Vector2i.ZERO, 0).set_collision_polygon_points(0, 0, corners)
	map.position.y -= 32
	for x in range(-5, 5):
		map.set_cell(Vector2i(x, 0), 0, Vector2i.ZERO)


## Takes a cell that nothing stands on out of a map.
func _dig(slab):
	if slab.is_class("GridMap"):
		slab.set_cell_item(Vector3i(2, 0, 2), -1)
	elif slab is TileMapLayer:
		slab.erase_cell(Vector2i(4, 0))


func test_level_geometry_holds_a_crate_and_a_walker_on_a_turning_planet():
	if axes == 3 and not ["CSGBox3D", "GridMap"].all(ClassDB.class_exists):
		return skip("this Godot was built without CSG or GridMap")
	for view in PLANET_VIEWS:
		for kind in _level_kinds():
			add_stage()
			var slab = _add_slab_of(kind)
			var crate = add_crate(planet, standing(own_up).translated(aside(1, 101.5)))
			hero = add_walker(planet.global_transform.translated_local(aside(-2, 101.91)))
			use_view(view)
			var what = "%s, %s" % [view, kind]
			var places = [aside(1, 101.5) / metre, aside(-2, 101.9) / metre]
			await seconds(3)
			check_under(gap(places_of([crate, hero]), places), 0.03, what)
			check_equal(field.get_resting_body(crate), planet, what + ": it has settled")
			await run_in("last _physics_process", _dig.bind(slab))
			await seconds(1)
			field.warp_to(field.time + 100, 100)
			await seconds(2)
			use_view(PLANET_VIEWS[1 - PLANET_VIEWS.find(view)])
			await seconds(1)
			check_under(gap(places_of([crate, hero]), places), 0.03, what + ", after all")


func test_a_body_that_is_laid_out_under_a_planet_starts_with_its_ground():
	for view in PLANET_VIEWS:
		for moment in ["before the game", "_process", "last _physics_process"]:
			add_stage()
			add_ground(planet)
			use_view(view)
			var crate = make_box("RigidBody", 1, {transform = spot(planet, vec(0, 1), 0.5)})
			if moment == "before the game":
				planet.add_child(crate)
			else:
				await seconds(0.5)
				await run_in(moment, planet.add_child.bind(crate))
			await seconds(3)
			var slip = place_of(crate).distance_to(vec(0, 100.5))
			check_under(slip, 0.02, "%s, %s" % [view, moment])


func test_one_that_is_given_a_velocity_keeps_it():
	add_stage()
	var ship = add_ship(vec(200, 0) * metre, {linear_velocity = vec(0, 7) * metre}, planet)
	await frames(2)
	check_near(ship.linear_velocity, vec(0, 7) * metre, 0.5 * metre, "its velocity")


## Two jointed bones, 0.6 m apart. Returns the first.
func _add_ragdoll(pose, parent = stage):
	var skeleton = add("Skeleton", {}, parent)
	skeleton.global_transform = pose
	for i in 2:
		skeleton.add_bone("b%d" % i)
		skeleton.set_bone_parent(i, i - 1)
		skeleton.set_bone_pose_position(i, Vector3.RIGHT * 0.6 * i)
	var simulator = add("PhysicalBoneSimulator", {}, skeleton)
	for i in 2:
		var bone = make_box("PhysicalBone", 0.5, {bone_name = "b%d" % i, joint_type = i})
		simulator.add_child(bone)
	simulator.physical_bones_start_simulation()
	return simulator.get_child(0)


func test_a_ragdoll_falls_and_lies_through_warp_frames_and_distance():
	if axes == 2:
		return skip("a PhysicalBone2D is a RigidBody2D")
	for view in PLANET_VIEWS:
		add_stage()
		add_ground(planet)
		use_view(view)
		await seconds(0.2)
		var bone = _add_ragdoll(planet.global_transform * spot(planet, Vector3.UP, 5.25))
		await seconds(0.5)
		check_near(place_of(bone).y, 105.25 - 0.5 * 9.1 * 0.25, 0.06, view + ": its fall")
		await seconds(2)
		var lay = place_of(bone)
		check_near(lay, Vector3.UP * 100.25, 0.3, view + ": where it lies")
		field.warp_to(field.time + 100, 100)
		await seconds(1.5)
		field.anchor = moon
		await seconds(0.5)
		var bring_back = send_far()
		await seconds(1)
		bring_back.call()
		field.time += 50
		await seconds(0.5)
		check_under(place_of(bone).distance_to(lay), 0.1, view)


func test_a_ragdoll_on_a_deck_stays_there_and_leaves_the_orbit_alone():
	if axes == 2:
		return skip("a PhysicalBone2D is a RigidBody2D")
	for view in VIEWS:
		await add_crewed_deck(view)
		var bone = _add_ragdoll(hull.global_transform.translated_local(aside(-4, 0.5)), hull)
		await seconds(2)
		check_near(place_of(bone, hull), aside(-4, 0.45), 0.05, view + ": where it lies")
		field.warp_to(field.time + 600, 1000)
		await seconds(2)
		check_near(place_of(bone, hull), aside(-4, 0.45), 0.05, view + ": after a warp")
		check_near(field.get_orbital_elements(hull, planet).semi_major_axis, ORBIT, 0.2, view)


func test_a_2d_bone_is_pulled_only_while_it_simulates():
	if axes == 3:
		return skip("3D has ragdolls of its own")
	add_lone_planet()
	var skeleton = add("Skeleton", {position = vec(200, 0)})
	var rest = add("Bone", {auto_calculate_length_and_angle = false}, skeleton)
	rest.rest = rest.transform
	await frames(1)
	var bone = make_ball("PhysicalBone", 1, {bone2d_index = 0})
	skeleton.add_child(bone)
	await seconds(2)
	bone.simulate_physics = true
	# Godot leaves the bone's body static until its mode has been changed once.
	bone.freeze = true
	bone.freeze = false
	await seconds(1)
	check_near(bone.linear_velocity, vec(-2.5, 0), 0.1, "its velocity after a second's fall")


func test_what_the_field_cannot_reach_gets_one_warning():
	add_lone_planet()
	if axes == 3:
		expect_message("neither pulls a soft body")
		allow_messages("without a physics space is not supported when using Jolt")
		for i in 2:
			add("SoftBody")
	expect_message("made on the physics server")
	var shape = make("CircleShape" if axes == 2 else "SphereShape")
	var bodies = [server().body_create(), server().body_create()]
	for body in bodies:
		server().body_set_mode(body, server().BODY_MODE_RIGID)
		server().body_add_shape(body, shape.get_rid())
		server().body_set_space(body, space())
	await seconds(3)
	bodies.map(server().free_rid)
