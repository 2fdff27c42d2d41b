extends MissionTour


func play() -> void:
	var game := scene as Voyage
	await wait(3.0)
	require(game.plane.hull.get_submerged_fraction() > 0, "The seaplane should float.")
	await hold("drop", 1.0)
	require(game.autopilot.speed_over(game.planet) > 3, "The keys should drive it.")
	await fly_goals(game.goals.size(), 400.0)
	print(game.headline.text)
	require(game.plane.global_basis.y.dot(game.camera.up) > 0.9, "It should land the right way up.")


func pose() -> void:
	await wait(1.0)
	press("autopilot")
	(scene as Voyage).camera.view = Vector2(0.3, 0.5)
	await wait(4.5)
