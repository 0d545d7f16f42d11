extends "levels.gd"
## Runs each sample of the manual, in a scene that has the nodes that they name.
##
## `cargo xtask test godot` writes them to `samples.gd`.


func test_every_sample_runs_to_its_end() -> void:
	var samples: GDScript = load("res://samples.gd")
	check(samples.get_script_method_list().size() >= 8)
	for sample: Dictionary in samples.get_script_method_list():
		var level: Node2D = add(root, samples.new())
		add_layer(level, Rect2i(0, 0, 20, 10)).name = "Ground"
		add_layer(level).name = "Walls"
		add(level, WayfieldGrid.new(), {name = "Grid"})
		add(level, WayfieldPool.new(), {name = "Pool"})
		add(level, Node2D.new(), {name = "Player", position = Vector2(300, 200)})
		var unit: Node = add(
			level, CharacterBody2D.new(), {name = "Unit", position = Vector2(40, 40)}
		)
		add(shaped(unit, CircleShape2D.new()), WayfieldAgent.new(), {name = "Agent"})
		equal(await level.call(sample.name), true, sample.name)
		await frames(10)
		level.free()
