// Runs every test. The suite compiles this folder as one unit.

#include <atomic>
#include <memory_resource>
#include "check.hpp"

namespace {

/// Every test runs on this heap.
struct Heap {
    std::atomic<std::size_t> bytes{0};
    std::atomic<bool> is_full{false};

    void* allocate(std::size_t size, std::size_t alignment) {
#ifdef __cpp_exceptions
        if (is_full && size >= 4096) throw std::bad_alloc();
#else
        if (is_full && size >= 4096) return nullptr;
#endif
        return bytes += size, std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void deallocate(void* block, std::size_t size, std::size_t alignment) {
        bytes -= size, std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }
} heap;

}  // namespace

TEST(the_host_has_the_heap) {
    FAILS(invalid_argument, set_allocator(*std::pmr::new_delete_resource()));
    FAILS(null_pointer, set_allocator(nullptr, nullptr));
    auto map = open_ground(256);
    const std::size_t before = heap.bytes;
    heap.is_full = true;
    FAILS(out_of_memory, map.refresh());
    heap.is_full = false;
    OK(map.refresh());
    CHECK(heap.bytes > before + 256 * 256);
}

int main(int argument_count, char** arguments) {
    if (argument_count > 1 && std::strcmp(arguments[1], "--insist-on-an-error") == 0) {
        horseshoe().set_cell({9, 9}, 1).value();
        return 0;
    }
    OK(set_allocator(heap));
    CHECK(!tests.empty());
    for (const auto test : tests) test();
}
