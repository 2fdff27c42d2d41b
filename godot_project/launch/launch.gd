class_name Launch
extends Mission
## From a launch pad to orbit, on an Earth of its true size, as far from the Sun as the true one.

const ORBIT_HEIGHT := 210e3

var earth: GravityBody3D


func _process(delta: float) -> void:
	super(delta)
	Engine.time_scale = OrbitGame.HURRY if Input.is_action_pressed("hurry") else 1.0


func _exit_tree() -> void:
	Engine.time_scale = 1.0


func _reading(body: GravityBody3D) -> String:
	var figures := [field.get_true_position(craft)[0], craft.global_position.length()]
	return super(body) + "True x: %.2f m.     Godot has it %.0f m from the origin." % figures


func _keys() -> String:
	var keys := "Space  burn     W S A D  tilt     G  autopilot     Shift  hurry     . ,  warp\n"
	return keys + "Drag  look     Wheel  zoom"


func _build() -> void:
	add_child(field)
	var sun := Lands.add_body(field, "Sun", 6.957e8, 274.2)
	earth = Lands.add_body(sun, "Earth", 6.371e6, 9.82, 1.496e11)
	earth.orbit_phase = 3.5
	earth.day_length = 86_164
	var air := FluidAtmosphere3D.new()
	air.height = 100e3
	earth.add_child(air)

	begin(sun, earth, _make_rocket(), earth.radius + 12)
	_add_launch_site()
	heavens.show_air(earth, 12e3, true)
	camera.view = Vector2(0.2, 0.9)
	line.duration = 600
	add_goal(
		"Reach an orbit above 200 km",
		autopilot.is_in_orbit.bind(earth, 200e3),
		autopilot.climb.bind(earth, ORBIT_HEIGHT)
	)
	ending = "In orbit, at 7.8 km/s"


## No engine can hold a ball as large as the Earth, so the ground is a patch round the pad.
func _add_launch_site() -> void:
	var slab := BoxShape3D.new()
	slab.size = Vector3(600, 20, 600)
	var lawn := Props.cone(3000, 3000, 20, 48)
	var site := Lands.add_solid(earth, lawn, slab, Lands.soil(Lands.GRASS, 150))
	site.transform = Lands.standing_at(Vector3.RIGHT * (earth.radius - 10))
	Props.add(site, Props.cone(16, 16, 0.2, 24), Color(0.62, 0.62, 0.64), Vector3.UP * 10)
	Props.add_box(site, Vector3(2, 26, 2), Aircraft.JACKET, Vector3(6, 23, 0))


func _make_rocket() -> Spacecraft:
	var rocket := Spacecraft.new()
	rocket.mass = 60e3
	rocket.thrust = 40
	rocket.clearance = 11
	rocket.view_distance = 48
	var tank := BoxShape3D.new()
	tank.size = Vector3(5, 22, 5)
	Props.add_collider(rocket, tank)
	var hull := FluidHull3D.new()
	hull.drag_coefficient = 0.3
	hull.reference_area = 7
	rocket.add_child(hull)
	Props.add(rocket, Props.cone(1.5, 1.5, 18, 24), Aircraft.WHITE, Vector3.DOWN)
	Props.add(rocket, Props.cone(1.53, 1.53, 1.5, 24), Color(0.15, 0.17, 0.22), Vector3.UP * 3)
	Props.add(rocket, Props.cone(1.5, 0, 4.5, 24), Aircraft.JACKET, Vector3.UP * 10.25)
	for turn in 2:
		var fins := PrismMesh.new()
		fins.size = Vector3(7, 7, 0.25)
		Props.add(rocket, fins, Aircraft.JACKET, Vector3.DOWN * 7.5).rotation.y = turn * PI / 2
	rocket.add_flame(Vector3.DOWN * 10, Vector3.UP, 12)
	return rocket
