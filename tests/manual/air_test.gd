extends "res://support/manual_case.gd"
## The snippets on wings, hulls and airfoils.

const AXES = 3


func test_a_first_glider_and_its_assist():
	var scene = build(block("flight", 1))
	var glider = scene.get_child(0)
	add_child(scene)
	await seconds(60)
	var ratio = -glider.position.z / -glider.position.y
	check(ratio > 18 and ratio < 30, "it glides like a sailplane, at %s to one" % ratio)
	var target = add("Node", {position = glider.position + Vector3(1000, -400, 0)})
	var aim = (target.position - glider.position).normalized()
	run_lines(block("flight", 2), {pilot = part(scene, "GliderPilot3D"), target = target}, glider)
	await seconds(25)
	check(glider.linear_velocity.normalized().dot(aim) > 0.95, "it flies toward the target")
	check(glider.basis.y.y < -0.5, "on its back")


func test_a_hero_with_a_glider():
	var scene = build(block("flight", 3))
	var hero = scene.get_child(0)
	part(scene, "CollisionShape3D").shape = make("CapsuleShape", {radius = 0.25, height = 1.8})
	var fall = "func _physics_process(delta):\n\tvelocity += get_gravity() * delta\n\tmove_and_slide()"
	run_lines(fall, {}, hero)
	add_child(scene)
	await seconds(2)
	check(hero.velocity.y < -15, "it falls with the wing closed")
	part(scene, "GliderWing3D").enabled = true
	await seconds(40)
	check(-hero.velocity.z > -4 * hero.velocity.y, "it glides, at %s" % hero.velocity)


func test_a_first_boat_and_its_waves():
	var scene = build(block("fluids", 1))
	var boat = part(scene, "RigidBody3D")
	part(scene, "CollisionShape3D").shape = box_shape(2, 0.5, 2)
	add_child(scene)
	await seconds(5)
	check_near(
		part(scene, "FluidHull3D").get_submerged_fraction(), 0.5, 0.01, "the share under water"
	)
	run_lines(block("fluids", 2), {ocean = scene.get_child(0), material = ShaderMaterial.new()})
	await seconds(10)
	var heights = await trace(PI, func(): return boat.position.y)
	check_near(heights.max() - heights.min(), 0.6, 0.1, "its rise and fall")


func test_an_airfoil_and_its_message():
	DirAccess.make_dir_absolute("res://polars")
	var polar = "alpha cl cd\n0 0.25 0.01\n10 1.25 0.02\n"
	FileAccess.open("res://polars/naca2412.pol", FileAccess.WRITE).store_string(polar)
	FileAccess.open("res://polar.txt", FileAccess.WRITE).store_string(polar.replace("1.25", "x"))
	var airfoil = run_lines(block("airfoils", 1)).airfoil
	expect_message(block("airfoils", 2).strip_edges())
	airfoil.load_polar("res://polar.txt")
	check_near(airfoil.get_lift_coefficient(deg_to_rad(5)), 0.75, 1e-6, "the lift at 5°")
	for path in ["polars/naca2412.pol", "polars", "polar.txt"]:
		DirAccess.remove_absolute("res://" + path)
