extends MissionTour


func play() -> void:
	var game := scene as MoonTrip
	await wait(3.0)
	var left_at := game.planet.to_local(game.crates[-1].global_position)
	await fly_goals(game.goals.size(), 120.0)
	require(game.astronaut.legs.get_ground() == game.moon, "The astronaut should be on the moon.")
	var moved := game.planet.to_local(game.crates[-1].global_position).distance_to(left_at)
	print("The top crate at home has moved by %.1f cm." % (moved * 100))
	require(moved < 0.02, "The crates should be where they were left.")


func pose() -> void:
	var game := scene as MoonTrip
	await fly_goals(game.goals.size(), 120.0)
	game.camera.view = Vector2(0.12, 3.5)
	await wait(1.0)
