@tool
extends "res://support/test_case.gd"
## The base of the tests of PlanetSurface2D.

const AXES = 2
const Flat = preload("res://support/surface_kit.gd")

var surface


func add_flat(properties = {}):
	surface = Flat.add_surface(self, properties)


## A lone planet with a surface. Untouched, it is the reference planet, which turns toward −x.
func add_round(body = {}, properties = {}):
	field = add("CozyGravityField", {name = "Field"})
	var reference = {
		name = "Planet", radius = 10_000, surface_gravity = 10, day_length = -TAU / 0.002
	}
	planet = add("GravityBody", reference.merged(body, true), field)
	surface = Flat.add_surface(planet, properties)


## The whole energy of one of Flat's boxes that is on the planet's surface.
func energy_of(box):
	var spin = (
		box.angular_velocity + TAU / planet.day_length + box.linear_velocity.x / planet.radius
	)
	var speed = field.get_relative_velocity(box, planet).length()
	var distance = field.get_relative_position(box, planet).length()
	return (speed * speed + spin * spin * 32 * 32 / 6.0) / 2 - planet.gm / distance
