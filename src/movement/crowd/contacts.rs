//! Turns the pairs of agents that are near each other, and the walls by them, into constraints for the
//! [solver](super::solver). Two agents may close the gap between them only over some time, and must open any overlap.

use super::broad_phase::{BroadPhase, MAX_CONTACTS};
use super::floors::{FloorContext, Views};
use super::grid::ProximityGrid;
use super::level::share_ground;
use super::motion::{AHEAD, Flags, Motion, across, unit};
use super::neighbours::Neighbours;
use super::pushing::{first_share, meet, parting_shares};
use super::solver::{Constraints, Contact, WallContact};
use super::{right_of_way, walls};
use crate::core::{Result, Vec2};
use crate::memory::TryGrow;
use crate::simd::floats::in_vectors;

/// The overlap that is left alone, as a share of the sum of the radii. It lets a group come to a complete rest.
const SLOP: f64 = 0.02;
/// Agents touch when the gap is under this share of the sum of their radii.
const TOUCH: f64 = 0.12;
/// Two agents close a gap no faster than the quicker takes to go so many times the sum of their radii.
const CLOSING: f64 = 0.79;
/// The seconds in which they mean to open an overlap.
const PARTING: f64 = 0.11;
/// An overlap of this share must on no account grow.
const DEEP: f32 = 0.1;
/// An overlap of this share is not from pushing.
const HEAP: f32 = 0.2;
/// The share of its top speed that a push may add to an agent's closing in a substep.
const SURPRISE: f64 = 0.5;
/// The share of their difference in velocity that two lose in a second.
const DRAG: f64 = 1.2;
/// How much of what it lacks along a wall an agent gains in a second, and what that falls by for each share of overlap.
const SLIDING: f64 = 16.0;
const SLIDING_RELIEF: f64 = 6.8;

#[derive(Default)]
pub(super) struct Contacts {
    /// Pairs of entries of the grid that are near each other.
    close: Vec<[u32; 2]>,
    pub constraints: Constraints,
    /// A mark for each slot that is in some pair.
    marks: Vec<bool>,
}

impl Contacts {
    /// It makes room for a packed crowd, so that the step in which agents first meet allocates nothing.
    pub fn make_room(&mut self, agents: usize) -> Result<()> {
        self.close.clear();
        self.close.make_room(4 * agents + 2 * MAX_CONTACTS)?;
        self.constraints.pairs.clear();
        self.constraints.walls.clear();
        self.constraints.touched.clear();
        self.constraints.deep.clear();
        self.constraints.deep.make_room(agents)?;
        self.constraints.pairs.make_room(4 * agents)?;
        self.constraints.walls.make_room(2 * agents)?;
        self.constraints.touched.make_room(agents)?;
        self.marks.try_resize(agents, false)
    }

    /// Lists the pairs that are within `gap` of touching.
    pub fn find_close(
        &mut self,
        (grid, neighbours): (&ProximityGrid, &Neighbours),
        motions: &[Motion],
        gap: f64,
    ) -> Result<()> {
        in_vectors(BroadPhase { close: &mut self.close, grid, neighbours, motions, gap })
    }

    /// On a level, drops those of the pairs that are not on the same ground.
    pub fn keep_on_one_ground(
        &mut self,
        grid: &ProximityGrid,
        motions: &[Motion],
        contexts: &[FloorContext],
        views: &Views,
    ) {
        self.close.retain(|pair| {
            let [a, b] = pair.map(|entry| &motions[grid.order[entry as usize] as usize]);
            share_ground(a, b, contexts, views)
        });
    }

    /// Makes the constraints of the pairs.
    pub fn find(&mut self, grid: &ProximityGrid, motions: &mut [Motion], seconds: f64) -> Result<()> {
        self.constraints.pairs.clear();
        self.constraints.deep.clear();
        for place in 0..self.close.len() {
            for &entry in self.close.get(place + AHEAD).into_iter().flatten() {
                motions[grid.order[entry as usize] as usize].prefetch();
            }
            let [first, second] = self.close[place];
            let slots = [grid.order[first as usize], grid.order[second as usize]];
            if motions[slots[0] as usize].floor == motions[slots[1] as usize].floor
                || grid.altitudes.go_by_height()
            {
                self.add(motions, slots, seconds)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, motions: &mut [Motion], slots: [u32; 2], seconds: f64) -> Result<()> {
        let Ok([a, b]) = motions.get_disjoint_mut([slots[0] as usize, slots[1] as usize]) else {
            return Ok(());
        };
        let heeds = [a.heeds(b), b.heeds(a)];
        if a.radius == 0.0 || b.radius == 0.0 || heeds == [false; 2] {
            return Ok(());
        }
        let (offset, room) = (b.position - a.position, a.radius() + b.radius());
        let distance = offset.length();
        let normal = if distance > 1e-6 * room {
            offset * (1.0 / distance)
        } else {
            unit(any_direction(b.index) - any_direction(a.index))
        };
        let (gap, per_room) = (distance - room, 1.0 / room);
        let depth = (-gap * per_room) as f32;
        (a.crush, b.crush) = (a.crush.max(depth), b.crush.max(depth));
        let limit = if gap > 0.0 {
            gap / seconds.max(CLOSING * room / f64::from(a.max_speed.max(b.max_speed)))
        } else {
            (gap + SLOP * room).min(0.0) / seconds.max(PARTING)
        };
        if (a.flags.0 | b.flags.0) & Flags::TOUCHES_WALL != 0 {
            right_of_way::keep_distance(a, b, normal, gap * per_room, seconds);
        }
        // A pair that is some way apart and hardly closing can wait for the next substep.
        let closing = (a.velocity - b.velocity).dot(normal);
        if closing < 0.5 * limit
            && gap > (closing.max(0.0) + SURPRISE * f64::from(a.max_speed.max(b.max_speed))) * seconds
            && gap > TOUCH * room
        {
            return Ok(());
        }
        // Those that stand in a heap, as after a building is put on them, part whatever their teams and priorities.
        let is_heap = a.crush.max(b.crush) > HEAP && !a.is_under_way() && !b.is_under_way();
        let gives = [
            heeds[0] & (a.is_pushed_by(b) | (is_heap | !heeds[1]) & !a.is_fixed()),
            heeds[1] & (b.is_pushed_by(a) | (is_heap | !heeds[0]) & !b.is_fixed()),
        ];
        let shares = match gives {
            [true, true] => {
                let share = first_share(a, b, normal, per_room) as f32;
                [share, 1.0 - share]
            }
            [false, false] => parting_shares(a, b),
            _ => [f32::from(u8::from(gives[0])), f32::from(u8::from(gives[1]))],
        };
        if gap < TOUCH * room {
            if gives == [true; 2] && a.desired.dot(b.desired) > 0.0 {
                // Those that go the same way drag each other along, which damps a queue's shuffling.
                let drag = (a.velocity - b.velocity) * (DRAG * seconds).min(0.25);
                (a.velocity, b.velocity) = (a.velocity - drag, b.velocity + drag);
            }
            meet(a, b, normal, gives[1]);
            meet(b, a, normal * -1.0, gives[0]);
        }
        // Among those that stand, an overlap may spread to neighbours that have less, and so out of the group.
        let stands = !(a.is_under_way() | b.is_under_way()) & gives[0] & gives[1];
        let excess = if stands { a.crush.max(b.crush) - depth.max(SLOP as f32) } else { 0.0 };
        let leeway = limit.max(f64::from(excess) * room / (2.0 * seconds.max(PARTING))).max(0.0) as f32;
        if depth > DEEP {
            self.constraints.deep.try_push(self.constraints.pairs.len() as u32)?;
        }
        self.constraints.pairs.try_push(Contact {
            slots,
            normal,
            limit,
            leeway,
            shares,
            heeds,
            pushes: gives[0] | gives[1],
        })
    }

    /// Lists the walls that the agents of the pairs could reach in a substep.
    pub fn find_walls(
        &mut self,
        motions: &mut [Motion],
        contexts: &[FloorContext],
        views: &Views,
        seconds: f64,
    ) -> Result<()> {
        self.constraints.walls.clear();
        self.constraints.touched.clear();
        for slot in self.constraints.pairs.iter().flat_map(|pair| pair.slots) {
            if !std::mem::replace(&mut self.marks[slot as usize], true) {
                self.constraints.touched.push(slot);
            }
        }
        self.constraints.touched.iter().for_each(|&slot| self.marks[slot as usize] = false);
        for &slot in &self.constraints.touched {
            let motion = &mut motions[slot as usize];
            if !motion.flags.has(Flags::BY_WALL)
                || motion.squeeze.is_some()
                || motion.flags.has(Flags::IN_WALL)
            {
                continue;
            }
            let context = &contexts[motion.context as usize];
            let (surface, at) = (&views.view(context.profile).surface, context.grid_point(motion.position));
            let post_margin = context.post_reach() - context.reach(motion.radius());
            walls::for_each_near(surface, at, post_margin, |normal, distance| {
                let (normal, stretch) = context.world_normal(normal);
                let limit = (distance - context.reach(motion.radius())).max(0.0) * stretch / seconds;
                let into = motion.desired.dot(normal) - limit;
                if into > 0.0
                    && !motion.flags.has(Flags::QUEUES)
                    && motion.is_under_way()
                    && motion.yielding == 0.0
                    && motion.left > 3.0 * motion.radius
                {
                    // What it would spend against the wall it spends along it, or any neighbour could pin it there.
                    let along = across(normal) * normal.cross(motion.desired).signum();
                    let lack = (into - motion.velocity.dot(along).max(0.0)).max(0.0);
                    motion.velocity = motion.velocity
                        + along
                            * (lack
                                * (SLIDING * seconds).min(0.5)
                                * (1.0 - f64::from(motion.crush) * SLIDING_RELIEF).max(0.0));
                }
                if limit < motion.max_speed.into() {
                    self.constraints.walls.try_push(WallContact { slot, normal, limit })
                } else {
                    Ok(())
                }
            })?;
        }
        Ok(())
    }
}

/// The way in which an agent leaves a spot that others are on too.
fn any_direction(seed: u32) -> Vec2 {
    let bits = crate::core::mix(seed.into());
    unit(Vec2::new(f64::from(bits as i32) + 0.5, f64::from((bits >> 32) as i32)))
}
