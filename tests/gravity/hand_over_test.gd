extends "res://support/test_case.gd"
## The dominant_body_changed signal.

var changes = []


func _record():
	field.dominant_body_changed.connect(func(_ship, from, to): changes.append([from, to]))


func test_an_escape_is_one_hand_over():
	add_system(false)
	_record()
	var ship = add_ship(vec(4200, 0))
	field.set_relative_velocity(ship, vec(0, 60), planet)
	await fly_until(40)
	check_equal(changes, [[null, planet], [planet, sun]], "the changes")
	check_equal(field.get_dominant_body(ship), sun, "the body as last signalled")


func test_a_ship_on_a_boundary_does_not_flicker():
	add_lone_planet()
	var twin = add("GravityBody", {radius = 100, gm = 1e5, position = vec(1000, 0)})
	_record()
	var ship = add_ship(vec(499, 0), {gravity_scale = 0})
	var nearest = {}
	for i in 200:
		await ticks(1)
		ship.linear_velocity = vec(120 if ship.global_position.x < 500 else -120, 0)
		nearest[field.get_dominant_body_at(ship.global_position)] = true
	check(nearest.has(planet) and nearest.has(twin), "it should cross the boundary")
	check_equal(changes, [[null, planet]], "the changes")


func test_removing_a_body_hands_over_only_its_own_ships():
	add_system(false)
	var other = add("GravityBody", {radius = 100, gm = 1e5, orbit_radius = 8000}, sun)
	add_orbiter(planet, 200)
	add_orbiter(other, 200)
	await ticks(2)
	_record()
	sun.remove_child(planet)
	await ticks(2)
	check_equal(changes, [[planet, sun]], "the changes")
	planet.free()


func test_a_handler_may_free_anything():
	for victim in ["ship", "other ships", "planet"]:
		await get_tree().process_frame
		add_system()
		var ships = range(5).map(func(_i): return add_orbiter(planet, 200))
		var calls = []
		var handler = func(ship, _from, to):
			calls.append(to)
			field.put_in_orbit(ship)
			if victim == "ship":
				ship.free()
			elif victim == "other ships":
				ships.filter(func(it): return it != ship).map(func(it): it.free())
			elif victim == "planet" and to == planet:
				planet.free()
		field.dominant_body_changed.connect(handler)
		await ticks(5)
		var expected = {"ship": 5, "other ships": 1, "planet": 6}[victim]
		check_equal(calls.size(), expected, "signals when freeing the " + victim)
		for ship in ships.filter(func(it): return is_instance_valid(it)):
			check(ship.global_position.is_finite(), "a finite position")
		await get_tree().process_frame
		get_children().map(func(child): child.free())


func test_a_handler_may_take_the_field_away():
	add_system()
	var ships = [add_orbiter(planet, 200), add_orbiter(planet, 300)]
	_record()
	var remove = func(_ship, _from, _to):
		remove_child(field)
		field.queue_free()
	field.dominant_body_changed.connect(remove)
	await ticks(5)
	check_equal(changes.size(), 1, "signals")
	check(ships.all(func(ship): return ship.global_position.is_finite()), "finite positions")
