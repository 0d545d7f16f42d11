extends Node
## The main scene of the exported game, which plays the chase and asks a question on a thread.


func _ready() -> void:
	var chase: Node = load("res://chase.tscn").instantiate()
	add_child(chase)
	var thread: Thread = Thread.new()
	thread.start(
		chase.get_node("Grid").get_map().is_reachable.bind(Vector2i(2, 2), Vector2i(30, 15))
	)
	var agent: WayfieldAgent = chase.get_node("Enemies").get_child(-1).get_node("Agent")
	get_tree().create_timer(40.0).timeout.connect(get_tree().quit.bind(1))
	while agent.get_parent().position.distance_to(chase.get_node("Player").position) > 150.0:
		await get_tree().physics_frame
	if thread.wait_to_finish() and WayfieldInstall.verify() and not OS.is_debug_build():
		print("ALL PASSED")
	get_tree().quit()
