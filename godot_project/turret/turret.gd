class_name Turret
extends Sample
## A gun on a spinning planet that hits drones in orbit, through the air between.

const RADIUS := 230.0
const MUZZLE_SPEED := 215.0
const RELOAD_TIME := 2.0
const FUSE := 6.0

var hits := 0
var shots := 0

var _field := CozyGravityField2D.new()
var _planet: GravityBody2D
var _barrel := Line2D.new()
var _drones: Array[RigidBody2D] = []
var _reloaded_at := 0.0


func _physics_process(_delta: float) -> void:
	headline.text = "%d shots, %d hits" % [shots, hits]
	while _drones.size() < 4:
		_add_drone()
	if _field.time >= _reloaded_at:
		# A search that finds nothing is the slow one, so take the drones in turn.
		_reloaded_at = _field.time + 0.5
		_drones.push_back(_drones.pop_front())
		_fire_at(_drones[0])


func _build() -> void:
	seed(1)
	Worlds.add_camera(self, 0.62)
	add_child(_field)
	_planet = Worlds.add_2d(_field, Worlds.planet, RADIUS, 90 * RADIUS * RADIUS)
	_planet.day_length = 60
	_planet.add_child(FluidAtmosphere2D.new())
	_barrel.position = Vector2(0, -RADIUS - 4)
	_barrel.points = [Vector2(-6, 0), Vector2(26, 0)]
	_barrel.width = 12
	_barrel.default_color = OrbitGame.SHIP_COLOR
	_planet.add_child(_barrel)


func _add_drone() -> void:
	var at := (
		_barrel.global_position.normalized().rotated(randf_range(-2, 2)) * randf_range(390, 520)
	)
	var drone := Worlds.add_dot(self, at, 11, OrbitGame.BEACON_COLOR)
	_field.put_in_orbit(drone)
	Worlds.add_line(drone, 5, Color(OrbitGame.BEACON_COLOR, 0.5)).show_events = false
	_drones.append(drone)


func _fire_at(drone: RigidBody2D) -> void:
	var muzzle := _barrel.global_position
	var shell := Worlds.add_dot(self, muzzle, 5, OrbitGame.SHIP_COLOR)
	var hull := FluidHull2D.new()
	hull.drag_coefficient = 0.5
	hull.reference_area = 1000
	shell.add_child(hull)
	var plan := CozyFlightPlan2D.for_ship(shell)
	plan.set_start(muzzle, _planet.get_surface_velocity(muzzle))
	var shot := plan.aim_at_path(_field.predict(drone, 8), MUZZLE_SPEED)
	status.text = "Firing" if shot["found"] else "Waiting: %s" % shot["reason"]
	if not shot["found"]:
		shell.free()
		return
	var velocity: Vector2 = shot["velocity"]
	var time: float = shot["time"]
	shell.linear_velocity = shot["linear_velocity"]
	_barrel.global_rotation = velocity.angle()
	_reloaded_at = _field.time + RELOAD_TIME
	shots += 1
	_drones.erase(drone)
	_follow(shell, drone, _field.time + time)


## The shell bursts when the plan says that it meets the drone.
func _follow(shell: RigidBody2D, drone: RigidBody2D, meeting: float) -> void:
	var line := Worlds.add_line(shell, 0, OrbitGame.SHIP_COLOR)
	line.show_events = false
	var watch := func() -> void:
		line.duration = maxf(meeting - _field.time, 0)
		if _field.time >= meeting:
			hits += int(shell.position.distance_to(drone.position) < FUSE)
			shell.queue_free()
			drone.queue_free()
	var timer := Timer.new()
	timer.process_callback = Timer.TIMER_PROCESS_PHYSICS
	timer.wait_time = 0.001
	timer.autostart = true
	timer.timeout.connect(watch)
	shell.add_child(timer)
