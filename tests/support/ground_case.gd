@tool
extends "res://support/ground_kit.gd"
## Measures what stands on a planet, in metres.


## Where `node` is on `body`, in metres.
func place_of(node, body = planet):
	return body.to_local(node.global_position) / metre


func places_of(nodes, body = planet):
	return nodes.map(place_of.bind(body))


## The greatest of the distances between two lists of places.
func gap(these, those):
	var each = range(these.size()).map(func(i): return these[i].distance_to(those[i]))
	return INF if each.any(is_nan) else each.max()


## The distance between two true positions, in metres.
func true_gap(a, b):
	return sqrt(range(axes).reduce(func(sum, i): return sum + (a[i] - b[i]) ** 2, 0.0)) / metre


func up_of(node):
	var transform = node.global_transform
	return (-transform.y if axes == 2 else transform.basis.y).normalized()


func seconds(count):
	await ticks(roundi(count * Engine.physics_ticks_per_second))


## Prints a length in metres as centimetres, and checks that it is under `most`.
func check_under(length, most, what):
	note("%s: %.2f cm" % [what, length * 100])
	check(length < most, "%s: expected under %s m, got %s" % [what, most, length])
