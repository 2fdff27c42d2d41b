extends Node
## A user's script that passes on the notifications which a change to its node can cause.

const NAMES = {
	Node3D.NOTIFICATION_TRANSFORM_CHANGED: "transform changed",
	Node3D.NOTIFICATION_LOCAL_TRANSFORM_CHANGED: "local transform changed",
	CanvasItem.NOTIFICATION_LOCAL_TRANSFORM_CHANGED: "local transform changed",
	NOTIFICATION_RESET_PHYSICS_INTERPOLATION: "reset interpolation",
	CanvasItem.NOTIFICATION_ENTER_CANVAS: "enter canvas",
	CanvasItem.NOTIFICATION_EXIT_CANVAS: "exit canvas",
}

## Is given the notification's name and the node.
var listener = Callable()


func _notification(what):
	if what in NAMES and listener.is_valid():
		listener.call(NAMES[what], self)
