// A game that was written for the first release. It is built on each frozen header and run with today's library.
// Each value follows from that header's words, so this file is never changed to suit the library.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wayfield.h"

#define CHECK(condition) check((condition), #condition, __LINE__)
#define OK(call) CHECK((call) == WF_OK)
#define NEAR(value, expected) (fabs((double)(value) - (double)(expected)) < 1e-3)
#define IS(pair, first, second) ((pair).x == (first) && (pair).y == (second))
#define NEW(type, ...) ((type){.struct_size = sizeof(type), __VA_ARGS__})

static void check(int holds, const char *condition, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s\n  last error: %s\n", __FILE__, line, condition, wf_last_error());
    exit(1);
}

// With four neighbours the one cheapest way from START to GOAL goes round the wall, and costs 8.
static const char HORSESHOE[] = ".###.\n.###.\n.....\n";
static const wf_cell START = {0, 0}, GOAL = {4, 0};
static const wf_point FROM = {0.5f, 0.5f}, TO = {4.5f, 0.5f};
static const wf_rect ALL = {0, 0, 5, 3}, BOTTOM = {2, 2, 1, 1};

static wf_query query;
static wf_path_info info = {.struct_size = sizeof info};
static size_t count;

static wf_map horseshoe(uint32_t diagonals) {
    wf_map map;
    OK(wf_map_create_from_rows(&NEW(wf_map_desc, .diagonals = diagonals), HORSESHOE, strlen(HORSESHOE), NULL, 0, &map));
    return map;
}

static double cost_of(wf_map map, wf_path_request request) {
    OK(wf_find_path(query, map, &request, &info));
    return info.cost;
}

static double cost_across(wf_map map, uint32_t profile) {
    return cost_of(map, NEW(wf_path_request, .start = START, .goal = GOAL, .profile = profile));
}

static void errors(wf_map map) {
    CHECK(wf_version() >= WF_VERSION && strcmp(wf_status_name(WF_ERROR_BUSY), "WF_ERROR_BUSY") == 0);
    CHECK(wf_map_refresh((wf_map){0}) == WF_ERROR_INVALID_HANDLE && *wf_last_error() != 0);
    CHECK(wf_map_set_cell(map, NULL, 1) == WF_ERROR_NULL_POINTER);
    CHECK(wf_map_set_cell(map, &(wf_cell){5, 0}, 1) == WF_ERROR_OUT_OF_BOUNDS);
    CHECK(wf_find_path(query, map, &(wf_path_request){0}, &info) == WF_ERROR_INVALID_ARGUMENT);
    CHECK(cost_across(map, 0) == 8);
    CHECK(wf_query_cells(query, &(wf_cell){0}, 1, &count) == WF_ERROR_BUFFER_TOO_SMALL && count == 9);
}

static void placement(wf_map map) {
    wf_map_info about = {.struct_size = sizeof about};
    uint32_t floor;
    wf_point point;
    wf_cell cell;
    OK(wf_map_set_layout(map, 0, &NEW(wf_layout, .world_origin = {10, 20}, .cell_width = 2)));
    OK(wf_map_cell_to_world(map, &GOAL, &point));
    OK(wf_map_world_to_cell(map, 0, &(wf_point){9, 25}, &cell));
    CHECK(IS(point, 19, 21) && IS(cell, -1, 2));
    OK(wf_map_add_floor(map, &(wf_rect){4, 0, 1, 3}, &NEW(wf_layout, .flags = 0), &floor));
    OK(wf_map_get_info(map, &about));
    CHECK(floor == 1 && about.floor_count == 2 && about.bounds.width == 5 && about.tiling == WF_TILING_SQUARE);
    CHECK(isinf(cost_across(map, 0)) && info.outcome == WF_OUTCOME_UNREACHABLE);

    wf_link link;
    wf_path_link taken;
    OK(wf_map_add_link(map, &NEW(wf_link_desc, .from = {0, 1}, .to = GOAL, .cost = 2.5, .user_id = 7), &link));
    CHECK(cost_across(map, 0) == 3.5);
    OK(wf_query_links(query, &taken, 1, &count));
    CHECK(taken.user_id == 7 && taken.index == 1 && taken.to_floor == 1);
    OK(wf_map_set_link_enabled(map, link, 0));
    CHECK(isinf(cost_across(map, 0)));

    wf_map hexes;
    OK(wf_map_create(&NEW(wf_map_desc, .width = 5, .height = 5, .tiling = WF_TILING_HEX_ODD_ROWS), &hexes));
    CHECK(cost_of(hexes, NEW(wf_path_request, .goal = {2, 4})) == 4);
    OK(wf_map_destroy(hexes));
}

static void profiles_and_obstacles(wf_map map) {
    OK(wf_map_set_profile(map, 1, &NEW(wf_profile_desc, .flags = WF_PROFILE_LIMIT_STEP_UP, .costs = {[0] = 1.5f})));
    CHECK(cost_across(map, 1) == 5.5);
    OK(wf_map_fill_heights(map, &(wf_rect){4, 0, 1, 1}, 3));
    CHECK(isinf(cost_across(map, 1)) && cost_across(map, 0) == 8);
    OK(wf_map_set_edge(map, &START, &(wf_cell){0, 1}, WF_EDGE_BACKWARD));
    CHECK(isinf(cost_across(map, 0)) && cost_of(map, NEW(wf_path_request, .start = GOAL, .goal = START)) == 8);
    OK(wf_map_set_edge(map, &START, &(wf_cell){0, 1}, WF_EDGE_OPEN));

    wf_obstacle mud;
    wf_shape disc = NEW(wf_shape, .kind = WF_SHAPE_CIRCLE, .pose = {.position = {2.5f, 2.5f}}, .radius = 0.25f);
    OK(wf_map_add_obstacle(map, &disc, &NEW(wf_obstacle_desc, .added_cost = 3), &mud));
    CHECK(cost_across(map, 0) == 11);
    OK(wf_map_move_obstacle(map, mud, &(wf_pose){.position = {2, 2.5f}}));
    CHECK(cost_across(map, 0) == 14);
    OK(wf_map_remove_obstacle(map, mud));
    OK(wf_map_paint_terrain(map, &disc, 2));
    CHECK(cost_across(map, 0) == 9);

    wf_task_grid grid;
    wf_task_grid_info tiles = {.struct_size = sizeof tiles};
    wf_cell place;
    uint32_t found;
    OK(wf_map_add_task_grid(map, &NEW(wf_task_grid_desc, .user_id = 4), &grid));
    OK(wf_map_get_task_grid_info(map, grid, &tiles));
    wf_footprint house = NEW(wf_footprint, .flags = WF_FOOTPRINT_OPEN_GROUND, .width = 2);
    OK(wf_map_nearest_place(map, grid, &house, &START, 9, &place, &found));
    CHECK(tiles.user_id == 4 && tiles.tile_size == 1 && found && IS(place, 0, 2));
}

static void groups_and_saves(wf_map map) {
    uint64_t before, after;
    OK(wf_map_content_hash(map, &before));
    OK(wf_map_begin_group(map));
    OK(wf_map_set_terrain(map, &BOTTOM, &(uint8_t){5}, 1));
    CHECK(cost_across(map, 0) == 8);
    OK(wf_map_commit_group(map));
    OK(wf_map_content_hash(map, &after));
    CHECK(cost_across(map, 0) == 12 && before != after);

    uint8_t file[4096];
    wf_map copy;
    OK(wf_map_save(map, file, sizeof file, &count));
    CHECK(wf_map_load(file, count - 1, 0, &copy) == WF_ERROR_TRUNCATED);
    OK(wf_map_load(file, count, 0, &copy));
    OK(wf_map_content_hash(copy, &before));
    CHECK(before == after && cost_across(copy, 0) == 12);
    wf_memory_info memory = {.struct_size = sizeof memory};
    OK(wf_map_get_memory_info(copy, &memory));
    CHECK(memory.cells > 0 && memory.total >= memory.cells && memory.budget == 0);
    CHECK(wf_map_set_memory_budget(copy, 1) == WF_ERROR_OVER_BUDGET);
    OK(wf_map_destroy(copy));
}

static void paths_of_cells(wf_map map) {
    wf_cell cells[9];
    CHECK(cost_of(map, NEW(wf_path_request, .goal = GOAL, .mode = WF_MODE_OPTIMAL)) == 8);
    CHECK(info.outcome == WF_OUTCOME_FOUND && info.cell_count == 9 && IS(info.end, 4, 0));
    OK(wf_query_turning_points(query, cells, 9, &count));
    CHECK(count == 4 && IS(cells[1], 0, 2) && IS(cells[2], 4, 2));
    wf_goal goals[] = {{.target = {4, 0, 1, 1}}, {.target = {2, 1, 1, 1}, .min_range = 1, .max_range = 1}};
    CHECK(cost_of(map, NEW(wf_path_request, .goals = goals, .goal_count = 2)) == 4 && info.goal_index == 1);
    cost_of(map, NEW(wf_path_request, .flags = WF_PATH_CEILING, .goal = GOAL, .ceiling = 7));
    CHECK(info.outcome == WF_OUTCOME_OVER_CEILING);
    cost_of(map, NEW(wf_path_request, .flags = WF_PATH_PARTIAL, .goal = GOAL, .trial_walls = &BOTTOM, .trial_wall_count = 1));
    CHECK(info.outcome == WF_OUTCOME_PARTIAL && IS(info.end, 1, 2));
    CHECK(cost_of(map, NEW(wf_path_request, .flags = WF_PATH_RECORD_VISITED, .goal = GOAL, .algorithm = WF_ALGORITHM_DIJKSTRA)) == 8);
    OK(wf_query_visited_cells(query, cells, 9, &count));
    CHECK(count >= 8 && IS(cells[1], 0, 1));
    OK(wf_query_estimate_path(query, map, &NEW(wf_path_request, .goal = GOAL), &info));
    CHECK(info.outcome == WF_OUTCOME_FOUND && info.cost >= 8);

    wf_path_request batch[] = {NEW(wf_path_request, .goal = {9, 9}), NEW(wf_path_request, .goal = {0, 2})};
    wf_path_info infos[2];
    wf_status statuses[2];
    OK(wf_find_paths(query, map, batch, 2, sizeof *batch, infos, sizeof *infos, statuses));
    OK(wf_query_select(query, 1));
    OK(wf_query_cells(query, cells, 9, &count));
    CHECK(statuses[0] == WF_ERROR_OUT_OF_BOUNDS && statuses[1] == WF_OK && infos[1].cost == 2 && count == 3);

    wf_range_info range = {.struct_size = sizeof range};
    wf_range_cell reached[4];
    OK(wf_find_range(query, map, &NEW(wf_range_request, .start = START, .budget = 3), &range));
    OK(wf_query_range(query, reached, 4, &count));
    CHECK(range.cell_count == 4 && IS(reached[3].cell, 1, 2) && reached[3].cost == 3);
}

static void questions(wf_map map) {
    uint32_t yes, steps[15];
    wf_cell cell;
    wf_ray_hit hit;
    wf_neighbour moves[8];
    OK(wf_map_is_reachable(map, 0, &START, &GOAL, &yes));
    OK(wf_map_flood_fill(map, 0, &START, NULL, NULL, 0, &count));
    CHECK(yes && count == 9);
    OK(wf_map_nearest_open_cell(map, 0, 0, &(wf_cell){3, 0}, NULL, &cell, &yes));
    CHECK(yes && IS(cell, 4, 0));
    OK(wf_map_random_reachable_cells(map, 0, &START, &BOTTOM, 1, 1, &cell, &yes));
    CHECK(yes && IS(cell, 2, 2));
    OK(wf_map_sees_cell(map, 0, &START, &GOAL, &yes));
    OK(wf_map_cast_ray(map, 0, 0, &FROM, &TO, &hit));
    CHECK(!yes && hit.hit && NEAR(hit.distance, 0.5) && IS(hit.cell, 1, 0) && IS(hit.normal, -1, 0));
    OK(wf_map_neighbours(map, 0, &START, moves, 8, &count));
    CHECK(count == 1 && IS(moves[0].cell, 0, 1) && moves[0].cost == 1);
    OK(wf_map_step_counts(map, 0, &GOAL, 1, steps, 15));
    CHECK(steps[0] == 8 && steps[1] == WF_NO_STEPS);
}

static void influence_and_fields(wf_map map) {
    wf_influence danger;
    float values[15];
    OK(wf_influence_create(map, &danger));
    OK(wf_influence_stamp(danger, map, 0, WF_FALLOFF_LINEAR, WF_BLEND_ADD, &(wf_influence_source){{2, 2}, 2, 2}, 1));
    OK(wf_influence_get_values(danger, &ALL, values, 15));
    CHECK(values[10] == 0 && values[11] == 1 && values[12] == 2);
    CHECK(cost_of(map, NEW(wf_path_request, .goal = GOAL, .influence = danger, .influence_scale = 2)) == 16);

    wf_field field;
    wf_field_info about = {.struct_size = sizeof about};
    wf_flow_sample sample;
    wf_cell next;
    OK(wf_field_create(map, &NEW(wf_field_desc, .goals = &GOAL, .goal_count = 1, .goal_costs = &(float){1}), &field));
    OK(wf_field_costs(field, values, 15));
    OK(wf_field_next(field, &START, &next));
    OK(wf_field_get_info(field, &about));
    CHECK(values[0] == 9 && isinf(values[1]) && IS(next, 0, 1) && about.bounds.height == 3);
    OK(wf_field_set_influence(field, map, danger, 1));
    OK(wf_field_sample(field, 0, &FROM, &sample));
    CHECK(sample.advice == WF_ADVICE_MOVE && sample.cost == 13 && sample.direction.y > 0.5f);

    wf_field_cache cache;
    wf_field_cache_info kept = {.struct_size = sizeof kept};
    OK(wf_field_cache_create(1 << 24, &cache));
    OK(wf_field_cache_samples(cache, map, &NEW(wf_field_key, .goal = {.target = BOTTOM}), 0, &FROM, 1, &sample));
    OK(wf_field_cache_get_info(cache, &kept));
    CHECK(sample.cost == 4 && kept.field_count == 1 && kept.misses == 1);

    OK(wf_map_fill_terrain(map, &BOTTOM, 0));
    OK(wf_field_update(field, map));
    OK(wf_field_sample(field, 0, &FROM, &sample));
    CHECK(sample.advice == WF_ADVICE_UNREACHABLE);
}

// The shortest way at any angle touches two corners of the wall.
static double shortest(void) { return 3 + 2 * sqrt(2.5); }

static void paths_in_the_world(wf_map map) {
    wf_path path;
    wf_path_summary summary = {.struct_size = sizeof summary};
    double cost;
    OK(wf_path_create(&path));
    OK(wf_find_smooth_path(query, map, &NEW(wf_smooth_request, .start = FROM, .goal = TO), path, &info));
    OK(wf_path_get_summary(path, &summary));
    CHECK(summary.length >= shortest() && summary.length < 8);
    OK(wf_path_curve(path, map, 0, 0, &NEW(wf_curve_desc, .samples_per_segment = 4)));
    OK(wf_path_check(path, map, 0, &count, &cost));
    CHECK(count >= summary.point_count && cost >= shortest() && cost < 9);

    wf_follower follower;
    wf_follower_info place = {.struct_size = sizeof place};
    uint32_t broken;
    OK(wf_path_set_positions(path, 0, (wf_point[]){FROM, {0.5f, 2.5f}, {4.5f, 2.5f}, TO}, 4));
    OK(wf_follower_create(&follower));
    OK(wf_follower_set_path(follower, path));
    OK(wf_follower_move(follower, 2.25f, &place));
    CHECK(IS(place.position, 0.75f, 2.5f) && place.waypoint_index == 2 && place.distance_left == 5.75 && !place.arrived);
    OK(wf_map_fill_terrain(map, &BOTTOM, 0));
    OK(wf_follower_check(follower, map, &count, &broken));
    OK(wf_follower_replan(follower, query, map, WF_MODE_FAST, 0, &place.position, &info));
    CHECK(broken && count == 0 && info.outcome == WF_OUTCOME_UNREACHABLE);
}

static void crowds(wf_map map) {
    wf_crowd crowd;
    wf_agent agents[2];
    wf_agent_info about = {.struct_size = sizeof about};
    wf_point positions[2];
    wf_agent_desc descs[] = {NEW(wf_agent_desc, .position = FROM, .radius = 0.2f, .max_speed = 2),
                             NEW(wf_agent_desc, .position = {0.5f, 2.5f})};
    OK(wf_crowd_create(&NEW(wf_crowd_desc, .mode = WF_MODE_OPTIMAL), &crowd));
    OK(wf_crowd_add_agents(crowd, map, descs, 2, sizeof *descs, agents));
    OK(wf_crowd_order(crowd, map, agents, 1, &NEW(wf_order, .kind = WF_ORDER_GO_TO, .target = TO)));
    for (int step = 0; step < 100; step++) OK(wf_crowd_step(crowd, map, 0.1f));
    OK(wf_crowd_get_agent_info(crowd, agents[0], &about));
    OK(wf_crowd_get_positions(crowd, positions, 2, &count));
    CHECK(about.state == WF_AGENT_STATE_ARRIVED && about.max_speed == 2 && IS(positions[1], 0.5f, 2.5f));
    CHECK(fabsf(positions[0].x - TO.x) < 0.25f && fabsf(positions[0].y - TO.y) < 0.25f);
}

static void graphs_and_meshes(wf_map map) {
    wf_graph graph;
    wf_graph_info about = {.struct_size = sizeof about};
    wf_graph_node nodes[] = {{.id = 0}, {.id = 1, .position = {3, 4}}, {.id = 5, .position = {6, 0}, .tags = 2}};
    wf_graph_edge edges[] = {{.from = 0, .to = 1, .flags = WF_GRAPH_EDGE_TWO_WAY}, {.from = 1, .to = 5},
                             {.from = 0, .to = 5, .flags = WF_GRAPH_EDGE_COST, .cost = 11}};
    uint32_t ids[3];
    OK(wf_graph_create(&graph));
    OK(wf_graph_set_nodes(graph, nodes, 3));
    OK(wf_graph_set_edges(graph, edges, 3));
    OK(wf_graph_get_info(graph, &about));
    OK(wf_find_graph_path(query, graph, &NEW(wf_graph_request, .goal_tags = 2), &info));
    OK(wf_query_nodes(query, ids, 3, &count));
    CHECK(about.edge_count == 4 && info.cost == 10 && ids[1] == 1 && ids[2] == 5);
    OK(wf_graph_nearest_nodes(graph, &NEW(wf_node_filter, .tags = 2), 0, &FROM, 1, ids));
    CHECK(ids[0] == 5);

    wf_map open = horseshoe(WF_DIAGONALS_STRICT);
    uint32_t ends = WF_GRAPH_PATH_FROM_POSITION | WF_GRAPH_PATH_TO_POSITION;
    OK(wf_graph_create_visibility_from_map(open, 0, 0, &graph));
    OK(wf_find_graph_path(query, graph, &NEW(wf_graph_request, .flags = ends, .start_position = FROM, .goal_position = TO), &info));
    CHECK(NEAR(info.cost, shortest()));
    OK(wf_find_mesh_path(query, open, &NEW(wf_mesh_request, .start = FROM, .goal = TO), &info));
    CHECK(NEAR(info.cost, shortest()));
    OK(wf_graph_create_from_map(map, 0, &START, 1, &graph));
    OK(wf_graph_get_info(graph, &about));
    CHECK(about.node_count >= 2 && about.node_count <= 9);
}

static void jobs(wf_map map) {
    wf_job job, ended;
    wf_job_info progress = {.struct_size = sizeof progress};
    OK(wf_job_begin_path(map, &NEW(wf_path_request, .goal = GOAL), &job));
    OK(wf_map_fill_terrain(map, &BOTTOM, 0));
    do OK(wf_job_advance(job, 10, &progress));
    while (progress.state == WF_JOB_STATE_RUNNING);
    OK(wf_job_read_path(job, query, &info));
    CHECK(progress.state == WF_JOB_STATE_DONE && progress.progress == 1 && info.cost == 8);

    OK(wf_job_begin_index(map, 0, WF_MODE_OPTIMAL, &job));
    OK(wf_pool_submit(job, 0));
    OK(wf_pool_advance(WF_WORK_UNLIMITED, &count));
    OK(wf_pool_poll(&ended, 1, &count));
    CHECK(count == 1 && ended.id == job.id);
    OK(wf_pool_set_workers(1));
    CHECK(wf_pool_get_workers() == 1);
}

// Each scene has a fresh map and query. A shutdown frees whatever it leaves.
int main(void) {
    void (*scenes[])(wf_map) = {errors, placement, profiles_and_obstacles, groups_and_saves, paths_of_cells, questions,
                                influence_and_fields, paths_in_the_world, crowds, graphs_and_meshes, jobs};
    for (size_t scene = 0; scene < sizeof scenes / sizeof *scenes; scene++) {
        OK(wf_query_create(&query));
        scenes[scene](horseshoe(WF_DIAGONALS_NEVER));
        OK(wf_shutdown());
        CHECK(wf_query_destroy(query) == WF_ERROR_INVALID_HANDLE);
    }
    return 0;
}
