class_name Chart
extends Camera3D
## The map: a planet and its moon from above, over the wells that they make.

var _planet: GravityBody3D
var _grid := GravityWellGrid3D.new()
var _rail := TrajectoryLine3D.new()
var _marker := Label3D.new()


func _init(planet: GravityBody3D, moon: GravityBody3D, craft: Node3D) -> void:
	var width := 2.6 * moon.orbit_radius
	_planet = planet
	_grid.size = width
	_grid.depth_scale = width / 8 / (planet.gm / planet.radius)
	_grid.top_level = true
	add_child(_grid)
	_rail.color = OrbitGame.RAIL_COLOR
	_rail.duration = moon.get_year_length()
	moon.add_child(_rail)
	_marker.text = "You\nV\n\n"
	_marker.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	_marker.fixed_size = true
	_marker.no_depth_test = true
	_marker.pixel_size = 0.001
	_marker.modulate = OrbitGame.SHIP_COLOR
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
	look_at_from_position(centre + Vector3(0, 0.62, 0.72) * _grid.size, centre)
