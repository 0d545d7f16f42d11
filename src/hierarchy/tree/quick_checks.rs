//! Checks of connectivity and of straight runs, which take far less time than a plan.

use super::{Tree, ancestor, child_number};
use crate::core::{Direction, Pos};

impl Tree {
    /// Whether each of two open cells can surely reach the other. It may miss a pair that is joined only
    /// through one-way steps, links or the core, or that has no portal in reach.
    #[inline]
    pub fn joins(&self, a: Pos, b: Pos) -> bool {
        let vertex = |cell| {
            let sector = self.home(cell);
            Some((self.quadtree.place(sector), self.leaves[sector].joined_vertex(sector, cell)?))
        };
        let (Some(a), Some(b)) = (vertex(a), vertex(b)) else { return false };
        let mut ends = [a, b];
        for level in 1..=self.levels.len() {
            if ends.iter().any(|&(at, _)| self.node(level, ancestor(at, 1)).outline.is_in_core) {
                break;
            }
            let labelled = ends.map(|(at, place)| {
                let node = self.node(level, ancestor(at, 1));
                (ancestor(at, 1), node.label(child_number(at), place), node.pivots())
            });
            if labelled[0] == labelled[1] {
                return true;
            }
            for (end, (at, label, pivots)) in ends.iter_mut().zip(labelled) {
                let Some(place) = label.checked_sub(pivots) else { return false };
                *end = (at, place);
            }
        }
        false
    }

    /// Whether some steps in one direction all exist, on squares with no one-way step. They must stay on the map.
    #[inline]
    pub fn allows(&self, from: Pos, direction: Direction, steps: i32) -> bool {
        self.step_bits.as_ref().is_some_and(|step_bits| step_bits.allow(from, direction, steps))
    }
}
