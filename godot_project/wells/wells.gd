class_name Wells
extends Sample
## The rubber sheet under moving planets.

const EDGES: Array[String] = ["smooth", "humped", "a cliff"]

var grid := GravityWellGrid3D.new()
var planets: Array[GravityBody3D] = []

var _camera := Camera3D.new()
var _bearing := 0.4


func _process(delta: float) -> void:
	_bearing += Input.get_axis("turn_left", "turn_right") * delta
	_camera.look_at_from_position(
		Vector3(0, 135, 235).rotated(Vector3.UP, _bearing), Vector3.DOWN * 32
	)
	status.text = "The planets' edges are %s." % EDGES[planets[0].well_edge]


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("next_craft"):
		for planet in planets:
			planet.well_edge = (planet.well_edge + 1) % EDGES.size()
	elif event.is_action_pressed("autopilot"):
		grid.lit = not grid.lit
	else:
		super(event)


func _keys() -> String:
	return "A D  turn     N  next kind of edge     G  lit or glowing"


func _build() -> void:
	headline.text = "Gravity wells"
	var field := CozyGravityField3D.new()
	add_child(field)
	var sun := Worlds.add_3d(field, Worlds.sun, 16, 12_000)
	for i in 3:
		var planet := Worlds.add_3d(sun, Worlds.sun.children[i], 7 - i, 2600 - 500 * i, 62 + 42 * i)
		planet.orbit_phase = 3.4 + 2.0 * i
		planet.influence_radius = 42
		planet.influence_fade = 0.18
		var line := TrajectoryLine3D.new()
		line.color = Color(1, 1, 1, 0.4)
		line.duration = 25
		planet.add_child(line)
		planets.append(planet)
	grid.size = 440
	add_child(grid)

	_camera.environment = Environment.new()
	_camera.environment.background_mode = Environment.BG_COLOR
	_camera.environment.background_color = Color(0.015, 0.015, 0.05)
	_camera.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	_camera.fov = 50
	add_child(_camera)
	var light := DirectionalLight3D.new()
	light.rotation = Vector3(-0.7, 1.2, 0)
	add_child(light)
