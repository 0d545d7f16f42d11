extends "suite.gd"
## A `WayfieldMap`'s obstacles, links and task grids, and what it answers with no query.

const Grids := preload("grids.gd")
const ROOMS: String = "....#....\n....#....\n.........\n....#....\n#########\n........."


func test_obstacles_block_or_cost_and_leave_no_trace() -> void:
	var map: WayfieldMap = WayfieldMap.from_rows("....")
	var row: Rect2i = map.get_region()
	map.set_obstacle(5, WayfieldShape.rectangle(Rect2(0, 0, 1, 1)))
	map.set_obstacle(2, WayfieldShape.rectangle(Rect2(1, 0, 1, 1)), 2.5)
	equal(map.get_cell_costs(row), PackedFloat32Array([INF, 3.5, 1, 1]))
	map.move_obstacle(5, Vector2(3, 0))
	equal(map.get_cell_costs(row), PackedFloat32Array([1, 3.5, 1, INF]))
	equal(map.get_obstacle_ids(), PackedInt64Array([2, 5]))
	map.remove_obstacle(5)
	equal(map.get_cell_costs(row), PackedFloat32Array([1, 3.5, 1, 1]))
	equal(map.remove_obstacle(5), ERR_DOES_NOT_EXIST)
	expect_error("no obstacle 5")


func test_links_join_cells_while_they_are_enabled() -> void:
	var map: WayfieldMap = WayfieldMap.from_rows(".#.")
	var far: Vector2i = Vector2i(2, 0)
	map.set_link(3, Vector2i.ZERO, far, 4.0, false, 5)
	var expected: Dictionary = {"from": Vector2i.ZERO, "to": far, "cost": 4.0, "two_way": false}
	equal(map.get_link(3), expected.merged({"enabled": true, "profiles": 5}))
	check(map.is_reachable(Vector2i.ZERO, far) and not map.is_reachable(far, Vector2i.ZERO))
	map.set_link_enabled(3, false)
	check(not map.is_reachable(Vector2i.ZERO, far))
	equal(map.get_link_ids(), PackedInt64Array([3]))
	map.remove_link(3)
	equal(map.get_link_ids(), PackedInt64Array())


func test_task_grids_find_room_for_buildings() -> void:
	var map: WayfieldMap = WayfieldMap.from_rows("......#.\n........")
	map.add_task_grid(1, 2)
	equal(map.add_task_grid(1, 4), ERR_INVALID_PARAMETER)
	expect_error("already")
	map.mark_tiles(1, Rect2i(0, 0, 2, 1), 3)
	map.mark_tiles(1, Rect2i(1, 0, 1, 1), 4, 1)
	equal(map.get_tiles(1, Rect2i(0, 0, 4, 1)), PackedByteArray([3, 6, 0, 0]))
	check(map.can_place(1, Rect2i(0, 0, 2, 1), 2, 5) and not map.can_place(1, Rect2i(0, 0, 2, 1)))
	check(
		map.can_place(1, Rect2i(2, 0, 2, 1)) and not map.can_place(1, Rect2i(2, 0, 2, 1), 0, 0, 0)
	)
	equal(map.get_nearest_place(1, Rect2i(0, 0, 1, 1), 2), Vector2i(2, 0))
	equal(map.get_nearest_place(1, Rect2i(0, 0, 1, 1), 1), null)
	map.remove_task_grid(1)
	equal(map.mark_tiles(1, Rect2i(0, 0, 1, 1), 1), ERR_DOES_NOT_EXIST)
	expect_error("no task grid 1")


func test_reach_and_step_counts_are_the_engines() -> void:
	var map: WayfieldMap = Grids.random_map(3, 14)
	map.fill_terrain(Rect2i(9, 0, 1, 14), 0)
	var grid: AStarGrid2D = Grids.twin_of(map)
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	grid.fill_weight_scale_region(grid.region, 1.0)
	var counts: PackedInt32Array = map.get_step_counts([Vector2i.ZERO])
	var reached: Array[Vector2i] = []
	for point: Dictionary in grid.get_point_data_in_region(grid.region):
		var steps: int = grid.get_id_path(Vector2i.ZERO, point.id).size() - 1
		equal(counts[point.id.y * 14 + point.id.x], steps)
		equal(map.is_reachable(Vector2i.ZERO, point.id), steps >= 0)
		equal(map.get_cell_region(point.id) == map.get_cell_region(Vector2i.ZERO), steps >= 0)
		if steps >= 0:
			reached.append(point.id)
	equal(map.flood_fill(Vector2i.ZERO), reached)
	equal(map.flood_fill(Vector2i.ZERO, Rect2i(1, 1, 1, 1)), [Vector2i.ONE])
	var drawn: Dictionary = {}
	for seed_value: int in 20:
		drawn[map.get_random_reachable_cell(Vector2i.ZERO, seed_value)] = true
	check(drawn.size() > 10 and drawn.keys().all(reached.has))


func test_rooms_have_doors_clearance_and_nearest_cells() -> void:
	var map: WayfieldMap = WayfieldMap.from_rows(ROOMS)
	equal([map.get_clearance(Vector2i(4, 0)), map.get_clearance(Vector2i(4, 2))], [0, 1])
	equal(map.get_clearance(Vector2i.ZERO), 4)
	equal(map.get_nearest_open_cell(Vector2(1.5, 4.9)), Vector2i(1, 5))
	equal(map.get_nearest_reachable_cell(Vector2i.ZERO, Vector2(1.5, 4.9)), Vector2i(1, 3))
	equal(map.get_neighbors(Vector2i(0, 5)), [Vector2i(1, 5)])
	var doors: Array[Dictionary] = map.get_choke_points(1.5)
	equal(doors.size(), 1)
	near(doors[0].center, Vector2(4.5, 2.5), 0.51)
	near(doors[0].width, 1.0, 0.01)


func test_lines_stop_at_walls() -> void:
	var map: WayfieldMap = WayfieldMap.from_rows(ROOMS)
	check(map.is_line_clear(Vector2(0.5, 2.5), Vector2(8.5, 2.5)))
	check(not map.is_line_clear(Vector2(0.5, 1.5), Vector2(8.5, 1.5)))
	equal(map.cast_ray(Vector2(0.5, 2.5), Vector2(8.5, 2.5)), {})
	var hit: Dictionary = map.cast_ray(Vector2(0.5, 1.5), Vector2(8.5, 1.5))
	equal([hit.cell, hit.normal], [Vector2i(4, 1), Vector2.LEFT])
	near(hit.position, Vector2(4, 1.5), 0.01)
	near(hit.distance, 3.5, 0.01)
	check(map.is_path_open([Vector2i(3, 2), Vector2i(4, 2)]))
	check(not map.is_path_open([Vector2i(3, 1), Vector2i(4, 1)]))


func test_sectors_tile_the_map_and_portals_are_on_their_borders() -> void:
	var map: WayfieldMap = WayfieldMap.create(Rect2i(0, 0, 96, 64))
	var sectors: Array[Rect2i] = map.get_sectors(map.get_region())
	var portals: Array[Vector2i] = map.get_portals(map.get_region())
	var area: int = 0
	for sector: Rect2i in sectors:
		# Neighbours share a line of cells.
		area += (sector.size.x - 1) * (sector.size.y - 1)
		check(not portals.any(sector.grow(-1).has_point))
		check(portals.any(sector.has_point))
	equal(area, 95 * 63)
