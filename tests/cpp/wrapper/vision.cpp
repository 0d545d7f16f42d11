// Field of view and fog of war.

#include "check.hpp"

TEST(a_wall_ends_a_view_unless_it_is_seen_through) {
    const Map map = OK(Map::from_rows("..#.."));
    Query query = OK(Query::create());
    std::vector<Cell> cells;
    const float clear[] = {0};
    CHECK(OK(query.find_view(map, {{0, 0}, 9})) == 3 &&
          holds(OK(query.view(cells)), {{0, 0}, {1, 0}, {2, 0}}));
    CHECK(OK(query.find_view(map, {{0, 0}, 9}, {clear})) == 5);
    CHECK(!query.find_view(map, {{0, 0}, -1}).ok());

    std::vector<RangeCell> places;
    OK(query.find_range(map, {{0, 0}, 5}));
    CHECK(OK(query.attack_cells(map, {{4, 0}, 3}, places)).empty());
    CHECK(OK(query.attack_cells(map, {{4, 0}, 3}, places, {clear})).size() == 1 &&
          places[0].cell == Cell{1, 0});
}

TEST(a_fog_remembers) {
    const Map map = OK(Map::from_rows("..#.."));
    Fog fog = OK(Fog::create(map));
    std::uint8_t values[5];
    OK(fog.update(map, {Viewer{{0, 0}, 0}}));
    CHECK(OK(fog.update(map, {Viewer{{4, 0}, 0}, Viewer{{3, 0}, 0}})).width == 5);
    OK(fog.set_explored({1}, Rect{2, 0, 1, 1}));
    OK(fog.values(values));
    CHECK(holds(values, {128, 0, 128, 255, 255}));
}
