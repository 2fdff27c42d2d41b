extends OrbitGame
## A ship among a sun, planets and moons, in 3D.

const CAMERA_DISTANCE := 175.0

var _field := CozyGravityField3D.new()
var _ship := Craft3D.new(_field, true)
var _camera := Camera3D.new()
var _view := Vector2(-0.38, -0.75)
var _bearing := 0.0
var _focus := Vector3.ZERO


func _process(delta: float) -> void:
	super(delta)
	# Leaning toward the body keeps both it and the ship in view.
	var lean := ((_nearest().global_position - _ship.global_position) * 0.6).limit_length(80 * zoom)
	_focus = _focus.lerp(lean, 1.0 - exp(-3.0 * delta))
	var ship_at := _ship.get_global_transform_interpolated().origin
	# The camera goes round with the ship, so that the planet never comes between them.
	_bearing = lerp_angle(_bearing, atan2(-lean.x, -lean.z), 1.0 - exp(-1.5 * delta))
	_camera.basis = Basis.from_euler(Vector3(_view.x, _bearing + _view.y, 0))
	_camera.position = ship_at + _focus + _camera.basis.z * CAMERA_DISTANCE * zoom


func _input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and motion.button_mask != 0:
		_view -= Vector2(motion.relative.y, motion.relative.x) * 0.005
		_view.x = clampf(_view.x, -1.5, 1.5)


func get_nearest_name() -> String:
	return _nearest().name


func get_height() -> float:
	return _ship.global_position.distance_to(_nearest().global_position) - _nearest().radius


func get_speed() -> float:
	return _field.get_relative_velocity(_ship, null).length()


func _build() -> void:
	add_child(_field)
	var sun := _add_body(sun_plan, _field)
	var home := sun.get_node(sun_plan.children[0].title) as GravityBody3D
	var sunward := -home.global_position.normalized()
	_launch(_ship, home.global_position + sunward * home.radius * START_RADII)
	for radii in BEACON_RADII:
		var direction := sunward.rotated(Vector3.UP, radii * 5.0).rotated(sunward, radii - 2.0)
		_launch(Craft3D.new(_field, false), home.global_position + direction * home.radius * radii)
	_ship.look_at(_ship.position + _field.get_relative_velocity(_ship, home).slide(Vector3.UP))
	_bearing = atan2(sunward.x, sunward.z)
	_add_scenery()


func _use_cozy_gravity(cozy: bool) -> void:
	_field.mode = CozyGravityField3D.MODE_NEAREST if cozy else CozyGravityField3D.MODE_SUMMED


func _circle() -> void:
	_field.put_in_orbit(_ship)


func _extra_keys() -> String:
	return "E Q  rise, sink     Drag  look     "


func _nearest() -> GravityBody3D:
	return _field.get_dominant_body_at(_ship.global_position)


func _launch(craft: Craft3D, from: Vector3) -> void:
	craft.position = from
	add_child(craft)
	_field.put_in_orbit(craft)


func _add_body(plan: BodyPlan, parent: Node3D) -> GravityBody3D:
	var body := GravityBody3D.new()
	plan.apply_to(body, 1.0)
	_add_sphere(body, plan.radius, plan.make_material(preload("res://look/globe_3d.gdshader")))
	_add_sphere(body, 2 * plan.radius, plan.make_material(preload("res://look/halo_3d.gdshader")))
	var ball := SphereShape3D.new()
	ball.radius = plan.radius
	var ground := StaticBody3D.new()
	ground.shape_owner_add_shape(ground.create_shape_owner(ground), ball)
	body.add_child(ground)
	parent.add_child(body)
	if parent is GravityBody3D:
		_add_rail(body, parent as GravityBody3D)
	for child in plan.children:
		_add_body(child, body)
	return body


func _add_sphere(body: Node3D, radius: float, material: Material) -> void:
	var sphere := SphereMesh.new()
	sphere.radius = radius
	sphere.height = 2 * radius
	sphere.radial_segments = 96
	sphere.rings = 48
	sphere.material = material
	var instance := MeshInstance3D.new()
	instance.mesh = sphere
	body.add_child(instance)


func _add_rail(body: GravityBody3D, parent: GravityBody3D) -> void:
	var points := PackedVector3Array()
	var colors := PackedColorArray()
	for i in RAIL_POINTS + 1:
		var time := body.get_year_length() * i / RAIL_POINTS
		points.append(body.get_position_at(time) - parent.get_position_at(time))
		colors.append(RAIL_COLOR)
	var rail := DrawnPath3D.new()
	rail.body = parent
	rail.show_line(points, colors)
	add_child(rail)


func _add_scenery() -> void:
	var stars := ShaderMaterial.new()
	stars.shader = preload("res://look/stars_3d.gdshader")
	_camera.environment = Environment.new()
	_camera.environment.background_mode = Environment.BG_SKY
	_camera.environment.sky = Sky.new()
	_camera.environment.sky.sky_material = stars
	_camera.environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
	_camera.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	_camera.fov = 55.0
	_camera.near = 2.0
	_camera.far = 30_000.0
	add_child(_camera)
	var sunlight := OmniLight3D.new()
	sunlight.omni_range = 20_000.0
	sunlight.omni_attenuation = 0.0
	add_child(sunlight)
