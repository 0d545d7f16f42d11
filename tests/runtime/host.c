// What the host's thread and process may be like: a small stack, floating-point traps, another rounding mode, a fork.
#define _GNU_SOURCE
#include <fenv.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../c/golden/hosted.h"

enum { JOB_STACK = 48 << 10, SIDE = 96 };

static void require(int holds, const char *what) {
    if (!holds) scene_failed(__FILE__, 0, what);
}

static void *play(void *hash) {
    uint64_t parts[PART_COUNT];
    *(uint64_t *)hash = play_scene((manner){0}, parts);
    return NULL;
}

static void the_scene_fits_a_job_thread(void) {
    uint64_t small = 0, usual = 1;
    pthread_attr_t attributes;
    pthread_t thread;
    require(!pthread_attr_init(&attributes) && !pthread_attr_setstacksize(&attributes, JOB_STACK), "a small stack");
    require(!pthread_create(&thread, &attributes, play, &small) && !pthread_join(thread, NULL), "a thread");
    pthread_attr_destroy(&attributes);
    play(&usual);
    require(small == usual, "the same hash on a small stack");
}

// The hash of smooth paths and a field on costly ground. Its own arithmetic is exact.
static uint64_t answers(void) {
    static wf_point points[SIDE * SIDE];
    scene s = {0};
    size_t count;
    wf_field field;
    wf_cell goal = {3, 3};
    wf_profile_desc profile = {.struct_size = sizeof profile, .ascent_cost = 0.03f};
    OK(wf_map_create(&(wf_map_desc){.struct_size = sizeof(wf_map_desc), .width = SIDE, .height = SIDE}, &s.map));
    OK(wf_query_create(&s.query));
    OK(wf_path_create(&s.path));
    OK(wf_map_set_profile(s.map, 0, &profile));
    for (int32_t i = 0; i < 40; i++) {
        wf_rect patch = {8 + i * 37 % 70, 8 + i * 53 % 70, 7, 5};
        wf_smooth_request request = {
            .struct_size = sizeof request, .start = {(float)i, 1.5f}, .goal = {90.25f, 90.5f}, .radius = 0.3f};
        OK(wf_map_fill_terrain(s.map, &patch, (uint8_t)(i % 4)));
        OK(wf_map_fill_heights(s.map, &patch, (int16_t)(i * 7)));
        OK(wf_find_smooth_path(s.query, s.map, &request, s.path, &(wf_path_info){.struct_size = sizeof(wf_path_info)}));
        OK(wf_path_get_positions(s.path, points, COUNT_OF(points), &count));
        note_bytes(&s, points, count * sizeof *points);
    }
    OK(wf_field_create(s.map, &(wf_field_desc){.struct_size = sizeof(wf_field_desc), .goals = &goal, .goal_count = 1},
                       &field));
    OK(wf_field_directions(field, points, COUNT_OF(points)));
    note_bytes(&s, points, sizeof points);
    OK(wf_shutdown());
    return s.hash;
}

static void the_host_keeps_its_floating_point_state(void) {
    const uint64_t usual = answers();
    const int modes[] = {FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
    for (size_t at = 0; at < COUNT_OF(modes); at++) {
        require(!fesetround(modes[at]) && answers() == usual, "the same answers in any rounding mode");
        require(fegetround() == modes[at], "the rounding mode left as it was");
    }
    fesetround(FE_TONEAREST);
#ifdef __GLIBC__
    const int traps = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW;
    feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(traps);
    const int enabled = fegetexcept();
    require(answers() == usual && fegetexcept() == enabled, "the same answers with traps, which stay on");
    fedisableexcept(traps);
#endif
}

static void a_forked_child_can_work_and_shut_down(void) {
    const uint64_t usual = answers();
    int status = 1;
    OK(wf_pool_set_workers(2));
    pid_t child = fork();
    if (child == 0) _exit(answers() != usual);
    require(child > 0 && waitpid(child, &status, 0) == child && status == 0, "a child that ends well");
    OK(wf_shutdown());
}

int main(void) {
    the_scene_fits_a_job_thread();
    the_host_keeps_its_floating_point_state();
    a_forked_child_can_work_and_shut_down();
    return 0;
}
