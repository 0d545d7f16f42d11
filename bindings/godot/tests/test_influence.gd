extends "suite.gd"
## `WayfieldInfluence`.

const ROW: Rect2i = Rect2i(0, 0, 5, 1)


func _layer(values: PackedFloat32Array, rows: String = ".....") -> WayfieldInfluence:
	var layer: WayfieldInfluence = WayfieldInfluence.create(WayfieldMap.from_rows(rows))
	equal(layer.set_values(ROW, values), OK)
	return layer


func test_arithmetic() -> void:
	var layer: WayfieldInfluence = _layer([1, 2, 3, 4, 5])
	layer.fill(Rect2i(0, 0, 1, 1), -8.0)
	layer.scale(0.5)
	layer.clamp_values(-1.0, 2.0)
	equal(layer.get_values(ROW), PackedFloat32Array([-1, 1, 1.5, 2, 2]))
	layer.combine(layer, 2.0, WayfieldInfluence.BLEND_ADD, 1.0)
	equal(layer.get_value(Vector2i(2, 0)), 5.5)


func test_each_blend() -> void:
	var blends: Dictionary = {
		WayfieldInfluence.BLEND_ADD: [5, 7],
		WayfieldInfluence.BLEND_REPLACE: [3, 3],
		WayfieldInfluence.BLEND_MULTIPLY: [6, 12],
		WayfieldInfluence.BLEND_MIN: [2, 3],
		WayfieldInfluence.BLEND_MAX: [3, 4],
	}
	for blend: int in blends:
		var layer: WayfieldInfluence = _layer([2, 4, 0, 0, 0])
		layer.combine(_layer([3, 3, 0, 0, 0]), 1.0, blend)
		equal(layer.get_values(Rect2i(0, 0, 2, 1)), PackedFloat32Array(blends[blend]))


func test_each_falloff() -> void:
	var quarter_way: Dictionary = {
		WayfieldInfluence.FALLOFF_LINEAR: 0.75,
		WayfieldInfluence.FALLOFF_CONSTANT: 1.0,
		WayfieldInfluence.FALLOFF_QUADRATIC: 0.75 * 0.75,
		WayfieldInfluence.FALLOFF_SMOOTH: smoothstep(0.0, 1.0, 0.75),
	}
	for falloff: int in quarter_way:
		var layer: WayfieldInfluence = _layer([0, 0, 0, 0, 0])
		layer.stamp([Vector2i.ZERO], 8.0, 4.0, falloff)
		near(layer.get_value(Vector2i(1, 0)), 8.0 * quarter_way[falloff], 1e-3)


func test_walls_stop_what_has_a_profile() -> void:
	for profile: int in [-1, 0]:
		var layer: WayfieldInfluence = _layer([0, 0, 0, 0, 0], "..#..")
		layer.stamp([Vector2i.ZERO], 1.0, 9.0, 0, 0, profile)
		equal(layer.get_value(Vector2i(3, 0)) > 0, profile < 0)
		layer = _layer([0, 8, 0, 0, 0], "..#..")
		layer.blur(0.5, 2, profile)
		check(layer.get_value(Vector2i(0, 0)) > 0 and layer.get_value(Vector2i(1, 0)) < 8)
		equal(layer.get_value(Vector2i(3, 0)) > 0, profile < 0)


func test_distance_from_walls_and_its_gradient() -> void:
	var map: WayfieldMap = WayfieldMap.create(Rect2i(0, 0, 30, 30))
	var layer: WayfieldInfluence = WayfieldInfluence.create(map)
	map.fill_terrain(Rect2i(10, 0, 1, 30), 0)
	layer.set_obstacle_distance()
	equal(layer.get_values(Rect2i(10, 15, 4, 1)), PackedFloat32Array([0, 1, 2, 3]))
	near(layer.get_gradient(Vector2i(13, 15)), Vector2.RIGHT, 1e-4)
