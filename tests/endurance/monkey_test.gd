extends "res://support/whole_game.gd"
## A seeded monkey makes, frees and moves nodes, sets every property and calls every method.
##
## To replay one round and print each step, add --round=N to the run's arguments.

const Whims := preload("res://support/whims.gd")
const ROUNDS = 400
const WARM_UP_ROUNDS = 100
const STEPS_PER_ROUND = 250
const ENGINE_KINDS = ["RigidBody", "RigidBody", "CharacterBody", "StaticBody", "Node"]
## Godot makes these, but they need a script.
const ABSTRACT = ["Mesh", "PrimitiveMesh", "Texture2D"]
const BODY_PROPERTIES = {
	freeze = [true, false],
	can_sleep = [true, false],
	custom_integrator = [true, false],
	mass = [0.001, 1, 300, 1e6],
	gravity_scale = [0, 1, 1, -1, 50],
	process_mode = [PROCESS_MODE_INHERIT, PROCESS_MODE_INHERIT, PROCESS_MODE_DISABLED],
	top_level = [true, false],
}

var _whims = Whims.new(axes)
var _members = {}
var _untouched = {}
var _things = []
var _homes = []
var _round = 0
var _is_in_signal = false


func test_nothing_crashes_leaks_or_turns_to_nan():
	allow_messages("report.rs")
	if engine == JOLT:
		# It complains of a collider that is put under a contracted node.
		allow_messages("is not supported by Jolt Physics for this shape")
		allow_messages("must be normalized in order to be casted to a Quaternion")
	_whims.find_object = _find_object
	for title in our_classes():
		_members[title] = ClassDB.class_get_method_list(title, true)
		_members[title] += ClassDB.class_get_property_list(title, true).filter(
			func(it): return it.type != TYPE_NIL
		)
		for member in _members[title]:
			_untouched["%s.%s" % [title, member.name]] = true
	if option("round"):
		return await _play_round(int(option("round")))
	# Godot and its bindings keep some memory for good from the first use of each class.
	for index in WARM_UP_ROUNDS:
		await _play_round(index)
	var before = await memory_at_rest()
	for index in ROUNDS:
		await _play_round(index)
	check_equal(_untouched.keys(), [], "the members that it never tried")
	var after = await memory_at_rest()
	note("%d steps; it has left %d bytes" % [ROUNDS * STEPS_PER_ROUND, after.ours - before.ours])
	check_near(after.ours, before.ours, 16_384, "the bytes that the addon holds")
	check_equal(after.objects, before.objects, "the count of objects")


func _play_round(index):
	_round = index
	_whims.random.seed = index
	_whims.texts.resize(1)
	_homes = [add_viewport(), add_viewport()]
	add_whole_game(_homes[0], _whims.pick(FRAMES))
	for thing in _homes[0].find_children("*", "", true, false) + [plan]:
		_keep(thing)
	for step in STEPS_PER_ROUND:
		_step()
		if _whims.chance(0.12):
			await (get_tree().physics_frame if _whims.chance(0.5) else get_tree().process_frame)
			_check_bodies()
	for thing in _things + _homes:
		if is_instance_valid(thing) and thing is Node:
			thing.free()
	_things.clear()
	plan = null


func _step():
	_things = _things.filter(is_instance_valid)
	var deeds = [_create, _create, _free, _reparent, _reparent, _disturb, _disturb]
	(_whims.pick(deeds) if _whims.chance(0.15) else _use_member).call()


func _use_member():
	var title = _whims.pick(_members.keys())
	var thing = _whims.pick(_things.filter(func(it): return it.is_class(title)))
	# The classes with the most members get the most turns.
	if not thing or _whims.chance(0.6) and _members[title].size() < 30:
		thing = _whims.pick(_things.filter(func(it): return it.get_class() in _members))
	if not thing:
		return _create()
	var member = _whims.pick(_members[thing.get_class()])
	var what = "%s.%s" % [thing.get_class(), member.name]
	var values = member.get("args", [member]).map(_whims.value_for)
	_untouched.erase(what)
	_trace("%s of %s: %s" % [member.name, thing, values])
	if "args" not in member:
		thing.set(member.name, values[0])
	var result = thing.callv(member.name, values) if "args" in member else thing.get(member.name)
	check(not has_nan(result), "round %d: %s%s gives %s" % [_round, what, values, result])
	if result is String and result:
		_whims.texts.append(result)
	elif result is RefCounted and result.get_class() in _members:
		_keep(result)


func _create():
	var title = _whims.pick(_members.keys().filter(ClassDB.can_instantiate))
	var thing = ClassDB.instantiate(title) if _whims.chance(0.7) else _make_engine_node()
	_trace("create %s" % thing)
	_keep(thing)
	if thing is Node and _whims.chance(0.9):
		_move(thing)


func _make_engine_node():
	var kind = _whims.pick(ENGINE_KINDS)
	var place = {position = _whims.vector()}
	return make(kind, place) if kind == "Node" else make_box(kind, 1, place)


func _keep(thing):
	if thing is Node and thing.get_class().begins_with("CollisionShape"):
		return
	_things.append(thing)
	if thing.get_class() in _members:
		for about in ClassDB.class_get_signal_list(thing.get_class(), true):
			thing.connect(
				about.name, _on_signal.unbind(about.args.size()) if about.args else _on_signal
			)


func _on_signal():
	if not _is_in_signal and _whims.chance(0.5):
		_is_in_signal = true
		_trace("in a signal:")
		_step()
		_is_in_signal = false


func _free():
	var node = _find_object("Node")
	_trace("free %s" % node)
	# Godot itself refuses to free an object while that emits a signal.
	if node and (_is_in_signal or _whims.chance(0.3)):
		node.queue_free()
	elif node:
		node.free()


func _reparent():
	var node = _find_object("Node")
	if node and node.get_parent():
		_trace("remove %s" % node)
		node.get_parent().remove_child(node)
	if node and _whims.chance(0.9):
		_move(node)


func _move(node):
	var parent = _find_object("Node") if _whims.chance(0.75) else _homes[int(_whims.chance(0.3))]
	if parent and parent != node and not node.is_ancestor_of(parent):
		_trace("put %s under %s" % [node, parent])
		parent.add_child(node)


## Changes what Godot's own classes have.
func _disturb():
	var node = _find_object("Node%dD" % axes)
	var property = _whims.pick(BODY_PROPERTIES.keys() + ["position", "linear_velocity", "rotation"])
	var value = _whims.pick(BODY_PROPERTIES.get(property, [_whims.vector()]))
	_trace("%s of %s: %s" % [property, node, value])
	if node:
		node.set(property, value.x if property == "rotation" and axes == 2 else value)


func _find_object(title):
	var found = _whims.pick(
		_things.filter(func(it): return is_instance_valid(it) and it.is_class(title))
	)
	if found or not ClassDB.is_parent_class(title, "Resource"):
		return found
	var kinds = [title] + Array(ClassDB.get_inheriters_from_class(title))
	kinds = kinds.filter(func(it): return ClassDB.can_instantiate(it) and it not in ABSTRACT)
	kinds.sort_custom(func(a, b): return String(a) < String(b))
	return ClassDB.instantiate("ImageTexture" if title == "Texture2D" else _whims.pick(kinds))


func _check_bodies():
	for node in _things:
		if is_instance_valid(node) and node is Node:
			var state = ["transform", "linear_velocity", "angular_velocity", "velocity"].map(
				node.get
			)
			check(not has_nan(state), "round %d: %s has %s" % [_round, node, state])


func _trace(text):
	if option("round"):
		print(text)
