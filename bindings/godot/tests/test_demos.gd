extends "levels.gd"
## The demos, played with no player.


func test_the_enemies_reach_the_player_and_use_the_door_once_it_is_open() -> void:
	for opens: bool in [false, true]:
		var chase: Node = add(root, load("res://chase.tscn").instantiate())
		var enemies: Array[Node] = chase.get_node("Enemies").get_children()
		var player: Node2D = chase.get_node("Player")
		player.position = Vector2(540, 120)
		if opens:
			chase.toggle_door()
		chase.toggle_wall(Vector2i(14, 4))
		var lowest: float = 0.0
		for frame: int in 420 if opens else 1200:
			await physics_frame
			lowest = maxf(lowest, enemies[-1].position.y)
		equal(lowest < 300.0, opens)
		equal(chase.get_node("Grid").get_map().get_cell(Vector2i(14, 4)), 0)
		for enemy: Node2D in enemies:
			near(enemy.position, player.position, 150.0)
		chase.free()


func test_the_armies_meet_and_fight() -> void:
	var soldiers: Node = add(root, load("res://armies.tscn").instantiate()).get_node("Soldiers")
	var count: int = soldiers.get_child_count()
	for second: int in 20:
		if soldiers.get_child_count() == count:
			await frames(60)
	check(count == 720 and soldiers.get_child_count() < count)


func test_one_team_goes_over_the_bridge_and_the_other_under_it() -> void:
	var bridge: Node = add(root, load("res://bridge.tscn").instantiate())
	var walkers: Array[Node] = bridge.get_node("Walkers").get_children()
	var heights: Dictionary = {}
	var furthest: Dictionary = {}
	for frame: int in 900:
		await physics_frame
		for walker: Node3D in walkers:
			furthest[walker] = maxf(furthest.get(walker, 0.0), walker.position.x)
			if absf(walker.position.x) < 5.0 and absf(walker.position.z) < 1.9:
				heights.get_or_add(walker, walker.position.y)
	for index: int in walkers.size():
		near(heights.get(walkers[index], INF), 0.0 if index % 2 else 3.0, 0.1)
		check(index % 2 or furthest[walkers[index]] > 13.0, "it did not come down the stairs")
	bridge.toggle_deck()
	near(bridge.get_node("Grid").to_global(Vector2.ZERO), Vector3.ZERO, 0.02)
