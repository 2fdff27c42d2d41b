extends Node
## Plays the sample with no player, by its own keys, and says what happened.
##
## After `--` it takes `--axes=2` or `--axes=3`, and `--picture=PATH` to save a picture and stop.

var _game: OrbitGame


func _ready() -> void:
	var picture := _option("picture")
	# Drawing is slow without a graphics card, and only the last frame is wanted.
	RenderingServer.render_loop_enabled = false
	await _show("res://menu/menu.tscn")
	get_child(0).free()
	_game = await _show("res://orbit/orbit_%sd.tscn" % _option("axes")) as OrbitGame
	if picture:
		await _take_picture(picture)
	else:
		await _compare_laws()
	print("The tour is over.")
	get_tree().quit()


func _compare_laws() -> void:
	var start := _game.get_height()
	print("%sD: a ship starts %.1f m above %s." % [_option("axes"), start, _game.get_nearest_name()])
	var cozy := await _fly(180.0)
	print("  Three minutes of cozy gravity: between %.1f and %.1f m." % [cozy.x, cozy.y])
	_press("switch_gravity")
	var newton := await _fly(180.0)
	print("  Three minutes of Newton's sum: between %.1f and %.1f m." % [newton.x, newton.y])
	_require(cozy.y - cozy.x < 0.5, "The cozy orbit should hold.")
	_require(newton.y - newton.x > start, "Newton's sum should wreck the orbit.")

	_game.free()
	_game = await _show("res://orbit/orbit_%sd.tscn" % _option("axes")) as OrbitGame
	var speed := _game.get_speed()
	Input.action_press("thrust")
	await _fly(1.0)
	var gain := _game.get_speed() - speed
	print("  Back at the start, a second of thrust adds %.1f m/s." % gain)
	_require(absf(gain - OrbitGame.THRUST) < 0.5, "Thrust should speed the ship up.")


func _take_picture(path: String) -> void:
	await _fly(71.0)
	Input.action_press("thrust")
	RenderingServer.render_loop_enabled = true
	await _fly(0.1)
	await RenderingServer.frame_post_draw
	_require(get_viewport().get_texture().get_image().save_png(path) == OK, "Could not save " + path)


## Returns the least and the greatest height on the way.
func _fly(seconds: float) -> Vector2:
	var heights := Vector2(INF, -INF)
	for i in roundi(seconds * Engine.physics_ticks_per_second):
		await get_tree().physics_frame
		heights = Vector2(minf(heights.x, _game.get_height()), maxf(heights.y, _game.get_height()))
	return heights


func _show(path: String) -> Node:
	var scene := (load(path) as PackedScene).instantiate()
	add_child(scene)
	for i in 3:
		await get_tree().process_frame
	return scene


func _press(action: String) -> void:
	var event := InputEventAction.new()
	event.action = action
	event.pressed = true
	get_viewport().push_input(event)


func _require(condition: bool, complaint: String) -> void:
	if not condition:
		push_error(complaint)


func _option(key: String) -> String:
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--%s=" % key):
			return argument.trim_prefix("--%s=" % key)
	return ""
