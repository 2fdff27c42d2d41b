class_name Platformer3D
extends Sample
## Hop between tiny worlds: a round one that spins, its moonlet, a cube, a pill and a ring.

const GRAVITY := 13.0

var hero := Astronaut.new()
var camera := ChaseCamera.new()
var gems: Array[Node3D] = []

var _field := CozyGravityField3D.new()


func _physics_process(delta: float) -> void:
	hero.obey_keys(delta)
	camera.up = hero.legs.get_smooth_up()
	for gem: Node3D in gems.duplicate():
		gem.rotate_object_local(Vector3.UP, 2 * delta)
		if gem.global_position.distance_to(hero.global_position) < 1.6:
			gems.erase(gem)
			gem.queue_free()
	headline.text = "Gems to find: %d" % gems.size() if gems else "You have them all!"


func _keys() -> String:
	return "W S  walk     A D  turn     Space  jump     Drag  look     Wheel  zoom"


func _build() -> void:
	add_child(_field)
	var home := Lands.add_body(_field, "Home", 6, GRAVITY)
	# The same pull at any height brings back whoever jumps into the void.
	home.falloff = 0
	home.day_length = 150
	Lands.add_ball(home, home.radius, Lands.GRASS)
	Lands.strew(home, home.radius, Props.cone(0.45, 0, 1.8, 7), Color(0.16, 0.4, 0.26), 22)
	var moonlet := Lands.add_body(home, "Moonlet", 3, GRAVITY, 15)
	moonlet.falloff = 0
	moonlet.orbit_period = 70
	moonlet.orbit_phase = 1.0
	Lands.add_ball(moonlet, moonlet.radius, Lands.DUST)
	_add_gem(moonlet, Vector3(0, 4, 0))
	_add_cube(Vector3(0, 15.5, 0))
	_add_pill(Vector3(0, 15.5, -12))
	_add_ring(Vector3(0, 13, -26))

	hero.position = Vector3(0, 6.9, 0.3)
	hero.jump_speed = 10.5
	add_child(hero)
	var sun := Marker3D.new()
	sun.position = Vector3(600, 500, 600)
	var heavens := Heavens.new(_field, sun)
	camera.environment = heavens.environment
	camera.target = hero
	camera.view = Vector2(0.15, 0)
	camera.distance = 19
	for node: Node in [sun, camera, heavens]:
		add_child(node)


func _add_cube(at: Vector3) -> void:
	var mesh := BoxMesh.new()
	mesh.size = Vector3.ONE * 7
	var shape := BoxShape3D.new()
	shape.size = mesh.size
	_add_world(at, mesh, shape, GravityZone3D.SHAPE_BOX, Vector3(0, 4.5, 0)).size = mesh.size


func _add_pill(at: Vector3) -> void:
	var mesh := CapsuleMesh.new()
	mesh.radius = 2.5
	mesh.height = 13
	var shape := CapsuleShape3D.new()
	shape.radius = mesh.radius
	shape.height = mesh.height
	var zone := _add_world(at, mesh, shape, GravityZone3D.SHAPE_CAPSULE, Vector3(0, 7.5, 0))
	zone.radius = mesh.radius
	zone.height = mesh.height


func _add_ring(at: Vector3) -> void:
	var mesh := TorusMesh.new()
	mesh.inner_radius = 3.5
	mesh.outer_radius = 7.5
	var shape := mesh.create_trimesh_shape()
	var zone := _add_world(at, mesh, shape, GravityZone3D.SHAPE_TORUS, Vector3(-5.5, 3, 0))
	zone.ring_radius = 5.5
	zone.radius = 2


## A solid, and the zone that pulls toward it.
func _add_world(at: Vector3, mesh: Mesh, shape: Shape3D, form: int, gem: Vector3) -> GravityZone3D:
	var colors := Lands.SAND if gems.size() % 2 else Lands.GRASS
	var solid := Lands.add_solid(self, mesh, shape, Lands.soil(colors, 3))
	solid.position = at
	var zone := GravityZone3D.new()
	zone.shape = form
	zone.pull = GravityZone3D.PULL_TOWARD
	zone.strength = GRAVITY
	zone.reach = 2.5
	zone.softness = 1
	solid.add_child(zone)
	_add_gem(solid, gem)
	return zone


func _add_gem(parent: Node3D, at: Vector3) -> void:
	var gem := Props.add(parent, Props.cone(0.55, 0, 0.8, 5), Color.GOLD, at)
	Props.add(gem, Props.cone(0, 0.55, 0.8, 5), Color.GOLD, Vector3.DOWN * 0.8)
	gem.position.y += 0.5
	gems.append(gem)
