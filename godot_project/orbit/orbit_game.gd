class_name OrbitGame
extends Sample
## What the 2D and 3D orbit scenes share: the seed, the keys and the display.

const THRUST := 7.0
const TURN_RATE := 2.6
const HURRY := 8.0
## The ship's first orbit, in radii of its planet.
const START_RADII := 2.1
## The orbits of the beacons round the first planet, likewise.
const BEACON_RADII: Array[float] = [1.45, 1.75, 2.5]
const SHIP_COLOR := Color(1.0, 0.75, 0.35)
const BEACON_COLOR := Color(0.45, 0.95, 0.85)
const RAIL_COLOR := Color(0.55, 0.65, 1.0, 0.35)
const RAIL_POINTS := 256

static var system_seed := 11

var is_cozy := true:
	set(value):
		is_cozy = value
		_use_cozy_gravity(value)
## How far the camera stands back, against where it starts.
var zoom := 1.0
var sun_plan := BodyPlan.generate(system_seed)


func _exit_tree() -> void:
	Engine.time_scale = 1.0


func _process(_delta: float) -> void:
	Engine.time_scale = HURRY if Input.is_action_pressed("hurry") else 1.0
	headline.text = (
		"Cozy gravity: orbits hold" if is_cozy else "Newton's sum: the sun tears at them"
	)
	headline.modulate = Color.WHITE if is_cozy else Color(1.0, 0.6, 0.5)
	var flight := "Near %s     height %.0f m     speed %.1f m/s"
	status.text = flight % [get_nearest_name(), get_height(), get_speed()]


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("switch_gravity"):
		is_cozy = not is_cozy
	elif event.is_action_pressed("circle"):
		_circle()
	elif event.is_action_pressed("zoom_in", true):
		zoom = maxf(zoom / 1.15, 0.15)
	elif event.is_action_pressed("zoom_out", true):
		zoom = minf(zoom * 1.15, 40.0)
	elif event.is_action_pressed("new_system"):
		system_seed += 1
		get_tree().reload_current_scene()
	else:
		super(event)


## The name of the ship's dominant body.
func get_nearest_name() -> String:
	return ""


## In metres above the dominant body.
func get_height() -> float:
	return 0.0


## In metres a second, relative to the dominant body.
func get_speed() -> float:
	return 0.0


func _keys() -> String:
	var keys := "W S  thrust     A D  turn     %sO  circle here     Wheel  zoom\n" % _extra_keys()
	return keys + "G  cozy or Newton     Shift  hurry     N  new system"


func _use_cozy_gravity(_cozy: bool) -> void:
	pass


func _circle() -> void:
	pass


func _extra_keys() -> String:
	return ""
