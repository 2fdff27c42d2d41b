extends "res://support/test_case.gd"
## The force overlay, and the monitors in Godot's debugger.

const MONITOR = "Cozy Physics/%s (ms per tick)"
const SLOWEST = "Cozy Physics/Slowest tick (ms)"


func sums(overlay, ship):
	var sums = {}
	for entry in overlay.get_forces(ship):
		sums[entry.type] = sums.get(entry.type, side(0, 0)) + entry.force
	return sums


func test_the_forces_on_a_glider_give_its_acceleration():
	var glider = add_glider()
	var overlay = add("ForceOverlay")
	add("Camera", {}, glider).set("position", side(-20, 0) if axes == 3 else side(0, 0))
	await wait(2)
	var forces = sums(overlay, glider)
	check_near(seen(forces.gravity), Vector2(0, -300 * 9.8), 0.1, "its weight")
	var drag = 0.5 * AIR * 0.08 * seen(glider.linear_velocity).length_squared()
	check_near(seen(forces.hull).length(), drag, 0.1 * drag, "the drag of its fuselage")
	var before = glider.linear_velocity
	await ticks(1)
	var total = forces.values().reduce(func(sum, it): return sum + it)
	check_near(seen(total), seen(glider.linear_velocity - before) * 300 / step(), 5, "F = ma")


func test_a_boat_and_a_ship_have_theirs():
	add("FluidOcean")
	var overlay = add("ForceOverlay", {name = "Overlay"})
	var boat = add_box(5000, 5, 1, 2)
	await wait(2)
	check_near(seen(sums(overlay, boat).hull), Vector2(0, 5000 * 9.8), 200, "its buoyancy")
	boat.free()
	add_lone_planet()
	var ship = add_orbiter(planet, 200, {mass = 3})
	await ticks(2)
	var pull = -ship.position.normalized() * 3 * 1e5 / 200 / 200
	check_near(sums(overlay, ship).gravity, pull, 0.05, "Newton's pull")
	expect_message("Overlay: get_forces: ship is null")
	check_equal(overlay.get_forces(null), [], "of nothing")


func test_the_monitors_count_the_work_that_is_done():
	add_lone_planet()
	add_orbiter(planet, 200)
	add("FluidAtmosphere", {}, planet)
	add("TrajectoryLine", {}, add_glider({position = vec(120, 0)}))
	var names = ["Gravity", "Air and water", "Lines, belts and grids"]
	names = names.map(func(it): return MONITOR % it) + [SLOWEST]
	var read = Performance.get_custom_monitor
	await ticks(31)
	for title in names:
		check(read.call(title) > 0, title)
	var means = names.slice(0, -1).map(read).reduce(func(sum, it): return sum + it)
	check(read.call(SLOWEST) >= means, "no mean is above the slowest tick")
	get_children().map(func(it): it.free())
	for i in 2:
		await ticks(31)
		names.map(read)
	check_equal(names.map(read), names.map(func(_it): return 0.0), "with nothing left")
	check(Performance.get_custom_monitor("Cozy Physics/Memory (MB)") > 0, "the memory")
