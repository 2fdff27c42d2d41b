extends SceneTree
## Prints each physics server that a project can choose, after its number of axes.


func _initialize():
	for about in ProjectSettings.get_property_list():
		if about.name in ["physics/2d/physics_engine", "physics/3d/physics_engine"]:
			for server in about.hint_string.split(","):
				print("SERVER %s %s" % [about.name.get_slice("/", 1)[0], server])
	quit()
