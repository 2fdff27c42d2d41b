extends Tour


func play() -> void:
	var glider := (scene as Glider2D).glider
	await wait(60.0)
	var place := glider.position / Glider2D.PIXELS
	print("A minute with hands off: %.0f m flown, at a height of %.0f m." % [place.x, -place.y])
	require(place.x > 400 and place.y < -6, "The thermals should keep the glider up.")
	await open()
	glider = (scene as Glider2D).glider
	var pitch := glider.rotation
	await hold("brake", 0.7)
	require(glider.rotation < pitch - 0.2, "Pulling back should raise the nose.")


func pose() -> void:
	await wait(4.5)
	Input.action_press("brake")
	await wait(0.3)
