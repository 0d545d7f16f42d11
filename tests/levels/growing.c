// Grows a level and a flat map, and has what holds their cells follow.
#include "scene.h"

static void a_level_grows_into_a_fresh_one(void) {
    wf_geometry geometry = bridge_geometry();
    wf_level_desc west = {.struct_size = sizeof west, .agent_radius = 0.5f, .bounds = {{0, 0, 0}, {16, 3, 24}}};
    wf_map map, whole = level_of(geometry);
    OK(wf_map_create_level(geometry, &west, &map));
    OK(wf_map_bake(map, geometry, NULL));
    OK(wf_map_refresh(map));
    OK(wf_map_resize_level(map, &(wf_aabb){{0, 0, 0}, {40, 3, 24}}));
    OK(wf_map_resize(map, &(wf_rect){0, 0, 160, 160}, 0));
    OK(wf_map_bake(map, geometry, &(wf_aabb){{16, 0, 0}, {40, 3, 40}}));
    OK(wf_map_bake(map, geometry, &(wf_aabb){{0, 0, 24}, {16, 3, 40}}));
    FAILS(wf_map_resize(map, &(wf_rect){0, 0, 150, 160}, 0), WF_ERROR_INVALID_ARGUMENT, "whole tiles");
    FAILS(wf_map_resize_level(map, NULL), WF_ERROR_NULL_POINTER, "bounds");
    uint64_t hashes[2];
    OK(wf_map_content_hash(map, &hashes[0]));
    OK(wf_map_content_hash(whole, &hashes[1]));
    CHECK(hashes[0] == hashes[1]);
    OK(wf_map_destroy(map));
    OK(wf_map_destroy(whole));
    OK(wf_geometry_destroy(geometry));
}

static void layers_fog_and_groups_are_fitted(void) {
    wf_map map;
    wf_influence layer;
    wf_fog fog;
    wf_cell_group group;
    OK(wf_map_create(&(wf_map_desc){.struct_size = sizeof(wf_map_desc), .width = 16, .height = 16}, &map));
    OK(wf_influence_create(map, &layer));
    OK(wf_influence_fill(layer, NULL, 2));
    OK(wf_fog_create(map, &fog));
    OK(wf_cell_group_create(map, &(wf_cell_group_desc){.struct_size = sizeof(wf_cell_group_desc)}, &group));
    uint32_t unit;
    OK(wf_cell_group_add_units(group, map, &(wf_unit_desc){.struct_size = sizeof(wf_unit_desc), .cell = {2, 2}}, 1, sizeof(wf_unit_desc), &unit));

    OK(wf_map_resize(map, &(wf_rect){-16, 0, 32, 16}, 3));
    FAILS(wf_map_resize_level(map, &(wf_aabb){{0, 0, 0}, {1, 1, 1}}), WF_ERROR_INVALID_ARGUMENT, "not a level");
    const wf_rect across = {-1, 2, 2, 1};
    uint8_t bytes[2];
    float values[2];
    OK(wf_map_get_terrain(map, &across, bytes, 2));
    CHECK(bytes[0] == 3 && bytes[1] == 1);
    OK(wf_influence_fit(layer, map));
    OK(wf_influence_get_values(layer, &across, values, 2));
    CHECK(values[0] == 0 && values[1] == 2);
    OK(wf_fog_fit(fog, map));
    OK(wf_fog_get_values(fog, &across, bytes, 2));
    CHECK(bytes[0] == WF_VISIBILITY_UNEXPLORED);
    OK(wf_cell_group_fit(group, map));
    OK(wf_cell_group_set_goals(group, &unit, &(wf_cell){-9, 2}, 1));
    uint32_t under_way = 1;
    int steps = 0;
    for (; under_way > 0 && steps < 99; steps++) OK(wf_cell_group_step(group, map, &under_way));
    CHECK(steps == 11);
}

int main(void) {
    a_level_grows_into_a_fresh_one();
    layers_fog_and_groups_are_fitted();
    wf_shutdown();
    return 0;
}
