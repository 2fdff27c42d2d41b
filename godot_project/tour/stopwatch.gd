class_name Stopwatch
extends Node
## Times each frame of a tour, and keeps the addon's monitors.

const PREFIX := "Cozy Physics/"
const SUFFIX := " (ms per tick)"
const SLOWEST := PREFIX + "Slowest tick (ms)"
## A monitor gives the mean of the ticks since it was last read.
const TICKS_PER_READING := 30

var _frames := PackedFloat64Array()
var _readings: Dictionary[String, Array] = {}
var _last := 0


func _process(_delta: float) -> void:
	if _last:
		_frames.append((Time.get_ticks_usec() - _last) / 1000.0)
	if _frames.size() % TICKS_PER_READING == 0:
		for monitor: String in Performance.get_custom_monitor_names():
			var reading: float = Performance.get_custom_monitor(monitor)
			# The first readings include the loading of the scene.
			var is_playing := _frames.size() > TICKS_PER_READING
			if is_playing and (monitor.ends_with(SUFFIX) or monitor == SLOWEST):
				var readings: Array = _readings.get_or_add(monitor, [])
				readings.append(reading)
	_last = Time.get_ticks_usec()


func report() -> void:
	print("| ms | median | 99th percentile | worst |\n|---|---:|---:|---:|")
	_print_row("a whole frame, of %d" % _frames.size(), _frames)
	for monitor in _readings:
		var title := monitor.trim_prefix(PREFIX).trim_suffix(SUFFIX).to_lower()
		_print_row(title + ", in half seconds", _readings[monitor])


func _print_row(title: String, times: PackedFloat64Array) -> void:
	times.sort()
	var count := times.size()
	var figures := [times[floori(count * 0.5)], times[floori(count * 0.99)], times[-1]]
	if times[-1] > 0:
		print("| %s | %.3f | %.3f | %.3f |" % ([title] + figures))
