extends "res://support/benchmark.gd"
## What passengers that lie still cost, beside as many ships in flight.

const PASSENGERS = 1000
const SHIPS = 50

var _metre = 32.0 if axes == 2 else 1.0


func run():
	for i in ROUNDS:
		await _measure("flight", _add_plain_ships)
		await _measure("deck", _add_crewed_ships.bind(true))
		await _measure("cabin", _add_crewed_ships.bind(false))

	print_header()
	print_row("ours: 1,000 ships in flight", "flight")
	print_growth(
		"1,000 passengers on the decks of 50 ships with gravity zones", "deck", "flight", 1
	)
	print_growth("1,000 passengers afloat in 50 ships", "cabin", "flight", 1)
	print_row("the worst tick in flight", "flight worst")
	print_growth("the worst tick with passengers on decks", "deck worst", "flight worst")


## The ships that carry them count toward the passengers' cost.
func _measure(case, add_bodies):
	field = add("CozyGravityField", {far_distance = INF})
	sun = add("GravityBody", {radius = 1000 * _metre, surface_gravity = 10 * _metre}, field)
	var size = {radius = 100 * _metre, surface_gravity = 10 * _metre, orbit_radius = 4000 * _metre}
	planet = add("GravityBody", size, sun)
	var passengers = add_bodies.call()
	await frames(90)
	# Some of the cost comes on one tick in fifteen, which a median would miss.
	await measure(PASSENGERS, 60)
	record(case, mean_of_scripts(PASSENGERS, 60))
	record(case + " worst", worst_of_scripts(PASSENGERS, 60))
	if not passengers.all(func(it): return field.get_carrier(it) != null):
		push_error("Not all are aboard.")
	await clear()


func _place_in_orbit(index, count):
	var angle = TAU * index / count
	return planet.global_position + vec(cos(angle), sin(angle)) * 400 * _metre


func _add_plain_ships():
	for i in PASSENGERS:
		field.put_in_orbit(add_ship(_place_in_orbit(i, PASSENGERS), {collision_layer = 0}))
	return []


func _add_crewed_ships(has_gravity):
	var passengers = []
	for i in SHIPS:
		var ship = add("RigidBody", {mass = 20000, position = _place_in_orbit(i, SHIPS)})
		for height in [0, 4]:
			_add_box(ship, _along(22, 0.4, 4).abs()).position = _along(0, height)
		if has_gravity:
			var zone = {size = _along(22, 4, 4).abs(), position = _along(0, 2)}
			add("GravityZone", zone.merged({strength = 9.8 * _metre}), ship)
		for place in PASSENGERS / SHIPS:
			var at = ship.position + _along(place - 9.5, 0.5 if has_gravity else 2.0)
			passengers.append(add("RigidBody", {mass = 20, position = at}))
			_add_box(passengers[-1], _along(0.6, 0.6, 0.6).abs())
		field.put_in_orbit(ship)
	return passengers


func _along(right, up, back = 0):
	return (Vector2(right, -up) if axes == 2 else Vector3(right, up, back)) * _metre


func _add_box(body, size):
	var shape = make("RectangleShape" if axes == 2 else "BoxShape", {size = size})
	return add("CollisionShape", {shape = shape}, body)
