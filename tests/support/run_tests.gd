@tool
extends Node
## Runs the test of each --test=folder/file.name argument. The task runner judges what is printed.

const Kit := preload("res://support/kit.gd")

## Keeps each script loaded, so that it is compiled once.
var _scripts = {}


func _ready():
	# The editor also opens this scene when it merely imports the project.
	if Kit.option("axes"):
		_run.call_deferred()


func _run():
	print("PROCESS ", OS.get_process_id())
	await get_tree().process_frame
	while Engine.is_editor_hint() and _is_editor_scanning():
		await get_tree().process_frame
	# Drawing the whole editor in software would take most of the time.
	RenderingServer.render_loop_enabled = not Engine.is_editor_hint()
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--test="):
			await _run_test(argument.trim_prefix("--test="))
	print("DONE")
	get_tree().quit()


func _run_test(title):
	print("TEST ", title)
	var path = "res://%s_test.gd" % title.get_basename()
	_scripts[path] = load(path)
	if not _scripts[path] or not _scripts[path].can_instantiate():
		print("FAIL its script does not compile")
		return
	var test = _scripts[path].new()
	add_child(test)
	await test.call("test_" + title.get_extension())
	await test.clean_up()
	if test.checks == 0 and not test.is_skipped:
		print("FAIL it checked nothing")
	await get_tree().process_frame
	test.free()
	get_tree().paused = false
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = 60
	await get_tree().process_frame


## By its name, since an export template has no such class.
func _is_editor_scanning():
	return Engine.get_singleton("EditorInterface").get_resource_filesystem().is_scanning()
