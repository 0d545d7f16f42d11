// A guard runs to the nearest cover over a waypoint graph, and again once a gate has shut. There is no map.
#include <stdio.h>
#include <stdlib.h>

#include "wayfield.h"

enum { YARD, GATE, BUNKER, WELL, TOWER, PLACES };
enum { COVER = 1 };

static const char *const NAMES[PLACES] = {"yard", "gate", "bunker", "well", "tower"};

static void must(wf_status status) {
    if (status == WF_OK) return;
    fprintf(stderr, "%s: %s\n", wf_status_name(status), wf_last_error());
    exit(1);
}

static void run_for_cover(wf_graph graph, wf_query query, wf_path path, wf_follower guard) {
    wf_graph_request request = {.struct_size = sizeof request,
                                .flags = WF_GRAPH_PATH_FROM_POSITION,
                                .start_position = {-2, 1},
                                .goal_tags = COVER};
    wf_path_info info = {.struct_size = sizeof info};
    must(wf_find_graph_path(query, graph, &request, &info));
    if (info.outcome != WF_OUTCOME_FOUND) {
        puts("No cover can be reached.");
        return;
    }
    uint32_t ids[PLACES];
    size_t count;
    must(wf_query_nodes(query, ids, PLACES, &count));
    printf("Cost %.1f:", info.cost);
    for (size_t index = 0; index < count; index++) printf(" %s", NAMES[ids[index]]);

    must(wf_path_set_from_query(path, query, (wf_map){0}, 0, NULL, NULL));
    must(wf_follower_set_path(guard, path));
    wf_follower_info state = {.struct_size = sizeof state};
    int frames = 0;
    for (; !state.arrived; frames++) must(wf_follower_move(guard, 0.25f, &state));
    printf("; at (%.0f, %.0f) after %d frames\n", state.position.x, state.position.y, frames);
}

int main(void) {
    const wf_graph_node nodes[PLACES] = {
        {.id = YARD, .position = {0, 0}},
        {.id = GATE, .position = {6, 0}},
        {.id = BUNKER, .position = {10, 3}, .tags = COVER},
        {.id = WELL, .position = {0, 8}},
        {.id = TOWER, .position = {-6, 16}, .tags = COVER},
    };
    // An edge costs its length unless it says otherwise.
    const wf_graph_edge edges[] = {
        {.from = YARD, .to = GATE, .flags = WF_GRAPH_EDGE_TWO_WAY},
        {.from = GATE, .to = BUNKER, .flags = WF_GRAPH_EDGE_TWO_WAY},
        {.from = YARD, .to = WELL, .flags = WF_GRAPH_EDGE_TWO_WAY},
        {.from = WELL, .to = TOWER, .flags = WF_GRAPH_EDGE_COST, .cost = 25},
        {.from = TOWER, .to = WELL},
    };
    wf_graph graph;
    wf_query query;
    wf_path path;
    wf_follower guard;
    must(wf_graph_create(&graph));
    must(wf_query_create(&query));
    must(wf_path_create(&path));
    must(wf_follower_create(&guard));
    must(wf_graph_set_nodes(graph, nodes, PLACES));
    must(wf_graph_set_edges(graph, edges, sizeof edges / sizeof *edges));

    run_for_cover(graph, query, path, guard);
    must(wf_graph_remove_edges(graph, &edges[1], 1));
    run_for_cover(graph, query, path, guard);

    must(wf_follower_destroy(guard));
    must(wf_path_destroy(path));
    must(wf_query_destroy(query));
    must(wf_graph_destroy(graph));
    return 0;
}
