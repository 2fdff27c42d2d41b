class_name Hills
extends StaticBody3D
## Rolling ground with fields and woods.

const CELLS := 128
const CELL := 60.0
const TREES := 5000

var _noise := FastNoiseLite.new()
var _random := RandomNumberGenerator.new()


func _init() -> void:
	_noise.frequency = 0.0005
	_noise.fractal_octaves = 4
	_random.seed = 2
	var ground := HeightMapShape3D.new()
	ground.map_width = CELLS + 1
	ground.map_depth = CELLS + 1
	var heights := PackedFloat32Array()
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for row in CELLS + 1:
		for column in CELLS + 1:
			var point := ground_at(Vector2(column - CELLS / 2.0, row - CELLS / 2.0) * CELL)
			heights.append(point.y / CELL)
			surface.add_vertex(point)
			var here := row * (CELLS + 1) + column
			if row < CELLS and column < CELLS:
				for step: int in [0, 1, CELLS + 1, 1, CELLS + 2, CELLS + 1]:
					surface.add_index(here + step)
	surface.generate_normals()
	ground.map_data = heights
	Props.add_collider(self, ground).scale = Vector3.ONE * CELL
	var fields := ShaderMaterial.new()
	fields.shader = preload("res://soaring/fields.gdshader")
	Props.add(self, surface.commit(), Color.WHITE, Vector3.ZERO).material_override = fields
	_add_trees()


## The point of the ground at this X and Z.
func ground_at(place: Vector2) -> Vector3:
	return Vector3(place.x, 230 * _noise.get_noise_2dv(place), place.y)


func _add_trees() -> void:
	var woods := MultiMeshInstance3D.new()
	woods.multimesh = MultiMesh.new()
	woods.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	woods.multimesh.mesh = Props.cone(6, 0, 22, 5)
	woods.multimesh.instance_count = TREES
	woods.material_override = Props.paint(Color(0.13, 0.33, 0.2))
	var centre := Vector2.ZERO
	for i in TREES:
		if i % 40 == 0:
			centre = Vector2(_random.randfn(0, 1200), _random.randfn(-500, 1200))
		var place := centre + Vector2(_random.randfn(0, 50), _random.randfn(0, 50))
		woods.multimesh.set_instance_transform(
			i, Transform3D(Basis(), ground_at(place) + Vector3.UP * 9)
		)
	add_child(woods)
