extends Tour


func play() -> void:
	var game := scene as Tunnel
	var before := game.best_glide
	game.sliders["span"].value = 10
	print("More span takes the best glide from %.1f to %.1f." % [before, game.best_glide])
	require(game.best_glide > 1.1 * before, "A longer wing should glide better.")
	game.sliders["aileron"].value = 20
	game.sliders["flap"].value = 10
	await wait(0.1)
