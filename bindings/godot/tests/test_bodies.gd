extends "scenes_3d.gd"
## Agents whose parents are physics bodies, among shapes that the cells do not follow exactly.


func _disc(body: Node2D, radius: float = 10.0) -> Node2D:
	if body is RigidBody2D:
		body.gravity_scale = 0.0
	return shaped(body, CircleShape2D.new(), {radius = radius})


func test_bodies_in_numbers_pass_a_gap_in_a_fence() -> void:
	var layer: TileMapLayer = add_level().get_parent()
	paint(layer, Rect2i(10, 0, 1, 10), Tile.FENCE, TileSetAtlasSource.TRANSFORM_TRANSPOSE)
	paint(layer, Rect2i(10, 6, 1, 1), Tile.FLOOR)
	for kind: String in ["CharacterBody2D", "RigidBody2D"]:
		var agents: Array[WayfieldAgent] = []
		for place: Vector2i in cells_of(Rect2i(2, 2, 4, 4)):
			agents.append(add_agent(place * 26, {radius = 0.0}, _disc(ClassDB.instantiate(kind))))
			agents[-1].go_to(Vector2(520, 80))
		await frames(900)
		for agent: WayfieldAgent in agents:
			near(place_of(agent), Vector2(520, 80), 90.0, kind)
			agent.get_parent().free()


func test_a_shape_at_the_feet_is_what_goes_through_a_door() -> void:
	var layer: TileMapLayer = add_level().get_parent()
	paint(layer, Rect2i(8, 0, 1, 10), Tile.WALL)
	paint(layer, Rect2i(8, 5, 1, 1), Tile.FLOOR)
	var unit: Node2D = _disc(CharacterBody2D.new(), 8.0)
	unit.get_child(0).position.y = 18
	var agent: WayfieldAgent = add_agent(Vector2(40, 40), {radius = 0.0}, unit)
	agent.go_to(Vector2(400, 80))
	await hear(agent.arrived, 200)
	near(unit.get_child(0).global_position, Vector2(400, 80), 2.0)
	add_agent(Vector2(80, 80), {radius = 0.0}, _disc(CharacterBody2D.new(), 20.0))
	await frames(3)
	expect_error("its parent is 40 wide")


func test_a_faster_chaser_catches_a_walking_player_once() -> void:
	add_level()
	var player: Node2D = add(root, _disc(CharacterBody2D.new()), {position = Vector2(140, 100)})
	var settings: Dictionary = {radius = 11, max_speed = 130, acceleration = 700, stop_distance = 4}
	var agent: WayfieldAgent = add_agent(Vector2(40, 100), settings, _disc(CharacterBody2D.new()))
	var arrivals: Array = record(agent.arrived)
	agent.target = player
	for frame: int in 330:
		player.position.x += 80.0 / 60.0
		await physics_frame
	equal(arrivals.size(), 1)
	near(agent.get_velocity().x, 80.0, 2.0)


func test_a_building_is_gone_up_to() -> void:
	add_level()
	var hall: Node = shaped(StaticBody2D.new(), RectangleShape2D.new(), {size = Vector2(96, 96)})
	var tent: Node = Node2D.new()
	add(add(root, hall, {position = Vector2(400, 80)}), WayfieldObstacle.new())
	add(
		add(root, tent, {position = Vector2(400, 240)}),
		WayfieldObstacle.new(),
		{size = Vector2(96, 96)}
	)
	for building: Node2D in [hall, tent]:
		for reach: float in [0.0, 96.0]:
			var start: Vector2 = Vector2(40, building.position.y)
			var agent: WayfieldAgent = add_agent(start, {target = building, stop_distance = reach})
			await hear(agent.arrived)
			near(352.0 - place_of(agent).x, reach + 16.0, 16.0)
			agent.get_parent().free()


func test_a_pooled_unit_is_in_nobodys_way_and_forgets_a_goal_that_it_reached() -> void:
	add(add_layer(root, Rect2i(0, 0, 12, 1)), WayfieldGrid.new())
	var agent: WayfieldAgent = add_agent(Vector2(16, 16), {radius = 14.0})
	var sleeper: WayfieldAgent = add_agent(Vector2(160, 16), {radius = 14.0, holds = true})
	sleeper.get_parent().process_mode = Node.PROCESS_MODE_DISABLED
	agent.go_to(Vector2(350, 16))
	await hear(agent.arrived, 120)
	var unit: Node2D = agent.get_parent()
	root.remove_child(unit)
	add(root, unit, {position = Vector2(16, 16)})
	await frames(10)
	equal([unit.position, agent.get_state()], [Vector2(16, 16), WayfieldCrowd.STATE_IDLE])


func test_a_floor_at_any_height_with_a_kerb_and_a_door() -> void:
	for height: float in [0.5, -3.0]:
		var level: Node3D = add(root, Node3D.new())
		add_box(level, AABB(Vector3(-10, height - 1, -10), Vector3(20, 1, 20)))
		add_box(level, AABB(Vector3(3, height, -10), Vector3(4, 0.2, 20)))
		add_box(level, AABB(Vector3(-0.1, height, -10), Vector3(0.2, 2, 12)))
		var wall: Dictionary = {size = Vector3(0.2, 2, 6), use_collision = true}
		add(level, CSGBox3D.new(), wall.merged({position = Vector3(0, height + 1, 7)}))
		var grid: WayfieldGrid = add(level, WayfieldGrid.new())
		equal(grid.get_map().get_edge(Vector2i(-1, 28), Vector2i(0, 28)), WayfieldMap.EDGE_WALL)
		near(grid.to_global(Vector2.ONE), Vector3(1, height, 1), 0.01)
		var rigid: RigidBody3D = RigidBody3D.new()
		rigid.lock_rotation = true
		for body: Node3D in [CharacterBody3D.new(), rigid]:
			var agent: WayfieldAgent = add_walker(Vector3(-6, height, -6), body)
			var goal: Vector3 = Vector3(2 if body == rigid else 9, height, -6)
			agent.go_to(goal)
			await hear(agent.arrived)
			await frames(30)
			near(body.position, goal, 0.2, body.get_class())
			body.free()
		level.free()


func test_items_that_stand_on_a_thin_floor_are_walls_but_ramps_are_not() -> void:
	var blocks: GridMap = add(root, GridMap.new(), {cell_center_y = false})
	blocks.mesh_library = MeshLibrary.new()
	var ramp: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
	for z: int in [-1, 1]:
		ramp.points += PackedVector3Array([Vector3(-1, 0, z), Vector3(1, 0, z), Vector3(1, 2, z)])
	var boxes: Array[AABB] = [
		AABB(Vector3.ZERO, Vector3(2, 0.2, 2)),
		AABB(Vector3.UP, Vector3(2, 2, 2)),
		AABB(Vector3(0.9, 1, 0), Vector3(0.2, 2, 2))
	]
	for item: int in 4:
		var shape: Shape3D = ramp if item == 3 else BoxShape3D.new()
		var place: Transform3D = Transform3D.IDENTITY
		if item < 3:
			shape.size = boxes[item].size
			place.origin = boxes[item].position
		blocks.mesh_library.create_item(item)
		blocks.mesh_library.set_item_shapes(item, [shape, place])
	var turned: int = blocks.get_orthogonal_index_from_basis(Basis(Vector3.UP, PI))
	for x: int in 10:
		blocks.set_cell_item(
			Vector3i(x, 0, 0), {2: 1, 4: 2, 6: 2, 8: 3}.get(x, 0), turned * int(x == 4)
		)
	var map: WayfieldMap = WayfieldMap.from_grid_map(blocks)
	equal(map.get_terrain(map.get_region()), PackedByteArray([1, 1, 0, 1, 1, 1, 1, 1, 1, 1]))
	var fences: Array = range(3, 9).filter(
		func(x: int) -> bool: return map.get_edge(Vector2i(x, 0), Vector2i(x + 1, 0)) != 0
	)
	equal(fences, [3, 6])
