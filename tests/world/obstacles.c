// Shapes, painting, obstacles and task grids.
#include "../c/world_check.h"

#define SHAPE(...) (&(wf_shape){.struct_size = sizeof(wf_shape), __VA_ARGS__})

static const wf_point NOTCHED[] = {{0, 0}, {3, 0}, {3, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};

// Whether a shape covers the cells drawn as `x` on a map of 5x3.
static int covers(const wf_shape *shape, const char *picture) {
    char drawn[] = "...../...../.....";
    wf_map map = map_from_picture(drawn, WF_DIAGONALS_STRICT);
    wf_cell cells[15];
    size_t count;
    OK(wf_map_shape_cells(map, shape, cells, COUNT_OF(cells), &count));
    for (size_t at = 0; at < count; at++) drawn[cells[at].y * 6 + cells[at].x] = 'x';
    OK(wf_map_destroy(map));
    return strcmp(drawn, picture) == 0;
}

static void shapes(void) {
    CHECK(covers(SHAPE(.pose.position = {1, -4}, .size = {2, 6}), ".xx../.xx../....."));
    CHECK(covers(SHAPE(.pose.position = {1.6f, 0}, .size = {2, 1}, .coverage = 0.5f), "..xx./...../....."));
    CHECK(covers(SHAPE(.pose.position = {2, 1}, .size = {1, 1}, .inflation = 0.1f), ".xxx./.xxx./.xxx."));
    CHECK(covers(SHAPE(.kind = WF_SHAPE_BOX, .pose = {{2.5f, 1.5f}, {0, 1}, 0}, .size = {3, 1}), "..x../..x../..x.."));
    CHECK(covers(SHAPE(.kind = WF_SHAPE_CIRCLE, .pose.position = {2.5f, 1.5f}, .radius = 0.6f), "..x../.xxx./..x.."));
    CHECK(covers(SHAPE(.kind = WF_SHAPE_SEGMENT, .from = {1, 1}, .to = {4, 1}), "...../.xxx./....."));
    CHECK(covers(SHAPE(.kind = WF_SHAPE_SEGMENT, .from = {1, 1}, .to = {3, 1}, .thickness = 2), "xxxx./xxxx./....."));
    CHECK(covers(SHAPE(.kind = WF_SHAPE_POLYGON, .pose.position = {1, 1}, .points = NOTCHED, .point_count = 8),
                 "...../.xxx./.x.x."));
}

static void painting(void) {
    wf_map map = map_from_picture("....", WF_DIAGONALS_STRICT);
    uint32_t tags[4];
    size_t count;
    OK(wf_map_paint_terrain(map, SHAPE(.pose.position = {2, 0}, .size = {9, 9}), 4));
    OK(wf_map_paint_tags(map, SHAPE(.size = {3, 1}), 3, 0));
    OK(wf_map_paint_tags(map, SHAPE(.size = {1, 1}), 4, 1));
    OK(wf_map_get_tags(map, &(wf_rect){0, 0, 4, 1}, tags, 4));
    CHECK(tags[0] == 6 && tags[2] == 3 && tags[3] == 0);

    const wf_point bow_tie[] = {{0, 0}, {2, 2}, {2, 0}, {0, 2}};
    INVALID(wf_map_paint_terrain(map, SHAPE(.kind = WF_SHAPE_POLYGON, .points = bow_tie, .point_count = 4), 0), "crosses");
    INVALID(wf_map_paint_terrain(map, SHAPE(.kind = WF_SHAPE_POLYGON), 0), "at least 3");
    INVALID(wf_map_paint_terrain(map, SHAPE(.size = {-1, 1}), 0), "size.x is -1");
    INVALID(wf_map_paint_terrain(map, SHAPE(.kind = 5), 0), "unknown value 5");
    INVALID(wf_map_paint_tags(map, SHAPE(.reserved = 1), 1, 0), "reserved");
    FAILS(wf_map_paint_terrain(map, SHAPE(.kind = WF_SHAPE_POLYGON, .point_count = 3), 0), WF_ERROR_NULL_POINTER, "points");
    FAILS(wf_map_paint_terrain(map, SHAPE(.kind = WF_SHAPE_POLYGON, .points = bow_tie, .point_count = SIZE_MAX), 0),
          WF_ERROR_TOO_LARGE, "4096");
    FAILS(wf_map_shape_cells(map, NULL, NULL, 0, &count), WF_ERROR_NULL_POINTER, "shape");
    FAILS(wf_map_shape_cells(map, SHAPE(.size = {3, 1}), &(wf_cell){0, 0}, 1, &count), WF_ERROR_BUFFER_TOO_SMALL, "cells");
    CHECK(count == 3);
    CHECK_NEAR(cost_along(map, 0, 0, 3), 9);
    OK(wf_map_destroy(map));
}

static void obstacles(void) {
    wf_map map = map_from_picture(".2.../.....", WF_DIAGONALS_NEVER);
    wf_obstacle rock, mud, listed[2];
    wf_obstacle_desc desc = {.struct_size = sizeof desc, .added_cost = 0.5f, .user_id = 9};
    OK(wf_map_add_obstacle(map, SHAPE(.kind = WF_SHAPE_POLYGON, .points = NOTCHED, .point_count = 8), &desc, &mud));
    CHECK_NEAR(cost_along(map, 0, 0, 4), 6);
    OK(wf_map_add_obstacle(map, SHAPE(.pose.position = {2, 0}, .size = {1, 2}), NULL, &rock));
    CHECK_NEAR(cost_along(map, 0, 0, 4), NO_PATH);
    OK(wf_map_move_obstacle(map, rock, &(wf_pose){.position = {2, 1}}));
    CHECK_NEAR(cost_along(map, 0, 0, 4), 6);

    size_t count;
    OK(wf_map_get_obstacles(map, listed, 2, &count));
    CHECK(count == 2 && listed[0].id == rock.id && listed[1].id == mud.id);
    wf_pose poses[] = {{.position = {3, -1}}, {.position = {NAN, 0}}};
    INVALID(wf_map_move_obstacles(map, listed, poses, 2), "not finite");
    CHECK_NEAR(cost_along(map, 0, 0, 4), 6);
    poses[1].position = (wf_point){0, 2};
    OK(wf_map_move_obstacles(map, listed, poses, 2));
    CHECK_NEAR(cost_along(map, 0, 0, 4), 6);
    CHECK_NEAR(cost_along(map, 0, 0, 3), NO_PATH);

    wf_shape shape = {.struct_size = sizeof shape};
    wf_obstacle_desc read = {.struct_size = sizeof read};
    wf_point points[8];
    OK(wf_map_get_obstacle(map, mud, &shape, &read));
    OK(wf_map_get_obstacle_points(map, mud, points, 8, &count));
    CHECK(shape.kind == WF_SHAPE_POLYGON && shape.pose.position.y == 2 && !shape.points && shape.point_count == 8);
    CHECK(read.added_cost == 0.5f && read.user_id == 9 && count == 8 && !memcmp(points, NOTCHED, sizeof points));
    OK(wf_map_get_obstacle(map, rock, &shape, &read));
    CHECK(shape.kind == WF_SHAPE_RECTANGLE && shape.size.y == 2 && read.added_cost == 0);
    read.added_cost = -1;
    INVALID(wf_map_set_obstacle(map, rock, &shape, &read), "added cost is -1");
    read.added_cost = 10;
    OK(wf_map_set_obstacle(map, rock, &shape, &read));
    CHECK_NEAR(cost_along(map, 0, 2, 3), 11);

    // The map moves, and the obstacle stays where it is in the world.
    OK(wf_map_set_layout(map, 0, &(wf_layout){.struct_size = sizeof(wf_layout), .world_origin = {1, 0}}));
    CHECK_NEAR(cost_along(map, 0, 2, 3), 1);
    CHECK_NEAR(cost_along(map, 0, 3, 2), 11);

    OK(wf_map_remove_obstacle(map, rock));
    CHECK_NEAR(cost_along(map, 0, 0, 4), 5);
    FAILS(wf_map_remove_obstacle(map, rock), WF_ERROR_INVALID_HANDLE, "removed");
    FAILS(wf_map_set_obstacle(map, rock, &shape, NULL), WF_ERROR_INVALID_HANDLE, "removed");
    FAILS(wf_map_move_obstacle(map, (wf_obstacle){0}, poses), WF_ERROR_INVALID_HANDLE, "null");
    INVALID(wf_map_move_obstacle(map, mud, &(wf_pose){.floor = 3}), "no floor 3");
    OK(wf_map_destroy(map));
}

static void task_grids(void) {
    enum { BUILDABLE = 1, OCCUPIED = 2, SEEN = 4 };
    wf_map map = map_from_picture(".........../.......#.../.........../...........", WF_DIAGONALS_STRICT);
    wf_task_grid_desc desc = {.struct_size = sizeof desc, .tile_size = 2, .user_id = 5};
    wf_task_grid_info info = {.struct_size = sizeof info};
    wf_task_grid grid, fine, listed[2];
    size_t count;
    OK(wf_map_add_task_grid(map, &desc, &grid));
    OK(wf_map_add_task_grid(map, &(wf_task_grid_desc){.struct_size = sizeof desc}, &fine));
    OK(wf_map_get_task_grids(map, listed, 2, &count));
    OK(wf_map_get_task_grid_info(map, grid, &info));
    CHECK(count == 2 && listed[0].id == fine.id && listed[1].id == grid.id);
    CHECK(info.tile_size == 2 && info.bounds.width == 5 && info.bounds.height == 2 && info.user_id == 5);

    uint8_t marks[10];
    OK(wf_map_mark_tiles(map, grid, &info.bounds, BUILDABLE, 0));
    OK(wf_map_set_tiles(map, grid, &(wf_rect){0, 0, 2, 1}, (uint8_t[]){BUILDABLE | SEEN, BUILDABLE | OCCUPIED}, 2));
    OK(wf_map_get_tiles(map, grid, &info.bounds, marks, 10));
    CHECK(marks[0] == 5 && marks[1] == 3 && marks[9] == 1);

    wf_footprint house = {.struct_size = sizeof house, .height = 2, .required = BUILDABLE, .ignored = SEEN};
    const wf_cell tiles[] = {{0, 0}, {1, 0}, {3, 0}, {4, 1}};
    uint32_t fits[4], found;
    wf_cell place;
    OK(wf_map_can_place_each(map, grid, &house, tiles, 4, fits));
    CHECK(fits[0] == 1 && fits[1] == 0 && fits[2] == 1 && fits[3] == 0);
    house.flags = WF_FOOTPRINT_OPEN_GROUND;
    OK(wf_map_can_place(map, grid, &house, &tiles[2], fits));
    OK(wf_map_nearest_place(map, grid, &house, &tiles[2], UINT32_MAX, &place, &found));
    CHECK(fits[0] == 0 && found == 1 && IS_CELL(place, 2, 0));
    house.width = 2;
    OK(wf_map_nearest_place(map, grid, &house, &tiles[2], UINT32_MAX, &place, &found));
    CHECK(found == 0 && IS_CELL(place, 3, 0));
    OK(wf_map_mark_tiles(map, grid, &info.bounds, 0, OCCUPIED));
    OK(wf_map_nearest_place(map, grid, &house, &tiles[2], 1, &place, &found));
    CHECK(found == 0);
    OK(wf_map_nearest_place(map, grid, &house, &tiles[2], 2, &place, &found));
    CHECK(found == 1 && IS_CELL(place, 1, 0));

    house.profile = 4;
    INVALID(wf_map_can_place(map, grid, &house, tiles, fits), "profile 4");
    house.ignored = BUILDABLE;
    INVALID(wf_map_can_place(map, grid, &house, tiles, fits), "both requires and ignores");
    house.ignored = 256;
    INVALID(wf_map_can_place(map, grid, &house, tiles, fits), "only 8");
    INVALID(wf_map_can_place(map, grid, &(wf_footprint){.struct_size = sizeof house, .width = -2}, tiles, fits), "-2x1");
    desc.tile_size = 5;
    INVALID(wf_map_add_task_grid(map, &desc, &fine), "no tile of 5");
    INVALID(wf_map_set_tiles(map, grid, &info.bounds, marks, 9), "array has 9");
    FAILS(wf_map_get_tiles(map, grid, &info.bounds, marks, 9), WF_ERROR_BUFFER_TOO_SMALL, "marks");
    FAILS(wf_map_mark_tiles(map, grid, &(wf_rect){4, 0, 2, 1}, 1, 0), WF_ERROR_OUT_OF_BOUNDS, "2x1 at (4, 0)");
    OK(wf_map_remove_task_grid(map, grid));
    FAILS(wf_map_get_task_grid_info(map, grid, &info), WF_ERROR_INVALID_HANDLE, "removed");
    OK(wf_map_destroy(map));
}

int main(void) {
    shapes();
    painting();
    obstacles();
    task_grids();
    return 0;
}
