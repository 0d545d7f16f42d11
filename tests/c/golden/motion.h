// The parts of the golden scene that are richest in floats: fields, influence, curves, followers and crowds.
#ifndef WAYFIELD_GOLDEN_MOTION_H
#define WAYFIELD_GOLDEN_MOTION_H

#include "searches.h"

static void note_field(scene *s, wf_field field) {
    wf_rect bounds = bounds_of(s), corner = {bounds.x, bounds.y, 20, 20};
    wf_point positions[48];
    wf_flow_sample samples[COUNT_OF(positions)];
    for (uint32_t at = 0; at < COUNT_OF(positions); at++) positions[at] = open_point(s, 600 + at);
    OK(wf_field_samples(field, 0, positions, COUNT_OF(positions), samples));
    NOTE(samples);
    NOTE_ARRAY(float, bounds.width * bounds.height, wf_field_costs, field);
    NOTE_ARRAY(wf_point, corner.width * corner.height, wf_field_directions_in, field, &corner);
}

static wf_field field_to(const scene *s, uint32_t flags, uint32_t key) {
    wf_cell goals[] = {open_cell(s, WALKER, key), open_cell(s, WALKER, key + 1)};
    wf_field_desc desc = {.struct_size = sizeof desc, .flags = flags | (s->manner.distracted ? WF_FIELD_LAZY : 0),
                          .goals = goals, .goal_count = COUNT_OF(goals)};
    wf_field field;
    OK(wf_field_create(s->map, &desc, &field));
    return field;
}

static void play_fields(scene *s) {
    wf_field field = field_to(s, 0, 700), flight = field_to(s, WF_FIELD_FLEE, 702);
    note_field(s, field);
    note_field(s, flight);
    wf_rect wall = {20, 30, 14, 2};
    OK(wf_map_fill_terrain(s->map, &wall, 0));
    OK(wf_field_update(field, s->map));
    note_field(s, field);
    wf_cell goal = open_cell(s, WALKER, 704);
    NOTE_ARRAY(uint32_t, LAND.width * LAND.height, wf_map_step_counts, s->map, WALKER, &goal, 1);
    OK(wf_field_destroy(field));
    OK(wf_field_destroy(flight));
}

static void play_influence(scene *s) {
    wf_rect bounds = bounds_of(s);
    wf_influence danger, room;
    wf_cell cells[8];
    wf_point gradients[COUNT_OF(cells)];
    OK(wf_influence_create(s->map, &danger));
    OK(wf_influence_create(s->map, &room));
    for (uint32_t at = 0; at < COUNT_OF(cells); at++) {
        wf_influence_source source = {cells[at] = open_cell(s, WALKER, 800 + at), 3.7f, 9.3f};
        OK(wf_influence_stamp(danger, s->map, at < 4 ? WALKER : WF_IGNORE_WALLS, at % 4, WF_BLEND_ADD, &source, 1));
    }
    OK(wf_influence_blur(danger, s->map, WALKER, 0.7f, 2));
    OK(wf_influence_set_obstacle_distance(room, s->map, WALKER));
    OK(wf_influence_combine(danger, WF_BLEND_ADD, &room, &(float){0.13f}, 1, 0.01f));
    OK(wf_influence_scale(danger, 0.9f));
    NOTE_ARRAY(float, bounds.width * bounds.height, wf_influence_get_values, danger, NULL);
    OK(wf_influence_gradients(danger, s->map, WALKER, cells, COUNT_OF(cells), gradients));
    NOTE(gradients);

    wf_path_request request = request_for(s, WALKER, WF_MODE_FAST, 810);
    request.influence = danger;
    request.influence_scale = 1.3;
    ask(s, &request);
    OK(wf_influence_destroy(danger));
    OK(wf_influence_destroy(room));
}

static wf_smooth_request journey(const scene *s, uint32_t key) {
    return (wf_smooth_request){.struct_size = sizeof(wf_smooth_request), .flags = WF_SMOOTH_PARTIAL, .radius = 0.15f,
                               .start = open_point(s, key), .goal = open_point(s, key + 1000)};
}

static void smooth_path(scene *s, uint32_t key) {
    wf_smooth_request request = journey(s, key);
    wf_path_info info = {.struct_size = sizeof info};
    OK(wf_find_smooth_path(s->query, s->map, &request, s->path, &info));
    note_answer(s, info);
    note_path(s);
}

static void play_curves(scene *s) {
    for (uint32_t key = 0; key < 6; key++) {
        wf_curve_desc curve = {.struct_size = sizeof curve, .spline = key % 2, .spacing = key < 2 ? 0.9f : 0};
        smooth_path(s, 900 + key);
        OK(wf_path_curve(s->path, s->map, WALKER, 0.1f, &curve));
        note_path(s);
    }
}

static void play_followers(scene *s) {
    wf_follower follower;
    wf_follower_info state = {.struct_size = sizeof state};
    OK(wf_follower_create(&follower));
    for (uint32_t coarse = 0; coarse < 2; coarse++) {
        wf_smooth_request request = journey(s, 920);
        uint32_t done = 1, course;
        request.flags = 0;
        if (coarse) OK(wf_path_find_coarse(s->path, s->map, &request, &done));
        else smooth_path(s, 921);
        REQUIRE(done);
        OK(wf_follower_set_path(follower, s->path));
        for (int step = 0; step < 40; step++) {
            OK(wf_follower_refine(follower, s->query, s->map, 5.1f, &done));
            OK(wf_follower_move(follower, 1.3f, &state));
            NOTE(state);
            if (state.at_link) OK(wf_follower_advance(follower));
            if (step != 7) continue;
            wf_point pushed = {state.position.x + 1.5f, state.position.y - 1.25f};
            OK(wf_follower_reacquire(follower, s->query, s->map, state.floor, &pushed, &course));
            NOTE(course);
        }
    }
    OK(wf_follower_destroy(follower));
}

// Three groups start among each other: one goes alone, one as a squad, and one by a field.
static void play_crowds(scene *s) {
    enum { GROUP = 6, COUNT = 3 * GROUP };
    wf_crowd crowd;
    wf_agent agents[COUNT];
    wf_agent_desc descs[COUNT];
    wf_cell camp = open_cell(s, WALKER, 950), cells[COUNT];
    wf_rect around = {camp.x - 3, camp.y - 3, 7, 7};
    uint32_t found;
    OK(wf_map_random_reachable_cells(s->map, WALKER, &camp, &around, 5, COUNT, cells, &found));
    REQUIRE(found);
    for (uint32_t at = 0; at < COUNT; at++) {
        descs[at] = (wf_agent_desc){.struct_size = sizeof *descs, .position = centre_of(s, cells[at]), .radius = 0.23f,
                                    .max_speed = 2.1f + (float)(at % 4) / 4, .acceleration = at % 2 ? 9.3f : 0,
                                    .turn_rate = at % 3 ? 0 : 7.7f, .flags = at == 1 ? WF_AGENT_HOLDS : 0};
    }
    OK(wf_crowd_create(&(wf_crowd_desc){.struct_size = sizeof(wf_crowd_desc)}, &crowd));
    OK(wf_crowd_add_agents(crowd, s->map, descs, COUNT, sizeof *descs, agents));
    wf_field field = field_to(s, 0, 951);
    for (uint32_t group = 0; group < 3; group++) {
        wf_order order = {.struct_size = sizeof order, .kind = group < 2 ? WF_ORDER_GO_TO : WF_ORDER_FOLLOW_FIELD,
                          .formation = group == 1 ? WF_FORMATION_WEDGE : WF_FORMATION_NONE,
                          .target = open_point(s, 955 + group), .field = field};
        OK(wf_crowd_order(crowd, s->map, agents + group * GROUP, GROUP, &order));
    }
    for (uint32_t step = 0; step < 60; step++) {
        if (step == 20) OK(wf_map_fill_terrain(s->map, &(wf_rect){camp.x, camp.y, 1, 1}, 0));
        wf_order chase = {.struct_size = sizeof chase, .kind = WF_ORDER_CHASE, .quarry = agents[COUNT - 1]};
        if (step == 30) OK(wf_crowd_order(crowd, s->map, agents, 3, &chase));
        if (step % 20 == 0 && s->manner.distracted) distract(s, step);
        OK(wf_crowd_step(crowd, s->map, 0.066f));
        NOTE_LIST(wf_point, wf_crowd_get_positions, crowd);
        NOTE_LIST(wf_point, wf_crowd_get_velocities, crowd);
        NOTE_LIST(uint32_t, wf_crowd_get_states, crowd);
    }
    uint64_t hash;
    OK(wf_crowd_content_hash(crowd, &hash));
    note_bytes(s, &hash, sizeof hash);
    OK(wf_crowd_destroy(crowd));
    OK(wf_field_destroy(field));
}

static void play_hexes(scene *s) {
    start_map(s, (wf_rect){-8, -8, 48, 40}, WF_TILING_HEX_ODD_ROWS, 0);
    make_edits(s, shape_ground, block_count(s));
    make_edits(s, add_obstacle, OBSTACLE_COUNT);
    note_content(s);
    ask_many(s, WALKER, WF_MODE_FAST, 8);
    ask_many(s, WALKER, WF_MODE_OPTIMAL, 4);
    wf_field field = field_to(s, 0, 980);
    note_field(s, field);
    OK(wf_field_destroy(field));
    play_influence(s);
    play_curves(s);
}

#endif
