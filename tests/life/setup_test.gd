extends "res://support/twin_scene.gd"
## The order of setting up, and settings that change in play, make no difference to a flight.

const ORDERS = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]]
const MOMENTS = ["_process", "last _physics_process"]
const GROUNDED = ["Crate", "FarLander", "Walker"]


func test_any_order_round_a_still_planet():
	await _check_orders(false)


func test_any_order_round_a_moving_planet():
	await _check_orders(true)


func test_one_tick_at_a_time_scale_of_zero():
	await _check_unharmed(kinds_for(["zero speed"]), _stop_time)


func test_a_start_at_a_time_scale_of_zero():
	var kinds = kinds_for(["zero speed"])
	for setting in FRAME_SETTINGS:
		var twin = await record_twin(kinds, 100, 0, setting)
		Engine.time_scale = 0
		await frames(1)
		add_level(kinds)
		set_frame(setting)
		await frames(5)
		Engine.time_scale = 1
		await frames(90)
		check_against(twin, kinds, setting)
		level.free()


func test_a_level_is_disabled():
	await _check_unharmed(kinds_for(["disabled"]), _disable_level.bind(1))


func test_a_level_is_disabled_under_warp():
	await _check_unharmed(kinds_for(["warp", "disabled"]), _disable_level.bind(4))


func test_a_settled_body_is_disabled():
	for setting in FRAME_SETTINGS:
		add_level(["Orbiter", "Crate"])
		set_frame(setting)
		await frames(SETTLING_TICKS)
		var crate = body_named("Crate")
		check_equal(field.get_resting_body(crate), planet, setting + ": it has settled")
		# The test fails if the engine complains of a body that is in no space.
		crate.process_mode = PROCESS_MODE_DISABLED
		await frames(300)
		level.free()


func test_motion_changes_in_play():
	var twin = await record_twin(GROUNDED, 200)
	for motion in 2:
		for setting in FRAME_SETTINGS:
			for moment in MOMENTS:
				var what = "to motion %d, %s, from %s" % [1 - motion, setting, moment]
				add_level(GROUNDED + ["Orbiter"], self, motion)
				set_frame(setting)
				await frames(SETTLING_TICKS)
				await run_in(moment, field.set_motion.bind(1 - motion))
				await frames(60)
				check_against(twin, GROUNDED, what)
				_check_on_circle(body_named("Orbiter"), 250, what)
				level.free()


func test_a_boat_that_floats_high_rides_through_a_warp():
	add_level([])
	var boat = add_boat(0.3)
	await frames(SETTLING_TICKS)
	var place = place_of(boat, moon)
	field.time_warp = 100
	await frames(30)
	check_equal(field.time_warp, 100.0, "the warp")
	check_near(place_of(boat, moon), place, TOLERANCE, "its place")


func _check_orders(has_sun):
	for setting in FRAME_SETTINGS:
		for motion in 2:
			for order in ORDERS:
				for moment in MOMENTS:
					await run_in(moment, _set_up.bind(has_sun, setting, motion, order))
					await frames(20)
					var what = "%s, motion %d, %s, from %s" % [setting, motion, order, moment]
					_check_on_circle(body_named("Orbiter"), 200, what)
					level.free()


## In `order`, 0 launches the ship, 1 sets the frame and 2 sets the motion.
func _set_up(has_sun, setting, motion, order):
	level = add("Node")
	field = add("CozyGravityField", {shift_distance = 100 * metre}, level)
	var parent = add_world("Sun", 1000, 40, {}, field) if has_sun else field
	planet = add_world("Planet", 100, 10, {orbit_radius = 4000 * metre if has_sun else 0}, parent)
	var ship = add_ship(planet.global_position + vec(200, 0) * metre, {name = "Orbiter"}, level)
	var steps = [
		field.put_in_orbit.bind(ship), set_frame.bind(setting), field.set_motion.bind(motion)
	]
	for index in order:
		steps[index].call()


## The ship started on the planet's +x at time zero.
func _check_on_circle(ship, radius, what):
	var angle = sqrt(1e5 / radius ** 3) * field.time
	var ends = [ship, planet].map(field.get_true_position)
	var offset = vec(0, 0)
	for axis in axes:
		offset[axis] = (ends[0][axis] - ends[1][axis]) / metre
	check_near(offset, vec(cos(angle), sin(angle)) * radius, TOLERANCE, what + ": the ship")


## `disturb` is given one of MOMENTS.
func _check_unharmed(kinds, disturb):
	for setting in FRAME_SETTINGS:
		var twin = await record_twin(kinds, 240, 0, setting)
		for moment in MOMENTS:
			add_level(kinds)
			set_frame(setting)
			await frames(SETTLING_TICKS)
			await disturb.call(moment)
			await frames(60)
			check_against(twin, kinds, "%s, from %s" % [setting, moment])
			level.free()


func _stop_time(moment):
	await run_in(moment, Engine.set_time_scale.bind(0.0))
	await ticks(1)
	Engine.time_scale = 1


func _disable_level(moment, warp):
	field.time_warp = warp
	await frames(5)
	await run_in(moment, level.set_process_mode.bind(PROCESS_MODE_DISABLED))
	await frames(10)
	await run_in(moment, level.set_process_mode.bind(PROCESS_MODE_PAUSABLE))
	await frames(5)
	field.time_warp = 1
