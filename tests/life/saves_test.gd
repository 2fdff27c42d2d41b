extends "res://support/twin_scene.gd"
## All that the addon writes can be read again, and a load that is refused changes nothing.

const CHUNK = 256.0
const MOST_CHUNKS = 32_768
const IDENTITY = [1, 0, 0, 0, 1, 0, 0, 0, 1]


func test_a_state_made_by_the_documented_format_loads():
	add_level(["Orbiter", "Crate"])
	check_equal(field.load_state(_state_with(IDENTITY)), OK, "the load")
	check_equal(field.time, 40.0, "the clock")


func test_a_state_with_an_unusable_basis_changes_nothing():
	var bases = [[1e180, 0, 0, 0, 1e-180, 0, 0, 0, 1], [1e-180, 0, 0, 0, 1e180, 0, 0, 0, 1]]
	bases.append([0, 0, 0, 0, 0, 0, 0, 0, 0])
	for i in bases.size():
		await _check_refusal(func(_text): return _state_with(bases[i]), "basis %d" % i)


func test_a_state_that_names_a_missing_node_changes_nothing():
	for title in ["Boat", "Walker"] + (["Surface"] if axes == 2 else []):
		var rename = func(text):
			body_named(title).name = "Renamed"
			return text
		await _check_refusal(rename, "no " + title, title)


func test_a_damaged_state_changes_nothing():
	await _check_refusal(func(text): return text.left(-30), "cut short")
	await _check_refusal(func(text): return text.replace("Crate", "Orbiter"), "edited")


func test_a_refused_spacetime_state_changes_nothing():
	var twin = await record_twin(["FastBody"], 60)
	add_level(["FastBody"])
	var spacetime = body_named("Spacetime")
	var extra = add("RelativisticBody", {name = "Extra"}, spacetime)
	var text = spacetime.save_state()
	extra.free()
	await frames(20)
	expect_message("Extra")
	check(spacetime.load_state(text) != OK, "it is refused")
	await frames(20)
	check_near(spacetime.time, 40 / 60.0, 1e-3, "the clock")
	check_against(twin, ["FastBody"], "after the refusal")


# slow
func test_a_surface_with_the_most_edits_loads_again():
	if axes != 2:
		return skip("surfaces are 2D")
	var circumference = CHUNK * (MOST_CHUNKS + 1000)
	add_lone_planet()
	planet.radius = circumference / TAU
	var flat = add("PlanetSurface", {circumference = circumference}, add_viewport())
	var on_planet = add("PlanetSurface", {name = "Surface"}, planet)
	for pair in [[flat, flat], [on_planet, field]]:
		var surface = pair[0]
		var middles = range(MOST_CHUNKS).map(func(i): return (i + 0.5) * CHUNK)
		var depth = -1.5 * CHUNK
		for i in MOST_CHUNKS:
			surface.dig(middles[i], depth, 30 + i % 41)
		var text = pair[1].save_state()
		note("%d edited chunks take %.1f MB" % [MOST_CHUNKS, text.length() / 1e6])
		surface.clear_edits()
		check_equal(pair[1].load_state(text), OK, "the load")
		var is_right = func(i):
			var edge = middles[i] + 30 + i % 41
			return not surface.is_solid(edge - 4, depth) and surface.is_solid(edge + 4, depth)
		check_equal(range(MOST_CHUNKS).filter(is_right).size(), MOST_CHUNKS, "the holes")
		surface.free()


func test_an_airfoil_reads_its_own_text():
	# The terse rows of the second fit the limit of a file, but grow when they are written out.
	for tables in [2, 2800]:
		var lines = PackedStringArray()
		for table in tables:
			lines.append("Re = %d\nalpha cl cd" % (1000 * (table + 1)))
			for angle in range(-12, 18):
				lines.append("%d %.1f .%d" % [angle, angle / 10.0, table % 9 + 1])
		var airfoil = ClassDB.instantiate("GliderAirfoil")
		airfoil.polar_text = "\n".join(lines)
		airfoil.reynolds_number = 2000
		var path = "user://airfoil_%d.tres" % OS.get_process_id()
		check_equal(ResourceSaver.save(airfoil, path), OK, "the resource's file")
		var loaded = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
		DirAccess.remove_absolute(path)
		for copy in [airfoil, airfoil.duplicate(), loaded]:
			check_equal(copy.get_reynolds_numbers().size(), tables, "the count of tables")
			check_near(copy.get_lift_coefficient(deg_to_rad(7)), 0.7, 1e-6, "the lift")
			check_near(copy.get_drag_coefficient(deg_to_rad(7)), 0.2, 1e-6, "the drag")


## `spoil` is given a state from the level's start, and returns one that must be refused. If it
## renames a node to "Renamed", `renamed` is the name to give back.
func _check_refusal(spoil, what, renamed = ""):
	var kinds = kinds_for(["warp"])
	var twin = await record_twin(kinds, 200, 1)
	for setting in ["no anchor", "focus"]:
		add_level(kinds, self, 1)
		await frames(1)
		var text = field.save_state()
		set_frame(setting)
		await frames(SETTLING_TICKS)
		text = spoil.call(text)
		field.time_warp = 2
		var before = field.save_state()
		expect_message("Field: ")
		check(field.load_state(text) != OK, what + ": it is refused")
		check(field.save_state() == before, what + ": the state is as before")
		check_equal([field.time_warp, field.motion], [2.0, 1], what + ": the warp and the motion")
		field.time_warp = 1
		if renamed:
			body_named("Renamed").name = renamed
		await frames(30)
		check_against(twin, kinds, "%s, %s" % [what, setting])
		level.free()


## A state of version 2 with a right checksum. Its second ship has this basis.
func _state_with(basis):
	var ships = []
	var bytes = PackedFloat64Array([axes, 40]).to_byte_array()
	for row in [["../Orbiter", 2000, IDENTITY], ["../Crate", 2500, basis]]:
		var ship = {name = row[0], position = [row[1] * metre, 0, 0], basis = row[2]}
		ships.append(ship.merged({velocity = [0, 0, 0], angular_velocity = [0, 0, 0]}))
		bytes += row[0].to_utf8_buffer()
		bytes += PackedFloat64Array(ship.position + row[2] + [0, 0, 0, 0, 0, 0]).to_byte_array()
	# A gzip stream ends with the CRC-32 of its data, and then the data's length.
	var zipped = bytes.compress(FileAccess.COMPRESSION_GZIP)
	var save = {format = "cozy_physics_state", version = 2}
	save.checksum = zipped.decode_u32(zipped.size() - 8)
	save.state = {axes = axes, time = 40, n_body = null, ships = ships}
	return JSON.stringify(save, "", false, true)
