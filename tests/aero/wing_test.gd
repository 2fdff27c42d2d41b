extends "res://support/test_case.gd"
## One wing: the wind tunnel, its instruments, its options and its picture.


## Lift and drag coefficients, and in 3D that of the roll to the right.
func _tunnel(wing, attack, slip = 0.0, roll_rate = 0.0):
	var velocity = side(cos(attack), -sin(attack)) * cos(slip)
	var spin = 0.0
	if axes == 3:
		velocity.x = sin(slip)
		spin = Vector3.FORWARD * roll_rate * 2 / wing.span
	var result = wing.sample(velocity, spin, 2 * unit * unit / wing.get_area())
	var force = seen(result.force).rotated(attack)
	return Vector3(force.y, -force.x, -result.torque.z / wing.span if axes == 3 else 0.0)


## A body too heavy for any force to change its motion.
func _add_mount(velocity, properties = {}):
	var plain = {mass = 1e9, gravity_scale = 0, lock_rotation = true, linear_velocity = velocity}
	return add("RigidBody", plain.merged(properties))


func test_six_wings_agree_with_a_vortex_lattice():
	var worst = Vector2.ZERO
	for row in [
		[6, 1, {}, 4.21, -0.440],
		[8, 4 / PI, {planform = 0}, 4.80, -0.474],
		[12, 1.25, {taper = 0.6}, 5.15, -0.588],
		[12, 1.25, {taper = 0.6, dihedral = deg_to_rad(5)}, 5.13, -0.596],
		[6, 1, {sweep = deg_to_rad(35)}, 3.70, -0.407],
		[2, 2, {planform = 2}, 2.20, -0.152],
	]:
		var wing = add_wing(self, row[0], row[1], row[2])
		var slope = _tunnel(wing, 0.03).x / 0.03 / row[3]
		var damping = _tunnel(wing, 0, 0, 0.01).z / 0.01 / row[4] if axes == 3 else 1.0
		check_near(slope, 1, 0.08, "lift slope")
		check_near(damping, 1, 0.13, "roll damping")
		worst = worst.max(Vector2(slope - 1, damping - 1).abs() * 100)
		if axes == 3 and wing.dihedral:
			var effect = _tunnel(wing, deg_to_rad(5), 0.01).z / 0.01 / -0.085
			note("dihedral effect: %.1f %% off" % (100 * effect - 100))
			check_near(effect, 1, 0.05, "dihedral effect")
	note("at worst, lift slope %.1f %% off, roll damping %.1f %%" % [worst.x, worst.y])


func test_sideslip_and_signs():
	var wing = add_wing(self, 6, 1)
	check_near(wing.get_area(), 6 * unit * unit, 1e-9, "area")
	wing.flap = 0.1
	check(_tunnel(wing, 0).x > 0.1, "a positive flap adds lift")
	var torque = wing.sample(side(10, 0), pitched(0.0), AIR).torque
	check(torque > 0 if axes == 2 else torque.x < 0, "and pitches the nose down")
	if axes == 3:
		wing.flap = 0
		check_near(_tunnel(wing, 0.1, PI / 6).x / _tunnel(wing, 0.1).x, 0.75, 1e-5, "30° of slip")
		wing.sweep = 0.6
		check_near(wing.sample(side(20, -2), Vector3.ZERO, AIR).force.x, 0, 1e-6, "side force")
		wing.aileron = 0.1
		check(_tunnel(wing, 0).z > 0.01, "a positive aileron rolls right")


func test_instruments_are_right_before_any_tick():
	var body = _add_mount(side(20, 0), {rotation = pitched(0.04)})
	var wing = add_wing(body, 8, 4 / PI, {planform = 0, rotation = pitched(0.06)})
	var lift = 4.906 * 0.1
	var pressure = 0.5 * AIR * 400 * 8
	check_near(wing.get_angle_of_attack(), 0.1, 1e-6, "angle of attack")
	check_near(seen(wing.get_lift()), Vector2(0, lift * pressure), 0.5, "lift")
	var drag = (0.01 + lift * lift / (8 * PI)) * pressure
	check_near(seen(wing.get_drag()), Vector2(-drag, 0), 0.05, "drag")
	check_near(seen(wing.get_air_velocity()), Vector2(20, 0), 1e-4, "air velocity")
	check(not wing.is_stalled(), "not stalled at 6°")
	wing.rotation = pitched(0.3)
	check(wing.is_stalled(), "stalled at 19°")
	wing.rotation = pitched(0.06)
	add("FluidOcean", {position = side(0, 10)})
	check_near(seen(wing.get_lift()).y / (lift * pressure), 1000 / AIR, 0.5, "under water")
	wing.enabled = false
	check_equal(wing.get_lift(), side(0, 0), "switched off")


func test_a_wing_follows_its_airfoil():
	var airfoil = GliderAirfoil.new()
	var wing = add_wing(self, 1000, 1, {airfoil = airfoil})
	check_equal(_tunnel(wing, 0.1), _tunnel(add_wing(self, 1000, 1), 0.1), "untouched is as none")
	airfoil.polar_text = "alpha cl cd\n-10 -0.6 0.02\n10 1.4 0.02\n14 1.0 0.1"
	check_near(_tunnel(wing, 0), Vector3(0.4, 0.02, 0), 0.002, "after a change of the resource")
	wing.airfoil = null
	check_near(_tunnel(wing, 0).x, 0, 1e-9, "without it again")


func test_a_scaled_or_mirrored_wing():
	var body = _add_mount(side(20, -2))
	var holder = add("Node", {}, body)
	var wing = add_wing(holder, 6, 1)
	var twin = add_wing(body, 6 if axes == 2 else 12, 2)
	holder.scale *= 2
	check_near(wing.get_lift(), twin.get_lift(), 1e-5 * twin.get_lift().length(), "scaled")
	var lift = seen(twin.get_lift())
	holder.scale *= Vector2(-1, 1) if axes == 2 else Vector3(1, 1, -1)
	body.linear_velocity = side(-20, -2)
	check_near(seen(wing.get_lift()), lift * Vector2(-1, 1), 1e-5 * lift.y, "facing back")


func test_ground_effect_follows_mccormick():
	add_floor()
	var body = _add_mount(side(20, -1e-6), {position = side(0, 0.5)})
	add("CollisionShape", {shape = box_shape(2, 0.1, 2), position = side(0, -0.2)}, body)
	var settings = {rotation = pitched(0.1), zero_lift_drag = 0, span_efficiency = 1}
	var free = add_wing(body, 8, 1, settings)
	var low = add_wing(body, 8, 1, settings.merged({ground_effect = true}))
	await ticks(3)
	var induced = func(wing): return wing.get_drag().length() / wing.get_lift().length_squared()
	check_near(induced.call(low) / induced.call(free), 0.5, 0.01, "at a sixteenth of the span")
	check(low.get_lift().length() > 1.1 * free.get_lift().length(), "more lift")
	body.position = side(0, 9)
	await ticks(2)
	check_equal(low.get_lift(), free.get_lift(), "none above one span")


func test_downwash_is_twice_the_induced_angle():
	var body = _add_mount(side(20, 0))
	var wing = add_wing(body, 8, 4 / PI, {planform = 0, rotation = pitched(0.1)})
	var tail = add_wing(body, 2, 0.5, {position = side(-4, 0), downwash_from = wing})
	check_near(tail.get_angle_of_attack(), -2 * 0.4906 / (8 * PI), 1e-4, "behind the wing")
	tail.position = side(4, 0)
	check_equal(tail.get_angle_of_attack(), 0, "ahead of it")
	tail.position = side(-4, 0)
	wing.downwash_from = tail
	await ticks(3)
	wing.free()
	check_near(tail.get_angle_of_attack(), 0, 1e-6, "with it freed")
	check_equal(tail.downwash_from, null, "the named wing")


func test_a_wing_draws_itself_and_its_flap():
	var wing = add("GliderWing", {span = 6 * unit, chord = unit, taper = 1}, _add_mount(side(0, 0)))
	await get_tree().process_frame
	await get_tree().process_frame
	check_equal([wing.get_child_count(), wing.get_child_count(true)], [0, 1], "one hidden child")
	var picture = wing.get_child(0, true)
	wing.flap = 0.3
	if axes == 3:
		var box = picture.mesh.get_faces()
		check_near(Array(box).map(func(it): return it.x).max(), 3, 1e-3, "the right tip")
		check_near(Array(box).map(func(it): return it.z).max(), 0.75, 1e-3, "the trailing edge")
		check_near(picture.get_blend_shape_value(0), sin(0.3), 1e-6, "the flap")
	else:
		check_near(Array(picture.polygon).max().x, 25, 1e-3, "the leading edge")
		check_near(picture.get_child(0).rotation, -0.3, 1e-6, "the flap")
	wing.draw_self = false
	await get_tree().process_frame
	await get_tree().process_frame
	check_equal(wing.get_child_count(true), 0, "children once it is off")
