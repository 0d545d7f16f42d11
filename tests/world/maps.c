// Layouts, floors, profiles, heights, tags, edges and links.
#include "../c/world_check.h"

static void coordinates(void) {
    wf_map_desc desc = {.struct_size = sizeof desc, .width = 4, .height = 4, .origin = {-2, -2}};
    wf_map map;
    OK(wf_map_create(&desc, &map));
    wf_cell cells[2];
    wf_point points[2] = {{-0.5f, 0}, {9, -2.5f}};
    OK(wf_map_world_to_cells(map, 0, points, 2, cells));
    CHECK(IS_CELL(cells[0], -1, 0) && IS_CELL(cells[1], 9, -3));
    FAILS(wf_map_cells_to_world(map, cells, 2, points), WF_ERROR_OUT_OF_BOUNDS, "(9, -3)");
    CHECK(points[0].y == 0);
    OK(wf_map_cells_to_world(map, cells, 1, points));
    CHECK(points[0].x == -0.5f && points[0].y == 0.5f);
    OK(wf_map_world_to_cells(map, 0, NULL, 0, NULL));
    INVALID(wf_map_world_to_cell(map, 0, &(wf_point){NAN, 0}, cells), "not finite");
    INVALID(wf_map_world_to_cell(map, 1, points, cells), "no floor 1");
    FAILS(wf_map_world_to_cells(map, 0, points, 2, NULL), WF_ERROR_NULL_POINTER, "cells");

    wf_layout layout = {sizeof layout, WF_LAYOUT_ISOMETRIC, {100, 0}, 64, 0}, read = {.struct_size = sizeof read};
    OK(wf_map_set_layout(map, 0, &layout));
    OK(wf_map_cell_to_world(map, &(wf_cell){1, 0}, points));
    CHECK(points[0].x == 132 && points[0].y == 32);
    OK(wf_map_world_to_cell(map, 0, points, cells));
    CHECK(IS_CELL(cells[0], 1, 0));
    INVALID(wf_map_set_layout(map, 0, &(wf_layout){.struct_size = sizeof layout, .cell_width = -1}), "cell_width");
    INVALID(wf_map_set_layout(map, 0, &(wf_layout){.struct_size = sizeof layout, .flags = 6}), "0x6");
    OK(wf_map_get_layout(map, 0, &read));
    CHECK(memcmp(&layout, &read, sizeof read) == 0);

    uint8_t terrain;
    OK(wf_map_set_cell(map, &(wf_cell){1, 0}, 7));
    OK(wf_map_scroll(map, 2, -1, 3));
    OK(wf_map_world_to_cell(map, 0, points, cells));
    OK(wf_map_get_cell(map, cells, &terrain));
    CHECK(IS_CELL(cells[0], -1, 1) && terrain == 7);
    OK(wf_map_get_cell(map, &(wf_cell){1, 0}, &terrain));
    CHECK(terrain == 3);
    OK(wf_map_destroy(map));
    FAILS(wf_map_scroll(map, 1, 1, 1), WF_ERROR_INVALID_HANDLE, "wf_map");
}

static void floors(void) {
    wf_map map = map_from_picture("......", WF_DIAGONALS_STRICT);
    wf_layout layout = {.struct_size = sizeof layout};
    uint32_t floor, found;
    wf_rect bounds;
    wf_cell cell;
    OK(wf_map_add_floor(map, &(wf_rect){3, 0, 3, 1}, &layout, &floor));
    OK(wf_map_get_floor_at(map, &(wf_cell){4, 0}, &found));
    OK(wf_map_get_floor_bounds(map, floor, &bounds));
    OK(wf_map_world_to_cell(map, floor, &(wf_point){1.5f, 0.5f}, &cell));
    CHECK(floor == 1 && found == 1 && bounds.x == 3 && bounds.width == 3 && IS_CELL(cell, 4, 0));
    CHECK_NEAR(cost_along(map, 0, 2, 3), NO_PATH);
    INVALID(wf_map_add_floor(map, &(wf_rect){2, 0, 2, 1}, &layout, &floor), "overlaps floor 1");
    INVALID(wf_map_get_floor_bounds(map, 2, &bounds), "no floor 2");
    INVALID(wf_map_scroll(map, 1, 0, 1), "floors");
    FAILS(wf_map_get_floor_at(map, &(wf_cell){6, 0}, &found), WF_ERROR_OUT_OF_BOUNDS, "(6, 0)");
    OK(wf_map_destroy(map));
}

static void profiles(void) {
    wf_map map = map_from_picture(".3#22", WF_DIAGONALS_STRICT);
    wf_profile_desc hover = {.struct_size = sizeof hover, .costs = {[0] = 0.51f}};
    wf_profile_desc boat = {.struct_size = sizeof boat, .flags = WF_PROFILE_BLOCK_UNLISTED, .costs = {[2] = 1}};
    wf_profile_desc read = {.struct_size = sizeof read};
    INVALID(wf_map_get_profile(map, 1, &read), "has not been set");
    OK(wf_map_set_profile(map, 1, &hover));
    OK(wf_map_set_profile(map, WF_MAX_PROFILES - 1, &boat));
    CHECK_NEAR(cost_along(map, 1, 0, 4), 7.5);
    CHECK_NEAR(cost_along(map, WF_MAX_PROFILES - 1, 3, 4), 1);
    CHECK_NEAR(cost_along(map, WF_MAX_PROFILES - 1, 0, 1), NO_PATH);
    OK(wf_map_get_profile(map, 1, &read));
    CHECK(read.costs[0] == 0.5f && read.costs[9] == 9 && read.body_size == 1 && read.flags == 0);
    OK(wf_map_get_profile(map, WF_MAX_PROFILES - 1, &read));
    OK(wf_map_set_profile(map, 1, &read));
    CHECK(isinf(read.costs[1]));
    CHECK_NEAR(cost_along(map, 1, 0, 1), NO_PATH);

    INVALID(wf_map_set_profile(map, WF_MAX_PROFILES, &hover), "no profile 64");
    hover.costs[5] = -1;
    INVALID(wf_map_set_profile(map, 1, &hover), "terrain 5");
    INVALID(wf_map_set_profile(map, 1, &(wf_profile_desc){.struct_size = sizeof read, .body_size = 17}), "body_size");
    INVALID(wf_map_set_profile(map, 1, &(wf_profile_desc){.struct_size = sizeof read, .ascent_cost = NAN}), "NaN");
    OK(wf_map_destroy(map));

    map = map_from_picture("..#../...../..#../..#../...../.....", WF_DIAGONALS_NEVER);
    for (uint32_t size = 1; size <= 3; size++) {
        wf_profile_desc wide = {.struct_size = sizeof wide, .diagonals = WF_DIAGONALS_NEVER, .body_size = size};
        OK(wf_map_set_profile(map, 1, &wide));
        CHECK_NEAR(cost_along(map, 1, 0, 3), size == 1 ? 5 : size == 2 ? 11 : NO_PATH);
    }
    OK(wf_map_destroy(map));
}

static void heights_and_tags(void) {
    wf_map map = map_from_picture("...", WF_DIAGONALS_STRICT);
    wf_rect all = {0, 0, 3, 1};
    int16_t heights[3] = {9, 9, 9};
    OK(wf_map_get_heights(map, &all, heights, 3));
    CHECK(heights[0] == 0 && heights[2] == 0);
    OK(wf_map_set_heights(map, &all, (int16_t[]){-2, -2, 5}, 3));
    OK(wf_map_fill_heights(map, &(wf_rect){2, 0, 1, 1}, 1));
    OK(wf_map_get_heights(map, &all, heights, 3));
    CHECK(heights[0] == -2 && heights[2] == 1);
    wf_profile_desc walker = {.struct_size = sizeof walker, .flags = WF_PROFILE_LIMIT_STEP_UP, .descent_cost = 0.5f};
    OK(wf_map_set_profile(map, 1, &walker));
    CHECK_NEAR(cost_along(map, 0, 0, 2), 2);
    CHECK_NEAR(cost_along(map, 1, 0, 2), NO_PATH);
    CHECK_NEAR(cost_along(map, 1, 2, 0), 3.5);
    walker = (wf_profile_desc){.struct_size = sizeof walker, .flags = WF_PROFILE_LIMIT_STEP_DOWN, .max_step_down = 2};
    OK(wf_map_set_profile(map, 1, &walker));
    OK(wf_map_get_profile(map, 1, &walker));
    CHECK(walker.flags == WF_PROFILE_LIMIT_STEP_DOWN && walker.max_step_down == 2);
    CHECK_NEAR(cost_along(map, 1, 2, 0), NO_PATH);
    INVALID(wf_map_set_heights(map, &all, heights, 2), "array has 2");
    FAILS(wf_map_get_heights(map, &all, heights, 2), WF_ERROR_BUFFER_TOO_SMALL, "heights");

    uint32_t tags[3];
    OK(wf_map_set_tags(map, &all, (uint32_t[]){1, 2, 0x80000000}, 3));
    OK(wf_map_fill_tags(map, &(wf_rect){0, 0, 1, 1}, 12));
    FAILS(wf_map_fill_tags(map, &(wf_rect){0, 0, 4, 1}, 1), WF_ERROR_OUT_OF_BOUNDS, "4x1");
    OK(wf_map_get_tags(map, &all, tags, 3));
    CHECK(tags[0] == 12 && tags[1] == 2 && tags[2] == 0x80000000);
    OK(wf_map_destroy(map));
}

static void edges(void) {
    wf_map map = map_from_picture("../..", WF_DIAGONALS_NEVER);
    wf_cell left = {0, 0}, right = {1, 0};
    uint32_t kind;
    OK(wf_map_set_edge(map, &left, &right, WF_EDGE_WALL));
    CHECK_NEAR(cost_along(map, 0, 0, 1), 3);
    wf_edge list[] = {{left, right, WF_EDGE_FORWARD}, {{0, 1}, {1, 0}, WF_EDGE_WALL}};
    INVALID(wf_map_set_edges(map, list, 2), "do not share a side");
    INVALID(wf_map_get_edges(map, list, 2), "do not share a side");
    INVALID(wf_map_set_edge(map, &left, &right, 4), "unknown value 4");
    OK(wf_map_get_edge(map, &right, &left, &kind));
    CHECK(kind == WF_EDGE_WALL && list[0].kind == WF_EDGE_FORWARD);
    list[1].to.y = 1;
    OK(wf_map_set_edges(map, list, 2));
    CHECK_NEAR(cost_along(map, 0, 0, 1), 1);
    CHECK_NEAR(cost_along(map, 0, 1, 0), NO_PATH);
    wf_edge read[] = {{right, left, 9}, {left, {0, 1}, 9}};
    OK(wf_map_get_edges(map, read, 2));
    CHECK(read[0].kind == WF_EDGE_BACKWARD && read[1].kind == WF_EDGE_OPEN);
    OK(wf_map_destroy(map));
}

static void links(void) {
    wf_map map = map_from_picture("..........", WF_DIAGONALS_STRICT), other = map_from_picture("..", 0);
    wf_link_desc desc = {.struct_size = sizeof desc, .to = {9, 0}, .user_id = 7}, read = {.struct_size = sizeof read};
    wf_link link, second, listed[2];
    size_t count;
    OK(wf_map_add_link(map, &desc, &link));
    CHECK_NEAR(cost_along(map, 0, 1, 8), 3);
    CHECK_NEAR(cost_along(map, 0, 8, 1), 7);
    OK(wf_map_set_link_enabled(map, link, 0));
    CHECK_NEAR(cost_along(map, 0, 1, 8), 7);
    OK(wf_map_get_link(map, link, &read));
    CHECK(read.flags == WF_LINK_DISABLED && read.cost == 1 && read.profiles == UINT64_MAX && read.user_id == 7);

    read.flags = WF_LINK_TWO_WAY, read.cost = 2.5, read.profiles = 2;
    OK(wf_map_set_link(map, link, &read));
    OK(wf_map_set_profile(map, 1, &(wf_profile_desc){.struct_size = sizeof(wf_profile_desc)}));
    CHECK_NEAR(cost_along(map, 0, 8, 1), 7);
    CHECK_NEAR(cost_along(map, 1, 8, 1), 4.5);

    desc.user_id = 3;
    OK(wf_map_add_link(map, &desc, &second));
    FAILS(wf_map_get_links(map, listed, 1, &count), WF_ERROR_BUFFER_TOO_SMALL, "2 are needed");
    OK(wf_map_get_links(map, listed, 2, &count));
    CHECK(count == 2 && listed[0].id == second.id && listed[1].id == link.id);

    desc.cost = NAN;
    INVALID(wf_map_set_link(map, link, &desc), "cost is NaN");
    desc.cost = 1, desc.to.x = 0;
    INVALID(wf_map_add_link(map, &desc, &second), "to itself");
    desc.to.x = 10;
    FAILS(wf_map_add_link(map, &desc, &second), WF_ERROR_OUT_OF_BOUNDS, "link's end");
    INVALID(wf_map_set_link_enabled(map, link, 2), "0 or 1");
    FAILS(wf_map_remove_link(other, link), WF_ERROR_INVALID_HANDLE, "another map");
    FAILS(wf_map_remove_link(map, (wf_link){map.id}), WF_ERROR_INVALID_HANDLE, "is a wf_map");
    OK(wf_map_remove_link(map, link));
    FAILS(wf_map_get_link(map, link, &read), WF_ERROR_INVALID_HANDLE, "removed");
    OK(wf_map_get_links(map, NULL, 0, &count));
    CHECK(count == 1);
    OK(wf_map_destroy(map));
    OK(wf_map_destroy(other));
}

int main(void) {
    coordinates();
    floors();
    profiles();
    heights_and_tags();
    edges();
    links();
    return 0;
}
