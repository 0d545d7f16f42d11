// Goals, partial paths, limits, links, movement range and sight through C.
#include "../c/world_check.h"

static wf_query query;
static uint32_t mode;

static wf_path_info find(wf_map map, wf_path_request request) {
    wf_path_info info = {.struct_size = sizeof info};
    request.struct_size = sizeof request;
    request.mode = mode;
    OK(wf_find_path(query, map, &request, &info));
    return info;
}

static void goals_are_cells_sides_ranges_and_tags(void) {
    wf_map map = map_from_picture("...##./...##./......", WF_DIAGONALS_NEVER);
    OK(wf_map_fill_tags(map, &(wf_rect){5, 1, 1, 1}, 4));
    wf_goal goals[] = {
        {.tags = 4},
        {.target = {4, 2, 1, 1}},
        {.target = {3, 0, 2, 2}, .min_range = 1, .max_range = 1},
        {.target = {5, 0, 1, 1}, .max_range = 4},
    };
    const double costs[] = {8, 6, 2, 1};
    for (uint32_t last = 0; last < COUNT_OF(goals); last++) {
        wf_path_info info = find(map, (wf_path_request){.goals = goals, .goal_count = last + 1});
        CHECK(info.outcome == WF_OUTCOME_FOUND && info.cost == costs[last] && info.goal_index == last);
    }
    goals[0].max_range = NAN;
    wf_path_request request = {.struct_size = sizeof request, .goals = goals, .goal_count = 1};
    wf_path_info info = {.struct_size = sizeof info};
    INVALID(wf_find_path(query, map, &request, &info), "NaN");
    OK(wf_map_destroy(map));
}

static void an_end_in_a_wall_can_be_made_good(void) {
    wf_map map = map_from_picture("..#..", WF_DIAGONALS_STRICT);
    wf_path_info info = find(map, (wf_path_request){.goal = {4, 0}, .flags = WF_PATH_PARTIAL});
    CHECK(info.outcome == WF_OUTCOME_PARTIAL && IS_CELL(info.end, 1, 0));
    info = find(map, (wf_path_request){.start = {2, 0}, .goal = {4, 0}, .flags = WF_PATH_ESCAPE});
    CHECK(info.outcome == WF_OUTCOME_FOUND && info.cost == 2);
    OK(wf_map_destroy(map));
}

static void limits_last_for_one_request(void) {
    wf_map map = map_from_picture(".#./.../...", WF_DIAGONALS_NEVER);
    const wf_path_request plain = {.start = {0, 1}, .goal = {2, 1}};
    const wf_rect walls[] = {{1, 1, 1, 1}, {1, 2, 1, 1}};
    wf_path_request request = plain;
    request.trial_walls = walls;
    request.trial_wall_count = 1;
    CHECK(find(map, request).cost == 4);
    request.trial_wall_count = 2;
    CHECK(find(map, request).outcome == WF_OUTCOME_UNREACHABLE);

    request = plain;
    request.avoid = &(wf_cell){1, 1};
    request.avoid_count = 1;
    CHECK(find(map, request).cost == 4);
    request.flags = WF_PATH_CEILING;
    request.ceiling = 3.5;
    CHECK(find(map, request).outcome == WF_OUTCOME_OVER_CEILING);
    CHECK(find(map, plain).cost == 2);
    OK(wf_map_destroy(map));
}

static void a_path_names_its_links(void) {
    wf_map map = map_from_picture("..........", WF_DIAGONALS_STRICT);
    wf_link_desc teleporter = {.struct_size = sizeof teleporter, .to = {9, 0}, .cost = 1, .user_id = 42};
    wf_link link;
    OK(wf_map_add_link(map, &teleporter, &link));
    wf_path_info info = find(map, (wf_path_request){.start = {1, 0}, .goal = {8, 0}});
    wf_path_link taken;
    size_t count;
    OK(wf_query_links(query, &taken, 1, &count));
    CHECK(info.cost == 3 && info.link_count == 1 && count == 1);
    CHECK(taken.user_id == 42 && taken.index == 1 && IS_CELL(taken.from, 0, 0) && IS_CELL(taken.to, 9, 0));

    wf_cell cells[4];
    size_t good;
    OK(wf_query_cells(query, cells, 4, &count));
    OK(wf_map_check_cells(map, 0, cells, count, &good));
    CHECK(good == 4);
    OK(wf_map_set_link_enabled(map, link, 0));
    OK(wf_map_check_cells(map, 0, cells, count, &good));
    CHECK(good == 2);
    OK(wf_map_destroy(map));
}

static void a_range_has_costs_and_paths(void) {
    wf_map map = map_from_picture(".3../....", WF_DIAGONALS_NEVER);
    wf_range_request request = {.struct_size = sizeof request, .budget = 3};
    wf_range_info info = {.struct_size = sizeof info};
    OK(wf_find_range(query, map, &request, &info));
    const wf_range_cell expected[] = {{{0, 0}, 0}, {{0, 1}, 1}, {{1, 1}, 2}, {{1, 0}, 3}, {{2, 1}, 3}};
    wf_range_cell range[5];
    size_t count;
    OK(wf_query_range(query, range, 5, &count));
    CHECK(info.cell_count == 5 && count == 5 && memcmp(range, expected, sizeof expected) == 0);
    wf_path_info path = {.struct_size = sizeof path};
    OK(wf_query_range_path(query, &(wf_cell){2, 1}, &path));
    CHECK(path.outcome == WF_OUTCOME_FOUND && path.cost == 3 && path.cell_count == 4);
    OK(wf_query_range_path(query, &(wf_cell){3, 1}, &path));
    CHECK(path.outcome == WF_OUTCOME_OVER_CEILING);

    request.budget = -1;
    INVALID(wf_find_range(query, map, &request, &info), "budget");
    find(map, (wf_path_request){0});
    FAILS(wf_query_range(query, range, 5, &count), WF_ERROR_NO_RESULT, "range");
    OK(wf_map_destroy(map));
}

static void walls_stop_sight_and_rays(void) {
    wf_map map = map_from_picture("..../.#..", WF_DIAGONALS_STRICT);
    const wf_cell from[] = {{0, 0}, {0, 0}, {3, 1}}, to[] = {{3, 0}, {3, 1}, {0, 0}};
    const wf_point eyes[] = {{0.5f, 0.5f}, {0.5f, 1.5f}}, targets[] = {{3.5f, 0.5f}, {3.5f, 1.5f}};
    uint32_t clear[3];
    OK(wf_map_sees_cells(map, 0, from, to, 3, clear));
    CHECK(clear[0] == 1 && clear[1] == 0 && clear[2] == 0);
    OK(wf_map_sees_cell(map, 0, &from[1], &to[1], clear));
    CHECK(clear[0] == 0);
    OK(wf_map_sees_points(map, 0, 0, eyes, targets, 2, clear));
    CHECK(clear[0] == 1 && clear[1] == 0);
    OK(wf_map_sees_point(map, 0, 0, &eyes[1], &targets[1], clear));
    CHECK(clear[0] == 0);

    wf_ray_hit hits[2];
    OK(wf_map_cast_rays(map, 0, 0, eyes, targets, 2, hits));
    CHECK(!hits[0].hit && hits[1].hit && IS_CELL(hits[1].cell, 1, 1) && hits[1].normal.x == -1);
    CHECK_NEAR(hits[1].distance, 0.5);
    OK(wf_map_cast_ray(map, 0, 0, &eyes[0], &(wf_point){1000, 0.5f}, hits));
    CHECK_NEAR(hits[0].point.x, 4);

    INVALID(wf_map_cast_ray(map, 0, 0, &eyes[0], &(wf_point){NAN, 0}, hits), "NaN");
    FAILS(wf_map_sees_cell(map, 0, &from[0], &(wf_cell){4, 0}, clear), WF_ERROR_OUT_OF_BOUNDS, "(4, 0)");
    FAILS(wf_map_sees_cells(map, 0, from, NULL, 3, clear), WF_ERROR_NULL_POINTER, "to");
    OK(wf_map_destroy(map));
}

int main(void) {
    OK(wf_query_create(&query));
    for (mode = WF_MODE_FAST; mode <= WF_MODE_OPTIMAL; mode++) {
        goals_are_cells_sides_ranges_and_tags();
        an_end_in_a_wall_can_be_made_good();
        limits_last_for_one_request();
        a_path_names_its_links();
        a_range_has_costs_and_paths();
    }
    walls_stop_sight_and_rays();
    OK(wf_query_destroy(query));
    return 0;
}
