//! Fields that lead away from threats.
//!
//! Every cell is a goal, whose starting cost is how far short of the safe distance it lies, times a factor above
//! one. So a long run to safety can be cheaper than a short one into a corner. The idea is Brian Walker's safety
//! map, from the game Brogue.

use super::seeds::Seeds;
use crate::core::{
    Area, Cell, Cost, PackedWeight, Pos, Result, STRAIGHT, WEIGHT_ONE, WEIGHT_STEP, Weight, ensure,
};
use crate::grid::{Frame, Plane, Shift};
use crate::map::View;
use crate::memory::{Shared, Tally, TryGrow};
use crate::runtime::Meter;
use crate::search::{BestFirst, SearchParams};

/// Cells within this cost of a threat weigh one more for each cell nearer, so that a unit skirts it.
const KEEP_AWAY: Cost = Cost(3 * Cost::ONE.0);

/// What a field leads away from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threats<'a> {
    /// Where they are. One on a blocked cell threatens from the open cells round it.
    pub cells: &'a [Cell],
    /// A unit is safe where the cheapest route from any threat costs this much: above 0, and up to 65536.
    pub safe_distance: f64,
    /// How many cells a unit would run to be one cell further from the threats: above 1, and up to 16.
    pub daring: f64,
}

impl<'a> Threats<'a> {
    /// Threats with a safe distance of 32 and a daring of 3.
    pub fn new(cells: &'a [Cell]) -> Self {
        Self { cells, safe_distance: 32.0, daring: 3.0 }
    }
}

/// Threats that have been checked.
#[derive(Clone)]
pub(super) struct FleeSource {
    pub threats: Shared<Pos>,
    safe_distance: Cost,
    daring: f64,
}

impl FleeSource {
    pub fn new(frame: &Frame, threats: &Threats) -> Result<Self> {
        let Threats { cells, safe_distance, daring } = *threats;
        ensure!(
            safe_distance > 0.0 && safe_distance <= 65536.0,
            "safe_distance is {safe_distance}; it must be above 0 and at most 65536"
        );
        ensure!(daring > 1.0 && daring <= 16.0, "daring is {daring}; it must be above 1 and at most 16");
        let mut threats = Vec::new();
        cells.iter().try_for_each(|&cell| threats.try_push(frame.pos(cell, "the threat")?))?;
        let safe_distance = Cost::ceiling(safe_distance, "safe_distance")?;
        Ok(Self { threats: Shared::copy_of(&threats)?, safe_distance, daring })
    }

    /// The threats that a shift keeps.
    pub fn shifted(&self, shift: &Shift) -> Result<Self> {
        let mut kept = Vec::new();
        self.threats.iter().filter_map(|&pos| shift.pos(pos)).try_for_each(|pos| kept.try_push(pos))?;
        Ok(Self { threats: Shared::copy_of(&kept)?, ..*self })
    }

    /// The starting cost of every cell, and the extra weight of those near a threat.
    pub async fn seeds(&self, view: &View, meter: &Meter) -> Result<(Seeds, Option<Plane<PackedWeight>>)> {
        let all = view.surface.area();
        let mut costs = Plane::filled(all.width(), all.height(), 0)?;
        let mut extra = Plane::filled(all.width(), all.height(), PackedWeight::ZERO)?;
        let mut bits = 0;
        self.spread(view, meter, |pos, distance| {
            let short = (self.safe_distance.0 - distance.0) as f64 / Cost::of(STRAIGHT, WEIGHT_STEP).0 as f64;
            let start = (short * self.daring + 0.5) as Weight * WEIGHT_STEP;
            bits |= start;
            if distance < KEEP_AWAY {
                let cells = (KEEP_AWAY.0 - distance.0).div_ceil(Cost::ONE.0) as Weight;
                extra.set(pos, PackedWeight::new(cells * WEIGHT_ONE))?;
            }
            costs.set(pos, start)
        })
        .await?;
        Ok((Seeds::Everywhere { costs, bits }, Some(extra)))
    }

    /// Gives each cell that a threat can reach within the safe distance to `reach`, with its cost.
    async fn spread(
        &self,
        View { content, surface, .. }: &View,
        meter: &Meter,
        mut reach: impl FnMut(Pos, Cost) -> Result<()>,
    ) -> Result<()> {
        let mut sources = Vec::new();
        for &threat in self.threats.iter() {
            let margin = if surface.is_open(threat) { 0 } else { surface.mover.body_size.into() };
            let has_ground = content.frame.level.is_some() && content.ground(threat).is_some();
            let on_its_ground = |pos: Pos| match has_ground {
                true => content.walk(threat, pos.x - threat.x, pos.y - threat.y).0,
                false => pos,
            };
            let near = Area::cell(threat).grown(margin).cells().map(on_its_ground);
            for pos in near.filter(|&pos| surface.is_open(pos)) {
                sources.try_push((pos, Cost::of(surface.ground_distance(threat, pos), WEIGHT_ONE)))?;
            }
        }
        let Some(ceiling) = self.safe_distance.0.checked_sub(1).map(Cost) else { return Ok(()) };
        let (params, mut search) =
            (SearchParams { ceiling, ..SearchParams::new(&**surface) }, BestFirst::default());
        search.begin(&params, &sources)?;
        while let Some((pos, cost)) = search.run(&params, |_, _| Ok(true))? {
            reach(pos, cost)?;
            meter.spend(3).await;
        }
        Ok(())
    }

    pub fn tally(&self, tally: &mut Tally) {
        tally.shared(&self.threats);
    }
}
