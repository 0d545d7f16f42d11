// Links, shapes, obstacles and task grids.

#include "check.hpp"

TEST(a_link_is_a_short_cut) {
    Map map = horseshoe();
    Query query = OK(Query::create());
    const Link link = OK(map.add_link({{0, 0}, {4, 0}}));
    OK(map.set_link(link, {{0, 0}, {4, 0}, 2.5, true, true, 1, 42}));
    CHECK(query.find_path(map, {{4, 0}, {0, 0}})->cost == 2.5);
    PathLink taken[1];
    CHECK(OK(query.links(taken))[0].user_id == 42);

    OK(map.set_link_enabled(link, false));
    const LinkOptions read = OK(map.link(link));
    CHECK(read.to == Cell{4, 0} && read.cost == 2.5 && read.two_way && !read.enabled && read.profiles == 1 &&
          read.user_id == 42);
    std::vector<Link> links;
    CHECK(holds(OK(map.links(links)), {link}));
    OK(map.remove_link(link));
    FAILS(invalid_handle, map.link(link));
}

TEST(each_shape_covers_its_cells) {
    Map map = open_ground();
    std::vector<Cell> cells;
    const auto covers = [&](const Shape& shape, std::initializer_list<Cell> expected) {
        return holds(OK(map.shape_cells(shape, cells)), expected);
    };
    const Point corners[] = {{0, 0}, {2, 0}, {0, 2}};
    CHECK(covers(Shape::rectangle({1, 2}, {2, 1}), {{1, 2}, {2, 2}}));
    CHECK(covers(Shape::box({1.5f, 2}, {1.8f, 0.8f}, {0, 1}), {{1, 1}, {1, 2}}));
    CHECK(covers(Shape::segment({0.5f, 0.5f}, {1.5f, 0.5f}, 1.2f), {{0, 0}, {1, 0}, {2, 0}, {0, 1}, {1, 1}}));
    Shape triangle = Shape::polygon(corners), dot = Shape::circle({0.5f, 0.5f}, 0.4f);
    CHECK(covers(triangle, {{0, 0}, {1, 0}, {0, 1}}) && covers(dot, {{0, 0}}));
    triangle.coverage = 0.9f;
    dot.inflation = 0.2f;
    CHECK(covers(triangle, {{0, 0}}) && covers(dot, {{0, 0}, {1, 0}, {0, 1}}));

    std::uint32_t tags[1];
    OK(map.paint_terrain(dot, 6));
    OK(map.paint_tags(dot, 3));
    OK(map.paint_tags(dot, 4, 1));
    OK(map.tags({1, 0, 1, 1}, tags));
    CHECK(OK(map.cell({1, 0})) == 6 && tags[0] == 6);
}

TEST(obstacles_move_and_change) {
    Map map = open_ground();
    float costs[3];
    const auto costs_are = [&](std::initializer_list<float> expected) {
        OK(map.cell_costs({0, 0, 3, 1}, costs));
        return holds(costs, expected);
    };
    const Obstacle crate = OK(map.add_obstacle(Shape::rectangle({0, 0}, {1, 1})));
    CHECK(costs_are({infinity, 1, 1}));
    OK(map.move_obstacle(crate, {{1, 0}}));
    CHECK(costs_are({1, infinity, 1}));

    const Point corners[] = {{0, 0}, {1, 0}, {0, 1}};
    OK(map.set_obstacle(crate, Shape::polygon(corners), {2, 42}));
    OK(map.move_obstacles({crate}, {Pose{{2, 0}}}));
    CHECK(costs_are({1, 1, 3}));
    const ObstacleInfo read = OK(map.obstacle(crate));
    CHECK(read.shape.kind == ShapeKind::polygon && read.shape.pose.position == Point{2, 0});
    CHECK(read.options.added_cost == 2 && read.options.user_id == 42);
    std::vector<Point> points;
    std::vector<Obstacle> all;
    CHECK(OK(map.obstacle_points(crate, points))[2] == corners[2] && holds(OK(map.obstacles(all)), {crate}));
    OK(map.remove_obstacle(crate));
    CHECK(costs_are({1, 1, 1}));
}

TEST(footprints_are_placed_on_a_task_grid) {
    Map map = open_ground();
    const TaskGrid grid = OK(map.add_task_grid({2, 42}));
    CHECK(map.task_grid_info(grid)->bounds == Rect{0, 0, 4, 4} && map.task_grid_info(grid)->user_id == 42);
    std::uint8_t marks[3];
    OK(map.set_tiles(grid, {0, 0, 3, 1}, {3, 2, 2}));
    OK(map.mark_tiles(grid, {1, 0, 1, 1}, 1, 2));
    OK(map.tiles(grid, {0, 0, 3, 1}, marks));
    CHECK(holds(marks, {3, 1, 2}));

    Footprint mine{2, 1, 1, 2};
    std::uint32_t fits[2];
    OK(map.can_place_each(grid, mine, {{0, 0}, {1, 0}}, fits));
    CHECK(holds(fits, {1, 0}) && OK(map.nearest_place(grid, mine, {3, 3})) == Cell{0, 0});
    CHECK(!OK(map.nearest_place(grid, mine, {3, 3}, 1)));
    OK(map.set_cell({0, 0}, 0));
    CHECK(OK(map.can_place(grid, mine, {0, 0})));
    mine.open_to = 0;
    CHECK(!OK(map.can_place(grid, mine, {0, 0})));

    std::vector<TaskGrid> grids;
    CHECK(holds(OK(map.task_grids(grids)), {grid}));
    OK(map.remove_task_grid(grid));
    CHECK(OK(map.task_grids(grids)).empty());
}
