extends "res://support/whole_game.gd"
## The same inputs give the same flight, to the last bit.

const THREAD = "cozy_physics/common/use_helper_thread"


func clean_up():
	ProjectSettings.set_setting(THREAD, true)


func test_the_same_inputs_twice():
	_check_same(await _play(_whole_game), await _play(_whole_game))


func test_a_warp_that_cannot_keep_up_slows_the_same_way():
	var flight = await _play(_strained_warp)
	check(flight[-1][0] < 1e5, "the warp has slowed")
	_check_same(flight, await _play(_strained_warp))


func test_one_thread_and_two():
	var flights = []
	for has_helper in [true, false]:
		ProjectSettings.set_setting(THREAD, has_helper)
		flights.append(await _play(_crowd.bind(has_helper)))
	_check_same(flights[0], flights[1])


func _check_same(first, second):
	var differs = range(first.size()).filter(
		func(i): return var_to_bytes(first[i]) != var_to_bytes(second[i])
	)
	check_equal(differs.slice(0, 1), [], "the first moment that differs")
	check(first[0] != first[-1], "something has moved")


## `game` plays in a world of its own, and calls back at each moment that is to be compared.
func _play(game):
	await frames(1)
	var home = add_viewport()
	var moments = []
	var look = func():
		var nodes = home.find_children("*", "Node%dD" % axes, true, false)
		# A line's picture catches up as fast as its time_budget allows, by the clock.
		nodes = nodes.filter(func(it): return it.get_parent().name != "Line")
		moments.append([field.time] + nodes.map(func(it): return it.global_transform))
	seed(7)
	await game.call(home, look)
	home.free()
	return moments


func _whole_game(home, look):
	add_whole_game(home)
	field.focus = glider
	for second in 60:
		glider.get_node("Pilot").pitch = randf_range(-1, 1)
		walker.get_node("Legs").walk_velocity = aside(randf_range(-5, 5))
		walker.get_node("Legs").jump(randf() * metre)
		spacetime.observer.thrust = aside(randf_range(-1, 1))
		orbiter.apply_central_impulse(vec(randfn(0, 1), randfn(0, 1)) * 100 * metre)
		if surface:
			surface.dig(randf() * 200, 0, 30)
		field.time_warp = 20 if second % 10 == 9 else 1
		field.focus = orbiter if second >= 30 else glider
		await seconds(1)
		look.call()


func _strained_warp(home, look):
	add_system(true, home)
	field.mode = field.MODE_SUMMED
	for i in 40:
		field.put_in_orbit(add_ship(vec(12_000 + 100 * i, 0), {}, home))
	field.time_warp = 100_000
	for tick in 60:
		await ticks(1)
		look.call()


## Enough ships, craft and relativistic bodies for the helper thread.
func _crowd(home, look, has_helper):
	var helpers = _count_helpers()
	add_system(true, home)
	add("FluidAtmosphere", {height = 200}, planet)
	shaped_ships = false
	for i in 1600:
		var ship = add_ship(
			planet.position + vec(randfn(0, 1), randfn(0, 1)).normalized() * 250, {}, home
		)
		field.put_in_orbit(ship)
		if i < 300:
			add_wing(ship, 2, 0.5)
	var stage = add("Spacetime", {light_speed = 10}, home)
	add("RelativisticBlock", {shape = make("WorldBoundaryShape"), pull = 10}, stage)
	for i in 200:
		add("RelativisticBody", {position = own_up * randf_range(0.1, 1)}, stage)
	for tick in 6:
		await ticks(10)
		look.call()
	if helpers >= 0 and OS.get_processor_count() > 1:
		check_equal(_count_helpers() > helpers, has_helper, "whether a helper thread runs")


## Only Linux tells.
func _count_helpers():
	if not DirAccess.dir_exists_absolute("/proc/self/task"):
		return -1
	var is_ours = func(task):
		return (
			FileAccess.open("/proc/self/task/%s/comm" % task, FileAccess.READ).get_line()
			== "cozy physics"
		)
	return Array(DirAccess.get_directories_at("/proc/self/task")).filter(is_ours).size()
