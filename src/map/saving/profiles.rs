//! The section `PROF`: profiles, with their costs in sixteenths.

use super::planes::{read_spans, write_spans};
use super::{code_of, read_choice};
use crate::core::{Result, WEIGHT_ONE, ensure};
use crate::grid::{Diagonals, MAX_PROFILES, Mover};
use crate::io::container::{Reader, Writer};
use std::sync::Arc;

const DIAGONALS: [Diagonals; 4] =
    [Diagonals::Strict, Diagonals::OneSideFree, Diagonals::Always, Diagonals::Never];

/// The rule's number in every kind of file.
pub(crate) fn diagonals_code(diagonals: Diagonals) -> u64 {
    code_of(&DIAGONALS, diagonals)
}

pub(crate) fn read_diagonals(input: &mut Reader) -> Result<Diagonals> {
    read_choice(input, &DIAGONALS, "the diagonal rule")
}

/// The default weights. A profile's own are stored as differences from them.
fn plain_weights() -> [u16; 256] {
    std::array::from_fn(|terrain| terrain as u16 * WEIGHT_ONE)
}

pub(super) fn write(out: &mut Writer, movers: &[Option<Arc<Mover>>]) -> Result<()> {
    out.unsigned((0..).zip(movers).map(|(number, mover)| u64::from(mover.is_some()) << number).sum::<u64>())?;
    for mover in movers.iter().flatten() {
        let Mover { ref weights, diagonals, body_size, max_step_up, max_step_down, ascent, descent } =
            **mover;
        out.unsigned(diagonals_code(diagonals))?;
        let numbers = [body_size.into(), max_step_up, max_step_down, ascent, descent];
        numbers.into_iter().try_for_each(|number| out.unsigned(number))?;
        write_spans(out, &plain_weights(), weights)?;
    }
    Ok(())
}

pub(super) fn read(input: &mut Reader) -> Result<Vec<Option<Arc<Mover>>>> {
    let set: u64 = input.unsigned()?;
    ensure!(set & 1 == 1, "there is no profile 0");
    let numbers = 0..MAX_PROFILES - set.leading_zeros();
    numbers.map(|number| (set >> number & 1 == 1).then(|| read_mover(input)).transpose()).collect()
}

fn read_mover(input: &mut Reader) -> Result<Arc<Mover>> {
    let mut unchecked = Mover {
        diagonals: read_diagonals(input)?,
        body_size: input.unsigned()?,
        max_step_up: input.unsigned()?,
        max_step_down: input.unsigned()?,
        ascent: input.unsigned()?,
        descent: input.unsigned()?,
        weights: plain_weights(),
    };
    read_spans(input, &mut unchecked.weights)?;
    Mover::new(&unchecked.profile()).map(Arc::new)
}
