class_name Trail
extends RefCounted
## Where a ship has been, as seen from its dominant body. In 2D, z is zero.

const POINTS := 240
const SECONDS_APART := 0.15

var points := PackedVector3Array()

var _color: Color
var _body: Node
var _wait := 0.0


func _init(color: Color) -> void:
	_color = color


## Starts again whenever `body` changes.
func record(body: Node, offset: Vector3, delta: float) -> void:
	if body != _body:
		_body = body
		points = PackedVector3Array([offset, offset])
	_wait -= delta
	if _wait <= 0.0:
		_wait = SECONDS_APART
		points.append(offset)
		points = points.slice(-POINTS)
	points[-1] = offset


## One for each point, fading out with age.
func get_colors() -> PackedColorArray:
	var colors := PackedColorArray()
	for i in points.size():
		colors.append(Color(_color, float(i) / points.size()))
	return colors
