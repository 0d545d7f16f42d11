// A unit's move range on hexes, round enemies and through woods, and its way to where it can shoot.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wayfield.h"

enum { WIDTH = 17, HEIGHT = 11, CELLS = WIDTH * HEIGHT, MOVE_POINTS = 6 };

static const char FIELD[] =
    "......^^....~~...\n"
    ".....^^^...~~....\n"
    "......^....~.....\n"
    "..TT.......~~..T.\n"
    ".TTT............T\n"
    "..T..............\n"
    "........^...~....\n"
    "....TT..^^..~~...\n"
    "...TTTT......~...\n"
    "....TT.......~~..\n"
    "..............~..\n";

static const wf_legend_entry LEGEND[] = {{'.', 1}, {'T', 2}, {'^', 0}, {'~', 0}};
static const wf_cell ARCHER = {5, 5}, ENEMIES[] = {{7, 5}, {7, 4}, {12, 5}};
enum { ENEMY_COUNT = sizeof ENEMIES / sizeof *ENEMIES };

static void check(wf_status status) {
    if (status == WF_OK) return;
    fprintf(stderr, "%s: %s\n", wf_status_name(status), wf_last_error());
    exit(1);
}

static void mark(char *picture, wf_cell cell, char letter) { picture[cell.y * (WIDTH + 1) + cell.x] = letter; }

static void print(char *picture) {
    mark(picture, ARCHER, '@');
    for (size_t i = 0; i < ENEMY_COUNT; i++) mark(picture, ENEMIES[i], 'E');
    for (int y = 0; y < HEIGHT; y++) {
        if (y % 2) putchar(' ');
        for (int x = 0; x < WIDTH; x++) printf(" %c", picture[y * (WIDTH + 1) + x]);
        putchar('\n');
    }
}

static void show_range(wf_query query, wf_map map) {
    wf_range_request request = {
        .struct_size = sizeof request, .start = ARCHER, .budget = MOVE_POINTS, .avoid = ENEMIES, .avoid_count = ENEMY_COUNT};
    wf_range_info info = {.struct_size = sizeof info};
    wf_range_cell range[CELLS];
    size_t count;
    check(wf_find_range(query, map, &request, &info));
    check(wf_query_range(query, range, CELLS, &count));

    char picture[sizeof FIELD];
    strcpy(picture, FIELD);
    for (size_t i = 0; i < count; i++) mark(picture, range[i].cell, (char)('0' + (int)range[i].cost));
    printf("The archer (@) can reach %zu hexes with %d move points. Each shows its cost.\n\n", count, MOVE_POINTS);
    print(picture);
}

static void show_approach(wf_query query, wf_map map, wf_cell target) {
    wf_goal in_bowshot = {.target = {target.x, target.y, 1, 1}, .min_range = 2, .max_range = 3};
    wf_path_request request = {
        .struct_size = sizeof request,
        .mode = WF_MODE_OPTIMAL,
        .flags = WF_PATH_CEILING,
        .ceiling = MOVE_POINTS,
        .start = ARCHER,
        .goals = &in_bowshot,
        .goal_count = 1,
        .avoid = ENEMIES,
        .avoid_count = ENEMY_COUNT,
    };
    wf_path_info info = {.struct_size = sizeof info};
    wf_cell path[CELLS];
    size_t count;
    check(wf_find_path(query, map, &request, &info));
    check(wf_query_cells(query, path, CELLS, &count));

    char picture[sizeof FIELD];
    strcpy(picture, FIELD);
    for (size_t i = 0; i < count; i++) mark(picture, path[i], 'o');
    printf("\nFor %.0f points it gets within three hexes of the farthest enemy (E).\n\n", info.cost);
    print(picture);
}

int main(void) {
    wf_map_desc desc = {.struct_size = sizeof desc, .width = WIDTH, .height = HEIGHT, .tiling = WF_TILING_HEX_ODD_ROWS};
    wf_map map;
    wf_query query;
    check(wf_map_create_from_rows(&desc, FIELD, strlen(FIELD), LEGEND, sizeof LEGEND / sizeof *LEGEND, &map));
    check(wf_query_create(&query));
    show_range(query, map);
    show_approach(query, map, ENEMIES[ENEMY_COUNT - 1]);
    puts("\nT woods (cost 2)   ^ ~ blocked   o path");
    check(wf_query_destroy(query));
    check(wf_map_destroy(map));
    return 0;
}
