extends "res://support/surface_case.gd"
## Saved states of a surface, alone and within a field's.


func test_a_thousand_edits_and_the_bodies_come_back():
	add_flat({circumference = 4e9, hill_height = 60})
	var random = Flat.assign(RandomNumberGenerator.new(), {seed = 6})
	for i in 1000:
		var at = Vector2(random.randf_range(-3000, 3000), random.randf_range(-900, 100))
		surface.call("dig" if i % 3 else "fill", at.x, at.y, random.randf_range(10, 70))
	var cart = Flat.add_cart(surface, 2e9, 100)
	surface.place(cart[0], 2e9, 100)
	var bodies = cart + range(10).map(func(i): return Flat.add_box(surface, 500 * i - 2500, 250))
	await ticks(100)
	var text = surface.save_state()
	var before = [_ground(), _states(bodies)]
	note("%d kB" % (text.length() / 1000))
	surface.clear_edits()
	surface.dig(0, 0, 1000)
	await ticks(60)
	check(_ground() != before[0], "the ground was changed")
	check_equal(surface.load_state(text), OK, "the load")
	check(_ground() == before[0], "the same ground")
	var after = _states(bodies)
	for i in after.size():
		check_near(after[i], before[1][i], 1e-3, "number %d of the bodies" % i)
	await ticks(60)
	check_near(
		cart[0].position.distance_to(cart[1].position), Vector2(30, 8).length(), 0.5, "a joint"
	)


func _ground():
	var samples = []
	for x in range(-3000, 3000, 37):
		samples.append(surface.get_ground_height(x))
		samples.append_array(
			range(-900, 100, 41).map(func(height): return surface.is_solid(x, height))
		)
	return samples


func _states(bodies):
	var numbers = []
	for body in bodies:
		numbers += [surface.get_x(body), surface.get_height(body), body.rotation]
		numbers += [body.linear_velocity.x, body.linear_velocity.y, body.angular_velocity]
	return numbers


func test_a_fields_state_puts_each_craft_back_on_its_side():
	add_round({}, {exit_height = 300})
	surface.dig(500, 0, 100)
	var climber = Flat.add_box(surface, 0, 250, {linear_velocity = Vector2(20, -100)})
	var faller = Flat.add_box(surface, 3000, 320)
	await ticks(10)
	var text = field.save_state()
	await fly_until(4)
	var unbroken = [climber, faller].map(func(it): return Flat.spot(surface, it))
	check(surface.has_body(faller) and not surface.has_body(climber), "they have changed sides")
	surface.clear_edits()
	check_equal(field.load_state(text), OK, "the load")
	check(surface.has_body(climber) and not surface.has_body(faller), "and are back")
	check_near(surface.get_ground_height(500), -100, 0.3, "the crater")
	await fly_until(4)
	check_near(Flat.spot(surface, climber), unbroken[0], 0.02, "the climber")
	check_near(Flat.spot(surface, faller), unbroken[1], 0.02, "the faller")


func test_a_bad_state_changes_nothing():
	add_flat()
	var box = Flat.add_box(surface, 100, 16, {name = "Box"})
	var text = surface.save_state()
	surface.dig(0, 0, 50)
	expect_message("Surface: load_state: The text is cut short")
	check_equal(surface.load_state(text.left(-9)), ERR_PARSE_ERROR, "cut short")
	expect_message("Surface: load_state: The text was edited")
	check_equal(surface.load_state(text.replace("100.0", "101.0")), ERR_FILE_CORRUPT, "edited")
	box.name = "Crate"
	expect_message('Surface: load_state: It names "Box"')
	check_equal(surface.load_state(text), ERR_DOES_NOT_EXIST, "a body that is gone")
	check(not surface.is_solid(0, -20), "the crater is still there")
	surface.circumference = 5000
	expect_message("Surface: load_state: It is of a surface 20000 px round")
	check_equal(surface.load_state(text), ERR_DOES_NOT_EXIST, "another size")
