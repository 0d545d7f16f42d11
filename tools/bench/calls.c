// Times a few calls from C, as bindings/csharp/tests/CallTimes.cs does from C#.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "wayfield.h"

enum { SIDE = 64, UNITS = 1000, ROUNDS = 7 };

static wf_map map;
static wf_query query;
static wf_field field;
static wf_point units[UNITS];
static wf_flow_sample samples[UNITS];

static void ok(wf_status status) {
    if (status == WF_OK) return;
    fprintf(stderr, "%s\n", wf_last_error());
    exit(1);
}

static long read_cell(int turn) {
    uint8_t terrain;
    ok(wf_map_get_cell(map, &(wf_cell){turn % SIDE, 5}, &terrain));
    return terrain;
}

static long find_path(int turn) {
    wf_path_request request = {.struct_size = sizeof request, .start = {2, turn % SIDE}, .goal = {22, 30}};
    wf_path_info info = {.struct_size = sizeof info};
    wf_cell cells[SIDE];
    size_t count;
    ok(wf_find_path(query, map, &request, &info));
    ok(wf_query_cells(query, cells, SIDE, &count));
    return (long)count;
}

static long sample_one(int turn) {
    ok(wf_field_sample(field, 0, &units[turn % UNITS], samples));
    return samples[0].cell.x;
}

static long sample_all(int turn) {
    ok(wf_field_samples(field, 0, units, UNITS, samples));
    return samples[turn % UNITS].cell.x;
}

static void time_call(const char *name, int turns, long (*call)(int)) {
    double best = 1e30;
    long sum = 0;
    for (int round = 0; round < ROUNDS; round++) {
        struct timespec began, ended;
        timespec_get(&began, TIME_UTC);
        for (int turn = 0; turn < turns; turn++) sum += call(turn);
        timespec_get(&ended, TIME_UTC);
        double time = (double)(ended.tv_sec - began.tv_sec) * 1e9 + (double)(ended.tv_nsec - began.tv_nsec);
        if (time < best) best = time;
    }
    printf("%s\t%.1f\t%ld\n", name, best / turns, sum);
}

int main(void) {
    ok(wf_map_create(&(wf_map_desc){.struct_size = sizeof(wf_map_desc), .width = SIDE, .height = SIDE}, &map));
    ok(wf_query_create(&query));
    wf_field_desc desc = {.struct_size = sizeof desc, .goals = &(wf_cell){22, 30}, .goal_count = 1};
    ok(wf_field_create(map, &desc, &field));
    for (int unit = 0; unit < UNITS; unit++) units[unit] = (wf_point){(float)(unit % 40) + 0.5f, (float)(unit / 40) + 0.5f};

    time_call("Read a cell", 2000000, read_cell);
    time_call("Find a short path and copy its cells", 300000, find_path);
    time_call("Sample a field", 1000000, sample_one);
    time_call("Sample 1,000 units in one call", 4000, sample_all);
    return wf_shutdown();
}
