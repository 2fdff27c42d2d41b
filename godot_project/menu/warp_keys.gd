class_name WarpKeys
## The two keys that step the time warp.

const WARPS: Array[float] = [1, 5, 25, 100, 1000, 10_000, 100_000]


static func is_pressed(event: InputEvent) -> bool:
	return event.is_action_pressed("warp_up") or event.is_action_pressed("warp_down")


## The warp that follows `warp` when the key of `event` is pressed.
static func next(warp: float, event: InputEvent) -> float:
	var place := WARPS.bsearch(warp) + (1 if event.is_action("warp_up") else -1)
	return WARPS[clampi(place, 0, WARPS.size() - 1)]
