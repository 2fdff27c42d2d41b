extends "res://support/surface_case.gd"
## Levels with a surface that leave the tree, are copied or are swapped, against a twin.

const SETTLING_TICKS = 50
const COASTING_TICKS = 20
const FAR = 30_000
const NOTIFIED = """extends RigidBody2D
var answers = []
var surface
func _notification(what):
	if surface and is_inside_tree() and what != NOTIFICATION_EXIT_TREE:
		answers.append(surface.has_body(self) or surface.get_height(self) > 0)
"""

var _level


func test_a_flat_level_that_returns_goes_on():
	await _compare(false, ["leave", "reparent"])


func test_a_copy_of_a_flat_level_goes_on():
	await _compare(false, ["duplicate", "pack", "leave and pack"])


func test_a_round_level_that_returns_goes_on():
	await _compare(true, ["leave", "reparent"])


func test_a_copy_of_a_round_level_goes_on():
	await _compare(true, ["duplicate", "pack", "leave and pack"])


func test_a_time_scale_of_zero_changes_no_flight():
	for is_round in [false, true]:
		await _compare(is_round, ["stand still"])


func test_a_body_that_is_pooled_within_a_frame_flies_on():
	for is_round in [false, true]:
		await _compare(is_round, ["pool"])


func test_a_copy_that_is_moved_keeps_its_bodies_on_the_ground():
	_add_level(false)
	await frames(SETTLING_TICKS)
	var before = _places()
	_replace_level(_level.duplicate(), Vector2(700, -300))
	_check_places(_places(), before, 0.01, "moved")


func test_a_level_that_replaces_another_starts_as_if_alone():
	for is_round in [false, true]:
		var twin = await _record_twin(is_round, COASTING_TICKS + 3)
		for was_round in [false, true]:
			for moment in ["_process", "last _physics_process"]:
				_add_level(was_round)
				await frames(5)
				var swap = func():
					_level.queue_free()
					_add_level(is_round)
				await run_in(moment, swap)
				await frames(COASTING_TICKS)
				var what = "round %s after %s, in %s" % [is_round, was_round, moment]
				_check_on_path(twin, COASTING_TICKS, what)
				_level.free()


func test_the_surface_and_the_camera_get_their_properties_back():
	add_round({position = Vector2(50, 60)}, {position = Vector2(3, 4)})
	var box = Flat.add_box(surface, 0, 16)
	var camera = add("Camera", {position = Vector2(5, -6)}, box)
	await frames(3)
	check(surface.top_level and camera.top_level and not camera.ignore_rotation, "we changed them")
	var copy = surface.duplicate()
	planet.remove_child(surface)
	field.free()
	add_child(copy)
	await frames(3)
	for it in [surface, copy]:
		camera = it.get_child(0).get_child(1)
		check_equal([it.top_level, it.position], [false, Vector2(3, 4)], "the surface")
		check_equal([camera.top_level, camera.position], [false, Vector2(5, -6)], "the camera")
		check(camera.ignore_rotation, "the camera's ignore_rotation")
	surface.free()


func test_a_notification_may_ask_the_surface():
	get_tree().physics_interpolation = true
	add_round({}, {exit_height = 100})
	var script = Flat.assign(GDScript.new(), {source_code = NOTIFIED})
	script.reload()
	var box = Flat.add_box(surface, 0, 80, {script = script, linear_velocity = Vector2(3000, -100)})
	box.set_notify_local_transform(true)
	box.surface = surface
	surface.focus = box
	await frames(30)
	check(not surface.has_body(box), "it has left for orbit")
	surface.place(box, FAR, 50)
	await frames(3)
	box.surface = null
	get_tree().physics_interpolation = false
	# Godot sends none for the moves of a 2D body's own flight.
	check(box.answers.size() >= 2, "it was notified of its departure and its return")
	check(false not in box.answers, "every question was answered")
	check_near(surface.get_height(box), 50, 30, "its height")


func test_a_height_function_knows_the_planets_circumference():
	add_round({radius = 1000})
	surface.height_function = func(x): return surface.gravity * sin(TAU * x / surface.circumference)
	check_near(surface.get_ground_height(TAU * 1000 / 4), 10, 0.2, "a quarter of the way round")


func test_a_craft_that_was_jointed_before_the_surface_came_is_placed_whole():
	var parts = [-30, 30].map(func(x): return add_ship(Vector2(x, 0), {gravity_scale = 0}))
	Flat.join(PinJoint2D.new(), parts[0], parts[1])
	await frames(2)
	add_flat()
	surface.place(parts[0], 5000, 100)
	await frames(5)
	check_near(Flat.spot(surface, parts[1]), Vector2(5060, -100), 0.01, "the other part")


func test_a_new_surface_does_not_walk_the_tree():
	field = add("CozyGravityField")
	var scenery = add("Node")
	for i in 2000:
		add("Node", {}, add("Node", {}, scenery))
	# A walk would list the children of each of those nodes.
	var before = pause_listener().get_heap_allocations()
	Flat.add_surface(add("GravityBody", {radius = 500}, field))
	check(pause_listener().get_heap_allocations() - before < 500, "the allocations")


func test_a_refused_load_changes_nothing():
	_add_level(false)
	var text = surface.save_state()
	surface.dig(900, 0, 50)
	await frames(5)
	_level.find_child("Flier", true, false).name = "Renamed"
	var before = surface.save_state()
	expect_message("Flier")
	check_equal(surface.load_state(text), ERR_DOES_NOT_EXIST, "the load")
	check(surface.save_state() == before, "the state is the same")


func test_a_state_that_cannot_be_saved_is_reported():
	add_flat()
	Flat.add_box(surface, 0, 100).linear_velocity = Vector2(1e30, 0)
	expect_message("save_state")
	check_equal(surface.save_state(), "", "the text")
	surface.free()


func _compare(is_round, disturbances):
	var twin = await _record_twin(is_round, SETTLING_TICKS + COASTING_TICKS + 6)
	for how in disturbances:
		for moment in ["_process", "first _physics_process", "deferred from physics"]:
			var what = "%s in %s" % [how, moment]
			_add_level(is_round)
			await frames(SETTLING_TICKS)
			await run_in(moment, _disturb.bind(how, what))
			if how == "stand still":
				await frames(5)
				Engine.time_scale = 1
			await frames(COASTING_TICKS)
			check_near(surface.get_ground_height(FAR), -60, 1, what + ": the pit")
			_check_on_path(twin, SETTLING_TICKS + COASTING_TICKS + 1, what)
			_level.free()


func _disturb(how, what):
	var before = _places()
	if how.begins_with("leave"):
		remove_child(_level)
	match how:
		"stand still":
			Engine.time_scale = 0
		"pool":
			var flier = _level.find_child("Flier", true, false)
			surface.remove_child(flier)
			surface.add_child(flier)
		"leave":
			add_child(_level)
		"reparent":
			_level.reparent(add("Node"))
		"duplicate":
			_replace_level(_level.duplicate())
		_:
			var scene = PackedScene.new()
			for node in _level.find_children("*", "", true, false):
				node.owner = _level
			scene.pack(_level)
			_replace_level(scene.instantiate())
	_check_places(_places(), before, 0.01, what + ", at once")


func _replace_level(copy, offset = Vector2.ZERO):
	_level.free()
	_level = copy
	_level.position += offset
	add_child(_level)
	surface = _level.find_child("Surface", true, false)


## A box sleeps in a pit, and one flies. On a planet, two more come down from orbit and one leaves.
func _add_level(is_round):
	_level = Node2D.new()
	var above = _level
	if is_round:
		_make_body("Early", Vector2(0, -10_290), Vector2(30, 20), _level)
		field = add("CozyGravityField", {name = "Field"}, _level)
		var settings = {name = "Planet", radius = 10_000, surface_gravity = 40, day_length = 3000}
		above = add("GravityBody", settings, field)
		_make_body("Late", Vector2(0, 10_290), Vector2(30, -20), _level)
	surface = Flat.add_surface(above, {circumference = 1e5, gravity = 40, exit_height = 300})
	_make_body("Sleeper", Vector2(FAR, 44), Vector2.ZERO, surface)
	_make_body("Flier", Vector2(-FAR, -200), Vector2(200, -40), surface)
	_make_body("Climber", Vector2(5000, -280), Vector2(10, -150), surface)
	surface.add_child(Flat.assign(Sprite2D.new(), {position = Vector2(2 * FAR, -5)}))
	surface.focus = surface.get_node("Flier")
	add_child(_level)
	surface.fill(FAR, -200, 140)
	surface.dig(FAR, 140, 200)


func _make_body(title, at, velocity, parent):
	var body = Flat.shaped(RigidBody2D.new(), Flat.rectangle(32, 32))
	var settings = {name = title, position = at, linear_velocity = velocity}
	parent.add_child(Flat.assign(body, Flat.NO_DAMPING.merged(settings)))


## For each body and sprite: its x and height, and whether it is on the surface.
func _places():
	var nodes = _level.find_children("*", "RigidBody2D", true, false)
	nodes.sort_custom(func(a, b): return str(a.name) < str(b.name))
	nodes += _level.find_children("*", "Sprite2D", true, false)
	return nodes.map(func(it): return [Flat.spot(surface, it), surface.has_body(it)])


func _record_twin(is_round, count):
	_add_level(is_round)
	var path = []
	for tick in count:
		await frames(1)
		path.append(_places())
	if count > SETTLING_TICKS:
		var sides = path[SETTLING_TICKS - 2].map(func(it): return it[1])
		check_equal(sides.count(false), int(is_round), "the bodies that are in orbit")
	_level.free()
	return path


## Every body is where its twin was on one and the same tick, which is about the given one.
func _check_on_path(path, tick, what):
	var places = _places()
	var near = path.slice(tick - 3, tick + 3)
	near.sort_custom(func(a, b): return _gap(a, places) < _gap(b, places))
	_check_places(places, near[0], 0.05, what)


func _gap(first, second):
	return range(first.size()).map(func(i): return first[i][0].distance_to(second[i][0])).max()


func _check_places(places, expected, tolerance, what):
	for i in expected.size():
		check_near(places[i][0], expected[i][0], tolerance, "%s: body %d" % [what, i])
		check_equal(places[i][1], expected[i][1], "%s: body %d is on the surface" % [what, i])
