//! Running on a chosen kernel. The choice is the whole process's, so `clippy.toml` lets no test or benchmark make
//! it anywhere else.

use std::sync::{Mutex, PoisonError};
use wayfield::Kernel;

/// Runs `work` on a kernel, and then restores the one before. Threads take turns, so calls must not nest.
///
/// # Panics
/// If the CPU lacks the kernel, or another was selected meanwhile.
#[expect(clippy::disallowed_methods, reason = "this is the one place that selects")]
pub fn with_kernel<R>(kernel: Kernel, work: impl FnOnce() -> R) -> R {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let before = Kernel::active();
    kernel.select().expect("a kernel that this CPU has");
    let result = work();
    assert_eq!(Kernel::active(), kernel, "the kernel was changed during the work");
    before.select().expect("the kernel that was in use");
    result
}

/// What `work` gives on each kernel that this CPU has, slowest first.
pub fn with_each_kernel<R>(mut work: impl FnMut(Kernel) -> R) -> Vec<R> {
    Kernel::available().iter().map(|&kernel| with_kernel(kernel, || work(kernel))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::thread;

    #[test]
    fn each_thread_keeps_its_kernel_throughout() {
        let watch = |kernel| {
            for _ in 0..200 {
                thread::yield_now();
                assert_eq!(Kernel::active(), kernel);
            }
        };
        thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(|| with_each_kernel(watch))));
    }

    #[test]
    #[expect(clippy::disallowed_methods, reason = "it is the fault to be caught")]
    fn a_selection_during_the_work_fails() {
        for &other in &Kernel::available()[1..] {
            assert!(std::panic::catch_unwind(|| with_kernel(Kernel::Portable, || other.select())).is_err());
        }
    }
}
