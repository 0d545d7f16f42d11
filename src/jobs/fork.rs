//! Keeps the pool sound across `fork`, whose child gets only the thread that called it.
//!
//! The workers end before the fork, so that the child has no lock that is held and no work that is half done. The parent
//! then starts them again, and the child has none until it asks.

use super::Pool;
use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The number of workers that forks under way have ended.
static ENDED: AtomicUsize = AtomicUsize::new(0);

/// Has every later fork handled.
pub(super) fn watch() {
    static WATCHING: Once = Once::new();
    // SAFETY: the handlers take no arguments and cannot unwind. The C library forgets them if this one is unloaded.
    WATCHING.call_once(|| _ = unsafe { libc::pthread_atfork(Some(before), Some(in_parent), Some(in_child)) });
}

extern "C" fn before() {
    if Pool::workers() > 0 {
        ENDED.fetch_max(Pool::workers(), Relaxed);
        _ = Pool::set_workers(0);
    }
}

extern "C" fn in_parent() {
    if let count @ 1.. = ENDED.swap(0, Relaxed) {
        // If the system has no threads left, callers do the pool's work as they do without workers.
        _ = Pool::set_workers(count);
    }
}

extern "C" fn in_child() {
    ENDED.store(0, Relaxed);
}
