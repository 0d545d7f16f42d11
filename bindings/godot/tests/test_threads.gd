extends "suite.gd"
## Use from several threads. A thread hands back what it saw, and the main thread checks it.

const Grids := preload("grids.gd")
const END: Vector2i = Vector2i(23, 23)


## Runs the first on this thread and each other on its own, all at once, and gives their results.
func _together(works: Array) -> Array:
	var threads: Array[Thread] = []
	for work: Callable in works.slice(1):
		threads.append(Thread.new())
		threads[-1].start(work)
	var results: Array = [works[0].call()]
	for thread: Thread in threads:
		results.append(thread.wait_to_finish())
	return results


## Work that calls `step` with each count, and gives its different results.
func _repeat(times: int, step: Callable) -> Callable:
	return func() -> Array:
		var seen: Dictionary = {}
		for count: int in times:
			seen[step.call(count)] = true
		return seen.keys()


func _use_private_objects() -> Array:
	var map: WayfieldMap = Grids.random_map(4, 24)
	var query: WayfieldQuery = WayfieldQuery.new()
	var follower: WayfieldFollower = WayfieldFollower.new()
	var crowd: WayfieldCrowd = WayfieldCrowd.create(map)
	var grid: WayfieldAStarGrid2D = WayfieldAStarGrid2D.new()
	map.set_profile(1, WayfieldProfile.new())
	follower.set_path(query.find_smooth_path(map, Vector2.ONE, END))
	follower.replan(map, Vector2(2, 2))
	crowd.follow_field([crowd.add_agent(Vector2.ONE, 0.3, 5.0)], WayfieldField.toward(map, END))
	crowd.step(0.5)
	grid.region = map.get_region()
	grid.update()
	return [follower.get_waypoints(), crowd.get_positions(), grid.get_id_path(Vector2i.ONE, END)]


func test_private_objects_work_on_any_thread() -> void:
	var results: Array = _together(
		[_use_private_objects, _use_private_objects, _use_private_objects]
	)
	var task: int = WorkerThreadPool.add_task(
		func() -> void: results.append(_use_private_objects())
	)
	WorkerThreadPool.wait_for_task_completion(task)
	equal(results.count(results[0]), 4)
	equal(results[0][2].size(), 23)


func test_threads_search_a_map_while_it_is_edited() -> void:
	var map: WayfieldMap = WayfieldMap.create(Rect2i(0, 0, 24, 24))
	var layer: WayfieldInfluence = WayfieldInfluence.create(map)
	map.fill_terrain(Rect2i(12, 1, 1, 23), 0)
	# One of two doors is always open, if searches see whole groups.
	var swap: Callable = func(count: int) -> bool:
		map.set_cell(Vector2i(12, 23 * (count % 2)), 0)
		return map.set_cell(Vector2i(12, 23 * (1 - count % 2)), 1) == OK
	var edit: Callable = func(count: int) -> bool:
		layer.get_value(END)
		return layer.fill(Rect2i(3, 3, 2, 2), count % 3) == OK and map.edit_group(swap.bind(count))
	var search: Callable = func(_count: int, query: WayfieldQuery) -> int:
		query.influence = layer
		return query.find_path(map, Vector2i.ZERO, END)
	var works: Array = [_repeat(300, edit)]
	for thread: int in 3:
		works.append(_repeat(30, search.bind(WayfieldQuery.new())))
	var found: Array = [WayfieldQuery.OUTCOME_FOUND]
	equal(_together(works), [[true], found, found, found])


func test_an_edit_during_another_threads_group_is_busy() -> void:
	var map: WayfieldMap = WayfieldMap.create(Rect2i(0, 0, 4, 4))
	var edits: Callable = func() -> bool:
		var edit: Callable = map.set_cell.bind(Vector2i.ONE, 0)
		return _together([edit, edit]) == [OK, ERR_BUSY]
	check(map.edit_group(edits))
	expect_error("thread")


func test_fields_are_sampled_while_crowds_step() -> void:
	var map: WayfieldMap = WayfieldMap.create(Rect2i(0, 0, 24, 24))
	var fields: Array[WayfieldField] = []
	for goal: Vector2i in [Vector2i.ZERO, END]:
		fields.append(WayfieldField.toward(map, goal))
	var works: Array = [
		_repeat(2000, func(_count: int) -> float: return fields[0].get_cost(Vector2i(7, 0)))
	]
	# The crowds hold the fields in opposite orders.
	for first: int in 2:
		var crowd: WayfieldCrowd = WayfieldCrowd.create(map)
		for index: int in 2:
			var id: int = crowd.add_agent(Vector2(9, 9 + index), 0.3, 1.0)
			crowd.follow_field([id], fields[(first + index) % 2])
		works.append(_repeat(500, func(_count: int) -> Error: return crowd.step(0.01)))
	equal(_together(works), [[7.0], [OK], [OK]])


func test_two_objects_can_take_from_each_other_at_once() -> void:
	var map: WayfieldMap = WayfieldMap.create(Rect2i(0, 0, 4, 4))
	var crowds: Array = [WayfieldCrowd.create(map), WayfieldCrowd.create(map)]
	var layers: Array = [WayfieldInfluence.create(map), WayfieldInfluence.create(map)]
	var works: Array = []
	for agent: int in 400:
		crowds[agent % 2].add_agent(Vector2(2, 2), 0.3, 1.0)
	# With two threads for each way, some are always waiting when the locks come free.
	for own: int in [0, 1, 0, 1]:
		works.append(_repeat(1000, crowds[own].copy_from.bind(crowds[1 - own]).unbind(1)))
		works.append(_repeat(300, layers[own].combine.bind(layers[1 - own]).unbind(1)))
	equal(_together(works).count([OK]), 8)


func test_calls_on_one_object_take_turns() -> void:
	var map: WayfieldMap = WayfieldMap.create(Rect2i(0, 0, 64, 1))
	var query: WayfieldQuery = WayfieldQuery.new()
	var grid: WayfieldAStarGrid2D = WayfieldAStarGrid2D.new()
	var crowd: WayfieldCrowd = WayfieldCrowd.create(map)
	var far: Vector2i = Vector2i(63, 0)
	grid.region = map.get_region()
	grid.update()
	query.find_path(map, Vector2i.ZERO, far)
	var use: Callable = func(count: int) -> Array:
		var length: int = query.get_cells().size()
		query.ceiling = 100 + count
		grid.set_point_weight_scale(far, 1 + count % 3)
		crowd.remove_agent(crowd.add_agent(Vector2(0.5, 0.5), 0.3, 1.0))
		return [
			length,
			query.find_path(map, Vector2i.ZERO, far),
			grid.get_id_path(far, Vector2i.ZERO).size()
		]
	var expected: Array = [[64, WayfieldQuery.OUTCOME_FOUND, 64]]
	var work: Callable = _repeat(1500, use)
	equal(_together([work, work, work]), [expected, expected, expected])
	equal(crowd.add_agent(Vector2(0.5, 0.5), 0.3, 1.0), 4500)


func test_a_profile_loads_in_the_background() -> void:
	var path: String = "user://profile_%d.tres" % OS.get_process_id()
	var profile: WayfieldProfile = WayfieldProfile.new()
	profile.costs = [0, 2.5]
	profile.body_size = 3
	equal(ResourceSaver.save(profile, path), OK)
	ResourceLoader.load_threaded_request(path, "", true, ResourceLoader.CACHE_MODE_IGNORE)
	while ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		await process_frame
	var loaded: WayfieldProfile = ResourceLoader.load_threaded_get(path)
	check(loaded != profile)
	equal([loaded.costs, loaded.body_size], [profile.costs, 3])
	DirAccess.remove_absolute(path)
