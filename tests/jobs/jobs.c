// Jobs, the pool, batches, the cache and shutdown.
#include "../c/check.h"

static const char *const ROOMS = "....#...../.##.#.###./.#..#...#./.#.###.#../.#.....#.#";
static const wf_path_request ACROSS = {.struct_size = sizeof ACROSS, .start = {0, 0}, .goal = {9, 0}};
static wf_path_info info = {.struct_size = sizeof info};
static wf_job_info progress = {.struct_size = sizeof progress};

// The query's path is the one that an ordinary search of the unedited picture gives.
static void check_path(wf_query query, const wf_path_request *request) {
    wf_map map = map_from_picture(ROOMS, WF_DIAGONALS_STRICT);
    wf_query plain;
    wf_path_info found = {.struct_size = sizeof found};
    wf_cell ours[64], theirs[64];
    size_t count, expected;
    OK(wf_query_create(&plain));
    OK(wf_find_path(plain, map, request, &found));
    OK(wf_query_cells(plain, theirs, COUNT_OF(theirs), &expected));
    OK(wf_query_cells(query, ours, COUNT_OF(ours), &count));
    CHECK(count == expected && memcmp(ours, theirs, count * sizeof *ours) == 0);
    OK(wf_query_destroy(plain));
    OK(wf_map_destroy(map));
}

static void slices(wf_query query) {
    wf_map map = map_from_picture(ROOMS, WF_DIAGONALS_STRICT);
    wf_field_desc desc = {.struct_size = sizeof desc, .goals = &ACROSS.goal, .goal_count = 1};
    wf_job path, flow, index;
    wf_field field;
    OK(wf_job_begin_path(map, &ACROSS, &path));
    OK(wf_job_begin_field(map, &desc, &flow));
    OK(wf_job_begin_index(map, 0, WF_MODE_OPTIMAL, &index));
    OK(wf_map_set_cell(map, &(wf_cell){4, 0}, 1));
    OK(wf_job_get_info(path, &progress));
    CHECK(progress.state == WF_JOB_STATE_RUNNING && progress.work == 0 && progress.progress == 0);
    FAILS(wf_job_read_path(path, query, &info), WF_ERROR_NO_RESULT, "still running");
    int count = 0;
    for (; progress.state == WF_JOB_STATE_RUNNING; count++) OK(wf_job_advance(path, 5, &progress));
    CHECK(count > 3 && progress.state == WF_JOB_STATE_DONE && progress.status == WF_OK && progress.progress == 1);
    OK(wf_job_cancel(path));
    OK(wf_job_read_path(path, query, &info));
    CHECK(info.outcome == WF_OUTCOME_FOUND && info.revision == progress.revision);
    check_path(query, &ACROSS);
    FAILS(wf_job_take_field(path, &field), WF_ERROR_NO_RESULT, "not for a field");

    OK(wf_job_cancel(index));
    OK(wf_job_advance(index, 5, &progress));
    CHECK(progress.state == WF_JOB_STATE_CANCELLED);
    FAILS(wf_job_read_path(index, query, &info), WF_ERROR_NO_RESULT, "cancelled");

    wf_path_request outside = ACROSS;
    wf_job none = {0};
    outside.goal.x = 10;
    FAILS(wf_job_begin_path(map, &outside, &none), WF_ERROR_OUT_OF_BOUNDS, "the goal");
    FAILS(wf_job_begin_path(map, &ACROSS, NULL), WF_ERROR_NULL_POINTER, "job");
    FAILS(wf_job_begin_index(map, 0, 9, &none), WF_ERROR_INVALID_ARGUMENT, "mode");
    FAILS(wf_job_begin_index(map, 5, WF_MODE_FAST, &none), WF_ERROR_INVALID_ARGUMENT, "profile 5");
    desc.goal_count = 0;
    FAILS(wf_job_begin_field(map, &desc, &none), WF_ERROR_INVALID_ARGUMENT, "at least one goal");
    FAILS(wf_job_advance(path, 1, NULL), WF_ERROR_NULL_POINTER, "info");
    FAILS(wf_job_cancel((wf_job){map.id}), WF_ERROR_INVALID_HANDLE, "is a wf_map");
    OK(wf_job_destroy(none));

    OK(wf_map_destroy(map));
    OK(wf_job_advance(flow, WF_WORK_UNLIMITED, &progress));
    FAILS(wf_job_read_path(flow, query, &info), WF_ERROR_NO_RESULT, "not for a path");
    OK(wf_job_take_field(flow, &field));
    wf_field_info about = {.struct_size = sizeof about};
    OK(wf_field_get_info(field, &about));
    CHECK(about.complete == 1 && about.revision == info.revision);
    FAILS(wf_job_take_field(flow, &field), WF_ERROR_NO_RESULT, "taken");
    OK(wf_field_destroy(field));
    OK(wf_job_destroy(flow));
    FAILS(wf_job_get_info(flow, &progress), WF_ERROR_INVALID_HANDLE, "stale");
}

static void pool(wf_query query, uint32_t workers) {
    wf_map map = map_from_picture(ROOMS, WF_DIAGONALS_STRICT);
    wf_job jobs[3], ended[3];
    size_t pending, count;
    OK(wf_pool_set_workers(workers));
    CHECK(wf_pool_get_workers() == workers);
    for (int32_t at = 0; at < 3; at++) {
        OK(wf_job_begin_path(map, &ACROSS, &jobs[at]));
        OK(wf_pool_submit(jobs[at], at));
    }
    do OK(wf_pool_advance(20, &pending));
    while (pending > 0);
    OK(wf_pool_poll(ended, 2, &count));
    CHECK(count == 2 && (workers > 0 || (ended[0].id == jobs[2].id && ended[1].id == jobs[1].id)));
    OK(wf_pool_poll(&ended[2], 1, &count));
    CHECK(count == 1);
    for (size_t at = 0; at < 3; at++) {
        OK(wf_job_read_path(ended[at], query, &info));
        check_path(query, &ACROSS);
        OK(wf_job_destroy(ended[at]));
    }
    OK(wf_pool_poll(ended, 3, &count));
    CHECK(count == 0);
    FAILS(wf_pool_submit(jobs[0], 0), WF_ERROR_INVALID_HANDLE, "stale");
    FAILS(wf_pool_poll(NULL, 1, &count), WF_ERROR_NULL_POINTER, "jobs");
    FAILS(wf_pool_advance(1, NULL), WF_ERROR_NULL_POINTER, "pending");
    FAILS(wf_pool_set_workers(WF_MAX_WORKERS + 1), WF_ERROR_INVALID_ARGUMENT, "the most is 64");
}

static void batch(wf_query query) {
    wf_map map = map_from_picture(ROOMS, WF_DIAGONALS_STRICT);
    wf_path_request asks[5] = {ACROSS, ACROSS, ACROSS, ACROSS, ACROSS};
    wf_path_info infos[5];
    wf_status statuses[5];
    asks[1].goal.y = 5;
    asks[2].goal.x = 4;
    asks[3].start = (wf_cell){2, 2};
    asks[4].profile = 1000;
    OK(wf_find_paths(query, map, asks, 5, sizeof *asks, infos, sizeof *infos, statuses));
    CHECK(statuses[0] == WF_OK && infos[0].outcome == WF_OUTCOME_FOUND && infos[0].struct_size == sizeof *infos);
    CHECK(statuses[1] == WF_ERROR_OUT_OF_BOUNDS && infos[1].outcome == 0);
    CHECK(statuses[2] == WF_OK && infos[2].outcome == WF_OUTCOME_GOAL_BLOCKED);
    CHECK(statuses[4] == WF_ERROR_INVALID_ARGUMENT);
    FAILS(wf_query_select(query, 1), WF_ERROR_OUT_OF_BOUNDS, "the goal");
    FAILS(wf_query_select(query, 5), WF_ERROR_INVALID_ARGUMENT, "last batch had 5");

    asks[2].flags = 1u << 30;
    FAILS(wf_find_paths(query, map, asks, 5, sizeof *asks, infos, sizeof *infos, statuses), WF_ERROR_INVALID_ARGUMENT,
          "request 2: ");
    FAILS(wf_find_paths(query, map, asks, 1, 8, infos, sizeof *infos, statuses), WF_ERROR_INVALID_ARGUMENT, "stride");
    FAILS(wf_find_paths(query, map, asks, 1, sizeof *asks, infos, 0, statuses), WF_ERROR_INVALID_ARGUMENT, "stride");
    FAILS(wf_find_paths(query, map, asks, 1, sizeof *asks, infos, sizeof *infos, NULL), WF_ERROR_NULL_POINTER,
          "statuses");
    OK(wf_query_select(query, 3));
    check_path(query, &asks[3]);
    OK(wf_find_paths(query, map, NULL, 0, 0, NULL, 0, NULL));

    FAILS(wf_query_set_cache(query, (size_t)-1), WF_ERROR_INVALID_ARGUMENT, "limit");
    OK(wf_query_set_cache(query, 8));
    for (int round = 0; round < 2; round++) {
        OK(wf_find_path(query, map, &ACROSS, &info));
        CHECK((info.expanded + info.tree_work == 0) == (round == 1));
        check_path(query, &ACROSS);
    }
}

int main(void) {
    wf_query query, later;
    OK(wf_shutdown());
    OK(wf_query_create(&query));
    slices(query);
    for (uint32_t workers = 0; workers <= 2; workers += 2) {
        pool(query, workers);
        batch(query);
    }

    // Much has been left undestroyed, and now there is queued work too.
    wf_map map = map_from_picture(ROOMS, WF_DIAGONALS_STRICT);
    wf_job job;
    OK(wf_job_begin_path(map, &ACROSS, &job));
    OK(wf_pool_submit(job, 0));
    OK(wf_shutdown());
    OK(wf_shutdown());
    CHECK(wf_pool_get_workers() == 0);
    OK(wf_query_create(&later));
    FAILS(wf_query_destroy(query), WF_ERROR_INVALID_HANDLE, "stale");
    FAILS(wf_job_cancel(job), WF_ERROR_INVALID_HANDLE, "stale");
    FAILS(wf_find_path(later, map, &ACROSS, &info), WF_ERROR_INVALID_HANDLE, "stale");
    pool(later, 1);
    OK(wf_shutdown());
    return 0;
}
