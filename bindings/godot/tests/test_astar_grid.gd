extends "suite.gd"
## `WayfieldAStarGrid2D` against the engine's `AStarGrid2D`, on seeded random input.

const Grids := preload("grids.gd")
const OURS: StringName = &"WayfieldAStarGrid2D"
const THEIRS: StringName = &"AStarGrid2D"
## Weights that searches do not round. Below 1 the engine's paths are not the cheapest.
const WEIGHTS: Array[float] = [1.0, 1.25, 2.0, 3.5, 10.0]

var _random: RandomNumberGenerator = RandomNumberGenerator.new()
var _theirs: AStarGrid2D
var _ours: WayfieldAStarGrid2D


func _begin(seed_value: int, region: Rect2i, mode: int = 0) -> void:
	_random.seed = seed_value
	_theirs = AStarGrid2D.new()
	_ours = WayfieldAStarGrid2D.new()
	_both("set_region", [region])
	_both("set_diagonal_mode", [mode])
	_both("update")


## Calls both grids. They must agree on the result, if the engine has one, and on any error.
func _both(method: String, arguments: Array = []) -> void:
	var expected: Variant = _theirs.callv(method, arguments)
	var is_refused: bool = not _log.take().is_empty()
	var got: Variant = _ours.callv(method, arguments)
	equal(_log.take().size(), int(is_refused), "errors of %s%s:" % [method, arguments])
	if expected != null:
		equal(got, expected, "%s%s" % [method, arguments])
	elif got != null:
		equal(got != OK, is_refused, "the code of %s%s:" % [method, arguments])


func _cell(margin: int = 0) -> Vector2i:
	return Grids.random_cell(_random, _theirs.region.abs().grow(margin))


func _rect(most: int) -> Rect2i:
	return Rect2i(_cell(2), Vector2i(_random.randi() % most, _random.randi() % most))


func _edit() -> void:
	var weight: float = WEIGHTS[_random.randi() % WEIGHTS.size()]
	match _random.randi() % 6:
		0:
			_both("fill_solid_region", [_rect(5), _random.randf() < 0.7])
		1:
			_both("fill_weight_scale_region", [_rect(9), weight])
		2:
			_both("set_point_weight_scale", [_cell(), weight])
		_:
			_both("set_point_solid", [_cell(), _random.randf() < 0.8])


func _compare_paths(from: Vector2i, to: Vector2i, partial: bool) -> void:
	var expected: Array[Vector2i] = _theirs.get_id_path(from, to, partial)
	var got: Array[Vector2i] = _ours.get_id_path(from, to, partial)
	var what: String = "%s to %s, partial %s:" % [from, to, partial]
	equal(got.is_empty(), expected.is_empty(), what)
	if got and expected:
		var cost: float = Grids.price(_theirs, got)
		near(cost, Grids.least_cost(_theirs, from, got[-1]), 2e-3, what)
		# Of two ends that are equally near the goal, rounding can make the engine take the costlier.
		check(cost <= Grids.price(_theirs, expected) + 2e-3, what)
		equal(got[0], from, what)
		equal(got[-1].distance_squared_to(to), expected[-1].distance_squared_to(to), what)
	var positions: PackedVector2Array = got.map(_theirs.get_point_position)
	equal(_ours.get_point_path(from, to, partial), positions, what)


func test_it_has_the_engines_members() -> void:
	for name: String in ClassDB.class_get_enum_list(THEIRS, true):
		var names: PackedStringArray = ClassDB.class_get_enum_constants(THEIRS, name)
		equal(ClassDB.class_get_enum_constants(OURS, name), names)
	for name: String in ClassDB.class_get_integer_constant_list(THEIRS, true):
		check(ClassDB.class_has_integer_constant(OURS, name), name)
		var value: int = ClassDB.class_get_integer_constant(THEIRS, name)
		equal(ClassDB.class_get_integer_constant(OURS, name), value, name)
	var mode: WayfieldAStarGrid2D.DiagonalMode = WayfieldAStarGrid2D.DIAGONAL_MODE_NEVER
	equal(mode, AStarGrid2D.DIAGONAL_MODE_NEVER)
	for property: Dictionary in ClassDB.class_get_property_list(THEIRS, true):
		var name: String = property.name
		equal(WayfieldAStarGrid2D.new().get(name), AStarGrid2D.new().get(name), name)
	var signatures: Array = ClassDB.class_get_method_list(OURS, true).map(_signature)
	for method: Dictionary in ClassDB.class_get_method_list(THEIRS, true):
		check(method.name.begins_with("_") or _signature(method) in signatures, method.name)


func _signature(method: Dictionary) -> Array:
	var types: Array = method.args.map(func(argument: Dictionary) -> int: return argument.type)
	return [method.name, types, method.default_args]


func test_any_calls_in_any_order_agree() -> void:
	_begin(1, Rect2i(-3, 2, 6, 5))
	for step: int in 700:
		var cell: Vector2i = _cell(1)
		var vector: Vector2 = Vector2(_random.randf_range(-9, 9), _random.randf_range(-9, 9))
		var region: Rect2i = Rect2i(Vector2i(vector), Vector2i(3 + step % 5, 2 + step % 4))
		var settings: Array = [
			["set_region", region],
			["set_region", _theirs.region],
			["set_offset", vector],
			["set_offset", _theirs.offset * 1.000001],
			["set_cell_size", vector],
			["set_cell_shape", step % 3],
			["set_diagonal_mode", step % 4],
			["set_jumping_enabled", step % 2 == 0],
			["set_default_compute_heuristic", step % 4],
			["set_default_estimate_heuristic", step % 4],
			["clear"],
		]
		var setting: Array = settings[_random.randi() % settings.size()]
		if _random.randf() < 0.2:
			_both(setting[0], setting.slice(1))
		_both("is_dirty")
		if _random.randf() < 0.97:
			_both("update")
		_both("is_in_bounds", [cell.x, cell.y])
		_both("is_in_boundsv", [cell])
		if _theirs.is_in_boundsv(cell) or step % 40 == 0:
			_both("set_point_solid", [cell, step % 3 == 0])
			_both("set_point_weight_scale", [cell, absf(vector.x)])
			for method: String in [
				"is_point_solid", "get_point_weight_scale", "get_point_position"
			]:
				_both(method, [cell])
			_both("get_id_path", [cell, cell])
		_both("fill_solid_region", [_rect(3), step % 2 == 0])
		_both("fill_weight_scale_region", [_rect(3), absf(vector.y)])
		_both("get_point_data_in_region", [_rect(4)])
		for property: Dictionary in ClassDB.class_get_property_list(THEIRS, true):
			equal(_ours.get(property.name), _theirs.get(property.name), property.name)


func test_bad_values_are_refused_alike() -> void:
	_begin(2, Rect2i(0, 0, 4, 4))
	_both("set_region", [Rect2i(0, 0, -1, 4)])
	for number: int in [-1, 4]:
		for setting: String in ["diagonal_mode", "cell_shape", "default_compute_heuristic"]:
			_both("set_" + setting, [number])
			_both("get_" + setting)
		_both("set_default_estimate_heuristic", [number])
	_both("set_point_weight_scale", [Vector2i.ONE, -1.0])
	_both("fill_weight_scale_region", [Rect2i(0, 0, 2, 2), -1.0])
	_both("get_id_path", [Vector2i.ONE, Vector2i(4, 0)])
	_both("get_point_path", [Vector2i(-1, 0), Vector2i.ONE])
	_both("is_dirty")
	_both("get_point_data_in_region", [Rect2i(0, 0, 4, 4)])
	equal(_ours.set_point_weight_scale(Vector2i.ONE, NAN), ERR_INVALID_PARAMETER)
	expect_error("zero or more")
	for region: Rect2i in [Rect2i(0, 0, 40000, 1), Rect2i(2147483640, 0, 99, 1)]:
		_ours.region = region
		check(_ours.update() != OK and _ours.is_dirty())
		expect_error("Wayfield")
	_ours.region = Rect2i(1, 2, 3, 4)
	_ours.size = Vector2i(7, 8)
	equal(_ours.region, Rect2i(1, 2, 7, 8))


func test_paths_cost_the_same_through_edits() -> void:
	for trial: int in 24:
		_begin(trial, Rect2i(trial - 9, -trial, 4 + trial, 20 - trial / 2), trial % 4)
		_both("set_cell_shape", [trial % 3])
		_both("set_cell_size", [Vector2(16.1, 9.3)])
		_both("set_offset", [Vector2(0.7, -3.3)])
		_both("update")
		for request: int in 50:
			_edit()
			_edit()
			_compare_paths(_cell(), _cell(), request % 2 == 0)


func test_long_paths_cost_the_same_through_edits() -> void:
	_begin(3, Rect2i(-40, 7, 90, 70))
	for request: int in 48:
		_both("set_diagonal_mode", [request / 3 % 4])
		for edit: int in 600 if request % 24 == 0 else 5:
			_edit()
		_compare_paths(_cell(), _cell(), request % 2 == 0)


func test_a_solid_end_is_as_in_the_engine() -> void:
	_begin(4, Rect2i(0, 0, 4, 1))
	_both("set_point_solid", [Vector2i(1, 0)])
	for from: int in 4:
		for to: int in 4:
			_both("get_id_path", [Vector2i(from, 0), Vector2i(to, 0)])
			_both("get_point_path", [Vector2i(from, 0), Vector2i(to, 0), true])


func test_paths_follow_the_straight_line() -> void:
	for mode: int in 4:
		_begin(mode, Rect2i(0, 0, 200, 200), mode)
		# A cheap cell far away weakens the heuristic, so that every kind of search gets its turn.
		for weight: float in [1.0, 0.9375, 0.25]:
			_ours.set_point_weight_scale(Vector2i(199, 0), weight)
			for to: Vector2i in [
				Vector2i(9, 4), Vector2i(3, 11), Vector2i(40, 40), Vector2i(70, 190)
			]:
				var worst: float = 0.0
				for cell: Vector2i in _ours.get_id_path(Vector2i.ZERO, to):
					worst = maxf(worst, absf(Vector2(to).normalized().cross(cell)))
				near(worst, 0.0, 1.0, "mode %d, weight %s, to %s:" % [mode, weight, to])


func test_typed_and_untyped_calls_agree() -> void:
	_begin(7, Rect2i(0, 0, 3, 2))
	var untyped: Variant = _ours
	var middle: Vector2i = Vector2i(1, 0)
	var detour: Array[Vector2i] = [Vector2i.ZERO, Vector2i.ONE, Vector2i(2, 0)]
	equal(_ours.set_point_solid(middle, true), OK)
	equal(untyped.set_point_weight_scale(Vector2(middle), 7), OK)
	equal([_ours.is_point_solid(middle), _ours.get_point_weight_scale(middle)], [true, 7.0])
	equal(_ours.fill_solid_region(Rect2i(1, -9, 1, 0x7fffffff), false), OK)
	equal(_ours.get_id_path(detour[0], detour[2], false), detour)
	equal(untyped.get_id_path(Vector2(0, 0), Vector2(2, 0)), detour)
	check(untyped.get_id_path(middle, middle).is_same_typed(detour))
	equal(_ours.get_id_path(middle, Vector2i(3, 0), false), [])
	expect_error("outside the region")


func test_weights_below_one_give_the_cheapest_path() -> void:
	_begin(5, Rect2i(0, 0, 12, 5), AStarGrid2D.DIAGONAL_MODE_NEVER)
	_both("fill_weight_scale_region", [Rect2i(0, 2, 12, 1), 0.25])
	# Down 1 and onto the road, 11 along it, and up 2.
	near(Grids.price(_theirs, _ours.get_id_path(Vector2i(0, 0), Vector2i(11, 0))), 6.0, 1e-6)


func test_a_path_depends_only_on_the_cells_and_the_request() -> void:
	_begin(6, Rect2i(0, 0, 64, 64))
	for edit: int in 700:
		_edit()
		if edit % 50 == 0:
			_ours.get_id_path(_cell(), _cell(), true)
	var fresh: WayfieldAStarGrid2D = WayfieldAStarGrid2D.new()
	fresh.region = _ours.region
	fresh.update()
	for point: Dictionary in _ours.get_point_data_in_region(_ours.region):
		fresh.set_point_weight_scale(point.id, point.weight_scale)
		fresh.set_point_solid(point.id, point.solid)
	for request: int in 40:
		var ends: Array[Vector2i] = [_cell(), _cell()]
		_ours.fast_mode = request % 4 == 0
		fresh.fast_mode = _ours.fast_mode
		var path: Array[Vector2i] = _ours.get_id_path(ends[0], ends[1])
		equal(path, fresh.get_id_path(ends[0], ends[1]))
		var least: float = Grids.least_cost(_theirs, ends[0], ends[1])
		near(Grids.price(_theirs, path), least, absf(least) * 0.2 if _ours.fast_mode else 2e-3)


func test_a_new_grid_knows_nothing_of_a_freed_one() -> void:
	for side: int in range(2, 40):
		var grid: WayfieldAStarGrid2D = WayfieldAStarGrid2D.new()
		grid.region = Rect2i(0, 0, side, 1)
		grid.update()
		equal(grid.get_id_path(Vector2i.ZERO, Vector2i(side - 1, 0)).size(), side)
		grid.set_point_solid(Vector2i.ZERO)
