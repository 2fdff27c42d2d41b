extends SceneTree
## Flies the reference flight that --flight=name picks. The task runner reads what is printed.

const Kit := preload("res://support/kit.gd")


func _initialize():
	_run.call_deferred()


func _run():
	await process_frame
	var flights = load("res://flights/flights.gd").new()
	root.add_child(flights)
	await flights.call("fly_" + Kit.option("flight"))
	await process_frame
	flights.free()
	print("DONE")
	quit()
