extends "suite.gd"
## `WayfieldQuery` on maps, with `WayfieldGoal` and `WayfieldGoalSet`.

const Grids := preload("grids.gd")
const START: Vector2i = Vector2i.ZERO
const END: Vector2i = Vector2i(23, 23)

var _map: WayfieldMap = Grids.random_map(4, 24)
var _grid: AStarGrid2D = Grids.twin_of(_map)
var _least: float = Grids.least_cost(_grid, START, END)


func _optimal() -> WayfieldQuery:
	var query: WayfieldQuery = WayfieldQuery.new()
	query.mode = WayfieldMap.MODE_OPTIMAL
	return query


func test_a_path_is_as_cheap_as_the_engines() -> void:
	var query: WayfieldQuery = _optimal()
	equal(query.set_cache_size(2), OK)
	for repeat: int in 2:
		equal(query.find_path(_map, START, END), WayfieldQuery.OUTCOME_FOUND)
		near(query.get_cost(), _least, 1e-3)
	var cells: Array[Vector2i] = query.get_cells()
	near(Grids.price(_grid, cells), _least, 1e-3)
	equal(query.get_positions(), PackedVector2Array(cells.map(_map.cell_to_world)))
	equal(query.to_path(_map).get_points()[-1], Vector2(23.5, 23.5))
	var turns: Array[Vector2i] = [START]
	for index: int in range(1, cells.size() - 1):
		if cells[index] - cells[index - 1] != cells[index + 1] - cells[index]:
			turns.append(cells[index])
	equal(query.get_turning_points(), turns + [END])
	query.mode = WayfieldMap.MODE_FAST
	equal(query.estimate_path(_map, START, END), WayfieldQuery.OUTCOME_FOUND)
	check(query.get_cost() >= _least - 1e-3 and query.get_cost() < 2 * _least)


func test_each_outcome_has_its_cause() -> void:
	var map: WayfieldMap = WayfieldMap.from_rows("....#.")
	var query: WayfieldQuery = WayfieldQuery.new()
	var wall: Vector2i = Vector2i(4, 0)
	equal(query.find_path(map, START, Vector2i(5, 0)), WayfieldQuery.OUTCOME_UNREACHABLE)
	equal([query.get_outcome(), query.get_cost()], [WayfieldQuery.OUTCOME_UNREACHABLE, INF])
	equal(query.find_path(map, wall, START), WayfieldQuery.OUTCOME_START_BLOCKED)
	equal(query.find_path(map, START, wall), WayfieldQuery.OUTCOME_GOAL_BLOCKED)
	query.ceiling = 2.5
	equal(query.find_path(map, START, Vector2i(3, 0)), WayfieldQuery.OUTCOME_OVER_CEILING)
	query.ceiling = INF
	query.allow_escape = true
	equal(query.find_path(map, wall, START), WayfieldQuery.OUTCOME_FOUND)
	query.allow_partial = true
	equal(query.find_path(map, START, Vector2i(5, 0)), WayfieldQuery.OUTCOME_PARTIAL)
	equal(query.get_cells()[-1], Vector2i(3, 0))
	query = WayfieldQuery.new()
	query.algorithm = WayfieldQuery.ALGORITHM_DIJKSTRA
	query.work_limit = 5
	equal(query.find_path(_map, START, END), WayfieldQuery.OUTCOME_OVER_LIMIT)


func test_algorithms_and_heuristics_keep_their_promises() -> void:
	var query: WayfieldQuery = _optimal()
	query.weight = 1.25
	var bounds: Dictionary = {
		WayfieldQuery.ALGORITHM_DEFAULT: 1.0,
		WayfieldQuery.ALGORITHM_DIJKSTRA: 1.0,
		WayfieldQuery.ALGORITHM_A_STAR: 1.0,
		WayfieldQuery.ALGORITHM_BIDIRECTIONAL: 1.0,
		WayfieldQuery.ALGORITHM_ITERATIVE_DEEPENING: 1.0,
		WayfieldQuery.ALGORITHM_WEIGHTED_A_STAR: 1.25,
		WayfieldQuery.ALGORITHM_BREADTH_FIRST: 4.0,
		WayfieldQuery.ALGORITHM_DEPTH_FIRST: 100.0,
	}
	var steps: Dictionary = {}
	for algorithm: int in bounds:
		query.algorithm = algorithm
		query.find_path(_map, START, END)
		near(Grids.price(_grid, query.get_cells()), query.get_cost(), 1e-2)
		check(query.get_cost() <= _least * bounds[algorithm] + 1e-3, str(algorithm))
		steps[algorithm] = query.get_cells().size()
	equal(steps[WayfieldQuery.ALGORITHM_BREADTH_FIRST], steps.values().min())
	equal(steps[WayfieldQuery.ALGORITHM_DEPTH_FIRST], steps.values().max())
	query.algorithm = WayfieldQuery.ALGORITHM_A_STAR
	query.record_visited = true
	var work: Array[int] = []
	for heuristic: int in [
		WayfieldQuery.HEURISTIC_DEFAULT,
		WayfieldQuery.HEURISTIC_OCTILE,
		WayfieldQuery.HEURISTIC_EUCLIDEAN,
		WayfieldQuery.HEURISTIC_MANHATTAN,
		WayfieldQuery.HEURISTIC_CHEBYSHEV,
	]:
		query.heuristic = heuristic
		query.find_path(_map, START, END)
		near(query.get_cost(), _least, 1e-3)
		equal(query.get_visited_cells()[0], START)
		work.append(query.get_visited_cells().size())
	check(work[0] == work[1] and work[1] <= work[2] and work[2] < work[4], str(work))


func test_tie_breaks_choose_among_equal_paths() -> void:
	var map: WayfieldMap = WayfieldMap.create(Rect2i(0, 0, 20, 20))
	var query: WayfieldQuery = _optimal()
	var turns: Dictionary = {}
	for tie_break: int in [
		WayfieldQuery.TIE_BREAK_DEFAULT,
		WayfieldQuery.TIE_BREAK_ANY,
		WayfieldQuery.TIE_BREAK_STRAIGHT,
		WayfieldQuery.TIE_BREAK_FEWEST_TURNS,
	]:
		query.tie_break = tie_break
		query.find_path(map, START, Vector2i(16, 8))
		near(query.get_cost(), 8 + 8 * sqrt(2), 1e-3)
		turns[tie_break] = query.get_turning_points().size() - 2
	equal(turns[WayfieldQuery.TIE_BREAK_FEWEST_TURNS], 1)
	check(turns[WayfieldQuery.TIE_BREAK_STRAIGHT] >= 8)


func test_a_profile_prices_its_diagonals() -> void:
	var map: WayfieldMap = WayfieldMap.create(Rect2i(0, 0, 3, 3))
	var profile: WayfieldProfile = WayfieldProfile.new()
	var query: WayfieldQuery = WayfieldQuery.new()
	var costs: Dictionary = {
		WayfieldProfile.DIAGONAL_COST_ROOT_TWO: 2 * sqrt(2),
		WayfieldProfile.DIAGONAL_COST_ONE: 2.0,
		WayfieldProfile.DIAGONAL_COST_ONE_AND_A_HALF: 3.0,
	}
	for choice: int in costs:
		profile.diagonal_cost = choice
		map.set_profile(0, profile)
		query.find_path(map, START, Vector2i(2, 2))
		var expected: float = costs[choice]
		near(query.get_cost(), expected, 1e-3)


func test_a_move_keeps_its_rules() -> void:
	var map: WayfieldMap = WayfieldMap.create(Rect2i(0, 0, 3, 3))
	var query: WayfieldQuery = WayfieldQuery.new()
	query.avoid = [Vector2i(0, 1), Vector2i(1, 0)]
	equal(query.find_path(map, START, Vector2i(2, 2)), WayfieldQuery.OUTCOME_FOUND)
	query.block_corners = true
	equal(query.find_path(map, START, Vector2i(2, 2)), WayfieldQuery.OUTCOME_UNREACHABLE)
	query.block_corners = false
	query.zones = [Vector2i.ONE]
	query.find_range(map, START, 9.0)
	equal(query.get_range_cells().size(), 2)
	query.pass_only = [Vector2i.ONE]
	query.find_range(map, START, 9.0)
	equal(query.get_range_cells().size(), 1)


func test_filters_act_as_walls_and_costs() -> void:
	var query: WayfieldQuery = _optimal()
	var grid: AStarGrid2D = Grids.twin_of(_map)
	query.trial_walls = [Rect2i(8, 6, 9, 9)]
	grid.fill_solid_region(Rect2i(8, 6, 9, 9))
	query.find_path(_map, START, END)
	near(query.get_cost(), Grids.least_cost(grid, START, END), 1e-3)
	var map: WayfieldMap = WayfieldMap.from_rows("....")
	query = _optimal()
	query.influence = WayfieldInfluence.create(map)
	query.influence.fill(Rect2i(1, 0, 1, 1), 3.0)
	query.influence_scale = 2.0
	query.find_path(map, START, Vector2i(3, 0))
	near(query.get_cost(), 9.0, 1e-3)
	query.avoid = [Vector2i(2, 0)]
	equal(query.find_path(map, START, Vector2i(3, 0)), WayfieldQuery.OUTCOME_UNREACHABLE)


func test_a_path_lists_its_links() -> void:
	var map: WayfieldMap = WayfieldMap.from_rows("..#.")
	var query: WayfieldQuery = WayfieldQuery.new()
	map.set_link(-9, Vector2i(1, 0), Vector2i(3, 0), 5.0)
	query.find_path(map, START, Vector2i(3, 0))
	equal(query.get_cost(), 6.0)
	equal(query.get_links(), [{"id": -9, "from": Vector2i(1, 0), "to": Vector2i(3, 0), "index": 1}])


func test_goals_end_where_they_say() -> void:
	var map: WayfieldMap = WayfieldMap.from_rows("..........")
	var query: WayfieldQuery = _optimal()
	var target: Rect2i = Rect2i(8, 0, 1, 1)
	var ring: WayfieldGoal = WayfieldGoal.new()
	ring.target = Rect2i(0, 0, 1, 1)
	ring.min_range = 2.0
	ring.max_range = 3.0
	map.fill_tags(Rect2i(4, 0, 1, 1), 6)
	equal(WayfieldGoal.tagged(2).tags, 2)
	var ends: Dictionary = {
		WayfieldGoal.at(Vector2i(8, 0)): 8,
		WayfieldGoal.beside(target): 7,
		WayfieldGoal.within(target, 3.0): 5,
		WayfieldGoal.tagged(2): 4,
		ring: 2,
	}
	var goals: Array[WayfieldGoal] = []
	for goal: WayfieldGoal in ends:
		goals.append(goal)
		query.find_path_to_any(map, START, goals)
		equal(query.get_cells()[-1], Vector2i(ends[goal], 0))
		equal(query.get_goal_index(), goals.size() - 1)


func test_a_set_gives_its_nearest_goals_in_order() -> void:
	var query: WayfieldQuery = _optimal()
	var goals: WayfieldGoalSet = WayfieldGoalSet.new()
	var cells: Dictionary = {7: END, 3: Vector2i(23, 0), 50: Vector2i(2, 2), 9: Vector2i.ONE}
	for id: int in cells:
		goals.insert(id, WayfieldGoal.at(cells[id]))
	goals.remove(9)
	equal(goals.get_ids(), PackedInt64Array([3, 7, 50]))
	equal(query.find_path_to_set(_map, START, goals), WayfieldQuery.OUTCOME_FOUND)
	equal(query.get_goal_index(), 50)
	check(query.find_smooth_path_to_set(_map, Vector2(23.5, 1.5), goals).get_length() < 1.01)
	equal(query.get_goal_index(), 3)
	equal(query.find_nearest_goals(_map, START, goals, 2), PackedInt64Array([50, 3]))
	query.select(1)
	near(query.get_cost(), Grids.least_cost(_grid, START, cells[3]), 1e-3)


func test_a_batch_has_an_answer_for_each_pair() -> void:
	var query: WayfieldQuery = _optimal()
	var outcomes: PackedInt64Array = query.find_paths(_map, [START, START], [Vector2i(99, 0), END])
	equal(outcomes, PackedInt64Array([-1, WayfieldQuery.OUTCOME_FOUND]))
	query.select(1)
	near(Grids.price(_grid, query.get_cells()), _least, 1e-3)


func test_a_range_has_the_cells_within_its_budget() -> void:
	var query: WayfieldQuery = WayfieldQuery.new()
	equal(query.find_range(_map, START, 7.5), WayfieldQuery.OUTCOME_FOUND)
	var cells: Array[Vector2i] = query.get_range_cells()
	var costs: PackedFloat64Array = query.get_range_costs()
	for point: Dictionary in _grid.get_point_data_in_region(Rect2i(0, 0, 9, 9)):
		var least: float = Grids.least_cost(_grid, START, point.id)
		equal(point.id in cells, least >= 0 and least <= 7.5)
		if point.id in cells:
			near(costs[cells.find(point.id)], least, 1e-3)
	query.select_range_path(cells[-1])
	near(Grids.price(_grid, query.get_cells()), costs[-1], 1e-3)
	var layer: WayfieldInfluence = WayfieldInfluence.create(_map)
	layer.fill(Rect2i(2, 2, 1, 1), 2.0)
	layer.fill(Rect2i(1, 0, 1, 1), -1.0)
	equal(query.get_best_in_range(layer, true), Vector2i(2, 2))
	equal(query.get_best_in_range(layer, true, 1.0), START)
	equal(query.get_best_in_range(layer, false), Vector2i(1, 0))
