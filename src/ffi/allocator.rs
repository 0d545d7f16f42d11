//! The host's allocator. A block must go back to the allocator that gave it, so the first allocation fixes the choice
//! for the life of the process.

use super::guard::{Failure, Outcome, guard};
use super::status::*;
use crate::memory::try_boxed;
use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_void;
use std::hint::black_box;
use std::ptr::{self, fn_addr_eq};
use std::sync::OnceLock;

/// Gives `size` bytes at a multiple of `alignment`, or null if it cannot. `alignment` is a power of two and at least the
/// size of a pointer, and `size` is a multiple of it and not zero.
pub type wf_allocate_fn =
    Option<unsafe extern "C" fn(size: usize, alignment: usize, user: *mut c_void) -> *mut c_void>;

/// Takes back a block, which is not null, with the `size` and `alignment` that it was asked for with.
pub type wf_deallocate_fn =
    Option<unsafe extern "C" fn(block: *mut c_void, size: usize, alignment: usize, user: *mut c_void)>;

/// Makes the library take all of its heap memory from `allocate`, for the rest of the process. Call it before any call
/// but wf_version; afterwards it accepts only the same three arguments again. Both functions get `user`. They are
/// called on any thread that uses the library and on its workers, and must not call the library, throw or jump out.
/// They are tried at once, and refused if they give no memory or ignore the alignment. It is for C and C++ alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_allocator_set(
    allocate: wf_allocate_fn,
    deallocate: wf_deallocate_fn,
    user: *mut c_void,
) -> wf_status {
    // No refusal may allocate, or it would choose the system's allocator and a second try would be too late.
    guard(|| {
        let null = |name| Failure::new(WF_ERROR_NULL_POINTER, format_args!("{name} is null"));
        let allocate = allocate.ok_or_else(|| null("allocate"))?;
        let hooks = Hooks { allocate, deallocate: deallocate.ok_or_else(|| null("deallocate"))?, user };
        if CHOSEN.get().is_none() {
            hooks.try_out()?;
            OFFERED.get_or_init(|| hooks);
            // This settles the choice, if the program's allocations come here at all.
            drop(black_box(try_boxed(0u8)));
        }
        let cause = match CHOSEN.get() {
            Some(Some(chosen)) if chosen.are(&hooks) => return Ok(()),
            Some(Some(_)) => "another allocator has been set, and it stays for the life of the process",
            Some(None) => "the library has already allocated; set the allocator before any other call",
            None => "the library is part of a Rust program, whose #[global_allocator] serves it",
        };
        Err(Failure::new(WF_ERROR_INVALID_ARGUMENT, cause))
    })
}

/// What `wf_allocator_set` was first given.
static OFFERED: OnceLock<Hooks> = OnceLock::new();
/// What had been offered at the first allocation. `None` is the system's allocator.
static CHOSEN: OnceLock<Option<Hooks>> = OnceLock::new();

#[derive(Clone, Copy)]
struct Hooks {
    allocate: unsafe extern "C" fn(usize, usize, *mut c_void) -> *mut c_void,
    deallocate: unsafe extern "C" fn(*mut c_void, usize, usize, *mut c_void),
    user: *mut c_void,
}

// SAFETY: the host promises that its functions take `user` on any thread, and nothing else reads it.
unsafe impl Send for Hooks {}
// SAFETY: as for `Send`.
unsafe impl Sync for Hooks {}

impl Hooks {
    fn are(&self, other: &Self) -> bool {
        fn_addr_eq(self.allocate, other.allocate)
            && fn_addr_eq(self.deallocate, other.deallocate)
            && self.user == other.user
    }

    /// The size and alignment to ask for, which `aligned_alloc` and `posix_memalign` both accept.
    fn request(layout: Layout) -> (usize, usize) {
        let alignment = layout.align().max(size_of::<usize>());
        (layout.size().next_multiple_of(alignment), alignment)
    }

    fn take(&self, layout: Layout) -> *mut u8 {
        let (size, alignment) = Self::request(layout);
        // SAFETY: the host promised that this function can be called so.
        unsafe { (self.allocate)(size, alignment, self.user).cast() }
    }

    /// # Safety
    /// `block` came from [`Self::take`] with this layout, and is not used again.
    unsafe fn give_back(&self, block: *mut u8, layout: Layout) {
        let (size, alignment) = Self::request(layout);
        // SAFETY: these are the figures that the block was asked for with.
        unsafe { (self.deallocate)(block.cast(), size, alignment, self.user) }
    }

    /// Catches a plain `malloc`, whose blocks would crash the SIMD kernels. One block could be aligned by chance, so it
    /// holds several, each after a small one.
    fn try_out(&self) -> Outcome {
        #[repr(align(64))]
        struct CacheLine(#[expect(dead_code, reason = "it gives the size")] u8);
        let pair = [Layout::new::<usize>(), Layout::new::<CacheLine>()];
        let blocks: [_; 16] = std::array::from_fn(|at| (self.take(pair[at % 2]), pair[at % 2]));
        let mut outcome = Ok(());
        for (block, layout) in blocks {
            if block.is_null() {
                outcome =
                    Err(Failure::new(WF_ERROR_OUT_OF_MEMORY, "allocate gave no memory when it was tried"));
                continue;
            }
            if !block.addr().is_multiple_of(layout.align()) {
                let cause = format_args!("allocate gave {block:p} for an alignment of {}", layout.align());
                outcome = Err(Failure::new(WF_ERROR_INVALID_ARGUMENT, cause));
            }
            // SAFETY: it was taken just above.
            unsafe { self.give_back(block, layout) };
        }
        outcome
    }
}

/// The global allocator of the C library: the one that the host gave to `wf_allocator_set`, or else the system's.
///
/// This crate does not install it, so a Rust program keeps its own. A crate that builds Wayfield into a C library of its
/// own can install it, to offer that call.
pub struct HostAllocator;

#[inline]
fn chosen() -> Option<&'static Hooks> {
    CHOSEN.get_or_init(|| OFFERED.get().copied()).as_ref()
}

// SAFETY: the choice never changes, so each block goes back to where it came from. The host's functions give blocks of
// at least the layout's size, their alignment is checked, and they do not unwind.
unsafe impl GlobalAlloc for HostAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: passed on from the caller.
        let Some(hooks) = chosen() else { return unsafe { System.alloc(layout) } };
        let block = hooks.take(layout);
        if block.addr() & (layout.align() - 1) == 0 {
            return block;
        }
        // SAFETY: it has just been taken, and null would have counted as aligned.
        unsafe { hooks.give_back(block, layout) };
        ptr::null_mut()
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller had the block from this allocator, with this layout.
        unsafe {
            match chosen() {
                Some(hooks) => hooks.give_back(block, layout),
                None => System.dealloc(block, layout),
            }
        }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the layout is the caller's, and a block that is not null has its size.
        unsafe {
            if chosen().is_none() {
                return System.alloc_zeroed(layout);
            }
            let block = self.alloc(layout);
            if !block.is_null() {
                block.write_bytes(0, layout.size());
            }
            block
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises that the block has this layout and that the new size makes a valid one. The two
        // blocks are both live during the copy, so they do not overlap.
        unsafe {
            if chosen().is_none() {
                return System.realloc(block, layout, size);
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, layout.size().min(size));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}
