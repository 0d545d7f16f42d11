// Edit groups.
#include <pthread.h>

#include "../c/world_check.h"

static const wf_cell MIDDLE = {1, 0};

static uint8_t middle_of(wf_map map) {
    uint8_t terrain;
    OK(wf_map_get_cell(map, &MIDDLE, &terrain));
    return terrain;
}

static void *other_thread(void *argument) {
    wf_map map = *(wf_map *)argument;
    CHECK(middle_of(map) == 1);
    CHECK_NEAR(cost_along(map, 0, 0, 2), 2);
    FAILS(wf_map_set_cell(map, &MIDDLE, 9), WF_ERROR_BUSY, "edit group");
    FAILS(wf_map_begin_group(map), WF_ERROR_BUSY, "edit group");
    FAILS(wf_map_commit_group(map), WF_ERROR_BUSY, "edit group");
    FAILS(wf_map_cancel_group(map), WF_ERROR_BUSY, "edit group");
    return NULL;
}

int main(void) {
    wf_map map = map_from_picture("...", WF_DIAGONALS_STRICT);
    INVALID(wf_map_commit_group(map), "no edit group");
    INVALID(wf_map_cancel_group(map), "no edit group");

    OK(wf_map_begin_group(map));
    OK(wf_map_set_cell(map, &MIDDLE, 5));
    FAILS(wf_map_set_cell(map, &(wf_cell){9, 9}, 5), WF_ERROR_OUT_OF_BOUNDS, "outside");
    CHECK(middle_of(map) == 5);
    CHECK_NEAR(cost_along(map, 0, 0, 2), 2);
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, other_thread, &map) == 0 && pthread_join(thread, NULL) == 0);

    wf_link link;
    OK(wf_map_begin_group(map));
    OK(wf_map_add_link(map, &(wf_link_desc){.struct_size = sizeof(wf_link_desc), .to = {2, 0}}, &link));
    OK(wf_map_cancel_group(map));
    FAILS(wf_map_remove_link(map, link), WF_ERROR_INVALID_HANDLE, "removed");
    OK(wf_map_commit_group(map));
    CHECK_NEAR(cost_along(map, 0, 0, 2), 6);

    for (int depth = 0; depth < 64; depth++) OK(wf_map_begin_group(map));
    FAILS(wf_map_begin_group(map), WF_ERROR_TOO_LARGE, "64");
    OK(wf_map_set_cell(map, &MIDDLE, 0));
    OK(wf_map_destroy(map));
    FAILS(wf_map_begin_group(map), WF_ERROR_INVALID_HANDLE, "stale");
    FAILS(wf_map_commit_group(map), WF_ERROR_INVALID_HANDLE, "stale");
    FAILS(wf_map_cancel_group(map), WF_ERROR_INVALID_HANDLE, "stale");
    return 0;
}
