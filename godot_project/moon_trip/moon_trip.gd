class_name MoonTrip
extends Mission
## Take off from a spinning planet, orbit it, land on its moon, get out and walk.

const ORBIT_HEIGHT := 110.0

var planet: GravityBody3D
var moon: GravityBody3D
var crates: Array[RigidBody3D] = []


func _build() -> void:
	add_child(field)
	var sun := Lands.add_body(field, "Sun", 500, 60)
	planet = Lands.add_body(sun, "Bramble", 200, 8, 14_000)
	planet.orbit_phase = 2.5
	planet.day_length = 400
	Lands.add_ball(planet, planet.radius, Lands.GRASS)
	Lands.strew(planet, planet.radius, Props.cone(3, 0, 12, 7), Color(0.16, 0.4, 0.26), 900)
	moon = Lands.add_body(planet, "Pippin", 45, 2.5, 1100)
	moon.day_length = 200
	Lands.add_ball(moon, moon.radius, Lands.DUST)
	Lands.strew(moon, moon.radius, Props.cone(0.7, 0.3, 0.7, 5), Lands.DUST[0], 300)

	begin(sun, planet, _make_lander(), planet.radius + 1.6)
	heavens.show_air(planet, 14)
	for level in 3:
		_add_crate(Vector3(planet.radius, -9, -6).normalized() * (planet.radius + 0.5 + level))
	add_goal(
		"Take off, and reach an orbit above 100 m",
		autopilot.is_in_orbit.bind(planet, 100),
		autopilot.climb.bind(planet, ORBIT_HEIGHT)
	)
	add_goals_on(moon, "Fly to the moon")
	ending = "One small step. The crates at home are where you left them."


func _make_lander() -> Spacecraft:
	var lander := Spacecraft.new()
	lander.mass = 900
	var feet := BoxShape3D.new()
	feet.size = Vector3(3.2, 2.6, 3.2)
	Props.add_collider(lander, feet, Vector3.DOWN * 0.3)
	Props.add(lander, Props.cone(1.3, 1.3, 0.9, 8), Color(0.92, 0.7, 0.25), Vector3.DOWN * 0.45)
	Props.add_blob(lander, Vector3(2.3, 2.5, 2.3), Aircraft.WHITE, Vector3.UP * 0.6)
	for side in 4:
		var out := Vector3(1, 0, 1).rotated(Vector3.UP, side * PI / 2)
		var leg := Props.add(lander, Props.cone(0.07, 0.1, 1.5), Color.DIM_GRAY, out * 1.15)
		leg.transform = Lands.standing_at(Vector3.UP * 2 - out).orthonormalized()
		leg.position = out * 1.15 + Vector3.DOWN
		Props.add(
			lander, Props.cone(0.35, 0.2, 0.12), Aircraft.JACKET, out * 1.45 + Vector3.DOWN * 1.55
		)
		var pane := out.rotated(Vector3.UP, PI / 4) * 0.68 + Vector3.UP * 0.9
		Props.add_blob(lander, Vector3.ONE * 0.6, Color(0.15, 0.3, 0.45), pane)
	lander.add_flame(Vector3.DOWN * 0.9, Vector3.UP, 3.5)
	return lander


func _add_crate(offset: Vector3) -> void:
	var crate := RigidBody3D.new()
	crate.mass = 40
	Props.add_solid_box(crate, Vector3.ONE, Lands.SAND[crates.size() % 2])
	crate.transform = planet.global_transform * Lands.standing_at(offset)
	add_child(crate)
	field.put_on_ground(crate, planet)
	crates.append(crate)
