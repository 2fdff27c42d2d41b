class_name Mission
extends Sample
## A row of goals for one craft and its astronaut. The player flies each, or lets the autopilot.

## Figures that change on every frame cannot be read.
const FRAMES_PER_READING := 12

var field := CozyGravityField3D.new()
var camera := ChaseCamera.new()
var craft: Spacecraft
var astronaut := Astronaut.new()
var autopilot: Autopilot
var heavens: Heavens
var line := TrajectoryLine3D.new()
var goals: Array[Goal] = []
var is_automatic := false
## It may name the {time} and the {fuel} that the mission took.
var ending := "Well flown!"

var _beacon: Node3D


class Goal:
	var title: String
	var is_met: Callable
	## One tick of the autopilot.
	var fly: Callable


func _physics_process(delta: float) -> void:
	craft.pay_for(autopilot.plan.fly_due_burns)
	if goals and goals[0].is_met.call():
		goals.pop_front()
		_hand_over(false)
		if not goals:
			ending = ending.format({time = roundi(field.time), fuel = roundi(craft.spent)})
	if is_automatic:
		goals[0].fly.call()
	else:
		_obey_keys(delta)
	if is_outside():
		camera.up = astronaut.legs.get_smooth_up()
	else:
		camera.up = field.get_up_at(craft.global_position)


func _process(_delta: float) -> void:
	var body := field.get_dominant_body(craft)
	if body and Engine.get_process_frames() % FRAMES_PER_READING == 0:
		headline.text = goals[0].title if goals else ending
		status.text = _reading(body)
		line.visible = field.anchor == null


func _notification(what: int) -> void:
	if (
		what == NOTIFICATION_PREDELETE
		and is_instance_valid(astronaut)
		and not astronaut.get_parent()
	):
		astronaut.free()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("autopilot"):
		_hand_over(not is_automatic and not goals.is_empty())
	elif event.is_action_pressed("rise"):
		use_hatch()
	elif WarpKeys.is_pressed(event):
		field.time_warp = WarpKeys.next(field.time_warp, event)
	else:
		super(event)


## Starts with `new_craft` at rest on `planet`, this far along its +X.
func begin(sun: GravityBody3D, planet: GravityBody3D, new_craft: Spacecraft, reach: float) -> void:
	heavens = Heavens.new(field, sun)
	camera.environment = heavens.environment
	craft = new_craft
	# Upright, and facing east.
	craft.basis = planet.global_basis * Basis(Vector3.DOWN, Vector3.RIGHT, Vector3.BACK)
	for node: Node in [craft, camera, heavens]:
		add_child(node)
	_follow(craft, craft.view_distance)
	field.set_relative_position(craft, planet.global_basis.x * reach, planet)
	autopilot = Autopilot.new(field, craft)
	line.plan = autopilot.plan
	line.color = OrbitGame.BEACON_COLOR
	craft.add_child(line)


func add_goal(title: String, is_met: Callable, fly: Callable) -> void:
	var goal := Goal.new()
	goal.title = title
	goal.is_met = is_met
	goal.fly = fly
	goals.append(goal)


## The way from an orbit round its planet to a beacon on `moon`.
func add_goals_on(moon: GravityBody3D, transfer_title: String) -> void:
	add_goal(
		transfer_title,
		func() -> bool: return autopilot.height_over(moon) < 1.5 * moon.radius,
		func() -> void: autopilot.transfer(moon, moon.radius)
	)
	add_goal(
		"Land on the moon",
		func() -> bool: return field.get_resting_body(craft) == moon,
		func() -> void: autopilot.land(moon)
	)
	add_goal("Get out, and walk to the beacon", _is_at_beacon.bind(moon), _walk_to_beacon)


func is_outside() -> bool:
	return astronaut.is_inside_tree()


func use_hatch() -> void:
	var ground := field.get_resting_body(craft)
	if is_outside() and astronaut.global_position.distance_to(craft.global_position) < 7:
		_follow(craft, craft.view_distance)
		remove_child(astronaut)
	elif ground and not is_outside():
		astronaut.transform = craft.global_transform.translated_local(Vector3.FORWARD * 5.5)
		astronaut.velocity = Vector3.ZERO
		add_child(astronaut)
		_follow(astronaut, 7)


func _keys() -> String:
	var keys := "Space  burn, jump     W S A D  tilt, walk     E  get out, get in     "
	return keys + "G  autopilot for this step\n. ,  warp     Drag  look     Wheel  zoom"


func _reading(body: GravityBody3D) -> String:
	var height := autopilot.height_over(body)
	var shown := "%.1f km" % (height / 1000) if height > 5000 else "%.0f m" % absf(height)
	var figures := [body.name, shown, autopilot.speed_over(body), field.time_warp]
	var text := "%s     height %s     %.0f m/s over the ground     warp %.0f" % figures
	return text + ("     autopilot\n" if is_automatic else "\n") + autopilot.notice


func _obey_keys(delta: float) -> void:
	if is_outside():
		astronaut.obey_keys(delta)
	else:
		craft.obey_keys()


func _hand_over(to_autopilot: bool) -> void:
	is_automatic = to_autopilot
	field.time_warp = 1
	if craft.throttle > 0:
		craft.throttle = 0
		craft.angular_velocity = Vector3.ZERO


## The focus keeps the player near the origin, and holds still the ground that they come down on.
func _follow(player: Node3D, distance: float) -> void:
	field.focus = player
	camera.target = player
	camera.distance = distance


func _is_at_beacon(moon: GravityBody3D) -> bool:
	if not _beacon:
		var ahead := moon.to_local(craft.to_global(Vector3(7, 0, -18)))
		_beacon = Props.add(moon, Props.cone(0.06, 0.06, 6), Color.WHITE, Vector3.ZERO)
		_beacon.transform = Lands.standing_at(ahead.normalized() * moon.radius)
		Props.add_box(_beacon, Vector3(1.3, 0.8, 0.05), Aircraft.JACKET, Vector3(0.7, 2.55, 0))
	return is_outside() and astronaut.global_position.distance_to(_beacon.global_position) < 2.5


func _walk_to_beacon() -> void:
	if is_outside():
		astronaut.head_for(_beacon.global_position, get_physics_process_delta_time())
	else:
		use_hatch()
