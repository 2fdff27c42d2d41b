extends "res://support/monkey.gd"
## The monkey's short run. Its rounds are not those of the endurance run.

const FIRST_ROUND = 1000
const ROUNDS = 30


func test_nothing_crashes_or_turns_to_nan():
	prepare()
	if option("round"):
		return await play_round(int(option("round")))
	for index in ROUNDS:
		await play_round(FIRST_ROUND + index)
	note("it has acted in: " + ", ".join(causes_used.keys()))
	check(causes_used.size() >= 8, "it has acted in many kinds of callback")
