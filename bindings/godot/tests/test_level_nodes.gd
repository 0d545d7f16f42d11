extends "scenes_3d.gd"
## Agents, obstacles and links on 3D levels.

const ON_DECK: Vector3 = Vector3(2, 3, 0)
const UNDER_DECK: Vector3 = Vector3(2, 0, 0)


func _add_bridge_level(properties: Dictionary = {}) -> WayfieldGrid:
	var level: Node3D = add_yard()
	add_bridge(level)
	return add(level, WayfieldGrid.new(), properties)


func test_units_go_under_a_bridge_and_then_over_it() -> void:
	_add_bridge_level()
	for unit: Node3D in [Node3D.new(), CharacterBody3D.new()]:
		var agent: WayfieldAgent = add_walker(Vector3(2, 0, -8), unit)
		for place: Vector3 in await walk(agent, Vector3(2, 0, 8)):
			near(Vector2(place.x, place.y), Vector2(2, 0), 0.1)
		await walk(agent, UNDER_DECK)
		for place: Vector3 in await walk(agent, ON_DECK):
			if place.y > 0.5:
				near(place.y, minf((place.x + 10.0) / 2.0, 3.0), 0.15)
		await walk(agent, UNDER_DECK)
		unit.free()


func test_units_take_the_stairs_of_a_house_in_a_turned_and_raised_level() -> void:
	var level: Node3D = add_yard()
	add_house(level)
	add(level, WayfieldGrid.new())
	level.transform = Transform3D(Basis(Vector3.UP, 0.7), Vector3(40, -7, 3))
	for unit: Node3D in [Node3D.new(), CharacterBody3D.new()]:
		var agent: WayfieldAgent = add_walker(level.to_global(Vector3(-9, 0, -8)), unit)
		for goal: Vector3 in [Vector3(-3, 3, -3), Vector3(-3, 0, -3)]:
			var trail: Array[Vector3] = await walk(agent, level.to_global(goal))
			for index: int in range(1, trail.size()):
				near(trail[index], trail[index - 1], 0.3, "a frame's move")
		unit.free()


func test_a_unit_keeps_its_height_and_is_teleported_between_storeys() -> void:
	_add_bridge_level()
	var agent: WayfieldAgent = add_walker(UNDER_DECK + Vector3.UP)
	await frames(3)
	agent.get_parent().position = ON_DECK + Vector3.UP * 0.5
	agent.go_to(Vector3(-11, 0, 0))
	await frames(3)
	var path: PackedVector3Array = agent.get_current_path()
	near(path[0].y, 3.0, 0.02)
	near(path[-1], Vector3(-11, 0, 0), 0.02)
	await hear(agent.arrived)
	near(place_of(agent), Vector3(-11, 0.5, 0), 0.02)


func test_a_target_overhead_is_reached_by_the_ramp() -> void:
	_add_bridge_level()
	var player: Node3D = add(root, Node3D.new(), {position = ON_DECK + Vector3.UP})
	var agent: WayfieldAgent = add_walker(UNDER_DECK)
	agent.target = player
	for place: Vector3 in [ON_DECK, UNDER_DECK]:
		player.position = place + Vector3.UP
		await hear(agent.arrived)
		near(place_of(agent), place, 0.3)
	var arrivals: Array = record(agent.arrived)
	for frame: int in 600:
		agent.go_to(ON_DECK)
		await physics_frame
		check(arrivals.is_empty() or place_of(agent).y > 2.9, "it arrived under its goal")
	equal(arrivals.size(), 1)


func test_a_building_is_gone_up_to_on_its_own_storey() -> void:
	var level: Node3D = _add_bridge_level().get_parent()
	var hut: Node3D = add_box(level, AABB(Vector3(6, 0, 6), Vector3(3, 3, 3)))
	var chest: Node3D = add_box(root, AABB(Vector3(2, 3, -0.5), Vector3.ONE))
	add(chest, WayfieldObstacle.new())
	var agent: WayfieldAgent = add_walker(UNDER_DECK)
	agent.target = hut
	await hear(agent.arrived)
	near(place_of(agent), Vector3(7.5, 0, 7.5), 3.3)
	agent.target = chest
	await hear(agent.arrived, 900)
	near(place_of(agent), Vector3(2.5, 3, 0), 1.6)


func test_an_obstacle_blocks_only_the_storey_that_it_is_on() -> void:
	var grid: WayfieldGrid = _add_bridge_level()
	var are_open: Callable = func() -> Array:
		await frames(2)
		return [UNDER_DECK, ON_DECK].map(
			func(point: Vector3) -> bool: return not grid.get_map().locate(point, 0.1).is_empty()
		)
	var crate: Node3D = add_box(root, AABB(UNDER_DECK, Vector3.ONE))
	add(crate, WayfieldObstacle.new())
	equal(await are_open.call(), [false, true])
	crate.position.y += 3.0
	equal(await are_open.call(), [true, false])
	crate.free()
	var post: Node3D = add(root, Node3D.new(), {position = UNDER_DECK})
	var obstacle: WayfieldObstacle = add(post, WayfieldObstacle.new(), {radius = 0.5})
	equal(await are_open.call(), [false, true])
	obstacle.height = 5.0
	equal(await are_open.call(), [false, false])


func test_a_ladder_leads_straight_up() -> void:
	var grid: WayfieldGrid = _add_bridge_level()
	var top: Node3D = add(root, Marker3D.new(), {position = ON_DECK})
	var foot: Node3D = add(root, Marker3D.new(), {position = UNDER_DECK})
	add(foot, WayfieldLink.new(), {end = top.get_path()})
	for unit: Node3D in [Node3D.new(), CharacterBody3D.new()]:
		var agent: WayfieldAgent = add_walker(Vector3(5, 0, 0), unit)
		check((await walk(agent, Vector3(0, 3, 0))).size() < 150, "it went round")
		# The deck is taken away and put back, with the link's end on it.
		unit.free()
		var deck: Node3D = grid.get_parent().get_child(2)
		deck.position.y += 9.0
		grid.queue_bake_node(deck)
		await frames(2)
		deck.position.y -= 9.0
		grid.queue_bake_node(deck)


func test_drops_and_jumps_are_taken_and_announced() -> void:
	var grid: WayfieldGrid = _add_bridge_level({drop_height = 3.5, jump_distance = 2.0})
	add_box(grid.get_parent(), AABB(Vector3(4.75, 0, -2), Vector3(5, 3, 4)))
	for unit: Node3D in [Node3D.new(), CharacterBody3D.new()]:
		var agent: WayfieldAgent = add_walker(ON_DECK, unit)
		var links: Array = record(agent.link_reached)
		check((await walk(agent, Vector3(2, 0, 6))).size() < 150, "it went round")
		unit.position = ON_DECK
		agent.waits_at_links = true
		agent.link_reached.connect(
			func(_id: int) -> void:
				var jump: Tween = unit.create_tween()
				jump.tween_property(unit, "global_position", agent.get_link_exit(), 0.3)
				jump.tween_callback(agent.take_link)
		)
		await walk(agent, Vector3(8, 3, 0))
		await walk(agent, Vector3(8, 0, 6))
		equal(links, [WayfieldMap.JUMP_LINK_ID, WayfieldMap.DROP_LINK_ID])
		unit.free()
	equal(grid.get_map().get_link_ids().size(), 0)


func test_a_platform_that_is_moved_opens_a_way_and_carries_a_unit_up() -> void:
	var level: Node3D = add_yard()
	add_box(level, AABB(Vector3(16, -1, -2), Vector3(4, 1, 4)))
	var platform: Node3D = add_box(
		root, AABB(Vector3(12, -1, 20), Vector3(4, 1, 4)), AnimatableBody3D.new()
	)
	platform.sync_to_physics = false
	var sources: Array[NodePath] = [level.get_path(), platform.get_path()]
	var grid: WayfieldGrid = add(level, WayfieldGrid.new(), {sources = sources})
	var agent: WayfieldAgent = add_walker(Vector3.ZERO)
	agent.go_to(Vector3(18, 0, 0))
	await hear(agent.unreachable)
	grid.get_map().set_cell(Vector2i(-40, -40), 7)
	platform.position.z = 0.0
	grid.queue_bake_node(platform)
	await hear(agent.arrived)
	near(place_of(agent), Vector3(18, 0, 0), 0.05)
	await walk(agent, Vector3(14, 0, 0))
	for step: int in 10:
		platform.position.y += 0.1
		grid.queue_bake()
		await frames(2)
	near(place_of(agent), Vector3(14, 1, 0), 0.02)
	equal(grid.get_map().get_cell(Vector2i(-40, -40)), 7, "a far tile was baked again:")


func test_a_level_grows_under_its_agents_and_a_new_setting_replaces_it() -> void:
	var grid: WayfieldGrid = _add_bridge_level({draw_in_game = true})
	var map: WayfieldMap = grid.get_map()
	var replaced: Array = record(grid.map_replaced)
	var own: int = grid.get_crowd().add_agent_3d(ON_DECK, 0.4, 4.0)
	var agent: WayfieldAgent = add_walker(UNDER_DECK)
	await frames(3)
	grid.queue_bake_node(add_box(grid.get_parent(), AABB(Vector3(0, -1, -42), Vector3(4, 1, 30))))
	await walk(agent, Vector3(2, 0, -40))
	equal([grid.get_map(), replaced.size()], [map, 0])
	near(grid.get_crowd().get_agent(own).position_3d, ON_DECK, 0.02)
	agent.go_to(ON_DECK)
	grid.max_slope = 20.0
	await hear(agent.unreachable, 1200)
	equal(replaced.size(), 1)
	for radius: float in [0.25, 1.0]:
		grid.agent_radius = radius
		map = grid.get_map()
		near(map.cell_to_world_3d(map.locate(Vector3(14, 0, 0), INF).cell).x, 12.0 - radius, 0.01)
