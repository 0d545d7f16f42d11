// Influence layers through the C ABI, alone and as the extra cost of paths and fields.
#include "../c/check.h"

// A wall with a way round its foot.
static const char *const ROOMS = "...#.../...#.../.......";
enum { CELLS = 21 };

static wf_influence layer_over(wf_map map) {
    wf_influence layer;
    OK(wf_influence_create(map, &layer));
    return layer;
}

static float at(wf_influence layer, int32_t x, int32_t y) {
    float value;
    OK(wf_influence_get_values(layer, &(wf_rect){x, y, 1, 1}, &value, 1));
    return value;
}

static void values_and_arithmetic(wf_map map) {
    wf_influence a = layer_over(map), b = layer_over(map);
    OK(wf_influence_fill(a, NULL, 2));
    OK(wf_influence_set_values(b, &(wf_rect){1, 1, 2, 1}, (float[]){3, -4}, 2));
    OK(wf_influence_combine(a, WF_BLEND_MULTIPLY, (wf_influence[]){a, b}, (float[]){0.5f, 2}, 2, 1));
    CHECK(at(a, 0, 0) == 4 && at(a, 1, 1) == 16 && at(a, 2, 1) == -12);
    OK(wf_influence_scale(a, 0.5f));
    OK(wf_influence_clamp(a, 0, INFINITY));

    FAILS(wf_influence_set_values(a, &(wf_rect){1, 1, 2, 1}, (float[]){1, NAN}, 2), WF_ERROR_INVALID_ARGUMENT, "(2, 1)");
    FAILS(wf_influence_set_values(a, NULL, (float[]){1}, 1), WF_ERROR_INVALID_ARGUMENT, "21 cells");
    FAILS(wf_influence_set_values(a, NULL, NULL, CELLS), WF_ERROR_NULL_POINTER, "values");
    FAILS(wf_influence_fill(a, &(wf_rect){6, 0, 2, 1}, 1), WF_ERROR_OUT_OF_BOUNDS, "2x1");
    FAILS(wf_influence_fill(a, NULL, INFINITY), WF_ERROR_INVALID_ARGUMENT, "inf");
    FAILS(wf_influence_scale(a, NAN), WF_ERROR_INVALID_ARGUMENT, "factor");
    FAILS(wf_influence_clamp(a, 1, 0), WF_ERROR_INVALID_ARGUMENT, "bounds");
    FAILS(wf_influence_clamp(a, NAN, 0), WF_ERROR_INVALID_ARGUMENT, "bounds");
    FAILS(wf_influence_combine(a, 9, NULL, NULL, 0, 0), WF_ERROR_INVALID_ARGUMENT, "blend");
    FAILS(wf_influence_combine(a, WF_BLEND_ADD, &b, (float[]){NAN}, 1, 0), WF_ERROR_INVALID_ARGUMENT, "weight 0");
    wf_influence many[WF_MAX_COMBINED_LAYERS + 1] = {{0}};
    float values[WF_MAX_COMBINED_LAYERS + 1] = {0};
    FAILS(wf_influence_combine(a, WF_BLEND_ADD, many, values, COUNT_OF(many), 0), WF_ERROR_TOO_LARGE, "layers");
    FAILS(wf_influence_get_values(a, NULL, values, CELLS - 1), WF_ERROR_BUFFER_TOO_SMALL, "21");
    OK(wf_influence_destroy(b));
    FAILS(wf_influence_combine(a, WF_BLEND_ADD, &b, values, 1, 0), WF_ERROR_INVALID_HANDLE, "stale");
    FAILS(wf_influence_destroy((wf_influence){map.id}), WF_ERROR_INVALID_HANDLE, "wf_map");
    FAILS(wf_influence_create(map, NULL), WF_ERROR_NULL_POINTER, "influence");

    OK(wf_influence_get_values(a, NULL, values, COUNT_OF(values)));
    CHECK(values[0] == 2 && values[8] == 8 && values[9] == 0);
    OK(wf_influence_destroy(a));
    OK(wf_influence_destroy((wf_influence){0}));
}

static void spreading(wf_map map) {
    wf_influence layer = layer_over(map);
    wf_influence_source sources[] = {{{2, 0}, 8, 8}, {{0, 0}, 1, -1}};
    FAILS(wf_influence_stamp(layer, map, 0, 0, 0, sources, 2), WF_ERROR_INVALID_ARGUMENT, "radius of source 1");
    FAILS(wf_influence_stamp(layer, map, 0, 0, 0, &(wf_influence_source){{7, 0}, 1, 1}, 1), WF_ERROR_OUT_OF_BOUNDS, "(7, 0)");
    FAILS(wf_influence_stamp(layer, map, 0, 9, 0, sources, 1), WF_ERROR_INVALID_ARGUMENT, "falloff");
    FAILS(wf_influence_stamp(layer, map, 5, 0, 0, sources, 1), WF_ERROR_INVALID_ARGUMENT, "profile");
    OK(wf_influence_stamp(layer, map, 0, WF_FALLOFF_LINEAR, WF_BLEND_ADD, sources, 1));
    CHECK(at(layer, 2, 0) == 8 && at(layer, 3, 0) == 0 && at(layer, 4, 0) == 2);

    wf_cell cells[] = {{2, 1}, {3, 2}, {-1, 0}};
    wf_point uphill[3];
    OK(wf_influence_gradients(layer, map, 0, cells, 2, uphill));
    CHECK_NEAR(uphill[0].x, ROOT2 - 1);
    CHECK(uphill[0].y == -1 && uphill[1].x == -1 && uphill[1].y == 0);
    FAILS(wf_influence_gradients(layer, map, 0, cells, 3, uphill), WF_ERROR_OUT_OF_BOUNDS, "(-1, 0)");

    OK(wf_influence_stamp(layer, map, WF_IGNORE_WALLS, WF_FALLOFF_QUADRATIC, WF_BLEND_MAX, sources, 1));
    CHECK(at(layer, 4, 0) == 4.5f && at(layer, 2, 1) == 7);

    OK(wf_influence_fill(layer, NULL, 0));
    OK(wf_influence_fill(layer, &(wf_rect){2, 1, 1, 1}, 5));
    OK(wf_influence_blur(layer, map, 0, 1, 1));
    CHECK(at(layer, 2, 1) == 2 && at(layer, 1, 1) == 1 && at(layer, 3, 1) == 0);
    OK(wf_influence_blur(layer, map, WF_IGNORE_WALLS, 1, 1));
    CHECK_NEAR(at(layer, 3, 1), 0.4);
    FAILS(wf_influence_blur(layer, map, 0, 1.5f, 1), WF_ERROR_INVALID_ARGUMENT, "amount");
    FAILS(wf_influence_blur(layer, map, 0, 1, 1025), WF_ERROR_INVALID_ARGUMENT, "passes");

    OK(wf_influence_set_obstacle_distance(layer, map, 0));
    CHECK(at(layer, 3, 0) == 0 && at(layer, 0, 1) == 1 && at(layer, 1, 1) == 2);
    FAILS(wf_influence_set_obstacle_distance(layer, map, WF_IGNORE_WALLS), WF_ERROR_INVALID_ARGUMENT, "profile");
    OK(wf_influence_destroy(layer));
}

static void best_cell(wf_map map, wf_query query) {
    wf_influence loot = layer_over(map);
    OK(wf_influence_set_values(loot, &(wf_rect){0, 0, 5, 1}, (float[]){2, 1, 0, 0, 9}, 5));
    wf_cell cell;
    float value;
    FAILS(wf_influence_best_cell(loot, query, WF_PREFER_HIGHEST, 0, &cell, &value), WF_ERROR_NO_RESULT, "range");
    wf_range_request reach = {.struct_size = sizeof reach, .start = {2, 0}, .budget = 5};
    wf_range_info info = {.struct_size = sizeof info};
    OK(wf_find_range(query, map, &reach, &info));
    OK(wf_influence_best_cell(loot, query, WF_PREFER_HIGHEST, 0, &cell, &value));
    CHECK(cell.x == 0 && cell.y == 0 && value == 2);
    OK(wf_influence_best_cell(loot, query, WF_PREFER_HIGHEST, 1.5f, &cell, &value));
    CHECK(cell.x == 2 && cell.y == 0 && value == 0);
    FAILS(wf_influence_best_cell(loot, query, 2, 0, &cell, &value), WF_ERROR_INVALID_ARGUMENT, "prefer");
    reach.start.x = 3;
    OK(wf_find_range(query, map, &reach, &info));
    FAILS(wf_influence_best_cell(loot, query, WF_PREFER_LOWEST, 0, &cell, &value), WF_ERROR_NO_RESULT, "blocked");
    OK(wf_influence_destroy(loot));
}

static double field_cost(wf_field field, wf_cell cell) {
    double cost;
    OK(wf_field_cost(field, &cell, &cost));
    return cost;
}

static void extra_costs(wf_map map, wf_query query) {
    wf_influence danger = layer_over(map);
    const wf_rect gap = {3, 2, 1, 1};
    OK(wf_influence_fill(danger, &gap, 3));
    wf_path_request request = {.struct_size = sizeof request, .start = {0, 2}, .goal = {6, 2}, .influence = danger};
    wf_path_info path = {.struct_size = sizeof path};
    OK(wf_find_path(query, map, &request, &path));
    CHECK(path.cost == 6);
    request.influence_scale = 2;
    OK(wf_query_estimate_path(query, map, &request, &path));
    CHECK(path.cost == 12);

    wf_field_desc desc = {.struct_size = sizeof desc, .goals = &request.goal, .goal_count = 1, .influence = danger,
                          .influence_scale = 1};
    wf_field field, refused;
    OK(wf_field_create(map, &desc, &field));
    OK(wf_influence_fill(danger, &gap, 5));
    OK(wf_find_path(query, map, &request, &path));
    OK(wf_field_update(field, map));
    CHECK(path.cost == 16 && field_cost(field, request.start) == 9);
    OK(wf_field_set_influence(field, map, danger, 2));

    OK(wf_influence_fill(danger, &gap, -1));
    FAILS(wf_find_path(query, map, &request, &path), WF_ERROR_INVALID_ARGUMENT, "cell (3, 2) is negative");
    FAILS(wf_field_create(map, &desc, &refused), WF_ERROR_INVALID_ARGUMENT, "cell (3, 2) is negative");
    FAILS(wf_field_set_influence(field, map, danger, NAN), WF_ERROR_INVALID_ARGUMENT, "scale");

    wf_map small = map_from_picture("..", WF_DIAGONALS_STRICT);
    wf_influence misfit = request.influence = desc.influence = layer_over(small);
    FAILS(wf_find_path(query, map, &request, &path), WF_ERROR_INVALID_ARGUMENT, "does not fit the map");
    FAILS(wf_field_create(map, &desc, &refused), WF_ERROR_INVALID_ARGUMENT, "does not fit the map");
    FAILS(wf_field_set_influence(field, map, misfit, 1), WF_ERROR_INVALID_ARGUMENT, "does not fit the map");
    FAILS(wf_field_set_influence(field, small, misfit, 1), WF_ERROR_INVALID_ARGUMENT, "another map");
    FAILS(wf_influence_blur(misfit, map, 0, 1, 1), WF_ERROR_INVALID_ARGUMENT, "does not fit the map");
    FAILS(wf_influence_set_obstacle_distance(misfit, map, 0), WF_ERROR_INVALID_ARGUMENT, "does not fit the map");
    FAILS(wf_influence_combine(danger, 0, &misfit, (float[]){1}, 1, 0), WF_ERROR_INVALID_ARGUMENT, "does not fit layer 0");
    OK(wf_influence_destroy(misfit));
    FAILS(wf_find_path(query, map, &request, &path), WF_ERROR_INVALID_HANDLE, "stale");
    request.influence.id = 0;
    OK(wf_find_path(query, map, &request, &path));
    CHECK(path.cost == 6);

    OK(wf_influence_destroy(danger));
    CHECK(field_cost(field, request.start) == 16);
    OK(wf_field_set_influence(field, map, request.influence, 0));
    CHECK(field_cost(field, request.start) == 6);
    OK(wf_field_destroy(field));
    OK(wf_map_destroy(small));
}

static double length_of(wf_path path) {
    wf_path_summary summary = {.struct_size = sizeof summary};
    OK(wf_path_get_summary(path, &summary));
    return summary.length;
}

// Danger lies across the straight way, of length 6. The way round it is longer than 7.
static void kept_by_paths_and_followers(wf_query query) {
    wf_map map = map_from_picture("......./......./......./.......", WF_DIAGONALS_STRICT);
    wf_influence danger = layer_over(map);
    const wf_rect band = {3, 0, 1, 3};
    OK(wf_influence_fill(danger, &band, 10));
    wf_path path;
    wf_path_info info = {.struct_size = sizeof info};
    OK(wf_path_create(&path));

    wf_path_request cells = {.struct_size = sizeof cells, .goal = {6, 0}, .influence = danger, .influence_scale = 1};
    wf_status status;
    OK(wf_find_paths(query, map, &cells, 1, sizeof cells, &info, sizeof info, &status));
    OK(wf_query_select(query, 0));
    OK(wf_path_set_from_query(path, query, map, 0, NULL, NULL));
    OK(wf_path_smooth(path, map, 0, 0));
    CHECK(length_of(path) > 7);
    OK(wf_path_set_influence(path, (wf_influence){0}, 0));
    OK(wf_path_smooth(path, map, 0, 0));
    CHECK(length_of(path) == 6);
    size_t good;
    double cost;
    OK(wf_path_set_influence(path, danger, 2));
    OK(wf_path_check(path, map, 0, &good, &cost));
    CHECK_NEAR(cost, 26);
    FAILS(wf_path_set_influence(path, danger, -1), WF_ERROR_INVALID_ARGUMENT, "negative");

    wf_smooth_request request = {.struct_size = sizeof request, .start = {0.5f, 0.5f}, .goal = {6.5f, 0.5f},
                                 .influence = danger, .influence_scale = 1};
    OK(wf_find_coarse_path(query, map, &request, path, &info));
    CHECK(info.outcome == WF_OUTCOME_FOUND && info.cost > 7);
    OK(wf_find_smooth_path(query, map, &request, path, &info));
    CHECK(length_of(path) > 7);

    // A follower reads the layer as it is at each call, and does without one that has been destroyed.
    wf_follower follower;
    OK(wf_follower_create(&follower));
    OK(wf_follower_set_path(follower, path));
    OK(wf_follower_replan(follower, query, map, WF_MODE_FAST, 0, &request.start, &info));
    CHECK(info.cost > 7);
    OK(wf_influence_fill(danger, &band, 0.5f));
    OK(wf_follower_replan(follower, query, map, WF_MODE_FAST, 0, &request.start, &info));
    CHECK(info.cost == 6.5);
    OK(wf_follower_set_influence(follower, danger, 2));
    OK(wf_follower_replan(follower, query, map, WF_MODE_FAST, 0, &request.start, &info));
    CHECK(info.cost == 7);

    wf_field_cache cache;
    wf_flow_sample sample;
    wf_field_key key = {.struct_size = sizeof key, .goal = {.target = {6, 0, 1, 1}}, .influence = danger};
    OK(wf_field_cache_create(1 << 20, &cache));
    for (key.influence_scale = 0; key.influence_scale <= 2; key.influence_scale++) {
        OK(wf_field_cache_samples(cache, map, &key, 0, &request.start, 1, &sample));
        CHECK(sample.cost == 6 + key.influence_scale / 2);
    }
    key.influence_scale = 1;
    OK(wf_influence_fill(danger, &band, 0.25f));
    OK(wf_field_cache_samples(cache, map, &key, 0, &request.start, 1, &sample));
    CHECK(sample.cost == 6.25f);

    OK(wf_influence_destroy(danger));
    OK(wf_follower_replan(follower, query, map, WF_MODE_FAST, 0, &request.start, &info));
    CHECK(info.cost == 6);
    FAILS(wf_follower_set_influence(follower, danger, 1), WF_ERROR_INVALID_HANDLE, "stale");
    request.reserved = 1;
    FAILS(wf_find_smooth_path(query, map, &request, path, &info), WF_ERROR_INVALID_ARGUMENT, "reserved");
    OK(wf_field_cache_destroy(cache));
    OK(wf_follower_destroy(follower));
    OK(wf_path_destroy(path));
    OK(wf_map_destroy(map));
}

int main(void) {
    wf_map map = map_from_picture(ROOMS, WF_DIAGONALS_STRICT);
    wf_query query;
    OK(wf_query_create(&query));
    values_and_arithmetic(map);
    spreading(map);
    best_cell(map, query);
    extra_costs(map, query);
    kept_by_paths_and_followers(query);
    OK(wf_query_destroy(query));
    OK(wf_map_destroy(map));
    return 0;
}
