@tool
extends "res://support/editor_case.gd"
## Handles, figures and the time slider, worked with the pointer.

## Scenes that a new view shows whole are this many units wide.
var size = 100.0 if axes == 2 else 1.0


func put_small_system():
	await open_scene()
	field = put("CozyGravityField", {position = vec(3, 2) * size if axes == 2 else vec(0, 0)})
	sun = put("GravityBody", {radius = 0.5 * size, surface_gravity = size}, field)
	planet = put("GravityBody", {radius = 0.1 * size, orbit_radius = 2 * size, orbit_phase = 1}, sun)


func test_a_handle_sets_a_radius_in_one_step_of_the_history():
	await put_small_system()
	await select(sun)
	var out = vec(1, 1).normalized() * size
	var steps = history().get_history_count()
	await drag(sun.global_position + 0.5 * out, sun.global_position + 1.25 * out)
	check_near(sun.radius, 1.25 * size, 0.011, "dragged")
	check_equal(history().get_history_count(), steps + 1, "the history")
	choose("Undo")
	check_equal(sun.radius, 0.5 * size, "undone")
	await select(sun)
	await drag(sun.global_position + 0.5 * out, sun.global_position + out, MOUSE_BUTTON_RIGHT)
	check_equal(sun.radius, 0.5 * size, "cancelled")


func test_an_apsis_is_dragged_and_the_other_stays():
	await put_small_system()
	for radius in [2 * size, 0]:
		planet.orbit_radius = radius
		var text = await save()
		await select(planet)
		await drag(sun.global_position + vec(2, 0) * size, sun.global_position + vec(0, 1) * size)
		check_near(planet.orbit_radius, 1.5 * size, 0.011, "half of 1 + 2")
		check_near(planet.orbit_eccentricity, 1.0 / 3, 1e-3, "the eccentricity")
		check_near(planet.orbit_periapsis_angle, PI / 2, 1e-3, "the periapsis")
		choose("Undo")
		check(await save() == text, "undone, with an orbit_radius of %s" % radius)


func test_moving_a_planet_edits_its_orbit_and_undo_is_exact():
	await open_scene()
	put_system()
	moon.orbit_phase = 7.3
	var text = await save()
	edit(moon, "position", vec(0, -900))
	check_near(moon.position, vec(0, -900), 1e-3, "it stays where it is put")
	check_near(moon.orbit_radius, 900, 1e-3, "its radius")
	check_near(moon.orbit_phase, -PI / 2, 1e-6, "its phase")
	edit(moon, "position", vec(-500, 0))
	choose("Undo")
	check_near(moon.orbit_radius, 900, 1e-3, "one step back")
	choose("Undo")
	check_equal([moon.orbit_radius, moon.orbit_phase], [700.0, 7.3], "two steps back")
	check(await save() == text, "the scene is as it was")


func test_a_planet_has_keplers_figures():
	await open_scene()
	put_system()
	var figures = await figures_of(planet)
	check_near(float(figures["Year"]), TAU * sqrt(pow(4000, 3) / 4e7), 0.5, "its year")
	check_near(float(figures["Orbital Speed"]), sqrt(1e5 / 100), 0.05, "at its surface")
	check_near(float(figures["Escape Speed"]), sqrt(2e5 / 100), 0.05, "to escape")


func test_a_glider_and_a_boat_have_their_figures():
	await open_scene()
	var glider = adopt(add_glider())
	var figures = await figures_of(glider.get_node("Tail"))
	if axes == 3:
		check_near(float(figures["Stability Margin"]), 36, 2, "the reference glider's margin")
	var speed = float(figures["Hands Off"].get_slice(" at ", 1))
	check_near(speed / unit, 22.80 if axes == 2 else 23.67, 0.1, "its trimmed speed")
	glider.center_of_mass_mode = 1
	glider.center_of_mass = side(-1, 0)
	check("tumbles" in (await figures_of(glider))["Hands Off"], "with its mass far back")
	figures = await figures_of(adopt(add_box(1500, 5, 1, 2)))
	check_near(float(figures["Draught"]) / unit, 0.15, 1e-3, "Archimedes' depth")


func test_a_rocket_has_its_figures():
	await open_scene()
	var ship = put("RigidBody", {mass = 1000, center_of_mass_mode = 1})
	put("CozyFuelTank", {capacity = 600, fuel = 600}, ship)
	var engine = {max_thrust = 15000, specific_impulse = 300, position = side(-1, 0.25)}
	var figures = await figures_of(put("CozyThruster", engine, ship))
	check_near(float(figures["Thrust / Weight"]), 15 / 9.8, 0.01, "its thrust over its weight")
	check_near(float(figures["Thrust Offset"]) / unit, 0.25, 1e-3, "its line of thrust")
	check_near(float(figures["Delta-V"]) / unit, 2695.7, 5, "its delta-v")
	check_equal(ship.mass, 1000.0, "the stored mass")


func test_a_ship_has_its_path_before_the_game_runs():
	await open_scene()
	put_system()
	var ship = put("RigidBody", {position = vec(4200, 0)})
	var start = put("OrbitStart", {}, ship)
	var line = put("TrajectoryLine", {time_budget = 50}, ship)
	check_near(float((await figures_of(ship))["Period"]), LAP, 0.05, "its period")
	check(line.get_points().size() > 16, "its line")
	for point in line.get_points():
		check_near(point.distance_to(planet.global_position), 200, 0.01, "on a circle")
	start.opposite_radius = 150
	check_near(float((await figures_of(start))["Periapsis"]), 150, 0.5, "an ellipse")
	check_equal(ship.linear_velocity, vec(0, 0), "the ship is left alone")


func test_the_time_slider_moves_pictures_and_no_node():
	await put_small_system()
	var picture = put("MeshInstance", {mesh = BoxMesh.new()}, planet)
	picture.scale = (Vector2.ONE if axes == 2 else Vector3.ONE) * 0.3 * size
	picture.set("modulate", Color.MAGENTA)
	if axes == 3:
		picture.material_override = StandardMaterial3D.new()
		picture.material_override.albedo_color = Color.MAGENTA
		picture.material_override.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	var text = await save()
	var version = history().get_version()
	await frames(30)
	await select(field)
	var year = TAU * sqrt(pow(2 * size, 3) / sun.gm)
	check_near(time_slider().max_value, year, 1, "it spans the year")
	for share in [0.5, 0.0]:
		time_slider().value = share * year
		await frames(4)
		var angle = 1 + share * TAU
		var place = sun.global_position + vec(cos(angle), sin(angle)) * 2 * size
		if DisplayServer.get_name() != "headless":
			RenderingServer.force_draw()
			var pixel = view().get_texture().get_image().get_pixelv(on_screen(place))
			check(pixel.r > 0.7 and pixel.g < 0.3, "the planet is drawn %s of a year on" % share)
		check(await save() == text, "a save changes no byte")
	check_equal(history().get_version(), version, "the history")
