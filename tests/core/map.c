// The library's own calls, maps and terrain, through C: what they do, and all that they refuse.
#include <pthread.h>

#include "../c/check.h"

static const wf_rect BOUNDS = {-2, -1, 4, 3};

static wf_map_desc usual_desc(void) {
    return (wf_map_desc){.struct_size = sizeof(wf_map_desc), .width = 4, .height = 3, .origin = {-2, -1}};
}

static wf_map usual_map(void) {
    wf_map_desc desc = usual_desc();
    wf_map map;
    OK(wf_map_create(&desc, &map));
    return map;
}

static wf_map_info info_of(wf_map map) {
    wf_map_info info = {.struct_size = sizeof info};
    OK(wf_map_get_info(map, &info));
    return info;
}

static uint64_t bytes_of(wf_map map) {
    wf_memory_info info = {.struct_size = sizeof info};
    OK(wf_map_get_memory_info(map, &info));
    return info.total;
}

static void version_names_and_kernels(void) {
    CHECK(wf_version() == WF_VERSION);
#define NAMED(status) CHECK(!strcmp(wf_status_name(status), #status))
    NAMED(WF_OK), NAMED(WF_ERROR_NULL_POINTER), NAMED(WF_ERROR_INVALID_HANDLE), NAMED(WF_ERROR_INVALID_ARGUMENT);
    NAMED(WF_ERROR_OUT_OF_BOUNDS), NAMED(WF_ERROR_BUFFER_TOO_SMALL), NAMED(WF_ERROR_TOO_LARGE);
    NAMED(WF_ERROR_OUT_OF_MEMORY), NAMED(WF_ERROR_PARSE), NAMED(WF_ERROR_NO_RESULT), NAMED(WF_ERROR_BUSY);
    NAMED(WF_ERROR_INTERNAL);
    CHECK(!strcmp(wf_status_name(1), "unknown status") && !strcmp(wf_status_name(INT32_MIN), "unknown status"));

    uint32_t best = wf_kernel_active();
    OK(wf_kernel_select(WF_KERNEL_PORTABLE));
    FAILS(wf_kernel_select(99), WF_ERROR_INVALID_ARGUMENT, "unknown value 99");
    CHECK(wf_kernel_active() == WF_KERNEL_PORTABLE);
    OK(wf_kernel_select(best));
    CHECK(wf_kernel_active() == best);
}

static void *fail_on_another_thread(void *unused) {
    CHECK(wf_last_error()[0] == 0);
    FAILS(wf_kernel_select(2222), WF_ERROR_INVALID_ARGUMENT, "2222");
    return unused;
}

static void each_thread_keeps_its_last_error(void) {
    pthread_t thread;
    FAILS(wf_kernel_select(1111), WF_ERROR_INVALID_ARGUMENT, "1111");
    CHECK(!pthread_create(&thread, NULL, fail_on_another_thread, NULL) && !pthread_join(thread, NULL));
    OK(wf_map_destroy(usual_map()));
    CHECK(strstr(wf_last_error(), "1111") != NULL);
}

static void terrain_is_written_and_read(void) {
    wf_map map = usual_map();
    wf_map_info info = info_of(map);
    CHECK(!memcmp(&info.bounds, &BOUNDS, sizeof BOUNDS) && info.tiling == WF_TILING_SQUARE && info.floor_count == 1);

    OK(wf_map_set_cell(map, &(wf_cell){-2, -1}, 255));
    OK(wf_map_fill_terrain(map, &(wf_rect){0, -1, 2, 2}, 0));
    OK(wf_map_set_terrain(map, &(wf_rect){-2, 0, 2, 2}, (uint8_t[]){2, 3, 4, 5}, 4));
    uint8_t one, all[13] = {[12] = 77}, expected[13] = {255, 1, 0, 0, 2, 3, 0, 0, 4, 5, 1, 1, 77};
    OK(wf_map_get_terrain(map, &BOUNDS, all, sizeof all));
    OK(wf_map_get_cell(map, &(wf_cell){-1, 1}, &one));
    CHECK(!memcmp(all, expected, sizeof all) && one == 5);

    uint64_t revision = info_of(map).revision;
    OK(wf_map_set_terrain(map, &BOUNDS, all, 12));
    OK(wf_map_set_terrain(map, &(wf_rect){0, 0, 0, 0}, NULL, 0));
    CHECK(revision > info.revision && info_of(map).revision == revision);
    OK(wf_map_destroy(map));
}

static void indexes_are_prepared_and_released(void) {
    wf_map_desc desc = {.struct_size = sizeof desc, .width = 70, .height = 70};
    wf_map prepared, map;
    OK(wf_map_create(&desc, &prepared));
    desc.flags = WF_MAP_UNPREPARED;
    OK(wf_map_create(&desc, &map));
    uint64_t bare = bytes_of(map);
    OK(wf_map_refresh(map));
    OK(wf_map_refresh(prepared));
    CHECK(bytes_of(map) == bare && bytes_of(prepared) > bare);
    for (uint32_t mode = WF_MODE_FAST; mode <= WF_MODE_OPTIMAL; mode++) {
        OK(wf_map_prepare(map, 0, mode));
        uint64_t indexed = bytes_of(map);
        OK(wf_map_release(map, 0, mode));
        CHECK(indexed > bare && bytes_of(map) < indexed);
    }
    OK(wf_map_destroy(prepared));
    OK(wf_map_destroy(map));
}

// The usual descriptor, once `change` is made to it, is refused and writes no handle.
#define REFUSED(change, status, words)                    \
    do {                                                  \
        wf_map_desc desc = usual_desc();                  \
        wf_map map = {77};                                \
        (change);                                         \
        FAILS(wf_map_create(&desc, &map), status, words); \
        CHECK(map.id == 77);                              \
    } while (0)

static void bad_descriptors(void) {
    REFUSED(desc.width = 0, WF_ERROR_INVALID_ARGUMENT, "0x3");
    REFUSED(desc.height = INT32_MIN, WF_ERROR_INVALID_ARGUMENT, "-2147483648");
    REFUSED(desc.width = 32769, WF_ERROR_TOO_LARGE, "32769x3");
    REFUSED(desc.height = INT32_MAX, WF_ERROR_TOO_LARGE, "32768 a side");
    REFUSED((desc.width = 32768, desc.height = 8193), WF_ERROR_TOO_LARGE, "268435456");
    REFUSED(desc.origin.x = INT32_MAX, WF_ERROR_INVALID_ARGUMENT, "cell origin");
    REFUSED(desc.tiling = 5, WF_ERROR_INVALID_ARGUMENT, "tiling has the unknown value 5");
    REFUSED(desc.diagonals = 4, WF_ERROR_INVALID_ARGUMENT, "diagonals has the unknown value 4");
    REFUSED(desc.flags = 0x100, WF_ERROR_INVALID_ARGUMENT, "0x100");
    REFUSED(desc.world_origin.y = NAN, WF_ERROR_INVALID_ARGUMENT, "NaN");
    REFUSED(desc.cell_width = NAN, WF_ERROR_INVALID_ARGUMENT, "cell_width is NaN");
    REFUSED(desc.cell_width = -1, WF_ERROR_INVALID_ARGUMENT, "cell_width is -1");
    REFUSED(desc.cell_height = INFINITY, WF_ERROR_INVALID_ARGUMENT, "cell_height is inf");
    REFUSED((desc.flags = WF_MAP_ISOMETRIC, desc.tiling = WF_TILING_HEX_ODD_ROWS), WF_ERROR_INVALID_ARGUMENT, "hex");
    REFUSED(desc.struct_size = 0, WF_ERROR_INVALID_ARGUMENT, "struct_size of 0");
    REFUSED(desc.struct_size = 13, WF_ERROR_INVALID_ARGUMENT, "struct_size of 13");
    REFUSED(desc.struct_size = 0xcccccccc, WF_ERROR_INVALID_ARGUMENT, "struct_size");
}

// Each struct is on the heap at its exact size, so that Valgrind sees any byte touched past it.
static void structs_shorter_than_any_release(void) {
    uint32_t *desc = malloc(3 * sizeof *desc), *info = malloc(offsetof(wf_map_info, revision));
    wf_map map;
    desc[0] = 3 * sizeof *desc, desc[1] = 7, desc[2] = 5, info[0] = offsetof(wf_map_info, revision);
    FAILS(wf_map_create((void *)desc, &map), WF_ERROR_INVALID_ARGUMENT, "struct_size of 12");
    map = map_from_picture("..", WF_DIAGONALS_STRICT);
    FAILS(wf_map_get_info(map, (void *)info), WF_ERROR_INVALID_ARGUMENT, "struct_size");
    OK(wf_map_destroy(map));
    free(desc), free(info);
}

static void structs_of_a_newer_header(void) {
    struct { wf_map_desc known; uint32_t added[2]; } desc = {usual_desc(), {0, 1}};
    struct { wf_map_info known; uint64_t added; } info = {{.struct_size = sizeof info}, 99};
    wf_map map;
    desc.known.struct_size = sizeof desc;
    FAILS(wf_map_create((void *)&desc, &map), WF_ERROR_INVALID_ARGUMENT, "newer version");
    desc.added[1] = 0;
    OK(wf_map_create((void *)&desc, &map));
    OK(wf_map_get_info(map, (void *)&info));
    CHECK(info.known.struct_size == sizeof info && info.known.bounds.width == 4 && info.added == 0);
    OK(wf_map_destroy(map));
}

static void null_pointers(wf_map map) {
    wf_map_desc desc = usual_desc();
    uint8_t terrain[12] = {0};
    FAILS(wf_map_create(NULL, &map), WF_ERROR_NULL_POINTER, "`desc`");
    FAILS(wf_map_create(&desc, NULL), WF_ERROR_NULL_POINTER, "`map`");
    FAILS(wf_map_get_info(map, NULL), WF_ERROR_NULL_POINTER, "`info`");
    FAILS(wf_map_get_memory_info(map, NULL), WF_ERROR_NULL_POINTER, "`info`");
    FAILS(wf_map_get_cell(map, NULL, terrain), WF_ERROR_NULL_POINTER, "`cell`");
    FAILS(wf_map_get_cell(map, &desc.origin, NULL), WF_ERROR_NULL_POINTER, "`terrain`");
    FAILS(wf_map_set_cell(map, NULL, 0), WF_ERROR_NULL_POINTER, "`cell`");
    FAILS(wf_map_fill_terrain(map, NULL, 0), WF_ERROR_NULL_POINTER, "`rect`");
    FAILS(wf_map_set_terrain(map, NULL, terrain, 12), WF_ERROR_NULL_POINTER, "`rect`");
    FAILS(wf_map_set_terrain(map, &BOUNDS, NULL, 12), WF_ERROR_NULL_POINTER, "`terrain`");
    FAILS(wf_map_get_terrain(map, NULL, terrain, 12), WF_ERROR_NULL_POINTER, "`rect`");
    FAILS(wf_map_get_terrain(map, &BOUNDS, NULL, 12), WF_ERROR_NULL_POINTER, "`terrain`");
}

static void bad_arguments(wf_map map) {
    uint8_t terrain[12] = {0};
    wf_cell cells[] = {{2, 0}, {-3, 0}, {0, 2}, {0, -2}, {INT32_MAX, INT32_MIN}};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        FAILS(wf_map_get_cell(map, &cells[i], terrain), WF_ERROR_OUT_OF_BOUNDS, "outside the map, 4x3 at (-2, -1)");
        FAILS(wf_map_set_cell(map, &cells[i], 0), WF_ERROR_OUT_OF_BOUNDS, "outside the map");
    }
    wf_rect rects[] = {{-1, -1, 4, 3}, {-2, -2, 4, 3}, {INT32_MAX, 0, 4, 3}, {0, 0, INT32_MAX, INT32_MAX}};
    for (size_t i = 0; i < COUNT_OF(rects); i++) {
        FAILS(wf_map_fill_terrain(map, &rects[i], 0), WF_ERROR_OUT_OF_BOUNDS, "not inside the map");
        FAILS(wf_map_set_terrain(map, &rects[i], terrain, 12), WF_ERROR_OUT_OF_BOUNDS, "not inside the map");
        FAILS(wf_map_get_terrain(map, &rects[i], terrain, 12), WF_ERROR_OUT_OF_BOUNDS, "not inside the map");
    }
    FAILS(wf_map_fill_terrain(map, &(wf_rect){0, 0, -1, -1}, 0), WF_ERROR_INVALID_ARGUMENT, "negative");
    FAILS(wf_map_set_terrain(map, &BOUNDS, terrain, 11), WF_ERROR_INVALID_ARGUMENT, "12 cells, but the array has 11");
    FAILS(wf_map_set_terrain(map, &BOUNDS, terrain, SIZE_MAX), WF_ERROR_INVALID_ARGUMENT, "cannot have");
    FAILS(wf_map_get_terrain(map, &BOUNDS, terrain, 11), WF_ERROR_BUFFER_TOO_SMALL, "12 are needed");
    CHECK(!memcmp(terrain, (uint8_t[12]){0}, sizeof terrain));

    FAILS(wf_map_get_info(map, &(wf_map_info){0}), WF_ERROR_INVALID_ARGUMENT, "struct_size of 0");
    FAILS(wf_map_prepare(map, 0, 2), WF_ERROR_INVALID_ARGUMENT, "mode has the unknown value 2");
    FAILS(wf_map_release(map, 0, 2), WF_ERROR_INVALID_ARGUMENT, "mode has the unknown value 2");
    FAILS(wf_map_prepare(map, 3, WF_MODE_FAST), WF_ERROR_INVALID_ARGUMENT, "profile 3");
    FAILS(wf_map_release(map, 64, WF_MODE_FAST), WF_ERROR_INVALID_ARGUMENT, "profile 64");
}

static void every_call_refuses(wf_map map, const char *words) {
    uint8_t terrain[12] = {0};
    FAILS(wf_map_get_info(map, &(wf_map_info){.struct_size = sizeof(wf_map_info)}), WF_ERROR_INVALID_HANDLE, words);
    FAILS(wf_map_content_hash(map, &(uint64_t){0}), WF_ERROR_INVALID_HANDLE, words);
    FAILS(wf_map_refresh(map), WF_ERROR_INVALID_HANDLE, words);
    FAILS(wf_map_prepare(map, 0, WF_MODE_FAST), WF_ERROR_INVALID_HANDLE, words);
    FAILS(wf_map_release(map, 0, WF_MODE_FAST), WF_ERROR_INVALID_HANDLE, words);
    FAILS(wf_map_get_cell(map, &(wf_cell){0, 0}, terrain), WF_ERROR_INVALID_HANDLE, words);
    FAILS(wf_map_set_cell(map, &(wf_cell){0, 0}, 0), WF_ERROR_INVALID_HANDLE, words);
    FAILS(wf_map_fill_terrain(map, &BOUNDS, 0), WF_ERROR_INVALID_HANDLE, words);
    FAILS(wf_map_set_terrain(map, &BOUNDS, terrain, 12), WF_ERROR_INVALID_HANDLE, words);
    FAILS(wf_map_get_terrain(map, &BOUNDS, terrain, 12), WF_ERROR_INVALID_HANDLE, words);
    if (map.id) FAILS(wf_map_destroy(map), WF_ERROR_INVALID_HANDLE, words);
}

static void bad_input_changes_nothing(void) {
    // The live map takes the stale one's place in the table of handles.
    wf_map stale = usual_map();
    OK(wf_map_destroy(stale));
    wf_map map = usual_map();
    uint64_t revision = info_of(map).revision;

    null_pointers(map);
    bad_arguments(map);
    every_call_refuses(stale, "destroyed");
    every_call_refuses((wf_map){0}, "is null");
    every_call_refuses((wf_map){UINT64_MAX}, "not made by this library");
    OK(wf_map_destroy((wf_map){0}));
    wf_query query;
    OK(wf_query_create(&query));
    every_call_refuses((wf_map){query.id}, "is a wf_query");
    OK(wf_query_destroy(query));

    uint8_t terrain[12];
    OK(wf_map_get_terrain(map, &BOUNDS, terrain, sizeof terrain));
    CHECK(info_of(map).revision == revision && terrain[0] == 1 && !memcmp(terrain, terrain + 1, 11));
    OK(wf_map_destroy(map));
}

int main(void) {
    version_names_and_kernels();
    each_thread_keeps_its_last_error();
    terrain_is_written_and_read();
    indexes_are_prepared_and_released();
    bad_descriptors();
    structs_shorter_than_any_release();
    structs_of_a_newer_header();
    bad_input_changes_nothing();
    return 0;
}
