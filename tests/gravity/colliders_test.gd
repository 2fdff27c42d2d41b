extends "res://support/test_case.gd"
## A planet's collider is where the planet is drawn, and moves as its ground does.

const KINDS = ["StaticBody", "AnimatableBody"]


## The distance from the planet's drawn centre at which a ray along `direction` meets the ground.
func _ground_radius(direction):
	var centre = planet.global_position
	var query = make("PhysicsRayQueryParameters", {from = centre + direction * 300, to = centre})
	var hit = planet.call("get_world_%dd" % axes).direct_space_state.intersect_ray(query)
	return hit.position.distance_to(centre) if hit else INF


func _worst_ray():
	var directions = [vec(1, 0), vec(0, 1), vec(-1, 0), vec(0, -1)]
	return directions.map(func(it): return absf(_ground_radius(it) - 100)).max()


func test_a_ray_hits_where_the_planet_is_drawn():
	add_system()
	planet.day_length = 120
	for kind in KINDS:
		var ground = make_ball(kind, 100)
		planet.add_child(ground)
		var errors = []
		await ticks(2)
		for i in 100:
			for moment in ["physics_frame", "first _physics_process", "last _physics_process"]:
				await run_in(moment, func(): errors.append(_worst_ray()))
		note("%s: off by at most %.4f" % [kind, errors.max()])
		check_near(errors.max(), 0, 0.01, kind)
		check_near(ground.global_position, planet.global_position, 1e-3, "its node")
		ground.free()


func test_the_collider_follows_a_jump_in_time_and_a_pause():
	add_system()
	planet.add_child(make_ball("AnimatableBody", 100))
	for moment in ["_process", "first _physics_process", "physics timer"]:
		await run_in(moment, func(): field.time += 50)
		await ticks(1)
		check_near(_worst_ray(), 0, 0.01, "after a jump in " + moment)
		await run_in(moment, func(): get_tree().paused = true)
		await run_in("_process", func(): get_tree().paused = false)
		await ticks(1)
		check_near(_worst_ray(), 0, 0.01, "after a pause in " + moment)


func test_the_ground_has_the_surface_velocity():
	add_system()
	planet.day_length = 120
	for kind in KINDS:
		var hut = make_ball(kind, 5, {position = vec(0, 100)})
		add("Node", {}, planet).add_child(hut)
		await ticks(30)
		var state = server().body_get_direct_state(hut.get_rid())
		var offset = vec(5, 0)
		var expected = planet.get_surface_velocity(hut.global_position + offset)
		# The engine's velocity is half a step away (0.025), and Jolt's comes from 32-bit poses (0.03).
		check_near(state.get_velocity_at_local_position(offset), expected, 0.055, kind)


func test_a_crate_rides_the_moving_spinning_ground():
	add_system(false)
	planet.day_length = 120
	for kind in KINDS:
		var ground = make_ball(kind, 100)
		planet.add_child(ground)
		var crate = make("RigidBody", {position = planet.global_position + vec(0, 101)})
		var box = make("RectangleShape" if axes == 2 else "BoxShape")
		box.size = Vector2(4, 2) if axes == 2 else Vector3(4, 4, 2)
		add("CollisionShape", {shape = box}, crate)
		add_child(crate)
		var velocity = planet.get_surface_velocity(crate.global_position) - planet.get_velocity()
		field.set_relative_velocity(crate, velocity, planet)
		await ticks(120)
		var start = planet.to_local(crate.global_position)
		await ticks(30 * 60)
		var slip = planet.to_local(crate.global_position).distance_to(start)
		note("%s: slips %.3f in 30 s" % [kind, slip])
		check_near(start.length(), 101, 0.35, "it rests on the ground")
		check_near(slip, 0, 0.25, "slip on a " + kind)
		crate.free()
		ground.free()


func test_a_lift_keeps_its_own_motion_on_top_of_the_planets():
	add_system(false)
	var lift = make_ball("AnimatableBody", 5, {position = vec(100, 0)})
	planet.add_child(lift)
	for i in 30:
		await ticks(1)
		lift.position += vec(3.0 / 60, 0)
	await get_tree().process_frame
	var velocity = server().body_get_state(lift.get_rid(), server().BODY_STATE_LINEAR_VELOCITY)
	check_near(velocity, planet.get_velocity() + vec(3, 0), 0.1, "its velocity")
	await ticks(1)
	var state = server().body_get_direct_state(lift.get_rid())
	check_near(state.transform.origin, lift.global_position, 0.01, "its place")
