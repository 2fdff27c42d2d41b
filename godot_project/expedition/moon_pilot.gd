class_name MoonPilot
extends RefCounted
## Flies the rocket to the moon and lands it, with no regard for fuel.

const CRUISE := 800.0
const BRAKING := 170.0
## Below this height it goes round home, if that is in the way.
const CLEARANCE := 2200.0

var _rocket: Rocket
var _field: CozyGravityField2D
var _home: PlanetSurface2D
var _moon: PlanetSurface2D


func _init(
	rocket: Rocket, field: CozyGravityField2D, home: PlanetSurface2D, moon: PlanetSurface2D
) -> void:
	_rocket = rocket
	_field = field
	_home = home
	_moon = moon


func fly() -> void:
	var ground := _moon.get_ground_height(_moon.get_x(_rocket))
	var height := _moon.get_height(_rocket) - ground - Rocket.STANCE
	if height < 12:
		_rocket.steer(0, 0)
		return
	var pose := _home.get_drawn_transform(_rocket)
	var push := 1.5 * _correction(pose.origin, height) - _field.get_gravity_at(pose.origin)
	var miss := (-pose.y).angle_to(push)
	var throttle := push.dot(-pose.y) / Rocket.THRUST
	_rocket.steer(clampf(2 * miss, -1, 1), clampf(throttle, 0, 1))


## The change of velocity that would put it on its way.
func _correction(at: Vector2, height: float) -> Vector2:
	var planet := _home.get_parent() as GravityBody2D
	var moon := _moon.get_parent() as GravityBody2D
	var way := at.direction_to(moon.global_position)
	var up := planet.global_position.direction_to(at)
	var wanted := way * minf(CRUISE, minf(sqrt(2 * BRAKING * height), 25 + 0.6 * height))
	if height < 2000:
		wanted += moon.get_surface_velocity(at)
	else:
		wanted += moon.get_velocity() * smoothstep(7000, 3000, height)
	# Home may be in the way.
	var altitude := _home.get_height(_rocket)
	if altitude < CLEARANCE and way.dot(up) < -0.3:
		var round_home := up.orthogonal() * signf(up.orthogonal().dot(way))
		var climb := minf(CLEARANCE * 0.6 - altitude, 400)
		wanted = round_home * CRUISE * 1.2 * smoothstep(200, 900, altitude) + up * climb
	elif altitude < 400:
		wanted = up * 400
	return wanted - moon.get_velocity() - _field.get_relative_velocity(_rocket, moon)
