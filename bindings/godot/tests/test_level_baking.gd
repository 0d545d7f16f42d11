extends "scenes_3d.gd"
## What a grid reads of a 3D scene, beside what physics finds there.


## Compares the highest ground with the engine's rays, over the cells of a rectangle that have any.
func _compare_with_physics(
	grid: WayfieldGrid, cells: Rect2i, what: String, facets: float = 0.0
) -> void:
	await frames(2)
	var map: WayfieldMap = grid.get_map()
	var worst: float = 0.0
	for cell: Vector2i in cells_of(cells):
		var above: Vector3 = Vector3(cell.x + 0.5, 80, cell.y + 0.5) / 4.0
		var gap: float = absf(map.get_ground_height(above) - height_by_physics(above))
		worst = maxf(worst, INF if is_nan(gap) else gap)
	near(worst, 0.0, 0.02 + facets, what)


func test_every_kind_of_shape_is_where_physics_has_it() -> void:
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = 18
	var heights: PackedFloat32Array = range(35).map(
		func(_index: int) -> float: return random.randf() * 0.4
	)
	var cloud: PackedVector3Array = range(200).map(
		func(_index: int) -> Vector3:
			return Vector3(random.randf() * 4 - 2, random.randf() * 0.5, random.randf() * 4 - 2)
	)
	var slab: BoxMesh = BoxMesh.new()
	slab.size = Vector3(4, 1, 4)
	for kind: Array in [
		[BoxShape3D.new(), {size = slab.size}],
		[SphereShape3D.new(), {radius = 2.0}],
		[CapsuleShape3D.new(), {radius = 2.0, height = 6.0}],
		[CylinderShape3D.new(), {radius = 2.0}],
		[ConvexPolygonShape3D.new(), {points = cloud}],
		[slab.create_trimesh_shape(), {}],
		[HeightMapShape3D.new(), {map_width = 7, map_depth = 5, map_data = heights}],
		[WorldBoundaryShape3D.new(), {plane = Plane(Vector3(0.1, 1, 0).normalized(), 0.5)}],
	]:
		var level: Node3D = add(root, Node3D.new())
		var place: Dictionary = {position = Vector3(0.1, 1, 0.2), rotation = Vector3(0.1, 0.6, 0)}
		add(level, shaped(StaticBody3D.new(), kind[0], kind[1]), place)
		var grid: WayfieldGrid = add(level, WayfieldGrid.new(), {max_slope = 60.0})
		# Sixteen sides each way come up to 4% of the radius short.
		var facets: float = 0.04 * kind[1].get("radius", 0.0)
		await _compare_with_physics(grid, Rect2i(-2, -1, 6, 6), kind[0].get_class(), facets)
		level.free()


func test_there_is_no_ground_inside_a_convex_shape() -> void:
	var level: Node3D = add_yard()
	add_box(level, AABB(Vector3(-2, -0.5, -2), Vector3(4, 5, 4)))
	var grid: WayfieldGrid = add(level, WayfieldGrid.new())
	check(is_nan(grid.get_map().get_ground_height(Vector3(0, 1, 0))))
	near(grid.to_global(Vector2.ZERO), Vector3(0, 4.5, 0), 0.02)


func test_a_search_passes_over_nodes_of_the_other_dimension() -> void:
	var level: Node3D = add_yard()
	add_layer(level, Rect2i(0, 0, 2, 2))
	add(level, shaped(StaticBody2D.new(), CircleShape2D.new()))
	var grid: WayfieldGrid = add(level, WayfieldGrid.new())
	near(grid.get_map().get_ground_height(Vector3.UP), 0.0, 0.02)


func test_a_step_and_a_beam_are_in_the_way_by_their_heights() -> void:
	var level: Node3D = add_yard()
	add_box(level, AABB(Vector3(3, 0, -12), Vector3(9, 0.3, 24)))
	add_box(level, AABB(Vector3(-4, 2, -12), Vector3(1, 0.2, 24)))
	var grid: WayfieldGrid = add(level, WayfieldGrid.new())
	var are_joined: Callable = func() -> Array:
		return [Vector3(8, 0.3, 0), Vector3(-8, 0, 0)].map(
			func(goal: Vector3) -> bool: return joins(grid.get_map(), Vector3.ZERO, goal)
		)
	equal(are_joined.call(), [true, true])
	grid.step_height = 0.1
	equal(are_joined.call(), [false, true])
	grid.agent_height = 2.5
	equal(are_joined.call(), [false, false])


func test_meshes_are_baked_when_asked_for() -> void:
	var level: Node3D = add(root, Node3D.new())
	var mesh: Node3D = add(level, MeshInstance3D.new(), {mesh = PlaneMesh.new()})
	var grid: WayfieldGrid = add(level, WayfieldGrid.new())
	equal(grid.bake_from, WayfieldGrid.BAKE_FROM_COLLIDERS)
	equal(grid.get_map(), null)
	expect_error("set Bake From")
	add_box(level, AABB(Vector3(4, -1, 0), Vector3(2, 1, 2)))
	add(level, CSGBox3D.new(), {position = Vector3(9, -0.5, 0.5)})
	var are_ground: Callable = func() -> Array:
		return [0.5, 5.0, 9.0].map(
			func(x: float) -> bool: return grid.get_map().get_ground_height(Vector3(x, 1, 0.5)) < 1
		)
	grid.bake_from = WayfieldGrid.BAKE_FROM_MESHES
	equal(are_ground.call(), [true, false, true])
	grid.bake_from = WayfieldGrid.BAKE_FROM_BOTH
	equal(are_ground.call(), [true, true, true])
	mesh.hide()
	grid.queue_bake_node(mesh)
	equal(are_ground.call(), [false, true, true])
	grid.bake_from = 3
	grid.get_map()
	expect_error("bake_from is 3")


func test_a_grid_map_under_a_level_has_bridges_and_terrains() -> void:
	var level: Node3D = add(root, Node3D.new())
	var blocks: GridMap = add(level, GridMap.new(), {mesh_library = MeshLibrary.new()})
	var box: BoxShape3D = BoxShape3D.new()
	box.size = Vector3(2, 0.2, 2)
	var wedge: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
	for x: int in [-1, 1]:
		wedge.points += PackedVector3Array([Vector3(x, 0, -1), Vector3(x, 0, 1), Vector3(x, 1, 1)])
	blocks.cell_size = Vector3(2, 1, 2)
	blocks.cell_center_y = false
	for item: int in 3:
		var shapes: Array = [box, Transform3D.IDENTITY.translated(Vector3.DOWN * 0.1)]
		blocks.mesh_library.create_item(item)
		blocks.mesh_library.set_item_mesh(item, BoxMesh.new())
		blocks.mesh_library.set_item_shapes(
			item, [wedge, Transform3D.IDENTITY] if item == 2 else shapes
		)
	for cell: Vector2i in cells_of(Rect2i(-1, -1, 8, 3)):
		blocks.set_cell_item(Vector3i(cell.x, 0, cell.y), 0)
	var turned: int = blocks.get_orthogonal_index_from_basis(Basis(Vector3.UP, PI / 2))
	for x: int in 3:
		blocks.set_cell_item(Vector3i(x, x, 0), 2, turned)
		blocks.set_cell_item(Vector3i(x + 3, 3, 0), 1)
	var grid: WayfieldGrid = add(level, WayfieldGrid.new(), {item_terrains = [1, 5]})
	await _compare_with_physics(grid, Rect2i(-4, 2, 56, 2), "the grid map")
	var map: WayfieldMap = grid.get_map()
	var terrain_at: Callable = func(y: float) -> int:
		return map.get_cell(map.locate(Vector3(9, y, 1), 0.1).cell)
	equal([terrain_at.call(0), terrain_at.call(3)], [1, 5])
	await walk(add_walker(Vector3(9, 0, 1), CharacterBody3D.new()), Vector3(9, 3, 1))
	blocks.set_cell_item(Vector3i(3, 3, 0), GridMap.INVALID_CELL_ITEM)
	grid.queue_bake(Rect2i(3, 0, 1, 1))
	check(not joins(grid.get_map(), Vector3(9, 0, 1), Vector3(9, 3, 1)))


func test_metadata_gives_a_terrain_and_the_mask_leaves_bodies_out() -> void:
	var level: Node3D = add_yard()
	var marsh: Node3D = add(level, Node3D.new())
	marsh.set_meta("wayfield_terrain", 4)
	add_box(marsh, AABB(Vector3.ZERO, Vector3(4, 0.1, 4))).collision_layer = 2
	var grid: WayfieldGrid = add(level, WayfieldGrid.new())
	equal(grid.get_map().get_cell(Vector2i(8, 8)), 4)
	grid.collision_mask = 1
	equal(grid.get_map().get_cell(Vector2i(8, 8)), 1)
	marsh.set_meta("wayfield_terrain", "mud")
	grid.queue_bake_node(marsh)
	grid.get_map()
	expect_error("is mud")


func test_bakes_of_changes_equal_a_fresh_bake() -> void:
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = 4
	var level: Node3D = add_yard()
	var crates: Node3D = add(level, Node3D.new())
	var grid: WayfieldGrid = add(level, WayfieldGrid.new())
	for turn: int in 12:
		var at: Vector3 = Vector3(
			random.randf() * 16 - 9, random.randf() * 4, random.randf() * 16 - 9
		)
		var crate: Node3D = (
			crates.get_child(0) if turn % 3 else add_box(crates, AABB(at, at.abs() / 3))
		)
		crate.position = at
		grid.queue_bake_node(crate)
		if turn % 6 == 5:
			crate.free()
		var fresh: WayfieldGrid = add(level, WayfieldGrid.new())
		equal(grid.get_map().get_content_hash(), fresh.get_map().get_content_hash())
		fresh.free()
