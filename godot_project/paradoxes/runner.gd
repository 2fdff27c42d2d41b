class_name Runner
extends RelativisticBody2D
## The player, or the twin: a ball that runs, jumps, and may carry a ladder.

const RADIUS := 18.0
const LADDER := 440.0
## As a proper velocity: 0.92 of the speed of light.
const TOP_SPEED := 1180.0
const STRENGTH := 800.0
const JUMP := 330.0
const WOOD := Color(0.95, 0.72, 0.35)

var has_ladder := false:
	set(value):
		has_ladder = value
		var end := Vector2(LADDER / 2 - RADIUS, -6)
		contact_points = [Vector2.ZERO, end, end * Vector2(-1, 1)] if value else []
		queue_redraw()


func _init() -> void:
	radius = RADIUS


func _physics_process(_delta: float) -> void:
	# A jump at speed is a second boost at a right angle, which would tip it over.
	spin = -20 * get_rest_rotation()


func _draw() -> void:
	if has_ladder:
		for y: float in [-12, 4]:
			draw_line(Vector2(-LADDER / 2, y), Vector2(LADDER / 2, y), WOOD, 4)
		for x in range(-210, 211, 20):
			draw_line(Vector2(x, -12), Vector2(x, 4), WOOD, 3)
	draw_circle(Vector2.ZERO, RADIUS, OrbitGame.SHIP_COLOR, true, -1, true)


## Toward the right with 1, the left with −1, and to a stop with 0.
func run(direction: float) -> void:
	var lacking := direction * TOP_SPEED - proper_velocity.x
	thrust = Vector2(clampf(8 * lacking, -STRENGTH, STRENGTH), 0)


func jump() -> void:
	if is_on_floor() and velocity.y > -20:
		boost(Vector2(0, -JUMP))
