extends Tour


func play() -> void:
	var game := scene as Trojans
	await hold("hurry", 20.0)
	var leading := Array(game.swarms[0].get_positions()).filter(
		_leads.bind(game.planet.global_position)
	)
	var years := game.field.time / game.planet.get_year_length()
	print(
		(
			"After %.0f years, %d of %d Trojans still lead."
			% [years, leading.size(), game.swarms[0].count]
		)
	)
	require(leading.size() > 0.8 * game.swarms[0].count, "The Trojans should keep station.")


func pose() -> void:
	await hold("hurry", 10.0)


func _leads(point: Vector2, planet: Vector2) -> bool:
	return absf(planet.angle_to(point) - 1.3) < 0.9
