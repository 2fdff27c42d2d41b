class_name Heavens
extends DirectionalLight3D
## The sunlight and the sky, kept right in whatever frame the field shows.

var environment := Environment.new()

var _field: CozyGravityField3D
var _sun: Node3D
var _planet: GravityBody3D
var _sky := ShaderMaterial.new()


func _init(field: CozyGravityField3D, sun: Node3D) -> void:
	_field = field
	_sun = sun
	_sky.shader = preload("res://space/sky.gdshader")
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = _sky
	environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = Color(0.62, 0.68, 0.85)
	environment.ambient_light_energy = 0.5
	environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	light_color = Color(1.0, 0.96, 0.88)
	light_energy = 0.6
	shadow_enabled = true
	directional_shadow_max_distance = 90.0
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func _process(_delta: float) -> void:
	var eye := get_viewport().get_camera_3d().global_position
	var sunward := eye.direction_to(_sun.global_position)
	basis = Basis(Quaternion(Vector3.BACK, sunward))
	_sky.set_shader_parameter("sunward", sunward)
	_sky.set_shader_parameter("to_stars", _field.get_system_transform().basis.inverse())
	if _planet:
		var offset := eye - _planet.global_position
		_sky.set_shader_parameter("up", offset.normalized())
		_sky.set_shader_parameter("height", maxf(offset.length() / _planet.radius - 1, 1e-6))
		_sky.set_shader_parameter("to_ground", _planet.global_basis.inverse())


## Shows the air of `planet`, and with `draws_ground` the planet itself.
func show_air(planet: GravityBody3D, scale_height: float, draws_ground := false) -> void:
	_planet = planet
	_sky.set_shader_parameter("scale_height", scale_height / planet.radius)
	_sky.set_shader_parameter("draws_ground", draws_ground)
