extends "res://support/twin_scene.gd"
## What the addon changes on a user's node is given back, to copies too. The user's changes count.

const ALL_LAYERS = 0xffffffff


func test_a_ship_under_a_planet_gets_its_top_level_back():
	for own in [false, true]:
		var ship = await _add_flyer({top_level = own})
		for copy in _copies_of(ship):
			add_child(copy)
			await frames(2)
			check_equal(copy.top_level, own, "a copy's top_level, away from any planet")
			copy.free()
		planet.remove_child(ship)
		level.add_child(ship)
		await frames(2)
		check_equal(ship.top_level, own, "top_level, once it has left the planet's node")
		level.free()


func test_a_pooled_ship_that_comes_back_frozen_rides_its_planet():
	var ship = await _add_flyer()
	planet.remove_child(ship)
	ship.freeze = true
	planet.add_child(ship)
	ship.global_position = planet.to_global(vec(0, 200) * metre)
	await seconds(1)
	check_near(place_of(ship), vec(0, 200), TOLERANCE, "its place over the planet")


func test_a_ship_that_is_picked_up_rides_its_carrier():
	var cargo = await _add_flyer({collision_layer = 0})
	var carrier = body_named("Orbiter")
	cargo.freeze = true
	cargo.reparent(carrier)
	cargo.global_position = carrier.to_global(aside(3))
	await seconds(1)
	check_near(place_of(cargo, carrier), aside(3) / metre, TOLERANCE, "its place on the carrier")


func test_an_anchor_gets_its_top_level_back():
	allow_messages("anchor is Planet, which is in another world")
	for ending in ["no anchor", "no field", "removed", "copied"]:
		add_level([])
		# In 2D a body becomes top_level only when its parent is very far.
		planet.orbit_radius = 20_000 * metre
		field.anchor = planet
		await frames(3)
		check(planet.top_level, ending + ": the anchor has become top_level")
		var bodies = _copies_of(planet) if ending == "copied" else [planet]
		if ending == "no anchor":
			field.anchor = null
		elif ending == "no field":
			sun.reparent(level)
			field.free()
		elif ending == "removed":
			sun.remove_child(planet)
		for body in bodies.filter(func(it): return not it.get_parent()):
			add_viewport().add_child(body)
		await frames(3)
		check_equal(bodies.filter(func(it): return it.top_level), [], ending + ": top_level")
		level.free()


func test_a_character_gets_its_platform_layers_back():
	add_level([])
	var hero = make_box("CharacterBody", 1, {platform_wall_layers = 6})
	add("SurfaceWalker", {name = "Legs"}, hero)
	level.add_child(hero)
	await frames(2)
	var copies = _copies_of(hero)
	copies.map(level.add_child)
	await frames(2)
	for body in [hero] + copies:
		body.get_node("Legs").free()
		check_equal(_platform_layers(body), [ALL_LAYERS, 6], "the layers of " + body.name)


func test_platform_layers_that_are_set_meanwhile_count():
	add_level(["Walker"])
	var hero = body_named("Walker")
	await frames(SETTLING_TICKS)
	var place = place_of(hero)
	hero.platform_floor_layers = 5
	await frames(30)
	check_near(place_of(hero), place, TOLERANCE, "it is carried once, and not twice")
	hero.get_node("Legs").free()
	check_equal(_platform_layers(hero), [5, 0], "its layers")


func test_a_platform_gets_its_sync_to_physics_back():
	add_level([])
	var platform = make_box("AnimatableBody", 1, {position = vec(0, 150) * metre})
	planet.add_child(platform)
	await frames(2)
	check(not platform.sync_to_physics, "it is off under a planet")
	var copies = _copies_of(platform)
	copies.map(add_child)
	platform.reparent(self)
	await frames(2)
	for body in [platform] + copies:
		check(body.sync_to_physics, "sync_to_physics of " + body.name)


func test_sync_to_physics_that_is_set_meanwhile_counts():
	add_level([])
	var platform = make_box("AnimatableBody", 1, {position = vec(0, 150) * metre})
	platform.sync_to_physics = false
	planet.add_child(platform)
	await frames(2)
	platform.sync_to_physics = true
	await frames(2)
	platform.reparent(self)
	await frames(2)
	check(platform.sync_to_physics, "sync_to_physics")


func test_a_far_ship_keeps_its_path_when_its_mode_is_set():
	var twin = await record_twin(["FarShip"], 120)
	for changes in [[], [["lock_rotation", true]], [["freeze", true], ["freeze", false]]]:
		var ship = await _add_far()
		for change in changes:
			ship.set(change[0], change[1])
		await frames(90)
		check_against(twin, ["FarShip"], str(changes))
		level.free()


func test_a_far_ship_comes_back_in_the_mode_that_the_user_chose():
	for properties in [{}, {lock_rotation = true}, {freeze = true}]:
		for ending in ["near", "no anchor", "another world"]:
			var ship = await _add_far()
			for key in properties:
				ship.set(key, properties[key])
			await frames(2)
			var ships = [ship] + _copies_of(ship)
			ships.slice(1).map(add_viewport().add_child)
			if ending == "near":
				field.far_distance = INF
			elif ending == "no anchor":
				field.anchor = null
			else:
				ship.reparent(add_viewport())
			await frames(30)
			var plain = add("RigidBody", properties, add_viewport())
			for body in ships:
				check_equal(_mode_of(body), _mode_of(plain), "%s, %s: mode" % [properties, ending])
			level.free()


func test_damping_is_given_back_with_the_last_hull():
	var ship = _add_drifter()
	await frames(2)
	var copies = _copies_of(ship)
	copies.map(add_child)
	await frames(2)
	for body in [ship] + copies:
		check_near(await _speed_kept(body), 1, 1e-5, body.name + " with a hull")
		body.get_node("Hull").free()
		check_near(await _speed_kept(body), _kept_by_default(), 1e-4, body.name + " without")


func test_a_damp_mode_that_is_set_meanwhile_counts():
	for mode in [RigidBody3D.DAMP_MODE_COMBINE, RigidBody3D.DAMP_MODE_REPLACE]:
		var ship = _add_drifter({linear_damp_mode = 1 - mode})
		await frames(2)
		ship.linear_damp_mode = mode
		check_near(await _speed_kept(ship), 1, 1e-5, "mode %d, with a hull" % mode)
		ship.get_node("Hull").free()
		var kept = _kept_by_default() if mode == RigidBody3D.DAMP_MODE_COMBINE else 1.0
		check_near(await _speed_kept(ship), kept, 1e-4, "mode %d, without" % mode)
		check_equal(ship.linear_damp_mode, mode, "its mode")


func test_a_rigid_walker_gets_its_friction_back():
	add_level(["RigidWalker"])
	var hero = body_named("RigidWalker")
	hero.get_node("Legs").walk_velocity = aside(2)
	await frames(30)
	hero.physics_material_override = PhysicsMaterial.new()
	hero.physics_material_override.friction = 0.25
	await frames(2)
	hero.get_node("Legs").free()
	await frames(2)
	var friction = server().body_get_param(hero.get_rid(), server().BODY_PARAM_FRICTION)
	check_equal(friction, 0.25, "its friction")


func _copies_of(node):
	var copies = [node.duplicate(), packed(node).instantiate()]
	copies[0].name = "Duplicate"
	copies[1].name = "Packed"
	return copies


## A ship in orbit whose node is under the planet's.
func _add_flyer(properties = {}):
	add_level(["Orbiter"])
	var ship = add_ship(vec(0, 0), properties, planet)
	field.set_relative_position(ship, vec(0, 200) * metre, planet)
	field.put_in_orbit(ship)
	await frames(5)
	return ship


func _add_far():
	add_level(["FarShip"])
	field.anchor = planet
	await frames(10)
	check(field.is_far(body_named("FarShip")), "the ship is far")
	return body_named("FarShip")


## A weightless body with a hull, in no air.
func _add_drifter(properties = {}):
	if not has_node("Vacuum"):
		add_uniform_air({name = "Vacuum", density = 0})
	var settings = {gravity_scale = 0, can_sleep = false, linear_velocity = aside(10)}
	var ship = add_ship(vec(0, 0), settings.merged(properties))
	add("FluidHull", {name = "Hull"}, ship)
	return ship


## The share of its speed that `ship` keeps over 30 ticks.
func _speed_kept(ship):
	await frames(3)
	var speed = ship.linear_velocity.length()
	await frames(30)
	return ship.linear_velocity.length() / speed


func _kept_by_default():
	return (1 - ProjectSettings.get_setting("physics/%dd/default_linear_damp" % axes) / 60.0) ** 30


func _platform_layers(hero):
	return [hero.platform_floor_layers, hero.platform_wall_layers]


func _mode_of(body):
	return server().body_get_mode(body.get_rid())
