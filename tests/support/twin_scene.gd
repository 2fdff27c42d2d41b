extends "res://support/aboard_kit.gd"
## A level with every kind of body, and the means to compare it with an undisturbed twin.
##
## The twin is an earlier run of the same level, recorded on each tick. Lengths are in metres.

## What the manual promises after a load. A flying ship that misses one step is 0.2 m off or more,
## and one that misses a tick of gravity drifts 0.02 m or more in each second.
const TOLERANCE = 0.01
const FRAME_SETTINGS = ["no anchor", "anchor", "rotating anchor", "focus"]
const FAR_DISTANCE = 3000.0
## Long enough for all that stands on the ground to settle.
const SETTLING_TICKS = 90

var level


## The bodies of the level, by their nodes' names. To add a kind of body, add an entry.
##
## `add` builds the body and returns it. `place` gives a vector that must match the twin's at the
## same reading of `clock`, which is the field's unless another is given. `axes` keeps the body to
## one dimension. `without` lists the disturbances that it is known not to go through, and
## `tolerance` replaces TOLERANCE.
func body_kinds():
	# With or without this addon, a joint of Godot Physics divides by the length of the step, and is
	# lost when its bodies are disabled.
	var pair_limits = [] if engine == JOLT else ["zero speed", "disabled"]
	return {
		Orbiter = {add = _add_orbiter, place = true_place},
		Pair = {add = _add_pair, place = _centre_and_gap, without = pair_limits},
		FarShip = {add = _add_far_ship, place = true_place},
		ZoneShip = {add = _add_zone_ship, place = true_place},
		Rocket = {add = _add_rocket.bind(false), place = true_place},
		# Its autopilot starts anew after a load or a return, so its nose differs a little for a moment.
		SteeredRocket = {add = _add_rocket.bind(true), place = true_place, tolerance = 0.02},
		Crate = {add = _add_crate, place = place_of},
		FarLander = {add = _add_far_lander, place = _place_on.bind("Outpost")},
		HillCrate = {add = _add_on_hills.bind(false), place = _place_on.bind("Hills"), axes = 3},
		HillWalker = {add = _add_on_hills.bind(true), place = _place_on.bind("Hills"), axes = 3},
		Vehicle = {add = _add_vehicle, place = place_of, axes = 3},
		Walker = {add = _add_walker.bind("CharacterBody", 1.0), place = place_of},
		RigidWalker = {add = _add_walker.bind("RigidBody", 2.0), place = place_of},
		# In flight it stops a warp, and a far ship has no lift. Its path depends a little on the
		# frame and the step. Without lift for one tick, it would be 0.09 m off a second later.
		Glider = {add = _add_glider, place = place_of, without = ["warp", "far"], tolerance = 0.04},
		Aircraft =
		{add = _add_aircraft, place = place_of, without = ["warp", "far"], tolerance = 0.04},
		ParkedGlider = {add = _add_parked_glider, place = place_of},
		# It bobs by 0.014 m, which under warp goes on at the game's own pace.
		Boat = {add = add_boat, place = _place_on.bind("Planet/Moon"), tolerance = 0.015},
		SeaBoat =
		{
			# The water moves this and the log by drag, which depends a little on the step.
			add = _add_sea_boat.bind(0),
			place = _place_on.bind("Planet/Isle"),
			without = ["warp", "far"],
			tolerance = 0.02
		},
		FarSeaBoat =
		{
			# A far boat waits where it is, so it stays only within the height of the waves. A warp
			# would wait for them to calm, and so never start within a short disturbance.
			add = _add_sea_boat.bind(1),
			place = _place_on.bind("Planet/Isle"),
			without = ["warp"],
			tolerance = 0.6
		},
		PondBoat = {add = _add_pond_boat, place = place_of, tolerance = 0.015},
		Log = {add = _add_log, place = place_of, without = ["warp", "far"], tolerance = 0.02},
		# It lifts more than it weighs, and a load in idle time makes up for no more than its weight.
		Biplane =
		{add = _add_biplane, place = place_of, without = ["warp", "far"], tolerance = 0.06},
		Jumper = {add = _add_jumper, place = place_of, without = ["warp", "far"], tolerance = 0.04},
		Cabin = {add = _cabin, place = true_place},
		Cargo = {add = _add_in_cabin.bind("crate"), place = _place_in_cabin},
		Spanner = {add = _add_in_cabin.bind("spanner"), place = _place_in_cabin},
		Crew = {add = _add_in_cabin.bind("walker"), place = _place_in_cabin},
		Spacewalker = {add = _add_spacewalker, place = true_place},
		SurfaceBox = {add = _add_surface_box, place = _place_on_surface, axes = 2},
		FastBody = {add = _add_fast_body, place = _event_of, clock = _spacetime_clock},
	}


## The names of the kinds that belong in this dimension, and can go through these disturbances.
func kinds_for(disturbances = []):
	var kinds = body_kinds()
	var fits = func(title):
		var is_ruled_out = kinds[title].get("without", []).any(disturbances.has)
		return kinds[title].get("axes", axes) == axes and not is_ruled_out
	return kinds.keys().filter(fits).map(func(title): return String(title))


## Builds `level`, with these kinds of body.
func add_level(titles, parent = self, motion = 0):
	unit = metre
	level = make("Node", {name = "Level", process_mode = PROCESS_MODE_PAUSABLE})
	parent.add_child(level, true)
	add_bare_system("moving", level)
	field.far_distance = FAR_DISTANCE * metre
	field.shift_distance = 100 * metre
	add_ground(planet)
	add("FluidAtmosphere", {name = "Air", height = 60 * metre}, planet)
	add("FluidOcean", {name = "Sea", level = 2 * metre}, moon)
	var rail = {orbit_radius = 7000 * metre, orbit_phase = PI / 2, day_length = DAY}
	add_ground(add_world("Outpost", 100, 10, rail, sun))
	if axes == 2:
		add_world("Land", 100, 10, rail.merged({orbit_phase = -PI / 2}, true), sun)
	else:
		add_world("Hills", 100, 10, {orbit_radius = 6000, orbit_phase = -0.3, day_length = DAY}, sun)
	# Under n-body motion a later planet would move the others from under their bodies.
	add_world("Isle", 20, 5, {orbit_radius = 900 * metre, orbit_phase = PI, day_length = DAY}, planet)
	field.motion = motion
	for title in titles:
		body_kinds()[title].add.call().name = title


## Makes `node`, which is a level or a copy of one, the one that is measured.
func use_level(node):
	level = node
	field = level.get_node("Field")
	sun = field.get_node("Sun")
	planet = sun.get_node("Planet")
	moon = planet.get_node("Moon")


func body_named(title):
	return level.find_child(title, true, false)


## `setting` is one of FRAME_SETTINGS.
func set_frame(setting):
	field.focus = body_named("Orbiter") if setting == "focus" else null
	field.anchor_rotates = setting == "rotating anchor"
	field.anchor = planet if setting in ["anchor", "rotating anchor"] else null


## Runs the level for `count` ticks, and returns each body's clock readings and places.
func record_level(titles, count):
	var kinds = body_kinds()
	var twin = {}
	for title in titles:
		twin[title] = {times = [], places = [], node = body_named(title)}
	for tick in count:
		await frames(1)
		for title in titles:
			twin[title].times.append(kinds[title].get("clock", field.get_time).call())
			twin[title].places.append(kinds[title].place.call(twin[title].node))
	return twin


## Builds a level, records it undisturbed, and frees it.
func record_twin(titles, count, motion = 0, setting = "no anchor"):
	await frames(1)
	add_level(titles, self, motion)
	set_frame(setting)
	var twin = await record_level(titles, count)
	level.free()
	return twin


## Fails once, naming each body that is not where its twin was. Call it in idle time.
func check_against(twin, titles, what, tolerance = TOLERANCE):
	var kinds = body_kinds()
	var strays = []
	for title in titles:
		var time = kinds[title].get("clock", field.get_time).call()
		var expected = _place_at(twin[title], time)
		if expected == null:
			strays.append("%s, whose clock reads %.3f s" % [title, time])
			continue
		var error = kinds[title].place.call(body_named(title)).distance_to(expected)
		if not error <= maxf(tolerance, kinds[title].get("tolerance", 0)):
			strays.append("%s by %.3f m" % [title, error])
	check(strays.is_empty(), "%s: off its twin: %s" % [what, "; ".join(strays)])


## A scene of `root` and all that a user has put under it.
func packed(root):
	var nodes = root.get_children()
	while nodes:
		var node = nodes.pop_back()
		node.owner = root
		nodes += node.get_children()
	var scene = PackedScene.new()
	check_equal(scene.pack(root), OK, "packing")
	return scene


## A raft of 2 m³ at its waterline. `density` is a share of the water's.
func add_boat(density = 0.7):
	var boat = make("RigidBody", {mass = _scaled_mass(2000.0 * density)})
	add("CollisionShape", {shape = box_shape(2, 0.5, 2)}, boat)
	add("FluidHull", {depth = 2 * metre}, boat)
	boat.transform = moon.global_transform * spot(moon, _bearing(0), 2.25 - density / 2)
	level.add_child(boat)
	field.put_on_ground(boat, moon)
	return boat


## Null if the recording does not reach to `time`.
func _place_at(track, time):
	var next = track.times.bsearch(time)
	if next == 0 or next == track.times.size():
		return null
	var share = inverse_lerp(track.times[next - 1], track.times[next], time)
	return track.places[next - 1].lerp(track.places[next], share)


## Under warp a pair turns at the game's own pace, so its attitude is left out.
func _centre_and_gap(pair):
	var ends = pair.get_children().slice(0, 2).map(true_place)
	var centre = (ends[0] + ends[1]) / 2
	return Vector4(centre.x, centre.y, centre.z, ends[0].distance_to(ends[1]))


func _place_on(node, path):
	return place_of(node, sun.get_node(path))


func _place_on_surface(node):
	var surface = body_named("Surface")
	return Vector2(surface.get_x(node), surface.get_height(node)) / metre


func _event_of(node):
	var place = body_named("Spacetime").locate(node).position / metre
	return Vector3(place.x, place.y, node.proper_time)


func _spacetime_clock():
	return body_named("Spacetime").time


func _bearing(angle):
	return vec(cos(angle), sin(angle))


func _add_circling(body, radius, angle, parent = level):
	var ship = make_box("RigidBody", 1, {collision_mask = 0, collision_layer = 0})
	ship.position = body.global_position + _bearing(angle) * radius * metre
	parent.add_child(ship, true)
	field.put_in_orbit_around(ship, body)
	return ship


func _add_orbiter():
	return _add_circling(planet, 250, 0)


func _add_pair():
	var pair = add("Node", {}, level)
	var ships = [299, 301].map(func(radius): return _add_circling(planet, radius, PI, pair))
	# Godot makes a joint anew from where its node is, so that must go along with the ships.
	var middle = (ships[0].position - ships[1].position) / 2
	add("PinJoint", {node_a = "../../" + ships[0].name, node_b = "..", position = middle}, ships[1])
	return pair


## A crewed ship, which is made when it is first asked for.
func _cabin():
	if not level.has_node("Cabin"):
		var cabin = make_deck({name = "Cabin"})
		add_cabin(cabin)
		add_deck_gravity(cabin)
		cabin.position = planet.global_position + _bearing(2) * 400 * metre
		level.add_child(cabin)
		field.put_in_orbit(cabin)
	return level.get_node("Cabin")


func _add_in_cabin(kind):
	var pose = _cabin().global_transform
	if kind == "walker":
		return add_walker(pose.translated_local(aside(2, 1.11)))
	var body = make_box("RigidBody", 0.6 if kind == "crate" else 0.2, {mass = 5})
	body.transform = pose.translated_local(aside(-3, 0.5) if kind == "crate" else aside(5, 4.5))
	level.add_child(body)
	field.set_relative_velocity(body, field.get_relative_velocity(_cabin(), planet), planet)
	return body


func _place_in_cabin(node):
	return place_of(node, body_named("Cabin"))


func _add_spacewalker():
	var walker = add_walker(planet.global_transform * spot(planet, _bearing(1), 120))
	field.put_in_orbit(walker)
	return walker


## It burns throughout, at 0.3 m/s². One that `is_steered` holds its nose along its orbit.
func _add_rocket(is_steered):
	var ship = _add_circling(planet, 500 if is_steered else 450, 1)
	var newtons = metre / 100 if axes == 2 else 1.0
	var engine = {name = "Engine", max_thrust = 0.3 * newtons, throttle = 1, specific_impulse = 10}
	add("CozyThruster", engine, ship)
	add("CozyFuelTank", {name = "Tank", capacity = 0.5, fuel = 0.5}, ship)
	if is_steered:
		ship.rotation = facing(field.get_relative_velocity(ship, planet))
		add("CozyAutopilot", {wheel_torque = newtons * newtons, hold = 3}, ship)
	return ship


func _add_far_ship():
	return _add_circling(sun, 2500, PI)


## The zone is large enough to hold the ship throughout.
func _add_zone_ship():
	var settings = {name = "Zone", position = vec(0, -350) * metre, replaces = false}
	var zone = add("GravityZone", settings.merged({radius = 120 * metre, strength = metre}), planet)
	zone.shape = zone.SHAPE_BALL
	return _add_circling(planet, 350, -PI / 2)


func _add_crate():
	return add_crate(planet, spot(planet, _bearing(0), 0.5))


func _add_far_lander():
	var outpost = sun.get_node("Outpost")
	return add_crate(outpost, spot(outpost, _bearing(0), 0.5))


## A crate on a marker's slab, or a walker in a crater.
func _add_on_hills(is_walker):
	var hills = sun.get_node("Hills")
	if not hills.has_node("Terrain"):
		add("PlanetTerrain", {name = "Terrain", hill_height = 3, hill_width = 80}, hills)
		hills.get_node("Terrain").dig(Vector3.RIGHT, 10, 1)
		add("PlanetMarker", {name = "Base", latitude = 1}, hills).add_child(
			make_box("StaticBody", 4)
		)
	var body = add_walker(Transform3D.IDENTITY) if is_walker else make_box("RigidBody", 1)
	if not is_walker:
		level.add_child(body)
	sun.get_node("Hills/Terrain").place(body, 0 if is_walker else 1, 0, 0.92 if is_walker else 2.5)
	return body


func _add_vehicle():
	var car = make_car()
	car.transform = planet.global_transform * spot(planet, _bearing(3), 0.9)
	level.add_child(car)
	field.put_on_ground(car, planet)
	return car


func _add_walker(kind, angle):
	var walker = add_walker(planet.global_transform * spot(planet, _bearing(angle), 0.91), kind)
	if kind == "RigidBody":
		field.put_on_ground(walker, planet)
	return walker


## The mass of a body in 2D, where a metre is drawn smaller than the addon's 100 pixels.
func _scaled_mass(mass):
	return mass * (metre / 100) ** 3 if axes == 2 else mass


func _add_glider(angle = 4):
	var glider = add_glider({}, _scaled_mass(0.5))
	remove_child(glider)
	glider.transform = planet.global_transform * spot(planet, _bearing(angle), 35)
	level.add_child(glider)
	var ground = planet.get_surface_velocity(glider.position) - planet.get_velocity()
	var ahead = glider.transform * side(1, 0) - glider.position
	field.set_relative_velocity(glider, ground + 14 * ahead, planet)
	return glider


## The glider, with a propeller at full throttle.
func _add_aircraft():
	var aircraft = _add_glider(1)
	var sizes = {diameter = 0.7 * metre, blade_chord = 0.06 * metre, pitch = 0.5 * metre}
	var motor = {name = "Propeller", max_power = 3000, max_rpm = 3000, throttle = 1}
	add("CozyPropeller", sizes.merged(motor), aircraft)
	return aircraft


## The glider, with wings that feel each other.
func _add_biplane():
	var biplane = _add_glider(2.5)
	add_wing(biplane, 4, 0.6, {name = "Upper", position = side(0, 1.5), rotation = pitched(0.07)})
	for wing in biplane.find_children("", "GliderWing%dD" % axes, false, false):
		wing.biplane_effects = true
	return biplane


func _add_jumper():
	var jumper = add_crate(planet, spot(planet, _bearing(5.6), 45), {mass = _scaled_mass(20.0)})
	var chute = {position = side(0, 1), diameter = 6 * metre, is_open = true}
	add("FluidParachute", chute, jumper)
	return jumper


## A raft with added mass, at rest with its middle at this `pose` in the coordinates of `body`.
func _add_raft(body, pose):
	var raft = make(
		"RigidBody", {mass = _scaled_mass(1000.0), transform = body.global_transform * pose}
	)
	add("CollisionShape", {shape = box_shape(2, 0.5, 2)}, raft)
	add("FluidHull", {depth = 2 * metre, added_mass = 1, bob_damping = 0.5}, raft)
	level.add_child(raft)
	field.put_on_ground(raft, body)
	return raft


func _add_sea_boat(angle):
	var isle = planet.get_node("Isle")
	if not isle.has_node("Swell"):
		var waves = ClassDB.instantiate("FluidWaves")
		waves.add_wave(0.2 * metre, 25 * metre, 0, 0)
		waves.choppiness = 1
		var sea = {name = "Swell", level = 3 * metre, waves = waves}
		add("FluidOcean", sea, isle)
	return _add_raft(isle, spot(isle, _bearing(angle + 0.5), 3))


func _add_pond_boat():
	var pose = spot(planet, _bearing(0.5), 2)
	add("FluidVolume", {name = "Pond", transform = pose, size = _box_size(8, 2)}, planet)
	return _add_raft(planet, pose)


func _add_log():
	var river = {name = "River", transform = spot(planet, _bearing(1.5), 3), curve = make("Curve")}
	for way in range(-4, 40):
		river.curve.add_point(aside(way, -way * way / 206.0))
	add("FluidVolume", river.merged({size = _box_size(8, 2), river_speed = metre}), planet)
	return _add_raft(planet, river.transform)


func _box_size(width, depth):
	return (Vector2(width, depth) if axes == 2 else Vector3(width, depth, width)) * metre


func _add_parked_glider():
	var glider = add_crate(planet, spot(planet, _bearing(5), 0.5), {mass = _scaled_mass(50.0)})
	add_wing(glider, 8, 1)
	return glider


func _add_surface_box():
	var surface = add("PlanetSurface", {name = "Surface"}, sun.get_node("Land"))
	var box = make_box("RigidBody", 1)
	surface.add_child(box)
	surface.place(box, 5000, metre / 2)
	return box


func _add_fast_body():
	var spacetime = add("Spacetime", {name = "Spacetime", light_speed = 20 * metre}, level)
	return add("RelativisticBody", {velocity = aside(10), thrust = aside(0, 3)}, spacetime)
