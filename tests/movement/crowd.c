// Crowds: every call, each kind of order, and bad input.
#include "../c/check.h"

enum { AGENTS = 6 };

static const char *const TWO_ROOMS = "......#....../......#....../......#....../............./......#....../"
                                     "......#....../......#......";

static wf_agent_desc walker(float x, float y) {
    return (wf_agent_desc){
        .struct_size = sizeof(wf_agent_desc), .position = {x, y}, .radius = 0.3f, .max_speed = 4, .acceleration = 20};
}

static wf_order order_of(uint32_t kind, float x, float y) {
    return (wf_order){.struct_size = sizeof(wf_order), .kind = kind, .target = {x, y}};
}

static wf_crowd crowd_on(wf_map map, wf_agent *agents) {
    wf_crowd crowd;
    wf_agent_desc descs[AGENTS];
    for (int i = 0; i < AGENTS; i++) descs[i] = walker(1.5f, 0.5f + (float)i);
    OK(wf_crowd_create(&(wf_crowd_desc){.struct_size = sizeof(wf_crowd_desc)}, &crowd));
    OK(wf_crowd_add_agents(crowd, map, descs, AGENTS, sizeof *descs, agents));
    return crowd;
}

static wf_agent_info info_of(wf_crowd crowd, wf_agent agent) {
    wf_agent_info info = {.struct_size = sizeof info};
    OK(wf_crowd_get_agent_info(crowd, agent, &info));
    return info;
}

// Steps until no agent is moving, and then requires all to be in one state and between two values of x.
static void settle(wf_crowd crowd, wf_map map, uint32_t state, float low, float high) {
    uint32_t states[AGENTS];
    wf_point positions[AGENTS];
    size_t count, moving = 1;
    for (int step = 0; step < 100 && moving > 0; step++) {
        OK(wf_crowd_step(crowd, map, 0.25f));
        OK(wf_crowd_get_states(crowd, states, AGENTS, &count));
        moving = 0;
        for (size_t i = 0; i < count; i++) moving += states[i] == WF_AGENT_STATE_MOVING;
    }
    OK(wf_crowd_get_positions(crowd, positions, AGENTS, &count));
    for (size_t i = 0; i < count; i++) CHECK(states[i] == state && positions[i].x > low && positions[i].x < high);
}

static void each_kind_of_order(void) {
    wf_map map = map_from_picture(TWO_ROOMS, WF_DIAGONALS_STRICT);
    wf_agent agents[AGENTS];
    wf_crowd crowd = crowd_on(map, agents);
    wf_order order = order_of(WF_ORDER_GO_TO, 10.5f, 1.5f);
    OK(wf_crowd_order(crowd, map, agents, AGENTS, &order));
    OK(wf_crowd_step(crowd, map, 0.3f));
    wf_point velocities[AGENTS];
    size_t count;
    OK(wf_crowd_get_velocities(crowd, velocities, AGENTS, &count));
    CHECK(count == AGENTS && velocities[3].x > 1 && velocities[3].x <= 4);
    CHECK(info_of(crowd, agents[3]).distance_left > 7);
    settle(crowd, map, WF_AGENT_STATE_ARRIVED, 8, 13);

    order = order_of(WF_ORDER_FOLLOW_FIELD, 0, 0);
    FAILS(wf_crowd_order(crowd, map, agents, AGENTS, &order), WF_ERROR_INVALID_HANDLE, "wf_field");
    wf_field_desc home = {.struct_size = sizeof home, .goals = &(wf_cell){2, 2}, .goal_count = 1};
    OK(wf_field_create(map, &home, &order.field));
    OK(wf_crowd_order(crowd, map, agents, AGENTS, &order));
    settle(crowd, map, WF_AGENT_STATE_ARRIVED, 0, 5);
    OK(wf_crowd_order(crowd, map, agents, AGENTS, &order));
    OK(wf_field_destroy(order.field));
    settle(crowd, map, WF_AGENT_STATE_IDLE, 0, 5);

    order = order_of(WF_ORDER_FOLLOW_PATH, 0, 0);
    wf_path_point line[] = {{.position = {3.5f, 3.5f}}, {.position = {11.5f, 3.5f}}};
    OK(wf_path_create(&order.path));
    OK(wf_path_set_points(order.path, line, 2));
    order.formation = WF_FORMATION_WEDGE;
    OK(wf_crowd_order(crowd, map, agents, AGENTS, &order));
    OK(wf_path_destroy(order.path));
    settle(crowd, map, WF_AGENT_STATE_ARRIVED, 6, 13);

    wf_point targets[AGENTS];
    for (int i = 0; i < AGENTS; i++) targets[i] = (wf_point){7.5f + (float)i, 5.5f};
    order = order_of(WF_ORDER_GO_TO, 0, 0);
    OK(wf_crowd_order_each(crowd, map, agents, targets, AGENTS, &order));
    settle(crowd, map, WF_AGENT_STATE_ARRIVED, 7, 13);
    for (int i = 0; i < AGENTS; i++) CHECK(fabsf(info_of(crowd, agents[i]).position.x - targets[i].x) < 0.5f);

    OK(wf_map_set_cell(map, &(wf_cell){6, 3}, 0));
    order = order_of(WF_ORDER_GO_TO, 1.5f, 1.5f);
    OK(wf_crowd_order(crowd, map, agents, AGENTS, &order));
    settle(crowd, map, WF_AGENT_STATE_UNREACHABLE, 7, 10);
    order = order_of(WF_ORDER_STOP, 0, 0);
    OK(wf_crowd_order(crowd, map, agents, AGENTS, &order));
    settle(crowd, map, WF_AGENT_STATE_IDLE, 7, 10);
    OK(wf_crowd_destroy(crowd));
    OK(wf_map_destroy(map));
}

static void waiting_at_a_link(void) {
    wf_map map = map_from_picture("...#...", WF_DIAGONALS_STRICT);
    wf_link link;
    wf_link_desc jump = {.struct_size = sizeof jump, .from = {2, 0}, .to = {4, 0}, .cost = 1, .user_id = 77};
    OK(wf_map_add_link(map, &jump, &link));
    wf_crowd crowd;
    OK(wf_crowd_create(&(wf_crowd_desc){.struct_size = sizeof(wf_crowd_desc), .mode = WF_MODE_OPTIMAL}, &crowd));
    wf_agent agent;
    wf_agent_desc desc = walker(0.5f, 0.5f);
    desc.flags = WF_AGENT_WAITS_AT_LINKS;
    OK(wf_crowd_add_agents(crowd, map, &desc, 1, sizeof desc, &agent));
    wf_order order = order_of(WF_ORDER_GO_TO, 6.5f, 0.5f);
    OK(wf_crowd_order(crowd, map, &agent, 1, &order));
    settle(crowd, map, WF_AGENT_STATE_AT_LINK, 2, 3);
    wf_agent_info info = info_of(crowd, agent);
    CHECK(info.link.via == WF_VIA_LINK && info.link.link_user_id == 77 && info.link.position.x == 4.5f);
    CHECK(info.flags == WF_AGENT_WAITS_AT_LINKS);
    OK(wf_crowd_take_links(crowd, &agent, 1));
    CHECK(info_of(crowd, agent).position.x == 4.5f);
    settle(crowd, map, WF_AGENT_STATE_ARRIVED, 6.4f, 6.6f);
    OK(wf_crowd_destroy(crowd));
    OK(wf_map_destroy(map));
}

static void members_and_bad_input(void) {
    wf_map map = map_from_picture(TWO_ROOMS, WF_DIAGONALS_STRICT);
    wf_agent agents[AGENTS], others[AGENTS], listed[AGENTS];
    wf_crowd crowd = crowd_on(map, agents), other = crowd_on(map, others);
    size_t count;
    uint32_t floors[AGENTS] = {9};
    OK(wf_crowd_remove_agents(crowd, &agents[1], 1));
    OK(wf_crowd_get_agents(crowd, listed, AGENTS, &count));
    CHECK(count == AGENTS - 1 && listed[1].id == agents[5].id && info_of(crowd, agents[5]).index == 1);
    OK(wf_crowd_get_floors(crowd, floors, AGENTS, &count));
    CHECK(floors[0] == 0);
    FAILS(wf_crowd_get_floors(crowd, floors, 2, &count), WF_ERROR_BUFFER_TOO_SMALL, "5 are needed");
    FAILS(wf_crowd_remove_agents(crowd, agents, 2), WF_ERROR_INVALID_HANDLE, "removed");
    FAILS(wf_crowd_take_links(crowd, others, 1), WF_ERROR_INVALID_HANDLE, "another crowd");
    FAILS(wf_crowd_remove_agents(crowd, &(wf_agent){map.id}, 1), WF_ERROR_INVALID_HANDLE, "is a wf_map");
    FAILS(wf_crowd_remove_agents(crowd, NULL, 1), WF_ERROR_NULL_POINTER, "agents");

    const wf_status invalid = WF_ERROR_INVALID_ARGUMENT;
    wf_agent_desc descs[2] = {walker(9.5f, 2.5f), walker(3, 3)};
    OK(wf_crowd_set_agents(crowd, map, agents, descs, 1, sizeof *descs));
    CHECK(info_of(crowd, agents[0]).position.x == 9.5f);
    wf_order order = order_of(WF_ORDER_GO_TO, 3, 3);
    order.formation = WF_FORMATION_LINE;
    const float bad[] = {NAN, -1, INFINITY};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        float *values[] = {&descs[1].radius, &descs[1].max_speed, &descs[1].acceleration};
        const char *names[] = {"radius of agent 1", "max_speed of agent 1", "acceleration of agent 1"};
        for (size_t v = 0; v < COUNT_OF(values); v++) {
            *values[v] = bad[i];
            FAILS(wf_crowd_add_agents(crowd, map, descs, 2, sizeof *descs, listed), invalid, names[v]);
            FAILS(wf_crowd_set_agents(crowd, map, &agents[2], descs, 2, sizeof *descs), invalid, names[v]);
            descs[1] = walker(3, 3);
        }
        FAILS(wf_crowd_step(crowd, map, bad[i]), invalid, "time step");
        order.spacing = bad[i];
        FAILS(wf_crowd_order(crowd, map, agents, 1, &order), invalid, "spacing");
    }
    descs[0].radius = 0.6f;
    FAILS(wf_crowd_add_agents(crowd, map, descs, 1, sizeof *descs, listed), invalid, "body_size");
    descs[1].floor = 2;
    FAILS(wf_crowd_add_agents(crowd, map, &descs[1], 1, sizeof *descs, listed), invalid, "floor 2");
    order = order_of(WF_ORDER_SEEK, NAN, 0);
    FAILS(wf_crowd_order(crowd, map, agents, 1, &order), invalid, "not finite");
    wf_point targets[] = {{1, 1}, {NAN, 1}};
    FAILS(wf_crowd_order_each(crowd, map, &agents[2], targets, 2, &order), invalid, "not finite");
    order = order_of(WF_ORDER_STOP, 0, 0);
    FAILS(wf_crowd_order_each(crowd, map, agents, targets, 1, &order), invalid, "seek or go to");
    order.formation = WF_FORMATION_COLUMN;
    FAILS(wf_crowd_order(crowd, map, agents, 1, &order), invalid, "a squad can only");
    order = order_of(99, 0, 0);
    FAILS(wf_crowd_order(crowd, map, agents, 1, &order), invalid, "unknown value 99");

    // None of that changed anything.
    OK(wf_crowd_get_positions(crowd, NULL, 0, &count));
    CHECK(count == AGENTS - 1 && info_of(crowd, agents[2]).position.x == 1.5f);
    settle(crowd, map, WF_AGENT_STATE_IDLE, 1, 10);
    OK(wf_crowd_destroy(other));
    OK(wf_crowd_destroy(crowd));
    FAILS(wf_crowd_step(crowd, map, 1), WF_ERROR_INVALID_HANDLE, "stale");
    OK(wf_map_destroy(map));
}

int main(void) {
    each_kind_of_order();
    waiting_at_a_link();
    members_and_bad_input();
    return 0;
}
