class_name Glider2D
extends Sample
## A glider from the side. Pull up in the rising air, and dive through the sinking air between.

const PIXELS := 100.0
const LENGTH := 3000.0
const THERMAL_SPACING := 130.0

var glider := RigidBody2D.new()

var _pilot := GliderPilot2D.new()
var _air := FluidAtmosphere2D.new()
var _wing: GliderWing2D
var _camera := Camera2D.new()
var _speed := Dial.new("km/h", "%.0f", 0, 100)
var _climb := Dial.new("climb m/s", "%+.1f", -5, 5)


func _physics_process(delta: float) -> void:
	_pilot.pitch = move_toward(_pilot.pitch, 0.7 * Input.get_axis("thrust", "brake"), 5.0 * delta)
	_pilot.assist_enabled = Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)
	_pilot.assist_direction = glider.get_global_mouse_position() - glider.global_position
	_camera.position = glider.position + Vector2(5, 2.5) * PIXELS
	_speed.value = _wing.get_air_velocity().length() / PIXELS * 3.6
	_climb.value = -glider.linear_velocity.y / PIXELS
	headline.text = "%.0f m flown" % (glider.position.x / PIXELS)
	status.text = "Stalled!" if _wing.is_stalled() else "Fly slowly where the air rises."


func _keys() -> String:
	return "W S  pitch     Hold the mouse  fly toward it"


func _build() -> void:
	add_child(_air)
	for i in int(LENGTH / THERMAL_SPACING):
		var thermal := WindZone2D.new()
		thermal.position = Vector2(60 + i * THERMAL_SPACING, 10) * PIXELS
		thermal.radius = 32 * PIXELS
		thermal.height = 42 * PIXELS
		thermal.speed = 3 * PIXELS
		thermal.softness = 0.5
		add_child(thermal)
	add_child(Landscape2D.new(_air, _camera, LENGTH * PIXELS))

	glider.mass = 12
	glider.position = Vector2(0, -13 * PIXELS)
	glider.linear_velocity = Vector2(11, 0.6) * PIXELS
	glider.inertia = 8 * PIXELS * PIXELS
	var outline := PackedVector2Array(
		[
			Vector2(125, 4),
			Vector2(105, -10),
			Vector2(55, -19),
			Vector2(-20, -12),
			Vector2(-165, -3),
			Vector2(-195, -52),
			Vector2(-218, -52),
			Vector2(-215, 4),
			Vector2(-20, 12),
			Vector2(80, 19),
		]
	)
	var collider := CollisionPolygon2D.new()
	collider.polygon = outline
	glider.add_child(collider)
	var fuselage := Polygon2D.new()
	fuselage.polygon = outline
	fuselage.color = Color(0.87, 0.27, 0.2)
	glider.add_child(fuselage)
	glider.center_of_mass_mode = RigidBody2D.CENTER_OF_MASS_MODE_CUSTOM
	_wing = _add_wing(450, 75, Vector2(12, -8), 4)
	_add_wing(130, 45, Vector2(-195, -52), 0)
	glider.add_child(_pilot)
	add_child(glider)

	_camera.zoom = Vector2.ONE * 0.42
	_camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	add_child(_camera)
	Dial.add_row(hud, [_speed, _climb])


func _add_wing(span: float, chord: float, at: Vector2, degrees: float) -> GliderWing2D:
	var wing := GliderWing2D.new()
	wing.span = span
	wing.chord = chord
	wing.zero_lift_drag = 0.02
	wing.position = at
	wing.rotation_degrees = -degrees
	glider.add_child(wing)
	return wing
