extends "res://support/test_case.gd"
## The stick, the assist, and the hang glider.


func test_the_stick_reaches_the_right_surfaces():
	var glider = add_glider()
	var pilot = add("GliderPilot", {pitch = 1}, glider)
	var wing = glider.get_node("Wing")
	var tail = glider.get_node("Tail")
	tail.flap = 0.1
	check_near(
		tail.get_flap_deflection(), 0.1 - deg_to_rad(25), 1e-6, "the elevator, with its trim"
	)
	check_equal(wing.get_flap_deflection(), 0, "the wing's flap")
	tail.control_travel = 0
	check_near(tail.get_flap_deflection(), 0.1, 1e-9, "a tail that is left alone")
	glider.free()

	var inputs = {pitch = pitched(1.0), roll = Vector3.FORWARD, yaw = Vector3.DOWN}
	for input in inputs.keys().slice(0, 1 if axes == 2 else 3):
		glider = add_glider()
		pilot = add("GliderPilot", {input: 5.0}, glider)
		await wait(0.25)
		var spin = glider.angular_velocity
		var along = spin * inputs[input] if axes == 2 else spin.dot(inputs[input])
		check(along > 0.03 and along > 0.8 * size_of(spin), "%s gives %s" % [input, spin])
		check_equal(pilot.get_stick().length(), 1, "the stick stops at 1")


func test_the_assist_flies_a_loop():
	var glider = add_glider({linear_velocity = side(55, 0)})
	var pilot = add("GliderPilot", {assist_enabled = true}, glider)
	var path = {turned = 0.0, was_inverted = false}
	var lead = func():
		path.turned += angle_difference(path.turned, seen(glider.linear_velocity).angle())
		var ahead = minf(path.turned + 1, TAU)
		pilot.assist_direction = side(cos(ahead), sin(ahead))
		path.was_inverted = path.was_inverted or absf(pitch_of(glider)) > 3.1
		check(not glider.get_node("Wing").is_stalled(), "no stall")
	await wait(12, lead)
	check_near(path.turned, TAU, 0.05, "the turn of its path")
	check(path.was_inverted, "it went over the top")


func test_the_assist_rolls_or_flies_inverted():
	var direction = side(1, -0.15)
	var glider = add_glider({linear_velocity = side(45, -6), rotation = pitched(0.0)})
	var pilot = add("GliderPilot", {assist_enabled = true, assist_direction = direction}, glider)
	if axes == 2:
		direction = side(-1, -0.15)
		pilot.assist_direction = direction
		await wait(15)
		check(absf(pitch_of(glider)) > 2.5, "it is on its back")
	else:
		var roll = {angle = 0.0}
		var lead = func():
			var up = glider.global_basis.y
			roll.angle += angle_difference(roll.angle, atan2(up.x, up.y))
			pilot.assist_up = Vector3.UP.rotated(Vector3.FORWARD, minf(roll.angle + 1.2, TAU))
			check_equal(glider.get_node("Fin").get_flap_deflection(), 0, "the rudder")
		await wait(15, lead)
		check_near(roll.angle, TAU, 0.05, "a whole roll")
	check_near(absf(glider.linear_velocity.angle_to(direction)), 0, 0.03, "off course")


func test_the_assist_has_no_force_of_its_own():
	var asked = {assist_enabled = true, assist_direction = side(0, 1)}
	var glider = add_glider()
	var twin = add_glider()
	add("GliderPilot", asked, glider)
	for wing in glider.find_children("", "GliderWing%dD" % axes, false, false):
		wing.control_travel = 0
	await wait(5)
	check_equal(glider.global_transform, twin.global_transform, "with no surface to move")


func test_a_hang_glider_follows_its_weight():
	var speeds = []
	for pitch in [-0.5, 0.0]:
		var inertia = 110.0 * unit * unit if axes == 2 else Vector3(110, 230, 240)
		var body = add("RigidBody", {mass = 110, inertia = inertia, linear_velocity = side(14, -1)})
		var sail = {taper = 0.4, sweep = 0.45, twist = -0.2, zero_lift_drag = 0.03}
		add_wing(body, 10, 2.2, sail.merged({position = side(0.75, 1.1), rotation = pitched(0.2)}))
		var pilot = add("GliderPilot", {steering = 1, pitch = pitch}, body)
		await wait(40)
		check_near(seen(pilot.get_weight_offset()), Vector2(-0.4 * pitch, 0), 1e-4, "the swing")
		check_equal(body.get_child(0).get_flap_deflection(), 0, "the flap")
		speeds.append(seen(body.linear_velocity).length())

		# The same craft, with its centre of mass really moved, must fly at that speed too.
		pilot.free()
		body.center_of_mass_mode = body.CENTER_OF_MASS_MODE_CUSTOM
		body.center_of_mass = side(-0.7 * 0.4 * pitch, 0)
		await wait(10)
		check_near(seen(body.linear_velocity).length(), speeds[-1], 0.02 * speeds[-1], "speed")
		body.free()
	check(speeds[0] > 1.1 * speeds[1], "weight forward is faster: %s" % [speeds])
