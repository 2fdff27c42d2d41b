class_name Chart
extends Camera3D
## The map: a planet and its moon from above, over the wells that they make.

## When the planned transfer arrives, on the field's clock. Zero for none.
var arrival := 0.0

var _planet: GravityBody3D
var _moon: GravityBody3D
var _grid := GravityWellGrid3D.new()
var _rail := TrajectoryLine3D.new()
var _marker := _make_label("You\n|\n\n", OrbitGame.SHIP_COLOR)
var _meeting := _make_label("The moon will be here\n|\n\n", Text.DIM)


func _init(planet: GravityBody3D, moon: GravityBody3D, craft: Node3D) -> void:
	var width := 2.6 * moon.orbit_radius
	_planet = planet
	_moon = moon
	_grid.size = width
	_grid.depth_scale = width / 8 / (planet.gm / planet.radius)
	_grid.top_level = true
	add_child(_grid)
	_rail.color = OrbitGame.RAIL_COLOR
	_rail.duration = moon.get_year_length()
	moon.add_child(_rail)
	_meeting.top_level = true
	add_child(_meeting)
	craft.add_child(_marker)
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	fov = 45
	near = width / 100
	far = width * 5


func _process(_delta: float) -> void:
	visible = current
	_marker.visible = current
	_rail.visible = current
	var centre := _planet.get_global_transform_interpolated().origin
	_grid.position = centre
	_meeting.visible = arrival > 0
	_meeting.position = centre + _moon.get_position_at(arrival) - _planet.get_position_at(arrival)
	look_at_from_position(centre + Vector3(0, 0.62, 0.72) * _grid.size, centre)


static func _make_label(text: String, color: Color) -> Label3D:
	var label := Label3D.new()
	label.text = text
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.fixed_size = true
	label.no_depth_test = true
	label.pixel_size = 0.0007
	label.modulate = color
	return label
