extends "res://support/benchmark.gd"
## What one edit or call costs in a large scene, beside the same in a small or plain one.

const BODIES = 1000
const ZONES = 50
const NODES = 20_000
const CALLS = 20_000


func run():
	for i in ROUNDS:
		await _measure_bodies("body", false)
		await _measure_bodies("anchored body", true)
		await _measure_warp("warp", 0)
		await _measure_warp("zones", ZONES)
		await _measure_calls()
		if axes == 2:
			await _measure_surfaces("surface", 0)
			await _measure_surfaces("crowded surface", NODES)

	print_header()
	print_row("ours: adding a gravity body among 1,000", "body")
	print_growth("the same under an anchor", "anchored body", "body", 2)
	print_row("ours: a tick at warp 1,000, with 50 ships", "warp")
	print_growth("the same among 50 zones, where the budget is 1.5 ms", "zones", "warp")
	if axes == 2:
		print_row("ours: adding a planet with a surface", "surface")
		print_growth("the same in a tree of 20,000 nodes", "crowded surface", "surface", 2)
	print_row("ours: one call of get_gravity_at", "gravity")
	print_row("ours: one write of walk_velocity", "walk")


## `action` does `count` things.
func _record_each(case, count, action):
	var start = Time.get_ticks_usec()
	action.call()
	record(case, (Time.get_ticks_usec() - start) * 1000.0 / count)


func _add_asteroids(first, count):
	for i in range(first, first + count):
		var rail = {orbit_radius = 6000 + 25 * i, orbit_phase = i}
		add("GravityBody", rail.merged({radius = 2, gm = 1, influence_radius = 8}), sun)


func _measure_bodies(case, is_anchored):
	add_system()
	_add_asteroids(0, BODIES)
	field.anchor = planet if is_anchored else null
	await frames(3)
	_record_each(case, 50, _add_asteroids.bind(BODIES, 50))
	await clear()


func _measure_warp(case, zone_count):
	add_system(false)
	for i in zone_count:
		add("GravityZone", {position = vec(cos(i), sin(i)) * 400}, planet)
	for i in 50:
		add_orbiter(planet, 130 + 2 * i)
	field.time_warp = 1000
	record(case, (await measure(1, 20)).scripts)
	await clear()


func _measure_surfaces(case, node_count):
	field = add("CozyGravityField")
	for i in node_count / 100:
		var group = add("Node")
		for j in 99:
			add("Node", {}, group)
	_add_lands(0, 1)
	await frames(2)
	_record_each(case, 10, _add_lands.bind(1, 10))
	await clear()


func _add_lands(first, count):
	for i in range(first, first + count):
		add("PlanetSurface", {}, add("GravityBody", {radius = 500, position = vec(1e4 * i, 0)}, field))


func _measure_calls():
	add_system()
	var hero = make_ball("CharacterBody", 0.5, {position = planet.global_position + vec(150, 0)})
	var walker = add("SurfaceWalker", {}, hero)
	add_child(hero)
	await frames(2)
	var point = hero.global_position
	var velocities = [vec(1, 0), vec(2, 0)]
	var ask = func():
		for i in CALLS:
			field.get_gravity_at(point)
	var write = func():
		for i in CALLS:
			walker.walk_velocity = velocities[i & 1]
	_record_each("gravity", CALLS, ask)
	_record_each("walk", CALLS, write)
	await clear()
