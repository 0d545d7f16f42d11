// Paths in the world: smoothing, curving and following them.
#include "../c/check.h"

static wf_query query;
static wf_path path;
static wf_follower follower;
static wf_path_info info = {.struct_size = sizeof info};
static wf_follower_info state = {.struct_size = sizeof state};

static wf_path_summary summary(void) {
    wf_path_summary result = {.struct_size = sizeof result};
    OK(wf_path_get_summary(path, &result));
    return result;
}

static wf_smooth_request between(float x, float y, float goal_x, float goal_y) {
    return (wf_smooth_request){.struct_size = sizeof(wf_smooth_request), .start = {x, y}, .goal = {goal_x, goal_y}};
}

static void smoothing(void) {
    wf_map map = map_from_picture("..#../..#../.....", WF_DIAGONALS_STRICT);
    wf_smooth_request request = between(0.25f, 0.5f, 4.75f, 0.5f);
    request.radius = 0.5f;
    FAILS(wf_path_set_from_query(path, query, map, 0, NULL, NULL), WF_ERROR_NO_RESULT, "no path");
    OK(wf_find_smooth_path(query, map, &request, path, &info));
    wf_point positions[8];
    size_t count;
    OK(wf_path_get_positions(path, positions, COUNT_OF(positions), &count));
    CHECK(info.outcome == WF_OUTCOME_FOUND && count == 4);
    CHECK(memcmp(positions, (wf_point[]){{0.25f, 0.5f}, {1.5f, 2.5f}, {3.5f, 2.5f}, {4.75f, 0.5f}}, 4 * sizeof *positions) == 0);
    double length = 2 + 2 * sqrt(1.25 * 1.25 + 4), cost;
    CHECK_NEAR(summary().length, length);
    CHECK(summary().radius == 0.5f && !summary().may_touch_corners && summary().link_count == 0);
    FAILS(wf_path_get_positions(path, positions, 3, &count), WF_ERROR_BUFFER_TOO_SMALL, "positions");
    CHECK(count == 4);

    OK(wf_path_set_from_query(path, query, map, 0, &request.start, &request.goal));
    CHECK(summary().length > length + 0.1);
    OK(wf_path_smooth(path, map, 0, 0.5f));
    OK(wf_path_check(path, map, 0, &count, &cost));
    CHECK(count == 4);
    CHECK_NEAR(cost, length);

    FAILS(wf_path_smooth(path, map, 0, NAN), WF_ERROR_INVALID_ARGUMENT, "radius");
    FAILS(wf_path_smooth(path, map, 0, -1), WF_ERROR_INVALID_ARGUMENT, "radius");
    FAILS(wf_path_smooth(path, map, 0, 0.6f), WF_ERROR_INVALID_ARGUMENT, "body_size");
    FAILS(wf_path_smooth(path, map, 64, 0), WF_ERROR_INVALID_ARGUMENT, "profile 64");
    FAILS(wf_path_set_from_query(path, query, map, 0, &(wf_point){NAN, 0}, NULL), WF_ERROR_INVALID_ARGUMENT, "start");
    FAILS(wf_path_check(path, map, 0, &count, NULL), WF_ERROR_NULL_POINTER, "cost");
    FAILS(wf_find_smooth_path(query, map, NULL, path, &info), WF_ERROR_NULL_POINTER, "request");
    request.goal.x = 9;
    FAILS(wf_find_smooth_path(query, map, &request, path, &info), WF_ERROR_OUT_OF_BOUNDS, "goal");
    request.start_floor = 1;
    FAILS(wf_find_smooth_path(query, map, &request, path, &info), WF_ERROR_INVALID_ARGUMENT, "floor 1");
    CHECK_NEAR(summary().length, length);

    OK(wf_map_set_cell(map, &(wf_cell){2, 2}, 0));
    OK(wf_path_check(path, map, 0, &count, &cost));
    CHECK(count == 2 && isinf(cost));
    request = between(0.5f, 0.5f, 4.5f, 0.5f);
    OK(wf_find_smooth_path(query, map, &request, path, &info));
    CHECK(info.outcome == WF_OUTCOME_UNREACHABLE && summary().point_count == 0);
    request.flags = WF_SMOOTH_PARTIAL;
    OK(wf_find_smooth_path(query, map, &request, path, &info));
    CHECK(info.outcome == WF_OUTCOME_PARTIAL && summary().length == 1);
    OK(wf_map_destroy(map));
}

static void curves(void) {
    wf_map map = map_from_picture("....../#####./......", WF_DIAGONALS_STRICT);
    wf_point corners[] = {{0.5f, 0.5f}, {5.5f, 0.5f}, {5.5f, 2.5f}, {0.5f, 2.5f}};
    wf_curve_desc curve = {.struct_size = sizeof curve};
    OK(wf_path_set_positions(path, 0, corners, COUNT_OF(corners)));
    OK(wf_path_curve_freely(path, &curve));
    CHECK(summary().point_count == 25 && summary().length > 12);

    OK(wf_path_set_positions(path, 0, corners, COUNT_OF(corners)));
    curve = (wf_curve_desc){.struct_size = sizeof curve, .spline = WF_SPLINE_UNIFORM, .spacing = 0.5f};
    OK(wf_path_curve(path, map, 0, 0.2f, &curve));
    CHECK(summary().point_count >= 25 && isfinite(summary().cost));

    FAILS(wf_path_curve(path, map, 0, NAN, &curve), WF_ERROR_INVALID_ARGUMENT, "radius");
    curve.spacing = NAN;
    FAILS(wf_path_curve(path, map, 0, 0, &curve), WF_ERROR_INVALID_ARGUMENT, "spacing");
    curve.spacing = -1;
    FAILS(wf_path_curve_freely(path, &curve), WF_ERROR_INVALID_ARGUMENT, "spacing");
    curve.spacing = 1e-20f;
    FAILS(wf_path_curve_freely(path, &curve), WF_ERROR_TOO_LARGE, "limit");
    curve.samples_per_segment = 2;
    FAILS(wf_path_curve_freely(path, &curve), WF_ERROR_INVALID_ARGUMENT, "both");
    curve = (wf_curve_desc){.struct_size = sizeof curve, .spline = 9};
    FAILS(wf_path_curve_freely(path, &curve), WF_ERROR_INVALID_ARGUMENT, "spline");

    FAILS(wf_path_set_positions(path, 0, &(wf_point){0, INFINITY}, 1), WF_ERROR_INVALID_ARGUMENT, "point 0");
    FAILS(wf_path_set_positions(path, 0, NULL, 1), WF_ERROR_NULL_POINTER, "positions");
    OK(wf_path_set_positions(path, 0, NULL, 0));
    OK(wf_path_smooth(path, map, 0, 0));
    OK(wf_path_curve(path, map, 0, 0, &(wf_curve_desc){.struct_size = sizeof curve}));
    CHECK(summary().point_count == 0);
    OK(wf_map_destroy(map));
}

static void moving(void) {
    wf_path_point points[] = {
        {.position = {0, 0}},
        {.position = {4, 0}},
        {.position = {9, 9}, .floor = 1, .via = WF_VIA_LINK, .link_user_id = 7},
        {.position = {9, 12}, .floor = 1},
    };
    wf_path_point read[4];
    wf_point position;
    size_t count;
    OK(wf_path_set_points(path, points, COUNT_OF(points)));
    points[2].via = 3;
    FAILS(wf_path_set_points(path, points, COUNT_OF(points)), WF_ERROR_INVALID_ARGUMENT, "point 2");
    points[2].via = WF_VIA_WALK;
    OK(wf_path_set_points(path, points, COUNT_OF(points)));
    CHECK(summary().link_count == 0);
    points[2].via = WF_VIA_LINK;
    OK(wf_path_set_points(path, points, COUNT_OF(points)));
    OK(wf_path_get_points(path, read, COUNT_OF(read), &count));
    CHECK(count == 4 && memcmp(read, points, sizeof points) == 0 && summary().link_count == 1);
    FAILS(wf_path_get_points(path, read, 1, &count), WF_ERROR_BUFFER_TOO_SMALL, "points");

    OK(wf_follower_get_info(follower, &state));
    CHECK(state.arrived);
    OK(wf_follower_set_path(follower, path));
    OK(wf_follower_move(follower, 1, &state));
    CHECK(state.position.x == 1 && state.distance_left == 6 && state.waypoint_index == 1 && state.waypoint_count == 3);
    OK(wf_follower_look_ahead(follower, 9, &position));
    CHECK(position.x == 4);
    FAILS(wf_follower_look_ahead(follower, -1, &position), WF_ERROR_INVALID_ARGUMENT, "distance");
    FAILS(wf_follower_move(follower, NAN, &state), WF_ERROR_INVALID_ARGUMENT, "distance");
    FAILS(wf_follower_get_info(follower, NULL), WF_ERROR_NULL_POINTER, "info");
    OK(wf_follower_move(follower, 9, &state));
    CHECK(state.at_link && state.waypoint.link_user_id == 7 && state.floor == 0);
    OK(wf_follower_advance(follower));
    OK(wf_follower_get_waypoints(follower, read, COUNT_OF(read), &count));
    CHECK(count == 1 && read[0].position.y == 12);
    FAILS(wf_follower_get_waypoints(follower, read, 1, NULL), WF_ERROR_NULL_POINTER, "count");

    wf_follower both[2] = {follower};
    wf_point positions[2];
    FAILS(wf_follower_move_each(both, (float[]){1, 1}, 2, positions), WF_ERROR_INVALID_HANDLE, "wf_follower");
    OK(wf_follower_create(&both[1]));
    OK(wf_follower_set_path(both[1], path));
    FAILS(wf_follower_move_each(both, (float[]){1, -1}, 2, positions), WF_ERROR_INVALID_ARGUMENT, "distance");
    OK(wf_follower_move_each(both, (float[]){1, 2}, 2, positions));
    CHECK(positions[0].y == 10 && positions[1].x == 2);
    OK(wf_follower_destroy(both[1]));
}

static void recovering(void) {
    wf_map map = map_from_picture("........./..###..../....#..../..###....", WF_DIAGONALS_STRICT);
    wf_smooth_request request = between(0.5f, 0.5f, 8.5f, 0.5f);
    uint32_t course, broken;
    size_t good;
    OK(wf_find_smooth_path(query, map, &request, path, &info));
    OK(wf_follower_set_path(follower, path));
    OK(wf_follower_reacquire(follower, query, map, 0, &(wf_point){1.5f, 0.7f}, &course));
    CHECK(course == WF_COURSE_DIRECT);
    OK(wf_follower_reacquire(follower, query, map, 0, &(wf_point){3.5f, 1.5f}, &course));
    CHECK(course == WF_COURSE_LOST);
    wf_point pocket = {3.5f, 2.5f}, nowhere = {NAN, 0};
    OK(wf_follower_reacquire(follower, query, map, 0, &pocket, &course));
    CHECK(course == WF_COURSE_DETOUR);
    FAILS(wf_follower_reacquire(follower, query, map, 0, &nowhere, &course), WF_ERROR_INVALID_ARGUMENT, "finite");
    FAILS(wf_follower_reacquire(follower, query, map, 3, &pocket, &course), WF_ERROR_INVALID_ARGUMENT, "floor 3");

    OK(wf_follower_check(follower, map, &good, &broken));
    CHECK(!broken && good == 3);
    OK(wf_map_set_cell(map, &(wf_cell){3, 0}, 0));
    OK(wf_follower_check(follower, map, &good, &broken));
    CHECK(broken && good == 2);
    FAILS(wf_follower_check(follower, map, &good, NULL), WF_ERROR_NULL_POINTER, "broken");
    OK(wf_follower_replan(follower, query, map, WF_MODE_FAST, 0, &pocket, &info));
    CHECK(info.outcome == WF_OUTCOME_UNREACHABLE);
    OK(wf_map_set_cell(map, &(wf_cell){4, 2}, 1));
    FAILS(wf_follower_replan(follower, query, map, 9, 0, &pocket, &info), WF_ERROR_INVALID_ARGUMENT, "mode");
    OK(wf_follower_replan(follower, query, map, WF_MODE_OPTIMAL, 0, &pocket, &info));
    OK(wf_follower_check(follower, map, &good, &broken));
    CHECK(info.outcome == WF_OUTCOME_FOUND && !broken);
    OK(wf_map_destroy(map));
}

static void level_of_detail(void) {
    wf_map map;
    OK(wf_map_create(&(wf_map_desc){.struct_size = sizeof(wf_map_desc), .width = 100, .height = 8}, &map));
    wf_smooth_request request = between(0.5f, 0.5f, 99.5f, 7.5f);
    uint32_t found, refined;
    OK(wf_path_find_coarse(path, map, &request, &found));
    OK(wf_follower_set_path(follower, path));
    OK(wf_follower_move(follower, 5, &state));
    CHECK(found && state.position.x == 0.5f && state.waypoint.via == WF_VIA_UNREFINED);
    FAILS(wf_follower_refine(follower, query, map, NAN, &refined), WF_ERROR_INVALID_ARGUMENT, "distance");
    for (int frame = 0; frame < 22; frame++) {
        OK(wf_follower_refine(follower, query, map, 5, &refined));
        OK(wf_follower_move(follower, 5, &state));
        CHECK(refined);
    }
    CHECK(state.arrived && state.position.x == 99.5f);
    OK(wf_map_fill_terrain(map, &(wf_rect){50, 0, 1, 8}, 0));
    OK(wf_path_find_coarse(path, map, &request, &found));
    CHECK(!found && summary().point_count == 0);
    request.mode = WF_MODE_OPTIMAL;
    request.flags = WF_SMOOTH_PARTIAL;
    OK(wf_find_coarse_path(query, map, &request, path, &info));
    CHECK(info.outcome == WF_OUTCOME_PARTIAL && info.end.x == 49 && summary().point_count > 2);
    OK(wf_map_destroy(map));
}

int main(void) {
    FAILS(wf_path_create(NULL), WF_ERROR_NULL_POINTER, "path");
    FAILS(wf_follower_create(NULL), WF_ERROR_NULL_POINTER, "follower");
    OK(wf_query_create(&query));
    OK(wf_path_create(&path));
    OK(wf_follower_create(&follower));
    smoothing();
    curves();
    moving();
    recovering();
    level_of_detail();
    FAILS(wf_follower_advance((wf_follower){path.id}), WF_ERROR_INVALID_HANDLE, "wf_follower");
    OK(wf_path_destroy(path));
    FAILS(wf_follower_set_path(follower, path), WF_ERROR_INVALID_HANDLE, "wf_path");
    FAILS(wf_path_destroy(path), WF_ERROR_INVALID_HANDLE, "wf_path");
    OK(wf_follower_destroy(follower));
    FAILS(wf_follower_destroy(follower), WF_ERROR_INVALID_HANDLE, "wf_follower");
    OK(wf_query_destroy(query));
    return 0;
}
