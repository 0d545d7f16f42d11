extends "suite.gd"
## Every member of every class is named in some test script.


func _words_of_tests() -> Dictionary:
	var folder: String = get_script().resource_path.get_base_dir()
	var comments: RegEx = RegEx.create_from_string("(?m)^\\s*#.*$")
	var word: RegEx = RegEx.create_from_string("\\w+")
	var words: Dictionary = {}
	for file: String in DirAccess.get_files_at(folder):
		if file.match("test_*.gd") and file != "test_coverage.gd":
			var code: String = FileAccess.get_file_as_string(folder.path_join(file))
			for found: RegExMatch in word.search_all(comments.sub(code, "", true)):
				words[found.get_string()] = true
	return words


## For each member, the names of which any one will do.
func _members(kind: String) -> Array:
	var members: Array = [[kind]]
	var accessors: Array = []
	for property: Dictionary in ClassDB.class_get_property_list(kind, true):
		if not property.usage & (PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP):
			var getter: String = ClassDB.class_get_property_getter(kind, property.name)
			var setter: String = ClassDB.class_get_property_setter(kind, property.name)
			members.append([property.name, getter, setter])
			accessors.append_array([getter, setter])
	for member: Dictionary in (
		ClassDB.class_get_method_list(kind, true) + ClassDB.class_get_signal_list(kind, true)
	):
		if not member.name in accessors:
			members.append([member.name])
	# The grid's constants are compared with the engine's, each by its name there.
	for constant: String in ClassDB.class_get_integer_constant_list(kind, true):
		if (
			kind != "WayfieldAStarGrid2D"
			or not constant in ClassDB.class_get_integer_constant_list("AStarGrid2D")
		):
			members.append([constant])
	return members


func test_every_member_is_named_in_a_test() -> void:
	var words: Dictionary = _words_of_tests()
	var classes: int = 0
	for kind: String in ClassDB.get_class_list():
		# Watchers are internal, and have no members.
		if kind.begins_with("Wayfield") and not kind.begins_with("WayfieldWatcher"):
			classes += 1
			for names: Array in _members(kind):
				var is_named: bool = names.any(func(name: String) -> bool: return name in words)
				check(is_named, "no test names %s.%s" % [kind, names[0]])
	check(classes >= 20, "only %d classes" % classes)
