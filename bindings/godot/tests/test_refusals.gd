extends "suite.gd"
## Arguments that cannot be used, and arrays that can, from typed and untyped scripts.

const CELL: Vector2i = Vector2i(1, 1)
const REGION: Rect2i = Rect2i(0, 0, 8, 8)
## The object arguments that may be null, apart from those of properties.
const TAKE_NULL: PackedStringArray = [
	"to_path map",
	"curve map",
	"set_influence influence",
	"set_knowledge known_map",
	"set_knowledge influence",
	"save_bytes inputs",
	"from_bytes inputs",
]

var _map: WayfieldMap = WayfieldMap.create(REGION)
var _query: WayfieldQuery = WayfieldQuery.new()


class Errand:
	extends WayfieldGoal


## An object of each class but the scene's nodes, by class.
func _objects() -> Dictionary:
	var map: WayfieldMap = WayfieldMap.create(REGION)
	var crowd: WayfieldCrowd = WayfieldCrowd.create(map)
	crowd.add_agent(Vector2(2, 2), 0.3, 1.0)
	var grid: WayfieldAStarGrid2D = WayfieldAStarGrid2D.new()
	grid.region = REGION
	grid.update()
	var pool: WayfieldPool = WayfieldPool.new()
	root.add_child(pool)
	var objects: Dictionary = {}
	for object: Object in [
		map,
		crowd,
		grid,
		pool,
		WayfieldCrowdInputs.new(),
		WayfieldField.toward(map, CELL),
		WayfieldFieldCache.create(map, 1 << 20),
		WayfieldFieldOptions.new(),
		WayfieldFog.create(map),
		WayfieldFollower.new(),
		WayfieldGoal.at(CELL),
		WayfieldGoalSet.new(),
		WayfieldGraph.from_map(map, CELL, 3),
		WayfieldInfluence.create(map),
		WayfieldJob.begin_index(map),
		WayfieldMesh.create(map),
		WayfieldPath.from_points([Vector2(1, 1), Vector2(5, 5)]),
		WayfieldProfile.new(),
		WayfieldQuery.new(),
		WayfieldShape.circle(Vector2(4, 4), 1.0),
		WayfieldSight.new(),
		WayfieldViewer.at(CELL, 3.0),
	]:
		objects[object.get_class()] = object
	return objects


## Calls `visit` with each object, method and position of a parameter, and ordinary arguments.
func _each_parameter(visit: Callable) -> void:
	for kind: String in _objects():
		for method: Dictionary in ClassDB.class_get_method_list(kind, true):
			var objects: Dictionary = _objects()
			var arguments: Array = []
			for parameter: Dictionary in method.args:
				var plain: Variant = type_convert(null, parameter.type)
				arguments.append(objects.get(parameter.class_name, plain))
			# Baking from nodes has tests of its own.
			if arguments.any(func(argument: Variant) -> bool: return argument == null):
				continue
			for index: int in arguments.size():
				visit.call(objects[kind], method, index, arguments.duplicate())


func _is_fallback(result: Variant, declared: Dictionary) -> bool:
	if declared.class_name == &"Error":
		return result == ERR_INVALID_PARAMETER
	match declared.type:
		TYPE_INT:
			return result == -1
		TYPE_FLOAT:
			return is_nan(result)
		TYPE_ARRAY:
			return result.is_empty() and result.is_typed()
		TYPE_NIL, TYPE_OBJECT:
			return result == null
	return typeof(result) == declared.type and not result


func _refuse_wrong_values(object: Object, method: Dictionary, index: int, given: Array) -> void:
	var parameter: Dictionary = method.args[index]
	var name: String = "%s.%s: %s" % [object.get_class(), method.name, parameter.name]
	var wrong: Dictionary = {" is of type Dictionary": {}}
	if parameter.type == TYPE_OBJECT:
		wrong[" is of type RefCounted"] = RefCounted.new()
		var is_setter: bool = method.name == "set_" + parameter.name and parameter.name in object
		if not is_setter and not "%s %s" % [method.name, parameter.name] in TAKE_NULL:
			wrong[" is null"] = null
	elif parameter.type >= TYPE_ARRAY:
		wrong["[0] is of type String"] = ["3"]
	for cause: String in wrong:
		given[index] = wrong[cause]
		check(_is_fallback(object.callv(method.name, given), method["return"]), name + cause)
		expect_error(name + cause)


func test_every_parameter_refuses_what_is_not_of_its_type() -> void:
	_each_parameter(_refuse_wrong_values)


func _try_extremes(object: Object, method: Dictionary, index: int, given: Array) -> void:
	var most: int = 0x7fffffff
	var extremes: Dictionary = {
		TYPE_INT: [-1, 1 << 32, -(1 << 62) * 2, (1 << 62) - 1 + (1 << 62)],
		TYPE_FLOAT: [NAN, INF, -1e30],
		TYPE_VECTOR2: [Vector2(NAN, 0), Vector2.INF, Vector2(1e30, -1e30)],
		TYPE_VECTOR2I: [Vector2i.MIN, Vector2i.MAX],
		TYPE_RECT2: [Rect2(NAN, 0, -1, INF)],
		TYPE_RECT2I: [Rect2i(most, most, most, most), Rect2i(Vector2i.MIN, Vector2i.MIN)],
	}
	for value: Variant in extremes.get(method.args[index].type, []):
		given[index] = value
		object.callv(method.name, given)
		var errors: PackedStringArray = _log.take()
		var is_refusal: bool = errors.size() == 1 and errors[0].begins_with("Wayfield: ")
		check(errors.is_empty() or is_refusal, "%s%s gave %s" % [method.name, given, errors])


func test_no_extreme_value_does_worse_than_be_refused() -> void:
	_each_parameter(_try_extremes)


func test_typed_calls_get_the_fallback() -> void:
	var none: WayfieldMap = null
	var negative: int = -1
	var large: int = 256
	equal(_map.set_cell(CELL, negative), ERR_INVALID_PARAMETER)
	expect_error("WayfieldMap.set_cell: terrain is -1; it must be from 0 to 255")
	equal(_map.set_cell(CELL, large), ERR_INVALID_PARAMETER)
	expect_error("terrain is 256")
	equal(_map.get_cell(CELL), 1)
	equal(_map.fill_heights(REGION, large * large), ERR_INVALID_PARAMETER)
	expect_error("height is 65536; it must be from -32768 to 32767")
	equal(_query.find_path(none, CELL, CELL), -1)
	expect_error("map is null; it must be of type WayfieldMap")
	check(WayfieldInfluence.create(none) == null)
	expect_error("map is null")
	# The second turn of a loop finds the first one's results in its place.
	for profile: int in [0, negative]:
		var is_reachable: bool = _map.is_reachable(CELL, CELL, profile)
		var cell: Vector2i = _map.world_to_cell(Vector2(3, 3), profile)
		var cells: Array[Vector2i] = _map.get_neighbors(CELL, profile)
		var costs: PackedFloat32Array = _map.get_cell_costs(REGION, profile)
		var hit: Dictionary = _map.cast_ray(Vector2(1, 1), Vector2(20, 1), profile, 0)
		var open: Variant = _map.get_nearest_open_cell(Vector2(3, 3), profile, 0)
		for result: Variant in [is_reachable, cell, cells, costs, hit, open]:
			equal(not result, profile < 0, str(result))
	equal(_log.take().size(), 6)


func test_a_refused_property_keeps_its_value() -> void:
	var negative: int = -2
	_query.profile = 3
	_query.profile = negative
	expect_error("WayfieldQuery.set_profile: profile is -2")
	_query.set("profile", 1 << 40)
	expect_error("profile is 1099511627776")
	equal(_query.profile, 3)
	_query.set("avoid", [CELL])
	_query.set("avoid", [CELL, "door"])
	expect_error("avoid[1] is of type String; it must be of type Vector2i")
	equal(_query.avoid, [CELL])
	_query.influence = WayfieldInfluence.create(_map)
	_query.set("influence", _map)
	expect_error("influence is of type WayfieldMap")
	check(_query.influence != null)
	_query.influence = null
	check(_query.influence == null)
	_query = WayfieldQuery.new()


func test_a_refused_search_leaves_nothing_to_read() -> void:
	var none: WayfieldMap = null
	_query.set_cache_size(4)
	for map: WayfieldMap in [none, _map]:
		_query.find_path(_map, CELL, Vector2i(5, 5))
		equal(_query.find_path(map, CELL, Vector2i(99, 0)), -1)
		expect_error("Wayfield")
		check(not (_query.get_cells() or _query.get_positions() or _query.get_turning_points()))
		equal(_query.get_outcome(), -1)
		expect_error("no answer")
		check(_query.to_path(_map) == null)
		expect_error("no answer")
		_query.find_range(_map, CELL, 2.0)
		equal(_query.find_range(map, CELL, NAN), -1)
		expect_error("Wayfield")
		equal(_query.get_range_cells(), [])
		expect_error("range")
		_query.find_paths(_map, [CELL], [CELL])
		equal(_query.find_paths(map, [CELL], []), PackedInt64Array())
		expect_error("Wayfield")
		equal(_query.select(0), -1)
		expect_error("Wayfield")


func test_a_refused_choice_leaves_the_batch() -> void:
	_query.find_paths(_map, [CELL], [Vector2i(2, 1)])
	for index: int in [-1, 1]:
		equal(_query.select(0), WayfieldQuery.OUTCOME_FOUND)
		equal(_query.get_cells(), [CELL, Vector2i(2, 1)])
		equal(_query.select(index), -1)
		expect_error("Wayfield")
		equal(_query.get_cells(), [])


func test_any_array_of_the_right_elements_is_taken() -> void:
	var untyped: Variant = _map
	var plain: Array = [CELL, Vector2i(2, 1)]
	var positions: PackedVector2Array = [Vector2(1, 1), Vector2(2, 1)]
	check(_map.is_path_open(plain, 0) and _map.is_path_open(plain))
	check(untyped.is_path_open(plain) and untyped.is_path_open(positions))
	check(not plain.is_typed())
	var goals: Array = [WayfieldGoal.at(Vector2i(7, 7)), WayfieldGoal.at(Vector2i(2, 1))]
	equal(_query.find_path_to_any(_map, CELL, goals), WayfieldQuery.OUTCOME_FOUND)
	equal(_query.get_goal_index(), 1)
	var errands: Array[Errand] = [Errand.new()]
	var untyped_query: Variant = _query
	errands[0].target = Rect2i(4, 1, 1, 1)
	equal(untyped_query.find_path_to_any(_map, CELL, errands), WayfieldQuery.OUTCOME_FOUND)
	equal(_query.get_cost(), 3.0)
	var row: Rect2i = Rect2i(0, 7, 2, 1)
	var ints: Array[int] = [3, 4]
	for values: Variant in [[3, 4.0], ints, PackedInt64Array(ints), PackedFloat32Array(ints)]:
		_map.fill_terrain(row, 1)
		equal(untyped.set_terrain(row, values), OK)
		equal(_map.get_terrain(row), PackedByteArray([3, 4]))
	var triangles: Array = [[Vector2(0, 0), Vector2i(4, 0), Vector2(0, 4)]]
	var exact: Array[PackedVector2Array] = [PackedVector2Array(triangles[0])]
	var bytes: PackedByteArray = WayfieldGraph.visibility_from_polygons(exact).save_bytes()
	equal(WayfieldGraph.visibility_from_polygons(triangles).save_bytes(), bytes)


func test_a_wrong_element_is_refused_by_its_index() -> void:
	var cells: Array = [CELL, Vector2(1.5, 1)]
	equal(_map.is_path_open(cells, 0), false)
	expect_error("cells[1] is (1.5, 1.0); it must be of type Vector2i")
	equal(_map.set_terrain(Rect2i(0, 0, 2, 1), [2, 300]), ERR_INVALID_PARAMETER)
	expect_error("terrain[1] is 300; it must be from 0 to 255")
	equal(_map.get_cell(Vector2i.ZERO), 1)
	var freed: Array = [Node.new()]
	freed[0].free()
	equal(_query.find_path_to_any(_map, CELL, freed), -1)
	expect_error("goals[0] is a freed object")
	for goal: Variant in [null, _map]:
		var goals: Array = [WayfieldGoal.at(CELL), goal]
		equal(_query.find_path_to_any(_map, CELL, goals), -1)
		expect_error("goals[1] is ")
	var polygons: Array = [[Vector2.ZERO, 7]]
	check(WayfieldGraph.visibility_from_polygons(polygons) == null)
	expect_error("polygons[0][1] is of type int")
	equal(_map.edit_group(Callable()), false)
	expect_error("edits is not")


func test_signatures_keep_their_types() -> void:
	for method: Dictionary in ClassDB.class_get_method_list(&"WayfieldCrowd", true):
		if method.name == "set_knowledge":
			equal(method.args[0].type, TYPE_PACKED_INT64_ARRAY)
			equal(method.args[1].class_name, &"WayfieldMap")
			equal(method.args[4].hint_string, "Vector2i")
			return
	check(false, "no set_knowledge")
