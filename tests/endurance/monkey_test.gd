extends "res://support/monkey.gd"
## The monkey's long run, which also tries every member and looks for leaks.

const ROUNDS = 400
const WARM_UP_ROUNDS = 100


func test_nothing_crashes_leaks_or_turns_to_nan():
	prepare()
	if option("round"):
		return await play_round(int(option("round")))
	# Godot and its bindings keep some memory for good from the first use of each class.
	for index in WARM_UP_ROUNDS:
		await play_round(index)
	var before = await memory_at_rest()
	for index in ROUNDS:
		await play_round(index)
	check_equal(untouched.keys(), [], "the members that it never tried")
	var after = await memory_at_rest()
	note("%d steps; it has left %d bytes" % [ROUNDS * STEPS_PER_ROUND, after.ours - before.ours])
	check_near(after.ours, before.ours, 16_384, "the bytes that the addon holds")
	check_equal(after.objects, before.objects, "the count of objects")
