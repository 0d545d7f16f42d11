//! A limit on the program's memory.
//!
//! A file of a few bytes can claim a huge map or unpack to gigabytes. One limit in the allocator covers every
//! reader, picture and search, and ends the program with a message before the system has to kill it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const MIB: usize = 1 << 20;

static LIMIT: AtomicUsize = AtomicUsize::new(usize::MAX);
static IN_USE: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Limited = Limited;

pub fn set_limit(mebibytes: u32) {
    LIMIT.store((mebibytes as usize).saturating_mul(MIB), Relaxed);
}

/// Ends the program if the block that `allocate` gives would pass the limit, or if there is none.
fn counted(size: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    if IN_USE.fetch_add(size, Relaxed).saturating_add(size) > LIMIT.load(Relaxed) {
        // Ending may allocate, and must not come back here.
        let limit = LIMIT.swap(usize::MAX, Relaxed) / MIB;
        end(format_args!(
            "this needs over {limit} MiB of memory; if the map is that large, raise --max-memory"
        ));
    }
    let block = allocate();
    if block.is_null() {
        end(format_args!("the system has no memory left"));
    }
    block
}

fn end(cause: std::fmt::Arguments) -> ! {
    let _ = writeln!(io::stderr(), "error: {cause}");
    std::process::exit(1)
}

struct Limited;

// SAFETY: Every call goes to the system's allocator unchanged, and nothing unwinds.
unsafe impl GlobalAlloc for Limited {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: The caller keeps the same contract.
        counted(layout.size(), || unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: The caller keeps the same contract.
        counted(layout.size(), || unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: The caller keeps the same contract, and `block` came from `System`.
        counted(size, || unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: The caller keeps the same contract, and `block` came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}
