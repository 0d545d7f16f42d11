extends "suite.gd"
# The grid with AStarGrid2D's methods, whose logic the Godot 4 class shares.

const Peer := preload("peer.gd")


func test_each_diagonal_mode_costs_what_astar2d_does() -> bool:
	for mode in Wayfield.DiagonalMode.values():
		var peer: Peer = Peer.new(20, true, mode)
		peer.build_astar()
		var grid: Reference = Wayfield.new_astar_grid()
		grid.set_region(peer.region)
		grid.update()
		grid.set_diagonal_mode(mode)
		for index in peer.terrain.size():
			if peer.terrain[index] == 0:
				grid.set_point_solid(peer.cell_of(index))
			else:
				grid.set_point_weight_scale(peer.cell_of(index), peer.terrain[index])
		for _query in 30:
			var from: Vector2 = peer.random_open_cell()
			var to: Vector2 = peer.random_open_cell()
			var least: float = peer.price(peer.find_path(from, to), from, to)
			near(peer.price(grid.get_id_path(from, to), from, to), least, "mode %d" % mode)
	return true


func test_regions_positions_and_partial_paths() -> bool:
	var grid: Reference = Wayfield.new_astar_grid()
	grid.set_region(Rect2(-2, 0, 5, 1))
	grid.set_cell_size(Vector2(16, 8))
	grid.set_offset(Vector2(1, 2))
	same(grid.get_id_path(Vector2.ZERO, Vector2.ZERO), null, "a path before update()")
	grid.update()
	grid.set_fast_mode(true)
	grid.fill_weight_scale_region(Rect2(0, 0, 9, 9), 2.5)
	grid.fill_solid_region(Rect2(0, -5, 1, 20))
	same(grid.is_point_solid(Vector2.ZERO), true, "solid")
	same(grid.get_point_weight_scale(Vector2.ZERO), 2.5, "the weight under it")
	same(grid.get_point_path(Vector2(-2, 0), Vector2(2, 0)), PoolVector2Array(), "cut off")
	var partial: PoolVector2Array = grid.get_point_path(Vector2(-2, 0), Vector2(2, 0), true)
	same(partial, PoolVector2Array([Vector2(-31, 2), Vector2(-15, 2)]), "corners")
	same(grid.get_point_path(Vector2.ZERO, Vector2(2, 0)), PoolVector2Array(), "a solid start")
	return true
