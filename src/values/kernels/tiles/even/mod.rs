//! The kernel for [`Even`] ground, in 16-bit lanes that count from a base just under the slack to pass on.
//!
//! Where no corner is cut, a walk that turns back to the row it came from is no cheaper than one along that row.
//! So the sweeps down and up need not wait for each other, and after them only steps along rows can be left to try.
//! Those are tested on the transposed tile, and if any gains, the same is done there.

mod avx2;
mod avx512;

use super::{Even, Lines, Raised, SIDE, Tile};
use crate::values::kernels::Kernel;

const LAST: usize = SIDE - 1;

/// See [`super::Lane::relax_even`].
#[inline(always)]
pub(super) fn relax(slack: &mut Tile<i32>, even: &Even, key: i32, fresh: Lines) -> Option<Raised<i32>> {
    match Kernel::active() {
        Kernel::Portable => None,
        // SAFETY: a kernel is active only on a CPU that has its features.
        Kernel::Avx2 => unsafe { avx2::relax(slack, even, key, fresh) },
        // SAFETY: the same.
        Kernel::Avx512 => unsafe { avx512::relax(slack, even, key, fresh) },
    }
}

impl Even {
    /// With no wall, slack from the outline can make all its steps along a row first. Then one sweep is enough.
    #[inline(always)]
    fn needs_one_sweep(&self, fresh: Lines) -> bool {
        self.open == [u16::MAX; SIDE] && (fresh.rows | fresh.columns) & !(1 | 1 << LAST) == 0
    }
}

/// The slack that 16 bits can tell apart.
#[derive(Clone, Copy)]
struct Window {
    base: i32,
}

impl Window {
    #[inline(always)]
    fn under(key: i32) -> Self {
        Self { base: (key - i32::from(u16::MAX)).max(0) }
    }

    /// Accepts or declines a settled tile, by its `least` lane that is not zero. `write_back` stores it, and returns
    /// [`Raised::keys`] as lanes.
    #[inline(always)]
    fn outcome(self, even: &Even, least: i32, write_back: impl FnOnce() -> [u16; 8]) -> Option<Raised<i32>> {
        // Slack this near the base may have had more to pass on.
        if self.base > 0 && least <= even.diagonal.into() {
            return None;
        }
        let mut keys = [0; 8];
        for (key, lane) in keys.iter_mut().zip(write_back()) {
            *key = if lane > 0 { self.base + i32::from(lane) } else { 0 };
        }
        Some(Raised { keys, least: self.base + (least - 1) })
    }
}

/// Sweeps rows and columns in turn, until no step gains.
#[inline(always)]
fn settle<Short: Copy, Steps>(
    rows: &mut Short,
    [between_rows, between_columns]: &[Steps; 2],
    fresh: Lines,
    sweep: impl Fn(&mut Short, &Steps),
    transpose: impl Fn(&Short, &mut Short),
    is_settled: impl Fn(&Short, &Steps) -> bool,
) {
    let (mut columns, mut must_turn) = (*rows, fresh.rows == 0);
    if !must_turn {
        sweep(rows, between_rows);
    }
    loop {
        transpose(rows, &mut columns);
        if !std::mem::take(&mut must_turn) && is_settled(&columns, between_columns) {
            return;
        }
        sweep(&mut columns, between_columns);
        transpose(&columns, rows);
        if is_settled(rows, between_rows) {
            return;
        }
        sweep(rows, between_rows);
    }
}
