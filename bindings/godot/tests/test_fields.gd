extends "suite.gd"
## `WayfieldField`, `WayfieldFieldOptions` and `WayfieldFieldCache`.

const Grids := preload("grids.gd")
const ROW: Rect2i = Rect2i(0, 0, 6, 1)


func _goal(x: int, cost: float = 0.0) -> WayfieldGoal:
	var goal: WayfieldGoal = WayfieldGoal.at(Vector2i(x, 0))
	goal.cost = cost
	return goal


func test_costs_and_steps_are_the_engines_through_an_edit() -> void:
	var map: WayfieldMap = Grids.random_map(5, 16)
	var goal: Vector2i = Vector2i(15, 15)
	var field: WayfieldField = WayfieldField.toward(map, goal)
	var cache: WayfieldFieldCache = WayfieldFieldCache.create(map, 1 << 20)
	equal(cache.get_cost(goal, goal), 0.0)
	check(not field.is_stale())
	map.fill_terrain(Rect2i(8, 4, 1, 12), 0)
	check(field.is_stale())
	field.update()
	var grid: AStarGrid2D = Grids.twin_of(map)
	var costs: PackedFloat32Array = field.get_costs(map.get_region())
	for index: int in 256:
		var cell: Vector2i = Vector2i(index % 16, index / 16)
		var least: float = Grids.least_cost(grid, cell, goal)
		equal(cache.get_next_cell(goal, cell), field.get_next_cell(cell))
		if least < 0:
			equal([costs[index], field.get_next_cell(cell)], [INF, null])
		elif cell != goal:
			var next: Vector2i = field.get_next_cell(cell)
			near(costs[index], least, 1e-3)
			near(cache.get_cost(goal, cell), least, 1e-3)
			near(Grids.price(grid, [cell, next]) + field.get_cost(next), least, 1e-3)


func test_advice_and_directions() -> void:
	var map: WayfieldMap = WayfieldMap.from_rows("..#.#.")
	map.set_link(0, Vector2i(3, 0), Vector2i(1, 0))
	var field: WayfieldField = WayfieldField.toward(map, Vector2i.ZERO)
	var advice: Array = [0.5, 1.5, 2.5, 3.5, 5.5].map(
		func(x: float) -> int: return field.get_advice(Vector2(x, 0.5))
	)
	equal(advice.slice(0, 2), [WayfieldField.ADVICE_ARRIVED, WayfieldField.ADVICE_MOVE])
	equal(advice.slice(2, 4), [WayfieldField.ADVICE_BLOCKED, WayfieldField.ADVICE_TAKE_LINK])
	equal(advice[4], WayfieldField.ADVICE_UNREACHABLE)
	equal(field.get_direction(Vector2(1.5, 0.5)), Vector2.LEFT)
	var directions: PackedVector2Array = field.get_directions(
		[Vector2(1.5, 0.5), Vector2(5.5, 0.5)]
	)
	equal(directions, PackedVector2Array([Vector2.LEFT, Vector2.ZERO]))


func test_options_shape_a_field() -> void:
	var map: WayfieldMap = WayfieldMap.create(ROW)
	var doubled: WayfieldProfile = WayfieldProfile.new()
	doubled.costs = [0, 2]
	map.set_profile(1, doubled)
	var cases: Array = [
		["profile", 1, [0, 2, 4, 6, 8, 10]],
		["lazy", true, [0, 1, 2, 3, 4, 5]],
		["ceiling", 2.5, [0, 1, 2, INF, INF, INF]],
		["avoid", [Vector2i(4, 0)], [0, 1, 2, 3, INF, INF]],
		["trial_walls", [Rect2i(2, 0, 1, 1)], [0, 1, INF, INF, INF, INF]],
		["region", Rect2i(0, 0, 5, 1), [0, 1, 2, 3, 4, INF]],
	]
	for case: Array in cases:
		var options: WayfieldFieldOptions = WayfieldFieldOptions.new()
		options.set(case[0], case[1])
		var field: WayfieldField = options.make_field(map, [_goal(0)])
		for x: int in 6:
			equal(field.get_cost(Vector2i(x, 0)), float(case[2][x]), case[0])
	var two: WayfieldField = WayfieldFieldOptions.new().make_field(map, [_goal(0), _goal(5, 2.0)])
	equal(two.get_costs(ROW), PackedFloat32Array([0, 1, 2, 3, 3, 2]))


func test_an_influence_adds_to_fields_and_caches() -> void:
	var map: WayfieldMap = WayfieldMap.create(ROW)
	var layer: WayfieldInfluence = WayfieldInfluence.create(map)
	var options: WayfieldFieldOptions = WayfieldFieldOptions.new()
	var cache: WayfieldFieldCache = WayfieldFieldCache.create(map, 1 << 20)
	layer.fill(Rect2i(2, 0, 1, 1), 3.0)
	options.influence = layer
	options.influence_scale = 2.0
	var field: WayfieldField = options.make_field(map, [_goal(0)])
	equal(field.get_cost(Vector2i(5, 0)), 11.0)
	field.set_influence(null)
	equal(field.get_cost(Vector2i(5, 0)), 5.0)
	cache.influence = layer
	cache.influence_scale = 3.0
	cache.set_budget(0)
	equal(cache.get_cost(Vector2i.ZERO, Vector2i(5, 0)), 14.0)
	equal(cache.get_direction(Vector2i(5, 0), Vector2(1.5, 0.5)), Vector2.RIGHT)
	cache.profile = 9
	check(is_nan(cache.get_cost(Vector2i.ZERO, Vector2i.ZERO)))
	expect_error("profile")


func test_a_fleeing_field_leads_to_safety() -> void:
	var map: WayfieldMap = WayfieldMap.create(Rect2i(0, 0, 30, 1))
	var options: WayfieldFieldOptions = WayfieldFieldOptions.new()
	options.safe_distance = 12.0
	# A timid unit backs into the dead end, and a daring one runs past the threat.
	var ends: Dictionary = {1.05: 0, 8.0: 15}
	for daring: float in ends:
		options.daring = daring
		var job: WayfieldJob = options.begin_fleeing_field(map, [Vector2i(3, 0)])
		job.advance(1 << 30)
		for field: WayfieldField in [
			options.make_fleeing_field(map, [Vector2i(3, 0)]), job.take_field()
		]:
			var cell: Vector2i = Vector2i(1, 0)
			for step: int in 30:
				cell = field.get_next_cell(cell)
			equal(cell.x, ends[daring])
