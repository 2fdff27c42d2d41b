class_name MissionTour
extends Tour
## The base of the tours that have the autopilot fly a mission, goal by goal.


func open() -> void:
	await super()
	# Nobody watches, and a path under thrust is worked out anew on every frame.
	if not is_timed:
		(scene as Mission).line.duration = 1


## Flies the next `count` goals, each in at most `seconds` of play.
func fly_goals(count: int, seconds: float) -> void:
	var game := scene as Mission
	for i in count:
		var goal := game.goals[0]
		var left := seconds
		press("autopilot")
		while goal in game.goals and left > 0:
			await wait(0.25)
			left -= 0.25
		await wait(0.25)
		print(
			"%4.0f s  %s. %s" % [game.field.time, goal.title, game.status.text.get_slice("\n", 0)]
		)
		if goal in game.goals:
			return require(false, "The autopilot should manage this: " + goal.title)
