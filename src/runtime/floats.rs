//! Runs work in the floating-point environment that IEEE 754 has by default, whatever the host's thread has.
//!
//! Engines unmask traps in debug builds, and some libraries leave another rounding mode or flush-to-zero behind.

/// Rounds to nearest, keeps subnormals and traps nothing during `work`, which must not unwind. Afterwards the thread's
/// modes and exception flags are as they were.
#[inline(always)]
pub(crate) fn with_default_floats<R>(work: impl FnOnce() -> R) -> R {
    /// No arithmetic can be moved out of a call and past a change of mode.
    #[inline(never)]
    fn apart<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
    let host = registers::read();
    if !registers::is_default(host) {
        registers::write(registers::DEFAULT);
    }
    let result = apart(work);
    if registers::read() != host {
        registers::write(host);
    }
    result
}

#[cfg(any(target_arch = "x86_64", all(target_arch = "x86", target_feature = "sse")))]
mod registers {
    use std::arch::asm;

    /// MXCSR with every exception masked.
    pub const DEFAULT: u32 = 0x1f80;
    const FLAGS: u32 = 0x3f;

    #[inline(always)]
    pub fn is_default(state: u32) -> bool {
        state & !FLAGS == DEFAULT
    }

    #[inline(always)]
    pub fn read() -> u32 {
        let mut state = 0;
        // SAFETY: it stores four bytes in `state`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut state, options(nostack, preserves_flags)) };
        state
    }

    #[inline(always)]
    pub fn write(state: u32) {
        // SAFETY: the state is the default one, which Rust's arithmetic assumes, or the one that the host called with.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const state, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod registers {
    use std::arch::asm;

    /// FPCR and FPSR.
    pub const DEFAULT: (u64, u64) = (0, 0);

    #[inline(always)]
    pub fn is_default(state: (u64, u64)) -> bool {
        state.0 == DEFAULT.0
    }

    #[inline(always)]
    pub fn read() -> (u64, u64) {
        let (control, status);
        // SAFETY: it only reads two registers that any program may.
        unsafe {
            asm!("mrs {}, fpcr", "mrs {}, fpsr", out(reg) control, out(reg) status, options(nostack, preserves_flags))
        };
        (control, status)
    }

    #[inline(always)]
    pub fn write((control, status): (u64, u64)) {
        // SAFETY: the state is the default one, which Rust's arithmetic assumes, or the one that the host called with.
        unsafe { asm!("msr fpcr, {}", "msr fpsr, {}", in(reg) control, in(reg) status, options(nostack)) };
    }
}

/// WebAssembly has no other environment.
#[cfg(not(any(
    target_arch = "x86_64",
    target_arch = "aarch64",
    all(target_arch = "x86", target_feature = "sse")
)))]
mod registers {
    pub const DEFAULT: u32 = 0;

    pub fn is_default(_: u32) -> bool {
        true
    }

    pub fn read() -> u32 {
        DEFAULT
    }

    pub fn write(_: u32) {}
}
