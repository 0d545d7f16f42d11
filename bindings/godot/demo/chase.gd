extends Node2D
## Enemies chase the player round walls, fences and crates, through a door and a teleporter.

const ENEMY: PackedScene = preload("res://enemy.tscn")
const ENEMIES: int = 24

@onready var _grid: WayfieldGrid = $Grid
@onready var _walls: TileMapLayer = $Walls
@onready var _door: StaticBody2D = $Door


func _ready() -> void:
	for index: int in ENEMIES:
		var enemy: CharacterBody2D = ENEMY.instantiate()
		enemy.position = Vector2(70 + 30 * (index % 6), 90 + 30 * floori(index / 6.0))
		var agent: WayfieldAgent = enemy.get_node("Agent")
		agent.target = $Player
		agent.arrived.connect(_strike.bind(enemy))
		$Enemies.add_child(enemy)


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_RIGHT:
		toggle_wall(_walls.local_to_map(_walls.get_local_mouse_position()))
	elif event is InputEventKey:
		match event.keycode:
			KEY_SPACE:
				toggle_door()
			KEY_D:
				_grid.draw_in_game = not _grid.draw_in_game
			KEY_TAB:
				get_tree().change_scene_to_file("res://armies.tscn")


func toggle_door() -> void:
	_door.visible = not _door.visible
	$Door/Shape.disabled = not _door.visible
	$Door/Obstacle.queue_update()


func toggle_wall(tile: Vector2i) -> void:
	if _walls.get_cell_source_id(tile) < 0:
		_walls.set_cell(tile, 0, Vector2i(2, 0))
	else:
		_walls.erase_cell(tile)
	_grid.queue_bake(Rect2i(tile, Vector2i.ONE))


func _strike(enemy: Node2D) -> void:
	enemy.create_tween().tween_property(enemy, "modulate", Color.WHITE, 0.4).from(Color.YELLOW)
