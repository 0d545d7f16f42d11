// Infantry and tanks attack across a ridge. The infantry share a flow field through a narrow pass; the tanks do
// not fit there, and go round as a squad. A barracks goes up in their way.
#include <stdio.h>
#include <stdlib.h>

#include "wayfield.h"

enum { WIDTH = 56, HEIGHT = 24, RIDGE = 26, SOLDIERS = 24, TANKS = 3, UNITS = SOLDIERS + TANKS };
enum { TILE = 2, TICKS_A_SECOND = 20, LAST_TICK = 60 * TICKS_A_SECOND };
enum { INFANTRY, TANK };  // Profiles.

static const wf_rect FORT = {50, 2, 4, 4}, PASS = {RIDGE, 4, 2, 1}, VALLEY = {RIDGE, 16, 2, 6};

static void check(wf_status status) {
    if (status == WF_OK) return;
    fprintf(stderr, "%s: %s\n", wf_status_name(status), wf_last_error());
    exit(1);
}

static wf_map make_map(void) {
    wf_map map;
    check(wf_map_create(&(wf_map_desc){.struct_size = sizeof(wf_map_desc), .width = WIDTH, .height = HEIGHT}, &map));
    check(wf_map_fill_terrain(map, &(wf_rect){RIDGE, 0, 2, HEIGHT}, 0));
    check(wf_map_fill_terrain(map, &PASS, 1));
    check(wf_map_fill_terrain(map, &VALLEY, 1));
    check(wf_map_fill_terrain(map, &FORT, 0));

    wf_profile_desc tank = {.struct_size = sizeof tank, .body_size = 2};
    check(wf_map_set_profile(map, TANK, &tank));
    check(wf_map_prepare(map, TANK, WF_MODE_FAST));  // While loading, so that the first order does not wait.
    return map;
}

// Puts a barracks on the free tiles that are nearest to the cursor's, if any are near.
static int build(wf_map map, wf_task_grid tiles, wf_cell cursor) {
    wf_footprint barracks = {
        .struct_size = sizeof barracks, .flags = WF_FOOTPRINT_OPEN_GROUND, .width = 2, .height = 2};
    wf_cell place;
    uint32_t found;
    check(wf_map_nearest_place(map, tiles, &barracks, &cursor, 8, &place, &found));
    if (!found) return 0;
    wf_shape walls = {.struct_size = sizeof walls, .kind = WF_SHAPE_RECTANGLE, .size = {2 * TILE, 2 * TILE}};
    walls.pose.position = (wf_point){(float)(place.x * TILE), (float)(place.y * TILE)};
    wf_obstacle building;  // Remove it when the barracks falls.
    check(wf_map_add_obstacle(map, &walls, NULL, &building));
    return 1;
}

// Gives the field that the soldiers follow, which must last as long as they do so.
static wf_field attack(wf_crowd crowd, wf_map map, const wf_agent *soldiers, const wf_agent *tanks) {
    wf_goal beside_fort = {.target = FORT, .min_range = 1, .max_range = 1};
    wf_field_desc desc = {.struct_size = sizeof desc, .profile = INFANTRY, .areas = &beside_fort, .area_count = 1};
    wf_order charge = {.struct_size = sizeof charge, .kind = WF_ORDER_FOLLOW_FIELD};
    check(wf_field_create(map, &desc, &charge.field));
    check(wf_crowd_order(crowd, map, soldiers, SOLDIERS, &charge));

    wf_order roll = {
        .struct_size = sizeof roll, .kind = WF_ORDER_GO_TO, .target = {48, 13}, .formation = WF_FORMATION_WEDGE};
    check(wf_crowd_order(crowd, map, tanks, TANKS, &roll));
    return charge.field;
}

static void draw(wf_map map, const wf_point *positions) {
    float costs[HEIGHT][WIDTH];
    char picture[HEIGHT][WIDTH];
    check(wf_map_cell_costs(map, INFANTRY, &(wf_rect){0, 0, WIDTH, HEIGHT}, &costs[0][0], HEIGHT * WIDTH));
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) picture[y][x] = costs[y][x] > 1 ? '#' : '.';
    }
    for (int i = 0; i < UNITS; i++) picture[(int)positions[i].y][(int)positions[i].x] = i < SOLDIERS ? 'i' : 'T';
    for (int y = 0; y < HEIGHT; y++) printf("%.*s\n", WIDTH, picture[y]);
}

int main(void) {
    wf_map map = make_map();
    wf_task_grid tiles;
    wf_task_grid_desc tiling = {.struct_size = sizeof tiling, .tile_size = TILE};
    check(wf_map_add_task_grid(map, &tiling, &tiles));

    wf_agent_desc descs[UNITS];
    for (int i = 0; i < UNITS; i++) {
        wf_agent_desc soldier = {.position = {2.5f + (float)(i % 6), 2.5f + (float)(i / 6)}, .radius = 0.3f};
        wf_agent_desc tank = {.position = {3 + 3 * (float)(i - SOLDIERS), 10}, .profile = TANK, .radius = 0.9f};
        descs[i] = i < SOLDIERS ? soldier : tank;
        descs[i].struct_size = sizeof *descs;
        descs[i].max_speed = 4;
    }
    wf_crowd crowd;
    wf_agent units[UNITS];
    check(wf_crowd_create(&(wf_crowd_desc){.struct_size = sizeof(wf_crowd_desc)}, &crowd));
    check(wf_crowd_add_agents(crowd, map, descs, UNITS, sizeof *descs, units));
    wf_field field = attack(crowd, map, units, units + SOLDIERS);

    wf_point positions[UNITS];
    uint32_t states[UNITS];
    size_t count;
    int built = 0, arrived = 0, strayed = 0, tick = 0;
    for (; arrived < UNITS && tick < LAST_TICK; tick++) {
        if (tick == 2 * TICKS_A_SECOND) built = build(map, tiles, (wf_cell){17, 7});
        check(wf_map_refresh(map));
        check(wf_crowd_step(crowd, map, 1.0f / TICKS_A_SECOND));
        check(wf_crowd_get_positions(crowd, positions, UNITS, &count));
        check(wf_crowd_get_states(crowd, states, UNITS, &count));
        arrived = 0;
        for (int i = 0; i < UNITS; i++) {
            arrived += states[i] == WF_AGENT_STATE_ARRIVED;
            if ((int)positions[i].x == RIDGE) strayed |= (positions[i].y < (float)VALLEY.y) != (i < SOLDIERS);
        }
    }
    draw(map, positions);
    printf("\n%d of %d soldiers (i) and tanks (T) arrived in %d ticks\n", arrived, UNITS, tick);

    check(wf_crowd_destroy(crowd));
    check(wf_field_destroy(field));
    check(wf_map_destroy(map));
    return built && arrived == UNITS && !strayed ? 0 : 1;
}
