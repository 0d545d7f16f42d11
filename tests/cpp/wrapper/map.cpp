// A map's cells, and the map as a whole.

#include "check.hpp"

TEST(a_map_takes_its_options) {
    MapOptions options{6, 4, {-2, -1}};
    options.layout = {{10, 20}, 2, 4};
    Map map = OK(Map::create(options));
    CHECK(map.info()->bounds == Rect{-2, -1, 6, 4} && map.info()->floor_count == 1);
    CHECK(OK(map.cell_to_world({1, 1})) == Point{13, 26} && OK(map.world_to_cell({9, 21})) == Cell{-1, 0});
    Point points[2];
    Cell cells[2];
    OK(map.cells_to_world({{0, 0}, {-2, 2}}, points));
    OK(map.world_to_cells(points, cells));
    CHECK(holds(points, {{11, 22}, {7, 30}}) && holds(cells, {{0, 0}, {-2, 2}}));

    OK(map.set_layout({{1, 2}, 4, 2, true}));
    const Layout layout = OK(map.layout());
    CHECK(layout.origin == Point{1, 2} && layout.cell_width == 4 && layout.cell_height == 2 &&
          layout.isometric);
    const auto floor = OK(map.add_floor({2, 0, 2, 2}, {{50, 50}}));
    CHECK(floor == 1 && OK(map.floor_at({3, 1})) == 1 && OK(map.floor_bounds(floor)) == Rect{2, 0, 2, 2});
    CHECK(OK(map.world_to_cell({50.5f, 51.5f}, floor)) == Cell{2, 1});

    options.tiling = Tiling::hex_odd_rows;
    CHECK(Map::create(options)->info()->tiling == Tiling::hex_odd_rows);
    FAILS(invalid_argument, Map::create({}));
}

TEST(maps_are_read_from_text) {
    CHECK(OK(Map::from_rows("~.", {}, {{'~', 7}, {'.', 1}})->cell({0, 0})) == 7);
    CHECK(OK(Map::from_moving_ai("type octile\nheight 1\nwidth 2\nmap\n.@\n")->cell({1, 0})) == 0);
}

TEST(planes_are_set_and_read) {
    Map map = open_ground();
    const Rect row{0, 0, 3, 1}, pair{1, 0, 2, 1};
    std::uint8_t terrain[3];
    OK(map.fill_terrain(row, 4));
    OK(map.set_terrain(pair, {5, 6}));
    OK(map.terrain(row, terrain));
    CHECK(holds(terrain, {4, 5, 6}));
    FAILS(buffer_too_small, map.terrain(row, Span(terrain, 2)));

    std::int16_t heights[3];
    OK(map.fill_heights(row, -4));
    OK(map.set_heights(pair, std::vector<std::int16_t>{5, 6}));
    OK(map.heights(row, heights));
    CHECK(holds(heights, {-4, 5, 6}));

    std::vector<std::uint32_t> tags(3);
    OK(map.fill_tags(row, 1));
    OK(map.set_tags(pair, {2, 4}));
    OK(map.tags(row, tags));
    CHECK(holds(tags, {1, 2, 4}));

    OK(map.scroll(2, 0, 9));
    CHECK(OK(map.cell({0, 0})) == 6 && OK(map.cell({7, 0})) == 9);
}

TEST(edges_are_set_and_read) {
    Map map = open_ground();
    OK(map.set_edge({0, 0}, {1, 0}, EdgeKind::forward));
    OK(map.set_edges({{{2, 2}, {2, 3}, EdgeKind::wall}}));
    Edge sides[] = {{{2, 3}, {2, 2}}, {{0, 0}, {1, 0}}};
    OK(map.edges(sides));
    CHECK(sides[0].kind == EdgeKind::wall && sides[1].kind == EdgeKind::forward);
    CHECK(OK(map.edge({1, 0}, {0, 0})) == EdgeKind::backward);
}

TEST(a_profile_comes_back_as_it_was_set) {
    Map map = open_ground();
    Profile boat{2, Diagonals::never, 0, {}, 1.5f, 0.5f, true};
    boat.costs[7] = 3;
    OK(map.set_profile(1, boat));
    const Profile read = OK(map.profile(1));
    CHECK(read.body_size == 2 && read.diagonals == Diagonals::never && read.max_step_up == 0u &&
          !read.max_step_down);
    CHECK(read.ascent_cost == 1.5f && read.descent_cost == 0.5f && read.costs[7] == 3 &&
          read.costs[1] == infinity);
    CHECK(!map.set_profile(max_profiles, boat).ok());
}

TEST(a_group_is_kept_only_if_it_is_committed) {
    Map map = horseshoe();
    {
        const EditGroup dropped = OK(map.begin_group());
        OK(map.set_cell({0, 0}, 2));
    }
    EditGroup outer = OK(map.begin_group());
    OK(map.set_cell({0, 1}, 0));
    {
        EditGroup inner = OK(map.begin_group());
        OK(map.set_cell({0, 2}, 3));
        OK(inner.cancel());
        FAILS(invalid_handle, inner.commit());
    }
    CHECK(OK(map.is_reachable({0, 0}, {4, 0})));
    OK(outer.commit());
    CHECK(!OK(map.is_reachable({0, 0}, {4, 0})) && OK(map.cell({0, 0})) == 1 && OK(map.cell({0, 2})) == 1);
}

TEST(a_save_loads_to_the_same_content) {
    const Map map = horseshoe();
    std::vector<std::uint8_t> bytes;
    OK(map.save(bytes));
    CHECK(OK(Map::load(bytes)->content_hash()) == OK(map.content_hash()));
    CHECK(OK(open_ground().content_hash()) != OK(map.content_hash()));
    FAILS(over_budget, Map::load(bytes, 1));
    bytes.pop_back();
    FAILS(truncated, Map::load(bytes));
}

TEST(indexes_come_and_go) {
    MapOptions options{8, 8};
    options.unprepared = true;
    Map map = OK(Map::create(options));
    OK(map.refresh());
    CHECK(map.memory_info()->fast_indexes == 0);
    OK(map.prepare(Mode::fast));
    CHECK(map.memory_info()->fast_indexes > 0 && map.memory_info()->total > map.memory_info()->cells);
    OK(map.release(Mode::fast));
    CHECK(map.memory_info()->fast_indexes == 0);

    OK(map.prepare_mesh());
    const auto with_mesh = map.memory_info()->total;
    OK(map.release_mesh());
    CHECK(map.memory_info()->total < with_mesh);
    FAILS(over_budget, map.set_memory_budget(1));
}
