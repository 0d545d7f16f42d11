//! Replays the steps of a cell group against the model of the rules. It shares no code with the group.

use crate::World;
use anyhow::{Result, ensure};
use wayfield::{Cell, GroupPlan, Tiling, Unit, UnitInfo};

/// What a profile's body covers on a cell, and where it can go from there.
#[derive(Clone)]
struct Stand {
    covered: Vec<usize>,
    exits: Vec<Cell>,
}

/// A unit's part in one step.
#[derive(Clone, Copy, Debug)]
struct Move {
    profile: u32,
    from: Cell,
    to: Cell,
    is_finished: bool,
}

/// Judges steps on one version of a world.
pub struct Referee<'a> {
    world: &'a World,
    /// For each profile and cell, once it has been needed.
    stands: Vec<Vec<Option<Stand>>>,
}

impl<'a> Referee<'a> {
    /// A referee for the world as it is now.
    pub fn new(world: &'a World) -> Self {
        Self { world, stands: vec![vec![None; world.bounds.cells().count()]; world.profiles.len()] }
    }

    /// Checks one step, given every unit before and after it.
    pub fn check_step(&mut self, before: &[UnitInfo], after: &[UnitInfo]) -> Result<()> {
        ensure!(before.len() == after.len(), "the step changed the number of units");
        let mut moves = Vec::new();
        for (old, new) in before.iter().zip(after) {
            let (Unit { cell: from, profile, steps_per_cell, holds, goal, .. }, to) = (old.unit, new.next);
            ensure!(new.previous == from && new.id == old.id, "{old:?} became {new:?}");
            ensure!(
                new.unit == Unit { cell: if new.steps_left == 0 { to } else { from }, ..old.unit },
                "{old:?} became {new:?}"
            );
            let goes_on = old.steps_left > 0 && self.stand(profile, from).exits.contains(&old.next);
            let steps_left = if goes_on {
                old.steps_left
            } else if to == from {
                1
            } else {
                steps_per_cell
            } - 1;
            ensure!(
                new.steps_left == steps_left && (!goes_on || to == old.next),
                "{old:?} became {new:?} at the wrong pace"
            );
            let must_stay = holds
                && old.steps_left == 0
                && !old.state.is_under_way()
                && goal.is_none_or(|goal| goal == from);
            ensure!(!must_stay || to == from, "{old:?} holds, but became {new:?}");
            moves.push(Move { profile, from, to, is_finished: steps_left == 0 });
        }
        self.check_moves(&moves)
    }

    /// Checks a whole plan for these units, and gives its sum of costs: the steps until each is on its goal for good.
    pub fn check_plan(&mut self, units: &[Unit], plan: &GroupPlan) -> Result<u64> {
        ensure!(
            plan.cells_after(0).iter().eq(units.iter().map(|unit| &unit.cell)),
            "the plan starts elsewhere"
        );
        let mut arrivals = vec![0; units.len()];
        for step in 0..plan.steps {
            let ends = plan.cells_after(step).iter().zip(plan.cells_after(step + 1));
            let mut moves = Vec::new();
            for ((unit, arrival), (&from, &to)) in units.iter().zip(&mut arrivals).zip(ends) {
                moves.push(Move { profile: unit.profile, from, to, is_finished: true });
                if unit.goal.is_some_and(|goal| goal != from) {
                    *arrival = u64::from(step) + 1;
                }
            }
            self.check_moves(&moves).map_err(|fault| fault.context(format!("in step {step}")))?;
        }
        let arrived = units
            .iter()
            .zip(plan.cells_after(plan.steps))
            .filter(|(unit, cell)| unit.goal == Some(**cell))
            .count();
        ensure!(arrived == plan.arrived as usize, "{arrived} units arrive, and not {}", plan.arrived);
        Ok(arrivals.iter().sum())
    }

    fn stand(&mut self, profile: u32, cell: Cell) -> &Stand {
        let world = self.world;
        self.stands[profile as usize][world.index(cell)].get_or_insert_with(|| Stand {
            covered: world.footprint(profile, cell).into_iter().map(|cell| world.index(cell)).collect(),
            exits: world
                .steps(profile, cell)
                .into_iter()
                .chain(world.hops(profile, cell))
                .map(|exit| exit.0)
                .collect(),
        })
    }

    fn check_moves(&mut self, moves: &[Move]) -> Result<()> {
        let [mut before, mut after] = [(); 2].map(|()| vec![u32::MAX; self.stands[0].len()]);
        for (unit, step @ &Move { profile, from, to, is_finished }) in (0..).zip(moves) {
            ensure!(
                from == to || self.stand(profile, from).exits.contains(&to),
                "{step:?} is no move of the map"
            );
            self.stand(profile, from).covered.iter().for_each(|&cell| before[cell] = unit);
            for end in [to, if is_finished { to } else { from }] {
                for &cell in &self.stand(profile, end).covered {
                    let other = std::mem::replace(&mut after[cell], unit);
                    ensure!(
                        other == unit || other == u32::MAX,
                        "{step:?} shares a cell with {:?}",
                        moves[other as usize]
                    );
                }
            }
        }
        for (unit, step) in (0..).zip(moves).filter(|(_, step)| step.from != step.to) {
            for place in 0..self.stand(step.profile, step.to).covered.len() {
                let other = before[self.stand(step.profile, step.to).covered[place]];
                if let Some(theirs) = moves.get(other as usize).filter(|_| other != unit) {
                    let swaps = self
                        .stand(theirs.profile, theirs.to)
                        .covered
                        .iter()
                        .any(|&cell| before[cell] == unit);
                    ensure!(!swaps, "{step:?} swaps with {theirs:?}");
                }
            }
        }
        self.check_diagonals(moves)
    }

    /// Half-way through their steps, no two squares that move diagonally may overlap.
    fn check_diagonals(&self, moves: &[Move]) -> Result<()> {
        let is_diagonal =
            |step: &&Move| (step.to.x - step.from.x).abs() == 1 && (step.to.y - step.from.y).abs() == 1;
        let mut half_cells = std::collections::HashMap::new();
        for step in moves.iter().filter(is_diagonal).filter(|_| self.world.tiling == Tiling::Square) {
            let side = 2 * self.world.profiles[step.profile as usize].body_size as i32;
            for half in
                wayfield::Rect::new(step.from.x + step.to.x, step.from.y + step.to.y, side, side).cells()
            {
                let other = half_cells.insert(half, step);
                ensure!(other.is_none(), "{step:?} crosses {other:?}");
            }
        }
        Ok(())
    }
}
