class_name Yard
## The level: a floor that pulls, springy walls at both ends, some steps, and a lift.

const END := 2300.0
const GRAVITY := 420.0
const GRASS := Color(0.3, 0.55, 0.36)
const STONE := Color(0.45, 0.5, 0.65)


static func build(spacetime: Spacetime2D, home: float) -> void:
	_add_scenery(spacetime)
	var ground := RelativisticBlock2D.new()
	ground.shape = WorldBoundaryShape2D.new()
	ground.pull = GRAVITY
	ground.damping = 1.5
	spacetime.add_child(ground)
	for x: float in [-END - 400, END]:
		add_solid(spacetime, Rect2(x, -900, 400, 900), Color(0.7, 0.4, 0.75)).damping = 0
	for step in 3:
		add_solid(spacetime, Rect2(home - 330 - 130 * step, -95 - 70 * step, 110, 30), STONE)
	_add_lift(spacetime, Vector2(home - 730, -15))


static func rectangle(size: Vector2) -> RectangleShape2D:
	var shape := RectangleShape2D.new()
	shape.size = size
	return shape


static func add_rect(parent: Node, rect: Rect2, color: Color) -> void:
	var picture := ColorRect.new()
	picture.position = rect.position
	picture.size = rect.size
	picture.color = color
	picture.mouse_filter = Control.MOUSE_FILTER_IGNORE
	parent.add_child(picture)


static func add_solid(parent: Node, rect: Rect2, color: Color) -> RelativisticBlock2D:
	var block := RelativisticBlock2D.new()
	block.shape = rectangle(rect.size)
	block.position = rect.get_center()
	block.stiffness = 10_000
	block.damping = 1.0
	add_rect(block, Rect2(-rect.size / 2, rect.size), color)
	parent.add_child(block)
	return block


static func _add_lift(spacetime: Spacetime2D, bottom: Vector2) -> void:
	var lift := add_solid(spacetime, Rect2(bottom - Vector2(55, 15), Vector2(110, 30)), Runner.WOOD)
	var round_trip := func() -> void:
		lift.move_to(bottom + Vector2(0, -300), 2.5, 1.0)
		lift.move_to(bottom, 2.5, 4.5)
	var timer := Timer.new()
	timer.process_callback = Timer.TIMER_PROCESS_PHYSICS
	timer.timeout.connect(round_trip)
	lift.add_child(timer)
	timer.start(7.5)
	round_trip.call()


static func _add_scenery(spacetime: Spacetime2D) -> void:
	for i in range(-10, 11):
		var hill := Polygon2D.new()
		var height := 150 + 60 * sin(i * 2.4)
		hill.polygon = [Vector2(-260, 0), Vector2(260, 0), Vector2(30, -height)]
		hill.position.x = i * 290
		hill.color = Color(0.13, 0.17, 0.3).lightened(0.04 * posmod(i, 3))
		spacetime.add_child(hill)
	for i in range(-30, 30):
		var shade := 0.1 * posmod(i, 2)
		add_rect(spacetime, Rect2(i * 100, 0, 100, 16), GRASS.darkened(shade))
		add_rect(spacetime, Rect2(i * 100, 16, 100, 300), Color(0.25, 0.19, 0.2).darkened(shade))
	for x in range(-1200, 1500, 300):
		add_rect(spacetime, Rect2(x - 3, -200, 6, 200), STONE.darkened(0.3))
