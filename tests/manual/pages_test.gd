extends "res://support/manual_case.gd"
## What holds for every page.


func test_every_snippet_has_a_test():
	var tests = ""
	for file in DirAccess.get_files_at("res://manual"):
		tests += FileAccess.get_file_as_string("res://manual/" + file)
	var count = 0
	for page in pages():
		for i in blocks(page).size():
			if blocks(page)[i][0] not in ["sh", "csharp", "rust", "formula"]:
				var use = 'block("%s", %d)' % [page, i + 1]
				check(use in tests, "no test has " + use)
				count += 1
	note("%d snippets" % count)


func test_every_link_leads_somewhere():
	var link = RegEx.create_from_string(r"\]\((?!http)([^#)]*)#?([^)]*)\)")
	for page in pages() + ["../README"]:
		var path = option("docs").path_join(page + ".md")
		for found in link.search_all(FileAccess.get_file_as_string(path)):
			var target = (
				path.get_base_dir().path_join(found.strings[1]) if found.strings[1] else path
			)
			var is_there = FileAccess.file_exists(target) or DirAccess.dir_exists_absolute(target)
			if is_there and found.strings[2]:
				var text = FileAccess.get_file_as_string(target).to_lower().replace(" ", "-")
				is_there = "#-%s\n" % found.strings[2] in text
			check(is_there, "%s: %s" % [page, found.strings[0]])


## This Godot runs no C#. The wrappers have the addon's own names, in PascalCase.
func test_the_names_in_the_csharp_guide_exist():
	var known = {From = true, Create = true}
	for title in Array(ClassDB.get_class_list()).filter(is_ours):
		var members = ClassDB.class_get_method_list(title, true)
		members += ClassDB.class_get_property_list(title, true)
		for member in members + ClassDB.class_get_signal_list(title, true):
			known[String(member.name).to_pascal_case()] = true
	var used = RegEx.create_from_string(r"(?:_field|moon|[23]D|\(this\))\.(\w+)")
	var wrapper = RegEx.create_from_string(r"(\w+[23]D)\.")
	for snippet in blocks("csharp"):
		for found in wrapper.search_all(snippet[1]):
			check(is_ours(found.strings[1]), found.strings[1] + " is a class")
		for found in used.search_all(snippet[1]):
			check(found.strings[1] in known, found.strings[1] + " is a name of the addon")
