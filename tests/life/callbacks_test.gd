extends "res://support/callback_game.gd"
## From any signal, notification or callable, a script may read, write and free any node.

const TICKS_APART = 4
## More calls than this in one frame mean that the addon is going round in a circle.
const MOST_CALLS = 500
const FUNCTIONS_2D = ["height function", "wave function"]
const NOTIFICATIONS = ["transform changed", "local transform changed", "reset interpolation"]
const CANVAS_NOTIFICATIONS = ["enter canvas", "exit canvas"]
const VICTIMS = [
	"Field", "Sun", "Moon", "Sea", "Walker", "Legs", "Glider", "Lander", "Spacetime", "Surface"
]

var _home
var _cause = ""
var _action = Callable()
var _is_acting = false
var _calls = 0
var _calls_by_frame = {}
var _started_at = 0
var _wrong = {}


func test_reading_in_signals():
	await _check_reads(_signals())


func test_writing_in_signals():
	await _check_writes(_signals())


# slow
func test_freeing_in_signals():
	await _check_frees(_signals())


func test_reading_in_notifications():
	await _check_reads(_notifications())


func test_writing_in_notifications():
	await _check_writes(_notifications())


func test_freeing_in_notifications():
	await _check_frees(_notifications())


func test_reading_in_height_and_wave_functions():
	await _check_reads(_functions())


func test_writing_in_height_and_wave_functions():
	await _check_writes(_functions())


func test_freeing_in_height_and_wave_functions():
	await _check_frees(_functions())


func test_reading_and_writing_in_a_logger():
	if not start_logging():
		return skip("this Godot has no Logger")
	await _check_reads(["logger"])
	await _check_writes(["logger"])


func test_freeing_in_a_logger():
	if not start_logging():
		return skip("this Godot has no Logger")
	await _check_frees(["logger"])


func test_a_handler_frees_the_parent_of_the_node_that_emits():
	allow_messages("was freed or unreferenced while a signal is being emitted from it")
	for cause in _signals():
		var free_parent = func(source):
			_action = Callable()
			source.get_parent().free()
		await _play(cause, free_parent)
		check(_calls == 1, cause + ": the game has gone on")


func test_a_height_function_frees_the_line_or_the_cast_that_calls_it():
	if axes != 2:
		return skip("surfaces are 2D")
	for kind in ["TrajectoryLine", "PlanetCast"]:
		var home = add_viewport()
		add_bare_system("moving", home)
		var land = add("PlanetSurface", {}, planet)
		var callers = []
		land.height_function = func(_x):
			while callers:
				callers.pop_back().free()
			return 0.0
		await frames(2)
		var caller = add(kind, {}, land if kind == "PlanetCast" else _add_falling_ship(home))
		if kind == "PlanetCast":
			land.place(caller, 5000, 10)
		else:
			# The line is the first to ask for the new ground.
			land.hill_height = 10
		callers.append(caller)
		await frames(3)
		check(not is_instance_valid(caller), kind + " has been freed")
		home.free()


func test_a_height_function_frees_what_is_being_drawn_or_given_ground():
	if axes != 2:
		return skip("surfaces are 2D")
	allow_messages("report.rs")
	for is_round in [false, true]:
		for victim in ["Surface", "Box100", "Box3000", "Camera", "Planet"]:
			for cause in ["zoom", "speed", "hills"]:
				await _free_from_the_ground(is_round, victim, cause)


func test_a_height_function_frees_a_surface_as_it_is_first_drawn():
	if axes != 2:
		return skip("surfaces are 2D")
	var lands = [add("PlanetSurface")]
	lands[0].height_function = func(_x):
		while lands:
			lands.pop_back().free()
		return 0.0
	await frames(3)
	check_equal(lands, [], "it has been freed")


func _free_from_the_ground(is_round, victim, cause):
	var home = add_viewport()
	add_bare_system("moving", home)
	var land = add_surface(planet if is_round else home)
	var camera = add("Camera", {name = "Camera"}, home)
	var victims = []
	land.focus = land.get_node("Box100")
	land.height_function = func(_x):
		while victims:
			victims.pop_back().free()
		return 0.0
	await frames(3)
	if cause == "zoom":
		camera.zoom *= 0.1
	elif cause == "speed":
		land.focus.linear_velocity = Vector2(3000, -300)
	else:
		land.hill_seed += 1
	var node = home.find_child(victim, true, false)
	victims.append(node)
	await frames(30)
	check(not is_instance_valid(node), "%s has been freed, after a change of %s" % [victim, cause])
	home.free()


func _add_falling_ship(home):
	var ship = add_ship(planet.global_position + vec(200, 0) * metre, {collision_mask = 1}, home)
	field.set_relative_velocity(ship, aside(0), planet)
	return ship


func test_a_height_function_sees_the_size_and_gravity_of_its_planet():
	if axes != 2:
		return skip("surfaces are 2D")
	add_bare_system()
	var land = add("PlanetSurface", {}, planet)
	land.height_function = func(x): return land.gravity / 8 * cos(TAU * x / land.circumference)
	await frames(2)
	for share in [0.001, 0.25, 0.5, 0.999]:
		var height = land.get_ground_height(share * TAU * planet.radius)
		check_near(height, 10 * metre / 8 * cos(TAU * share), 0.5, "the ground at %s" % share)


func on_callback(cause, source):
	if cause != _cause or _is_acting or not _action.is_valid():
		return
	var frame = Engine.get_process_frames()
	_calls_by_frame[frame] = _calls_by_frame.get(frame, 0) + 1
	if _calls_by_frame[frame] > MOST_CALLS:
		# A function is rightly asked for many points.
		if cause not in _functions():
			_wrong["the calls have no end"] = true
			_action = Callable()
		return
	_calls += 1
	_is_acting = true
	_action.call(source)
	_is_acting = false


func _signals():
	var titles = {}
	for title in our_classes():
		for about in ClassDB.class_get_signal_list(title, true):
			titles[about.name] = true
	return titles.keys()


func _notifications():
	return NOTIFICATIONS + (CANVAS_NOTIFICATIONS if axes == 2 else [])


func _functions():
	return FUNCTIONS_2D if axes == 2 else ["wave function"]


## Plays a game in which `action` is called with the source of each callback of this `cause`.
func _play(cause, action):
	await frames(1)
	var viewport = add_viewport()
	_home = add("Node", {}, viewport)
	add_callback_game(_home)
	field.time = 0
	_started_at = Engine.get_physics_frames()
	var calls = provocations()
	_cause = cause
	_action = action
	_calls = 0
	_calls_by_frame.clear()
	_wrong.clear()
	await frames(20)
	for row in calls:
		call_if_alive(row)
		if cause == "logger":
			_cause_errors()
		await frames(TICKS_APART)
	_action = Callable()
	check(_calls > 0, cause + ": it has come")
	check_equal(_wrong.keys(), [], cause + ": what went wrong")
	if is_instance_valid(_home):
		for node in _home.find_children("*", "Node%dD" % axes, true, false):
			check(node.transform.is_finite(), "%s: the transform of %s" % [cause, node.name])
	viewport.free()


func _cause_errors():
	allow_messages("cannot be")
	for row in [[planet, "radius"], [field, "time_warp"], [spacetime, "light_speed"]]:
		if is_instance_valid(row[0]):
			row[0].set(row[1], -1)


func _check_reads(causes):
	for cause in causes:
		await _play(cause, _read)


func _check_writes(causes):
	for cause in causes:
		await _play(cause, _write)


func _check_frees(causes):
	# A game that has lost a part may say what it now lacks.
	allow_messages("report.rs")
	for cause in causes:
		for victim in VICTIMS:
			if victim != "Surface" or axes == 2:
				await _play(cause, _free.bind(victim))


func _expect(what, actual, expected, tolerance = 1e-6):
	if not absf(actual - expected) <= tolerance and _wrong.size() < 4:
		_wrong["%s is %.3f, not %.3f" % [what, actual, expected]] = true


func _read(_source):
	var time = (Engine.get_physics_frames() - _started_at) / 60.0
	# The first tick shows time zero, and Godot's own notifications come before a frame's tick.
	_expect("the clock", field.time, maxf(time - 1.5 / 60, 0), 0.6 / 60)
	_expect("the spacetime's clock", spacetime.time, time, 1.5 / 60)
	_expect("the planet's radius", planet.radius / metre, 100)
	_expect("the sea's level", planet.get_node("Sea").level / metre, -5)
	if axes == 2:
		_expect("the circumference", surface.circumference / metre, TAU * 100, 1e-3)
		_expect("the surface's gravity", surface.gravity / metre, 10, 1e-3)
	# As the manual says, a height function may use properties, but no methods.
	if _cause == "height function":
		return
	var centre = field.get_true_position(planet)
	_expect("the planet's distance", true_gap(centre, [0, 0, 0]), 4000, 0.01)
	var lift = field.get_relative_position(glider, planet).length() / metre
	_expect("the glider's distance from the planet", lift, 107, 7)
	_expect("the walker's up", walker.get_node("Legs").get_up().length(), 1, 1e-4)


## Each value differs from the last, so that no write can be passed over as no change.
func _write(source):
	var share = (_calls % 8) / 1024.0
	var rows = [
		[field, "blend", 0.2 + share],
		[field, "time_warp", 1.0],
		[walker.get_node("Legs"), "camera_lag", 0.2 + share],
		[planet.get_node("Air"), "density", 1 + share],
		[glider.get_node("Wing"), "span", (8 + share) * metre],
		[spacetime.get_node("Block"), "friction", share],
		[orbiter, "mass", 500 + share],
	]
	if axes == 2:
		rows.append([surface, "friction", 0.5 + share])
	for row in rows:
		row[0].set(row[1], row[2])
		_expect(row[1] + " as read back", row[0].get(row[1]), row[2], 1e-4)
	_read(source)


## Godot itself goes on to use a node after notifying it, and holds on to the next node that waits
## for a change of transform. So those are queued, as is a node whose signal is being emitted.
func _free(source, title):
	var victim = _home.find_child(title, true, false)
	_action = Callable()
	var holds_source = source and (victim == source or victim.is_ancestor_of(source))
	var is_child = source and victim.get_parent() == source
	if _cause in _functions():
		victim.free()
	elif holds_source or _cause == "transform changed":
		victim.queue_free()
	elif is_child and _cause == "reset interpolation":
		victim.queue_free()
	else:
		victim.free()
