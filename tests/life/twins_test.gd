extends "res://support/disturbances.gd"
## Disturbs a level with every kind of body, and compares each body with an undisturbed twin.
##
## The disturbances of a run begin one after another and end in a seeded order, so that they
## overlap. To play one run alone, add --only="warp, save" to the arguments.

## Time for a wrong velocity to show as a wrong place.
const COASTING_TICKS = 60
const TWIN_TICKS = 720
const QUICK_TRIPLES = 40

var _stops = []


func test_no_disturbance():
	await _play_all([[]])


func test_warp_and_far_take_effect():
	add_level(kinds_for(["warp", "far"]))
	await frames(SETTLING_TICKS)
	send_far()
	await frames(STEP_TICKS)
	for title in ["Orbiter", "Crate", "Boat"]:
		check(field.is_far(body_named(title)), title + " is far")
	bring_near()
	set_warp(WARP)
	await frames(STEP_TICKS)
	check(not field.is_far(body_named("Orbiter")), "it is back")
	check_near(field.get_actual_time_warp(), WARP, 1e-6, "the warp")


## A boat on a sea that has been calmed has drifted otherwise than its twin.
func test_a_warp_with_a_boat_on_waves():
	var kinds = ["FarSeaBoat", "Orbiter", "PondBoat"]
	var twin = await record_twin(kinds, TWIN_TICKS)
	add_level(kinds)
	await frames(SETTLING_TICKS)
	set_warp(WARP)
	await frames(180)
	check_near(field.get_actual_time_warp(), WARP, 1e-6, "the warp, once the sea is calm")
	var distance = _place_on(body_named("FarSeaBoat"), "Planet/Isle").length()
	check_near(distance, 23, 0.05, "the boat, at the level of that sea")
	set_warp(1)
	await frames(COASTING_TICKS)
	check_against(twin, kinds.slice(1), "after it")


func test_a_load_brings_the_focus_back_to_boats_that_are_under_way():
	var kinds = ["Log", "SeaBoat", "Orbiter"]
	var twin = await record_twin(kinds, TWIN_TICKS)
	for is_paused in [false, true]:
		add_level(kinds)
		set_frame("focus")
		await frames(SETTLING_TICKS)
		var state = field.save_state()
		field.set_relative_position(body_named("Orbiter"), vec(-2500, 0) * metre, sun)
		await frames(STEP_TICKS)
		check(field.is_far(body_named("Log")), "the log is far")
		get_tree().paused = is_paused
		await frames(STEP_TICKS)
		field.load_state(state)
		await frames(STEP_TICKS)
		get_tree().paused = false
		await frames(COASTING_TICKS)
		check_against(twin, kinds, "paused" if is_paused else "running")
		level.free()
		await frames(1)


func test_each_alone_in_idle_time():
	await _play_all(combinations(1), 0.0)


func test_each_alone_in_physics_frames():
	await _play_all(combinations(1), 1.0)


# slow
func test_pairs_that_stay_in_the_tree():
	await _play_all(combinations(2).filter(func(it): return not _moves_nodes(it)))


# slow
func test_pairs_that_move_nodes():
	await _play_all(combinations(2).filter(_moves_nodes))


func test_some_triples():
	random.seed = 3
	await _play_all(shuffled(combinations(3)).slice(0, QUICK_TRIPLES))


# slow
func test_pairs_in_the_other_order():
	await _play_all(combinations(2).map(func(it): return [it[1], it[0]]))


# slow
func test_triples_that_stay_in_the_tree():
	var triples = combinations(3).filter(func(it): return not _moves_nodes(it))
	random.seed = 4
	await _play_all(triples.map(shuffled))


# slow
func test_triples_that_move_nodes():
	random.seed = 5
	await _play_all(combinations(3).filter(_moves_nodes).map(shuffled))


func _moves_nodes(titles):
	return ["leave", "reparent", "pool"].any(titles.has)


## `physics_share` of the steps are taken from _physics_process, and the rest in idle time.
func _play_all(runs, physics_share = 0.5):
	var twin = await record_twin(kinds_for(), TWIN_TICKS)
	for titles in [Array(option("only").split(", "))] if option("only") else runs:
		await _play(titles, twin, physics_share)


func _play(titles, twin, physics_share):
	var what = ", ".join(titles) if titles else "undisturbed"
	var table = disturbances()
	var steps = titles.map(func(it): return table[it][0])
	random.seed = what.hash()
	for title in shuffled(titles):
		steps += table[title].slice(1)
	_stops.clear()
	add_level(kinds_for(titles))
	field.time_warp_stopped.connect(func(ship, _body): _stops.append(ship.name))
	await frames(SETTLING_TICKS)
	for action in steps:
		# Godot Physics logs errors if a pause ends inside a physics frame.
		if "pause" not in titles and random.randf() < physics_share:
			await run_in("last _physics_process", func(): pass)
		await action.call()
		await frames(STEP_TICKS)
	var resumed_at = field.time
	await frames(COASTING_TICKS)
	check(resumed_at > SETTLING_TICKS / 60.0 - 0.05, "%s: the clock is at %s" % [what, resumed_at])
	check_near(field.time - resumed_at, COASTING_TICKS / 60.0, 1e-3, what + ": the clock's run")
	check_equal(_stops, [], what + ": the ships that stopped the warp")
	check_against(twin, kinds_for(titles), what)
	level.free()
	await frames(1)
