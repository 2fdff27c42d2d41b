extends "res://support/aero_kit.gd"
## The base of every benchmark: a stopwatch round the scripted part of each physics frame.
##
## It starts in the first handler of physics_frame, and stops in the last deferred call that the
## scripts leave behind.

## Each case is built anew this many times, in turn with the others, and the median counts.
const ROUNDS = 5
const WARM_UP_TICKS = 4

var _results = {}
var _started_at = 0
var _script_times = []
var _frame_times = []


func _enter_tree():
	process_physics_priority = 0x7fffffff
	get_tree().physics_frame.connect(_start_stopwatch)


func _physics_process(_delta):
	_stop_stopwatch.call_deferred()


func _stop_stopwatch():
	_script_times.append(Time.get_ticks_usec() - _started_at)


func _start_stopwatch():
	var now = Time.get_ticks_usec()
	_frame_times.append(now - _started_at)
	_started_at = now


## The median nanoseconds for each of `count` things: in scripts and extensions, and in all.
func measure(count, tick_count):
	# Our own wait must not run between the stopwatch's two readings.
	for i in WARM_UP_TICKS + tick_count:
		await get_tree().process_frame
	var per_thing = func(times): return median(times.slice(-tick_count)) * 1000.0 / count
	return {scripts = per_thing.call(_script_times), frame = per_thing.call(_frame_times)}


## The mean nanoseconds in scripts and extensions for each of `count` things, of late.
func mean_of_scripts(count, tick_count):
	var total = _script_times.slice(-tick_count).reduce(func(sum, time): return sum + time)
	return total * 1000.0 / count / tick_count


## The same for the third slowest of those ticks. The two slowest may be the machine's doing.
func worst_of_scripts(count, tick_count):
	var times = _script_times.slice(-tick_count)
	times.sort()
	return times[-3] * 1000.0 / count


func record(case, nanoseconds):
	_results.get_or_add(case, []).append(nanoseconds)


func median(values):
	var sorted = values.duplicate()
	sorted.sort()
	return sorted[sorted.size() / 2]


func clear():
	for child in get_children():
		child.free()
	await get_tree().process_frame


func print_header():
	print("| case | ns | times ours | target |\n|---|---:|---|---|")


func print_row(what, case, ratio = "", target = ""):
	print("| %s | %.0f | %s | %s |" % [what, median(_results[case]), ratio, target])


## A peer's row. It should cost `least` times as much as our case `ours`.
func print_peer(what, case, ours, least = 0):
	var ratio = _ratio(case, ours)
	var verdict = "at least %s: %s" % [least, "met" if ratio >= least else "MISSED"]
	print_row(what, case, "%.1f" % ratio, verdict if least else "")


## A variant's row. It should cost at most `most` times as much as the case `base`.
func print_growth(what, case, base, most = 0):
	var ratio = _ratio(case, base)
	var verdict = "at most %s: %s" % [most, "met" if ratio <= most else "MISSED"]
	print_row(what, case, "%.2f" % ratio, verdict if most else "")


## Taken within each round, since a shared machine's speed drifts between them.
func _ratio(case, base):
	return median(range(ROUNDS).map(func(i): return _results[case][i] / _results[base][i]))


## A peer is typed GDScript. One that has no 2D file of its own has its types renamed for 2D.
func add_peer(file):
	if ResourceLoader.exists("res://support/peers/%s_%dd.gd" % [file, axes]):
		file += "_%dd" % axes
	var script = GDScript.new()
	var source = FileAccess.get_file_as_string("res://support/peers/%s.gd" % file)
	script.source_code = source.replace("3D", "%dD" % axes).replace("Vector3", "Vector%d" % axes)
	script.reload()
	var peer = script.new()
	add_child(peer)
	return peer
