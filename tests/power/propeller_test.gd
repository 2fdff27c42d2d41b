extends "res://support/power_case.gd"
## Propellers, rotors and screws, and the craft that fly by them.

const KNOT = 0.514444


func _add_propeller(ship, diameter, chord, pitch, properties = {}):
	var sizes = {diameter = diameter * unit, blade_chord = chord * unit, pitch = pitch * unit}
	return add("CozyPropeller", sizes.merged({draw_self = false}).merged(properties, true), ship)


func test_a_sample_agrees_with_the_wind_tunnel_and_with_flight():
	var ship = add_hull(1e6, unit, {gravity_scale = 0})
	var propeller = _add_propeller(ship, 0.254, 0.025, 0.178, {max_rpm = 5000, throttle = 1})
	var turns = 5000.0 / 60
	var scale = AIR * turns * turns * pow(0.254, 4)
	for row in [[0, 0.1564, 0.0763], [0.29, 0.1245, 0.0734], [0.578, 0.0692, 0.0546]]:
		var load = propeller.sample(row[0] * turns * 0.254 * unit, 5000, AIR)
		check_near(load.thrust / scale, row[1], 0.15 * 0.1564, "CT")
		check_near(load.power / (scale * turns * 0.254), row[2], 0.15 * 0.0763, "CP")
	await wait(1)
	check_near(propeller.rpm, 5000, 1, "its speed")
	check_near(propeller.get_thrust(), propeller.sample(0, 5000).thrust, 0.01, "its thrust")
	check_near(propeller.get_power(), propeller.sample(0, 5000).power, 0.1, "its power")


func test_a_weak_motor_limits_it_and_a_wind_turns_it():
	add_uniform_air({wind = side(-20, 0)})
	var ship = add_hull(1e6, unit, {gravity_scale = 0})
	var weak = _add_propeller(ship, 1, 0.08, 0.6, {max_power = 3000, max_rpm = 9000, throttle = 1})
	var idle = _add_propeller(ship, 1, 0.08, 0.6, {max_power = 3000, max_rpm = 9000})
	await wait(40)
	check_near(weak.get_power(), 3000 * weak.rpm / 9000, 1, "the power at its full torque")
	check(idle.get_thrust() < 0 and idle.rpm > 800, "it windmills at %s rpm" % idle.rpm)


func test_a_screw_drives_a_boat_forward_and_back():
	add("FluidOcean")
	var boat = add_box(400, 4, 0.6, 1.6)
	var settings = {position = side(-2, -0.4), max_power = 3000, max_rpm = 1500, throttle = 1}
	var screw = _add_propeller(boat, 0.25, 0.07, 0.2, settings)
	await wait(10)
	var speed = seen(boat.linear_velocity).x
	var expected = screw.sample(speed * unit, screw.rpm, 1000).thrust
	check(speed > 1, "it makes %s m/s" % speed)
	check_near(screw.get_thrust(), expected, 0.05 * expected, "its thrust in water")
	screw.throttle = -1
	await wait(10)
	check(seen(boat.linear_velocity).x < -0.3, "it goes astern")


func test_the_slipstream_blows_on_a_wing_behind_it():
	var ship = add_hull(1e6, unit, {gravity_scale = 0})
	var propeller = _add_propeller(
		ship, 2, 0.12, 1.4, {max_power = 1e5, max_rpm = 2000, throttle = 1}
	)
	var behind = add_wing(ship, 1, 0.5, {position = side(-6, 0), rotation = pitched(0.1)})
	var ahead = add_wing(ship, 1, 0.5, {position = side(3, 0), rotation = pitched(0.1)})
	await wait(3)
	var expected = sqrt(2 * propeller.get_thrust() / (AIR * PI))
	check_near(
		behind.get_air_velocity().length() / unit, expected, 0.15 * expected, "by momentum theory"
	)
	check_near(ahead.get_air_velocity().length() / unit, 0, 0.1, "ahead of it")


func test_the_helicopter_hovers_and_needs_its_tail_rotor():
	add_floor()
	var helicopter = add_scene("helicopter", {position = side(0, 1)})
	var autopilot = helicopter.get_node("Autopilot")
	var rotor = helicopter.get_node("Rotor")
	autopilot.hover_at(side(0, 1.5))
	await wait(15)
	var low = rotor.get_power()
	autopilot.hover_at(side(40, 40))
	await check_finishes(autopilot, 40, "the climb")
	await wait(8)
	var ratio = rotor.get_power() / sqrt(pow(helicopter.mass * 9.8, 3) / (2 * AIR * PI * 25))
	note(
		(
			"%.2f times the ideal power, and %.2f of that by the ground"
			% [ratio, low / rotor.get_power()]
		)
	)
	check(ratio > 1.25 and ratio < 1.7, "the power is %s times the ideal" % ratio)
	check(low < 0.95 * rotor.get_power(), "the ground helps")
	check_near(seen(helicopter.position), Vector2(40, 40), 0.1, "its place")
	check_near(size_of(helicopter.angular_velocity), 0, 0.01, "its spin")
	autopilot.land()
	await check_finishes(autopilot, 40, "the landing")
	if axes == 3:
		helicopter.position.y = 200
		helicopter.get_node("TailRotor").enabled = false
		autopilot.hover_at(helicopter.position)
		await wait(5)
		check(
			absf(helicopter.angular_velocity.y) > 1, "it spins at %s" % helicopter.angular_velocity
		)


func test_the_quadcopter_holds_its_place_in_gusts():
	for rate in [30, 60]:
		Engine.physics_ticks_per_second = rate
		var air = add_uniform_air({gust_strength = 5 * unit, gust_seed = rate})
		var drone = add_scene("quadcopter", {position = side(0, 20)})
		drone.get_node("Autopilot").hover_at(side(2, 21))
		await check_finishes(drone.get_node("Autopilot"), 15, "the way there")
		var gaps = await trace(60, func(): return drone.position.distance_to(side(2, 21)) / unit)
		note("%d Hz: within %.2f m" % [rate, gaps.max()])
		check_near(gaps.max(), 0, 0.5, "its place")
		drone.free()
		air.free()


func clean_up():
	Engine.physics_ticks_per_second = 60


func test_the_quadcopter_leans_by_its_inputs():
	var drone = add_scene("quadcopter")
	var autopilot = drone.get_node("Autopilot")
	autopilot.hold = Hold.UPRIGHT
	autopilot.throttle = 0.3
	autopilot.move_input = side(1, 0) / unit
	await wait(2)
	check_near(pitch_of(drone), -atan(0.5), 0.07, "it leans forward")
	autopilot.move_input *= 0
	await wait(2)
	check_near(pitch_of(drone), 0, 0.02, "it levels out")


func _fly_aircraft(settings, seconds):
	var aircraft = add_scene("aircraft", {position = side(0, 100), collision_mask = 0})
	var pilot = aircraft.get_node("Pilot")
	pilot.assist_enabled = true
	for key in settings:
		pilot.set(key, settings[key])
	await wait(seconds)
	return aircraft


func test_the_aircraft_performs_like_a_cessna_172():
	add_uniform_air()
	var level = {assist_holds_height = true, assist_height = 100 * unit}
	var cruising = await _fly_aircraft(level.merged({throttle = 1}), 0)
	var climb = {throttle = 1, assist_holds_speed = true, assist_speed = 73 * KNOT * unit}
	var climbing = await _fly_aircraft(climb, 90)
	var wing = cruising.get_node("Wing")
	var lifts = range(30).map(func(it): return _lift(wing, deg_to_rad(it)))
	var stall = sqrt(1100 * G0 / lifts.max()) / KNOT
	var cruise = cruising.linear_velocity.length() / unit / KNOT
	var rate = seen(climbing.linear_velocity).y * 60 / 0.3048
	note("stall %.1f kt, top speed %.1f kt, climb %.0f ft/min" % [stall, cruise, rate])
	# What JSBSim 1.3.3 gives for its 172R at this mass, with the flaps up and at full throttle.
	check_near(stall, 53.0, 0.12 * 53.0, "the stall")
	check_near(cruise, 133.8, 0.12 * 133.8, "the speed")
	check_near(rate, 776, 0.12 * 776, "the climb")
	check_near(climbing.linear_velocity.length() / unit / KNOT, 73, 1, "the speed that it holds")
	check_near(seen(cruising.position).y, 100, 2, "the height that it holds")


## The newtons of lift at 1 m/s.
func _lift(wing, angle):
	var velocity = side(cos(angle), -sin(angle))
	return seen(wing.sample(velocity, pitched(0.0), AIR).force).dot(Vector2(sin(angle), cos(angle)))


func test_the_assist_holds_speed_height_and_heading_within_its_limits():
	add_uniform_air()
	var holds = {assist_holds_height = true, assist_holds_speed = true, assist_holds_heading = true}
	var goals = {assist_height = 160 * unit, assist_speed = 45 * unit, assist_heading = 2.5}
	var aircraft = await _fly_aircraft(holds.merged(goals).merged({assist_max_bank = 0.4}), 0)
	var autopilot = add("CozyAutopilot", {}, aircraft)
	var banks = await trace(80, func(): return absf(autopilot.get_flight_data().bank))
	var data = autopilot.get_flight_data()
	check_near(data.height / unit, 160, 1, "the height")
	check_near(data.air_speed / unit, 45, 0.3, "the speed")
	var throttle = aircraft.get_node("Pilot").get_flown_throttle()
	check(throttle > 0.5 and throttle < 0.95, "the throttle is %s" % throttle)
	if axes == 3:
		check_near(data.heading, 2.5, 0.03, "the heading")
		check_near(banks.max(), 0.4, 0.06, "the steepest bank")


func test_the_assist_pulls_no_more_than_its_limit():
	for limit in [0, 4]:
		var glider = add_glider({linear_velocity = side(110, 0)})
		var settings = {
			assist_enabled = true, assist_direction = side(0, 1), assist_max_load = limit
		}
		add("GliderPilot", settings, glider)
		await wait(0.7)
		var velocities = await trace(2, func(): return glider.linear_velocity / unit)
		var loads = []
		for i in velocities.size() - 1:
			var felt = (velocities[i + 1] - velocities[i]) / step() + side(0, 9.8) / unit
			loads.append(
				felt.slide(velocities[i].lerp(velocities[i + 1], 0.5).normalized()).length() / G0
			)
		note("limit %d: %.1f g" % [limit, loads.max()])
		check(loads.max() > 8 if limit == 0 else absf(loads.max() - 4) < 0.4, "%s g" % loads.max())
