// Saving, loading and the content hash.
#include "../c/world_check.h"

static uint64_t hash_of(wf_map map) {
    uint64_t hash;
    OK(wf_map_content_hash(map, &hash));
    return hash;
}

// Rewrites the checksum of a file's header.
static void seal_header(uint8_t *file) {
    uint32_t crc = UINT32_MAX;
    for (int at = 0; at < 20; at++) {
        crc ^= file[at];
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1) * 0xedb88320u;
    }
    for (int at = 0; at < 4; at++) file[20 + at] = (uint8_t)(~crc >> 8 * at);
}

int main(void) {
    wf_map map = map_from_picture(".3.#..", WF_DIAGONALS_STRICT), loaded = {0};
    uint64_t bare = hash_of(map);
    wf_link link;
    wf_obstacle obstacle;
    wf_link_desc door = {.struct_size = sizeof door, .from = {2, 0}, .to = {4, 0}, .user_id = 41};
    wf_shape shape = {.struct_size = sizeof shape, .pose.position = {5, 0}, .size = {1, 1}};
    wf_obstacle_desc mud = {.struct_size = sizeof mud, .added_cost = 10, .user_id = 42};
    OK(wf_map_add_link(map, &door, &link));
    OK(wf_map_add_obstacle(map, &shape, &mud, &obstacle));

    size_t size, count;
    OK(wf_map_save(map, NULL, 0, &size));
    uint8_t *file = malloc(size);
    FAILS(wf_map_save(map, file, size - 1, &count), WF_ERROR_BUFFER_TOO_SMALL, "bytes");
    CHECK(count == size);
    OK(wf_map_save(map, file, size, &count));
    OK(wf_map_load(file, size, 0, &loaded));
    CHECK(hash_of(loaded) == hash_of(map) && hash_of(map) != bare);
    CHECK_NEAR(cost_along(loaded, 0, 0, 5), 16);

    FAILS(wf_map_remove_link(loaded, link), WF_ERROR_INVALID_HANDLE, "another map");
    OK(wf_map_get_links(loaded, &link, 1, &count));
    OK(wf_map_get_obstacles(loaded, &obstacle, 1, &count));
    door.user_id = mud.user_id = 0;
    OK(wf_map_get_link(loaded, link, &door));
    OK(wf_map_get_obstacle(loaded, obstacle, &shape, &mud));
    CHECK(door.user_id == 41 && mud.user_id == 42);
    OK(wf_map_remove_link(loaded, link));
    OK(wf_map_remove_obstacle(loaded, obstacle));
    CHECK(hash_of(loaded) == bare);
    OK(wf_map_destroy(loaded));

    FAILS(wf_map_load(file, size - 1, 0, &loaded), WF_ERROR_TRUNCATED, "truncated");
    FAILS(wf_map_load(NULL, 0, 0, &loaded), WF_ERROR_TRUNCATED, "truncated");
    FAILS(wf_map_load((const uint8_t *)"type octile", 11, 0, &loaded), WF_ERROR_CORRUPTED, "not a Wayfield map");
    FAILS(wf_map_load(file, size, 100, &loaded), WF_ERROR_OVER_BUDGET, "budget is 100");
    FAILS(wf_map_load(NULL, size, 0, &loaded), WF_ERROR_NULL_POINTER, "bytes");
    FAILS(wf_map_load(file, size, 0, NULL), WF_ERROR_NULL_POINTER, "map");
    file[30] ^= 1;
    FAILS(wf_map_load(file, size, 0, &loaded), WF_ERROR_CORRUPTED, "checksum");
    file[8] = 2;
    seal_header(file);
    FAILS(wf_map_load(file, size, 0, &loaded), WF_ERROR_NEWER_VERSION, "version 2");
    CHECK(!strcmp(wf_status_name(WF_ERROR_NEWER_VERSION), "WF_ERROR_NEWER_VERSION"));

    FAILS(wf_map_save(map, file, size, NULL), WF_ERROR_NULL_POINTER, "count");
    FAILS(wf_map_save(loaded, file, size, &count), WF_ERROR_INVALID_HANDLE, "stale");
    FAILS(wf_map_content_hash(map, NULL), WF_ERROR_NULL_POINTER, "hash");
    FAILS(wf_map_content_hash(loaded, &bare), WF_ERROR_INVALID_HANDLE, "stale");
    free(file);
    OK(wf_map_destroy(map));
    return 0;
}
