extends "suite.gd"
## `WayfieldGraph` and `WayfieldMesh`.

const FROM: Vector2 = Vector2(2, 2)
const TO: Vector2 = Vector2(11, 2)
## Round the end of the wall: two sides of 5, and its thickness.
const SHORTEST: float = 11.0


func _walled() -> WayfieldMap:
	var map: WayfieldMap = WayfieldMap.create(Rect2i(0, 0, 14, 10))
	map.fill_terrain(Rect2i(6, 0, 1, 5), 0)
	return map


func test_paths_cost_what_astar2d_finds() -> void:
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = 6
	var graph: WayfieldGraph = WayfieldGraph.new()
	var astar: AStar2D = AStar2D.new()
	for id: int in 30:
		astar.add_point(id, Vector2(random.randf(), random.randf()) * 50)
		graph.set_node(id, astar.get_point_position(id))
	for edge: int in 70:
		var from: int = random.randi() % 30
		var to: int = (from + 1 + random.randi() % 29) % 30
		astar.connect_points(from, to)
		graph.set_edge(from, to)
	var query: WayfieldQuery = WayfieldQuery.new()
	var loaded: WayfieldGraph = WayfieldGraph.from_bytes(graph.save_bytes())
	equal(loaded.build_table(), OK)
	for to: int in range(1, 30):
		for searched: WayfieldGraph in [graph, loaded]:
			query.find_graph_path(searched, 0, to)
			equal(query.get_nodes(), astar.get_id_path(0, to))
			equal(query.get_positions(), astar.get_point_path(0, to))
		var place: Vector2 = Vector2(random.randf(), random.randf()) * 50
		equal(graph.get_nearest_node(place), astar.get_closest_point(place))
		if to == 15:
			equal(loaded.release_table(), OK)


func test_nodes_and_edges_are_edited_tagged_and_avoided() -> void:
	var graph: WayfieldGraph = WayfieldGraph.new()
	var query: WayfieldQuery = WayfieldQuery.new()
	for id: int in 4:
		graph.set_node(id, Vector2(id, 0), 2 if id >= 2 else 0)
	graph.set_edge(0, 1)
	graph.set_edge(1, 2)
	graph.set_edge(0, 3, false, 7.0)
	equal(graph.get_node(3), {"position": Vector2(3, 0), "floor": 0, "tags": 2})
	equal([graph.get_edges(0), graph.get_edges(3)], [{1: 1.0, 3: 7.0}, {}])
	query.record_visited = true
	query.algorithm = WayfieldQuery.ALGORITHM_DIJKSTRA
	query.find_graph_path_to_tags(graph, 0, 2)
	equal(query.get_nodes(), PackedInt64Array([0, 1, 2]))
	equal(query.get_visited_nodes().slice(0, 2), PackedInt64Array([0, 1]))
	near(query.to_path(null).get_length(), 2.0, 1e-6)
	query.avoid_nodes = [1]
	query.find_graph_path_to_tags(graph, 0, 2)
	equal(query.get_cost(), 7.0)
	graph.remove_edge(0, 3, false)
	graph.remove_node(1)
	equal([graph.get_node_ids(), graph.get_edges(0)], [PackedInt64Array([0, 2, 3]), {}])


func test_waypoints_cover_a_map_and_respect_its_walls() -> void:
	var map: WayfieldMap = _walled()
	var graph: WayfieldGraph = WayfieldGraph.from_map(map, Vector2i.ZERO, 2)
	var query: WayfieldQuery = WayfieldQuery.new()
	equal(graph.sight_map, map)
	equal(query.find_graph_path_between(graph, FROM, TO), WayfieldQuery.OUTCOME_FOUND)
	check(query.to_path(null).is_open(map) and query.get_cost() < 1.6 * SHORTEST)
	graph = WayfieldGraph.new()
	graph.set_node(0, Vector2(7.5, 2))
	graph.set_node(1, Vector2(1, 2))
	equal(graph.get_nearest_node(Vector2(5.5, 2)), 0)
	graph.sight_map = map
	equal(graph.get_nearest_node(Vector2(5.5, 2)), 1)


func test_visibility_graphs_give_the_shortest_way() -> void:
	var query: WayfieldQuery = WayfieldQuery.new()
	var wall: PackedVector2Array = [Vector2(6, -50), Vector2(7, -50), Vector2(7, 5), Vector2(6, 5)]
	for graph: WayfieldGraph in [
		WayfieldGraph.visibility_from_map(_walled()), WayfieldGraph.visibility_from_polygons([wall])
	]:
		query.find_graph_path_between(graph, FROM, TO)
		near(query.get_cost(), SHORTEST, 0.05)


func test_a_mesh_covers_the_open_ground_and_follows_edits() -> void:
	var map: WayfieldMap = _walled()
	var mesh: WayfieldMesh = WayfieldMesh.create(map)
	var query: WayfieldQuery = WayfieldQuery.new()
	var area: float = 0.0
	for corners: PackedVector2Array in mesh.get_polygons(map.get_region()):
		for index: int in corners.size():
			area += corners[index - 1].cross(corners[index]) / 2
	equal(absf(area), 14.0 * 10 - 5)
	check(mesh.has_point(FROM) and not mesh.has_point(Vector2(6.5, 2)))
	equal(query.find_mesh_path(mesh, FROM, TO), WayfieldQuery.OUTCOME_FOUND)
	near(query.get_cost(), SHORTEST, 0.01)
	var held: int = map.get_memory_info().total
	mesh.release()
	check(map.get_memory_info().total < held)
	map.fill_terrain(map.get_region(), 1)
	query.find_mesh_path(mesh, FROM, TO)
	equal(query.get_positions(), PackedVector2Array([FROM, TO]))
