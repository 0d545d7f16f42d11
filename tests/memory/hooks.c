// The host's allocator: what it is asked for, what comes back, and what is refused. The choice is made once in a
// process, so each case runs in a child. tests/c/golden/only_hooks.c shows that nothing goes round it.
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../c/golden/hosted.h"

#define CHECK(condition) ((condition) ? (void)0 : scene_failed(__FILE__, __LINE__, #condition))
#define FAILS(call, status, words) CHECK((call) == (status) && strstr(wf_last_error(), (words)) != NULL)

typedef struct heap {
    atomic_size_t bytes, calls, widest;
    // Larger blocks are refused.
    atomic_size_t largest;
    // Added to the address of each block of 4 KB or more.
    atomic_size_t skew;
} heap;

// What stands before each block.
typedef struct label {
    size_t size, alignment;
    void *start;
} label;

static heap game = {.largest = SIZE_MAX};

// Each block is full of rubbish, and aligned no more than was asked.
static void *allocate(size_t size, size_t alignment, void *user) {
    heap *from = user;
    CHECK(alignment >= sizeof(void *) && (alignment & (alignment - 1)) == 0 && size > 0 && size % alignment == 0);
    from->calls++;
    if (size > from->largest) return NULL;
    char *start = malloc(sizeof(label) + 3 * alignment + size), *block = start + sizeof(label);
    block += (3 * alignment - (uintptr_t)block % (2 * alignment)) % (2 * alignment) + (size >= 4096 ? from->skew : 0);
    memcpy(block - sizeof(label), &(label){size, alignment, start}, sizeof(label));
    from->bytes += size;
    if (alignment > from->widest) from->widest = alignment;
    return memset(block, 0xA5, size);
}

static void deallocate(void *block, size_t size, size_t alignment, void *user) {
    heap *from = user;
    label asked;
    memcpy(&asked, (char *)block - sizeof asked, sizeof asked);
    CHECK(asked.size == size && asked.alignment == alignment);
    from->calls++;
    from->bytes -= size;
    free(asked.start);
}

static void *plain_malloc(size_t size, size_t alignment, void *user) { return (void)alignment, (void)user, malloc(size); }
static void plain_free(void *block, size_t size, size_t alignment, void *user) {
    (void)size, (void)alignment, (void)user, free(block);
}

static wf_status create(int32_t side, wf_map *map) {
    return wf_map_create(&(wf_map_desc){.struct_size = sizeof(wf_map_desc), .width = side, .height = side}, map);
}

static uint64_t play(uint32_t workers) {
    uint64_t parts[PART_COUNT];
    return play_scene((manner){.workers = workers}, parts);
}

static uint64_t the_system_serves_until_told(void) {
    const uint64_t hash = play(0);
    FAILS(wf_allocator_set(allocate, deallocate, &game), WF_ERROR_INVALID_ARGUMENT, "already allocated");
    wf_map map;
    OK(create(64, &map));
    OK(wf_shutdown());
    CHECK(game.calls == 0);
    return hash;
}

static uint64_t every_block_comes_back(void) {
    OK(wf_allocator_set(allocate, deallocate, &game));
    CHECK(game.bytes == 0);
    game.widest = 0;
    const uint64_t hash = play(0);
    CHECK(game.calls > 1000 && game.widest >= 64);
#ifdef __linux__
    // Other systems keep a few locks on the heap.
    CHECK(game.bytes == 0);
#endif

    // The choice outlasts the shutdown.
    heap other = {.largest = SIZE_MAX};
    OK(wf_allocator_set(allocate, deallocate, &game));
    FAILS(wf_allocator_set(allocate, deallocate, &other), WF_ERROR_INVALID_ARGUMENT, "another allocator");
    wf_map map;
    wf_memory_info memory = {.struct_size = sizeof memory};
    OK(create(256, &map));
    OK(wf_map_refresh(map));
    OK(wf_map_get_memory_info(map, &memory));
    CHECK(other.calls == 0 && memory.total > 256 * 256 && game.bytes >= memory.total);
    OK(wf_shutdown());
    return hash;
}

static pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
static atomic_int has_played;

static void *play_and_linger(void *hash) {
    *(uint64_t *)hash = play(2);
    has_played = 1;
    pthread_mutex_lock(&gate);
    pthread_mutex_unlock(&gate);
    return NULL;
}

static void nothing_more_is_called(void) {
    if (game.calls != 0) _exit(1);
}

// So a host may take its heap down after a shutdown, before its threads and its process end.
static uint64_t nothing_is_called_after_a_shutdown(void) {
    uint64_t hash = 0;
    pthread_t thread;
    CHECK(!atexit(nothing_more_is_called));
    OK(wf_allocator_set(allocate, deallocate, &game));
    pthread_mutex_lock(&gate);
    CHECK(!pthread_create(&thread, NULL, play_and_linger, &hash));
    while (!has_played) sched_yield();
    // At most the table of waiting threads is left.
    CHECK(game.bytes <= 4096);
    game.calls = 0;
    pthread_mutex_unlock(&gate);
    CHECK(!pthread_join(thread, NULL));
    return hash;
}

static uint64_t refusals_leave_the_choice_open(void) {
    heap empty = {0};
    FAILS(wf_allocator_set(NULL, deallocate, &game), WF_ERROR_NULL_POINTER, "allocate");
    FAILS(wf_allocator_set(allocate, NULL, &game), WF_ERROR_NULL_POINTER, "deallocate");
    FAILS(wf_allocator_set(allocate, deallocate, &empty), WF_ERROR_OUT_OF_MEMORY, "no memory");
#ifdef __GLIBC__
    // Another `malloc` may align blocks by their size.
    FAILS(wf_allocator_set(plain_malloc, plain_free, NULL), WF_ERROR_INVALID_ARGUMENT, "alignment of 64");
#else
    (void)plain_malloc, (void)plain_free;
#endif
    CHECK(wf_version() == WF_VERSION);
    OK(wf_allocator_set(allocate, deallocate, &game));

    // A block that is refused or misaligned fails the call, which can be made again.
    wf_map map;
    OK(create(512, &map));
    game.largest = 4095;
    CHECK(wf_map_refresh(map) == WF_ERROR_OUT_OF_MEMORY);
    game.largest = SIZE_MAX;
    game.skew = 1;
    CHECK(wf_map_refresh(map) == WF_ERROR_OUT_OF_MEMORY);
    game.skew = 0;
    OK(wf_map_refresh(map));
    OK(wf_shutdown());
    return 0;
}

static uint64_t in_a_child(uint64_t (*test)(void)) {
    int ends[2], status = 1;
    uint64_t result = 0;
    CHECK(!pipe(ends));
    const pid_t child = fork();
    if (child == 0) {
        result = test();
        exit(write(ends[1], &result, sizeof result) != sizeof result);
    }
    CHECK(child > 0 && waitpid(child, &status, 0) == child && status == 0);
    CHECK(read(ends[0], &result, sizeof result) == sizeof result);
    return result;
}

int main(void) {
    const uint64_t usual = in_a_child(the_system_serves_until_told);
    CHECK(in_a_child(every_block_comes_back) == usual);
    CHECK(in_a_child(nothing_is_called_after_a_shutdown) == usual);
    in_a_child(refusals_leave_the_choice_open);
    return 0;
}
