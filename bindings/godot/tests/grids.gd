extends RefCounted
## Random cells, and the engine's own grid as a judge of paths.


static func random_cell(random: RandomNumberGenerator, region: Rect2i) -> Vector2i:
	var size: Vector2i = region.size
	return region.position + Vector2i(random.randi() % size.x, random.randi() % size.y)


## What a path costs on a grid: -1 for no path, and NAN if it has a step that the grid forbids.
static func price(grid: AStarGrid2D, path: Array[Vector2i]) -> float:
	var cost: float = -1.0 if path.is_empty() else 0.0
	for index: int in range(1, path.size()):
		var from: Vector2i = path[index - 1]
		var to: Vector2i = path[index]
		if grid.is_point_solid(to) or not from.distance_squared_to(to) in [1, 2]:
			return NAN
		if from.x != to.x and from.y != to.y:
			var walls: int = int(grid.is_point_solid(Vector2i(from.x, to.y)))
			walls += int(grid.is_point_solid(Vector2i(to.x, from.y)))
			# The most walls beside a diagonal step, in the order of AStarGrid2D.DiagonalMode.
			if walls > [2, -1, 1, 0][grid.diagonal_mode]:
				return NAN
		cost += from.distance_to(to) * grid.get_point_weight_scale(to)
	return cost


## A map with random walls and costs from 1 to 4, whose four corners are open.
static func random_map(seed_value: int, side: int) -> WayfieldMap:
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = seed_value
	var map: WayfieldMap = WayfieldMap.create(Rect2i(0, 0, side, side))
	var terrain: PackedByteArray = []
	for cell: int in side * side:
		terrain.append([0, 1, 1, 1, 1, 1, 2, 4][random.randi() % 8])
	map.set_terrain(map.get_region(), terrain)
	for corner: Vector2i in [Vector2i(0, 0), Vector2i(0, 1), Vector2i(1, 0), Vector2i(1, 1)]:
		map.fill_terrain(Rect2i(corner * (side - 3), Vector2i(3, 3)), 1)
	return map


## The engine's grid with a map's terrain and the default profile's rules.
static func twin_of(map: WayfieldMap) -> AStarGrid2D:
	var grid: AStarGrid2D = AStarGrid2D.new()
	var region: Rect2i = map.get_region()
	grid.region = region
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.update()
	var terrain: PackedByteArray = map.get_terrain(region)
	for index: int in terrain.size():
		var cell: Vector2i = (
			region.position + Vector2i(index % region.size.x, index / region.size.x)
		)
		grid.set_point_solid(cell, terrain[index] == 0)
		grid.set_point_weight_scale(cell, terrain[index])
	return grid


## The least cost between two cells by the engine's search; -1 if there is no path.
static func least_cost(grid: AStarGrid2D, from: Vector2i, to: Vector2i) -> float:
	return price(grid, grid.get_id_path(from, to))
