// A unit is sent across a yard along a smooth curve. It is shoved into a shed and finds its way back, and when
// a gate shuts on its path it plans another.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wayfield.h"

enum { WIDTH = 56, HEIGHT = 14, SHOVE_FRAME = 26, GATE_FRAME = 60, MAX_FRAMES = 400 };

static char yard[] =
    "......................................#.................\n"
    "......................................#.................\n"
    "........#####...........................................\n"
    "........#####...........................................\n"
    "........#####.........................#.................\n"
    "........#####.........................#.....#####.......\n"
    "........#####.........................#.....#####.......\n"
    "...............########...............#.....#####.......\n"
    "......................#...............#.................\n"
    "......................#...............#.................\n"
    "...............########...............#.................\n"
    "........................................................\n"
    "........................................................\n"
    "......................................#.................\n";

static const wf_legend_entry LEGEND[] = {{'.', 1}, {'#', 0}};
static const wf_point HOME = {1.3f, 4.6f}, CLICK = {53.2f, 1.4f}, SHED = {19.5f, 8.6f};
static const wf_rect GATE = {38, 2, 1, 2};
// In world units, which here are cells. The speed is for one frame.
static const float RADIUS = 0.4f, SPEED = 0.7f;

static void check(wf_status status) {
    if (status == WF_OK) return;
    fprintf(stderr, "%s: %s\n", wf_status_name(status), wf_last_error());
    exit(1);
}

static void mark(wf_point point, char letter) { yard[(int)point.y * (WIDTH + 1) + (int)point.x] = letter; }

int main(void) {
    wf_map_desc desc = {.struct_size = sizeof desc, .width = WIDTH, .height = HEIGHT};
    wf_map map;
    wf_query query;
    wf_path path;
    wf_follower follower;
    check(wf_map_create_from_rows(&desc, yard, strlen(yard), LEGEND, 2, &map));
    check(wf_query_create(&query));
    check(wf_path_create(&path));
    check(wf_follower_create(&follower));

    // The click: one call finds a taut path between world positions, and another rounds its corners.
    wf_smooth_request request = {.struct_size = sizeof request, .start = HOME, .goal = CLICK, .radius = RADIUS};
    wf_path_info info = {.struct_size = sizeof info};
    check(wf_find_smooth_path(query, map, &request, path, &info));
    check(wf_path_curve(path, map, 0, RADIUS, &(wf_curve_desc){.struct_size = sizeof(wf_curve_desc)}));
    check(wf_follower_set_path(follower, path));

    wf_follower_info state = {.struct_size = sizeof state, .position = HOME};
    for (int frame = 0; frame < MAX_FRAMES && !state.arrived; frame++) {
        wf_point unit = state.position;
        uint32_t course = WF_COURSE_DIRECT, broken;
        if (frame == SHOVE_FRAME) {
            unit = SHED;
            check(wf_follower_reacquire(follower, query, map, 0, &unit, &course));
            printf("Frame %d: shoved; it %s\n", frame, course == WF_COURSE_DETOUR ? "takes a detour" : "goes on");
        }
        if (frame == GATE_FRAME) {
            check(wf_map_fill_terrain(map, &GATE, 0));
            for (int row = 0; row < GATE.height; row++) mark((wf_point){(float)GATE.x, (float)(GATE.y + row)}, 'X');
        }

        // While the map stays the same, this check costs next to nothing.
        size_t good_count;
        check(wf_follower_check(follower, map, &good_count, &broken));
        if (broken || course == WF_COURSE_LOST) {
            check(wf_follower_replan(follower, query, map, WF_MODE_FAST, 0, &unit, &info));
            if (info.outcome != WF_OUTCOME_FOUND) break;
            printf("Frame %d: the path is broken; it plans another\n", frame);
        }
        check(wf_follower_move(follower, SPEED, &state));
        mark(state.position, 'o');
    }

    mark(HOME, 'S');
    mark(SHED, '!');
    mark(CLICK, 'G');
    printf("\n%s\nS start   G click   o trail   ! where it was shoved to   X the gate\n", yard);
    check(wf_follower_destroy(follower));
    check(wf_path_destroy(path));
    check(wf_query_destroy(query));
    check(wf_map_destroy(map));
    return state.arrived ? 0 : 1;
}
