extends Tour


func play() -> void:
	var hero: Node = scene.get("hero")
	var legs: Node = hero.get("legs") if hero is Astronaut else scene.get("legs")
	var gems: Array = scene.get("gems")
	var gems_at_first := gems.size()
	await wait(0.5)
	await hold("drop", 0.1)
	await wait(2.5)
	var ground: Node = legs.call("get_ground")
	require(ground.get_class().begins_with("StaticBody"), "A jump should lead to the block.")
	await hold("thrust" if hero is Astronaut else "turn_right", 6.0)
	print("A jump to the block and a walk round it found %d gem." % (gems_at_first - gems.size()))
	require(gems.size() < gems_at_first, "The gem on the block's far side should be found.")


func pose() -> void:
	await wait(1.0)
	var game := scene as Platformer3D
	if game:
		game.camera.view = Vector2(0.3, 1.0)
		game.camera.zoom = 1.5
		await wait(1.0)
	await hold("drop", 0.15)
