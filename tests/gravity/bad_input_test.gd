extends "res://support/test_case.gd"
## Bad input gets one clear message, and the last good state stays.

const MAY_BE_ENDLESS = ["influence_radius", "far_distance"]
const NEVER_NEGATIVE = [
	"radius",
	"surface_gravity",
	"gm",
	"falloff",
	"core_exponent",
	"influence_radius",
	"influence_fade",
	"orbit_radius",
	"orbit_eccentricity",
	"orbit_period",
	"blend",
]


func test_every_number_refuses_nonsense():
	add_system()
	var ship = add_orbiter(moon, 40)
	for node in [field, moon]:
		for property in ClassDB.class_get_property_list(node.get_class(), true):
			if property.type != TYPE_FLOAT:
				continue
			var values = [NAN, -INF, 1e300]
			values += [] if property.name in MAY_BE_ENDLESS else [INF]
			values += [-1.0] if property.name in NEVER_NEGATIVE else []
			for value in values:
				check_refused(node, property.name, value)
	check_refused(field, "mode", 2)
	check_refused(moon, "well_edge", -1)
	check_refused(moon, "radius", 0)
	check_refused(moon, "orbit_eccentricity", 1)
	expect_message("Sun: position cannot be NAN")
	sun.position = vec(NAN, 0)
	check_near(await radius_range(ship, moon, 10), Vector2(40, 40), 0.05, "the orbit goes on")


func test_calls_refuse_nonsense():
	add_system()
	var ship = add_orbiter(planet, 200)
	var stray = make("RigidBody", {name = "Stray"})
	var loose = make("GravityBody", {name = "Loose"})
	var refusals = {
		"put_in_orbit: ship is null": func(): field.put_in_orbit(null),
		"Stray is not in this field's world": func(): field.put_in_orbit(stray),
		"Loose is not in this field's world": func(): field.put_in_orbit_around(ship, loose),
		"velocity cannot be INF": func(): field.set_relative_velocity(ship, vec(INF, 0), null),
		"periapsis cannot be -1": func(): field.put_in_elliptical_orbit(ship, -1, 5, null),
		"apoapsis cannot be NAN": func(): field.put_in_elliptical_orbit(ship, 5, NAN, null),
		"get_gravity_at: point cannot be NAN": func(): field.get_gravity_at(vec(NAN, 0)),
		"get_gravity_at_points: point": func(): field.get_gravity_at_points([vec(INF, 0)]),
		"get_position_at: time cannot be INF": func(): planet.get_position_at(INF),
		"Loose: get_velocity: This node is not in the scene tree": func(): loose.get_velocity(),
	}
	for text in refusals:
		expect_message(text)
		refusals[text].call()
	check_near(await radius_range(ship, planet, 10), Vector2(200, 200), 0.05, "the orbit goes on")
	stray.free()
	loose.free()


func test_a_ship_at_a_planets_centre_stays_there():
	add_lone_planet()
	var ship = add_ship(vec(0, 0), {name = "Mole"})
	expect_message("Mole is at the very centre of the body")
	field.put_in_orbit(ship)
	await ticks(30)
	check_equal(ship.global_position, vec(0, 0), "its position")


func test_a_moon_inside_its_planet_warns_once():
	add_system()
	moon.orbit_radius = 90
	expect_message(
		"Moon's orbit (radius 90) lies inside Planet (radius 100). Raise orbit_radius above 120."
	)
	var ship = add_ship(moon.global_position)
	await ticks(10)
	planet.day_length = 50
	await ticks(10)
	check(ship.global_position.is_finite(), "a finite position")
	expect_message("Planet: influence_radius (50) ends under the surface")
	planet.influence_radius = 50
	await ticks(10)


func test_absurd_gravity_puts_no_nan_into_a_ship():
	add_lone_planet()
	planet.surface_gravity = 1e12
	var ship = add_ship(vec(100, 0), {gravity_scale = 1e20, name = "Doomed"})
	expect_message("Doomed: Gravity here is too strong")
	await ticks(10)
	check(ship.global_position.is_finite() and ship.linear_velocity.is_finite(), "finite")


func test_the_4097th_body_is_refused():
	add_lone_planet()
	for i in 4095:
		add("GravityBody", {radius = 1, orbit_radius = 1000 + i}, planet)
	expect_message("Straw: A world holds at most 4096 gravity bodies")
	add("GravityBody", {name = "Straw", position = vec(200, 0)})
	await ticks(2)
	check_near(field.get_gravity_at(vec(200, 0)), vec(-2.5, 0), 1e-6, "it does not pull")


func test_only_jolt_warns_of_its_speed_cap_and_only_once():
	for launched in [true, false]:
		add_lone_planet()
		if engine == JOLT:
			expect_message("physics/jolt_physics_3d/limits/max_linear_velocity")
		var ships = range(20).map(func(_i): return add_ship(vec(1000, 0)))
		for ship in ships:
			if launched:
				field.set_relative_velocity(ship, vec(900, 0), null)
			else:
				ship.constant_force = vec(2000, 0)
		await ticks(60)
		check_equal(ships[0].linear_velocity.x > 501, engine != JOLT, "over 500 m/s")
		get_children().map(func(child): child.free())


func test_the_clock_stops_at_the_end_of_its_range():
	add_system()
	field.time = 1e12
	await ticks(5)
	check_equal(field.time, 1e12, "the time")
	var late = add("GravityBody", {radius = 20, position = vec(400, 0)}, planet)
	check_near(late.global_position - planet.global_position, vec(400, 0), 0.01, "a new body")
