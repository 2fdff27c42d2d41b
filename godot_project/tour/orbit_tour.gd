extends Tour

var _game: OrbitGame:
	get:
		return scene as OrbitGame


func play() -> void:
	var start := _game.get_height()
	print("%s: a ship starts %.1f m above %s." % [scene.name, start, _game.get_nearest_name()])
	var cozy := await _fly(180.0)
	print("  Three minutes of cozy gravity: between %.1f and %.1f m." % [cozy.x, cozy.y])
	press("switch_gravity")
	var newton := await _fly(180.0)
	print("  Three minutes of Newton's sum: between %.1f and %.1f m." % [newton.x, newton.y])
	require(cozy.y - cozy.x < 0.5, "The cozy orbit should hold.")
	require(newton.y - newton.x > start, "Newton's sum should wreck the orbit.")

	await open()
	var speed := _game.get_speed()
	await hold("thrust", 1.0)
	var gain := _game.get_speed() - speed
	print("  Back at the start, a second of thrust adds %.1f m/s." % gain)
	require(absf(gain - OrbitGame.THRUST) < 0.5, "Thrust should speed the ship up.")


func pose() -> void:
	await wait(71.0)
	Input.action_press("thrust")


## Returns the least and the greatest height on the way.
func _fly(seconds: float) -> Vector2:
	var heights: Array[float] = []
	await wait(seconds, func() -> void: heights.append(_game.get_height()))
	heights.sort()
	return Vector2(heights[0], heights[-1])
