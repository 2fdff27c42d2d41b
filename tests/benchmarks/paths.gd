extends "res://support/benchmark.gd"
## Prediction, belts and time warp, beside GDScript and the engine's own step.

const PARTICLES = 100_000


func run():
	var errors = {}
	for i in ROUNDS:
		errors = {
			ellipse = await _measure_path("ellipse", 26, false),
			escape = await _measure_path("escape", -31, true)
		}
		await _measure_belt("ring", 150, 300)
		await _measure_belt("belt", 450, 1300)
		await _measure_warp()

	print_header()
	for case in errors:
		print_row("ours: 600 s of the %s" % case, case)
		print_peer(
			"typed GDScript, which ends %.2f off" % errors[case], case + " GDScript", case, 100
		)
	for row in [["ring", "in a ring"], ["belt", "in a belt that the moon stirs"]]:
		print_row("ours: 100,000 particles " + row[1], row[0])
		print_peer("typed GDScript", row[0] + " GDScript", row[0], 100)
		print_growth("ours: 1,000,000 particles", row[0] + " tenfold", row[0])
	print_row("the engine's step for 5,000 bodies, whole", "step")
	for case in ["circles", "summed"]:
		print_growth("ours: warp 100,000 with 100 ships, %s" % case, case, "step", 1)
		print_row("the warp that this achieves", case + " rate")


func _add_law():
	var peer = add_peer("cozy_law")
	for body in [sun, planet, moon].filter(is_instance_valid):
		var parent = [sun, planet].find(body.get_parent())
		var year = body.get_year_length()
		var offset = func(time):
			return body.get_position_at(time) - body.get_parent().get_position_at(time)
		peer.parents.append(parent)
		peer.gms.append(body.gm)
		peer.radii.append(body.radius)
		peer.reaches.append(body.get_effective_influence_radius())
		peer.rates.append(TAU / year if year else 0.0)
		peer.starts.append(offset.call(0) if year else vec(0, 0))
		peer.quarters.append(offset.call(year / 4) if year else vec(0, 0))
	return peer


func _time(action, repeats):
	var start = Time.get_ticks_usec()
	for i in repeats:
		action.call()
	return (Time.get_ticks_usec() - start) * 1000.0 / repeats


## Returns how far apart the two paths end.
func _measure_path(case, speed, with_moon):
	add_system(with_moon)
	var ours = field.predict_from.bind(vec(4200, 0), vec(0, 100 + speed), 600, null)
	var theirs = _add_law().predict.bind(vec(4200, 0), vec(0, 100 + speed), 600)
	record(case, _time(ours, 20))
	record(case + " GDScript", _time(theirs, 1))
	if ours.call().get_duration() != 600:
		push_error("The %s ends early." % case)
	var error = theirs.call()[-1].distance_to(ours.call().get_position_at(600))
	await clear()
	return error


func _measure_belt(case, inner, outer):
	add_system()
	var belt = add(
		"GravityBelt", {count = 10 * PARTICLES, inner_radius = inner, outer_radius = outer}, planet
	)
	record(case + " tenfold", (await measure(10 * PARTICLES, 3)).scripts)
	belt.count = PARTICLES
	record(case, (await measure(PARTICLES, 20)).scripts)
	field.time = 0
	var peer = _add_law()
	peer.multimesh = belt.get_child(0, true).multimesh
	peer.positions = belt.get_positions().slice(0, PARTICLES / 10)
	peer.velocities.resize(peer.positions.size())
	belt.free()
	record(case + " GDScript", (await measure(peer.positions.size(), 3)).scripts)
	await clear()


func _measure_warp():
	for i in 5000:
		add_ship(vec(i % 100, i / 100) * 50, {can_sleep = false})
	record("step", (await measure(1, 20)).frame)
	await clear()
	for case in ["circles", "summed"]:
		add_system()
		var host = planet if case == "circles" else sun
		field.mode = int(case == "summed")
		for i in 100:
			add_orbiter(host, host.radius * (1.3 + i / 100.0))
		field.time_warp = 100_000
		record(case, (await measure(1, 30)).scripts)
		record(case + " rate", field.get_actual_time_warp())
		await clear()
