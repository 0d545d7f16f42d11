//! The native library: the exports of `src/ffi`, on the allocator that its host chooses.

#[global_allocator]
static ALLOCATOR: library::HostAllocator = library::HostAllocator;
