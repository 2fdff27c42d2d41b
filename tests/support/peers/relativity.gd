extends Node
## The same integrator as a game would write it: Dormand-Prince steps aimed at the surfaces, lists
## of near blocks from a grid, and no work while the way is known to be clear.
##
## It knows only what the benchmark needs: balls that rest or coast, one floor that pulls, and
## turns within the XY plane. It has no signals. Its vectors have 32 bits, so it allows each step
## an error of 1e-6 where the extension allows 1e-8.

const TOLERANCE := 1e-6
const CELL := 8.0
const LIST_LIFE := 0.25

var light := 10.0
var stiffness := 2500.0
var radius := 1.0
## Of a floor at y = 0.
var pull := 0.0
## Whether a body is tried against all blocks, and not only against near ones.
var is_naive := false

var nodes: Array[Node3D] = []
var bodies: Array[Body] = []
var blocks: Array[Block] = []

var _right := Vector3.RIGHT
var _up := Vector3.UP.abs()
var _time := 0.0
var _grid: Dictionary[Vector2i, Array] = {}
var _grid_until := -1.0
var _active: Array[Block] = []
# What the last call of _look or _slope found.
var _distance := 0.0
var _normal: Vector3
var _velocity: Vector3
var _gamma := 1.0
var _dx: Vector3
var _du: Vector3
var _aging := 1.0


class Body:
	var x: Vector3
	var u: Vector3
	var turn := 0.0
	var age := 0.0
	var clear := 0.0
	var stride := INF
	var near: Array[Block] = []
	var near_until := -1.0


class Block:
	var x: Vector3
	var w: Vector3
	var gamma := 1.0
	var is_floor := false


func add_body(node: Node3D, velocity: Vector3) -> void:
	var body := Body.new()
	body.x = node.position
	body.u = velocity / sqrt(1.0 - velocity.length_squared() / (light * light))
	bodies.append(body)
	nodes.append(node)


func add_block(at: Vector3, velocity: Vector3, is_floor := false) -> void:
	var block := Block.new()
	block.gamma = 1.0 / sqrt(1.0 - velocity.length_squared() / (light * light))
	block.x = at
	block.w = velocity * block.gamma
	block.is_floor = is_floor
	blocks.append(block)


func _physics_process(delta: float) -> void:
	if _time >= _grid_until:
		_make_grid()
	var per_c2 := 1.0 / (light * light)
	for i: int in bodies.size():
		var body := bodies[i]
		if body.clear > delta and not is_naive:
			body.clear -= delta
			_coast(body, delta)
		else:
			_fly(body, delta)
		var u := body.u
		var gamma := sqrt(1.0 + u.length_squared() * per_c2)
		var lean := u * (per_c2 / (gamma * (gamma + 1.0)))
		var right := _right * cos(body.turn) + _up * sin(body.turn)
		var up := _up * cos(body.turn) - _right * sin(body.turn)
		_place(nodes[i], right - lean * u.dot(right), up - lean * u.dot(up), body.x)
	_time += delta


## The vectors have no type, so that both branches compile in 2D and in 3D.
func _place(node: Node, right: Variant, up: Variant, origin: Variant) -> void:
	if node is CanvasItem:
		node.set(&"transform", Transform2D(right, up, origin))
	else:
		node.set(&"basis", Basis(right, up, Basis.IDENTITY.z))
		node.set(&"position", origin)


func _coast(body: Body, span: float) -> void:
	var aged := span / sqrt(1.0 + body.u.length_squared() / (light * light))
	body.x += body.u * aged
	body.age += aged


func _fly(body: Body, span: float) -> void:
	var left := span
	var radian := 1.0 / sqrt(stiffness)
	while true:
		var now := _time + span - left
		if now >= body.near_until:
			_gather(body, now)
		var limit := _survey(body, now, radian)
		if left <= 0.0:
			body.clear = minf(limit, body.near_until - now) if _active.is_empty() else 0.0
			return
		var step := minf(limit, left)
		if _active.is_empty():
			_coast(body, step)
		else:
			step = minf(step, body.stride)
			while not _try_step(body, now, step, radian):
				step = body.stride
		left -= step


## Lists the blocks that can act, and gives the longest step that misses no surface.
func _survey(body: Body, now: float, radian: float) -> float:
	var limit := INF
	var gamma := sqrt(1.0 + body.u.length_squared() / (light * light))
	_active.clear()
	for block: Block in body.near:
		_look(block, now, body.x, body.u, gamma)
		var closing := -_normal.dot(_velocity)
		var time := _distance / closing if _distance * closing > 0.0 else INF
		if _distance >= 0.0 and pull != 0.0:
			var speed := _velocity.length()
			var safe := 1.8 * _distance / (speed + sqrt(speed * speed + 2.0 * pull * _distance) + 1e-9)
			if safe >= 0.5 * radian:
				limit = minf(limit, safe * gamma / _gamma)
				if block.is_floor:
					_active.append(block)
				continue
		if _distance < 0.0 or pull != 0.0:
			_active.append(block)
			time = minf(0.5 * radian, 0.97 * time if time > 0.002 * radian else time)
		limit = minf(limit, (time + 0.001 * radian) * gamma / _gamma)
	return limit


func _try_step(body: Body, t: float, h: float, radian: float) -> bool:
	var x := body.x
	var u := body.u
	_slope(t, x, u)
	var x1 := _dx * h
	var u1 := _du * h
	var aged := _aging * (35.0 / 384.0)
	_slope(t + 0.2 * h, x + x1 * 0.2, u + u1 * 0.2)
	var x2 := _dx * h
	var u2 := _du * h
	_slope(t + 0.3 * h, x + x1 * 0.075 + x2 * 0.225, u + u1 * 0.075 + u2 * 0.225)
	var x3 := _dx * h
	var u3 := _du * h
	aged += _aging * (500.0 / 1113.0)
	_slope(
		t + 0.8 * h,
		x + x1 * (44.0 / 45.0) - x2 * (56.0 / 15.0) + x3 * (32.0 / 9.0),
		u + u1 * (44.0 / 45.0) - u2 * (56.0 / 15.0) + u3 * (32.0 / 9.0)
	)
	var x4 := _dx * h
	var u4 := _du * h
	aged += _aging * (125.0 / 192.0)
	_slope(
		t + h * (8.0 / 9.0),
		x + x1 * 2.95259869 - x2 * 11.59579332 + x3 * 9.82289285 - x4 * 0.29080933,
		u + u1 * 2.95259869 - u2 * 11.59579332 + u3 * 9.82289285 - u4 * 0.29080933
	)
	var x5 := _dx * h
	var u5 := _du * h
	aged -= _aging * (2187.0 / 6784.0)
	_slope(
		t + h,
		x + x1 * 2.8462753 - x2 * 10.7575758 + x3 * 8.9064227 + x4 * 0.2784091 - x5 * 0.2735313,
		u + u1 * 2.8462753 - u2 * 10.7575758 + u3 * 8.9064227 + u4 * 0.2784091 - u5 * 0.2735313
	)
	var u6 := _du * h
	aged += _aging * (11.0 / 84.0)
	x += x1 * 0.09114583 + x3 * 0.44923630 + x4 * 0.65104167 - x5 * 0.32237618 + _dx * h * 0.13095238
	u += u1 * 0.09114583 + u3 * 0.44923630 + u4 * 0.65104167 - u5 * 0.32237618 + u6 * 0.13095238
	_slope(t + h, x, u)
	var error := u1 * 0.00123264 - u3 * 0.00425277 + u4 * 0.03697917 - u5 * 0.05086380
	error += u6 * 0.04190476 - _du * h * 0.025
	var excess := error.length() / (TOLERANCE * (_velocity.length() + u1.length() + 1e-3))
	var growth := clampf(0.85 / sqrt(sqrt(excess + 1e-12)), 0.2, 5.0)
	body.stride = maxf(body.stride, h * growth) if growth >= 1.0 else h * growth
	if excess > 1.0 and h > 0.002 * radian:
		return false
	var gammas := (1.0 + 1.0 / _aging) * (1.0 + sqrt(1.0 + body.u.length_squared() / light / light))
	body.turn += 2.0 * atan2(u.x * body.u.y - u.y * body.u.x, gammas * light * light - u.dot(body.u))
	body.x = x
	body.u = u
	body.age += aged * h
	return true


func _slope(t: float, x: Vector3, u: Vector3) -> void:
	var per_c2 := 1.0 / (light * light)
	var gamma := sqrt(1.0 + u.length_squared() * per_c2)
	var push := u * 0.0
	for block: Block in _active:
		_look(block, t, x, u, gamma)
		var size := stiffness * maxf(-_distance, 0.0) - (pull if block.is_floor else 0.0)
		var force := _normal * size
		push += force + block.w * (block.w.dot(force) * per_c2 / (block.gamma + 1.0))
		push += u * (force.dot(_velocity) * _gamma * per_c2)
	_aging = 1.0 / gamma
	_dx = u * _aging
	_du = push * _aging


## Puts a body into the block's rest frame.
func _look(block: Block, t: float, x: Vector3, u: Vector3, gamma: float) -> void:
	var place := x - block.x
	_gamma = gamma
	if block.gamma > 1.0:
		var w := block.w
		var per_c2 := 1.0 / (light * light)
		var lean := per_c2 / (block.gamma + 1.0)
		place += w * (w.dot(place) * lean - t)
		_gamma = gamma * block.gamma - w.dot(u) * per_c2
		u += w * (w.dot(u) * lean - gamma)
	_velocity = u / _gamma
	if block.is_floor:
		_distance = place.y
		_normal = _up
	else:
		_distance = place.length() - radius
		_normal = place / (_distance + radius)


func _gather(body: Body, now: float) -> void:
	body.near_until = now + LIST_LIFE
	if is_naive:
		body.near = blocks
		return
	body.near.clear()
	var reach := radius + light * LIST_LIFE
	for block: Block in _grid.get(Vector2i(floori(body.x.x / CELL), floori(body.x.y / CELL)), []):
		if body.x.distance_to(block.x + block.w * (now / block.gamma)) < reach:
			body.near.append(block)
	if pull != 0.0:
		body.near.append(blocks[-1])


## Each ball is put in every cell from which a body could reach it in time.
func _make_grid() -> void:
	_grid.clear()
	_grid_until = _time + 0.5
	for block: Block in blocks:
		if block.is_floor:
			continue
		var at := block.x + block.w * (_time / block.gamma)
		var reach := radius + light * LIST_LIFE + block.w.length() * 0.75
		for x: int in range(floori((at.x - reach) / CELL), floori((at.x + reach) / CELL) + 1):
			for y: int in range(floori((at.y - reach) / CELL), floori((at.y + reach) / CELL) + 1):
				(_grid.get_or_add(Vector2i(x, y), []) as Array).append(block)
