extends "res://support/test_case.gd"
## Bad input to lines, belts, grids and plans gets one clear message, and changes nothing.


func test_every_number_refuses_nonsense():
	add_system()
	var nodes = [
		add("TrajectoryLine", {name = "Line"}, planet),
		add("GravityBelt", {name = "Belt"}, planet),
		add("GravityWellGrid", {name = "Grid"}),
	]
	for node in nodes:
		for property in ClassDB.class_get_property_list(node.get_class(), true):
			if property.type != TYPE_FLOAT:
				continue
			for value in [NAN, -INF, INF, 1e300]:
				check_refused(node, property.name, value)
	await ticks(2)


func test_a_plan_refuses_nonsense():
	add_system()
	var ship = add_orbiter(planet, 200)
	var plan = plan_for(ship)
	var refusals = {
		"add_burn: time cannot be NAN": func(): plan.add_burn(NAN, 1),
		"add_burn: prograde cannot be INF": func(): plan.add_burn(5, INF),
		"add_transfer: body is null": func(): plan.add_transfer(null, 40),
		"aim: speed cannot be -1": func(): plan.aim(vec(0, 0), vec(0, 0), -1),
	}
	for text in refusals:
		expect_message(text)
		refusals[text].call()
	check_equal(plan.get_burns(), [], "its burns")
