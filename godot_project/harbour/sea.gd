class_name Sea
extends FluidOcean3D
## One set of waves, for both the physics and the picture.

## Each wave's wave vector, angular frequency and height.
const WAVES: Array[Vector4] = [
	Vector4(0.25, 0.12, 1.65, 0.2), Vector4(-0.2, 0.45, 2.2, 0.09), Vector4(0.8, -0.3, 2.9, 0.04)
]

var _material := ShaderMaterial.new()


func _init() -> void:
	density = 1025
	wave_function = _height_at
	var sheet := PlaneMesh.new()
	sheet.size = Vector2.ONE * 170
	sheet.subdivide_width = 150
	sheet.subdivide_depth = 150
	_material.shader = preload("res://harbour/sea.gdshader")
	_material.set_shader_parameter("waves", PackedVector4Array(WAVES))
	var picture := Props.add(self, sheet, Color.WHITE, Vector3.ZERO)
	picture.material_override = _material
	picture.extra_cull_margin = 2000


func _process(_delta: float) -> void:
	_material.set_shader_parameter("time", get_wave_time())


func _height_at(point: Vector3, time: float) -> float:
	var height := 0.0
	for wave in WAVES:
		height += wave.w * sin(wave.x * point.x + wave.y * point.z - wave.z * time)
	return height
