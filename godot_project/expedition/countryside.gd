class_name Countryside
extends Node2D
## The looks of the two worlds. The node itself is the planet's sky.

## The sky's color at each height.
const SKY: Dictionary[float, Color] = {
	-400.0: Color(0.8, 0.9, 0.95),
	100.0: Color(0.62, 0.8, 0.95),
	550.0: Color(0.3, 0.52, 0.86),
	1000.0: Color(0.14, 0.24, 0.6, 0.6),
	1500.0: Color(0.08, 0.1, 0.35, 0.0),
}
const SPOKES := 128

var _radius: float


func _draw() -> void:
	var heights: Array[float] = SKY.keys()
	for band in heights.size() - 1:
		var low := heights[band]
		var high := heights[band + 1]
		for i in SPOKES:
			var left := Vector2.from_angle(TAU * i / SPOKES)
			var right := Vector2.from_angle(TAU * (i + 1) / SPOKES)
			var inner := _radius + low
			var outer := _radius + high
			var corners := [left * inner, right * inner, right * outer, left * outer]
			draw_primitive(corners, [SKY[low], SKY[low], SKY[high], SKY[high]], [])


static func dress(planet: GravityBody2D, home: PlanetSurface2D, moon: PlanetSurface2D) -> void:
	var sky := new()
	sky._radius = planet.radius
	sky.z_index = -3
	planet.add_child(sky)
	home.color = Color(0.6, 0.42, 0.29)
	home.crust_color = Color(0.45, 0.74, 0.32)
	home.crust_depth = 18
	moon.color = Color(0.6, 0.6, 0.67)
	moon.crust_color = Color(0.86, 0.86, 0.9)
	for surface: PlanetSurface2D in [home, moon]:
		surface.texture = _stones()
		surface.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS

	var random := RandomNumberGenerator.new()
	random.seed = 3
	for i in 90:
		var x := random.randf_range(600, home.circumference + 200)
		var tree := _tree(random)
		tree.add_to_group("trees")
		_put(home, tree, x, home.get_ground_height(x) - 6)
	for i in 24:
		var x := home.circumference * (i + random.randf()) / 24
		_put(home, _cloud(random), x, home.get_ground_height(x) + random.randf_range(230, 380))


## Fells those whose ground has been dug away.
static func fell_trees(home: PlanetSurface2D) -> void:
	for tree: Node2D in home.get_tree().get_nodes_in_group("trees"):
		if not home.is_solid(home.get_x(tree), home.get_height(tree)):
			tree.queue_free()


## A Polygon2D that is a child of a surface stays at its place on the ground.
static func _put(surface: PlanetSurface2D, prop: Polygon2D, x: float, height: float) -> void:
	prop.z_index = -1
	surface.add_child(prop)
	surface.place(prop, x, height)


static func _tree(random: RandomNumberGenerator) -> Polygon2D:
	var trunk := Polygon2D.new()
	trunk.polygon = [Vector2(-6, 6), Vector2(-4, -50), Vector2(4, -50), Vector2(6, 6)]
	trunk.color = Color(0.36, 0.25, 0.19)
	trunk.scale *= random.randf_range(0.7, 1.3)
	var green := Color(0.13, 0.4, 0.28).lightened(random.randf_range(0, 0.15))
	for tier in 3:
		var bough := Polygon2D.new()
		var half := 40.0 - 9 * tier
		bough.polygon = [Vector2(-half, 0), Vector2(0, -55), Vector2(half, 0)]
		bough.position.y = -30 - 28 * tier
		bough.color = green.lightened(0.05 * tier)
		trunk.add_child(bough)
	return trunk


static func _cloud(random: RandomNumberGenerator) -> Polygon2D:
	var outline := PackedVector2Array()
	for i in 4:
		var puff := PackedVector2Array()
		var radius := random.randf_range(26, 34) * (1.4 if i in [1, 2] else 1.0)
		for step in 17:
			puff.append(Vector2(42 * i - 63, 0) - Vector2.from_angle(PI * step / 16) * radius)
		outline = Geometry2D.merge_polygons(outline, puff)[0]
	var cloud := Polygon2D.new()
	cloud.polygon = outline
	cloud.color = Color(1, 1, 1, 0.85)
	return cloud


static func _stones() -> Texture2D:
	var noise := FastNoiseLite.new()
	noise.noise_type = FastNoiseLite.TYPE_CELLULAR
	noise.cellular_return_type = FastNoiseLite.RETURN_CELL_VALUE
	noise.fractal_octaves = 2
	noise.frequency = 0.022
	var image := noise.get_seamless_image(512, 512, false, false, 0.3)
	image.convert(Image.FORMAT_RGBA8)
	var veil := Image.create_empty(512, 512, false, Image.FORMAT_RGBA8)
	veil.fill(Color(1, 1, 1, 0.8))
	image.blend_rect(veil, veil.get_used_rect(), Vector2i.ZERO)
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)
