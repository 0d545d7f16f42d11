// Sectors and portals, as a debug view reads them.
#include "../c/check.h"

int main(void) {
    wf_map map;
    wf_rect all = {-10, 5, 33, 10}, sectors[4];
    OK(wf_map_create(&(wf_map_desc){.struct_size = sizeof(wf_map_desc), .width = 33, .height = 10, .origin = {-10, 5}}, &map));
    size_t count;
    OK(wf_map_sectors(map, &(wf_rect){-100, -100, 500, 500}, sectors, COUNT_OF(sectors), &count));
    CHECK(count == 2 && sectors[0].x == -10 && sectors[0].width == 17 && sectors[1].x == 6 && sectors[1].height == 10);
    FAILS(wf_map_sectors(map, &all, sectors, 1, &count), WF_ERROR_BUFFER_TOO_SMALL, "2 are needed");
    OK(wf_map_sectors(map, &(wf_rect){100, 100, 5, 5}, NULL, 0, &count));
    CHECK(count == 0);

    // A wall just past the shared line, with two doors: the portals are before the doors.
    OK(wf_map_fill_terrain(map, &(wf_rect){7, 5, 1, 10}, 0));
    OK(wf_map_set_cell(map, &(wf_cell){7, 6}, 1));
    OK(wf_map_set_cell(map, &(wf_cell){7, 13}, 1));
    wf_cell portals[4];
    OK(wf_map_portals(map, 0, &all, portals, COUNT_OF(portals), &count));
    CHECK(count == 2 && portals[0].x == 6 && portals[0].y == 6 && portals[1].x == 6 && portals[1].y == 13);
    OK(wf_map_portals(map, 0, &(wf_rect){6, 10, 1, 5}, portals, COUNT_OF(portals), &count));
    CHECK(count == 1 && portals[0].y == 13);
    FAILS(wf_map_portals(map, 3, &all, NULL, 0, &count), WF_ERROR_INVALID_ARGUMENT, "profile 3");
    FAILS(wf_map_portals(map, 0, &(wf_rect){0, 0, -1, 1}, NULL, 0, &count), WF_ERROR_INVALID_ARGUMENT, "negative");
    OK(wf_map_destroy(map));
    return 0;
}
