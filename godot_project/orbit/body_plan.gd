class_name BodyPlan
extends RefCounted
## One body of a solar system that is generated from a seed, and those that orbit it. In metres.

const NAMES: Array[String] = [
	"Bramble", "Clover", "Fennel", "Hazel", "Juniper", "Mallow", "Pippin", "Quince", "Sorrel", "Tansy"
]
const PLANETS := 4

var title: String
var radius: float
var surface_gravity: float
var orbit_radius := 0.0
var orbit_phase := 0.0
var orbit_eccentricity := 0.0
var orbit_inclination := 0.0
var day_length := 0.0
var tidally_locked := false
var children: Array[BodyPlan] = []

var sea: Color
var land: Color
var air := Color.BLACK
var cloudiness := 0.0
var pattern := 0.0


## A sun with planets so close in that Newton's law tears their satellites away.
static func generate(system_seed: int) -> BodyPlan:
	var random := RandomNumberGenerator.new()
	random.seed = system_seed
	var sun := BodyPlan.new()
	sun.title = "the sun"
	sun.radius = 320.0
	sun.surface_gravity = 45.0
	sun.day_length = 300.0
	sun.sea = Color(1.0, 0.7, 0.25)
	sun.land = Color(1.2, 1.15, 0.85)
	sun.air = Color(1.0, 0.55, 0.2)
	var first_name := random.randi_range(0, NAMES.size() - 1)
	for i in PLANETS:
		var planet := _planet(random, NAMES[(first_name + 3 * i) % NAMES.size()], i == 0)
		planet.orbit_radius = 1400.0 + 1250.0 * i
		for j in random.randi_range(1, 2):
			planet.children.append(_moon(random, planet, j))
		sun.children.append(planet)
	return sun


static func _planet(random: RandomNumberGenerator, planet_name: String, is_home: bool) -> BodyPlan:
	var planet := BodyPlan.new()
	var hue := random.randf_range(0.52, 0.62) if is_home else random.randf()
	planet.title = planet_name
	planet.radius = random.randf_range(52.0, 68.0)
	planet.surface_gravity = random.randf_range(8.0, 11.0)
	planet.orbit_phase = random.randf() * TAU
	planet.orbit_eccentricity = random.randf_range(0.0, 0.04)
	planet.orbit_inclination = random.randf_range(-0.05, 0.05)
	planet.day_length = random.randf_range(60.0, 140.0)
	planet.sea = Color.from_hsv(hue, 0.75, 0.72)
	planet.land = Color.from_hsv(fposmod(hue - 0.3, 1.0), 0.52, 0.7)
	planet.air = Color.from_hsv(hue, 0.55, 0.85)
	planet.cloudiness = 0.85
	planet.pattern = random.randf() * 50.0
	return planet


static func _moon(random: RandomNumberGenerator, planet: BodyPlan, number: int) -> BodyPlan:
	var moon := BodyPlan.new()
	moon.title = "%s %s" % [planet.title, "I".repeat(number + 1)]
	moon.radius = random.randf_range(13.0, 18.0)
	moon.surface_gravity = random.randf_range(3.0, 5.0)
	moon.orbit_radius = 270.0 + 110.0 * number
	moon.orbit_phase = random.randf() * TAU
	moon.orbit_inclination = random.randf_range(-0.12, 0.12)
	moon.tidally_locked = true
	moon.sea = Color.from_hsv(random.randf(), 0.15, 0.55)
	moon.land = moon.sea.lightened(0.35)
	moon.pattern = random.randf() * 50.0
	return moon


## Gives a GravityBody2D or GravityBody3D these settings, at `units` to the metre.
func apply_to(body: Node, units: float) -> void:
	body.name = title
	for property: String in ["radius", "surface_gravity", "orbit_radius"]:
		body.set(property, get(property) * units)
	for property: String in [
		"orbit_phase", "orbit_eccentricity", "orbit_inclination", "day_length", "tidally_locked"
	]:
		body.set(property, get(property))


func make_material(shader: Shader) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = shader
	material.set_shader_parameter("sea", Vector3(sea.r, sea.g, sea.b))
	material.set_shader_parameter("land", Vector3(land.r, land.g, land.b))
	material.set_shader_parameter("air", Vector3(air.r, air.g, air.b))
	material.set_shader_parameter("cloudiness", cloudiness)
	material.set_shader_parameter("pattern", pattern)
	material.set_shader_parameter("shines", orbit_radius == 0.0)
	return material
