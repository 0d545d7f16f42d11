extends "suite.gd"
## `WayfieldCellGroup`.

const WEST: Vector2i = Vector2i(0, 1)
const EAST: Vector2i = Vector2i(7, 1)
const BAY: Vector2i = Vector2i(3, 0)

var _map: WayfieldMap
var _group: WayfieldCellGroup


## A corridor with a bay, and units 1 and 2 that are to change ends.
func _begin() -> void:
	_map = WayfieldMap.create(Rect2i(0, 0, 8, 2))
	_map.fill_terrain(Rect2i(0, 0, 8, 1), 0)
	_map.fill_terrain(Rect2i(BAY, Vector2i.ONE), 1)
	_group = WayfieldCellGroup.create(_map)
	_group.set_goal(_group.add_unit(WEST), EAST)
	_group.set_goal(_group.add_unit(EAST), WEST)


func test_units_pass_at_a_bay_as_planned() -> void:
	_begin()
	equal(_group.plan(2).outcome, WayfieldCellGroup.PLAN_PARTIAL)
	var plan: Dictionary = _group.plan()
	equal(plan.outcome, WayfieldCellGroup.PLAN_COMPLETE)
	var earlier: WayfieldCellGroup = WayfieldCellGroup.from_bytes(_map, _group.save_bytes())
	for step: int in range(1, plan.steps + 1):
		equal(_group.step() == 0, step == plan.steps)
		equal(_group.get_cells(), plan.cells[step])
	equal(_group.get_states()[0], WayfieldCellGroup.STATE_ARRIVED)
	equal(_group.get_positions()[0], Vector2(7.5, 1.5))
	equal(_group.get_unit_at(WEST), 2)
	_group.copy_from(earlier)
	equal(_group.get_content_hash(), earlier.get_content_hash())


func test_an_idle_unit_steps_aside_unless_it_holds() -> void:
	_begin()
	_group.stop_unit(2)
	_group.set_unit_cell(2, Vector2i(1, 1))
	_group.set_unit_holds(2, true)
	equal(_group.plan().outcome, WayfieldCellGroup.PLAN_STUCK)
	equal(_group.step(), 0)
	equal(_group.get_states()[0], WayfieldCellGroup.STATE_BLOCKED)
	equal(_group.get_states()[1], WayfieldCellGroup.STATE_IDLE)
	_group.set_unit_holds(2, false)
	_group.step()
	equal(_group.get_states()[0], WayfieldCellGroup.STATE_MOVING)
	equal(_group.get_states()[1], WayfieldCellGroup.STATE_ASIDE)


func test_units_are_changed_by_id() -> void:
	_begin()
	_group.set_unit_priority(1, 5)
	_group.set_unit_steps_per_cell(1, 3)
	_group.set_goal(2, Vector2i.ZERO)
	_group.step()
	var unit: Dictionary = _group.get_unit(1)
	equal([unit.priority, unit.steps_left, unit.cell, unit.goal], [5, 2, WEST, EAST])
	equal(_group.get_unit(2).state, WayfieldCellGroup.STATE_UNREACHABLE)
	_group.add_unit(EAST)
	expect_error("share the cell")
	_group.set_unit_profile(1, 9)
	expect_error("profile 9")
	_group.remove_unit(1)
	equal(_group.get_ids(), PackedInt64Array([2]))
