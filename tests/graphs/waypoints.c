// Waypoint graphs and the classic searches through the C ABI.
#include "../c/check.h"

static wf_query query;
static wf_path_info info = {.struct_size = sizeof info};

static int path_is(const uint32_t *expected, size_t expected_count) {
    uint32_t ids[8];
    size_t count;
    OK(wf_query_nodes(query, ids, COUNT_OF(ids), &count));
    return count == expected_count && memcmp(ids, expected, count * sizeof *ids) == 0;
}

// A square of side 4 whose way round by node 1 is costly, with a link on to a node that has no position.
static wf_graph make_square(void) {
    wf_graph graph;
    OK(wf_graph_create(&graph));
    wf_graph_node nodes[] = {{.id = 0},
                             {.id = 1, .position = {4, 0}, .tags = 1},
                             {.id = 2, .position = {4, 4}, .tags = 3},
                             {.id = 3, .position = {0, 4}},
                             {.id = 9, .flags = WF_GRAPH_NODE_NO_POSITION}};
    wf_graph_edge edges[] = {{.from = 0, .to = 1, .flags = WF_GRAPH_EDGE_COST, .cost = 10},
                             {.from = 1, .to = 2},
                             {.from = 0, .to = 3, .flags = WF_GRAPH_EDGE_TWO_WAY},
                             {.from = 3, .to = 2},
                             {.from = 2, .to = 9, .flags = WF_GRAPH_EDGE_LINK, .link_user_id = 5}};
    OK(wf_graph_set_nodes(graph, nodes, COUNT_OF(nodes)));
    OK(wf_graph_set_edges(graph, edges, COUNT_OF(edges)));
    return graph;
}

static void edits(void) {
    wf_graph graph = make_square();
    wf_graph_node nodes[5];
    wf_graph_edge edges[6];
    size_t count;
    OK(wf_graph_get_nodes(graph, nodes, 5, &count));
    CHECK(count == 5 && nodes[2].tags == 3 && nodes[4].flags == WF_GRAPH_NODE_NO_POSITION);
    OK(wf_graph_get_node(graph, 1, nodes));
    CHECK(nodes[0].id == 1 && nodes[0].position.x == 4);
    OK(wf_graph_get_edges(graph, edges, 6, &count));
    CHECK(count == 6 && edges[0].cost == 10 && edges[1].cost == 4);
    OK(wf_graph_set_edges(graph, edges, count));
    OK(wf_graph_get_node_edges(graph, 2, edges, 6, &count));
    CHECK(count == 1 && edges[0].cost == 1 && edges[0].link_user_id == 5);

    wf_graph_edge bad = {.from = 0, .to = 7};
    FAILS(wf_graph_set_edges(graph, &bad, 1), WF_ERROR_INVALID_ARGUMENT, "no such node");
    FAILS(wf_graph_remove_edges(graph, &bad, 1), WF_ERROR_INVALID_ARGUMENT, "no such node");
    bad = (wf_graph_edge){.from = 0, .to = 2, .cost = -1};
    FAILS(wf_graph_set_edges(graph, &bad, 1), WF_ERROR_INVALID_ARGUMENT, "WF_GRAPH_EDGE_COST");
    bad.flags = WF_GRAPH_EDGE_COST;
    FAILS(wf_graph_set_edges(graph, &bad, 1), WF_ERROR_INVALID_ARGUMENT, "costs -1");
    bad.cost = NAN;
    FAILS(wf_graph_set_edges(graph, &bad, 1), WF_ERROR_INVALID_ARGUMENT, "costs NaN");
    FAILS(wf_graph_set_nodes(graph, &(wf_graph_node){.id = WF_MAX_NODES}, 1), WF_ERROR_TOO_LARGE, "node id");
    FAILS(wf_graph_set_nodes(graph, &(wf_graph_node){.flags = 8}, 1), WF_ERROR_INVALID_ARGUMENT, "flags");
    FAILS(wf_graph_set_nodes(graph, NULL, 1), WF_ERROR_NULL_POINTER, "nodes");
    FAILS(wf_graph_get_node(graph, 4, nodes), WF_ERROR_INVALID_ARGUMENT, "no such node");
    FAILS(wf_graph_get_node_edges(graph, 4, edges, 6, &count), WF_ERROR_INVALID_ARGUMENT, "no such node");
    FAILS(wf_graph_get_edges(graph, edges, 5, &count), WF_ERROR_BUFFER_TOO_SMALL, "6 are needed");

    OK(wf_graph_remove_edges(graph, &(wf_graph_edge){.from = 3, .to = 0, .flags = WF_GRAPH_EDGE_TWO_WAY}, 1));
    OK(wf_graph_remove_nodes(graph, &(uint32_t){2}, 1));
    FAILS(wf_graph_remove_nodes(graph, &(uint32_t){2}, 1), WF_ERROR_INVALID_ARGUMENT, "no such node");
    wf_graph_info about = {.struct_size = sizeof about};
    OK(wf_graph_get_info(graph, &about));
    CHECK(about.node_count == 4 && about.edge_count == 1 && about.bytes > 0 && !about.has_table);
    OK(wf_graph_destroy(graph));
    FAILS(wf_graph_get_info(graph, &about), WF_ERROR_INVALID_HANDLE, "stale");
}

static void paths(void) {
    wf_graph graph = make_square(), copy;
    wf_graph_request request = {.struct_size = sizeof request, .goal = 9};
    size_t count;
    OK(wf_find_graph_path(query, graph, &request, &info));
    CHECK(info.outcome == WF_OUTCOME_FOUND && info.cost == 9 && path_is((uint32_t[]){0, 3, 2, 9}, 4));
    FAILS(wf_query_positions(query, NULL, 0, &count), WF_ERROR_NO_RESULT, "no position");
    FAILS(wf_query_visited_nodes(query, NULL, 0, &count), WF_ERROR_NO_RESULT, "did not list");

    OK(wf_graph_build_table(graph));
    OK(wf_find_graph_path(query, graph, &request, &info));
    CHECK(info.expanded == 0 && path_is((uint32_t[]){0, 3, 2, 9}, 4));
    OK(wf_graph_release_table(graph));
    OK(wf_find_graph_path(query, graph, &request, &info));
    CHECK(info.expanded == 4);

    request.flags = WF_GRAPH_PATH_RECORD_VISITED;
    request.algorithm = WF_ALGORITHM_BREADTH_FIRST;
    request.work_limit = 2;
    uint32_t ids[2];
    OK(wf_find_graph_path(query, graph, &request, &info));
    OK(wf_query_visited_nodes(query, ids, 2, &count));
    CHECK(info.outcome == WF_OUTCOME_OVER_LIMIT && count == 2 && ids[0] == 0 && ids[1] == 1);
    FAILS(wf_query_nodes(query, NULL, 0, &count), WF_ERROR_NO_RESULT, "no path");

    uint8_t file[256];
    OK(wf_graph_save(graph, file, sizeof file, &count));
    FAILS(wf_graph_load(file, count - 1, 0, &copy), WF_ERROR_TRUNCATED, "truncated");
    FAILS(wf_graph_load(file, count, 100, &copy), WF_ERROR_OVER_BUDGET, "budget");
    OK(wf_graph_load(file, count, 1 << 20, &copy));
    request = (wf_graph_request){.struct_size = sizeof request, .goal_tags = 1, .avoid = &(uint32_t){3}, .avoid_count = 1};
    OK(wf_find_graph_path(query, copy, &request, &info));
    CHECK(info.cost == 10 && path_is((uint32_t[]){0, 1}, 2));
    request.goals = (uint32_t[]){9, 2};
    request.goal_count = 2;
    FAILS(wf_find_graph_path(query, copy, &request, &info), WF_ERROR_INVALID_ARGUMENT, "one kind of goal");
    request.goal_tags = 0;
    OK(wf_find_graph_path(query, copy, &request, &info));
    CHECK(info.cost == 14 && info.goal_index == 1);
    request.flags = WF_GRAPH_PATH_CEILING;
    request.ceiling = 13;
    OK(wf_find_graph_path(query, copy, &request, &info));
    CHECK(info.outcome == WF_OUTCOME_OVER_CEILING);
    request.start = 77;
    FAILS(wf_find_graph_path(query, copy, &request, &info), WF_ERROR_INVALID_ARGUMENT, "the start is 77");
    OK(wf_graph_destroy(copy));
    OK(wf_graph_destroy(graph));
}

static void on_a_map(void) {
    wf_map map = map_from_picture("...#.../...#.../.......", 0);
    wf_graph graph;
    FAILS(wf_graph_create_from_map(map, 0, &(wf_cell){3, 0}, 3, &graph), WF_ERROR_INVALID_ARGUMENT, "seed");
    FAILS(wf_graph_create_from_map(map, 0, &(wf_cell){1, 1}, 0, &graph), WF_ERROR_INVALID_ARGUMENT, "spacing");
    OK(wf_graph_create_from_map(map, 0, &(wf_cell){1, 1}, 3, &graph));
    wf_point points[16] = {{0.5f, 0.5f}, {3.5f, 0.5f}};
    uint32_t ids[2];
    wf_node_filter filter = {.struct_size = sizeof filter, .map = map};
    OK(wf_graph_nearest_nodes(graph, &filter, 0, points, 2, ids));
    CHECK(ids[0] != WF_NO_NODE && ids[1] == WF_NO_NODE);
    OK(wf_graph_nearest_nodes(graph, NULL, 0, points, 2, ids));
    CHECK(ids[1] != WF_NO_NODE);
    FAILS(wf_graph_nearest_nodes(graph, NULL, 0, &(wf_point){NAN, 0}, 1, ids), WF_ERROR_INVALID_ARGUMENT, "finite");

    wf_graph_request request = {.struct_size = sizeof request,
                                .flags = WF_GRAPH_PATH_FROM_POSITION | WF_GRAPH_PATH_TO_POSITION,
                                .start_position = {0.5f, 0.5f},
                                .goal_position = {3.5f, 0.5f},
                                .map = map};
    OK(wf_find_graph_path(query, graph, &request, &info));
    CHECK(info.outcome == WF_OUTCOME_GOAL_BLOCKED);
    request.goal_position.x = 6.5f;
    OK(wf_find_graph_path(query, graph, &request, &info));
    size_t count, good;
    OK(wf_query_turning_positions(query, points, COUNT_OF(points), &count));
    CHECK(count == info.turning_point_count && points[0].x == 0.5f && points[count - 1].x == 6.5f);
    FAILS(wf_query_cells(query, NULL, 0, &count), WF_ERROR_NO_RESULT, "no cells");
    wf_path path;
    double cost;
    OK(wf_path_create(&path));
    OK(wf_path_set_from_query(path, query, (wf_map){0}, 0, NULL, NULL));
    OK(wf_path_check(path, map, 0, &good, &cost));
    CHECK_NEAR(cost, info.cost);

    wf_path_request cells = {.struct_size = sizeof cells, .flags = WF_PATH_RECORD_VISITED, .goal = {6, 0}};
    FAILS(wf_find_path(query, map, &cells, &info), WF_ERROR_INVALID_ARGUMENT, "fast mode");
    for (cells.algorithm = WF_ALGORITHM_DIJKSTRA; cells.algorithm <= WF_ALGORITHM_BIDIRECTIONAL; cells.algorithm++) {
        cells.weight = cells.algorithm == WF_ALGORITHM_WEIGHTED_ASTAR;
        OK(wf_find_path(query, map, &cells, &info));
        CHECK_NEAR(info.cost, 2 + 4 * ROOT2);
        OK(wf_query_visited_cells(query, NULL, 0, &count));
        CHECK(count == info.expanded && count > 0);
    }
    FAILS(wf_find_path(query, map, &cells, &info), WF_ERROR_INVALID_ARGUMENT, "algorithm");
    cells.algorithm = WF_ALGORITHM_WEIGHTED_ASTAR;
    FAILS(wf_find_path(query, map, &cells, &info), WF_ERROR_INVALID_ARGUMENT, "the weight is 0");
    cells.algorithm = WF_ALGORITHM_DEPTH_FIRST;
    cells.flags = WF_PATH_CEILING;
    FAILS(wf_find_path(query, map, &cells, &info), WF_ERROR_INVALID_ARGUMENT, "ceiling");
    cells.heuristic = WF_HEURISTIC_OCTILE;
    FAILS(wf_find_path(query, map, &cells, &info), WF_ERROR_INVALID_ARGUMENT, "heuristic");

    // Batches, jobs and the cache take a search too, but keep no list of what it visited.
    wf_path_request batch[3] = {{.struct_size = sizeof cells, .goal = {6, 0}, .algorithm = WF_ALGORITHM_DIJKSTRA}};
    batch[1] = batch[2] = batch[0];
    batch[1].work_limit = 3;
    batch[2].flags = WF_PATH_RECORD_VISITED;
    wf_path_info answers[3];
    wf_status statuses[3];
    OK(wf_query_set_cache(query, 8));
    OK(wf_find_paths(query, map, batch, 3, sizeof *batch, answers, sizeof *answers, statuses));
    CHECK(statuses[0] == WF_OK && statuses[1] == WF_OK && statuses[2] == WF_ERROR_INVALID_ARGUMENT);
    CHECK(answers[0].expanded > 10 && answers[1].outcome == WF_OUTCOME_OVER_LIMIT && answers[1].cell_count == 0);
    for (int round = 0; round < 2; round++) {
        OK(wf_find_path(query, map, &batch[2], &info));
        OK(wf_query_visited_cells(query, NULL, 0, &count));
        CHECK(count == answers[0].expanded);
    }
    wf_job job;
    FAILS(wf_job_begin_path(map, &batch[2], &job), WF_ERROR_INVALID_ARGUMENT, "cannot list");
    OK(wf_job_begin_path(map, &batch[1], &job));
    OK(wf_job_advance(job, WF_WORK_UNLIMITED, &(wf_job_info){.struct_size = sizeof(wf_job_info)}));
    OK(wf_job_read_path(job, query, &info));
    CHECK(info.outcome == WF_OUTCOME_OVER_LIMIT);
    OK(wf_job_destroy(job));

    OK(wf_find_path(query, map, &batch[0], &info));
    FAILS(wf_query_visited_cells(query, NULL, 0, &count), WF_ERROR_NO_RESULT, "did not list");
    OK(wf_path_destroy(path));
    OK(wf_graph_destroy(graph));
    OK(wf_map_destroy(map));
}

int main(void) {
    OK(wf_query_create(&query));
    edits();
    paths();
    on_a_map();
    OK(wf_query_destroy(query));
    return 0;
}
