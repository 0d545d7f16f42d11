// Paths through C: outcomes, the forms that a path comes out in, and bad input.
#include "../c/check.h"

static wf_query query;

static wf_path_request request_for(wf_cell start, wf_cell goal, uint32_t mode) {
    return (wf_path_request){.struct_size = sizeof(wf_path_request), .start = start, .goal = goal, .mode = mode};
}

static wf_path_info find(wf_map map, wf_path_request request) {
    wf_path_info info = {.struct_size = sizeof info};
    OK(wf_find_path(query, map, &request, &info));
    return info;
}

static void a_path_comes_out_in_every_form(uint32_t mode) {
    wf_map map = map_from_picture(".../##./...", WF_DIAGONALS_STRICT);
    wf_layout layout = {.struct_size = sizeof layout, .world_origin = {-10, 20}, .cell_width = 2};
    OK(wf_map_set_layout(map, 0, &layout));
    wf_path_info info = find(map, request_for((wf_cell){0, 0}, (wf_cell){0, 2}, mode));
    CHECK(info.outcome == WF_OUTCOME_FOUND && info.cost == 6 && info.cell_count == 7);
    CHECK(info.turning_point_count == 4 && info.end.x == 0 && info.end.y == 2);
    CHECK(info.expanded + info.tree_work > 0);

    const wf_cell every[] = {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}};
    const wf_cell turns[] = {{0, 0}, {2, 0}, {2, 2}, {0, 2}};
    const wf_point corners[] = {{-9, 21}, {-5, 21}, {-5, 25}, {-9, 25}};
    wf_cell cells[7];
    wf_point points[7];
    size_t count;
    OK(wf_query_cells(query, cells, 7, &count));
    CHECK(count == 7 && memcmp(cells, every, sizeof every) == 0);
    OK(wf_query_turning_points(query, cells, 7, &count));
    CHECK(count == 4 && memcmp(cells, turns, sizeof turns) == 0);
    OK(wf_query_turning_positions(query, points, 7, &count));
    CHECK(count == 4 && memcmp(points, corners, sizeof corners) == 0);
    OK(wf_query_positions(query, points, 7, &count));
    CHECK(count == 7 && points[3].x == -5 && points[3].y == 23);

    // A short buffer is left alone, and the path needs no second search.
    OK(wf_query_cells(query, NULL, 0, &count));
    CHECK(count == 7);
    cells[0].x = 99;
    FAILS(wf_query_cells(query, cells, 6, &count), WF_ERROR_BUFFER_TOO_SMALL, "7");
    CHECK(count == 7 && cells[0].x == 99);
    OK(wf_map_destroy(map));
    OK(wf_query_cells(query, cells, 7, &count));
    CHECK(memcmp(cells, every, sizeof every) == 0);
}

static void having_no_path_is_an_outcome(uint32_t mode) {
    wf_map map = map_from_picture("..#..", WF_DIAGONALS_STRICT);
    const struct {
        int32_t start, goal;
        uint32_t outcome;
    } cases[] = {{2, 4, WF_OUTCOME_START_BLOCKED}, {0, 2, WF_OUTCOME_GOAL_BLOCKED}, {0, 4, WF_OUTCOME_UNREACHABLE}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wf_path_info info = find(map, request_for((wf_cell){cases[i].start, 0}, (wf_cell){cases[i].goal, 0}, mode));
        CHECK(info.outcome == cases[i].outcome && isinf(info.cost) && info.cell_count == 0 && info.expanded == 0);
        size_t count;
        FAILS(wf_query_cells(query, NULL, 0, &count), WF_ERROR_NO_RESULT, "no path");
    }
    OK(wf_map_destroy(map));
}

static void an_estimate_bounds_the_cost(uint32_t mode) {
    wf_map_desc desc = {.struct_size = sizeof desc, .width = 90, .height = 70};
    wf_map map;
    OK(wf_map_create(&desc, &map));
    wf_path_request request = request_for((wf_cell){1, 2}, (wf_cell){88, 43}, mode);
    wf_path_info estimate = {.struct_size = sizeof estimate};
    OK(wf_query_estimate_path(query, map, &request, &estimate));
    size_t count;
    FAILS(wf_query_cells(query, NULL, 0, &count), WF_ERROR_NO_RESULT, "no path");
    wf_path_info info = find(map, request);
    CHECK_NEAR(info.cost, 46 + 41 * ROOT2);
    CHECK(estimate.outcome == WF_OUTCOME_FOUND && estimate.cost >= info.cost && estimate.cost < 1.1 * info.cost);
    OK(wf_map_destroy(map));
}

static void bad_input_is_refused_and_leaves_the_last_path(void) {
    wf_map map = map_from_picture("....", WF_DIAGONALS_STRICT), gone = map_from_picture(".", WF_DIAGONALS_STRICT);
    OK(wf_map_destroy(gone));
    const wf_path_request good = request_for((wf_cell){0, 0}, (wf_cell){3, 0}, WF_MODE_FAST);
    wf_path_info info = find(map, good);
    FAILS(wf_find_path(query, map, NULL, &info), WF_ERROR_NULL_POINTER, "request");
    FAILS(wf_find_path(query, map, &good, NULL), WF_ERROR_NULL_POINTER, "info");
    FAILS(wf_find_path(query, gone, &good, &info), WF_ERROR_INVALID_HANDLE, "stale");
    FAILS(wf_find_path((wf_query){map.id}, map, &good, &info), WF_ERROR_INVALID_HANDLE, "is a wf_map");
    FAILS(wf_query_create(NULL), WF_ERROR_NULL_POINTER, "query");
#define REFUSED(change, status, words)                          \
    do {                                                        \
        wf_path_request bad = good;                             \
        change;                                                 \
        FAILS(wf_find_path(query, map, &bad, &info), status, words); \
    } while (0)
    REFUSED(bad.struct_size = 0, WF_ERROR_INVALID_ARGUMENT, "struct_size");
    REFUSED(bad.start.y = -1, WF_ERROR_OUT_OF_BOUNDS, "the start");
    REFUSED(bad.goal.x = INT32_MAX, WF_ERROR_OUT_OF_BOUNDS, "the goal");
    REFUSED(bad.mode = 77, WF_ERROR_INVALID_ARGUMENT, "77");
    REFUSED(bad.flags = 1u << 30, WF_ERROR_INVALID_ARGUMENT, "flag");
    REFUSED(bad.profile = 5, WF_ERROR_INVALID_ARGUMENT, "profile 5");
    REFUSED(bad.ceiling = 9, WF_ERROR_INVALID_ARGUMENT, "WF_PATH_CEILING");
    REFUSED((bad.flags = WF_PATH_CEILING, bad.ceiling = NAN), WF_ERROR_INVALID_ARGUMENT, "NaN");
    REFUSED(bad.avoid_count = 1, WF_ERROR_NULL_POINTER, "avoid");
    size_t count;
    FAILS(wf_query_cells(query, NULL, 4, &count), WF_ERROR_NULL_POINTER, "cells");
    OK(wf_query_cells(query, NULL, 0, &count));
    CHECK(count == 4 && info.cost == 3);
    OK(wf_map_destroy(map));
}

int main(void) {
    OK(wf_query_create(&query));
    for (uint32_t mode = WF_MODE_FAST; mode <= WF_MODE_OPTIMAL; mode++) {
        a_path_comes_out_in_every_form(mode);
        having_no_path_is_an_outcome(mode);
        an_estimate_bounds_the_cost(mode);
    }
    bad_input_is_refused_and_leaves_the_last_path();
    OK(wf_query_destroy(query));
    FAILS(wf_query_destroy(query), WF_ERROR_INVALID_HANDLE, "stale");
    return 0;
}
