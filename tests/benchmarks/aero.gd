extends "res://support/benchmark.gd"
## The whole cost of a glider and of a floating box, beside GDScript and the engine's own step.

const COUNT = 1000


func run():
	for i in ROUNDS:
		for kind in ["gliders", "boxes"]:
			await _measure_all(kind)
			_build(kind, 10 * COUNT)
			record(kind + " tenfold", (await measure(10 * COUNT, 20)).scripts)
			await clear()

	print_header()
	for row in [["gliders", "gliders of three wings", 25], ["boxes", "floating boxes", 20]]:
		var kind = row[0]
		print_row("ours: 1,000 " + row[1], kind)
		print_growth("floor: our engine calls alone", kind + " floor", kind)
		print_peer("typed GDScript", kind + " GDScript", kind, row[2])
		print_peer("the engine's own step", kind + " step", kind, 0.33 if kind == "gliders" else 0)
		print_growth("ours: 10,000", kind + " tenfold", kind, 1.5)
	print_growth("ours: gliders, each under the assist", "assisted", "gliders")


func _measure_all(kind):
	var bodies = _build(kind, COUNT)
	var ours = await measure(COUNT, 60)
	record(kind, ours.scripts)
	record(kind + " step", ours.frame - ours.scripts)
	if kind == "gliders":
		var pilots = bodies.map(func(it): return add("GliderPilot", {assist_enabled = true}, it))
		record("assisted", (await measure(COUNT, 30)).scripts)
		pilots.map(func(it): it.free())

	# With a time scale of zero the bodies are read, but we take no step of our own.
	var spare = SubViewport.new()
	spare.own_world_3d = true
	add_child(spare)
	field = add("CozyGravityField", {}, spare)
	var bare_calls = lookout().make_bare_calls.bind(space())
	get_tree().physics_frame.connect(bare_calls)
	Engine.time_scale = 0
	record(kind + " floor", (await measure(COUNT, 30)).scripts)
	Engine.time_scale = 1
	get_tree().physics_frame.disconnect(bare_calls)
	spare.free()

	var peer = add_peer("strips" if kind == "gliders" else "clipped_box")
	peer.bodies.assign(bodies)
	if kind == "boxes":
		peer.set_size(bodies[0].get_node("Shape").shape.size)
	for wing in bodies[0].find_children("", "GliderWing%dD" % axes, false, false):
		peer.add_wing(wing.transform, wing.span, wing.get_area(), wing.taper, wing.dihedral)
	for body in bodies:
		body.linear_damp_mode = body.DAMP_MODE_REPLACE
		body.angular_damp_mode = body.DAMP_MODE_REPLACE
		for part in body.get_children().filter(func(it): return it.name != &"Shape"):
			part.free()
	record(kind + " GDScript", (await measure(COUNT, 15)).scripts)
	# A peer that got the physics wrong would prove nothing.
	var sink = seen(bodies[0].linear_velocity).y
	if absf(sink) > 2.2:
		push_error("The peer's %s do not stay up: %s m/s." % [kind, sink])
	await clear()


## Each has a collision shape, and room enough to meet no other.
func _build(kind, count):
	seed(1)
	if kind == "boxes":
		add("FluidOcean")
	var bodies = []
	for i in count:
		var place = {position = vec(i, 0) * 5 * unit if axes == 2 else vec(i % 100, i / 100) * 20}
		place.merge({can_sleep = false, collision_mask = 0, collision_layer = 0})
		if kind == "boxes":
			place.position += side(0, randf_range(-0.1, 0.1))
			bodies.append(add_box(1000, 2, 0.5, 2, place.merged({rotation = pitched(randfn(0, 0.1))})))
			continue
		var glider = add_glider(place.merged({linear_velocity = side(randf_range(22, 26), -1.1)}))
		glider.get_node("Hull").free()
		add("CollisionShape", {name = "Shape", shape = box_shape(2, 0.5, 0.5)}, glider)
		if axes == 2:
			add_wing(glider, 1.2, 0.3, {position = side(2, 0)})
		bodies.append(glider)
	return bodies
