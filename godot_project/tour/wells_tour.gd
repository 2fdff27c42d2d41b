extends Tour


func play() -> void:
	var game := scene as Wells
	var rim := game.planets[2].global_position * (1 + 30.0 / 146)
	var smooth := game.grid.get_height_at(rim)
	press("next_craft")
	press("autopilot")
	var humped := game.grid.get_height_at(rim)
	print("A humped edge raises the sheet by %.1f." % (humped - smooth))
	require(humped > smooth and game.grid.lit, "The keys should change the sheet.")
	await wait(1.0)


func pose() -> void:
	await wait(1.0)
