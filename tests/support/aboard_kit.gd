extends "res://support/ground_case.gd"
## Builds ships with decks, cabins and crews. It counts in metres, and a deck runs along X.

const VIEWS = ["no anchor", "rotating anchor", "focus on the ship", "focus on the walker"]
## The radius of the orbit round the planet of 100 m.
const ORBIT = 250.0
const DECK_MASS = 20000.0

var stage
var hull
var hero


## A new, empty level with the reference system. The last one is freed.
func add_stage():
	if is_instance_valid(stage):
		stage.free()
	hero = null
	stage = add("Node", {name = "Stage"})
	add_bare_system("moving", stage)
	field.shift_distance = 100 * metre
	field.far_distance = 3000 * metre


## `view` is one of VIEWS.
func use_view(view):
	field.focus = {"focus on the ship": hull, "focus on the walker": hero}.get(view)
	field.anchor_rotates = view == "rotating anchor"
	field.anchor = planet if view == "rotating anchor" else null


func size_in_metres(length, height, width):
	return (Vector2(length, height) if axes == 2 else Vector3(length, height, width)) * metre


func add_slab(body, size, at = aside(0)):
	var shape = make("RectangleShape" if axes == 2 else "BoxShape", {size = size})
	return add("CollisionShape", {shape = shape, position = at}, body)


## A deck of 20 m whose top is 0.2 m over its origin. It is not in the tree yet.
func make_deck(properties = {}):
	var deck = make("RigidBody", {name = "Hull", mass = DECK_MASS}.merged(properties, true))
	add_slab(deck, size_in_metres(20, 0.4, 8))
	return deck


## Gives a deck walls, and a ceiling at 6 m. Its centre of mass is then 3 m up.
func add_cabin(deck):
	add_slab(deck, size_in_metres(20, 0.4, 8), aside(0, 6))
	for end in [-1, 1]:
		add_slab(deck, size_in_metres(0.4, 5.6, 8), aside(9.8 * end, 3))
		if axes == 3:
			add_slab(deck, size_in_metres(19.2, 5.6, 0.4), Vector3(0, 3, 3.8 * end))


## Gravity toward the deck, up to 3 m over it.
func add_deck_gravity(deck, length = 20, width = 8):
	var zone = {size = size_in_metres(length, 3, width), position = aside(0, 1.5)}
	return add("GravityZone", zone.merged({strength = 9.8 * metre, softness = metre / 2}), deck)


## Lays `deck` out as `hull`, at the place of the orbit. It has no velocity yet.
func lay_out(deck):
	hull = deck
	hull.position = planet.global_position + vec(ORBIT, 0) * metre
	stage.add_child(hull)


## A box that is laid out at this place in `ship`, with no velocity.
func add_cargo(title, size, mass, right, up, ship = hull):
	var cargo = make_box("RigidBody", size, {name = title, mass = mass})
	cargo.transform = ship.global_transform.translated_local(aside(right, up))
	stage.add_child(cargo)
	return cargo


## Makes `hero` a walker of 80 kg who stands on the deck.
func add_hero(right, kind = "CharacterBody", up = 1.11):
	hero = add_walker(hull.global_transform.translated_local(aside(right, up)), kind)
	hero.name = "Hero"
	hero.set("mass", 80)
	return hero


## A deck with gravity and a walker, in orbit and settled.
func add_crewed_deck(view, kind = "CharacterBody", right = 2):
	add_stage()
	lay_out(make_deck())
	add_deck_gravity(hull)
	add_hero(right, kind)
	field.put_in_orbit(hull)
	use_view(view)
	await seconds(1)


func legs():
	return hero.get_node("Legs")


## An angular velocity or a torque about the axis that both dimensions have.
func about_z(amount):
	return amount if axes == 2 else Vector3(0, 0, amount)


func size_of_spin(spin):
	return absf(spin) if axes == 2 else spin.length()


func true_velocity(node):
	var velocity = field.get_true_velocity(node)
	return Vector3(velocity[0], velocity[1], velocity[2] if axes == 3 else 0.0) / metre


func true_place(node):
	var place = field.get_true_position(node)
	return Vector3(place[0], place[1], place[2] if axes == 3 else 0.0) / metre


## Holds two bodies rigidly together, and returns the joints.
func weld(a, b):
	if axes == 3:
		return [_add_joint("Generic6DOFJoint", a, b)]
	# Two pins would hold one distance twice, and Godot's solver then shakes them apart.
	var turn = (b.global_position - a.global_position).angle() - a.global_rotation
	var groove = {rotation = turn, length = 2 * metre, initial_offset = metre}
	return [_add_joint("PinJoint", a, b), _add_joint("GrooveJoint", a, b, groove)]


## Sends every ship beyond the engine's reach, and gives what brings them back.
func send_far():
	var settings = [field.focus, field.anchor, field.anchor_rotates]
	field.focus = null
	field.anchor_rotates = false
	field.anchor = sun
	return func():
		field.focus = settings[0]
		field.anchor_rotates = settings[2]
		field.anchor = settings[1]


func _add_joint(kind, a, b, properties = {}):
	var joint = make(kind, properties)
	joint.position = a.to_local((a.global_position + b.global_position) / 2)
	a.add_child(joint)
	joint.node_a = joint.get_path_to(a)
	joint.node_b = joint.get_path_to(b)
	return joint
