// The parts of the golden scene that ask about paths, regions, sight, graphs and meshes.
#ifndef WAYFIELD_GOLDEN_SEARCHES_H
#define WAYFIELD_GOLDEN_SEARCHES_H

#include "world.h"

static wf_path_request request_for(const scene *s, uint32_t profile, uint32_t mode, uint32_t key) {
    return (wf_path_request){.struct_size = sizeof(wf_path_request), .mode = mode, .profile = profile,
                             .start = open_cell(s, profile, key), .goal = open_cell(s, profile, key + 1000)};
}

static wf_path_info ask(scene *s, const wf_path_request *request) {
    wf_path_info info = {.struct_size = sizeof info};
    // The cache then gives the answer that counts.
    if (s->manner.distracted) OK(wf_find_path(s->query, s->map, request, &info));
    OK(wf_find_path(s->query, s->map, request, &info));
    note_cells(s, info);
    return info;
}

static void ask_many(scene *s, uint32_t profile, uint32_t mode, uint32_t count) {
    uint32_t found = 0;
    for (uint32_t key = 0; key < count; key++) {
        wf_path_request request = request_for(s, profile, mode, 50 * profile + key);
        found += ask(s, &request).outcome == WF_OUTCOME_FOUND;
    }
    REQUIRE(2 * found > count);
}

static void play_fast_paths(scene *s) {
    ask_many(s, WALKER, WF_MODE_FAST, 16);
    wf_path_request request = request_for(s, WALKER, WF_MODE_FAST, 60);
    wf_path_info info = {.struct_size = sizeof info};
    OK(wf_query_estimate_path(s->query, s->map, &request, &info));
    note_answer(s, info);
    request.goal = link_exit(0);
    REQUIRE(ask(s, &request).link_count > 0);
}

static void play_optimal_paths(scene *s) {
    ask_many(s, WALKER, WF_MODE_OPTIMAL, 4);
    wf_goal goals[] = {{.target = {40, 40, 3, 2}, .min_range = 2.5f, .max_range = 4.3f},
                       {.target = {0, 60, 40, 40}, .tags = TAG_STORE}};
    wf_path_request request = request_for(s, WALKER, WF_MODE_OPTIMAL, 61);
    request.goals = goals;
    request.goal_count = COUNT_OF(goals);
    ask(s, &request);

    request = request_for(s, WALKER, WF_MODE_OPTIMAL, 62);
    request.flags = WF_PATH_PARTIAL;
    request.trial_walls = &(wf_rect){request.goal.x, request.goal.y, 1, 1};
    request.trial_wall_count = 1;
    REQUIRE(ask(s, &request).outcome == WF_OUTCOME_PARTIAL);

    wf_range_request range = {.struct_size = sizeof range, .start = open_cell(s, WALKER, 63), .budget = 11.3};
    wf_range_info reach = {.struct_size = sizeof reach};
    OK(wf_find_range(s->query, s->map, &range, &reach));
    NOTE_LIST(wf_range_cell, wf_query_range, s->query);
}

static void play_edits(scene *s) {
    make_edits(s, turn_obstacle, 5);
    note_content(s);
    ask_many(s, WALKER, WF_MODE_FAST, 8);
}

static void play_batches(scene *s) {
    enum { COUNT = 16 };
    wf_path_request requests[COUNT];
    wf_path_info infos[COUNT];
    wf_status statuses[COUNT];
    for (uint32_t at = 0; at < COUNT; at++) requests[at] = request_for(s, WALKER, at % 8 == 0, 70 + at);
    OK(wf_find_paths(s->query, s->map, requests, COUNT, sizeof *requests, infos, sizeof *infos, statuses));
    for (size_t at = 0; at < COUNT; at++) {
        OK(wf_query_select(s->query, at));
        note_cells(s, infos[at]);
    }

    wf_job jobs[4];
    for (size_t at = 0; at < COUNT_OF(jobs); at++) {
        OK(wf_job_begin_path(s->map, &requests[at], &jobs[at]));
        OK(wf_pool_submit(jobs[at], (int32_t)at));
    }
    for (size_t at = 0; at < COUNT_OF(jobs); at++) {
        wf_job_info job = {.struct_size = sizeof job};
        if (s->manner.distracted) OK(wf_job_advance(jobs[at], 100, &job));
        OK(wf_job_advance(jobs[at], WF_WORK_UNLIMITED, &job));
        OK(wf_job_read_path(jobs[at], s->query, &infos[at]));
        note_cells(s, infos[at]);
        OK(wf_job_destroy(jobs[at]));
    }
}

// Each profile has indexes of its own, so this map is small.
static void play_profiles(scene *s) {
    start_map(s, (wf_rect){-8, -8, 40, 32}, WF_TILING_SQUARE, 0);
    make_edits(s, set_profile, PROFILE_COUNT - 1);
    make_edits(s, shape_ground, block_count(s));
    for (uint32_t profile = CART; profile < PROFILE_COUNT; profile++) {
        ask_many(s, profile, WF_MODE_FAST, 8);
        ask_many(s, profile, WF_MODE_OPTIMAL, 4);
    }
}

static void play_regions(scene *s) {
    wf_rect bounds = bounds_of(s);
    wf_cell from = open_cell(s, CLIMBER, 90), drawn[16];
    uint32_t found, reachable[COUNT_OF(drawn)];
    NOTE_ARRAY(uint32_t, bounds.width * bounds.height, wf_map_cell_regions, s->map, CLIMBER, &bounds);
    NOTE_ARRAY(uint8_t, bounds.width * bounds.height, wf_map_cell_clearances, s->map, WALKER, &bounds);
    NOTE_LIST(wf_cell, wf_map_flood_fill, s->map, CLIMBER, &from, &bounds);
    OK(wf_map_random_reachable_cells(s->map, CLIMBER, &from, NULL, 0x123456789u, COUNT_OF(drawn), drawn, &found));
    REQUIRE(found);
    NOTE(drawn);
    OK(wf_map_are_reachable(s->map, CART, drawn, drawn, COUNT_OF(drawn), reachable));
    NOTE(reachable);
}

static void play_sight(scene *s) {
    for (uint32_t key = 0; key < 32; key++) {
        wf_point from = open_point(s, 200 + key), to = open_point(s, 300 + key);
        wf_ray_hit hit;
        uint32_t clear;
        OK(wf_map_cast_ray(s->map, key % PROFILE_COUNT, 0, &from, &to, &hit));
        NOTE(hit);
        OK(wf_map_sees_point(s->map, WALKER, 0, &from, &hit.point, &clear));
        NOTE(clear);
    }
}

// An isometric map of plain walls, where optimal mode jumps and a mesh can be made.
static void play_meshes(scene *s) {
    wf_rect bounds = {0, 0, 40, 32};
    start_map(s, bounds, WF_TILING_SQUARE, WF_MAP_ISOMETRIC);
    make_edits(s, build_wall, block_count(s));
    ask_many(s, WALKER, WF_MODE_OPTIMAL, 8);
    ask_many(s, WALKER, WF_MODE_FAST, 8);
    NOTE_LIST(wf_choke_point, wf_map_choke_points, s->map, WALKER, 4.5f);
    NOTE_LIST(wf_mesh_side, wf_map_mesh_sides, s->map, WALKER, &bounds);
    for (uint32_t key = 0; key < 12; key++) {
        wf_mesh_request request = {.struct_size = sizeof request, .start = open_point(s, 400 + key),
                                   .goal = centre_of(s, open_cell(s, WALKER, 450 + key))};
        wf_path_info info = {.struct_size = sizeof info};
        OK(wf_find_mesh_path(s->query, s->map, &request, &info));
        note_answer(s, info);
        if (info.outcome == WF_OUTCOME_FOUND) NOTE_LIST(wf_point, wf_query_positions, s->query);
    }
}

static void play_graphs(scene *s) {
    wf_graph graph;
    wf_cell seed = open_cell(s, WALKER, 500);
    OK(wf_graph_create_from_map(s->map, WALKER, &seed, 8, &graph));
    NOTE_LIST(uint8_t, wf_graph_save, graph);
    if (s->manner.distracted) OK(wf_graph_build_table(graph));
    for (uint32_t algorithm = 0; algorithm <= WF_ALGORITHM_BIDIRECTIONAL; algorithm++) {
        wf_graph_request request = {.struct_size = sizeof request, .map = s->map,
                                    .flags = WF_GRAPH_PATH_FROM_POSITION | WF_GRAPH_PATH_TO_POSITION,
                                    .start_position = centre_of(s, seed), .goal_position = open_point(s, 510 + algorithm)};
        request.algorithm = algorithm;
        request.weight = algorithm == WF_ALGORITHM_WEIGHTED_ASTAR ? 1.7 : 0;
        request.work_limit = algorithm ? 3000 : 0;
        wf_path_info info = {.struct_size = sizeof info};
        OK(wf_find_graph_path(s->query, graph, &request, &info));
        note_answer(s, info);
        if (info.outcome == WF_OUTCOME_FOUND) NOTE_LIST(uint32_t, wf_query_nodes, s->query);

        wf_path_request on_map = request_for(s, WALKER, WF_MODE_OPTIMAL, 520 + algorithm);
        on_map.algorithm = algorithm;
        on_map.weight = request.weight;
        on_map.work_limit = request.work_limit;
        OK(wf_find_path(s->query, s->map, &on_map, &info));
        note_cells(s, info);
    }
    OK(wf_graph_destroy(graph));
}

static void play_visibility(scene *s) {
    static const wf_point corners[] = {{1.1f, 1.3f}, {6.7f, 0.9f}, {3.3f, 3.1f}, {5.9f, 7.7f}, {8.1f, 4.3f}, {11.3f, 6.1f}, {7.9f, 9.7f}};
    static const uint32_t sizes[] = {4, 3};
    wf_graph graphs[2];
    OK(wf_graph_create_visibility_from_map(s->map, WALKER, 0, &graphs[0]));
    OK(wf_graph_create_visibility_from_polygons(corners, COUNT_OF(corners), sizes, COUNT_OF(sizes), 0.3f, &graphs[1]));
    for (uint32_t at = 0; at < COUNT_OF(graphs); at++) {
        wf_graph_request request = {.struct_size = sizeof request,
                                    .flags = WF_GRAPH_PATH_FROM_POSITION | WF_GRAPH_PATH_TO_POSITION,
                                    .start_position = at ? (wf_point){0, 0} : centre_of(s, open_cell(s, WALKER, 540)),
                                    .goal_position = at ? (wf_point){12, 9} : centre_of(s, open_cell(s, WALKER, 541))};
        wf_path_info info = {.struct_size = sizeof info};
        OK(wf_find_graph_path(s->query, graphs[at], &request, &info));
        note_answer(s, info);
        NOTE_LIST(wf_point, wf_query_positions, s->query);
        NOTE_LIST(wf_graph_edge, wf_graph_get_edges, graphs[at]);
        OK(wf_graph_destroy(graphs[at]));
    }
}

#endif
