extends "res://support/test_case.gd"
## GliderAirfoil: loading, refusing and saving polars.

const TWO_TABLES = """Reynolds Number: 1e5
Alpha;Cl;Cd
10;0,9;0,04
0;0,1;0,02

Reynolds Number: 1e6
Alpha;Cl;Cd
10;1,3;0,02
0;0,3;0,01
"""


func _write(text):
	var file = FileAccess.open("res://polar.txt", FileAccess.WRITE)
	file.store_string(text)
	return file.get_path()


func _loaded():
	var airfoil = GliderAirfoil.new()
	check_equal(airfoil.load_polar(_write(TWO_TABLES)), OK, "loading")
	return airfoil


func test_untouched_it_is_a_thin_section():
	var airfoil = GliderAirfoil.new()
	check_near(airfoil.get_lift_coefficient(0.1), TAU * 0.1, 1e-12, "lift")
	check_near(airfoil.get_drag_coefficient(PI / 2), 2.02, 1e-12, "drag, face on")
	check_equal(airfoil.get_moment_coefficient(0.1), 0.0, "moment")


func test_the_reynolds_number_picks_a_table_before_or_after_loading():
	var airfoil = _loaded()
	check_equal(airfoil.get_reynolds_numbers(), PackedFloat64Array([1e5, 1e6]), "the tables")
	check_near(airfoil.get_lift_coefficient(deg_to_rad(5)), 0.8, 1e-12, "lift at 1e6")
	var seen = []
	airfoil.changed.connect(func(): seen.append(airfoil.get_drag_coefficient(0)), CONNECT_ONE_SHOT)
	airfoil.reynolds_number = 2e5
	check_equal(seen, [0.02], "drag at 1e5, as a handler of changed sees it")
	airfoil.load_polar(_write(TWO_TABLES))
	check_near(airfoil.get_lift_coefficient(deg_to_rad(5)), 0.5, 1e-12, "lift at 1e5")


func test_a_refusal_says_why_and_changes_nothing():
	var airfoil = _loaded()
	expect_message('res://polar.txt: line 3: the lift "x" is not a number')
	var broken = _write("alpha cl cd\n0 0 0.01\n5 x 0.01")
	check_equal(airfoil.load_polar(broken), ERR_PARSE_ERROR, "a broken file")
	expect_message("the file is over 1 MB")
	check_equal(airfoil.load_polar(_write("0\n".repeat(3_000_000))), ERR_PARSE_ERROR, "a huge file")
	expect_message("the file is over 1 MB")
	check_equal(airfoil.load_polar(OS.get_executable_path()), ERR_PARSE_ERROR, "a program")
	expect_message('GliderAirfoil: load_polar: cannot open "res://absent.csv"')
	check_equal(airfoil.load_polar("res://absent.csv"), ERR_FILE_NOT_FOUND, "a missing file")
	expect_message("reynolds_number cannot be NAN")
	airfoil.reynolds_number = NAN
	expect_message("angle cannot be INF")
	check_equal(airfoil.get_lift_coefficient(INF), 0.0, "lift at no angle")
	check_equal(airfoil.get_lift_coefficient(0), 0.3, "the lift afterwards")


func test_it_is_saved_and_copied_with_its_tables():
	var airfoil = _loaded()
	airfoil.reynolds_number = 1e5
	ResourceSaver.save(airfoil, "res://airfoil.tres")
	DirAccess.remove_absolute("res://polar.txt")
	var reloaded = ResourceLoader.load("res://airfoil.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	for copy in [reloaded, airfoil.duplicate()]:
		check_equal(copy.get_lift_coefficient(0), 0.1, "lift at 1e5")
		copy.reynolds_number = 1e6
		check_equal(copy.get_lift_coefficient(0), 0.3, "lift at 1e6")
