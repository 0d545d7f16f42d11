// Flow fields, their cache and step counts through the C ABI.
#include "../c/world_check.h"

#define DESC(...) (&(wf_field_desc){.struct_size = sizeof(wf_field_desc), __VA_ARGS__})
#define TO(x, y) .goals = &(wf_cell){x, y}, .goal_count = 1

static wf_field create(wf_map map, const wf_field_desc *desc) {
    wf_field field;
    OK(wf_field_create(map, desc, &field));
    return field;
}

static double cost_at(wf_field field, int32_t x, int32_t y) {
    double cost;
    OK(wf_field_cost(field, &(wf_cell){x, y}, &cost));
    return cost;
}

static wf_flow_sample sample_at(wf_field field, float x, float y) {
    wf_flow_sample sample;
    OK(wf_field_sample(field, 0, &(wf_point){x, y}, &sample));
    return sample;
}

// The field of a map of six cells in a row has these costs.
static void expect_row(wf_map map, const wf_field_desc *desc, const float expected[6]) {
    wf_field field = create(map, desc);
    for (int32_t x = 0; x < 6; x++) CHECK(cost_at(field, x, 0) == expected[x]);
    OK(wf_field_destroy(field));
}

static void goals_and_limits(void) {
    const float no = INFINITY;
    wf_map map = map_from_picture("......", WF_DIAGONALS_STRICT);
    wf_cell ends[] = {{0, 0}, {5, 0}};
    wf_goal area = {.target = {3, 0, 2, 1}};
    expect_row(map, DESC(.goals = ends, .goal_count = 2), (float[]){0, 1, 2, 2, 1, 0});
    expect_row(map, DESC(.goals = ends, .goal_count = 2, .goal_costs = (float[]){0, 2.5f}), (float[]){0, 1, 2, 3, 3.5f, 2.5f});
    expect_row(map, DESC(.areas = &area, .area_count = 1), (float[]){3, 2, 1, 0, 0, 1});
    expect_row(map, DESC(TO(0, 0), .areas = &area, .area_count = 1, .area_costs = (float[]){2}), (float[]){0, 1, 2, 2, 2, 3});
    expect_row(map, DESC(TO(0, 0), .flags = WF_FIELD_CEILING, .ceiling = 2), (float[]){0, 1, 2, no, no, no});
    expect_row(map, DESC(TO(0, 0), .flags = WF_FIELD_CEILING), (float[]){0, no, no, no, no, no});
    expect_row(map, DESC(TO(3, 0), .bounds = {2, -5, 3, 50}), (float[]){no, no, 1, 0, 1, no});
    OK(wf_map_destroy(map));
}

static void cells_and_textures(void) {
    wf_map map = map_from_picture(".3#./..#.", WF_DIAGONALS_NEVER);
    wf_field field = create(map, DESC(TO(1, 0)));
    OK(wf_map_destroy(map));

    float costs[9] = {[8] = -1};
    OK(wf_field_costs(field, costs, 9));
    CHECK(!memcmp(costs, (float[]){3, 0, INFINITY, INFINITY, 4, 3, INFINITY, INFINITY, -1}, sizeof costs));
    OK(wf_field_costs_in(field, &(wf_rect){0, 1, 2, 1}, costs, 2));
    CHECK(costs[0] == 4 && costs[1] == 3);
    wf_point directions[8];
    OK(wf_field_directions(field, directions, 8));
    CHECK(directions[0].x == 1 && directions[0].y == 0);
    for (int i = 1; i < 4; i++) CHECK(directions[i].x == 0 && directions[i].y == 0);
    OK(wf_field_directions_in(field, &(wf_rect){1, 1, 1, 1}, directions, 1));
    CHECK(directions[0].x == 0 && directions[0].y == -1);

    wf_cell cells[] = {{1, 1}, {1, 0}, {3, 1}}, next[3], one;
    OK(wf_field_next_cells(field, cells, 3, next));
    CHECK(IS_CELL(next[0], 1, 0) && IS_CELL(next[1], 1, 0) && IS_CELL(next[2], 3, 1));
    for (int i = 0; i < 3; i++) {
        OK(wf_field_next(field, &cells[i], &one));
        CHECK(IS_CELL(one, next[i].x, next[i].y));
    }

    FAILS(wf_field_costs(field, costs, 7), WF_ERROR_BUFFER_TOO_SMALL, "8 are needed");
    FAILS(wf_field_directions(field, NULL, 8), WF_ERROR_NULL_POINTER, "directions");
    FAILS(wf_field_costs_in(field, &(wf_rect){3, 0, 2, 1}, costs, 8), WF_ERROR_OUT_OF_BOUNDS, "not inside");
    FAILS(wf_field_directions_in(field, NULL, directions, 8), WF_ERROR_NULL_POINTER, "rect");
    FAILS(wf_field_cost(field, &(wf_cell){4, 0}, &(double){0}), WF_ERROR_OUT_OF_BOUNDS, "outside");
    FAILS(wf_field_next(field, cells, NULL), WF_ERROR_NULL_POINTER, "next");
    FAILS(wf_field_next_cells(field, (wf_cell[]){{3, 0}, {-1, 0}}, 2, next), WF_ERROR_OUT_OF_BOUNDS, "outside");
    CHECK(IS_CELL(next[0], 1, 0));
    OK(wf_field_destroy(field));
    FAILS(wf_field_costs(field, costs, 8), WF_ERROR_INVALID_HANDLE, "stale");
    OK(wf_field_destroy((wf_field){0}));
}

static void samples(void) {
    wf_map map = map_from_picture(".....#.#./.....#.#./.....#.#./.....#.#.", WF_DIAGONALS_STRICT);
    wf_link link;
    OK(wf_map_add_link(map, &(wf_link_desc){.struct_size = sizeof(wf_link_desc), .from = {6, 0}, .to = {1, 0}}, &link));
    wf_field field = create(map, DESC(TO(0, 0)));
    wf_point positions[] = {{4.5f, 3.5f}, {0.9f, 0.1f}, {6.5f, 0.5f}, {8.5f, 1.5f}, {5.1f, 1.5f}};
    uint32_t advice[] = {WF_ADVICE_MOVE, WF_ADVICE_ARRIVED, WF_ADVICE_TAKE_LINK, WF_ADVICE_UNREACHABLE, WF_ADVICE_BLOCKED};
    wf_flow_sample found[5];
    OK(wf_field_samples(field, 0, positions, 5, found));
    for (int i = 0; i < 5; i++) {
        wf_flow_sample single = sample_at(field, positions[i].x, positions[i].y);
        CHECK(found[i].advice == advice[i] && !memcmp(&single, &found[i], sizeof single));
    }
    CHECK_NEAR(found[0].direction.x, -0.8);
    CHECK_NEAR(found[0].direction.y, -0.6);
    CHECK_NEAR(found[0].cost, 1 + 3 * ROOT2);
    CHECK(IS_CELL(found[0].cell, 4, 3) && IS_CELL(found[2].cell, 1, 0) && found[2].cost == 2);
    CHECK(isinf(found[3].cost) && found[4].direction.x == -1);

    OK(wf_field_samples(field, 0, NULL, 0, NULL));
    INVALID(wf_field_sample(field, 1, positions, found), "no floor 1");
    INVALID(wf_field_samples(field, 0, (wf_point[]){{0, 0}, {NAN, 0}}, 2, found), "position 1");
    CHECK(found[0].advice == WF_ADVICE_MOVE);
    OK(wf_field_destroy(field));
    OK(wf_map_destroy(map));
}

static void laziness_and_updates(void) {
    wf_map map, other = map_from_picture(".", WF_DIAGONALS_STRICT);
    OK(wf_map_create(&(wf_map_desc){.struct_size = sizeof(wf_map_desc), .width = 200, .height = 3}, &map));
    wf_field field = create(map, DESC(TO(0, 1), .flags = WF_FIELD_LAZY));
    wf_field_info info = {.struct_size = sizeof info};
    uint64_t near_bytes, far_bytes;
    CHECK(cost_at(field, 5, 1) == 5);
    OK(wf_field_get_info(field, &info));
    CHECK(!info.complete && info.profile == 0 && info.bounds.width == 200 && info.bounds.height == 3);
    OK(wf_field_bytes_in_use(field, &near_bytes));
    CHECK(cost_at(field, 199, 1) == 199);
    OK(wf_field_bytes_in_use(field, &far_bytes));
    CHECK(near_bytes < far_bytes);

    uint32_t stale;
    uint64_t revision = info.revision;
    OK(wf_map_fill_terrain(map, &(wf_rect){100, 0, 1, 3}, 9));
    OK(wf_field_is_stale(field, map, &stale));
    CHECK(stale && cost_at(field, 199, 1) == 199);
    INVALID(wf_field_update(field, other), "another map");
    INVALID(wf_field_is_stale(field, other, &stale), "another map");
    OK(wf_field_update(field, map));
    OK(wf_field_is_stale(field, map, &stale));
    OK(wf_field_get_info(field, &info));
    CHECK(!stale && info.revision > revision && cost_at(field, 199, 1) == 207);
    FAILS(wf_field_get_info((wf_field){map.id}, &info), WF_ERROR_INVALID_HANDLE, "is a wf_map");
    FAILS(wf_field_bytes_in_use(field, NULL), WF_ERROR_NULL_POINTER, "bytes");
    OK(wf_field_destroy(field));
    OK(wf_map_destroy(other));
    OK(wf_map_destroy(map));
}

static void fleeing(void) {
    wf_map map = map_from_picture("....................", WF_DIAGONALS_STRICT);
    wf_field daring = create(map, DESC(TO(4, 0), .flags = WF_FIELD_FLEE));
    wf_field timid = create(map, DESC(TO(4, 0), .flags = WF_FIELD_FLEE, .daring = 1.25f, .safe_distance = 6));
    CHECK(sample_at(daring, 2.5f, 0.5f).direction.x == 1 && sample_at(timid, 2.5f, 0.5f).direction.x == -1);
    CHECK(sample_at(daring, 10.5f, 0.5f).advice == WF_ADVICE_MOVE);
    CHECK(sample_at(timid, 10.5f, 0.5f).advice == WF_ADVICE_ARRIVED);
    OK(wf_field_destroy(daring));
    OK(wf_field_destroy(timid));
    OK(wf_map_destroy(map));
}

static void avoided_cells_and_trial_walls(void) {
    const float no = INFINITY;
    wf_map map = map_from_picture("......", WF_DIAGONALS_STRICT);
    wf_cell other = {1, 0};
    wf_rect tower = {4, 0, 1, 1};
    wf_field field;
    expect_row(map, DESC(TO(2, 0), .avoid = &other, .avoid_count = 1), (float[]){no, no, 0, 1, 2, 3});
    expect_row(map, DESC(TO(2, 0), .trial_walls = &tower, .trial_wall_count = 1), (float[]){2, 1, 0, 1, no, no});
    FAILS(wf_field_create(map, DESC(TO(0, 0), .avoid_count = 1), &field), WF_ERROR_NULL_POINTER, "avoid");
    FAILS(wf_field_create(map, DESC(TO(0, 0), .trial_wall_count = 1), &field), WF_ERROR_NULL_POINTER, "trial_walls");
    FAILS(wf_field_create(map, DESC(TO(0, 0), .avoid = &(wf_cell){6, 0}, .avoid_count = 1), &field), WF_ERROR_OUT_OF_BOUNDS, "to avoid");
    FAILS(wf_field_create(map, DESC(TO(0, 0), .trial_walls = &(wf_rect){5, 0, 2, 1}, .trial_wall_count = 1), &field), WF_ERROR_OUT_OF_BOUNDS, "map");

    // The field keeps its own copy of both lists.
    field = create(map, DESC(TO(2, 0), .avoid = &other, .avoid_count = 1, .trial_walls = &tower, .trial_wall_count = 1));
    other.x = tower.x = 3;
    OK(wf_map_fill_terrain(map, &(wf_rect){2, 0, 1, 1}, 5));
    OK(wf_field_update(field, map));
    CHECK(cost_at(field, 3, 0) == 5 && isinf(cost_at(field, 0, 0)) && isinf(cost_at(field, 5, 0)));
    CHECK(sample_at(field, 1.5f, 0.5f).advice == WF_ADVICE_BLOCKED && sample_at(field, 4.5f, 0.5f).direction.x == -1);
    OK(wf_field_destroy(field));
    OK(wf_map_destroy(map));
}

static void bad_descriptors(void) {
    wf_map map = map_from_picture("...", WF_DIAGONALS_STRICT);
    wf_field field = {0};
    INVALID(wf_field_create(map, &(wf_field_desc){0}, &field), "struct_size");
    INVALID(wf_field_create(map, DESC(.flags = 0), &field), "at least one goal");
    FAILS(wf_field_create(map, DESC(.goal_count = 1), &field), WF_ERROR_NULL_POINTER, "goals");
    FAILS(wf_field_create(map, DESC(.area_count = 1), &field), WF_ERROR_NULL_POINTER, "areas");
    FAILS(wf_field_create(map, DESC(TO(3, 0)), &field), WF_ERROR_OUT_OF_BOUNDS, "the map");
    INVALID(wf_field_create(map, DESC(TO(0, 0), .flags = 1u << 31), &field), "unknown flags");
    INVALID(wf_field_create(map, DESC(TO(0, 0), .reserved = 1), &field), "reserved");
    INVALID(wf_field_create(map, DESC(TO(0, 0), .profile = 9), &field), "profile");
    INVALID(wf_field_create(map, DESC(TO(0, 0), .ceiling = 1), &field), "WF_FIELD_CEILING");
    INVALID(wf_field_create(map, DESC(TO(0, 0), .flags = WF_FIELD_CEILING, .ceiling = NAN), &field), "ceiling");
    INVALID(wf_field_create(map, DESC(TO(0, 0), .goal_costs = (float[]){-1}), &field), "cost of goal 0");
    INVALID(wf_field_create(map, DESC(TO(0, 0), .bounds = {5, 0, 1, 1}), &field), "no cell");
    INVALID(wf_field_create(map, DESC(TO(0, 0), .daring = 2), &field), "WF_FIELD_FLEE");
    INVALID(wf_field_create(map, DESC(TO(0, 0), .flags = WF_FIELD_FLEE, .daring = 1), &field), "daring");
    INVALID(wf_field_create(map, DESC(TO(0, 0), .flags = WF_FIELD_FLEE, .goal_costs = (float[]){1}), &field), "starting costs");
    CHECK(field.id == 0);
    OK(wf_map_destroy(map));
}

static void cache(void) {
    wf_map map = map_from_picture(".../...", WF_DIAGONALS_NEVER);
    wf_field_cache cache;
    wf_field_cache_info info = {.struct_size = sizeof info};
    wf_field_key east = {.struct_size = sizeof east, .goal = {.target = {2, 0, 1, 1}}};
    wf_field_key south = {.struct_size = sizeof south, .goal = {.target = {0, 1, 1, 1}}};
    wf_cell start = {0, 0}, next;
    wf_flow_sample sample;
    OK(wf_field_cache_create(1 << 20, &cache));
    OK(wf_field_cache_next_cells(cache, map, &south, &start, 1, &next));
    CHECK(IS_CELL(next, 0, 1));
    OK(wf_field_cache_next_cells(cache, map, &east, &start, 1, &next));
    CHECK(IS_CELL(next, 1, 0));
    OK(wf_map_set_cell(map, &next, 0));
    OK(wf_field_cache_samples(cache, map, &east, 0, &(wf_point){0.5f, 0.5f}, 1, &sample));
    CHECK(sample.cost == 4 && sample.direction.y == 1);
    OK(wf_field_cache_get_info(cache, &info));
    CHECK(info.field_count == 2 && info.hits == 1 && info.misses == 2 && info.budget == 1 << 20);

    // The field that was used last stays.
    OK(wf_field_cache_set_budget(cache, info.bytes - 1));
    OK(wf_field_cache_next_cells(cache, map, &east, &start, 1, &next));
    OK(wf_field_cache_get_info(cache, &info));
    CHECK(info.field_count == 1 && info.hits == 2 && info.bytes <= info.budget);

    FAILS(wf_field_cache_next_cells(cache, map, NULL, &start, 1, &next), WF_ERROR_NULL_POINTER, "key");
    INVALID(wf_field_cache_samples(cache, map, &(wf_field_key){.struct_size = sizeof east}, 0, NULL, 0, NULL), "no cells");
    east.goal.flags = 1;
    INVALID(wf_field_cache_next_cells(cache, map, &east, &start, 1, &next), "unknown flags");
    OK(wf_field_cache_destroy(cache));
    FAILS(wf_field_cache_set_budget(cache, 0), WF_ERROR_INVALID_HANDLE, "stale");
    OK(wf_map_destroy(map));
}

static void step_counts(void) {
    wf_map map = map_from_picture(".9#./..#.", WF_DIAGONALS_ALWAYS);
    uint32_t counts[8], no = WF_NO_STEPS;
    OK(wf_map_step_counts(map, 0, &(wf_cell){0, 0}, 1, counts, 8));
    FAILS(wf_map_step_counts(map, 0, &(wf_cell){1, 0}, 1, counts, 7), WF_ERROR_BUFFER_TOO_SMALL, "8 are needed");
    FAILS(wf_map_step_counts(map, 0, &(wf_cell){4, 0}, 1, counts, 8), WF_ERROR_OUT_OF_BOUNDS, "the goal");
    CHECK(!memcmp(counts, (uint32_t[]){0, 1, no, no, 1, 2, no, no}, sizeof counts));
    OK(wf_map_destroy(map));
}

int main(void) {
    goals_and_limits();
    cells_and_textures();
    samples();
    laziness_and_updates();
    fleeing();
    avoided_cells_and_trial_walls();
    bad_descriptors();
    cache();
    step_counts();
    return 0;
}
