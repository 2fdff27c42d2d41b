extends Tour


func play() -> void:
	var game := scene as Turret
	await wait(60.0)
	print("In a minute, %d shots and %d hits." % [game.shots, game.hits])
	require(
		game.hits > 10 and game.shots - game.hits <= 4, "Every shell that has burst should hit."
	)


func pose() -> void:
	await wait(4.6)
