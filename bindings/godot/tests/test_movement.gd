extends "suite.gd"
## Smooth and coarse paths, `WayfieldPath` and `WayfieldFollower`.

const FROM: Vector2 = Vector2(2.5, 2.5)
const TO: Vector2 = Vector2(17.5, 2.5)
## The string from `FROM` to `TO`, pulled round the end of the wall.
const TAUT: float = sqrt(7.5 * 7.5 + 7.5 * 7.5) + 1.0 + sqrt(6.5 * 6.5 + 7.5 * 7.5)


func _walled() -> WayfieldMap:
	var map: WayfieldMap = WayfieldMap.create(Rect2i(0, 0, 20, 16))
	map.fill_terrain(Rect2i(10, 0, 1, 10), 0)
	return map


func _danger(map: WayfieldMap, region: Rect2i) -> WayfieldInfluence:
	var layer: WayfieldInfluence = WayfieldInfluence.create(map)
	layer.fill(region, 50.0)
	return layer


func test_a_smooth_path_is_taut() -> void:
	var map: WayfieldMap = _walled()
	var query: WayfieldQuery = WayfieldQuery.new()
	var goals: Array[WayfieldGoal] = [
		WayfieldGoal.at(Vector2i(19, 0)), WayfieldGoal.at(Vector2i(TO))
	]
	var path: WayfieldPath = query.find_smooth_path(map, FROM, TO)
	near(path.get_length(), TAUT, 0.02 * TAUT)
	near(path.get_cost(), path.get_length(), 0.05)
	equal(path.get_floors().count(0), path.get_points().size())
	near(query.find_smooth_path_to_any(map, FROM, goals).get_length(), TAUT, 0.02 * TAUT)
	equal(query.get_goal_index(), 1)
	check(query.find_smooth_path(map, FROM, TO, 0.45).get_length() > TAUT + 0.4)
	query.find_path(map, Vector2i(FROM), Vector2i(TO))
	path = query.to_path(map)
	equal(path.smooth(map), OK)
	near(path.get_length(), TAUT, 0.02 * TAUT)
	check(path.is_open(map))
	map.fill_terrain(Rect2i(10, 10, 1, 6), 0)
	check(not path.is_open(map))
	equal(query.find_smooth_path(map, FROM, TO).get_points(), PackedVector2Array())
	equal(query.get_outcome(), WayfieldQuery.OUTCOME_UNREACHABLE)


func test_smoothing_counts_an_influence() -> void:
	var map: WayfieldMap = WayfieldMap.create(Rect2i(0, 0, 20, 16))
	var path: WayfieldPath = WayfieldPath.from_points([FROM, Vector2(10, 12), TO])
	path.set_influence(_danger(map, Rect2i(9, 0, 2, 8)))
	path.smooth(map)
	check(path.get_length() > 18.0)
	path.set_influence(null)
	path.smooth(map)
	near(path.get_length(), 15.0, 1e-3)


func test_a_curve_keeps_its_ends_and_spacing() -> void:
	for map: WayfieldMap in [null, _walled()]:
		var path: WayfieldPath = WayfieldPath.from_points([FROM, Vector2(10.5, 13), TO])
		equal(path.curve(map, 0.5), OK)
		var points: PackedVector2Array = path.get_points()
		equal([points[0], points[-1]], [FROM, TO])
		near(points.size(), path.get_length() / 0.5, 4)
		check(path.is_open(_walled()))


func test_a_follower_moves_along_its_path() -> void:
	var follower: WayfieldFollower = WayfieldFollower.new()
	follower.set_path(WayfieldPath.from_points([Vector2(0, 0), Vector2(4, 0), Vector2(4, 3)]))
	equal(follower.get_waypoints(), PackedVector2Array([Vector2(4, 0), Vector2(4, 3)]))
	equal(follower.look_ahead(5.0), Vector2(4, 1))
	equal(follower.move_by(1.0), 0.0)
	equal([follower.get_position(), follower.get_floor()], [Vector2(1, 0), 0])
	equal(follower.get_distance_left(), 6.0)
	follower.advance()
	equal([follower.get_waypoint(), follower.has_arrived()], [Vector2(4, 3), false])
	equal(follower.move_by(5.0), 2.0)
	check(follower.has_arrived())


func test_a_follower_stops_at_a_link() -> void:
	var map: WayfieldMap = WayfieldMap.from_rows("..#..")
	var follower: WayfieldFollower = WayfieldFollower.new()
	map.set_link(6, Vector2i(1, 0), Vector2i(3, 0))
	follower.set_path(
		WayfieldQuery.new().find_smooth_path(map, Vector2(0.5, 0.5), Vector2(4.5, 0.5))
	)
	equal(follower.get_link(), null)
	follower.move_by(9.0)
	equal(follower.get_link(), 6)
	follower.advance()
	equal(follower.get_position(), Vector2(3.5, 0.5))


func test_a_follower_finds_its_way_back() -> void:
	var map: WayfieldMap = WayfieldMap.create(Rect2i(0, 0, 20, 16))
	var follower: WayfieldFollower = WayfieldFollower.new()
	follower.set_path(WayfieldQuery.new().find_smooth_path(map, FROM, TO))
	equal(follower.reacquire(map, Vector2(4, 3)), WayfieldFollower.COURSE_DIRECT)
	map.fill_terrain(Rect2i(2, 4, 6, 1), 0)
	equal(follower.reacquire(map, Vector2(4.5, 5.5)), WayfieldFollower.COURSE_DETOUR)
	check(follower.is_path_open(map))
	map.fill_terrain(Rect2i(10, 0, 1, 16), 0)
	check(not follower.is_path_open(map))
	map.fill_terrain(Rect2i(0, 12, 10, 1), 0)
	equal(follower.reacquire(map, Vector2(2, 14)), WayfieldFollower.COURSE_LOST)
	equal(follower.replan(map, FROM), WayfieldQuery.OUTCOME_UNREACHABLE)
	equal(follower.replan(_walled(), FROM), WayfieldQuery.OUTCOME_FOUND)
	near(follower.get_distance_left(), TAUT, 0.02 * TAUT)
	map = _walled()
	follower.set_influence(_danger(map, Rect2i(10, 10, 1, 5)))
	follower.replan(map, FROM)
	check(follower.get_distance_left() > TAUT + 6)


func test_a_coarse_path_is_refined_on_the_way() -> void:
	var map: WayfieldMap = WayfieldMap.create(Rect2i(0, 0, 96, 96))
	var query: WayfieldQuery = WayfieldQuery.new()
	var goal: Vector2 = Vector2(90.5, 2.5)
	map.fill_terrain(Rect2i(50, 0, 1, 80), 0)
	for path: WayfieldPath in [
		WayfieldPath.find_coarse(map, FROM, goal),
		query.find_coarse_path(map, FROM, goal),
		query.find_coarse_path_to_any(map, FROM, [WayfieldGoal.at(Vector2i(goal))]),
	]:
		var follower: WayfieldFollower = WayfieldFollower.new()
		follower.set_path(path)
		for step: int in 220:
			check(follower.refine(map, 4.0))
			follower.move_by(1.0)
			check(
				absf(follower.get_position().x - 50.5) > 0.49 or follower.get_position().y > 79.99
			)
		equal(follower.get_position(), goal)
