// The golden scene's maps, the edits that make them, and all that a manner does in between.
#ifndef WAYFIELD_GOLDEN_WORLD_H
#define WAYFIELD_GOLDEN_WORLD_H

#include "script.h"

enum { WALKER, CART, CLIMBER, PROFILE_COUNT };
enum { BLOCK = 8, OBSTACLE_COUNT = 20, LINK_COUNT = 6, TAG_STORE = 2 };

// Large enough that workers share the building of its index.
static const wf_rect LAND = {-24, -16, 120, 120};
static const wf_rect CELLAR = {80, 88, 16, 16};

typedef void edit(scene *s, uint32_t number);

static void distract(scene *s, uint32_t key) {
    wf_rect bounds = bounds_of(s);
    wf_path_request request = {.struct_size = sizeof request, .flags = WF_PATH_ESCAPE, .mode = key % 2};
    request.start = any_cell(bounds, key + 7000);
    request.goal = any_cell(bounds, key + 8000);
    wf_path_info info = {.struct_size = sizeof info};
    uint64_t hash;
    OK(wf_find_path(s->query, s->map, &request, &info));
    OK(wf_map_content_hash(s->map, &hash));
}

// Makes `count` edits whose order does not matter to the content.
static void make_edits(scene *s, edit *make, uint32_t count) {
    uint32_t order[256];
    REQUIRE(count <= COUNT_OF(order));
    for (uint32_t at = 0; at < count; at++) {
        uint32_t other = s->manner.shuffle ? (uint32_t)pick(s->manner.shuffle, at, at + 1) : at;
        order[at] = at;
        order[at] = order[other];
        order[other] = at;
    }
    for (uint32_t at = 0; at < count; at++) {
        make(s, order[at]);
        // Late, so that what follows is a small repair of the index and not a new build.
        if (s->manner.distracted && at + 3 == count) distract(s, count + 1), distract(s, count);
    }
}

static void reload(scene *s) {
    size_t size;
    OK(wf_map_save(s->map, (uint8_t *)list_room, sizeof list_room, &size));
    OK(wf_map_destroy(s->map));
    OK(wf_map_load((const uint8_t *)list_room, size, 0, &s->map));
}

static uint32_t block_count(const scene *s) {
    wf_rect bounds = bounds_of(s);
    return (uint32_t)(bounds.width / BLOCK * (bounds.height / BLOCK));
}

// A rectangle inside one block of the map, which leaves a way round it.
static wf_rect patch_in(const scene *s, uint32_t block) {
    wf_rect bounds = bounds_of(s);
    int32_t across = bounds.width / BLOCK, x = pick(block, 0, 3), y = pick(block, 1, 3);
    return (wf_rect){bounds.x + (int32_t)block % across * BLOCK + x, bounds.y + (int32_t)block / across * BLOCK + y,
                     1 + pick(block, 2, (uint32_t)(BLOCK - 1 - x)), 1 + pick(block, 3, (uint32_t)(BLOCK - 1 - y))};
}

static void build_wall(scene *s, uint32_t block) {
    wf_rect patch = patch_in(s, block);
    OK(wf_map_fill_terrain(s->map, &patch, 0));
}

static void shape_ground(scene *s, uint32_t block) {
    wf_rect patch = patch_in(s, block);
    int32_t kind = pick(block, 4, 10);
    if (kind < 4) OK(wf_map_fill_terrain(s->map, &patch, 0));
    else if (kind < 6) OK(wf_map_fill_terrain(s->map, &patch, (uint8_t)(2 + pick(block, 5, 4))));
    else if (kind < 8) OK(wf_map_fill_heights(s->map, &patch, (int16_t)(pick(block, 5, 9) - 3)));
    else if (kind < 9) OK(wf_map_fill_tags(s->map, &patch, TAG_STORE));
    for (int32_t y = patch.y; kind == 9 && y < patch.y + patch.height; y++) {
        OK(wf_map_set_edge(s->map, &(wf_cell){patch.x, y}, &(wf_cell){patch.x + 1, y}, 1 + block % 3));
    }
}

static wf_pose pose_for(uint32_t key) {
    return (wf_pose){.position = {(float)pick(key, 10, 1200) / 16 - 10, (float)pick(key, 11, 1100) / 16 - 8},
                     .direction = {(float)(pick(key, 12, 200) - 100), (float)(pick(key, 13, 100) + 1)}};
}

static void add_obstacle(scene *s, uint32_t number) {
    static const wf_point chevron[] = {{0, 0}, {3.3f, 1.7f}, {0.2f, 4.1f}, {1.4f, 1.9f}};
    wf_shape shape = {.struct_size = sizeof shape, .kind = number % 5, .pose = pose_for(number),
                      .size = {4.7f, 1.9f}, .radius = 2.3f, .from = {-3.1f, 0}, .to = {2.9f, 0.7f}, .thickness = 0.6f,
                      .inflation = number % 3 ? 0 : 0.35f, .coverage = number % 4 ? 0 : 0.4f,
                      .points = chevron, .point_count = COUNT_OF(chevron)};
    wf_obstacle_desc desc = {.struct_size = sizeof desc, .added_cost = number % 3 == 1 ? 2.3f : 0, .user_id = number};
    wf_obstacle obstacle;
    OK(wf_map_add_obstacle(s->map, &shape, &desc, &obstacle));
}

// Obstacles are listed in order of their user ids, which outlast a save.
static void turn_obstacle(scene *s, uint32_t number) {
    wf_obstacle obstacles[OBSTACLE_COUNT];
    size_t count;
    wf_pose pose = pose_for(500 + number);
    OK(wf_map_get_obstacles(s->map, obstacles, OBSTACLE_COUNT, &count));
    OK(wf_map_move_obstacle(s->map, obstacles[number], &pose));
}

// The last cell of a block, which no patch covers.
static wf_cell block_corner(int32_t column, int32_t row) {
    return (wf_cell){LAND.x + column * BLOCK + BLOCK - 1, LAND.y + row * BLOCK + BLOCK - 1};
}

static wf_cell link_entry(uint32_t number) { return block_corner(1 + 2 * (int32_t)number, pick(number, 20, 6)); }

// The first leads to the cellar.
static wf_cell link_exit(uint32_t number) {
    return number ? block_corner(pick(number, 21, 14), 8 + pick(number, 22, 4)) : block_corner(13, 13);
}

static void add_link(scene *s, uint32_t number) {
    wf_link_desc desc = {.struct_size = sizeof desc, .flags = number % 2 ? 0 : WF_LINK_TWO_WAY,
                         .from = link_entry(number), .to = link_exit(number), .cost = 3.3 + number,
                         .profiles = number == 5 ? 1u << CLIMBER : 0, .user_id = 0x100000000u + number};
    wf_link link;
    OK(wf_map_add_link(s->map, &desc, &link));
}

static void set_profile(scene *s, uint32_t number) {
    wf_profile_desc cart = {.struct_size = sizeof cart, .body_size = 2, .costs = {[1] = 0.7f, [3] = 9.1f}};
    wf_profile_desc climber = {.struct_size = sizeof climber, .flags = WF_PROFILE_LIMIT_STEP_UP,
                               .diagonals = WF_DIAGONALS_ONE_SIDE_FREE, .max_step_up = 2,
                               .ascent_cost = 0.8f, .descent_cost = 0.1f};
    OK(wf_map_set_profile(s->map, CART + number, number ? &climber : &cart));
}

// Replaces the scene's map. Its cells are no round size, so that world positions are rounded.
static void start_map(scene *s, wf_rect bounds, uint32_t tiling, uint32_t flags) {
    wf_map_desc desc = {.struct_size = sizeof desc, .width = bounds.width, .height = bounds.height,
                        .origin = {bounds.x, bounds.y}, .tiling = tiling, .flags = flags,
                        .world_origin = {3.1f, -0.7f}, .cell_width = 0.7f};
    OK(wf_map_destroy(s->map));
    OK(wf_map_create(&desc, &s->map));
}

static void note_content(scene *s) {
    uint64_t hash;
    OK(wf_map_content_hash(s->map, &hash));
    NOTE(hash);
}

static void play_building(scene *s) {
    wf_layout layout = {.struct_size = sizeof layout, .world_origin = {1.3f, 2.9f}, .cell_width = 0.7f};
    uint32_t floor;
    start_map(s, LAND, WF_TILING_SQUARE, 0);
    OK(wf_map_add_floor(s->map, &CELLAR, &layout, &floor));
    make_edits(s, set_profile, PROFILE_COUNT - 1);
    make_edits(s, shape_ground, block_count(s));
    make_edits(s, add_obstacle, OBSTACLE_COUNT);
    make_edits(s, add_link, LINK_COUNT);
    note_content(s);
    NOTE_ARRAY(float, LAND.width * LAND.height, wf_map_cell_costs, s->map, CART, &LAND);
}

static void play_saving(scene *s) {
    // A file also says which indexes are prepared, and that depends on the questions asked.
    for (uint32_t profile = 0; profile < PROFILE_COUNT; profile++) {
        OK(wf_map_release(s->map, profile, WF_MODE_FAST));
        OK(wf_map_release(s->map, profile, WF_MODE_OPTIMAL));
    }
    note_content(s);
    NOTE_LIST(uint8_t, wf_map_save, s->map);
}

#endif
