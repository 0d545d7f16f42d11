// How much room a map has: clearance and choke points.
#include "../c/check.h"

static void clearance(void) {
    wf_map map = map_from_picture("..#../...../..#../..#../...../.....", WF_DIAGONALS_NEVER);
    uint8_t sizes[10];
    uint32_t size;
    OK(wf_map_cell_clearances(map, 0, &(wf_rect){0, 3, 5, 2}, sizes, COUNT_OF(sizes)));
    CHECK(memcmp(sizes, (uint8_t[]){2, 1, 0, 2, 1, 2, 2, 2, 2, 1}, sizeof sizes) == 0);
    OK(wf_map_set_cell(map, &(wf_cell){2, 3}, 1));
    OK(wf_map_cell_clearance(map, 0, &(wf_cell){0, 3}, &size));
    CHECK(size == 3);
    OK(wf_map_cell_clearances(map, 0, &(wf_rect){0, 0, 0, 0}, NULL, 0));
    FAILS(wf_map_cell_clearance(map, 0, &(wf_cell){0, 6}, &size), WF_ERROR_OUT_OF_BOUNDS, "(0, 6)");
    FAILS(wf_map_cell_clearance(map, 64, &(wf_cell){0, 0}, &size), WF_ERROR_INVALID_ARGUMENT, "profile 64");
    FAILS(wf_map_cell_clearances(map, 0, &(wf_rect){0, 0, 5, 3}, sizes, 10), WF_ERROR_BUFFER_TOO_SMALL, "15");
    OK(wf_map_destroy(map));
}

static void choke_points(void) {
    wf_map map;
    OK(wf_map_create(&(wf_map_desc){.struct_size = sizeof(wf_map_desc), .width = 41, .height = 20}, &map));
    OK(wf_map_fill_terrain(map, &(wf_rect){18, 0, 5, 20}, 0));
    OK(wf_map_fill_terrain(map, &(wf_rect){18, 3, 5, 1}, 1));
    OK(wf_map_fill_terrain(map, &(wf_rect){18, 12, 5, 3}, 1));
    wf_choke_point chokes[2];
    size_t count;
    OK(wf_map_choke_points(map, 0, INFINITY, chokes, COUNT_OF(chokes), &count));
    CHECK(count == 2 && chokes[0].width == 1 && chokes[0].centre.x == 20 && chokes[0].centre.y == 3);
    CHECK(chokes[1].width == 3 && chokes[1].centre.x == 20 && chokes[1].centre.y == 13);
    CHECK(chokes[1].first_end.y == 12 && chokes[1].second_end.y == 14);
    OK(wf_map_choke_points(map, 0, 2, NULL, 0, &count));
    CHECK(count == 1);
    FAILS(wf_map_choke_points(map, 0, 3, chokes, 1, &count), WF_ERROR_BUFFER_TOO_SMALL, "chokes");
    FAILS(wf_map_choke_points(map, 0, NAN, NULL, 0, &count), WF_ERROR_INVALID_ARGUMENT, "max_width");
    FAILS(wf_map_choke_points(map, 0, 3, NULL, 0, NULL), WF_ERROR_NULL_POINTER, "count");
    OK(wf_map_destroy(map));
}

int main(void) {
    clearance();
    choke_points();
    return 0;
}
