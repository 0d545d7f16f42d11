//! The agents in the proximity grid's order, laid out for vectors. Lengths are in ordinary radii, from the first agent.

use super::grid::ProximityGrid;
use super::level::Altitudes;
use super::motion::{AHEAD, Flags, Motion};
use crate::core::{Result, Vec2};
use crate::memory::TryGrow;
use crate::simd::floats::{Floats, Isa, LANES};

/// What is kept of each agent.
#[derive(Clone, Copy)]
pub(super) enum Column {
    X,
    Y,
    Radius,
    VelocityX,
    VelocityY,
    /// The desired direction; zero for one that stands.
    DirectionX,
    DirectionY,
    /// An agent with no radius is far above all others.
    Altitude,
    /// These are integers. An agent that holds has the greatest priority.
    Layers,
    Team,
    Priority,
}

const COLUMNS: usize = Column::Priority as usize + 1;

#[derive(Default)]
pub(super) struct Neighbours {
    origin: Vec2,
    pub scale: f64,
    /// The bits of each column, with a vector's worth of padding.
    columns: [Vec<u32>; COLUMNS],
}

impl Neighbours {
    pub fn make_room(&mut self, agents: usize) -> Result<()> {
        self.columns.iter_mut().try_for_each(|column| column.try_resize(agents + LANES, 0))
    }

    pub fn read(&mut self, grid: &ProximityGrid, motions: &[Motion]) {
        (self.origin, self.scale) = (motions[0].position, 1.0 / grid.ordinary);
        let (origin, scale, count, altitudes) = (self.origin, self.scale, grid.order.len(), grid.altitudes);
        let mut columns = self.columns.each_mut().map(|column| &mut column[..count]);
        for (entry, &slot) in grid.order.iter().enumerate() {
            grid.order.get(entry + AHEAD).into_iter().for_each(|&slot| motions[slot as usize].prefetch());
            let motion = &motions[slot as usize];
            let ([x, y], [vx, vy]) =
                (scaled(motion.position - origin, scale), scaled(motion.velocity, scale));
            let [dx, dy] = scaled(motion.desired, scale);
            let shrink = 1.0 / ((dx * dx + dy * dy).sqrt() + 1e-20);
            let holds = motion.is_fixed() | motion.flags.has(Flags::HOLDS);
            let values = [
                x.to_bits(),
                y.to_bits(),
                ((motion.radius() * scale) as f32).to_bits(),
                vx.to_bits(),
                vy.to_bits(),
                (dx * shrink).to_bits(),
                (dy * shrink).to_bits(),
                if motion.radius > 0.0 { altitudes.of(motion.whereabouts()) } else { f32::MAX }.to_bits(),
                motion.layers,
                motion.team,
                if holds { i32::MAX } else { motion.priority.min(i32::MAX - 1) } as u32,
            ];
            for (column, value) in columns.iter_mut().zip(values) {
                column[entry] = value;
            }
        }
    }

    /// One column of eight agents, from an entry on.
    #[inline(always)]
    pub fn lanes<I: Isa>(&self, isa: I, column: Column, first: usize) -> Floats<I> {
        Floats::load(isa, &self.columns[column as usize], first)
    }

    /// Which of eight agents, from an entry on, are over or under an altitude.
    #[inline(always)]
    pub fn apart<I: Isa>(&self, isa: I, first: usize, altitude: f32) -> Floats<I> {
        (self.lanes(isa, Column::Altitude, first) - altitude).abs().is_over(Altitudes::REACH)
    }

    #[inline(always)]
    pub fn float(&self, column: Column, entry: usize) -> f32 {
        f32::from_bits(self.columns[column as usize][entry])
    }

    #[inline(always)]
    pub fn place(&self, position: Vec2) -> [f32; 2] {
        scaled(position - self.origin, self.scale)
    }
}

#[inline(always)]
pub(super) fn scaled(vector: Vec2, scale: f64) -> [f32; 2] {
    [(vector.x * scale) as f32, (vector.y * scale) as f32]
}
