extends "res://support/disturbances.gd"
## Disturbs a level that two machines share, and compares both with a twin that is played alone.

const LossyPeer = preload("res://support/lossy_peer.gd")

## The owner of each kind of body.
const OWNERS = {
	"Orbiter": 1,
	"FarShip": 2,
	"Rocket": 2,
	"Crate": 1,
	"FarLander": 2,
	"Walker": 2,
	"PondBoat": 1,
	"Cabin": 1,
	"Cargo": 1,
	"Crew": 2,
	"Spacewalker": 2,
	"SurfaceBox": 2,
	"HillCrate": 2,
}
## Only the host may do these. All else is done on the machine that the run names.
const BY_HOST = ["warp", "save"]
## The paths must agree, so each machine does this.
const BY_ALL = ["reparent"]
const JOINING_TICKS = 180
const AGREEING_TICKS = 180
const TWIN_TICKS = 720
const PAIRS = 24
## What the manual promises of a body that is followed.
const SHARED_TOLERANCE = 0.05

var _levels = {}


func _init():
	super()
	# The tolerances of a CozySync go by the addon's own metre.
	metre = 100.0 if axes == 2 else 1.0


func clean_up():
	for it in _levels.values():
		var root = it.get_viewport()
		get_tree().set_multiplayer(null, root.get_path())
		root.free()
	_levels = {}


# slow
func test_each_alone():
	await _play_all([[]] + combinations(1))


# slow
func test_some_pairs():
	random.seed = 6
	await _play_all(shuffled(combinations(2)).slice(0, PAIRS))


func _kinds():
	return kinds_for().filter(func(it): return it in OWNERS)


func _play_all(runs):
	var twin = await record_twin(_kinds(), TWIN_TICKS)
	for titles in [Array(option("only").split(", "))] if option("only") else runs:
		random.seed = ", ".join(titles).hash()
		for id in [1, 2] if titles.size() == 1 else [1 + random.randi() % 2]:
			await _play(titles, id, twin)


func _play(titles, id, twin):
	var table = disturbances()
	var steps = titles.map(func(it): return [it, table[it][0]])
	for title in shuffled(titles).filter(func(it): return table[it].size() > 1):
		steps.append([title, table[title][1]])
	_connect([1, 2].map(_add_machine))
	await frames(JOINING_TICKS)
	for step in steps:
		for machine in [1, 2] if step[0] in BY_ALL else [1 if step[0] in BY_HOST else id]:
			use_level(_levels[machine])
			await step[1].call()
		await frames(STEP_TICKS)
	await frames(AGREEING_TICKS)
	var what = "%s on %d" % [", ".join(titles), id]
	var times = _levels.values().map(func(it): return it.get_node("Field").time)
	check_near(times[1], times[0], 1.0 / 60, what + ": the guest's clock")
	for machine in _levels:
		use_level(_levels[machine])
		check_against(twin, _kinds(), "%s, seen by %d" % [what, machine], SHARED_TOLERANCE)
	clean_up()
	await frames(1)


func _add_machine(id):
	var root = add_viewport()
	get_tree().set_multiplayer(SceneMultiplayer.new(), root.get_path())
	# A save includes its spacetime.
	add_level(_kinds() + ["FastBody"], root)
	_levels[id] = level
	field.add_child(ClassDB.instantiate("CozySync"))
	for title in _kinds():
		body_named(title).add_child(ClassDB.instantiate("CozySync"))
		body_named(title).set_multiplayer_authority(OWNERS[title])
	level.multiplayer.multiplayer_peer = LossyPeer.new(id)
	return level.multiplayer.multiplayer_peer


func _connect(peers):
	peers[0].link(peers[1])
