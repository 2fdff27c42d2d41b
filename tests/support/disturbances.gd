extends "res://support/twin_scene.gd"
## What a game may do to a level, none of which is to change where its bodies go.

const STEP_TICKS = 8
const WARP = 4

var random = RandomNumberGenerator.new()

var _saved = {}


## For each disturbance: what begins it, and what ends it if it lasts.
func disturbances():
	var table = {
		"warp": [set_warp.bind(WARP), set_warp.bind(1)],
		"far": [send_far, bring_near],
		"save": [_save, _load],
		"pause": [get_tree().set_pause.bind(true), get_tree().set_pause.bind(false)],
		"half speed": [Engine.set_time_scale.bind(0.5), Engine.set_time_scale.bind(1.0)],
		"zero speed": [Engine.set_time_scale.bind(0.0), Engine.set_time_scale.bind(1.0)],
		"leave": [_leave_and_return],
		"reparent": [_reparent_level],
		"pool": [_pool_bodies],
	}
	for setting in FRAME_SETTINGS.slice(1):
		table[setting] = [set_frame.bind(setting), set_frame.bind("no anchor")]
	return table


func combinations(size, titles = disturbances().keys()):
	if size == 0:
		return [[]]
	var all = []
	for i in titles.size():
		all += combinations(size - 1, titles.slice(i + 1)).map(func(it): return [titles[i]] + it)
	return all


func shuffled(values):
	var rest = values.duplicate()
	return values.map(func(_value): return rest.pop_at(random.randi() % rest.size()))


func set_warp(rate):
	field.time_warp = rate


## A ship is far only under an anchor or a focus.
func send_far():
	field.shift_distance = 10 * metre
	field.far_distance = 100 * metre
	if not field.anchor and not field.focus:
		field.anchor = sun


func bring_near():
	field.far_distance = FAR_DISTANCE * metre
	field.shift_distance = 100 * metre
	if field.anchor == sun:
		field.anchor = null


func _save():
	for node in [field, body_named("Spacetime")]:
		_saved[node] = node.save_state()


func _load():
	for node in _saved:
		check_equal(node.load_state(_saved[node]), OK, "the load of " + node.name)
	_saved.clear()


func _leave_and_return():
	var parent = level.get_parent()
	parent.remove_child(level)
	await frames(3 * (random.randi() % 2))
	parent.add_child(level)


func _reparent_level():
	var folder = Node.new()
	level.get_parent().add_child(folder, true)
	level.reparent(folder)


## Each body goes into a pool, and is taken from it again before the next tick.
func _pool_bodies():
	for body in kinds_for().map(body_named).filter(is_instance_valid):
		var parent = body.get_parent()
		parent.remove_child(body)
		parent.add_child(body)
