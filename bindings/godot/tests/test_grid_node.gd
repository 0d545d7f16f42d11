extends "levels.gd"
## WayfieldGrid, WayfieldObstacle and WayfieldLink.


func _is_blocked(grid: WayfieldGrid, cell: Vector2i) -> bool:
	return grid.get_map().get_cell_costs(Rect2i(cell, Vector2i.ONE))[0] == INF


func test_a_bake_keeps_what_scripts_set_on_other_cells() -> void:
	var grid: WayfieldGrid = add_level()
	var layer: TileMapLayer = grid.get_parent()
	var map: WayfieldMap = grid.get_map()
	map.set_cell(Vector2i(3, 3), 9)
	var revision: int = map.get_revision()
	layer.self_modulate = Color.RED
	grid.queue_bake()
	await frames(3)
	equal(map.get_revision(), revision)
	paint(layer, Rect2i(1, 3, 1, 1), Tile.WALL)
	paint(layer, Rect2i(4, 3, 1, 1), Tile.WALL)
	grid.queue_bake()
	equal(grid.get_map().get_terrain(Rect2i(1, 3, 4, 1)), PackedByteArray([0, 1, 9, 0]))
	layer.get_cell_tile_data(Vector2i(1, 3)).remove_collision_polygon(0, 0)
	equal(grid.get_map().get_terrain(Rect2i(1, 3, 4, 1)), PackedByteArray([1, 1, 9, 1]))


func test_properties_count_whenever_they_are_set() -> void:
	var grid: WayfieldGrid = add_level()
	paint(grid.get_parent(), Rect2i(0, 0, 1, 1), Tile.SLOPE)
	await frames(2)
	grid.terrain_layer = "terrain"
	equal(grid.get_map().get_cell(Vector2i.ZERO), 3)
	var profile: WayfieldProfile = WayfieldProfile.new()
	grid.profiles.append(profile)
	await frames(2)
	profile.costs = [0, 1, 2, 7]
	equal(grid.get_map().get_cell_costs(Rect2i(0, 0, 1, 1))[0], 7.0)
	grid.subdivision = 0
	await frames(3)
	expect_error("the subdivision is 0")
	equal(grid.get_map().get_region(), Rect2i(0, 0, 20, 10))

	var steps: WayfieldGrid = add_step_level()
	check(steps.get_map().is_reachable(Vector2i.ZERO, Vector2i(9, 0)))
	steps.max_step = 0
	steps.item_terrains = [4]
	check(not steps.get_map().is_reachable(Vector2i.ZERO, Vector2i(9, 0)))
	equal(steps.get_map().get_cell(Vector2i.ZERO), 4)


func test_a_map_that_grows_keeps_its_edits_nodes_and_fields() -> void:
	var grid: WayfieldGrid = add_level()
	var map: WayfieldMap = grid.get_map()
	map.set_cell(Vector2i(3, 3), 9)
	map.fill_tags(Rect2i(3, 3, 1, 1), 6)
	map.set_edge(Vector2i(0, 9), Vector2i(1, 9), WayfieldMap.EDGE_FORWARD)
	map.set_obstacle(4, WayfieldShape.circle(Vector2(300, 16), 5.0))
	map.set_link(2, Vector2i(0, 9), Vector2i(0, 7))
	add(
		add(root, Node2D.new(), {position = Vector2(48, 272)}), WayfieldObstacle.new(), {radius = 4}
	)
	var field: WayfieldField = WayfieldField.toward(map, Vector2i(18, 5))
	var agent: WayfieldAgent = add_agent(Vector2(40, 170))
	agent.follow_field(field)
	await frames(10)
	var replaced: Array = record(grid.map_replaced)
	var own: int = grid.get_crowd().add_agent(Vector2(600, 40), 8.0, 100.0)
	map.add_task_grid(5, 4)
	paint(grid.get_parent(), Rect2i(-5, -2, 5, 12), Tile.FLOOR)
	grid.queue_bake(Rect2i(-5, -2, 5, 12))
	await hear(agent.arrived)
	near(place_of(agent), Vector2(592, 176), 16.0)
	equal([grid.get_map(), replaced.size(), map.get_region()], [map, 0, Rect2i(-5, -2, 25, 12)])
	equal([map.get_cell(Vector2i(-5, -2)), map.get_cell(Vector2i(0, -2))], [1, 0])
	equal(grid.get_crowd().get_agent(own).position, Vector2(600, 40))
	equal(map.remove_task_grid(5), OK)
	equal([map.get_cell(Vector2i(3, 3)), map.get_tags(Rect2i(3, 3, 1, 1))[0]], [9, 6])
	equal(map.get_edge(Vector2i(0, 9), Vector2i(1, 9)), WayfieldMap.EDGE_FORWARD)
	equal([Array(map.get_obstacle_ids()), Array(map.get_link_ids())], [[-1, 4], [2]])
	var late: WayfieldAgent = add_agent(Vector2(-100, 0))
	late.follow_field(field)
	await hear(late.arrived)


func test_a_node_takes_the_nearest_grid_of_its_own_world() -> void:
	var other_world: WayfieldGrid = add_level(add(root, SubViewport.new()))
	var in_3d: WayfieldGrid = add_step_level()
	var agent: WayfieldAgent = add_agent(Vector2(40, 40))
	await frames(2)
	expect_error("its world has no WayfieldGrid")
	var first: WayfieldGrid = add_level(add(root, Node2D.new()))
	var second: WayfieldGrid = add_level(add(root, Node2D.new()))
	var counts: Callable = func() -> Array:
		await frames(3)
		return [other_world, in_3d, first, second].map(
			func(grid: WayfieldGrid) -> int: return grid.get_crowd().get_ids().size()
		)
	equal(await counts.call(), [0, 0, 1, 0])
	agent.get_parent().reparent(second.get_parent().get_parent())
	equal(await counts.call(), [0, 0, 0, 1])
	agent.grid = first.get_path()
	equal(await counts.call(), [0, 0, 1, 0])


func test_a_level_of_walls_alone_says_so() -> void:
	var layer: TileMapLayer = add_layer(root)
	paint(layer, Rect2i(0, 0, 3, 1), Tile.WALL)
	add(layer, WayfieldGrid.new()).get_map()
	expect_error("set empty_terrain")


func test_global_positions_convert() -> void:
	var grid: WayfieldGrid = add_level()
	var layer: TileMapLayer = grid.get_parent()
	layer.transform = Transform2D(0.5, Vector2(2, 2), 0.0, Vector2(100, 50))
	near(grid.to_map(Vector2(7, 9)), layer.to_local(Vector2(7, 9)), 0.001)
	near(grid.to_global(Vector2(7, 9)), layer.to_global(Vector2(7, 9)), 0.001)
	equal(add_step_level().to_global(Vector2(15, 1)), Vector3(15, 4, 1))
	grid.to_map(Vector3.ZERO)
	expect_error("its grid is 2D")


func test_a_level_is_baked_on_a_thread_before_it_enters_the_tree() -> void:
	var thread: Thread = Thread.new()
	thread.start(
		func() -> Array:
			var level: Node2D = Node2D.new()
			add_layer(level, Rect2i(0, 0, 8, 8))
			var walls: TileMapLayer = add_layer(level)
			walls.position = Vector2(64, 0)
			paint(walls, Rect2i(0, 0, 1, 1), Tile.WALL)
			var grid: WayfieldGrid = add(level, WayfieldGrid.new())
			return [grid, grid.get_map()]
	)
	var made: Array = thread.wait_to_finish()
	equal(made[1].get_terrain(Rect2i(0, 0, 3, 1)), PackedByteArray([1, 1, 0]))
	root.add_child(made[0].get_parent())
	var agent: WayfieldAgent = add_agent(Vector2(16, 80))
	thread.start(
		func() -> WayfieldMap:
			for turn: int in 20000:
				agent.go_to(Vector2(200, 200))
				made[0].get_map()
			return made[0].get_map()
	)
	while thread.is_alive():
		await physics_frame
	equal(thread.wait_to_finish(), made[1])
	await frames(120)
	near(place_of(agent), Vector2(200, 200), 1.0)


func test_an_obstacle_follows_its_parent_and_its_properties() -> void:
	var grid: WayfieldGrid = add_level()
	var holder: Node2D = add(root, Node2D.new())
	var gate: Node2D = add(holder, Node2D.new(), {position = Vector2(112, 112)})
	var obstacle: WayfieldObstacle = add(gate, WayfieldObstacle.new(), {size = Vector2(90, 8)})
	check(_is_blocked(grid, Vector2i(4, 3)) and not _is_blocked(grid, Vector2i(3, 4)))
	gate.rotation = PI / 2
	await frames(2)
	check(_is_blocked(grid, Vector2i(3, 4)) and not _is_blocked(grid, Vector2i(4, 3)))
	for column: int in range(4, 8):
		holder.position.x += 32
		await frames(2)
		check(_is_blocked(grid, Vector2i(column, 4)), "at column %d" % column)
	grid.get_parent().position.x = 128
	check(_is_blocked(grid, Vector2i(3, 4)))
	obstacle.added_cost = 4.0
	equal(grid.get_map().get_cell_costs(Rect2i(3, 3, 1, 1))[0], 5.0)
	obstacle.added_cost = 0.0
	obstacle.polygon = [Vector2(64, -4), Vector2(68, 4), Vector2(60, 4)]
	check(_is_blocked(grid, Vector2i(3, 5)) and not _is_blocked(grid, Vector2i(3, 3)))
	obstacle.radius = -1.0
	check(not _is_blocked(grid, Vector2i(3, 5)))
	expect_error("-1")
	obstacle.radius = 0.0
	obstacle.enabled = false
	equal(grid.get_map().get_obstacle_ids().size(), 0)
	obstacle.enabled = true
	equal([grid.get_map().get_obstacle_ids().size(), gate.get_child_count()], [1, 1])
	equal(add(holder, gate.duplicate()).get_child_count(), 1)
	equal(grid.get_map().get_obstacle_ids().size(), 2)
	holder.free()
	equal(grid.get_map().get_obstacle_ids().size(), 0)


func test_an_obstacle_with_no_shape_takes_its_parents() -> void:
	var level: Node2D = add(root, Node2D.new())
	add_layer(level, Rect2i(0, 0, 8, 8))
	var grid: WayfieldGrid = add(level, WayfieldGrid.new())
	var door: StaticBody2D = shaped(
		StaticBody2D.new(), RectangleShape2D.new(), {size = Vector2(64, 9)}
	)
	var obstacle: WayfieldObstacle = add(door, WayfieldObstacle.new())
	add(level, door, {position = Vector2(64, 48)})
	var costs: Callable = func() -> Array:
		return Array(grid.get_map().get_cell_costs(Rect2i(0, 1, 4, 1)))
	equal(costs.call(), [1.0, INF, INF, 1.0])
	await frames(2)
	door.get_child(0).set_deferred("disabled", true)
	obstacle.queue_update()
	await frames(2)
	equal(costs.call(), [1.0, 1.0, 1.0, 1.0])

	var steps: WayfieldGrid = add_step_level()
	var crate: Node3D = add(
		root, shaped(StaticBody3D.new(), BoxShape3D.new()), {position = Vector3(3, 2, 1)}
	)
	add(crate, WayfieldObstacle.new())
	check(_is_blocked(steps, Vector2i(1, 0)))
	for column: int in [2, 3]:
		crate.position.x += 2.0
		await frames(2)
		check(_is_blocked(steps, Vector2i(column, 0)) and not _is_blocked(steps, Vector2i(1, 0)))


func _add_link_over_a_wall() -> WayfieldLink:
	var grid: WayfieldGrid = add_level()
	paint(grid.get_parent(), Rect2i(5, 0, 1, 10), Tile.WALL)
	var exit: Node2D = add(root, Marker2D.new(), {position = Vector2(240, 48)})
	var entry: Node2D = add(root, Marker2D.new(), {position = Vector2(112, 48)})
	return add(entry, WayfieldLink.new(), {end = exit.get_path(), grid = grid.get_path()})


func test_a_link_joins_the_cells_under_its_ends() -> void:
	var link: WayfieldLink = _add_link_over_a_wall()
	var grid: WayfieldGrid = link.get_node(link.grid)
	var exit: Node2D = link.get_node(link.end)
	check(grid.get_map().is_reachable(Vector2i(9, 9), Vector2i.ZERO))
	link.two_way = false
	link.cost = 6.0
	link.profiles = 5
	link.enabled = false
	exit.position.y += 32
	await frames(2)
	var ends: Dictionary = {"from": Vector2i(3, 1), "to": Vector2i(7, 2)}
	var rest: Dictionary = {"cost": 6.0, "two_way": false, "enabled": false, "profiles": 5}
	equal(grid.get_map().get_link(link.get_link_id()), ends.merged(rest))
	exit.free()
	await frames(2)
	equal([grid.get_map().get_link_ids().size(), link.get_link_id()], [0, 0])


func test_every_kind_of_unit_crosses_a_link() -> void:
	var link: WayfieldLink = _add_link_over_a_wall()
	var reached: Array = record(link.agent_reached)
	for waits: bool in [false, true]:
		for unit: Node2D in [Node2D.new(), shaped(CharacterBody2D.new(), CircleShape2D.new())]:
			var agent: WayfieldAgent = add_agent(Vector2(40, 200), {waits_at_links = waits}, unit)
			var ids: Array = record(agent.link_reached)
			agent.go_to(Vector2(400, 200))
			if waits:
				await hear(link.agent_reached)
				equal([reached[-1], agent.get_link_exit()], [agent, Vector2(240, 48)])
				await (
					create_tween().tween_property(unit, "position", Vector2(230, 40), 0.3).finished
				)
				equal(agent.get_state(), WayfieldCrowd.STATE_AT_LINK)
				agent.take_link()
			await hear(agent.arrived)
			near(unit.position, Vector2(400, 200), 2.0)
			equal([ids, agent.get_link_exit()], [[link.get_link_id()] if waits else [], null])
			unit.free()


func test_drawing_in_the_game_changes_no_node() -> void:
	for grid: WayfieldGrid in [add_level(), add_step_level()]:
		grid.draw_in_game = true
		grid.draw_in_editor = false
		grid.get_crowd().go_to([grid.get_crowd().add_agent(Vector2.ONE, 0.5, 5.0)], Vector2(9, 1))
		await frames(5)
		equal(grid.get_parent().get_child_count(true), 1)
		grid.drawn_profile = 3
		await frames(3)
		expect_error("profile 3")
