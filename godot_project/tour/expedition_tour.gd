extends Tour


func play() -> void:
	var game := scene as Expedition
	var home := game.home
	var seconds := 0
	var way := 0.0
	Input.action_press("turn_right")
	while way < home.circumference and seconds < 90:
		var x := home.get_x(game.rover)
		await wait(1.0)
		way += wrapf(home.get_x(game.rover) - x, -1000, 1000)
		seconds += 1
	Input.action_release("turn_right")
	print("The rover drove %.0f px round the world in %d s." % [way, seconds])
	require(way >= home.circumference, "The rover should get round.")

	await _drill(3.0, 1.0)
	var depth := home.get_ground_height(home.get_x(game.rover)) - home.get_height(game.rover)
	print("It drilled a cave, and is %.0f px under the grass." % depth)
	require(depth > 100, "The rover should have a roof.")

	press("autopilot")
	seconds = 0
	while game.headline.text != "Landed on the moon" and seconds < 90:
		await wait(1.0)
		seconds += 1
	await wait(2.0)
	print("The rocket landed on the moon after %d s." % seconds)
	require(game.moon.has_body(game.rocket), "The rocket should be on the moon.")
	require(absf(game.rocket.rotation) < 0.6, "The rocket should stand upright.")


func pose() -> void:
	var game := scene as Expedition
	game.zoom = 0.62
	await _drill(2.5, 3.0)


func _drill(down: float, level: float) -> void:
	Input.action_press("drop")
	Input.action_press("turn_right")
	await hold("brake", down)
	await wait(level)
	Input.action_release("turn_right")
	Input.action_release("drop")
