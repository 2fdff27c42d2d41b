extends "res://support/network_case.gd"
## Damaged packets, floods, and nodes in the wrong place.


func _add_level():
	add_shared_system()
	var ship = put_on_circle(make_box("RigidBody", 1, {mass = 100}), planet, 250)
	add("CozyThruster", {name = "Engine", max_thrust = 20, throttle = 1}, share(ship, "Ship", 2))
	share(add_walker(planet.global_transform * spot(planet, vec(0, 1), 0.91)), "Walker", 2)
	share(put_on_circle(make_box("RigidBody", 1), planet, 300), "Own")


## Starts a game, and gives the packets with which the guest has called the host's relay. Ours start
## at byte 3.
func _record_packets():
	for id in [1, 2]:
		add_machine(id, _add_level)
	await seconds(2)
	machines[2].peer.record = []
	on(2, "Legs").walk_velocity = aside(3)
	on(2, "Ship").angular_velocity = about_z(2)
	await seconds(2)
	var calls = machines[2].peer.record.filter(func(it): return it.size() > 20)
	machines[2].peer.record = null
	check(calls.size() > 20, "%d packets" % calls.size())
	return calls


## With a right checksum, as only a program that knows the format would send it.
func _resealed(call):
	var sum = call.slice(3, -4).compress(FileAccess.COMPRESSION_GZIP).slice(-8, -4)
	return call.slice(0, -4) + sum


func _check_is_sound():
	for title in ["Ship", "Walker", "Own"]:
		var node = on(1, title)
		check(node.global_position.is_finite() and true_velocity(node).is_finite(), title)
	check_near(
		field.get_relative_position(on(1, "Own"), planet).length() / metre, 300, 0.1, "its orbit"
	)


func _damage(count, reseals):
	var calls = await _record_packets()
	var random = RandomNumberGenerator.new()
	random.seed = 18
	for i in count:
		var call = calls[i % calls.size()].duplicate()
		for change in random.randi_range(1, 3):
			call[random.randi_range(4, call.size() - 1)] ^= random.randi_range(1, 255)
		call.resize(call.size() - (random.randi_range(1, 10) if i % 7 == 0 else 0))
		machines[2].peer.inject(1, _resealed(call) if reseals else call)
		if i % (2 if reseals else 200) == 0:
			await frames(1)
	await frames(2)
	_check_is_sound()


func test_100000_damaged_packets_get_one_message():
	expect_message("What peer 2 has sent is dropped. It is damaged")
	await _damage(100_000, false)
	check_under(error_of("Walker", 2, 1).length(), 0.3, "the walker is still followed")


# slow
func test_packets_with_any_numbers_in_them_do_no_harm():
	allow_messages("What peer 2 has sent is dropped")
	# A ship may be given any speed.
	allow_messages("speed")
	await _damage(8000, true)


func test_a_flood_of_states_is_dropped_with_one_message():
	var calls = await _record_packets()
	expect_message("What peer 2 has sent is dropped. It sends too much")
	for i in 3000:
		machines[2].peer.inject(1, calls[i % calls.size()])
	await seconds(3)
	check_under(error_of("Walker", 2, 1).length(), 0.3, "the walker is followed again")


func test_a_misplaced_node_or_a_bad_setting_says_so():
	var sync = ClassDB.instantiate("CozySync")
	var plain = Node.new()
	add_child(plain)
	expect_message("It has nothing to share")
	plain.add_child(sync)
	for row in [["send_rate", 0], ["snap_distance", NAN], ["warp_mode", 2]]:
		check_refused(sync, row[0], row[1])
	expect_message("This node is in no world")
	sync.hand_over(1)
	add_machine(1, _add_level, true)
	expect_message("has a CozySync already")
	share(on(1, "Own"), "Own")
	expect_message("Only a ship or a character has an owner")
	on(1).get_node("Sync").hand_over(1)
	await seconds(1)
	check(not on(1).get_node("Sync").is_synchronized(), "with no peer, nothing is shared")


func test_a_body_whose_path_differs_between_machines_says_so():
	for id in [1, 2]:
		add_machine(id, _add_level)
	await seconds(20)
	expect_message("Peer 1 owns its body, but has sent no state of it")
	on(2, "Own").reparent(add("Node", {}, stage))
	await seconds(35)


func test_a_stage_that_parts_with_no_sync_of_its_own_says_so():
	var joints = []
	var build = func():
		_add_level()
		var booster = make_box("RigidBody", 1, {name = "Booster"})
		joints.append_array(weld(stage.get_node("Own"), put_on_circle(booster, planet, 302)))
	for id in [1, 2]:
		add_machine(id, build)
	await seconds(3)
	expect_message("It has parted from Own")
	joints.map(func(it): it.free())
	await seconds(3)


func test_levels_may_come_and_go_while_connected():
	for id in [1, 2]:
		add_machine(id, _add_level)
	await seconds(2)
	for id in [2, 1]:
		machines[id].stage.free()
		await seconds(0.5)
		stage = add("Node", {name = "Stage"}, machines[id].root)
		_add_level()
		machines[id].merge(
			{stage = stage, field = field, sun = sun, planet = planet, moon = moon}, true
		)
		await seconds(5)
		check(clock_gap(2) < 1.0 / 60, "the clocks, after a new level on %d" % id)
		check_under(error_of("Own", 1, 2).length(), 0.05, "the host's ship")
		check_under(error_of("Ship", 2, 1).length(), 0.1, "the guest's")


## Each machine does what a game might, at random, to the others' bodies too.
# slow
func test_all_agree_again_after_a_minute_of_anything():
	var random = RandomNumberGenerator.new()
	random.seed = int(option("round"))
	var titles = ["Ship", "Walker", "Own"]
	for id in [1, 2, 3]:
		add_machine(id, _add_level)
		on(id, "Engine").throttle = 0
		titles.map(func(it): on(id, it).get_node("Sync").can_be_taken = true)
	await seconds(3)
	var saved = machines[1].field.save_state()
	var deeds = [
		func(node, id): node.get_node("Sync").hand_over(id),
		func(node, _id): field.focus = node,
		func(_node, _id): field.time_warp = [1, 1, 30][random.randi() % 3],
		func(node, _id): _put_in_any_orbit(node, random),
		func(node, _id): _reenter(node),
		func(_node, _id): machines[1].field.load_state(saved),
		func(_node, _id): field.slew_time_to(field.time + random.randf_range(-3, 3)),
	]
	for i in 120:
		var id = random.randi_range(1, 3)
		deeds[random.randi() % deeds.size()].call(on(id, titles[random.randi() % 3]), id)
		await frames(random.randi_range(1, 60))
	machines[1].field.time_warp = 1
	await seconds(12)
	for title in titles:
		var owner = on(1, title).get_multiplayer_authority()
		for id in machines:
			check_equal(on(id, title).get_multiplayer_authority(), owner, "the owner of " + title)
			check(
				error_of(title, owner, id).length() < 0.1,
				"%s on %d: %s" % [title, id, error_of(title, owner, id)]
			)
			check(clock_gap(id) < 1.0 / 60, "the clock of %d" % id)


func _put_in_any_orbit(node, random):
	var angle = random.randf() * TAU
	field.set_relative_position(
		node, vec(cos(angle), sin(angle)) * random.randf_range(150, 400) * metre, planet
	)
	field.put_in_orbit(node)


func _reenter(node):
	stage.remove_child(node)
	stage.add_child(node)
