extends Tour


func play() -> void:
	await wait(0.1)
	var scenes: Dictionary[String, String] = scene.get("SCENES")
	print("The menu leads to %d scenes." % scenes.size())
	for title in scenes:
		require(ResourceLoader.exists(scenes[title]), "There is no scene for " + title)
