extends Node
## The least that a game could do by itself: pull each ship toward the nearest body.

var ships: Array[RigidBody3D] = []
var centres := PackedVector3Array()
var gms := PackedFloat64Array()


func _physics_process(_delta: float) -> void:
	for ship: RigidBody3D in ships:
		var at := ship.global_position
		var nearest := 0
		var least := INF
		for i: int in centres.size():
			var squared := at.distance_squared_to(centres[i])
			if squared < least:
				least = squared
				nearest = i
		var strength := ship.mass * gms[nearest] / (least * sqrt(least))
		ship.apply_central_force((centres[nearest] - at) * strength)
