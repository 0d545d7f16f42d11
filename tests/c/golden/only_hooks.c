// With the host's allocator set, the golden scene asks the C library for no memory. It counts by standing in for
// glibc's malloc, so it cannot run under Valgrind.
#include <errno.h>
#include <stdatomic.h>

#include "hosted.h"

// Rust's and the C library's own records of a thread.
enum { WORKERS = 2, BYTES_A_THREAD = 1024 };

static atomic_size_t unseen, seen;

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

static size_t counted(atomic_size_t *total, size_t size) {
    *total += size;
    return size;
}

void *malloc(size_t size) { return __libc_malloc(counted(&unseen, size)); }
void *calloc(size_t count, size_t size) { return __libc_calloc(1, counted(&unseen, count * size)); }
void *realloc(void *block, size_t size) { return __libc_realloc(block, counted(&unseen, size)); }
int posix_memalign(void **block, size_t alignment, size_t size) {
    return (*block = __libc_memalign(alignment, counted(&unseen, size))) ? 0 : ENOMEM;
}

static void *allocate(size_t size, size_t alignment, void *user) {
    return (void)user, __libc_memalign(alignment, counted(&seen, size));
}
static void deallocate(void *block, size_t size, size_t alignment, void *user) {
    (void)size, (void)alignment, (void)user, free(block);
}

// An argument leaves the allocator unset, to show that the count works.
int main(int count, char **arguments) {
    (void)arguments;
    uint64_t parts[PART_COUNT];
    unseen = 0;
    if (count == 1) OK(wf_allocator_set(allocate, deallocate, NULL));
    play_scene((manner){0}, parts);
    const size_t alone = unseen;
    play_scene((manner){.workers = WORKERS}, parts);
    const size_t with_workers = unseen - alone;
    printf("%zu bytes seen; %zu unseen, and %zu with workers\n", (size_t)seen, alone, with_workers);
    return count == 1 ? alone > 0 || with_workers > WORKERS * BYTES_A_THREAD : alone < 1000000;
}
