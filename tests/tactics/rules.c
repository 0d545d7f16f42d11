// Diagonal costs and the rules of a move, through the C ABI.
#include <stddef.h>

#include "../c/check.h"

static wf_query query;

static wf_path_info path(wf_map map, const wf_path_request *request) {
    wf_path_info info = {.struct_size = sizeof info};
    OK(wf_find_path(query, map, request, &info));
    return info;
}

static uint32_t range(wf_map map, const wf_range_request *request) {
    wf_range_info info = {.struct_size = sizeof info};
    OK(wf_find_range(query, map, request, &info));
    return info.cell_count;
}

static wf_map open_map(int32_t side) {
    wf_map map;
    OK(wf_map_create(&(wf_map_desc){.struct_size = sizeof(wf_map_desc), .width = side, .height = side}, &map));
    return map;
}

static void diagonal_costs(void) {
    wf_map map = open_map(32);
    wf_profile_desc king = {.struct_size = sizeof king, .diagonal_cost = WF_DIAGONAL_COST_ONE};
    wf_profile_desc read = {.struct_size = sizeof read};
    OK(wf_map_set_profile(map, 0, &king));
    CHECK(range(map, &(wf_range_request){.struct_size = sizeof(wf_range_request), .start = {16, 16}, .budget = 5}) == 121);

    wf_path_request request = {.struct_size = sizeof request, .goal = {20, 10}};
    CHECK(path(map, &request).cost == 20);
    king.diagonal_cost = WF_DIAGONAL_COST_ONE_AND_A_HALF;
    OK(wf_map_set_profile(map, 0, &king));
    CHECK(path(map, &request).cost == 25);

    king.diagonal_cost = 3;
    FAILS(wf_map_set_profile(map, 0, &king), WF_ERROR_INVALID_ARGUMENT, "diagonal_cost");
    OK(wf_map_get_profile(map, 0, &read));
    CHECK(read.diagonal_cost == WF_DIAGONAL_COST_ONE_AND_A_HALF);

    // A struct that ends before the field has the default.
    king.struct_size = offsetof(wf_profile_desc, diagonal_cost);
    OK(wf_map_set_profile(map, 0, &king));
    CHECK_NEAR(path(map, &request).cost, 10 + 10 * ROOT2);
    OK(wf_map_destroy(map));
}

static void zones_and_allies(void) {
    wf_map map = map_from_picture(".....", WF_DIAGONALS_NEVER);
    wf_cell zone = {2, 0}, ally = {1, 0};
    wf_range_request reach = {.struct_size = sizeof reach, .budget = 4, .zones = &zone, .zone_count = 1};
    CHECK(range(map, &reach) == 3);
    reach.pass_only = &ally, reach.pass_only_count = 1;
    CHECK(range(map, &reach) == 2);
    wf_path_info info = {.struct_size = sizeof info};
    OK(wf_query_range_path(query, &ally, &info));
    CHECK(info.outcome == WF_OUTCOME_OVER_CEILING);
    OK(wf_query_range_path(query, &zone, &info));
    CHECK(info.outcome == WF_OUTCOME_FOUND && info.cell_count == 3);
    reach.start = zone;
    CHECK(range(map, &reach) == 4);

    wf_path_request request = {.struct_size = sizeof request, .flags = WF_PATH_PARTIAL, .goal = {4, 0},
                               .zones = &zone, .zone_count = 1};
    CHECK(path(map, &request).end.x == 2);
    request.pass_only = &zone, request.pass_only_count = 1;
    CHECK(path(map, &request).end.x == 1);

    zone.y = 1;
    FAILS(wf_find_path(query, map, &request, &info), WF_ERROR_OUT_OF_BOUNDS, "zone of control");
    request.zones = NULL;
    CHECK(wf_find_path(query, map, &request, &info) < 0 && strstr(wf_last_error(), "zones") != NULL);
    reach.flags = 2;
    FAILS(wf_find_range(query, map, &reach, &(wf_range_info){.struct_size = sizeof(wf_range_info)}),
          WF_ERROR_INVALID_ARGUMENT, "flag");
    OK(wf_map_destroy(map));
}

static void blocked_corners(void) {
    wf_map map = open_map(9);
    wf_cell enemies[9];
    for (int32_t i = 0; i < 9; i++) enemies[i] = (wf_cell){i, 8 - i};
    wf_path_request request = {.struct_size = sizeof request, .start = {2, 2}, .goal = {6, 6},
                               .avoid = enemies, .avoid_count = 9};
    CHECK(path(map, &request).outcome == WF_OUTCOME_FOUND);
    request.flags = WF_PATH_BLOCK_CORNERS;
    CHECK(path(map, &request).outcome == WF_OUTCOME_UNREACHABLE);
    wf_range_request reach = {.struct_size = sizeof reach, .flags = WF_RANGE_BLOCK_CORNERS, .budget = INFINITY,
                              .avoid = enemies, .avoid_count = 9};
    CHECK(range(map, &reach) == 36);
    OK(wf_map_destroy(map));
}

int main(void) {
    OK(wf_query_create(&query));
    diagonal_costs();
    zones_and_allies();
    blocked_corners();
    OK(wf_query_destroy(query));
    return 0;
}
