extends "levels.gd"
## WayfieldAgent.


func _ball(body: Node2D) -> Node2D:
	if body is CharacterBody2D:
		body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	elif body is RigidBody2D:
		body.gravity_scale = 0.0
	return shaped(body, CircleShape2D.new(), {radius = 10.0})


func test_every_kind_of_parent_goes_round_a_wall() -> void:
	paint(add_level().get_parent(), Rect2i(8, 0, 1, 8), Tile.WALL)
	for unit: Node2D in [Node2D.new(), _ball(CharacterBody2D.new()), _ball(RigidBody2D.new())]:
		var agent: WayfieldAgent = add_agent(Vector2(40, 40), {radius = 0.0}, unit)
		equal([agent.go_to(Vector2(500, 40)), agent.get_state()], [OK, WayfieldCrowd.STATE_MOVING])
		await frames(10)
		var path: PackedVector2Array = agent.get_current_path()
		near(path[0], unit.position, 8.0)
		near(path[-1], Vector2(500, 40), 0.01)
		var length: float = 0.0
		for index: int in range(1, path.size()):
			length += path[index].distance_to(path[index - 1])
		near(agent.get_distance_left(), length, 200.0 / 60.0 + 0.1, "to within a frame")
		near(agent.get_velocity().length(), 200.0, 1.0)
		await hear(agent.arrived, ceili(length / 200.0 * 60.0 * 1.1))
		await frames(10)
		near(unit.position, Vector2(500, 40), 2.0, unit.get_class())
		equal(agent.get_state(), WayfieldCrowd.STATE_ARRIVED)
		unit.free()


func test_physics_stops_a_body_at_what_the_map_lacks() -> void:
	add_level()
	var door: Node = shaped(StaticBody2D.new(), RectangleShape2D.new(), {size = Vector2(16, 900)})
	add(root, door, {position = Vector2(200, 160)})
	var agent: WayfieldAgent = add_agent(Vector2(40, 100), {}, _ball(CharacterBody2D.new()))
	agent.go_to(Vector2(400, 100))
	equal([agent.movement, agent.turning], [agent.MOVEMENT_AUTOMATIC, agent.TURNING_NONE])
	await hear(agent.blocked)
	near(place_of(agent).x, 182.0, 1.0)
	agent.movement = WayfieldAgent.MOVEMENT_POSITION
	await hear(agent.arrived)


func test_a_script_can_do_the_moving() -> void:
	var layer: Node2D = add_level().get_parent()
	layer.transform = Transform2D(0.7, Vector2(2, 2), 0.0, Vector2(100, 50))
	var start: Vector2 = layer.to_global(Vector2(40, 40))
	var agent: WayfieldAgent = add_agent(start, {movement = WayfieldAgent.MOVEMENT_SCRIPT})
	agent.go_to(layer.to_global(Vector2(300, 40)))
	await frames(10)
	equal(place_of(agent), start)
	near(agent.get_global_velocity(), Vector2.from_angle(0.7) * 400.0, 1.0)
	agent.velocity_computed.connect(
		func(velocity: Vector2) -> void: agent.get_parent().position += velocity / 60.0
	)
	await hear(agent.arrived)
	near(place_of(agent), layer.to_global(Vector2(300, 40)), 4.0)


func test_each_order_is_answered_and_a_stream_of_them_once() -> void:
	add_level()
	var agent: WayfieldAgent = add_agent(Vector2(40, 40))
	var arrivals: Array = record(agent.arrived)
	for frame: int in 120:
		agent.go_to(Vector2(200, 40))
		await physics_frame
	equal(arrivals.size(), 1)
	await frames(10)
	for again: int in 6:
		agent.go_to(Vector2(200, 40))
		await hear(agent.arrived, 3)


func test_a_goal_that_moves_every_frame_is_caught_at_full_speed() -> void:
	add_level()
	var agent: WayfieldAgent = add_agent(Vector2(40, 40), {stop_distance = 20.0})
	var arrivals: Array = record(agent.arrived)
	var frame: int = 0
	while arrivals.is_empty() and frame < 300:
		agent.go_to(Vector2(260 + frame, 40))
		frame += 1
		await physics_frame
	# It gains 140 a second on a goal that is 200 beyond its reach.
	near(frame, 200.0 / 140.0 * 60.0, 8.0)


func test_chasers_surround_a_target_with_or_without_an_agent() -> void:
	var grid: WayfieldGrid = add_level()
	var prey: WayfieldAgent = add_agent(Vector2(300, 160), {radius = 10.0})
	var player: Node2D = add(root, _ball(CharacterBody2D.new()), {position = Vector2(500, 100)})
	var chasers: Array[WayfieldAgent] = []
	for index: int in 4:
		var unit: Node2D = _ball(CharacterBody2D.new()) if index % 2 else null
		chasers.append(
			add_agent(Vector2(40, 40 + 30 * index), {stop_distance = 6.0, radius = 10}, unit)
		)
	for target: Node in [prey, player, prey.get_parent(), player]:
		player.position.y += 30
		for chaser: WayfieldAgent in chasers:
			chaser.target = target
		await frames(300)
		var at: Vector2 = player.position if target == player else place_of(prey)
		for chaser: WayfieldAgent in chasers:
			equal([chaser.target, chaser.get_state()], [target, WayfieldCrowd.STATE_ARRIVED])
			near(place_of(chaser).distance_to(at), 23.0, 4.0)
	player.free()
	await frames(3)
	equal([chasers[0].target, chasers[0].get_state()], [null, WayfieldCrowd.STATE_IDLE])
	equal(grid.get_crowd().get_ids().size(), 5)


func test_it_goes_on_when_a_way_opens() -> void:
	var grid: WayfieldGrid = add_level()
	grid.get_map().fill_terrain(Rect2i(5, 0, 1, 10), 0)
	var agent: WayfieldAgent = add_agent(Vector2(40, 40))
	agent.go_to(Vector2(400, 40))
	await hear(agent.unreachable)
	grid.get_map().set_cell(Vector2i(5, 5), 1)
	await hear(agent.arrived)


func test_it_turns_to_face_its_way_and_then_as_asked() -> void:
	add_level()
	var settings: Dictionary = {turning = WayfieldAgent.TURNING_FORWARD, turn_rate = PI}
	var agent: WayfieldAgent = add_agent(Vector2(40, 40), settings)
	agent.go_to(Vector2(40, 280))
	agent.face(Vector2.LEFT)
	await frames(15)
	near(agent.get_parent().rotation, PI / 4, 0.1)
	await frames(200)
	near(agent.get_parent().transform.x, Vector2.LEFT, 0.01)
	near(agent.get_global_heading(), Vector2.LEFT, 0.01)

	add_step_level()
	for turning: int in [WayfieldAgent.TURNING_FORWARD, WayfieldAgent.TURNING_MODEL_FRONT]:
		var unit: Node3D = add(root, Node3D.new(), {position = Vector3(1, 2, 1)})
		add(unit, WayfieldAgent.new(), {turning = turning}).go_to(Vector3(7, 2, 1))
		await frames(10)
		near(unit.basis.z, Vector3.LEFT if turning == 1 else Vector3.RIGHT, 0.01)


func test_in_3d_it_is_never_inside_the_step_that_it_climbs() -> void:
	add_step_level()
	var body: Node3D = shaped(CharacterBody3D.new(), CapsuleShape3D.new())
	for unit: Node3D in [Node3D.new(), body]:
		var middle: float = 1.0 if unit == body else 0.0
		add(root, unit, {position = Vector3(1, 2 + 2 * middle, 1)})
		var agent: WayfieldAgent = add(unit, WayfieldAgent.new(), {max_speed = 6.0})
		for goal: Vector3 in [Vector3(17, 4, 1), Vector3(3, 2, 1)]:
			agent.go_to(goal)
			for frame: int in 240:
				await physics_frame
				check(unit.position.y - middle > (3.95 if unit.position.x > 10.0 else 1.95))
			near(unit.position, goal + Vector3.UP * middle, 0.1, unit.get_class())
		unit.free()


func test_pausing_and_process_modes_stop_it_and_keep_its_order() -> void:
	var grid: WayfieldGrid = add_level()
	var agent: WayfieldAgent = add_agent(Vector2(40, 40), {max_speed = 60.0})
	var menu: WayfieldAgent = add_agent(Vector2(40, 100), {process_mode = Node.PROCESS_MODE_ALWAYS})
	var crowd: WayfieldCrowd = grid.get_crowd()
	var bare: int = crowd.add_agent(Vector2(40, 200), 8.0, 60.0)
	agent.go_to(Vector2(600, 40))
	for way: Array in [
		[agent, "paused", true, false],
		[agent.get_parent(), "process_mode", 4, 0],
		[self, "paused", true, false]
	]:
		way[0].set(way[1], way[2])
		var before: Vector2 = place_of(agent)
		await frames(10)
		equal(place_of(agent), before)
		way[0].set(way[1], way[3])
		await frames(10)
		near(place_of(agent).x, before.x + 10.0, 2.0)
	paused = true
	menu.go_to(Vector2(100, 100))
	crowd.go_to([bare], Vector2(300, 200))
	await hear(menu.arrived)
	equal([crowd.get_agent(bare).position, crowd.get_agent(bare).paused], [Vector2(40, 200), false])


func test_settings_reach_the_crowd_and_spare_what_scripts_set_there() -> void:
	var grid: WayfieldGrid = add_level()
	grid.profiles = [null, WayfieldProfile.new()]
	var agent: WayfieldAgent = add_agent(Vector2(40, 40))
	var crowd: WayfieldCrowd = grid.get_crowd()
	crowd.set_agent_team(agent.get_agent_id(), 3)
	agent.avoidance_layers = 4
	agent.avoidance_mask = 0xFFFFFFFD
	agent.avoidance_priority = -2
	agent.holds = true
	agent.acceleration = 50.0
	agent.profile = 1
	await frames(2)
	var wanted: Dictionary = {
		layers = 4,
		ignored_layers = 2,
		priority = -2,
		holds = true,
		acceleration = 50.0,
		profile = 1,
		team = 3
	}
	for setting: String in wanted:
		equal(crowd.get_agent(agent.get_agent_id())[setting], wanted[setting], setting)
	agent.team = 1
	crowd.march_to([agent.get_agent_id()], Vector2(200, 40), WayfieldCrowd.FORMATION_LINE)
	await hear(agent.arrived)
	equal(crowd.get_agent(agent.get_agent_id()).team, 1)


func test_moving_the_parent_moves_the_agent_and_stop_stops_it() -> void:
	var grid: WayfieldGrid = add_level()
	var agent: WayfieldAgent = add_agent(Vector2(40, 40))
	agent.go_to(Vector2(600, 300))
	await frames(5)
	agent.get_parent().position = Vector2(100, 300)
	await frames(30)
	near(place_of(agent), Vector2(200, 300), 8.0)
	agent.stop()
	equal(agent.get_state(), WayfieldCrowd.STATE_IDLE)
	await frames(30)
	near(place_of(agent), Vector2(200, 300), 8.0)
	equal(grid.get_crowd().get_positions()[0], place_of(agent))


func test_anything_may_be_freed_in_answer_to_a_signal() -> void:
	for depth: int in [1, 2]:
		var level: Node2D = add(root, Node2D.new())
		add_level(level)
		var agents: Array[WayfieldAgent] = []
		for index: int in 3:
			agents.append(add_agent(Vector2(40, 40 + 60 * index)))
			agents[-1].get_parent().reparent(level)
			agents[-1].go_to(Vector2(100, 40 + 60 * index))
		await agents[0].arrived
		for node: Node in (
			[level] if depth == 2 else [agents[0].get_parent(), agents[1].get_parent()]
		):
			node.free()
		# The engine says so of any node that is freed by an answer to its own signal.
		expect_error("while a signal is being emitted")
		await frames(3)
		equal(is_instance_valid(agents[2]), depth == 1)
		if depth == 1:
			level.free()


func test_a_script_on_a_node_leaves_it_working() -> void:
	var layer: TileMapLayer = add_layer(root, Rect2i(0, 0, 20, 10))
	var unit: Node2D = add(root, Node2D.new(), {position = Vector2(40, 40)})
	var nodes: Array[Node] = []
	for base: String in ["WayfieldGrid", "WayfieldAgent", "WayfieldObstacle"]:
		var script: GDScript = GDScript.new()
		script.source_code = "extends %s\n" % base
		for method: String in [
			"_ready()", "_enter_tree()", "_exit_tree()", "_physics_process(_d)", "_notification(_w)"
		]:
			script.source_code += "func %s: pass\n" % method
		script.reload()
		nodes.append(add(unit if base == "WayfieldAgent" else layer, script.new()))
	nodes[1].go_to(Vector2(140, 40))
	await hear(nodes[1].arrived)
	equal(nodes[0].get_map().get_obstacle_ids().size(), 1)
	nodes[2].free()
	equal(nodes[0].get_map().get_obstacle_ids().size(), 0)


func test_mistakes_are_named_once_and_can_be_put_right() -> void:
	var grid: WayfieldGrid = add_level()
	var agent: WayfieldAgent = add_agent(Vector2(80, 80), {radius = 30.0})
	for goal: Variant in ["there", Vector2(NAN, 0), Vector3.ZERO]:
		equal(agent.go_to(goal), ERR_INVALID_PARAMETER)
		expect_error(str(goal).left(4))
	equal(agent.follow_field(null), ERR_INVALID_PARAMETER)
	expect_error("null")
	agent.go_to(Vector2(300, 100))
	await frames(5)
	expect_error("raise its body_size")
	equal(agent.get_agent_id(), -1)
	grid.profiles = [WayfieldProfile.new()]
	grid.profiles[0].body_size = 2
	await hear(agent.arrived)
	agent.follow_field(WayfieldField.toward(WayfieldMap.create(Rect2i(0, 0, 4, 4)), Vector2i.ZERO))
	await frames(3)
	expect_error("another map")
