extends MissionTour


func play() -> void:
	var game := scene as Launch
	await wait(3.0)
	require(game.craft.sleeping, "The rocket should stand on its pad.")
	await fly_goals(1, 400.0)
	var radius := game.field.get_relative_position(game.craft, game.earth).length()
	var speed := game.field.get_relative_velocity(game.craft, game.earth).length()
	print("In orbit at %.0f m/s, for %.0f m/s of burning." % [speed, game.craft.spent])
	require(absf(speed - sqrt(game.earth.gm / radius)) < 20, "The orbit should be near a circle.")


func pose() -> void:
	await wait(1.0)
	press("autopilot")
	await wait(110.0)
