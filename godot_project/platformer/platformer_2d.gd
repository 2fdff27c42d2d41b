class_name Platformer2D
extends Sample
## Hop between tiny worlds: round ones that spin, a moonlet, and a block with gravity of its own.

const GRAVITY := 900.0
const PACE := 220.0
const JUMP_SPEED := 470.0

var hero := CharacterBody2D.new()
var legs := SurfaceWalker2D.new()
var gems: Array[Node2D] = []

var _camera: Camera2D


func _physics_process(_delta: float) -> void:
	legs.walk_velocity = Vector2.RIGHT * PACE * Input.get_axis("turn_left", "turn_right")
	if Input.is_action_pressed("drop"):
		legs.jump(JUMP_SPEED)
	_camera.position = hero.position
	_camera.rotation = Vector2.UP.angle_to(legs.get_smooth_up())
	for gem: Node2D in gems.duplicate():
		if gem.global_position.distance_to(hero.global_position) < 40:
			gems.erase(gem)
			gem.queue_free()
	headline.text = "Gems to find: %d" % gems.size() if gems else "You have them all!"


func _keys() -> String:
	return "A D  walk     Space  jump"


func _build() -> void:
	_camera = Worlds.add_camera(self, 0.8)
	_camera.ignore_rotation = false
	var field := CozyGravityField2D.new()
	# The globes are lit from the origin.
	field.position = Vector2(900, 1100)
	add_child(field)
	var home := _add_world(field, Worlds.planet, 150, 120)
	_add_gem(home, Vector2(0, 180))
	var far := _add_world(field, Worlds.sun.children[1], 110, -50)
	far.position = Vector2(440, -400)
	var moonlet := _add_world(far, Worlds.moon, 40, 0)
	moonlet.orbit_radius = 260
	moonlet.orbit_period = 30
	_add_gem(moonlet, Vector2(0, -70))
	_add_gem(far, Vector2(140, 0))
	var small := _add_world(field, Worlds.sun.children[2], 80, 20)
	small.position = Vector2(-410, -330)
	_add_gem(small, Vector2(-110, 0))
	_add_block(field, Vector2(-40, -390), Vector2(260, 130))
	for level in 3:
		_add_crate(field, home, Vector2.from_angle(-0.7) * (162 + 24 * level))

	var shape := CapsuleShape2D.new()
	shape.radius = 12
	shape.height = 44
	_add_shape(hero, shape)
	hero.floor_snap_length = 6
	hero.position = field.position + Vector2(0, -174)
	hero.draw.connect(_draw_hero)
	hero.add_child(legs)
	add_child(hero)


func _draw_hero() -> void:
	hero.draw_rect(Rect2(-15, -6, 30, 14), Aircraft.JACKET)
	for part: Vector3 in [
		Vector3(-5, 17, 5), Vector3(5, 17, 5), Vector3(0, 5, 11), Vector3(0, -12, 10)
	]:
		hero.draw_circle(Vector2(part.x, part.y), part.z, Astronaut.SUIT, true, -1, true)
	hero.draw_circle(Vector2(0, -12), 6, Color(0.95, 0.7, 0.2), true, -1, true)


func _add_world(parent: Node, look: BodyPlan, radius: float, day: float) -> GravityBody2D:
	var body := Worlds.add_2d(parent, look, radius, 1)
	body.surface_gravity = GRAVITY
	# The same pull at any height brings back whoever jumps into the void.
	body.falloff = 0
	body.day_length = day
	var circle := CircleShape2D.new()
	circle.radius = radius
	body.add_child(_add_shape(StaticBody2D.new(), circle))
	return body


func _add_block(parent: Node, at: Vector2, size: Vector2) -> void:
	var block := _make_box(StaticBody2D.new(), size, Lands.SAND[0])
	block.position = at
	var zone := GravityZone2D.new()
	zone.pull = GravityZone2D.PULL_TOWARD
	zone.size = size
	zone.strength = GRAVITY
	zone.reach = 70
	zone.softness = 30
	block.add_child(zone)
	parent.add_child(block)
	_add_gem(block, Vector2(0, -size.y / 2 - 30))


func _add_crate(field: CozyGravityField2D, body: GravityBody2D, offset: Vector2) -> void:
	var crate := RigidBody2D.new()
	_make_box(crate, Vector2.ONE * 24, Lands.SAND[1])
	crate.transform = Transform2D(offset.angle(), body.global_position + offset)
	add_child(crate)
	field.put_on_ground(crate, body)


func _make_box(body: Node2D, size: Vector2, color: Color) -> Node2D:
	var shape := RectangleShape2D.new()
	shape.size = size
	body.draw.connect(body.draw_rect.bind(shape.get_rect(), color.darkened(0.35)))
	body.draw.connect(func() -> void: body.draw_rect(shape.get_rect().grow(-3), color))
	return _add_shape(body, shape)


func _add_shape(body: Node2D, shape: Shape2D) -> Node2D:
	var collider := CollisionShape2D.new()
	collider.shape = shape
	body.add_child(collider)
	return body


func _add_gem(parent: Node, at: Vector2) -> void:
	var gem := Polygon2D.new()
	gem.polygon = [Vector2(0, -16), Vector2(11, 0), Vector2(0, 16), Vector2(-11, 0)]
	gem.color = Color.GOLD
	gem.transform = Transform2D(Vector2.UP.angle_to(at), at)
	parent.add_child(gem)
	gems.append(gem)
