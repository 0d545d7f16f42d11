// Goal sets, the nearest goals, tie breaks, and what a wide body reaches and feels.
#include "../c/check.h"

static wf_query query;
static wf_path_info info = {.struct_size = sizeof info};

static void a_set_is_kept_and_edited(void) {
    wf_map map = map_from_picture(".#..../.#..../......", WF_DIAGONALS_NEVER);
    wf_goal_set set;
    OK(wf_goal_set_create(&set));
    wf_path_request request = {.struct_size = sizeof request, .goal_set = set};
    OK(wf_find_path(query, map, &request, &info));
    CHECK(info.outcome == WF_OUTCOME_GOAL_BLOCKED);

    // The first is the nearest as the crow flies, and the last is off the map.
    const uint32_t ids[] = {70, 50, 90, 10};
    wf_goal goals[] = {{.target = {2, 0, 1, 1}}, {.target = {3, 2, 1, 1}}, {.target = {5, 0, 1, 1}}, {.target = {9, 9, 1, 1}}};
    OK(wf_goal_set_insert(set, ids, goals, COUNT_OF(ids)));
    OK(wf_find_path(query, map, &request, &info));
    CHECK(info.goal_index == 50 && info.cost == 5);

    wf_path_info infos[4];
    size_t count;
    OK(wf_find_nearest_goals(query, map, &request, COUNT_OF(infos), infos, sizeof *infos, &count));
    CHECK(count == 3 && infos[0].goal_index == 50 && infos[1].goal_index == 70 && infos[2].cost == 9);
    OK(wf_query_select(query, 1));
    OK(wf_query_cells(query, NULL, 0, &count));
    CHECK(count == 7);

    OK(wf_goal_set_remove(set, (uint32_t[]){50, 51}, 2));
    goals[0].target.x = 0, goals[1].max_range = -1;
    CHECK(wf_goal_set_insert(set, ids, goals, 2) == WF_ERROR_INVALID_ARGUMENT);
    uint32_t left[4];
    OK(wf_goal_set_get_ids(set, left, COUNT_OF(left), &count));
    CHECK(count == 3 && left[0] == 10 && left[1] == 70 && left[2] == 90);

    wf_path path;
    OK(wf_path_create(&path));
    wf_smooth_request smooth = {.struct_size = sizeof smooth, .start = {0.5f, 0.5f}, .goal_set = set};
    OK(wf_find_smooth_path(query, map, &smooth, path, &info));
    CHECK(info.goal_index == 70 && info.end.x == 2);
    request.goals = goals, request.goal_count = 1;
    FAILS(wf_find_path(query, map, &request, &info), WF_ERROR_INVALID_ARGUMENT, "both");
    OK(wf_path_destroy(path));
    OK(wf_goal_set_destroy(set));
    OK(wf_map_destroy(map));
}

static void ties(void) {
    wf_map map = map_from_picture("...../...../...../...../.....", WF_DIAGONALS_NEVER);
    wf_path_request request = {.struct_size = sizeof request, .goal = {4, 4}};
    OK(wf_find_path(query, map, &request, &info));
    wf_cell cells[9];
    size_t count;
    OK(wf_query_cells(query, cells, COUNT_OF(cells), &count));
    for (size_t index = 0; index < count; index++) CHECK(abs(cells[index].x - cells[index].y) <= 1);
    request.tie_break = WF_TIE_BREAK_FEWEST_TURNS;
    OK(wf_find_path(query, map, &request, &info));
    CHECK(info.cost == 8 && info.turning_point_count == 3);
    request.tie_break = 4;
    FAILS(wf_find_path(query, map, &request, &info), WF_ERROR_INVALID_ARGUMENT, "tie");
    request.struct_size = sizeof &request;
    FAILS(wf_find_path(query, map, &request, &info), WF_ERROR_INVALID_ARGUMENT, "struct_size");
    OK(wf_map_destroy(map));
}

static void wide_bodies(void) {
    wf_map map = map_from_picture("....../......", WF_DIAGONALS_STRICT);
    wf_profile_desc wide = {.struct_size = sizeof wide, .body_size = 2};
    OK(wf_map_set_profile(map, 1, &wide));
    wf_path_request request = {.struct_size = sizeof request, .profile = 1, .goal = {5, 1}};
    OK(wf_find_path(query, map, &request, &info));
    CHECK(info.outcome == WF_OUTCOME_FOUND && info.cost == 4 && info.end.x == 4 && info.end.y == 0);

    // The danger is under the lower half of the body, for two of its steps.
    OK(wf_influence_create(map, &request.influence));
    OK(wf_influence_fill(request.influence, &(wf_rect){3, 1, 1, 1}, 10));
    request.influence_scale = 1;
    OK(wf_find_path(query, map, &request, &info));
    CHECK(info.cost == 24);
    OK(wf_influence_destroy(request.influence));
    OK(wf_map_destroy(map));
}

static void a_partial_path_within_the_ceiling_is_given_when_avoided_cells_seal_the_goal(void) {
    wf_map map = map_from_picture("..9999999.", WF_DIAGONALS_STRICT);
    wf_path_request request = {.struct_size = sizeof request, .flags = WF_PATH_PARTIAL | WF_PATH_CEILING, .goal = {9, 0},
                               .ceiling = 5, .avoid = &(wf_cell){2, 0}, .avoid_count = 1};
    OK(wf_find_path(query, map, &request, &info));
    CHECK(info.outcome == WF_OUTCOME_PARTIAL && info.end.x == 1);
    OK(wf_map_destroy(map));
}

int main(void) {
    OK(wf_query_create(&query));
    a_set_is_kept_and_edited();
    ties();
    wide_bodies();
    a_partial_path_within_the_ceiling_is_given_when_avoided_cells_seal_the_goal();
    OK(wf_query_destroy(query));
    return 0;
}
