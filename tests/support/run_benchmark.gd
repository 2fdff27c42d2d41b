extends SceneTree
## Runs one file of res://benchmarks.

const Kit := preload("res://support/kit.gd")


func _initialize():
	var benchmark = load("res://benchmarks/%s.gd" % Kit.option("benchmark")).new()
	root.add_child(benchmark)
	await process_frame
	await benchmark.run()
	quit()
