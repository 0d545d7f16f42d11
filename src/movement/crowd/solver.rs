//! Changes velocities until none takes an agent into another or into a wall.
//!
//! The constraints are relaxed in turn, as in position-based dynamics, each shared out between its two agents. The last
//! passes have each agent give up what it still has of its own approach, so that a push which cannot be passed on stops the
//! pusher.

use super::motion::{Flags, Motion, limited};
use super::moves::FIRMNESS;
use crate::core::Vec2;

/// The most passes that halt those which overlap deeply.
const HALTS: u32 = 4;
/// The passes that share corrections out: so many for each radius of a stride, and at most so many.
const PASSES_PER_RADIUS: f64 = 12.0;
const MAX_PASSES: f64 = 4.0;
/// The passes that stop approaches.
const STOPS: u32 = 2;

#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub slots: [u32; 2],
    /// From the first to the second.
    pub normal: Vec2,
    /// The greatest speed at which they may close; negative if they must part.
    pub limit: f64,
    /// The speed at which they may still close in the last passes.
    pub leeway: f32,
    /// What each takes of a correction.
    pub shares: [f32; 2],
    /// Whether each gives up its own approach, as opposed to passing through the other.
    pub heeds: [bool; 2],
    /// Whether either may push the other. If not, the shares serve only to part them.
    pub pushes: bool,
}

#[derive(Clone, Copy)]
pub(super) struct WallContact {
    pub slot: u32,
    /// Into the wall.
    pub normal: Vec2,
    pub limit: f64,
}

#[derive(Default)]
pub(super) struct Constraints {
    pub pairs: Vec<Contact>,
    /// The places of the pairs that overlap so far that they must on no account get closer.
    pub deep: Vec<u32>,
    pub walls: Vec<WallContact>,
    /// The slots of the agents that are in some pair.
    pub touched: Vec<u32>,
}

impl Constraints {
    /// `stride` is the furthest that any agent goes, in ordinary radii. Passes follow it, so that a crowd is as stiff at any
    /// step rate.
    pub fn solve(&self, motions: &mut [Motion], stride: f64) {
        for _ in 0..(PASSES_PER_RADIUS * stride + 0.5).clamp(2.0, MAX_PASSES) as u32 {
            let mut is_violated = false;
            for pair in &self.pairs {
                is_violated |= pair.relax(motions);
            }
            self.relax_walls(motions);
            if !is_violated {
                break;
            }
        }
        for &slot in &self.touched {
            let motion = &mut motions[slot as usize];
            motion.velocity = limited(motion.velocity, motion.max_speed.into());
        }
        for pass in 0..STOPS {
            // A stop spreads along a whole file in one pass if that runs the right way.
            let stop = |pair: &Contact| _ = pair.stop_approach(motions);
            if pass % 2 == 0 {
                self.pairs.iter().for_each(stop)
            } else {
                self.pairs.iter().rev().for_each(stop)
            }
            self.relax_walls(motions);
        }
        for _ in 0..HALTS {
            let both_ways = self.deep.iter().chain(self.deep.iter().rev());
            if !both_ways.fold(false, |any, &place| any | self.pairs[place as usize].halt(motions)) {
                break;
            }
        }
    }

    fn relax_walls(&self, motions: &mut [Motion]) {
        for &WallContact { slot, normal, limit } in &self.walls {
            let motion = &mut motions[slot as usize];
            let excess = motion.velocity.dot(normal) - limit;
            if excess > 0.0 {
                motion.velocity = motion.velocity - normal * excess;
                motion.flags.set(Flags::TOUCHES_WALL | Flags::BRACED, true);
            }
        }
    }
}

impl Contact {
    #[inline(always)]
    fn approaches(&self, motions: &[Motion]) -> [f64; 2] {
        let along = |slot: u32| motions[slot as usize].velocity.dot(self.normal);
        [along(self.slots[0]), -along(self.slots[1])]
    }

    /// The same, but for a retreat too slight to be made, which others would otherwise creep after.
    #[inline(always)]
    fn real_approaches(&self, motions: &[Motion]) -> [f64; 2] {
        let real = |slot: u32, approach: f64| {
            let motion = &motions[slot as usize];
            if approach > -FIRMNESS * f64::from(motion.max_speed) { approach.max(0.0) } else { approach }
        };
        let [a, b] = self.approaches(motions);
        [real(self.slots[0], a), real(self.slots[1], b)]
    }

    #[inline(always)]
    fn correct(&self, motions: &mut [Motion], changes: [f64; 2]) {
        for (slot, change) in [(self.slots[0], -changes[0]), (self.slots[1], changes[1])] {
            let motion = &mut motions[slot as usize];
            motion.velocity = motion.velocity + self.normal * change;
            motion.flags.set(Flags::TOUCHES_AGENT, true);
        }
    }

    /// Says whether it had to change anything.
    #[inline(always)]
    fn relax(&self, motions: &mut [Motion]) -> bool {
        let stopped = !self.pushes && self.stop_approach(motions);
        let [a, b] = self.approaches(motions);
        let excess = a + b - self.limit;
        if excess > 0.0 {
            self.correct(motions, [f64::from(self.shares[0]) * excess, f64::from(self.shares[1]) * excess]);
        }
        stopped | (excess > 0.0)
    }

    /// Slows those that would still close, without turning them, which could take them into a wall. Says whether
    /// that changed much.
    fn halt(&self, motions: &mut [Motion]) -> bool {
        let approaches = self.real_approaches(motions);
        let own = [0, 1].map(|end| if self.heeds[end] { approaches[end].max(0.0) } else { 0.0 });
        let kept = (1.0 - (approaches[0] + approaches[1]) / (own[0] + own[1] + 1e-150)).clamp(0.0, 1.0);
        for (slot, _) in self.slots.into_iter().zip(own).filter(|&(_, own)| own > 0.0) {
            motions[slot as usize].velocity = motions[slot as usize].velocity * kept;
        }
        kept < 0.99
    }

    #[inline(always)]
    fn stop_approach(&self, motions: &mut [Motion]) -> bool {
        let [a, b] = self.approaches(motions);
        let excess = a + b - f64::from(self.leeway);
        if excess > 0.0 {
            let own =
                [if self.heeds[0] { a.max(0.0) } else { 0.0 }, if self.heeds[1] { b.max(0.0) } else { 0.0 }];
            let share = (excess / (own[0] + own[1] + 1e-150)).min(1.0);
            self.correct(motions, [own[0] * share, own[1] * share]);
        }
        excess > 0.0
    }
}
