extends "levels.gd"
## 3D scenes and units for the tests of levels.


## A static body that fills a box.
func add_box(level: Node, box: AABB, body: Node3D = StaticBody3D.new()) -> Node3D:
	shaped(body, BoxShape3D.new(), {size = box.size})
	return add(level, body, {position = box.get_center()})


## Ground from -12 to 12 each way, with its top at 0.
func add_yard() -> Node3D:
	var level: Node3D = add(root, Node3D.new())
	add_box(level, AABB(Vector3(-12, -1, -12), Vector3(24, 1, 24)))
	return level


## A deck at height 3 from x = -4 to 4 and z = -2 to 2, with a ramp up from x = -10.
func add_bridge(level: Node3D) -> Node3D:
	var points: PackedVector3Array = []
	for z: int in [-2, 2]:
		points.append_array([Vector3(-10, 0, z), Vector3(-4, 0, z), Vector3(-4, 3, z)])
	add(level, shaped(StaticBody3D.new(), ConvexPolygonShape3D.new(), {points = points}))
	return add_box(level, AABB(Vector3(-4, 2.7, -2), Vector3(8, 0.3, 4)))


## Two storeys from -5 to 5, with a door at x = -5 and stairs along the wall at z = 5.
func add_house(level: Node3D) -> void:
	var house: CSGBox3D = CSGBox3D.new()
	add(level, house, {size = Vector3(10.4, 6, 10.4), position = Vector3(0, 3, 0)})
	house.use_collision = true
	for hollow: AABB in [
		AABB(Vector3(-5, -1, -5), Vector3(10, 3.8, 10)),
		AABB(Vector3(-5, 3, -5), Vector3(10, 2.8, 10)),
		AABB(Vector3(-6, -1, -1), Vector3(2, 3.2, 1.5)),
		AABB(Vector3(-3, 2, 3), Vector3(5.5, 2, 2)),
	]:
		var cut: Dictionary = {size = hollow.size, position = hollow.get_center() - house.position}
		add(house, CSGBox3D.new(), cut).operation = CSGShape3D.OPERATION_SUBTRACTION
	for step: int in 15:
		add_box(level, AABB(Vector3(-2 + 0.3 * step, 0, 3), Vector3(0.3, 0.2 * step + 0.2, 2)))


## An agent under a bare node, or under a body whose capsule stands on its origin.
func add_walker(at: Vector3, unit: Node3D = Node3D.new()) -> WayfieldAgent:
	if unit is PhysicsBody3D:
		shaped(unit, CapsuleShape3D.new(), {radius = 0.4, height = 1.8})
		unit.get_child(0).position.y = 0.9
	return add(add(root, unit, {position = at}), WayfieldAgent.new(), {max_speed = 4.0})


## Sends an agent to a point, and gives the places that it went by.
func walk(agent: WayfieldAgent, goal: Vector3) -> Array[Vector3]:
	var arrivals: Array = record(agent.arrived)
	var trail: Array[Vector3] = []
	agent.go_to(goal)
	while arrivals.is_empty() and trail.size() < 900:
		await physics_frame
		trail.append(place_of(agent))
	await frames(30)
	check(not arrivals.is_empty(), "it did not arrive, and has state %d" % agent.get_state())
	near(place_of(agent), goal, 0.2, agent.get_parent().get_class())
	return trail


## The height at which physics meets the scene under a point, or NAN.
func height_by_physics(from: Vector3) -> float:
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(
		from, from + Vector3.DOWN * 100.0
	)
	return root.world_3d.direct_space_state.intersect_ray(ray).get("position", Vector3.ONE * NAN).y


func joins(map: WayfieldMap, from: Vector3, to: Vector3) -> bool:
	var query: WayfieldQuery = WayfieldQuery.new()
	query.find_smooth_path_3d(map, from, to, 0.0, 0.5)
	return query.get_outcome() == WayfieldQuery.OUTCOME_FOUND
