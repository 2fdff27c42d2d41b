extends OrbitGame
## A ship among a sun, planets and moons, in 2D.

const PIXELS := Craft2D.PIXELS_PER_METER
const CAMERA_ZOOM := 0.46

var _field := CozyGravityField2D.new()
var _ship := Craft2D.new(_field, true)
var _camera := Camera2D.new()
var _backdrop := Backdrop.new()
var _focus := Vector2.ZERO


func _physics_process(delta: float) -> void:
	# Leaning toward the body keeps both it and the ship in view.
	var lean := ((_nearest().global_position - _ship.global_position) * 0.7).limit_length(450 * zoom)
	_focus = _focus.lerp(lean, 1.0 - exp(-3.0 * delta))
	_camera.position = _ship.global_position + _focus
	_camera.zoom = Vector2.ONE * CAMERA_ZOOM / zoom
	_backdrop.follow(_camera.position)


func get_nearest_name() -> String:
	return _nearest().name


func get_height() -> float:
	var distance := _ship.global_position.distance_to(_nearest().global_position)
	return (distance - _nearest().radius) / PIXELS


func get_speed() -> float:
	return _field.get_relative_velocity(_ship, null).length() / PIXELS


func _build() -> void:
	add_child(_backdrop)
	add_child(_field)
	var sun := _add_body(sun_plan, _field)
	var home := sun.get_node(sun_plan.children[0].title) as GravityBody2D
	var sunward := -home.global_position.normalized()
	_launch(_ship, home.global_position + sunward * home.radius * START_RADII)
	for radii in BEACON_RADII:
		var offset := sunward.rotated(radii * 5.0) * home.radius * radii
		_launch(Craft2D.new(_field, false), home.global_position + offset)
	_ship.rotation = _field.get_relative_velocity(_ship, home).angle()
	_camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	_camera.position = _ship.position
	add_child(_camera)


func _use_cozy_gravity(cozy: bool) -> void:
	_field.mode = CozyGravityField2D.MODE_NEAREST if cozy else CozyGravityField2D.MODE_SUMMED


func _circle() -> void:
	_field.put_in_orbit(_ship)


func _nearest() -> GravityBody2D:
	return _field.get_dominant_body_at(_ship.global_position)


func _launch(craft: Craft2D, from: Vector2) -> void:
	craft.position = from
	add_child(craft)
	_field.put_in_orbit(craft)


func _add_body(plan: BodyPlan, parent: Node2D) -> GravityBody2D:
	var body := GravityBody2D.new()
	plan.apply_to(body, PIXELS)
	body.add_child(Globe2D.new(plan, body.radius))
	var disc := CircleShape2D.new()
	disc.radius = body.radius
	var ground := StaticBody2D.new()
	ground.shape_owner_add_shape(ground.create_shape_owner(ground), disc)
	body.add_child(ground)
	parent.add_child(body)
	if parent is GravityBody2D:
		_add_rail(body, parent as GravityBody2D)
	for child in plan.children:
		_add_body(child, body)
	return body


func _add_rail(body: GravityBody2D, parent: GravityBody2D) -> void:
	var points := PackedVector3Array()
	for i in RAIL_POINTS + 1:
		var time := body.get_year_length() * i / RAIL_POINTS
		var point := body.get_position_at(time) - parent.get_position_at(time)
		points.append(Vector3(point.x, point.y, 0))
	var rail := DrawnPath2D.new()
	rail.body = parent
	rail.z_index = -1
	rail.show_line(points, [RAIL_COLOR])
	add_child(rail)
