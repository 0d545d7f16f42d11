//! The sections `PROF` and `DIAG`: profiles, and their diagonal costs.

use super::planes::{read_spans, write_spans};
use super::{code_of, read_choice};
use crate::core::{COST_STEP, Cost, Result, STRAIGHT, WEIGHT_STEP, ensure};
use crate::grid::{DiagonalCost, Diagonals, MAX_PROFILES, Mover, Profile};
use crate::io::container::{Reader, Writer};
use std::sync::Arc;

const DIAGONALS: [Diagonals; 4] =
    [Diagonals::Strict, Diagonals::OneSideFree, Diagonals::Always, Diagonals::Never];

const DIAGONAL_COSTS: [DiagonalCost; 3] =
    [DiagonalCost::RootTwo, DiagonalCost::One, DiagonalCost::OneAndAHalf];

/// Zero for the default.
pub(in crate::map) fn diagonal_cost_code(cost: DiagonalCost) -> u64 {
    code_of(&DIAGONAL_COSTS, cost)
}

/// The rule's number in every kind of file.
pub(crate) fn diagonals_code(diagonals: Diagonals) -> u64 {
    code_of(&DIAGONALS, diagonals)
}

pub(crate) fn read_diagonals(input: &mut Reader) -> Result<Diagonals> {
    read_choice(input, &DIAGONALS, "the diagonal rule")
}

/// A cost's code is its number of sixteenths if that is whole, and otherwise this much more than its [`Cost`].
const EXACT_CODES: u64 = 1 << 16;

/// The code of a cell's or slope's cost in every kind of file.
pub(crate) fn cost_code(Cost(cost): Cost) -> u32 {
    let step = Cost::of(STRAIGHT, WEIGHT_STEP).0;
    (if cost.is_multiple_of(step) { cost / step } else { EXACT_CODES + cost }) as u32
}

pub(crate) fn cost_of_code(code: u32) -> f32 {
    u64::from(code).checked_sub(EXACT_CODES).map_or(f64::from(code) * COST_STEP, |cost| Cost(cost).in_cells())
        as f32
}

/// The codes of the default costs. A profile's own are stored as differences from them.
fn default_codes() -> [u32; 256] {
    std::array::from_fn(|terrain| cost_code(Cost::of(Cost::ONE.0, terrain as u64)))
}

pub(super) fn write(out: &mut Writer, movers: &[Option<Arc<Mover>>]) -> Result<()> {
    out.unsigned((0..).zip(movers).map(|(number, mover)| u64::from(mover.is_some()) << number).sum::<u64>())?;
    for mover in movers.iter().flatten() {
        let Mover { ref weights, diagonals, body_size, max_step_up, max_step_down, ascent, descent, .. } =
            **mover;
        out.unsigned(diagonals_code(diagonals))?;
        let numbers = [
            body_size.into(),
            max_step_up.into(),
            max_step_down.into(),
            cost_code(ascent),
            cost_code(descent),
        ];
        numbers.into_iter().try_for_each(|number| out.unsigned(number))?;
        write_spans(
            out,
            &default_codes(),
            &weights.map(|weight| cost_code(Cost::of(STRAIGHT, weight.get()))),
        )?;
    }
    Ok(())
}

pub(super) fn read(input: &mut Reader) -> Result<Vec<Option<Arc<Mover>>>> {
    let set: u64 = input.unsigned()?;
    ensure!(set & 1 == 1, "there is no profile 0");
    let numbers = 0..MAX_PROFILES - set.leading_zeros();
    numbers.map(|number| (set >> number & 1 == 1).then(|| read_mover(input)).transpose()).collect()
}

pub(super) fn has_diagonal_costs(movers: &[Option<Arc<Mover>>]) -> bool {
    movers.iter().flatten().any(|mover| mover.diagonal_cost != DiagonalCost::default())
}

pub(super) fn write_diagonal_costs(out: &mut Writer, movers: &[Option<Arc<Mover>>]) -> Result<()> {
    movers.iter().flatten().try_for_each(|mover| out.unsigned(diagonal_cost_code(mover.diagonal_cost)))
}

pub(super) fn read_diagonal_costs(input: &mut Reader, movers: &mut [Option<Arc<Mover>>]) -> Result<()> {
    movers.iter_mut().flatten().try_for_each(|mover| {
        let cost = read_choice(input, &DIAGONAL_COSTS, "the diagonal cost")?;
        let mover = Arc::make_mut(mover);
        (mover.diagonal_cost, mover.diagonal_length) = (cost, cost.length());
        Ok(())
    })
}

fn read_mover(input: &mut Reader) -> Result<Arc<Mover>> {
    let limit = |step: u16| (step < u16::MAX).then_some(step);
    let (mut codes, mut profile) = (
        default_codes(),
        Profile {
            diagonals: read_diagonals(input)?,
            body_size: input.unsigned::<u8>()?.into(),
            max_step_up: limit(input.unsigned()?),
            max_step_down: limit(input.unsigned()?),
            ascent_cost: cost_of_code(input.unsigned()?),
            descent_cost: cost_of_code(input.unsigned()?),
            ..Profile::default()
        },
    );
    read_spans(input, &mut codes)?;
    profile.costs = codes.map(cost_of_code);
    Mover::new(&profile).map(Arc::new)
}
