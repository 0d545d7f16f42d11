//! The plain distance map: steps through the sides of cells, by breadth-first search over the caller's array.

use crate::core::{Cell, Direction, Moves, Pos, Result, ensure};
use crate::map::Map;
use crate::memory::TryGrow;

/// The step count of a cell from which no goal can be reached.
pub const NO_STEPS: u32 = u32::MAX;

impl Map {
    /// Writes for each cell of the map, row by row, the fewest steps from it to any of `goals`, or [`NO_STEPS`].
    ///
    /// A step goes to one of the four neighbours of a square or the six of a hex, or takes a link. The profile
    /// says where it can go; its costs and diagonal rule play no part.
    pub fn step_counts(&self, profile: u32, goals: &[Cell], counts: &mut [u32]) -> Result<()> {
        let view = self.view(profile)?;
        let (frame, surface) = (&view.content.frame, &view.surface);
        let all = frame.all();
        ensure!(counts.len() == all.len(), "the map has {} cells, not {}", all.len(), counts.len());
        goals.iter().try_for_each(|&goal| frame.pos(goal, "the goal").map(drop))?;
        // Each cell joins the queue once, so nothing can fail after this.
        let mut queue: Vec<[u16; 2]> = Vec::new();
        queue.make_room(all.len())?;
        counts.fill(NO_STEPS);
        let mut reach = |queue: &mut Vec<_>, pos: Pos, steps: u32| {
            let count = &mut counts[(pos.y * all.end.x + pos.x) as usize];
            if *count == NO_STEPS {
                *count = steps;
                queue.push([pos.x as u16, pos.y as u16]);
            }
        };
        let open_goals =
            goals.iter().flat_map(|&goal| frame.pos(goal, "the goal")).filter(|&pos| surface.is_open(pos));
        open_goals.for_each(|pos| reach(&mut queue, pos, 0));
        let sides = if surface.lattice.is_hex() { u8::MAX } else { surface.lattice.sides(Pos::default()).0 };
        let (mut ring, mut steps) = (0..queue.len(), 1);
        while !ring.is_empty() {
            for index in ring.clone() {
                let pos = Pos::new(queue[index][0].into(), queue[index][1].into());
                Moves(surface.entries(pos).0 & sides)
                    .for_each(|side| reach(&mut queue, pos.step(side), steps));
                for hop in surface.hops.entering(pos) {
                    if !surface.direction_of(hop).is_some_and(Direction::is_diagonal) {
                        reach(&mut queue, hop.from, steps);
                    }
                }
            }
            (ring, steps) = (ring.end..queue.len(), steps + 1);
        }
        Ok(())
    }
}
