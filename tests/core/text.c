// Maps from text, through C.
#include "../c/check.h"

static const wf_map_desc DEFAULTS = {.struct_size = sizeof DEFAULTS};

// The text is copied to a buffer of its exact length, so that Valgrind sees any read past the end.
static wf_status load(int moving_ai, const char *text, const wf_legend_entry *legend, size_t count, wf_map *map) {
    size_t length = strlen(text);
    char *exact = malloc(length);
    memcpy(exact, text, length);
    wf_status status = moving_ai ? wf_map_create_from_moving_ai(&DEFAULTS, exact, length, legend, count, map)
                                 : wf_map_create_from_rows(&DEFAULTS, exact, length, legend, count, map);
    free(exact);
    return status;
}

static void check_and_destroy(wf_map map, wf_rect bounds, const uint8_t expected[6]) {
    wf_map_info info = {.struct_size = sizeof info};
    uint8_t terrain[6];
    OK(wf_map_get_info(map, &info));
    OK(wf_map_get_terrain(map, &bounds, terrain, sizeof terrain));
    CHECK(!memcmp(&info.bounds, &bounds, sizeof bounds) && !memcmp(terrain, expected, sizeof terrain));
    OK(wf_map_destroy(map));
}

static void good_text(void) {
    wf_map map;
    OK(load(0, "\xef\xbb\xbf.#7\r\n0.. ", NULL, 0, &map));
    check_and_destroy(map, (wf_rect){0, 0, 3, 2}, (uint8_t[]){1, 0, 7, 0, 1, 1});

    wf_legend_entry legend[] = {{'.', 2}, {0x2248, 255}, {'W', 9}};
    OK(load(0, "..\n\xe2\x89\x88W\n..\n", legend, COUNT_OF(legend), &map));
    check_and_destroy(map, (wf_rect){0, 0, 2, 3}, (uint8_t[]){2, 2, 255, 9, 2, 2});

    const char *file = "type octile\nheight 2\nwidth 3\nmap\n..W\nW..\n";
    OK(load(1, file, NULL, 0, &map));
    check_and_destroy(map, (wf_rect){0, 0, 3, 2}, (uint8_t[]){1, 1, 0, 0, 1, 1});
    OK(load(1, file, legend, COUNT_OF(legend), &map));
    check_and_destroy(map, (wf_rect){0, 0, 3, 2}, (uint8_t[]){2, 2, 9, 9, 2, 2});

    const char counted_with_its_zero[] = "123\n456";
    wf_map_desc desc = {.struct_size = sizeof desc, .origin = {-5, -1}};
    OK(wf_map_create_from_rows(&desc, counted_with_its_zero, sizeof counted_with_its_zero, NULL, 0, &map));
    check_and_destroy(map, (wf_rect){-5, -1, 3, 2}, (uint8_t[]){1, 2, 3, 4, 5, 6});
}

static void bad_input(void) {
    wf_map map = {77};
    FAILS(load(0, "...\n..", NULL, 0, &map), WF_ERROR_PARSE, "line 2: the row has 2 cells");
    FAILS(load(0, "..\xe2\x89", NULL, 0, &map), WF_ERROR_PARSE, "not UTF-8");
    FAILS(load(1, "height 1\nwidth 1\nmap\n?", NULL, 0, &map), WF_ERROR_PARSE, "line 4: '?'");
    FAILS(load(1, "height 2000000000\nwidth 9\nmap", NULL, 0, &map), WF_ERROR_TOO_LARGE, "line 1");
    FAILS(load(0, ".", &(wf_legend_entry){'.', 256}, 1, &map), WF_ERROR_INVALID_ARGUMENT, "terrain 256");
    FAILS(load(0, ".", &(wf_legend_entry){0xd800, 1}, 1, &map), WF_ERROR_INVALID_ARGUMENT, "0xd800");
    FAILS(load(0, ".", NULL, 1, &map), WF_ERROR_NULL_POINTER, "`legend`");
    FAILS(load(0, ".", NULL, 0, NULL), WF_ERROR_NULL_POINTER, "`map`");
    FAILS(wf_map_create_from_rows(NULL, ".", 1, NULL, 0, &map), WF_ERROR_NULL_POINTER, "`desc`");
    FAILS(wf_map_create_from_rows(&DEFAULTS, NULL, 1, NULL, 0, &map), WF_ERROR_NULL_POINTER, "`text`");
    FAILS(wf_map_create_from_rows(&DEFAULTS, NULL, 0, NULL, 0, &map), WF_ERROR_PARSE, "no rows");
    FAILS(wf_map_create_from_rows(&DEFAULTS, ".", SIZE_MAX, NULL, 0, &map), WF_ERROR_INVALID_ARGUMENT, "`text`");
    FAILS(wf_map_create_from_rows(&DEFAULTS, "\xff\xfe.\0", 4, NULL, 0, &map), WF_ERROR_PARSE, "UTF-16");
    CHECK(map.id == 77);
}

int main(void) {
    good_text();
    bad_input();
    return 0;
}
