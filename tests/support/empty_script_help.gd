extends SceneTree
## Gives the editor an empty cache of the scripts' help, so that it does not make one.
##
## Godot 4.6 makes it on a thread that starts another. The editor aborts if the inspector asks for
## help at that moment, with or without an addon.


func _initialize() -> void:
	quit(ResourceSaver.save(Resource.new(), "res://.godot/editor/editor_script_doc_cache.res"))
