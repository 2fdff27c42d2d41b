class_name Barn
extends Node2D
## A barn whose two doors shut for an instant, at once in its own frame, with the ladder inside.

const LENGTH := 340.0
const DOOR_HEIGHT := 96.0
const DOOR_TRAVEL := 48.0
const DOOR_TIME := 0.13
## How far from the middle a runner trips the doors.
const TRIPWIRE := 700.0
const RED := Color(0.62, 0.2, 0.2)

var report := "Run to the right: your ladder is %d long, and the barn %d." % [Runner.LADDER, LENGTH]
var doors: Array[RelativisticBlock2D] = []
## When the doors were, or will be, shut.
var shut_at := -INF


func _ready() -> void:
	var half := LENGTH / 2
	Yard.add_rect(self, Rect2(-half, -130, LENGTH, 130), RED.darkened(0.6))
	for side: float in [-1, 1]:
		# News of a move spreads from a block's origin, so that is the edge that matters.
		var door := RelativisticBlock2D.new()
		door.position = Vector2(side * (half + 10), -DOOR_TRAVEL)
		var leaf := RelativisticShape2D.new()
		leaf.shape = Yard.rectangle(Vector2(20, DOOR_HEIGHT))
		leaf.position.y = -DOOR_HEIGHT / 2
		door.add_child(leaf)
		Yard.add_rect(door, Rect2(-10, -DOOR_HEIGHT, 20, DOOR_HEIGHT), Color(0.5, 0.95, 1.0))
		add_child(door)
		doors.append(door)
	Yard.add_solid(self, Rect2(-half - 20, -140, LENGTH + 40, 44), RED)
	var roof := Polygon2D.new()
	roof.polygon = [Vector2(-half - 40, -140), Vector2(half + 40, -140), Vector2(0, -290)]
	roof.color = RED.darkened(0.25)
	add_child(roof)


## Plans the doors' moves for a runner who will fit, and says whether it must now coast.
func watch(runner: Runner, spacetime: Spacetime2D) -> bool:
	if spacetime.time < shut_at + 0.5:
		return true
	var arrival := -runner.position.x / runner.velocity.x
	var is_near := absf(absf(runner.position.x) - TRIPWIRE) < 10
	if not (is_near and arrival > 0 and runner.has_ladder and runner.is_on_floor()):
		return false
	var ladder := Runner.LADDER / runner.get_gamma()
	if ladder + 2 * absf(runner.velocity.x) * DOOR_TIME > LENGTH:
		report = "Too slow for the doors: to the barn, your ladder is still %d long." % ladder
		return false
	var lengths := [ladder, LENGTH / runner.get_gamma()]
	report = "To the barn your ladder is %d long, and fits. To you the barn is %d long," % lengths
	report += "\nand its doors shut one after the other. Press G and run again."
	shut_at = spacetime.time + arrival
	for door in doors:
		door.move_to(Vector2(door.position.x, 0), DOOR_TIME, arrival - DOOR_TIME)
		door.move_to(door.position, DOOR_TIME, arrival)
	runner.thrust = Vector2.ZERO
	return true
