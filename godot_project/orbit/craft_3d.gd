class_name Craft3D
extends RigidBody3D
## The player's ship or a beacon. The field needs none of this: it is all looks and controls.

var _field: CozyGravityField3D
var _trail: Trail
var _path := DrawnPath3D.new()
var _flame: MeshInstance3D


func _init(field: CozyGravityField3D, is_player: bool) -> void:
	_field = field
	_trail = Trail.new(OrbitGame.SHIP_COLOR if is_player else OrbitGame.BEACON_COLOR)
	_path.top_level = true
	add_child(_path)
	var collider := CollisionShape3D.new()
	var ball := SphereShape3D.new()
	ball.radius = 2.0
	collider.shape = ball
	add_child(collider)
	axis_lock_angular_x = true
	axis_lock_angular_z = true
	if not is_player:
		_add_part(SphereMesh.new(), OrbitGame.BEACON_COLOR, Vector3.ONE * 2.2, 0.0)
		return
	var cone := CylinderMesh.new()
	cone.top_radius = 0.0
	_add_part(CapsuleMesh.new(), Color(0.95, 0.93, 0.88), Vector3(2.8, 3.2, 2.8), 0.0)
	_add_part(cone, Color(0.9, 0.3, 0.25), Vector3(2.7, 1.4, 2.7), -3.5)
	_add_part(PrismMesh.new(), Color(0.9, 0.3, 0.25), Vector3(7.0, 4.0, 0.4), 1.2)
	_flame = _add_part(cone, Color(2.0, 1.3, 0.3), Vector3(1.8, -2.6, 1.8), 5.6)


func _physics_process(delta: float) -> void:
	_path.body = _field.get_dominant_body_at(global_position)
	var offset := global_position - _path.body.global_position
	_trail.record(_path.body, offset, delta)
	if _flame:
		var push := Vector3(0, Input.get_axis("sink", "rise"), Input.get_axis("thrust", "brake"))
		apply_central_force(global_basis * push * OrbitGame.THRUST * mass)
		# Left alone, the nose turns with the orbit.
		var orbit := offset.cross(_field.get_relative_velocity(self, null)).y / offset.length_squared()
		angular_velocity.y = orbit + Input.get_axis("turn_right", "turn_left") * OrbitGame.TURN_RATE
		_flame.visible = push.z < 0.0


func _process(_delta: float) -> void:
	if _trail.points.size() > 1:
		_path.show_line(_trail.points, _trail.get_colors())


## Adds a mesh whose +Y points forward, `back` metres behind the centre.
func _add_part(mesh: Mesh, color: Color, size: Vector3, back: float) -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	material.emission_enabled = true
	material.emission = color * 0.45
	var part := MeshInstance3D.new()
	part.mesh = mesh
	part.material_override = material
	part.transform = Transform3D(
		Basis(Vector3.LEFT, PI / 2) * Basis.from_scale(size), Vector3.BACK * back
	)
	add_child(part)
	return part
