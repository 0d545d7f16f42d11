extends "suite.gd"
## A `WayfieldMap`'s cells, layout, upkeep and saves, with `WayfieldShape` and `WayfieldProfile`.

const Grids := preload("grids.gd")
const ALL: Rect2i = Rect2i(0, 0, 8, 8)


func _cost(map: WayfieldMap, from: Vector2i, to: Vector2i, profile: int = 0) -> float:
	var query: WayfieldQuery = WayfieldQuery.new()
	query.profile = profile
	query.find_path(map, from, to)
	return snappedf(query.get_cost(), 0.01)


func test_cells_read_back_what_was_set() -> void:
	var map: WayfieldMap = WayfieldMap.from_rows(".#3\n9..")
	var row: Rect2i = Rect2i(0, 1, 3, 1)
	equal(map.get_region(), Rect2i(0, 0, 3, 2))
	equal(map.get_terrain(map.get_region()), PackedByteArray([1, 0, 3, 9, 1, 1]))
	equal(map.set_terrain(row, [4, 5, 6]), OK)
	equal(map.fill_terrain(Rect2i(1, 0, 1, 2), 7), OK)
	equal(map.set_cell(Vector2i(2, 1), 255), OK)
	equal(map.get_terrain(row), PackedByteArray([4, 7, 255]))
	equal(map.get_cell(Vector2i(1, 0)), 7)
	map.set_heights(row, [-5, 0, 9])
	map.fill_heights(Rect2i(1, 1, 1, 1), 300)
	equal(map.get_heights(row), PackedInt32Array([-5, 300, 9]))
	map.fill_tags(Rect2i(0, 1, 2, 1), 1 << 31)
	equal(map.get_tags(row), PackedInt64Array([1 << 31, 1 << 31, 0]))
	equal(map.set_cell(Vector2i(3, 0), 1), ERR_PARAMETER_RANGE_ERROR)
	expect_error("outside")


func test_each_tiling_shifts_its_rows_or_columns() -> void:
	# The sign of the shift of row 1 along x, and of column 1 along y.
	var shifts: Dictionary = {
		WayfieldMap.TILING_SQUARE: Vector2(0, 0),
		WayfieldMap.TILING_HEX_ODD_ROWS: Vector2(1, 0),
		WayfieldMap.TILING_HEX_EVEN_ROWS: Vector2(-1, 0),
		WayfieldMap.TILING_HEX_ODD_COLUMNS: Vector2(0, 1),
		WayfieldMap.TILING_HEX_EVEN_COLUMNS: Vector2(0, -1),
	}
	for tiling: int in shifts:
		var map: WayfieldMap = WayfieldMap.create(ALL, Vector2(16, 16), tiling)
		var first: Vector2 = map.cell_to_world(Vector2i.ZERO)
		var below: Vector2 = map.cell_to_world(Vector2i(0, 1)) - first
		var beside: Vector2 = map.cell_to_world(Vector2i(1, 0)) - first
		equal(map.get_tiling(), tiling)
		equal(Vector2(below.x, beside.y).sign(), shifts[tiling])
		equal(map.get_neighbors(Vector2i(3, 3)).size(), 6 if shifts[tiling] else 8)
		equal(map.world_to_cell(map.cell_to_world(Vector2i(5, 3))), Vector2i(5, 3))


func test_layouts_floors_and_scrolling_place_cells() -> void:
	var map: WayfieldMap = WayfieldMap.create(ALL)
	map.set_layout(Vector2(100, 0), Vector2(10, 20))
	equal(map.cell_to_world(Vector2i(1, 2)), Vector2(115, 50))
	equal(map.add_floor(Rect2i(4, 0, 4, 8), Vector2.ZERO, Vector2(2, 2)), 1)
	equal([map.get_floor_at(Vector2i(3, 0)), map.get_floor_at(Vector2i(4, 0))], [0, 1])
	equal(map.world_to_cell(Vector2(3, 3), 1), Vector2i(5, 1))
	check(not map.is_reachable(Vector2i(3, 0), Vector2i(4, 0)))
	map = WayfieldMap.from_rows("234")
	map.set_link(1, Vector2i(0, 0), Vector2i(2, 0))
	map.set_link(2, Vector2i(1, 0), Vector2i(2, 0))
	map.scroll(Vector2i(1, 0), 9)
	equal(map.cell_to_world(Vector2i.ZERO), Vector2(1.5, 0.5))
	equal(map.get_link_ids(), PackedInt64Array([2]))
	equal(map.get_terrain(map.get_region()), PackedByteArray([3, 4, 9]))


func test_edges_block_one_way_or_both() -> void:
	var map: WayfieldMap = WayfieldMap.from_rows("..")
	var ways: Dictionary = {
		WayfieldMap.EDGE_WALL: [false, false],
		WayfieldMap.EDGE_FORWARD: [true, false],
		WayfieldMap.EDGE_BACKWARD: [false, true],
		WayfieldMap.EDGE_OPEN: [true, true],
	}
	for edge: int in ways:
		map.set_edge(Vector2i.ZERO, Vector2i.RIGHT, edge)
		equal(map.get_edge(Vector2i.ZERO, Vector2i.RIGHT), edge)
		equal(map.is_reachable(Vector2i.ZERO, Vector2i.RIGHT), ways[edge][0])
		equal(map.is_reachable(Vector2i.RIGHT, Vector2i.ZERO), ways[edge][1])


func test_shapes_cover_their_cells() -> void:
	var map: WayfieldMap = WayfieldMap.create(ALL)
	var pair: Array[Vector2i] = [Vector2i(2, 3), Vector2i(3, 3)]
	var corners: PackedVector2Array = [Vector2(2, 3), Vector2(4, 3), Vector2(4, 4), Vector2(2, 4)]
	var box: WayfieldShape = WayfieldShape.centered_box(Vector2(3, 3.5), Vector2(2, 1))
	equal(map.get_shape_cells(box), pair)
	equal(map.get_shape_cells(WayfieldShape.rectangle(Rect2(2, 3, 2, 1))), pair)
	equal(map.get_shape_cells(WayfieldShape.polygon(corners)), pair)
	equal(map.get_shape_cells(WayfieldShape.circle(Vector2(3, 3.5), 0.4)), pair)
	equal(
		map.get_shape_cells(WayfieldShape.segment(Vector2(2.5, 3.5), Vector2(3.5, 3.5), 0.5)), pair
	)
	map.paint_terrain(box, 5)
	map.fill_tags(ALL, 3)
	map.paint_tags(box, 4, 1)
	equal(map.get_terrain(Rect2i(1, 3, 4, 1)), PackedByteArray([1, 5, 5, 1]))
	equal(map.get_tags(Rect2i(1, 3, 2, 1)), PackedInt64Array([3, 6]))
	box.position = Vector2(5.5, 2)
	box.direction = Vector2.DOWN
	equal(map.get_shape_cells(box), [Vector2i(5, 1), Vector2i(5, 2)])
	box.inflation = 0.25
	equal(map.get_shape_cells(box).size(), 12)
	box.coverage = 0.5
	equal(map.get_shape_cells(box).size(), 2)
	box.floor = 1
	equal(map.get_shape_cells(box), [])
	expect_error("floor")


func test_profiles_set_costs_diagonals_and_size() -> void:
	var profile: WayfieldProfile = WayfieldProfile.new()
	# What a step across the corner costs with one cell beside it blocked, and with both.
	var costs: Dictionary = {
		WayfieldProfile.DIAGONALS_STRICT: [1.41, 2.0, INF],
		WayfieldProfile.DIAGONALS_ONE_SIDE_FREE: [1.41, 1.41, INF],
		WayfieldProfile.DIAGONALS_ALWAYS: [1.41, 1.41, 1.41],
		WayfieldProfile.DIAGONALS_NEVER: [2.0, 2.0, INF],
	}
	for rule: int in costs:
		for walls: int in 3:
			var corner: WayfieldMap = WayfieldMap.from_rows(["..\n..", ".#\n..", ".#\n#."][walls])
			profile.diagonals = rule
			corner.set_profile(0, profile)
			var cost: float = _cost(corner, Vector2i.ZERO, Vector2i.ONE)
			check(is_equal_approx(cost, costs[rule][walls]), "rule %d gave %s" % [rule, cost])
	var map: WayfieldMap = WayfieldMap.from_rows(".#2")
	profile.costs = [0.5, 1.0, INF]
	map.set_profile(1, profile)
	equal(map.get_cell_costs(map.get_region(), 1), PackedFloat32Array([1, 0.5, INF]))
	profile.body_size = 2
	map.set_profile(2, profile)
	equal(
		[map.get_cell_region(Vector2i.ZERO, 1) > 0, map.get_cell_region(Vector2i.ZERO, 2)],
		[true, 0]
	)


func test_profiles_limit_and_price_climbing() -> void:
	var map: WayfieldMap = WayfieldMap.from_rows("..")
	var profile: WayfieldProfile = WayfieldProfile.new()
	map.set_heights(map.get_region(), [0, 4])
	profile.ascent_cost = 2.0
	profile.descent_cost = 0.5
	for limits: Vector2i in [Vector2i(4, 3), Vector2i(3, 4)]:
		profile.max_step_up = limits.x
		profile.max_step_down = limits.y
		map.set_profile(0, profile)
		equal(_cost(map, Vector2i.ZERO, Vector2i.RIGHT), 9.0 if limits.x == 4 else INF)
		equal(_cost(map, Vector2i.RIGHT, Vector2i.ZERO), 3.0 if limits.y == 4 else INF)


func test_a_group_is_kept_whole_or_not_at_all() -> void:
	var map: WayfieldMap = WayfieldMap.create(ALL)
	map.set_obstacle(3, WayfieldShape.circle(Vector2(1, 7), 0.4))
	var revision: int = map.get_revision()
	for keeps: bool in [false, true]:
		var edits: Callable = func() -> bool:
			map.set_cell(Vector2i(6, 2), 0)
			map.set_link(1, Vector2i.ZERO, Vector2i.ONE)
			equal(map.remove_obstacle(3), OK)
			equal(_cost(map, Vector2i(5, 2), Vector2i(6, 2)), 1.0)
			equal(map.edit_group(func() -> bool: return map.fill_terrain(ALL, 9) != OK), false)
			return keeps
		equal(map.edit_group(edits), keeps)
		equal([map.get_cell(Vector2i(6, 2)), map.get_cell(Vector2i.ONE)], [int(not keeps), 1])
		equal(
			[map.get_link_ids().size(), map.get_obstacle_ids().size()], [int(keeps), int(not keeps)]
		)
		equal(map.get_revision() > revision, keeps)
	var changes: Array[Rect2i] = map.get_changes_since(revision)
	check(changes.any(func(rect: Rect2i) -> bool: return rect.has_point(Vector2i(6, 2))))
	equal(map.get_changes_since(map.get_revision()), [])


func test_a_group_may_drop_its_map() -> void:
	var holder: Array[WayfieldMap] = [WayfieldMap.create(ALL)]
	var group: Callable = Callable(holder[0], "edit_group")
	equal(group.call(func() -> bool: return holder.pop_back() != null), true)
	check(not group.is_valid())


func test_a_save_loads_as_an_equal_map() -> void:
	var map: WayfieldMap = Grids.random_map(1, 20)
	map.set_obstacle(-4, WayfieldShape.circle(Vector2(9, 9), 2.0))
	map.set_link(7, Vector2i.ZERO, Vector2i(19, 19))
	map.add_task_grid(8, 2)
	var bytes: PackedByteArray = map.save_bytes()
	var loaded: WayfieldMap = WayfieldMap.from_bytes(bytes)
	equal(loaded.get_content_hash(), map.get_content_hash())
	equal(loaded.get_link(7), map.get_link(7))
	equal([loaded.remove_obstacle(-4), loaded.remove_task_grid(8)], [OK, OK])
	check(loaded.get_content_hash() != map.get_content_hash())
	check(WayfieldMap.from_bytes(bytes, 100) == null)
	expect_error("budget")
	check(WayfieldMap.from_bytes(bytes.slice(0, -1)) == null)
	expect_error("Wayfield")


func test_indexes_are_counted_and_budgeted() -> void:
	var map: WayfieldMap = Grids.random_map(2, 48)
	equal(map.get_memory_info().fast_indexes, 0)
	map.prepare(0, WayfieldMap.MODE_FAST)
	var prepared: Dictionary = map.get_memory_info()
	check(prepared.fast_indexes > 0 and prepared.total > prepared.cells)
	map.set_cell(Vector2i.ONE, 0)
	equal(map.refresh(), OK)
	map.release(0, WayfieldMap.MODE_FAST)
	equal(map.get_memory_info().fast_indexes, 0)
	map.set_memory_budget(map.get_memory_info().total)
	equal(map.prepare(), ERR_OUT_OF_MEMORY)
	expect_error("budget")
	map.set_memory_budget(-1)
	equal(map.prepare(0, WayfieldMap.MODE_OPTIMAL), OK)
