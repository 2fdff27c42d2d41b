class_name Craft2D
extends RigidBody2D
## The player's ship or a beacon. The field needs none of this: it is all looks and controls.

const PIXELS_PER_METER := 4.0

var _field: CozyGravityField2D
var _is_player: bool
var _trail: Trail
var _path := DrawnPath2D.new()


func _init(field: CozyGravityField2D, is_player: bool) -> void:
	_field = field
	_is_player = is_player
	_trail = Trail.new(OrbitGame.SHIP_COLOR if is_player else OrbitGame.BEACON_COLOR)
	_path.top_level = true
	_path.z_index = -1
	add_child(_path)
	var collider := CollisionShape2D.new()
	collider.shape = CircleShape2D.new()
	add_child(collider)


func _physics_process(delta: float) -> void:
	_path.body = _field.get_dominant_body_at(global_position)
	var offset := global_position - _path.body.global_position
	_trail.record(_path.body, Vector3(offset.x, offset.y, 0), delta)
	if _is_player:
		var push := Input.get_axis("brake", "thrust") * OrbitGame.THRUST * PIXELS_PER_METER
		apply_central_force(global_transform.x * push * mass)
		# Left alone, the nose turns with the orbit.
		var orbit := offset.cross(_field.get_relative_velocity(self, null)) / offset.length_squared()
		angular_velocity = orbit + Input.get_axis("turn_left", "turn_right") * OrbitGame.TURN_RATE


func _process(_delta: float) -> void:
	_path.show_line(_trail.points, _trail.get_colors())
	queue_redraw()


func _draw() -> void:
	if not _is_player:
		draw_circle(Vector2.ZERO, 6.0, OrbitGame.BEACON_COLOR, true, -1.0, true)
		return
	var red := Color(0.9, 0.3, 0.25)
	if Input.is_action_pressed("thrust"):
		_draw_part([Vector2(-14, 5), Vector2(-randf_range(34, 44), 0)], OrbitGame.SHIP_COLOR)
	_draw_part([Vector2(2, 6), Vector2(-19, 17), Vector2(-13, 5)], red)
	_draw_part([Vector2(25, 0), Vector2(12, 7)], red)
	_draw_part([Vector2(12, 7), Vector2(0, 8.5), Vector2(-14, 6)], Color(0.95, 0.93, 0.88))
	draw_circle(Vector2(4, 0), 3.6, Color(0.25, 0.55, 0.85), true, -1.0, true)


## Draws an outline and its mirror image as one shape.
func _draw_part(half: Array[Vector2], color: Color) -> void:
	var outline := PackedVector2Array(half)
	for i in range(half.size() - 1, -1, -1):
		if half[i].y != 0.0:
			outline.append(Vector2(half[i].x, -half[i].y))
	draw_colored_polygon(outline, color)
