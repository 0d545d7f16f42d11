// Navigation meshes and visibility graphs through the C ABI.
#include "../c/check.h"

static const char WALL[] = "......./...#.../...#.../...#.../...#.../...#...";
static const wf_point START = {0, 5}, GOAL = {7, 5};

static void mesh_paths(wf_query query) {
    wf_map map = map_from_picture(WALL, WF_DIAGONALS_STRICT);
    wf_mesh_request request = {.struct_size = sizeof request, .start = START, .goal = GOAL};
    wf_path_info info = {.struct_size = sizeof info};
    wf_point points[4];
    size_t count;
    OK(wf_map_prepare_mesh(map, 0));
    OK(wf_find_mesh_path(query, map, &request, &info));
    CHECK(info.outcome == WF_OUTCOME_FOUND && info.cost == 11 && info.turning_point_count == 4);
    OK(wf_query_positions(query, points, COUNT_OF(points), &count));
    CHECK(count == 4 && points[1].x == 3 && points[1].y == 1 && points[2].x == 4);
    FAILS(wf_query_cells(query, NULL, 0, &count), WF_ERROR_NO_RESULT, "mesh");

    OK(wf_map_release_mesh(map, 0));
    OK(wf_map_set_cell(map, &(wf_cell){3, 0}, 0));
    OK(wf_find_mesh_path(query, map, &request, &info));
    CHECK(info.outcome == WF_OUTCOME_UNREACHABLE && info.expanded == 0);

    request.goal.x = NAN;
    FAILS(wf_find_mesh_path(query, map, &request, &info), WF_ERROR_INVALID_ARGUMENT, "not finite");
    request.goal.x = 8;
    FAILS(wf_find_mesh_path(query, map, &request, &info), WF_ERROR_OUT_OF_BOUNDS, "the goal");
    FAILS(wf_find_mesh_path(query, map, NULL, &info), WF_ERROR_NULL_POINTER, "request");
    FAILS(wf_map_release_mesh(map, 9), WF_ERROR_INVALID_ARGUMENT, "profile");
    OK(wf_map_set_cell(map, &(wf_cell){0, 0}, 5));
    FAILS(wf_map_prepare_mesh(map, 0), WF_ERROR_INVALID_ARGUMENT, "not uniform");
    OK(wf_map_destroy(map));
    FAILS(wf_map_prepare_mesh(map, 0), WF_ERROR_INVALID_HANDLE, "stale");
}

static void mesh_polygons(void) {
    wf_map map = map_from_picture(WALL, WF_DIAGONALS_STRICT);
    wf_rect all = {0, 0, 7, 6};
    wf_mesh_side sides[64];
    size_t count;
    OK(wf_map_mesh_sides(map, 0, &all, sides, COUNT_OF(sides), &count));
    wf_point points[] = {{0.5f, 5.5f}, {3.5f, 3}, {-1, 0}};
    uint64_t polygons[3];
    OK(wf_map_mesh_polygons_at(map, 0, points, COUNT_OF(points), polygons));
    CHECK(polygons[1] == 0 && polygons[2] == 0);
    double area = 0;
    int located = 0;
    for (size_t index = 0; index < count; index++) {
        area += (sides[index].from.x * sides[index].to.y - sides[index].from.y * sides[index].to.x) / 2;
        located += sides[index].polygon == polygons[0];
    }
    CHECK(area == 37 && located >= 3);

    FAILS(wf_map_mesh_sides(map, 0, &all, sides, 2, &count), WF_ERROR_BUFFER_TOO_SMALL, "sides");
    FAILS(wf_map_mesh_sides(map, 0, NULL, NULL, 0, &count), WF_ERROR_NULL_POINTER, "rect");
    points[2].y = INFINITY;
    FAILS(wf_map_mesh_polygons_at(map, 0, points, 3, polygons), WF_ERROR_INVALID_ARGUMENT, "position 2");
    OK(wf_map_destroy(map));
}

// The cost from START to GOAL. It destroys the graph.
static double cost_on(wf_query query, wf_graph graph) {
    wf_graph_request request = {
        .struct_size = sizeof request,
        .flags = WF_GRAPH_PATH_FROM_POSITION | WF_GRAPH_PATH_TO_POSITION,
        .start_position = START,
        .goal_position = GOAL,
    };
    wf_path_info info = {.struct_size = sizeof info};
    OK(wf_find_graph_path(query, graph, &request, &info));
    OK(wf_graph_destroy(graph));
    return info.cost;
}

static void visibility_graphs(wf_query query) {
    wf_map map = map_from_picture(WALL, WF_DIAGONALS_STRICT);
    wf_graph graph;
    OK(wf_graph_create_visibility_from_map(map, 0, 0, &graph));
    CHECK_NEAR(cost_on(query, graph), 11);
    OK(wf_graph_create_visibility_from_map(map, 0, 0.25f, &graph));
    double wider = cost_on(query, graph);
    CHECK(wider > 11.5 && wider < 12);
    FAILS(wf_graph_create_visibility_from_map(map, 0, 2, &graph), WF_ERROR_INVALID_ARGUMENT, "body_size");
    FAILS(wf_graph_create_visibility_from_map(map, 0, 0, NULL), WF_ERROR_NULL_POINTER, "graph");
    OK(wf_map_destroy(map));

    wf_point points[] = {{20, 0}, {21, 0}, {20, 1}, {3, 1}, {4, 1}, {4, 30}, {3, 30}};
    uint32_t sizes[] = {3, 4};
    OK(wf_graph_create_visibility_from_polygons(points, 7, sizes, 2, 0, &graph));
    CHECK_NEAR(cost_on(query, graph), 11);
    OK(wf_graph_create_visibility_from_polygons(NULL, 0, NULL, 0, 1, &graph));
    CHECK_NEAR(cost_on(query, graph), 7);
    FAILS(wf_graph_create_visibility_from_polygons(points, 6, sizes, 2, 0, &graph), WF_ERROR_INVALID_ARGUMENT, "add up");
    points[5].x = 2;
    FAILS(wf_graph_create_visibility_from_polygons(points, 7, sizes, 2, 0, &graph), WF_ERROR_INVALID_ARGUMENT, "crosses");
    points[5].x = NAN;
    FAILS(wf_graph_create_visibility_from_polygons(points, 7, sizes, 2, 0, &graph), WF_ERROR_INVALID_ARGUMENT, "finite");
}

int main(void) {
    wf_query query;
    OK(wf_query_create(&query));
    mesh_paths(query);
    mesh_polygons();
    visibility_graphs(query);
    OK(wf_query_destroy(query));
    return 0;
}
