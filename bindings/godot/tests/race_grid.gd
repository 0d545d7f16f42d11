extends SceneTree
## Times `WayfieldAStarGrid2D` against `AStarGrid2D`, and checks that their paths cost the same.
##
## Each time is the mean of one request, in the best of several rounds that alternate between the
## classes. The user argument `quick` only checks that this works. Others choose terrains by name.

const Grids := preload("grids.gd")
const SHORT_REACH: int = 6

var _random: RandomNumberGenerator = RandomNumberGenerator.new()
var _is_quick: bool = "quick" in OS.get_cmdline_user_args()
var _disagreements: int = 0


func _initialize() -> void:
	var terrains: Array = ["open", "scattered", "rooms", "weighted"]
	var chosen: Array = terrains.filter(OS.get_cmdline_user_args().has)
	print("| Grid | Terrain | Path | Edit first | AStarGrid2D, µs | Wayfield, µs | Times as fast |")
	print("|---|---|---|---|--:|--:|--:|")
	for side: int in [32, 64] if _is_quick else [32, 128, 512]:
		for terrain: String in chosen if chosen else terrains:
			_race_on(side, terrain)
	print("ALL PASSED" if _disagreements == 0 else "%d COSTS DIFFER" % _disagreements)
	quit(int(_disagreements > 0))


func _race_on(side: int, terrain: String) -> void:
	_random.seed = side
	var theirs: AStarGrid2D = AStarGrid2D.new()
	var ours: WayfieldAStarGrid2D = WayfieldAStarGrid2D.new()
	for grid: Object in [theirs, ours]:
		_random.seed = side
		_build(grid, side, terrain)
	for is_long: bool in [false, true]:
		var count: int = 4 if _is_quick else (maxi(6400 / side, 24) if is_long else 1000)
		var cells: Array[Vector2i] = _requests(theirs, count, is_long)
		for edits: bool in [false, true]:
			var best: Vector2 = Vector2.INF
			for lap: int in 1 if _is_quick else 5:
				best.x = minf(best.x, _time_theirs(theirs, cells, edits))
				best.y = minf(best.y, _time_ours(ours, cells, edits))
			_compare(theirs, ours, cells)
			var row: Array = [
				side, terrain, "long" if is_long else "short", "yes" if edits else "no"
			]
			row.append_array([best.x / count, best.y / count, best.x / best.y])
			print("| %d² | %s | %s | %s | %.1f | %.1f | %.1f |" % row)


func _build(grid: Object, side: int, terrain: String) -> void:
	grid.region = Rect2i(0, 0, side, side)
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.update()
	if terrain == "scattered":
		for post: int in side * side / 8:
			grid.set_point_solid(Grids.random_cell(_random, grid.region))
	elif terrain == "weighted":
		for patch: int in side * side / 128:
			var corner: Vector2i = Grids.random_cell(_random, grid.region)
			grid.fill_weight_scale_region(Rect2i(corner, Vector2i(6, 6)), _random.randi_range(2, 5))
	elif terrain == "rooms":
		for line: int in range(16, side, 16):
			grid.fill_solid_region(Rect2i(line, 0, 1, side))
			grid.fill_solid_region(Rect2i(0, line, side, 1))
		for line: int in range(16, side, 16):
			for room: int in range(0, side, 16):
				var door: int = room + _random.randi_range(2, 12)
				grid.fill_solid_region(Rect2i(line, door, 1, 3), false)
				grid.fill_solid_region(Rect2i(door, line, 3, 1), false)


## A start, a goal and a cell to edit for each request. A long one spans half the grid or more.
func _requests(grid: AStarGrid2D, count: int, is_long: bool) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	while cells.size() < 3 * count:
		var from: Vector2i = Grids.random_cell(_random, grid.region)
		var near: Rect2i = Rect2i(from, Vector2i.ONE).grow(SHORT_REACH).intersection(grid.region)
		var to: Vector2i = Grids.random_cell(_random, grid.region if is_long else near)
		var edited: Vector2i = Grids.random_cell(_random, grid.region)
		if is_long and from.distance_to(to) < grid.region.size.x / 2.0:
			continue
		if edited != from and edited != to and not [from, to, edited].any(grid.is_point_solid):
			cells.append_array([from, to, edited])
	return cells


# The next two are alike, so that each class gets typed calls. An edit blocks a cell, and the next
# opens it again.
func _time_theirs(grid: AStarGrid2D, cells: Array[Vector2i], edits: bool) -> int:
	var began: int = Time.get_ticks_usec()
	for at: int in range(0, cells.size(), 3):
		if edits:
			grid.set_point_solid(cells[at - at % 6 + 2], at % 6 == 0)
		grid.get_id_path(cells[at], cells[at + 1])
	return Time.get_ticks_usec() - began


func _time_ours(grid: WayfieldAStarGrid2D, cells: Array[Vector2i], edits: bool) -> int:
	var began: int = Time.get_ticks_usec()
	for at: int in range(0, cells.size(), 3):
		if edits:
			grid.set_point_solid(cells[at - at % 6 + 2], at % 6 == 0)
		grid.get_id_path(cells[at], cells[at + 1])
	return Time.get_ticks_usec() - began


func _compare(theirs: AStarGrid2D, ours: WayfieldAStarGrid2D, cells: Array[Vector2i]) -> void:
	for at: int in range(0, mini(cells.size(), 60), 3):
		var least: float = Grids.price(theirs, theirs.get_id_path(cells[at], cells[at + 1]))
		var cost: float = Grids.price(theirs, ours.get_id_path(cells[at], cells[at + 1]))
		_disagreements += int(not absf(cost - least) <= 1e-4 * absf(least))
