class_name Trojans
extends Sample
## Under Newton's own law, dust keeps station 60° ahead of a planet and 60° behind it.

var field := CozyGravityField2D.new()
var planet: GravityBody2D
var swarms: Array[GravityBelt2D] = []


func _process(_delta: float) -> void:
	field.time_warp = 60 if Input.is_action_pressed("hurry") else 5
	status.text = (
		"Year %.1f. The bodies attract each other." % (field.time / planet.get_year_length())
	)


func _keys() -> String:
	return "Shift  hurry"


func _build() -> void:
	headline.text = "Trojans and a ring"
	Worlds.add_camera(self, 0.19)
	field.mode = CozyGravityField2D.MODE_SUMMED
	field.motion = CozyGravityField2D.MOTION_N_BODY
	add_child(field)
	var grid := GravityWellGrid2D.new()
	grid.size = 7400
	grid.glow = 0.5
	grid.grid_color.a = 0.5
	grid.contour_color.a = 0.6
	field.add_child(grid)
	var sun := Worlds.add_2d(field, Worlds.sun, 220, 4e6)
	planet = Worlds.add_2d(sun, Worlds.planet, 40, 6e4, 1600)
	_add_belt(planet, 70, 110, 1500, Color(0.95, 0.9, 0.75))
	_add_belt(sun, 520, 800, 8000, Color(0.7, 0.62, 0.55))
	for side: int in [1, -1]:
		var swarm := _add_belt(sun, 1592, 1608, 1200, OrbitGame.BEACON_COLOR)
		swarm.arc_center = side * PI / 3
		swarm.arc_length = 0.35
		swarms.append(swarm)


func _add_belt(host: Node, inner: float, outer: float, count: int, color: Color) -> GravityBelt2D:
	var belt := GravityBelt2D.new()
	belt.inner_radius = inner
	belt.outer_radius = outer
	belt.count = count
	belt.particle_size = 7
	belt.color = color
	host.add_child(belt)
	return belt
