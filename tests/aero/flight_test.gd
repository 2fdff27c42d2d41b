extends "res://support/test_case.gd"
## The reference glider, beside the trim and the modes that linear algebra gives its strips.

var trim = 22.80 if axes == 2 else 23.67
var glide = 22.2 if axes == 2 else 21.4


## The mean velocity over whole phugoids, and their period.
func _measure(velocity):
	await wait(8)
	var velocities = await trace(62, func(): return seen(velocity.call()))
	var period = period_of(velocities.map(func(it): return it.length()))
	var whole = velocities.slice(-roundi(4 * period))
	var mean = whole.reduce(func(sum, it): return sum + it) / whole.size()
	return {mean = mean, period = period * step()}


func _energy(body):
	var turning = body.inertia * body.angular_velocity * body.angular_velocity / unit / unit
	if axes == 3:
		var spin = body.angular_velocity * body.global_basis
		turning = spin.dot(body.inertia * spin)
	var moving = body.linear_velocity.length_squared() / unit / unit
	return (turning + body.mass * moving) / 2 + body.mass * 9.8 * seen(body.global_position).y


func test_hands_off_at_three_tick_rates():
	for rate in [30, 60, 144]:
		Engine.physics_ticks_per_second = rate
		var glider = add_glider({linear_velocity = side(trim + 0.4, -1.1)})
		var found = await _measure(func(): return glider.linear_velocity)
		var figures = [rate, found.mean.length(), -found.mean.aspect(), found.period]
		note("%d Hz: %.2f m/s, glide ratio %.2f, phugoid %.2f s" % figures)
		check_near(figures[1], trim, 0.02 * trim, "speed")
		check_near(figures[2], glide, 0.02 * glide, "glide ratio")
		check_near(figures[3], 14.7, 0.05 * 14.7, "phugoid")
		glider.free()


func test_downwash_slows_the_trim_toward_the_lattices():
	var glider = add_glider({linear_velocity = side(19.5, -1)})
	glider.get_node("Tail").downwash_from = glider.get_node("Wing")
	var speed = (await _measure(func(): return glider.linear_velocity)).mean.length()
	note("%.2f m/s; the lattice has 19.0 in 3D" % speed)
	check_near(speed, 19.0 * trim / 23.67, 1.9, "speed")


func test_random_controls_add_no_energy():
	seed(3)
	for row in [[1.0, 0.001], [0.01, 0.02]]:
		var glider = add_glider({}, row[0])
		var pilot = add("GliderPilot", {}, glider)
		var energies = []
		for turn in 60:
			for input in ["pitch", "roll", "yaw"]:
				pilot.set(input, randf_range(-1, 1))
			energies += await trace(randf_range(0.05, 1), _energy.bind(glider))
		var least = INF
		var rise = 0.0
		for energy in energies:
			least = minf(least, energy)
			rise = maxf(rise, (energy - least) / energies[0])
		note("weight %s: the greatest rise is %.4f %%" % [row[0], 100 * rise])
		check(rise <= row[1] and is_finite(energies[-1]), "energy rose by %s" % rise)
		glider.free()


func test_a_light_glider_settles():
	var glider = add_glider({}, 0.01)
	await wait(30)
	check_near(seen(glider.linear_velocity).length(), trim / 10, trim / 500, "speed")


func test_it_stalls_and_recovers_by_itself():
	var glider = add_glider()
	var pilot = add("GliderPilot", {pitch = 1}, glider)
	var stalls = await trace(6, glider.get_node("Wing").is_stalled)
	check(stalls.has(true), "full back stick stalls it")
	pilot.pitch = 0
	await wait(15)
	var speeds = await trace(44.1, func(): return seen(glider.linear_velocity).length())
	check(not glider.get_node("Wing").is_stalled(), "it flies again")
	check_near(
		speeds.reduce(func(sum, it): return sum + it) / speeds.size(), trim, 0.1 * trim, "speed"
	)


func test_it_climbs_in_an_updraught():
	var place = {position = side(0, -500), radius = 1e4 * unit, height = 1e4 * unit}
	add("WindZone", place.merged({kind = 1, speed = 2 * unit}))
	var glider = add_glider({linear_velocity = side(trim + 0.3, 0.9)})
	var climb = (await _measure(func(): return glider.linear_velocity)).mean.y
	note("%.3f m/s" % climb)
	check_near(climb, 2 - trim / sqrt(1 + glide * glide), 0.02, "climb")


func test_it_trims_the_same_on_a_moving_spinning_planet():
	field = add("CozyGravityField")
	sun = add("GravityBody", {radius = 1000 * unit, surface_gravity = 0}, field)
	var rail = {orbit_radius = 2e4 * unit, orbit_period = TAU * 200, day_length = 4000}
	var size = {
		radius = 1e4 * unit, surface_gravity = 9.8 * 1.02 * 1.02 * unit, influence_radius = INF
	}
	planet = add("GravityBody", rail.merged(size), sun)
	sun.position = -planet.global_position - vec(0, 1.02e4) * unit * (-1 if axes == 2 else 0)
	var air = add_uniform_air({}, planet)
	var start = planet.global_position + side(0, 1.02e4)
	if axes == 3:
		planet.axial_tilt = PI / 2
	var glider = add_glider({position = start})
	glider.linear_velocity = air.get_flow_at(start) + side(trim + 0.4, -1.1)
	check_near(planet.get_velocity().length(), 100 * unit, 1e-3 * unit, "the planet's speed")
	var through_air = func():
		var up = (glider.global_position - planet.global_position).normalized()
		var velocity = field.get_relative_velocity(glider, planet) + planet.get_velocity()
		velocity -= air.get_flow_at(glider.global_position)
		return side(velocity.slide(up).length(), velocity.dot(up)) / unit
	var mean = (await _measure(through_air)).mean
	note("%.2f m/s, glide ratio %.2f" % [mean.length(), -mean.aspect()])
	check_near(mean.length(), trim, 0.02 * trim, "speed")
	check_near(-mean.aspect(), glide, 0.02 * glide, "glide ratio")
