extends "levels.gd"
## Maps of tiles and shapes, beside the engine's own coordinates and physics.

const SIDES: Array[Vector2i] = [Vector2i.RIGHT, Vector2i.DOWN]

var _random: RandomNumberGenerator = RandomNumberGenerator.new()


func _init() -> void:
	_random.seed = 1


func _point_within(size: float) -> Vector2:
	return Vector2(_random.randf_range(-size, size), _random.randf_range(-size, size))


func test_cells_lie_where_tiles_do_in_every_shape_and_layout() -> void:
	for kind: int in 48:
		var tiles: TileSet = make_tile_set(Vector2i(48, 24))
		tiles.tile_shape = kind % 4 as TileSet.TileShape
		tiles.tile_layout = (kind >> 3) as TileSet.TileLayout
		tiles.tile_offset_axis = (kind >> 2) % 2 as TileSet.TileOffsetAxis
		var layer: TileMapLayer = add_layer(root, Rect2i(), tiles)
		for tile: Vector2i in cells_of(Rect2i(-4, -3, 8, 7)):
			layer.set_cell(tile, 0, Vector2i([0, 1, 3, 4][_random.randi() % 4], 0))
		var map: WayfieldMap = WayfieldMap.from_tile_map_layer(layer, "terrain")
		for tile: Vector2i in layer.get_used_cells():
			var cell: Vector2i = map.world_to_cell(layer.map_to_local(tile))
			near(map.cell_to_world(cell), layer.map_to_local(tile), 0.01, "kind %d" % kind)
			equal(map.get_cell(cell), layer.get_cell_tile_data(tile).get_custom_data("terrain"))
		for sample: int in 200:
			var point: Vector2 = _point_within(100.0)
			var centre: Vector2 = layer.map_to_local(layer.local_to_map(point))
			equal(map.world_to_cell(point), map.world_to_cell(centre), "%d %s" % [kind, point])


## A wall touches a collider, and a side is open just where a ray passes from centre to centre.
func _compare_with_physics(grid: WayfieldGrid, cell_size: float) -> void:
	await frames(3)
	var map: WayfieldMap = grid.get_map()
	var space: PhysicsDirectSpaceState2D = root.world_2d.direct_space_state
	var square: PhysicsShapeQueryParameters2D = PhysicsShapeQueryParameters2D.new()
	square.shape = RectangleShape2D.new()
	square.shape.size = Vector2.ONE * cell_size * 0.98
	var counts: Array[int] = [0, 0, 0]
	for cell: Vector2i in cells_of(map.get_region()):
		var centre: Vector2 = grid.to_global(map.cell_to_world(cell))
		square.transform = Transform2D(0.0, centre)
		if map.get_cell(cell) == 0:
			counts[0] += 1
			check(not space.intersect_shape(square, 1).is_empty(), "%s is a wall" % cell)
			continue
		for other: Vector2i in SIDES.map(func(side: Vector2i) -> Vector2i: return cell + side):
			if not map.get_region().has_point(other) or map.get_cell(other) == 0:
				continue
			var ray: PhysicsRayQueryParameters2D = PhysicsRayQueryParameters2D.create(
				centre, grid.to_global(map.cell_to_world(other))
			)
			ray.hit_from_inside = true
			var is_open: bool = map.get_edge(cell, other) == WayfieldMap.EDGE_OPEN
			counts[1 + int(is_open)] += 1
			equal(is_open, space.intersect_ray(ray).is_empty(), "%s to %s" % [cell, other])
	check(counts.min() > 0, "walls, fences and open sides: %s" % [counts])


func test_turned_tiles_of_two_layers_block_what_physics_blocks() -> void:
	var level: Node2D = add(root, Node2D.new(), {position = Vector2(-70, 33)})
	var ground: TileMapLayer = add_layer(level, Rect2i(-6, -6, 12, 12))
	var walls: TileMapLayer = add_layer(level, Rect2i(), ground.tile_set)
	for tile: Vector2i in ground.get_used_cells():
		if _random.randf() < 0.4:
			var turn: int = (_random.randi() % 8) * TileSetAtlasSource.TRANSFORM_FLIP_H
			walls.set_cell(tile, 0, Vector2i(_random.randi() % Tile.size(), 0), turn)
	var grid: WayfieldGrid = add(level, WayfieldGrid.new())
	for parts: int in [1, 2, 3]:
		grid.subdivision = parts
		equal(
			grid.get_map().get_region(), Rect2i(Vector2i(-6, -6) * parts, Vector2i(12, 12) * parts)
		)
		await _compare_with_physics(grid, 32.0 / parts)
	walls.position = Vector2(5, -3)
	walls.scale = Vector2(0.8, 0.8)
	grid.queue_bake()
	await _compare_with_physics(grid, 32.0 / 3)


func test_static_bodies_block_what_physics_blocks() -> void:
	var level: Node2D = add(root, Node2D.new())
	var concave: PackedVector2Array = [Vector2.ZERO, Vector2(90, 0), Vector2(9, 9), Vector2(0, 70)]
	for index: int in 36:
		var body: StaticBody2D = StaticBody2D.new()
		match index % 6:
			0:
				shaped(body, RectangleShape2D.new(), {size = Vector2(120, 2)})
			1:
				shaped(body, RectangleShape2D.new(), {size = Vector2(50, 70)})
			2:
				shaped(body, CircleShape2D.new(), {radius = 12.0})
			3:
				shaped(body, CapsuleShape2D.new(), {radius = 5.0, height = 90.0})
			4:
				shaped(body, SegmentShape2D.new(), {b = Vector2(150, 0)})
			5:
				add(body, CollisionPolygon2D.new(), {polygon = concave})
		add(level, body, {position = _point_within(400.0), rotation = _random.randf() * TAU})
	await _compare_with_physics(add(level, WayfieldGrid.new(), {cell_size = 20.0}), 20.0)


func test_a_fence_is_a_thin_wall_and_a_post_is_a_wall() -> void:
	var layer: TileMapLayer = add_layer(root, Rect2i(0, 0, 3, 3))
	paint(layer, Rect2i(0, 1, 1, 1), Tile.FENCE)
	paint(layer, Rect2i(2, 1, 1, 1), Tile.CORNER_FENCE)
	paint(layer, Rect2i(1, 2, 1, 1), Tile.POST)
	for data: String in ["", "terrain"]:
		var map: WayfieldMap = WayfieldMap.from_tile_map_layer(layer, data)
		var post: int = 5 if data else 0
		equal(map.get_terrain(map.get_region()), PackedByteArray([1, 1, 1, 1, 1, 1, 1, post, 1]))
		equal(map.get_edge(Vector2i(0, 1), Vector2i(0, 0)), WayfieldMap.EDGE_WALL)
		equal(map.get_edge(Vector2i(0, 1), Vector2i(1, 1)), WayfieldMap.EDGE_OPEN)
		equal(map.get_edge(Vector2i(2, 1), Vector2i(1, 1)), WayfieldMap.EDGE_WALL)
		equal(map.get_edge(Vector2i(2, 1), Vector2i(2, 0)), WayfieldMap.EDGE_WALL)


func test_sources_and_the_mask_choose_what_is_baked() -> void:
	var grid: WayfieldGrid = add_level()
	var walls: TileMapLayer = add_layer(root)
	paint(walls, Rect2i(1, 1, 1, 1), Tile.WALL)
	var props: Node2D = add(root, Node2D.new())
	for body: Node2D in [StaticBody2D.new(), CharacterBody2D.new(), AnimatableBody2D.new()]:
		var at: Vector2 = Vector2(80 + 32 * props.get_child_count(), 48)
		add(props, shaped(body, CircleShape2D.new()), {position = at, collision_layer = 2})
	var lone: Node2D = add(root, CollisionShape2D.new(), {position = Vector2(176, 48)})
	lone.shape = CircleShape2D.new()
	var row: Callable = func() -> Array:
		return Array(grid.get_map().get_terrain(Rect2i(1, 1, 5, 1)))
	equal(row.call(), [1, 1, 1, 1, 1])
	grid.sources = [walls.get_path(), props.get_path(), lone.get_path()]
	equal(row.call(), [0, 0, 1, 1, 0])
	grid.collision_mask = 2
	equal(row.call(), [1, 0, 1, 1, 0])
	grid.collision_mask = 1
	equal(row.call(), [0, 1, 1, 1, 0])
	walls.enabled = false
	lone.free()
	equal(row.call(), [1, 1, 1, 1, 1])


func test_a_bridge_on_a_later_layer_gives_its_terrain() -> void:
	var level: Node2D = add(root, Node2D.new())
	paint(add_layer(level), Rect2i(0, 0, 3, 1), Tile.WALL)
	paint(add_layer(level), Rect2i(1, 0, 1, 1), Tile.SLOPE)
	var settings: Dictionary = {terrain_layer = "terrain", empty_terrain = 7}
	var grid: WayfieldGrid = add(level, WayfieldGrid.new(), settings)
	grid.region = Rect2i(0, 0, 4, 1)
	equal(grid.get_map().get_terrain(grid.region), PackedByteArray([0, 3, 0, 7]))


func test_baking_a_part_equals_baking_all() -> void:
	for shape: TileSet.TileShape in [0, 1, 3]:
		var tiles: TileSet = make_tile_set()
		tiles.tile_shape = shape
		var layer: TileMapLayer = add_layer(root, Rect2i(0, 0, 200, 200), tiles)
		paint(layer, Rect2i(0, 0, 1, 1), Tile.WALL)
		var grid: WayfieldGrid = add(layer, WayfieldGrid.new())
		var map: WayfieldMap = grid.get_map()
		# It is outside every part, so it shows whether more was read.
		paint(layer, Rect2i(140, 140, 1, 1), Tile.WALL)
		for edit: int in 40:
			var tile: Vector2i = Vector2i(_random.randi_range(1, 6), _random.randi_range(1, 6))
			layer.set_cell(tile, 0, Vector2i(_random.randi() % Tile.size(), 0))
			grid.queue_bake(Rect2i(tile, Vector2i.ONE))
			equal(grid.get_map(), map)
		paint(layer, Rect2i(140, 140, 1, 1), Tile.FLOOR)
		equal(map.get_content_hash(), WayfieldMap.from_tile_map_layer(layer).get_content_hash())


func test_far_tiles_keep_their_coordinates() -> void:
	var tiles: Rect2i = Rect2i(32766, -100000, 4, 2)
	equal(WayfieldMap.from_tile_map_layer(add_layer(root, tiles)).get_region(), tiles)


func test_the_columns_of_a_grid_map_are_centred_on_its_items() -> void:
	var blocks: GridMap = add(root, GridMap.new(), {cell_size = Vector3(2, 1, 3)})
	for item: Vector4i in [Vector4i(0, 0, 5, 0), Vector4i(1, 1, 5, 1), Vector4i(1, 0, 5, 0)]:
		blocks.set_cell_item(Vector3i(item.x, item.y, item.z), item.w)
	blocks.set_cell_item(Vector3i(2, 0, 5), 7)
	blocks.set_cell_item(Vector3i(4, 0, 5), 0)
	for kind: int in 4:
		blocks.cell_center_x = kind & 1
		blocks.cell_center_z = kind & 2
		var map: WayfieldMap = WayfieldMap.from_grid_map(blocks, [2, 3], kind & 1)
		var centre: Vector3 = blocks.map_to_local(Vector3i(1, 1, 5))
		equal(map.cell_to_world(Vector2i(1, 5)), Vector2(centre.x, centre.z))
		equal(map.get_terrain(map.get_region()), PackedByteArray([2, 3, 1, 0, 2]))
		equal(map.get_heights(map.get_region()), PackedInt32Array([0, 1, 0, 0, 0]))
		equal(map.is_reachable(Vector2i(0, 5), Vector2i(2, 5)), kind & 1 == 1)


func test_what_cannot_be_a_map_is_refused() -> void:
	var layer: TileMapLayer = add_layer(root)
	equal(WayfieldMap.from_tile_map_layer(layer), null)
	expect_error("no tiles")
	paint(layer, Rect2i(0, 0, 1, 1), Tile.FLOOR)
	equal(WayfieldMap.from_tile_map_layer(layer, "mud"), null)
	expect_error('called "mud"')
	equal(WayfieldMap.from_tile_map_layer(layer, "", 256), null)
	expect_error("empty_terrain is 256")
	equal(WayfieldMap.from_tile_map_layer(null), null)
	expect_error("layer is null")
	equal(WayfieldMap.from_grid_map(add(root, Node3D.new())), null)
	expect_error("GridMap is needed")
	layer.get_cell_tile_data(Vector2i.ZERO).set_custom_data("terrain", 256)
	equal(WayfieldMap.from_tile_map_layer(layer, "terrain"), null)
	expect_error("is 256")
	paint(layer, Rect2i(40000, 0, 1, 1), Tile.FLOOR)
	equal(WayfieldMap.from_tile_map_layer(layer), null)
	expect_error("40001x1 cells")
