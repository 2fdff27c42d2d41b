class_name Globe2D
extends Polygon2D
## The picture of a sun, planet or moon in 2D, lit from the origin.


func _init(plan: BodyPlan, radius: float) -> void:
	polygon = PackedVector2Array([Vector2(-2, -2), Vector2(2, -2), Vector2(2, 2), Vector2(-2, 2)])
	scale = Vector2.ONE * radius
	material = plan.make_material(preload("res://look/globe_2d.gdshader"))
