class_name Map
extends Sample
## Plan a burn on the map, warp to it, and fly from a planet to its moon.

var field := CozyGravityField2D.new()
var moon: GravityBody2D
var ship: RigidBody2D
var plan: CozyFlightPlan2D

var _planet: GravityBody2D
var _camera: Camera2D
var _line: TrajectoryLine2D
var _arrival := 0.0
var _notice := ""


func _physics_process(delta: float) -> void:
	if plan.fly_due_burns() > 0:
		_notice = "Burn flown."
	var change := Vector3(
		Input.get_axis("turn_left", "turn_right") * 8,
		Input.get_axis("brake", "thrust") * 2,
		Input.get_axis("sink", "rise") * 2
	)
	if change:
		_edit_burn(change * delta)
	_camera.position = _planet.global_position


func _process(_delta: float) -> void:
	var orbit := field.get_orbital_elements(ship, null)
	var body: Node = orbit["body"]
	headline.text = "Round %s: %.0f to %.0f" % [body.name, orbit["periapsis"], orbit["apoapsis"]]
	var nearest := _line.get_trajectory().get_closest_approach(moon)
	status.text = (
		"Warp %.0f     nearest to the moon %.0f\n" % [field.time_warp, nearest.get("distance", 0)]
	)
	for burn in plan.get_burns():
		var figures := [burn["time"] - field.time, burn["prograde"], burn["radial"]]
		status.text += "Burn in %.0f s: %+.2f ahead, %+.2f outward\n" % figures
	status.text += _notice


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("autopilot"):
		plan.clear_burns()
		var transfer := plan.add_transfer(moon)
		_notice = transfer["reason"]
		_arrival = transfer.get("arrival_time", 0.0)
	elif event.is_action_pressed("drop"):
		var burns := plan.get_burns()
		var next: float = burns[0]["time"] - 1 if burns else _arrival
		field.warp_to(next, 30)
	elif event.is_action_pressed("circle"):
		field.put_in_orbit(ship)
	elif WarpKeys.is_pressed(event):
		field.time_warp = WarpKeys.next(field.time_warp, event)
	elif event.is_action_pressed("zoom_in", true) or event.is_action_pressed("zoom_out", true):
		_camera.zoom = (_camera.zoom * (1.15 if event.is_action("zoom_in") else 0.87)).clampf(
			0.05, 5
		)
	else:
		super(event)


func _keys() -> String:
	var keys := "W S  burn ahead     E Q  burn outward     A D  sooner, later     G  to the moon\n"
	return keys + "Space  warp to the next moment     . ,  warp     O  circle here     Wheel  zoom"


func _build() -> void:
	_camera = Worlds.add_camera(self, 0.36)
	add_child(field)
	field.time_warp_stopped.connect(_on_warp_stopped)
	_planet = Worlds.add_2d(
		Worlds.add_2d(field, Worlds.sun, 1000, 4e7), Worlds.planet, 100, 1e5, 4000
	)
	moon = Worlds.add_2d(_planet, Worlds.moon, 20, 2e3, 700)
	moon.orbit_phase = 1.5
	Worlds.add_line(moon, 400, OrbitGame.RAIL_COLOR)
	ship = Worlds.add_dot(self, Vector2(4200, 0), 11, OrbitGame.SHIP_COLOR)
	field.put_in_orbit(ship)
	plan = CozyFlightPlan2D.for_ship(ship)
	_line = Worlds.add_line(ship, 240, OrbitGame.BEACON_COLOR)
	_line.relative_to = _planet
	_line.plan = plan


## `change` is to the burn's time, and its prograde and radial parts.
func _edit_burn(change: Vector3) -> void:
	var burn: Dictionary = {"time": field.time + 15, "prograde": 0.0, "radial": 0.0}
	for planned in plan.get_burns():
		burn = planned
	var time: float = burn["time"] + change.x
	var prograde: float = burn["prograde"] + change.y
	var radial: float = burn["radial"] + change.z
	plan.clear_burns()
	plan.add_burn(maxf(time, field.time + 1), prograde, 0, radial)
	_notice = ""


func _on_warp_stopped(_ship: RigidBody2D, body: GravityBody2D) -> void:
	_notice = "The warp has stopped: %s is close!" % body.name if body else ""
