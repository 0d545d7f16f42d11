// A colonist mines the nearest ore and hauls it to a stockpile, while a builder closes a room round that.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wayfield.h"

enum { WIDTH = 24, HEIGHT = 9, CELLS = WIDTH * HEIGHT, VEINS = 3 };
enum { ROCK, FLOOR, DOOR };  // Terrains.
enum { COLONIST, AIR };      // Profiles.
enum { STOCKPILE = 1 };      // Tags.

static const char WORLD[] =
    "..................######\n"
    ".#######..........######\n"
    ".#.....#..........######\n"
    ".#.....#..........######\n"
    ".#................######\n"
    ".#.....#..........######\n"
    ".###+###..........######\n"
    "..................######\n"
    "..................######\n";

static const wf_legend_entry LEGEND[] = {{'#', ROCK}, {'.', FLOOR}, {'+', DOOR}};
static const wf_rect STORE = {2, 2, 2, 2};
static const wf_cell GAP = {7, 4}, OUTDOORS = {0, 0};

typedef struct {
    wf_cell at, path[CELLS];
    size_t length, step;  // `at` is `path[step]`.
} Colonist;

static void check(wf_status status) {
    if (status == WF_OK) return;
    fprintf(stderr, "%s: %s\n", wf_status_name(status), wf_last_error());
    exit(1);
}

// Plans a way to the cheapest of some goals, and gives its index; -1 if none can be reached.
static int plan(wf_query query, wf_map map, Colonist *colonist, const wf_goal *goals, size_t count) {
    wf_path_request request = {
        .struct_size = sizeof request, .start = colonist->at, .goals = goals, .goal_count = count};
    wf_path_info info = {.struct_size = sizeof info};
    check(wf_find_path(query, map, &request, &info));
    if (info.outcome != WF_OUTCOME_FOUND) return -1;
    check(wf_query_cells(query, colonist->path, CELLS, &colonist->length));
    colonist->step = 0;
    return (int)info.goal_index;
}

// Takes one step, unless an edit has broken the rest of the path.
static int step(wf_map map, Colonist *colonist) {
    size_t left = colonist->length - colonist->step, good;
    check(wf_map_check_cells(map, COLONIST, colonist->path + colonist->step, left, &good));
    if (good < left) return 0;
    colonist->at = colonist->path[++colonist->step];
    return 1;
}

static int is_indoors(wf_map map, wf_cell cell) {
    uint32_t draughty;
    check(wf_map_is_reachable(map, AIR, &OUTDOORS, &cell, &draughty));
    return !draughty;
}

// Walks to the cheapest goal, and plans again whenever the way is blocked. The builder walls up the gap as soon
// as the colonist comes near it.
static int walk(wf_query query, wf_map map, Colonist *colonist, const wf_goal *goals, size_t count) {
    int goal = plan(query, map, colonist, goals, count);
    while (goal >= 0 && colonist->step + 1 < colonist->length) {
        if (colonist->at.x == GAP.x + 2) check(wf_map_set_cell(map, &GAP, ROCK));
        if (step(map, colonist)) continue;
        printf("  At (%d, %d) the way is walled up\n", colonist->at.x, colonist->at.y);
        goal = plan(query, map, colonist, goals, count);
    }
    return goal;
}

int main(void) {
    wf_map map;
    wf_query query;
    wf_map_desc desc = {.struct_size = sizeof desc, .width = WIDTH, .height = HEIGHT};
    check(wf_map_create_from_rows(&desc, WORLD, strlen(WORLD), LEGEND, sizeof LEGEND / sizeof *LEGEND, &map));
    check(wf_query_create(&query));
    check(wf_map_fill_tags(map, &STORE, STOCKPILE));
    wf_profile_desc air = {.struct_size = sizeof air, .flags = WF_PROFILE_BLOCK_UNLISTED, .costs = {[FLOOR] = 1}};
    check(wf_map_set_profile(map, AIR, &air));

    // The second vein lies behind the first, and the third is deep in the rock.
    const wf_cell veins[VEINS] = {{18, 4}, {19, 4}, {22, 1}};
    wf_goal jobs[VEINS];
    size_t job_count = VEINS;
    for (size_t i = 0; i < job_count; i++) {
        jobs[i] = (wf_goal){.target = {veins[i].x, veins[i].y, 1, 1}, .min_range = 1, .max_range = 1};
    }

    Colonist colonist = {.at = {12, 7}};
    int was_indoors = is_indoors(map, (wf_cell){STORE.x, STORE.y}), hauled = 0, job;
    while ((job = walk(query, map, &colonist, jobs, job_count)) >= 0) {
        printf("The colonist mines (%d, %d)\n", jobs[job].target.x, jobs[job].target.y);
        check(wf_map_fill_terrain(map, &jobs[job].target, FLOOR));
        jobs[job] = jobs[--job_count];
        if (walk(query, map, &colonist, &(wf_goal){.tags = STOCKPILE}, 1) < 0) break;
        printf("  It drops the ore at (%d, %d)\n", colonist.at.x, colonist.at.y);
        hauled++;
    }
    int indoors = is_indoors(map, colonist.at);
    printf("Veins out of reach: %zu. The stockpile is %s\n", job_count, indoors ? "now indoors" : "outdoors");

    check(wf_query_destroy(query));
    check(wf_map_destroy(map));
    return hauled == 2 && !was_indoors && indoors ? 0 : 1;
}
