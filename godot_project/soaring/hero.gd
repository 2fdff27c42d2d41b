class_name Hero
extends CharacterBody3D
## A character with a glider. Its script is Godot's usual one: the wing does the rest.

var _wing: GliderWing3D


func _init() -> void:
	velocity = Vector3(0, -1, -11)
	Props.add_collider(self, CapsuleShape3D.new())
	var hull := FluidHull3D.new()
	hull.drag_coefficient = 1.0
	hull.reference_area = 0.4
	add_child(hull)
	# On a character, the pilot node leans, and all that is under it leans along.
	var pilot := GliderPilot3D.new()
	pilot.name = "Pilot"
	add_child(pilot)
	_wing = Aircraft.add_wing(pilot, 9, 2.0, Vector3(0, 2.2, -0.4), 0)
	_wing.planform = GliderWing3D.PLANFORM_ELLIPTICAL
	_wing.dihedral = deg_to_rad(-10)
	_wing.color = Color(0.3, 0.75, 0.7)
	Props.add(pilot, CapsuleMesh.new(), Aircraft.JACKET, Vector3.ZERO).scale = Vector3(
		0.6, 0.8, 0.5
	)
	Props.add_blob(pilot, Vector3.ONE * 0.4, Color(0.95, 0.78, 0.62), Vector3(0, 0.95, 0))


func _physics_process(delta: float) -> void:
	_wing.enabled = not is_on_floor() and not Input.is_action_pressed("drop")
	if is_on_floor():
		velocity = velocity.move_toward(Vector3.ZERO, 20 * delta)
	else:
		velocity += get_gravity() * delta
	move_and_slide()
