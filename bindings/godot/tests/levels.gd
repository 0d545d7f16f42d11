extends "suite.gd"
## Levels and units for the tests of nodes.

## The columns of the atlas. A fence runs along the top of its tile, and a post is in a corner.
enum Tile { FLOOR, WALL, FENCE, POST, SLOPE, CORNER_FENCE }

const TERRAINS: Array[int] = [1, 0, 1, 5, 3, 1]


func make_tile_set(size: Vector2i = Vector2i(32, 32)) -> TileSet:
	var tiles: TileSet = TileSet.new()
	tiles.tile_size = size
	tiles.add_physics_layer()
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_name(0, "terrain")
	tiles.set_custom_data_layer_type(0, TYPE_INT)
	var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
	var image: Image = Image.create(size.x * Tile.size(), size.y, false, Image.FORMAT_RGB8)
	atlas.texture = ImageTexture.create_from_image(image)
	atlas.texture_region_size = size
	tiles.add_source(atlas, 0)
	# In sixteenths of the tile, from its corner.
	var polygons: Array[Array] = [
		[],
		[0, 0, 16, 0, 16, 16, 0, 16],
		[0, 0, 16, 0, 16, 1, 0, 1],
		[0, 0, 1, 0, 1, 1, 0, 1],
		[0, 0, 16, 0, 0, 15],
		[0, 0, 16, 0, 16, 1, 1, 1, 1, 16, 0, 16],
	]
	for tile: int in Tile.size():
		atlas.create_tile(Vector2i(tile, 0))
		var data: TileData = atlas.get_tile_data(Vector2i(tile, 0), 0)
		data.set_custom_data("terrain", TERRAINS[tile])
		var points: PackedVector2Array = []
		for index: int in range(0, polygons[tile].size(), 2):
			var corner: Vector2 = Vector2(polygons[tile][index], polygons[tile][index + 1])
			points.append((corner / 16.0 - Vector2(0.5, 0.5)) * Vector2(size))
		if points:
			data.add_collision_polygon(0)
			data.set_collision_polygon_points(0, 0, points)
	return tiles


func cells_of(rect: Rect2i) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for y: int in range(rect.position.y, rect.end.y):
		for x: int in range(rect.position.x, rect.end.x):
			cells.append(Vector2i(x, y))
	return cells


func paint(layer: TileMapLayer, rect: Rect2i, tile: int, alternative: int = 0) -> void:
	for cell: Vector2i in cells_of(rect):
		layer.set_cell(cell, 0, Vector2i(tile, 0), alternative)


func add_layer(parent: Node, floor_tiles: Rect2i = Rect2i(), tiles: TileSet = null) -> TileMapLayer:
	var layer: TileMapLayer = TileMapLayer.new()
	layer.tile_set = tiles if tiles else make_tile_set()
	paint(layer, floor_tiles, Tile.FLOOR)
	return add(parent, layer)


## A grid under a layer of 20 by 10 open tiles, each 32 wide.
func add_level(parent: Node = root) -> WayfieldGrid:
	return add(add_layer(parent, Rect2i(0, 0, 20, 10)), WayfieldGrid.new())


## A grid under a row of ten blocks that are 2 wide, the last five one level up.
func add_step_level() -> WayfieldGrid:
	var blocks: GridMap = GridMap.new()
	blocks.mesh_library = MeshLibrary.new()
	blocks.mesh_library.create_item(0)
	var box: BoxShape3D = BoxShape3D.new()
	box.size = Vector3(2, 2, 2)
	blocks.mesh_library.set_item_mesh(0, BoxMesh.new())
	blocks.mesh_library.set_item_shapes(0, [box, Transform3D.IDENTITY])
	for x: int in 10:
		blocks.set_cell_item(Vector3i(x, int(x >= 5), 0), 0)
	var grid: WayfieldGrid = WayfieldGrid.new()
	grid.max_step = 1
	return add(add(root, blocks), grid)


func add(parent: Node, child: Node, properties: Dictionary = {}) -> Node:
	for property: String in properties:
		child.set(property, properties[property])
	parent.add_child(child)
	return child


## Gives a body a collision shape, and returns the body.
func shaped(body: Node, shape: Resource, properties: Dictionary = {}) -> Node:
	for property: String in properties:
		shape.set(property, properties[property])
	add(body, CollisionShape2D.new() if body is Node2D else CollisionShape3D.new(), {shape = shape})
	return body


## An agent of radius 8 and speed 200, under a new unit at a position.
func add_agent(at: Vector2, properties: Dictionary = {}, unit: Node2D = null) -> WayfieldAgent:
	unit = add(root, unit if unit else Node2D.new(), {position = at})
	return add(unit, WayfieldAgent.new(), properties.merged({radius = 8.0, max_speed = 200.0}))


func place_of(agent: WayfieldAgent) -> Variant:
	return agent.get_parent().global_position


## A list that gains an entry each time that a signal of up to one argument is emitted.
func record(event: Signal) -> Array:
	var heard: Array = []
	event.connect(func(argument: Variant = null) -> void: heard.append(argument))
	return heard


## Waits for a signal, for up to so many frames.
func hear(event: Signal, most_frames: int = 600) -> void:
	var heard: Array = record(event)
	while heard.is_empty() and most_frames > 0:
		most_frames -= 1
		await physics_frame
	check(not heard.is_empty(), "%s was not emitted" % event.get_name())
