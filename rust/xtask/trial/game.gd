extends Node
## Watches two ready scenes for a minute. No script moves either.

@onready var ship: RigidBody3D = $SolarSystem/Ship
@onready var planet: GravityBody3D = $SolarSystem/Sun/Planet
@onready var glider: RigidBody3D = $Sky/Glider


func _ready() -> void:
	var offset := ship.global_position - planet.global_position
	var radius := offset.length()
	var stray := 0.0
	var turned := 0.0
	for tick in 3600:
		await get_tree().physics_frame
		var now := ship.global_position - planet.global_position
		stray = maxf(stray, absf(now.length() - radius))
		turned += offset.angle_to(now)
		offset = now
	var keplers := 60.0 * sqrt(planet.gm / pow(radius, 3))
	var ratio := glider.position.z / glider.position.y
	print("%.2f orbits of radius %.0f, within %.3f." % [turned / TAU, radius, stray])
	print("A glide of %.0f m, at %.1f to 1." % [-glider.position.z, ratio])
	if stray < 0.1 and absf(turned / keplers - 1) < 0.01 and ratio > 19 and ratio < 24:
		print("The ship orbits, and the glider glides.")
	get_tree().quit()
