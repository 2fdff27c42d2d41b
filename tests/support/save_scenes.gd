@tool
extends Node
## Has the editor open and save the scenes that are named. The task runner compares the bytes.


func _ready() -> void:
	if OS.get_cmdline_user_args():
		_run(get_tree())


func _run(tree: SceneTree) -> void:
	await tree.process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await tree.process_frame
	for path in OS.get_cmdline_user_args():
		EditorInterface.open_scene_from_path(path)
		for frame in 5:
			await tree.process_frame
		if EditorInterface.get_edited_scene_root().scene_file_path == path:
			EditorInterface.save_scene_as(path, false)
			print("SAVED ", path)
	tree.quit()
