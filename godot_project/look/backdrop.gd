class_name Backdrop
extends CanvasLayer
## Stars behind a 2D scene.

var _material := ShaderMaterial.new()


func _init() -> void:
	layer = -1
	_material.shader = preload("res://look/stars_2d.gdshader")
	var sky := ColorRect.new()
	sky.material = _material
	sky.mouse_filter = Control.MOUSE_FILTER_IGNORE
	sky.set_anchors_preset(Control.PRESET_FULL_RECT)
	add_child(sky)


func follow(camera_position: Vector2) -> void:
	_material.set_shader_parameter("drift", (camera_position * 2e-5).limit_length(0.5))
