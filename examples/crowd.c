// Forty units go through a gate as a crowd. When it is shut they find the other one, and then ten of them march
// back as a wedge.
#include <stdio.h>
#include <stdlib.h>

#include "wayfield.h"

enum { WIDTH = 48, HEIGHT = 16, WALL = 24, UNITS = 40, SQUAD = 10, FRAMES_A_SECOND = 20 };

static void must(wf_status status) {
    if (status == WF_OK) return;
    fprintf(stderr, "%s: %s\n", wf_status_name(status), wf_last_error());
    exit(1);
}

static void draw(wf_crowd crowd, wf_map map, const char *title) {
    wf_point positions[UNITS];
    uint8_t terrain[HEIGHT][WIDTH];
    size_t count;
    must(wf_crowd_get_positions(crowd, positions, UNITS, &count));
    must(wf_map_get_terrain(map, &(wf_rect){0, 0, WIDTH, HEIGHT}, &terrain[0][0], sizeof terrain));
    for (size_t i = 0; i < count; i++) terrain[(int)positions[i].y][(int)positions[i].x] = 2;
    printf("%s\n", title);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) putchar("#.o"[terrain[y][x]]);
        putchar('\n');
    }
}

// The game's loop. It ends early when no unit is on its way, and says whether that happened.
static int play(wf_crowd crowd, wf_map map, int seconds) {
    for (int frame = 0; frame < seconds * FRAMES_A_SECOND; frame++) {
        uint32_t states[UNITS];
        size_t count, moving = 0;
        must(wf_crowd_step(crowd, map, 1.0f / FRAMES_A_SECOND));
        must(wf_crowd_get_states(crowd, states, UNITS, &count));
        for (size_t i = 0; i < count; i++)
            moving += states[i] == WF_AGENT_STATE_MOVING || states[i] == WF_AGENT_STATE_BLOCKED;
        if (moving == 0) return 1;
    }
    return 0;
}

int main(void) {
    wf_map map;
    must(wf_map_create(&(wf_map_desc){.struct_size = sizeof(wf_map_desc), .width = WIDTH, .height = HEIGHT}, &map));
    const wf_rect gate = {WALL, 7, 1, 2};
    must(wf_map_fill_terrain(map, &(wf_rect){WALL, 2, 1, HEIGHT - 2}, 0));
    must(wf_map_fill_terrain(map, &gate, 1));

    wf_crowd crowd;
    wf_agent_desc descs[UNITS];
    wf_agent units[UNITS];
    for (int i = 0; i < UNITS; i++) {
        descs[i] = (wf_agent_desc){.struct_size = sizeof *descs, .radius = 0.4f, .max_speed = 4, .acceleration = 16};
        descs[i].position = (wf_point){4.5f + (float)(i % 5), 4.5f + (float)(i / 5)};
    }
    must(wf_crowd_create(&(wf_crowd_desc){.struct_size = sizeof(wf_crowd_desc)}, &crowd));
    must(wf_crowd_add_agents(crowd, map, descs, UNITS, sizeof *descs, units));

    wf_order order = {.struct_size = sizeof order, .kind = WF_ORDER_GO_TO, .target = {40, 8}};
    must(wf_crowd_order(crowd, map, units, UNITS, &order));
    play(crowd, map, 7);
    draw(crowd, map, "At the gate");

    must(wf_map_fill_terrain(map, &gate, 0));
    int done = play(crowd, map, 60);
    draw(crowd, map, "The gate was shut, and the rest went round");

    order.target = (wf_point){4.5f, 8};
    order.formation = WF_FORMATION_WEDGE;
    must(wf_crowd_order(crowd, map, units, SQUAD, &order));
    done &= play(crowd, map, 60);
    draw(crowd, map, "Ten came back as a wedge");

    must(wf_crowd_destroy(crowd));
    must(wf_map_destroy(map));
    return done ? 0 : 1;
}
