extends Tour


func play() -> void:
	var game := scene as Soaring
	for title in Soaring.CRAFT:
		await hold("turn_right", 1.5)
		await wait(3.0)
		require(game.craft.position.x > 1.0, title + " should turn right.")
		press("autopilot")
		await wait(290.0)
		var height := game.craft.position.y
		print(
			(
				"%s: after five minutes, at %.0f m, past %d thermals."
				% [title, height, game.seeker.target]
			)
		)
		require(height > Soaring.START.y and game.seeker.target > 0, "The assist should soar.")
		press("next_craft")


func pose() -> void:
	press("autopilot")
	await wait(17.0)
