extends Node2D
## Two armies of agent nodes meet at the gaps in a ridge, and fight.

const SOLDIER: PackedScene = preload("res://soldier.tscn")
const SIZE: Vector2i = Vector2i(72, 40)
const RANKS: int = 12
const FILES: int = 30
const COLORS: Array[Color] = [Color.DODGER_BLUE, Color.TOMATO]
const SIGHT: float = 110.0
const HITS_TO_KILL: int = 8

## The agent of each soldier, and the hits that it has taken, by its id in the crowd.
var _agents: Dictionary = {}
var _hits: Dictionary = {}
## Where each army is going.
var _fields: Array[WayfieldField] = [null, null]

@onready var _ground: TileMapLayer = $Ground
@onready var _grid: WayfieldGrid = $Ground/Grid


func _ready() -> void:
	_paint_ground()
	for team: int in 2:
		for index: int in RANKS * FILES:
			var x: float = 60 + 28 * floori(float(index) / FILES)
			_enlist(team, Vector2(32 * SIZE.x - x if team else x, 230 + 28 * (index % FILES)))
	# The agents join the crowd, and so get their ids, when it is next used.
	_grid.get_crowd()
	for soldier: Node in $Soldiers.get_children():
		var agent: WayfieldAgent = soldier.get_node("Agent")
		_agents[agent.get_agent_id()] = agent
	send(0, Vector2(32 * SIZE.x - 200, 16 * SIZE.y))
	send(1, Vector2(200, 16 * SIZE.y))


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index <= 2:
		send(event.button_index - 1, get_global_mouse_position())
	elif event is InputEventKey and event.pressed and event.keycode == KEY_TAB:
		get_tree().change_scene_to_file("res://bridge.tscn")


## One flow field serves a whole army.
func send(team: int, to: Vector2) -> void:
	var map: WayfieldMap = _grid.get_map()
	_fields[team] = WayfieldField.toward(map, map.get_nearest_open_cell(_grid.to_map(to)))
	for agent: WayfieldAgent in _agents.values():
		if agent.team == team:
			agent.follow_field(_fields[team])


## Each soldier strikes the enemy that it has caught, and then looks for the nearest.
func _on_round_timeout() -> void:
	var crowd: WayfieldCrowd = _grid.get_crowd()
	for agent: WayfieldAgent in _agents.values():
		if agent.target and agent.get_state() == WayfieldCrowd.STATE_ARRIVED:
			var victim: int = agent.target.get_agent_id()
			_hits[victim] = _hits.get(victim, 0) + 1
	for id: int in _hits.keys():
		if _hits[id] >= HITS_TO_KILL:
			_agents[id].get_parent().free()
			_agents.erase(id)
			_hits.erase(id)
	for agent: WayfieldAgent in _agents.values():
		var enemies: int = 1 << (1 - agent.team)
		var enemy: int = crowd.get_nearest_to_agents([agent.get_agent_id()], SIGHT, enemies)[0]
		if enemy >= 0:
			agent.target = _agents[enemy]
		else:
			agent.follow_field(_fields[agent.team])


func _enlist(team: int, at: Vector2) -> void:
	var soldier: Node2D = SOLDIER.instantiate()
	soldier.position = at
	soldier.rotation = PI * team
	soldier.modulate = COLORS[team]
	var agent: WayfieldAgent = soldier.get_node("Agent")
	agent.team = team
	agent.avoidance_layers = 1 << team
	$Soldiers.add_child(soldier)


func _paint_ground() -> void:
	var noise: FastNoiseLite = FastNoiseLite.new()
	noise.frequency = 0.12
	for y: int in SIZE.y:
		for x: int in SIZE.x:
			var roughness: float = noise.get_noise_2d(x, y) if x > 14 and x < SIZE.x - 15 else 0.0
			var is_ridge: bool = absi(2 * x - SIZE.x + 1) < 3 and (y + 3) % 13 < 7
			var column: int = 2 if is_ridge or roughness > 0.42 else int(roughness < -0.35)
			_ground.set_cell(Vector2i(x, y), 0, Vector2i(column, 0))
