@tool
extends EditorPlugin
## With a window and a folder as its user argument, it also saves screenshots there.

var _failures: int = 0


func _enter_tree() -> void:
	_run.call_deferred()


func _run() -> void:
	await _settle()
	await _edit_a_level()
	await _edit_a_unit()
	await _edit_in_3d()
	print("ALL PASSED" if _failures == 0 else "%d FAILED" % _failures)
	get_tree().quit(_failures)


func _check(holds: bool, what: String) -> void:
	print("ok " if holds else "FAILED ", what)
	_failures += int(not holds)


## Waits for the grids, which bake a few times a second here.
func _settle() -> void:
	for turn: int in 40:
		await get_tree().physics_frame
		await get_tree().process_frame


func _eventually(holds: Callable, what: String) -> void:
	for turn: int in 30:
		await _settle()
		if holds.call():
			break
	_check(holds.call(), what)


## The warnings of a node, as the Scene dock shows them.
func _warnings(node: Node) -> String:
	var dock: Node = (
		EditorInterface.get_base_control().find_children("", "SceneTreeDock", true, false)[0]
	)
	var text: String = ""
	for tree: Tree in dock.find_children("", "Tree", true, false):
		var item: TreeItem = tree.get_root()
		while item:
			if item.get_metadata(0) is NodePath and item.get_metadata(0) == node.get_path():
				for button: int in item.get_button_count(0):
					text += item.get_button_tooltip_text(0, button).replace("\n", " ")
			item = item.get_next_in_tree()
	return " ".join(text.split(" ", false))


func _warns(node: Node, text: String) -> void:
	await _eventually(func() -> bool: return text in _warnings(node), "a warning of '%s'" % text)


func _open(path: String, screen: String) -> Node:
	EditorInterface.open_scene_from_path(path)
	await _settle()
	EditorInterface.set_main_screen_editor(screen)
	return EditorInterface.get_edited_scene_root()


func _add(parent: Node, child: Node) -> Node:
	parent.add_child(child, true)
	child.owner = EditorInterface.get_edited_scene_root()
	return child


func _shoot(selected: Node, picture: String) -> void:
	if OS.get_cmdline_user_args():
		EditorInterface.edit_node(selected)
		await _settle()
		get_viewport().get_texture().get_image().save_png(
			OS.get_cmdline_user_args()[0].path_join(picture)
		)


func _edit_a_level() -> void:
	var level: Node = await _open("res://chase.tscn", "2D")
	var grid: WayfieldGrid = level.get_node("Grid")
	var cost: Callable = func(x: int, y: int) -> float:
		return grid.get_map().get_cell_costs(Rect2i(x, y, 1, 1))[0]
	_check(
		cost.call(11, 5) == INF and grid.get_map().get_link_ids().size() == 1,
		"the door and the link"
	)
	level.get_node("Walls").set_cell(Vector2i(2, 2), 0, Vector2i(2, 0))
	level.get_node("Door").position.x += 64
	await _eventually(func() -> bool: return cost.call(2, 2) == INF, "a painted wall is baked")
	await _eventually(func() -> bool: return cost.call(13, 5) == INF, "an obstacle is dragged")

	var agent: WayfieldAgent = _add(level.get_node("Player"), WayfieldAgent.new())
	agent.target = level.get_node("Crate")
	agent.radius = 40.0
	await _warns(agent, "raise its body_size")
	await _warns(_add(level.get_node("Exit"), WayfieldLink.new()), "Its end is not a node")
	await _warns(_add(level.get_node("Exit"), WayfieldObstacle.new()), "mere point")
	await _shoot(agent, "level.png")
	agent.radius = 10.0
	await _eventually(func() -> bool: return not "body_size" in _warnings(agent), "a warning goes")
	_check(level.get_node("Player").position == Vector2(1000, 300), "nothing moves")
	await _warns(_add(level.get_node("Ground"), WayfieldGrid.new()), "Walls is not baked")

	EditorInterface.save_scene_as("res://edited.tscn", false)
	var saved: String = FileAccess.get_file_as_string("res://edited.tscn")
	_check('target = NodePath("../../Crate")' in saved, "a target is saved")
	_check(not "Watcher" in saved and not "_wayfield" in saved, "nothing internal is saved")
	var loaded: Node = load("res://edited.tscn").instantiate()
	_check(loaded.get_node("Player/WayfieldAgent").target == loaded.get_node("Crate"), "and loaded")
	loaded.free()


func _edit_a_unit() -> void:
	var unit: Node = await _open("res://enemy.tscn", "2D")
	_check(not "warning" in _warnings(unit.get_node("Agent")).to_lower(), "a unit needs no grid")
	await _warns(_add(unit.get_node("Agent"), WayfieldAgent.new()), "neither a Node2D nor a Node3D")


func _edit_in_3d() -> void:
	var empty: Node3D = Node3D.new()
	empty.name = "Yard"
	var scene: PackedScene = PackedScene.new()
	scene.pack(empty)
	empty.free()
	ResourceSaver.save(scene, "res://yard.tscn")
	var level: Node = await _open("res://yard.tscn", "3D")
	var grid: WayfieldGrid = _add(level, WayfieldGrid.new())
	await _warns(grid, "no tiles or collision shapes")
	grid.cell_size = 0.25
	for box: AABB in [
		AABB(Vector3(0, -0.1, 0), Vector3(5, 0.2, 5)),
		AABB(Vector3(-1, 0.3, -0.5), Vector3(1, 0.6, 0.5))
	]:
		var body: StaticBody3D = _add(level, StaticBody3D.new())
		body.position = box.position
		var mesh: MeshInstance3D = _add(body, MeshInstance3D.new())
		mesh.mesh = BoxMesh.new()
		mesh.mesh.size = box.size
		_add(body, CollisionShape3D.new()).shape = mesh.mesh.create_trimesh_shape()
	var post: Node3D = _add(level, Marker3D.new())
	post.position = Vector3(1, 0, 1)
	var obstacle: WayfieldObstacle = _add(post, WayfieldObstacle.new())
	obstacle.size = Vector2(0.6, 0.3)
	obstacle.radius = 0.2
	await _warns(_add(_add(level, Node3D.new()), WayfieldAgent.new()), "set Max Speed")
	var has_both: Callable = func() -> bool:
		var map: WayfieldMap = grid.get_map()
		var top: float = map.get_ground_height(Vector3(-1, 2, -0.5)) if map else 0.0
		return absf(top - 0.6) < 0.02 and map.get_obstacle_ids().size() == 1
	await _eventually(has_both, "bodies are baked in 3D")
	await _shoot(grid, "yard.png")
