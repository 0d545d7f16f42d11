//! A Rust program has its own allocator, so the host's must be refused and not just go unused. tests/memory/hooks.c has
//! the rest.

use std::alloc::{Layout, alloc, dealloc};
use wayfield_calls::c::WF_ERROR_INVALID_ARGUMENT;
use wayfield_calls::last_error;

unsafe extern "C" {
    fn wf_allocator_set(
        allocate: extern "C" fn(usize, usize, *mut u8) -> *mut u8,
        deallocate: unsafe extern "C" fn(*mut u8, usize, usize, *mut u8),
        user: *mut u8,
    ) -> i32;
}

extern "C" fn allocate(size: usize, alignment: usize, _: *mut u8) -> *mut u8 {
    // SAFETY: the library never asks for zero bytes.
    unsafe { alloc(Layout::from_size_align(size, alignment).unwrap()) }
}

unsafe extern "C" fn deallocate(block: *mut u8, size: usize, alignment: usize, _: *mut u8) {
    // SAFETY: the library gives back what `allocate` gave it.
    unsafe { dealloc(block, Layout::from_size_align(size, alignment).unwrap()) }
}

#[test]
fn a_rust_program_is_told_that_its_own_allocator_serves() {
    let refuse = || {
        for _ in 0..2 {
            // SAFETY: the functions keep the header's terms.
            let status = unsafe { wf_allocator_set(allocate, deallocate, std::ptr::null_mut()) };
            assert_eq!(status, WF_ERROR_INVALID_ARGUMENT);
            assert!(last_error().contains("#[global_allocator]"), "{}", last_error());
        }
    };
    std::thread::Builder::new().stack_size(48 << 10).spawn(refuse).unwrap().join().unwrap();
}
