class_name Seaplane
extends Spacecraft
## A flying boat with a rocket in its tail, and lift jets for a moon.

var pilot := GliderPilot3D.new()
var hull := FluidHull3D.new()


func _init() -> void:
	mass = 600
	inertia = Vector3(1500, 3600, 2400)
	thrust = 13
	clearance = 0.45
	view_distance = 17
	engine_axis = Vector3.FORWARD
	var keel := BoxShape3D.new()
	keel.size = Vector3(2.4, 0.5, 5)
	Props.add_collider(self, keel, Vector3.DOWN * 0.2)
	center_of_mass_mode = CENTER_OF_MASS_MODE_CUSTOM
	hull.drag_scale = Vector3(1, 0.5, 0.08)
	add_child(hull)
	add_child(pilot)
	var wing := Aircraft.add_wing(self, 11, 2.4, Vector3(0, 0.45, -0.25), 4)
	wing.taper = 0.55
	wing.dihedral = deg_to_rad(6)
	wing.color = FLAME
	Aircraft.add_wing(self, 4, 1.2, Vector3(0, 1.7, 4.2), -1).color = FLAME
	Aircraft.add_wing(self, 1.8, 1.4, Vector3(0, 0.9, 4.1), 0).rotation.z = PI / 2
	Props.add_blob(self, Vector3(1.7, 1.2, 6.5), Aircraft.WHITE, Vector3(0, 0.1, -0.2))
	Props.add_blob(self, Vector3(1, 0.9, 2), Color(0.15, 0.3, 0.45), Vector3(0, 0.5, -1.4))
	Props.add(self, Props.cone(0.5, 0.3, 3), Aircraft.WHITE, Vector3(0, 0.15, 3.1)).rotation.x = (
		PI / 2
	)
	add_flame(Vector3(0, 0.15, 4.6), Vector3.FORWARD, 3.5)
	for side: float in [-1, 1]:
		Props.add_blob(
			self, Vector3(0.55, 0.55, 3.4), Aircraft.JACKET, Vector3(1.3 * side, -0.2, 0)
		)
		add_flame(Vector3(1.3 * side, -0.4, 0), Vector3.UP, 2)


## The keys move the control surfaces, in place of the thrusters.
func obey_stick() -> void:
	throttle = Input.get_action_strength("drop")
	pilot.assist_enabled = false
	pilot.pitch = Input.get_axis("thrust", "brake")
	pilot.roll = Input.get_axis("turn_left", "turn_right")
	pilot.yaw = 0.3 * pilot.roll


## Has the wings fly it straight on, at this angle above the horizon.
func fly_at(slope: float, up: Vector3) -> void:
	var ahead := -global_basis.z.slide(up).normalized()
	pilot.assist_enabled = true
	pilot.assist_direction = ahead * cos(slope) + up * sin(slope)


## Has the thrusters turn its nose `ahead`, with its wings level.
func face(ahead: Vector3, up: Vector3) -> void:
	var turn := (Basis.looking_at(ahead, up) * global_basis.inverse()).get_rotation_quaternion()
	var axis := Vector3(turn.x, turn.y, turn.z) * signf(turn.w)
	angular_velocity = (axis * 6).limit_length(TURN_RATE)
