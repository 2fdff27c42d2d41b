class_name Tunnel
extends Sample
## A wing's curves, plotted anew from `sample` whenever a slider moves.

## Each property's least and greatest value, its step, and whether it is shown in degrees.
const SLIDERS: Dictionary[String, Vector4] = {
	"span": Vector4(1, 12, 0.1, 0),
	"chord": Vector4(0.4, 4, 0.1, 0),
	"taper": Vector4(0, 1, 0.05, 0),
	"sweep": Vector4(-30, 60, 1, 1),
	"dihedral": Vector4(-20, 30, 1, 1),
	"twist": Vector4(-15, 15, 1, 1),
	"camber": Vector4(0, 0.1, 0.005, 0),
	"flap": Vector4(-45, 60, 1, 1),
	"aileron": Vector4(-30, 30, 1, 1),
}
const COLORS: Dictionary[String, Color] = {
	"lift": Color(0.45, 0.95, 0.85),
	"drag": Color(1.0, 0.6, 0.3),
	"moment": Color(0.75, 0.65, 1.0),
	"lift over drag": Color(1.0, 0.9, 0.45),
}

var sliders: Dictionary[String, HSlider] = {}
var best_glide := 0.0

var _wing := GliderWing3D.new()
var _forces := Plot.new(COLORS, Rect2(-30, -1.5, 120, 3.5), Vector2(15, 0.5))
var _glide := Plot.new(COLORS, Rect2(-30, -20, 120, 60), Vector2(15, 10))
var _controls := GridContainer.new()


func _build() -> void:
	headline.text = "Wind tunnel"
	_wing.span = 7
	_wing.chord = 1.5
	_wing.taper = 0.6
	_wing.sweep = deg_to_rad(10)
	_wing.camber = 0.02
	var stand := StaticBody3D.new()
	stand.add_child(_wing)
	add_child(stand)
	Props.add(stand, Props.cone(0.15, 0.04, 3), Color.DIM_GRAY, Vector3(0, -1.5, 0))
	var camera := Props.add_daylight(self, 100)
	camera.environment.fog_enabled = false
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color(0.14, 0.19, 0.28)
	camera.look_at_from_position(Vector3(8, 6, 13), Vector3.ZERO)
	camera.h_offset = 1.1

	var plots := VBoxContainer.new()
	hud.add_child(plots)
	plots.set_anchors_and_offsets_preset(Control.PRESET_RIGHT_WIDE, Control.PRESET_MODE_MINSIZE, 22)
	plots.offset_left = -470
	plots.add_child(_forces)
	plots.add_child(_glide)
	_controls.columns = 3
	_controls.position = Vector2(22, 130)
	_controls.add_theme_constant_override("v_separation", 14)
	hud.add_child(_controls)
	_add_slider("attack", Vector4(-30, 90, 1, 1), deg_to_rad(8), _set_attack)
	for property in SLIDERS:
		var value: float = _wing.get(property)
		_add_slider(property, SLIDERS[property], value, _set_property.bind(property))
	_add_switches()
	_plot()


func _add_slider(title: String, limits: Vector4, value: float, apply: Callable) -> void:
	var slider := HSlider.new()
	slider.min_value = limits.x
	slider.max_value = limits.y
	slider.step = limits.z
	slider.custom_minimum_size = Vector2(140, 22)
	Text.add(_controls, title, 16, Text.DIM)
	_controls.add_child(slider)
	var figure := Text.add(_controls, "", 16, Text.BRIGHT)
	var follow := func(shown: float) -> void:
		figure.text = String.num(shown, 3).trim_suffix(".0") + ("°" if limits.w else "")
		apply.call(deg_to_rad(shown) if limits.w else shown)
	slider.value = rad_to_deg(value) if limits.w else value
	slider.value_changed.connect(follow)
	follow.call(slider.value)
	sliders[title] = slider


func _add_switches() -> void:
	var planform := OptionButton.new()
	for title: String in ["elliptical", "tapered", "delta"]:
		planform.add_item(title)
	planform.select(_wing.planform)
	planform.item_selected.connect(_set_property.bind("planform"))
	var vortices := CheckBox.new()
	vortices.toggled.connect(_set_property.bind("vortex_lift"))
	var switches: Dictionary[String, Control] = {"planform": planform, "vortex lift": vortices}
	for title in switches:
		Text.add(_controls, title, 16, Text.DIM)
		_controls.add_child(switches[title])
		_controls.add_child(Control.new())


func _set_attack(angle: float) -> void:
	_wing.rotation.x = angle
	for plot: Plot in [_forces, _glide]:
		plot.marked_angle = rad_to_deg(angle)
		plot.queue_redraw()


func _set_property(value: Variant, property: String) -> void:
	_wing.set(property, value)
	_plot()


func _plot() -> void:
	var curves: Array[PackedVector2Array] = [[], [], [], []]
	best_glide = 0.0
	for half_degrees in range(-60, 181):
		var degrees := half_degrees / 2.0
		var tilt := Basis(Vector3.RIGHT, deg_to_rad(degrees))
		# At a speed of 1 and this density, forces are their own coefficients.
		var result := _wing.sample(Vector3.FORWARD * tilt, Vector3.ZERO, 2.0 / _wing.get_area())
		var force: Vector3 = tilt * result["force"]
		var torque: Vector3 = result["torque"]
		var values := Vector4(force.y, force.z, torque.x / _wing.chord, force.y / force.z)
		for i in 4:
			curves[i].append(Vector2(degrees, values[i]))
		best_glide = maxf(best_glide, values.w)
	_forces.curves = {"lift": curves[0], "drag": curves[1], "moment": curves[2]}
	_glide.curves = {"lift over drag": curves[3]}
	_set_attack(_wing.rotation.x)
	var aspect := _wing.span * _wing.span / _wing.get_area()
	status.text = (
		"%.1f m², aspect ratio %.1f, best glide %.1f" % [_wing.get_area(), aspect, best_glide]
	)
