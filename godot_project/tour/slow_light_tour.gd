extends Tour


func play() -> void:
	var game := scene as SlowLight
	await hold("thrust", 5.0)
	var speed := game.walker.velocity.length()
	print("%s. The walker goes at %.2f m/s." % [game.headline.text, speed])
	require(speed > 8.5 and speed < 10, "Walking should come near the speed of light.")
	require(game.spacetime.time > 1.5 * game.walker.proper_time, "The town should age faster.")

	Input.action_press("turn_left")
	await hold("thrust", 20.0)
	Input.action_release("turn_left")
	var place := game.walker.position.abs()
	require(place.x < Colonnade.WIDTH / 2 and place.y < 1, "It should stay on the causeway.")

	var key := InputEventKey.new()
	key.physical_keycode = KEY_2
	key.pressed = true
	get_viewport().push_input(key)
	require(not game.view.aberration, "2 should switch the aberration off.")


func pose() -> void:
	Input.action_press("thrust")
	await wait(1.0)
