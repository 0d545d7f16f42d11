extends Node3D
## One team walks to and fro over a bridge, by a ramp and stairs, while another passes under it.

const WALKER: PackedScene = preload("res://walker.tscn")
const WALKERS: int = 12
const COLORS: Array[Color] = [Color.ORANGE, Color.DODGER_BLUE]

@onready var _grid: WayfieldGrid = $Grid
@onready var _deck: CSGBox3D = $Deck


func _ready() -> void:
	for index: int in WALKERS:
		var lane: float = index / (WALKERS - 1.0) * 2.0 - 1.0
		var stops: Array[Vector3] = [Vector3(0, 3, lane), Vector3(16, 0, lane * 6.0)]
		stops.append_array([stops[0], Vector3(-16, 0, lane * 6.0)])
		_add_walker(0, stops)
		_add_walker(1, [Vector3(lane * 4.0, 0, 9), Vector3(lane * 4.0, 0, -4 - index % 4 * 2)])


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		_send_all_to_screen_point(event.position)
	elif event is InputEventKey:
		match event.keycode:
			KEY_SPACE:
				toggle_deck()
			KEY_D:
				_grid.draw_in_game = not _grid.draw_in_game
			KEY_TAB:
				get_tree().change_scene_to_file("res://chase.tscn")


func toggle_deck() -> void:
	_deck.visible = not _deck.visible
	_deck.use_collision = _deck.visible
	_grid.queue_bake_node(_deck)


## It starts at the last of its stops, and goes round them.
func _add_walker(team: int, stops: Array[Vector3]) -> void:
	var walker: CharacterBody3D = WALKER.instantiate()
	var paint: StandardMaterial3D = StandardMaterial3D.new()
	paint.albedo_color = COLORS[team]
	walker.get_node("Mesh").material_override = paint
	walker.position = stops[-1]
	var agent: WayfieldAgent = walker.get_node("Agent")
	var go_on: Callable = func() -> void:
		stops.append(stops.pop_front())
		# The middle of the deck is only passed through.
		agent.stop_distance = 2.0 if stops[-1].y > 0.0 else 0.0
		agent.go_to(stops[-1])
	agent.arrived.connect(go_on)
	$Walkers.add_child(walker)
	go_on.call()


func _send_all_to_screen_point(point: Vector2) -> void:
	var from: Vector3 = $Camera.project_ray_origin(point)
	var to: Vector3 = from + $Camera.project_ray_normal(point) * 100.0
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(from, to, 1)
	var hit: Dictionary = get_world_3d().direct_space_state.intersect_ray(ray)
	if hit:
		for walker: Node in $Walkers.get_children():
			walker.get_node("Agent").go_to(hit.position)
