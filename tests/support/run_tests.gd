@tool
extends Node
## Runs every test_ method of every _test.gd file. The task runner judges what is printed.

const Kit := preload("res://support/kit.gd")


func _ready():
	# The editor also opens this scene when it merely imports the project.
	if Kit.option("axes"):
		_run.call_deferred()


func _run():
	await get_tree().process_frame
	while Engine.is_editor_hint() and EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	# Drawing the whole editor in software would take most of the time.
	RenderingServer.render_loop_enabled = not Engine.is_editor_hint()
	var only = Kit.option("folder")
	for folder in [only] if only else _game_folders():
		for file in DirAccess.get_files_at(folder):
			if file.ends_with("_test.gd"):
				await _run_file(folder.path_join(file))
	print("DONE")
	get_tree().quit()


func _game_folders():
	var names = Array(DirAccess.get_directories_at("res://")).filter(
		func(it): return it != "editor"
	)
	return names.map(func(it): return "res://" + it)


func _run_file(path):
	var script = load(path)
	if "AXES" in script and script.AXES != int(Kit.option("axes")):
		return
	for method in script.get_script_method_list():
		var title = "%s.%s" % [path.get_file().trim_suffix("_test.gd"), method.name.substr(5)]
		var is_wanted = path.get_base_dir().path_join(title).matchn("*%s*" % Kit.option("filter"))
		if not method.name.begins_with("test_") or not is_wanted:
			continue
		print("TEST ", title)
		var test = script.new()
		add_child(test)
		await test.call(method.name)
		await test.clean_up()
		if test.checks == 0:
			print("FAIL it checked nothing")
		await get_tree().process_frame
		test.free()
		get_tree().paused = false
		Engine.time_scale = 1.0
		Engine.physics_ticks_per_second = 60
		await get_tree().process_frame
