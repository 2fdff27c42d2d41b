class_name Paradoxes
extends Sample
## A platformer in slow light. Carry a long ladder through a short barn, bounce off the far wall,
## and come home younger than your twin.

const LIGHT_SPEED := 500.0
const HOME := -1500.0
const VIEWS: Array[String] = ["The world's frame", "Your own frame", "What your eyes see"]

var spacetime := Spacetime2D.new()
var view := RelativisticView2D.new()
var runner := Runner.new()
var twin := Runner.new()
var barn := Barn.new()

var _clocks: Array[WallClock] = []
var _speed := Dial.new("of light", "%.2f", 0, 1)
var _gamma := Dial.new("gamma", "%.2f", 1, 3)


func _physics_process(_delta: float) -> void:
	if not barn.watch(runner, spacetime):
		runner.run(Input.get_axis("turn_left", "turn_right"))
		if Input.is_action_pressed("thrust"):
			runner.jump()


func _process(_delta: float) -> void:
	for clock in _clocks:
		clock.time = _time_shown_at(clock)
	_speed.value = runner.velocity.length() / LIGHT_SPEED
	_gamma.value = runner.get_gamma()
	headline.text = VIEWS[view.mode]
	var ages := [runner.proper_time, twin.proper_time]
	status.text = "You have aged %.1f s, and your twin %.1f s.\n" % ages + barn.report


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("switch_gravity"):
		view.mode = (view.mode + 1) % VIEWS.size()
	elif event.is_action_pressed("drop"):
		runner.has_ladder = not runner.has_ladder
	else:
		super(event)


func _keys() -> String:
	return "A D  run     W  jump     Space  ladder     G  change the view"


func _build() -> void:
	add_child(Backdrop.new())
	Dial.add_row(hud, [_speed, _gamma])
	spacetime.light_speed = LIGHT_SPEED
	add_child(spacetime)
	view.mode = RelativisticView2D.MODE_WORLD
	view.doppler_strength = 0.3
	spacetime.add_child(view)
	Yard.build(spacetime, HOME)
	spacetime.add_child(barn)
	for x in range(HOME as int + 300, 1500, 300):
		_add_clock(Vector2(x, -215), spacetime, 30)

	for body: Runner in [twin, runner]:
		body.position = Vector2(HOME - (260 if body == twin else 0), -Runner.RADIUS)
		spacetime.add_child(body)
		_add_clock(Vector2(0, -12), body, 15)
	twin.modulate = Color(0.7, 1.0, 0.9)
	runner.has_ladder = true
	spacetime.observer = runner
	var camera := Camera2D.new()
	camera.offset = Vector2(0, -130)
	camera.zoom = Vector2.ONE * 1.25
	camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	runner.add_child(camera)


func _add_clock(at: Vector2, parent: Node, radius: float) -> void:
	var clock := WallClock.new(radius)
	clock.position = at
	parent.add_child(clock)
	_clocks.append(clock)


## The three views disagree on what a far clock says.
func _time_shown_at(clock: WallClock) -> float:
	match view.mode:
		RelativisticView2D.MODE_MAP:
			return spacetime.locate(clock)["proper_time"]
		RelativisticView2D.MODE_EYE:
			return spacetime.observe(clock)["proper_time"]
	var wearer := clock.get_parent() as Runner
	return wearer.proper_time if wearer else spacetime.time
