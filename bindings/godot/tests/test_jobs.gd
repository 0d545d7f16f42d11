extends "suite.gd"
## `WayfieldJob` and `WayfieldPool`.

const Grids := preload("grids.gd")
const END: Vector2i = Vector2i(39, 39)

var _map: WayfieldMap = Grids.random_map(7, 40)
var _query: WayfieldQuery = WayfieldQuery.new()
var _held: WayfieldJob


class ScriptedPool:
	extends WayfieldPool
	var calls: Dictionary = {}

	func _enter_tree() -> void:
		calls["enter"] = true

	func _ready() -> void:
		set_process(false)

	func _process(_delta: float) -> void:
		calls["process"] = true

	func _notification(what: int) -> void:
		calls[what] = true


func _pool(pool: WayfieldPool = WayfieldPool.new(), parent: Node = root) -> WayfieldPool:
	pool.frame_budget = 1 << 30
	parent.add_child(pool)
	return pool


func _job() -> WayfieldJob:
	return _query.begin_path(_map, Vector2i.ZERO, END)


func test_a_job_gives_the_answer_for_the_map_as_it_was() -> void:
	var map: WayfieldMap = Grids.random_map(7, 40)
	var least: float = Grids.least_cost(Grids.twin_of(map), Vector2i.ZERO, END)
	var query: WayfieldQuery = WayfieldQuery.new()
	query.mode = WayfieldMap.MODE_OPTIMAL
	var job: WayfieldJob = query.begin_path(map, Vector2i.ZERO, END)
	var field: WayfieldJob = WayfieldFieldOptions.new().begin_field(map, [WayfieldGoal.at(END)])
	map.set_cell(END, 0)
	equal(job.advance(1), WayfieldJob.STATE_RUNNING)
	check(job.get_progress() < 1.0)
	equal(query.read_job(job), -1)
	expect_error("Wayfield")
	equal(job.advance(1 << 30), WayfieldJob.STATE_DONE)
	equal([job.get_progress(), job.get_error()], [1.0, ""])
	equal(query.read_job(job), WayfieldQuery.OUTCOME_FOUND)
	near(query.get_cost(), least, 1e-3)
	field.advance(1 << 30)
	near(field.take_field().get_cost(Vector2i.ZERO), least, 1e-3)


func test_a_job_can_be_cancelled_or_fail() -> void:
	var job: WayfieldJob = _job()
	job.cancel()
	equal(job.get_state(), WayfieldJob.STATE_CANCELLED)
	var map: WayfieldMap = Grids.random_map(7, 40)
	job = WayfieldJob.begin_index(map)
	map.set_memory_budget(map.get_memory_info().total)
	equal(job.advance(1 << 30), WayfieldJob.STATE_FAILED)
	check("budget" in job.get_error())
	map.set_memory_budget(-1)
	WayfieldJob.begin_index(map).advance(1 << 30)
	check(map.get_memory_info().fast_indexes > 0)


func test_signals_come_once_on_the_main_thread() -> void:
	for workers: int in [2, 0]:
		var pool: WayfieldPool = _pool()
		var heard: Array = []
		equal(WayfieldPool.set_workers(workers), OK)
		equal(WayfieldPool.get_workers(), workers)
		var job: WayfieldJob = pool.submit(pool.submit(_job()))
		job.finished.connect(func() -> void: heard.append(OS.get_thread_caller_id()))
		pool.job_finished.connect(heard.append)
		equal(pool.get_pending(), 1)
		await pool.job_finished
		await frames(2)
		equal(heard, [OS.get_main_thread_id(), job])
		equal([pool.get_pending(), _query.read_job(job)], [0, WayfieldQuery.OUTCOME_FOUND])
		# The job's listener holds the array, which holds the job.
		heard.clear()


func test_the_budget_goes_to_the_higher_priority() -> void:
	var pool: WayfieldPool = _pool()
	var options: WayfieldFieldOptions = WayfieldFieldOptions.new()
	pool.frame_budget = 100
	var low: WayfieldJob = pool.submit(options.begin_field(_map, [WayfieldGoal.at(END)]), -1)
	var high: WayfieldJob = pool.submit(options.begin_field(_map, [WayfieldGoal.at(END)]), 1)
	equal(await pool.job_finished, high)
	equal(low.get_state(), WayfieldJob.STATE_RUNNING)
	await low.finished
	await frames(1)


func test_a_script_does_not_switch_the_pool_off() -> void:
	var pool: ScriptedPool = _pool(ScriptedPool.new())
	for is_processing: bool in [false, true]:
		pool.set_process(is_processing)
		var job: WayfieldJob = pool.submit(_job())
		await frames(3)
		equal([job.get_state(), "process" in pool.calls], [WayfieldJob.STATE_DONE, is_processing])


func test_the_pool_honours_process_mode() -> void:
	var pool: WayfieldPool = _pool()
	var job: WayfieldJob = pool.submit(_job())
	paused = true
	await frames(3)
	equal([job.get_state(), pool.get_pending()], [WayfieldJob.STATE_RUNNING, 1])
	pool.process_mode = Node.PROCESS_MODE_ALWAYS
	await frames(3)
	equal([job.get_state(), pool.get_pending()], [WayfieldJob.STATE_DONE, 0])


func test_a_listener_may_free_the_pool_or_its_parent() -> void:
	for way: int in 4:
		var parent: Node = Node.new()
		root.add_child(parent)
		var pool: WayfieldPool = _pool(WayfieldPool.new(), parent)
		var first: WayfieldJob = pool.submit(_job())
		var second: WayfieldJob = pool.submit(_job())
		var heard: Array = []
		second.finished.connect(heard.append.bind("second"))
		var doomed: Node = parent if way % 2 == 0 else pool
		if way < 2:
			first.finished.connect(func() -> void: doomed.free())
		else:
			pool.job_finished.connect(doomed.queue_free.unbind(1))
		await frames(3)
		equal([is_instance_valid(pool), heard], [false, ["second"]])


func test_freeing_the_parent_while_the_pool_emits_is_the_engines_error() -> void:
	var parent: Node = Node.new()
	root.add_child(parent)
	var pool: WayfieldPool = _pool(WayfieldPool.new(), parent)
	pool.submit(_job())
	pool.submit(_job())
	pool.job_finished.connect(func(_ended: WayfieldJob) -> void: parent.free())
	await frames(3)
	check(not is_instance_valid(pool))
	expect_error("while a signal is being emitted")


func test_a_listener_may_drop_the_job_and_submit_another() -> void:
	var pool: WayfieldPool = _pool()
	var ids: Array = []
	pool.job_finished.connect(func(job: WayfieldJob) -> void: ids.append(job.get_instance_id()))
	_held = pool.submit(_job())
	await _held.finished
	_held = null
	pool.submit(_job())
	await frames(4)
	equal(ids.size(), 2)
	check(not ids.any(is_instance_id_valid))
