class_name Autopilot
extends RefCounted
## Flies a spacecraft by the field's public queries alone. Each method is one tick of a manoeuvre.

## The least seconds in which an error is to be made good.
const PATIENCE := 7.0

var plan: CozyFlightPlan3D
## Where the planned transfer arrives, and when on the field's clock.
var destination: GravityBody3D
var arrival := 0.0
var notice := ""

var _field: CozyGravityField3D
var _craft: Spacecraft


func _init(field: CozyGravityField3D, craft: Spacecraft) -> void:
	_field = field
	_craft = craft
	plan = CozyFlightPlan3D.for_ship(craft)


func height_over(body: GravityBody3D) -> float:
	return _field.get_relative_position(_craft, body).length() - body.radius - _craft.clearance


func speed_over(body: GravityBody3D) -> float:
	return _craft.linear_velocity.distance_to(body.get_surface_velocity(_craft.global_position))


## Whether the whole of its orbit round `body` is above `height`.
func is_in_orbit(body: GravityBody3D, height: float) -> bool:
	var orbit := _field.get_orbital_elements(_craft, body)
	return orbit["periapsis"] > body.radius + height and orbit["eccentricity"] < 1


func east_of(body: GravityBody3D) -> Vector3:
	var north := _field.get_system_transform().basis.y
	return north.cross(_field.get_relative_position(_craft, body)).normalized()


## Climbs to a circle over the equator.
func climb(body: GravityBody3D, height: float) -> void:
	var offset := _field.get_relative_position(_craft, body)
	var velocity := _field.get_relative_velocity(_craft, body)
	var up := offset.normalized()
	var level := velocity.slide(up)
	var lack := east_of(body) * sqrt(body.gm / (body.radius + height)) - level
	var left := maxf(lack.length() / (0.85 * _craft.thrust), PATIENCE)
	var weight := body.gm / offset.length_squared() - level.length_squared() / offset.length()
	# The steadily changing lift that ends at that height, and level, in the time that is left.
	var below := body.radius + height - offset.length()
	var lift := weight + 6 * below / (left * left) - 4 * velocity.dot(up) / left
	lift = clampf(lift, -_craft.thrust, _craft.thrust)
	var spare := sqrt(_craft.thrust * _craft.thrust - lift * lift)
	var clear_of_ground := clampf(height_over(body) / (10 * _craft.clearance), 0, 1)
	_craft.push(up * lift + (lack * 2 / PATIENCE).limit_length(spare * clear_of_ground))


## Plans the burn that passes `body` at this `height`.
func plan_transfer(body: GravityBody3D, height: float) -> void:
	plan.clear_burns()
	var transfer := plan.add_transfer(body, body.radius + height)
	destination = body if transfer["found"] else null
	arrival = transfer.get("arrival_time", 0.0)
	notice = transfer.get("reason", "")


## Moves the planned burn by these seconds, and adds this speed to it.
func nudge_burn(later: float, faster: float) -> void:
	if later or faster:
		var burn := {time = _field.time + 15, prograde = 0.0, normal = 0.0, radial = 0.0}
		var burns := plan.get_burns()
		if burns:
			burn = burns[-1]
		var time: float = burn["time"]
		var prograde: float = burn["prograde"]
		var normal: float = burn["normal"]
		var radial: float = burn["radial"]
		plan.clear_burns()
		plan.add_burn(maxf(time + later, _field.time + 1), prograde + faster, normal, radial)


## Warps to the next burn, or else to the arrival.
func warp_on() -> void:
	var burns := plan.get_burns()
	var next: float = burns[0]["time"] - 0.5 if burns else arrival
	if next > _field.time + 0.5 and _field.time_warp == 1:
		_field.warp_to(next, 25)


func transfer(body: GravityBody3D, height: float) -> void:
	_craft.throttle = 0
	if _field.time > arrival:
		plan_transfer(body, height)
		# A search takes time, so one that fails is not tried again at once.
		arrival = maxf(arrival, _field.time + 20)
	warp_on()


## Comes straight down, ever more slowly.
func land(body: GravityBody3D) -> void:
	var height := height_over(body)
	if height < 0.2:
		_craft.throttle = 0
		return
	var up := _field.get_relative_position(_craft, body).normalized()
	var sinking := -up * minf(0.5 + height / 3, sqrt(height * body.surface_gravity) + 0.5)
	var lack := body.get_surface_velocity(_craft.global_position) + sinking - _craft.linear_velocity
	var weight := body.gm / pow(body.radius + height, 2)
	_craft.push(lack.slide(up) * 0.8 + up * maxf(weight + lack.dot(up), weight / 2))
