//! Gives a level as many floors as it needs. They come and go at the end of the map, so no cell moves.

use crate::core::{Pos, Result};
use crate::grid::{Content, Frame, NO_GROUND};
use crate::map::State;

/// The frame of a level with so many floors, unless it has them.
pub(super) fn with_floors(frame: &Frame, floors: u32) -> Result<Option<Frame>> {
    (floors as usize != frame.floors.len())
        .then(|| Frame::of_level(frame.require_level()?, floors))
        .transpose()
}

impl State {
    /// After an error the state is of no use.
    pub(super) fn set_floor_count(&mut self, floors: u32) -> Result<()> {
        with_floors(&self.content.frame, floors)?.map_or(Ok(()), |frame| self.move_to(frame, [0; 2], 0))
    }

    /// Removes the top floors if they have no ground, and no obstacle or link is on them.
    pub(in crate::map) fn drop_empty_floors(&mut self) -> Result<()> {
        let Content { frame, heights, obstacles, links, .. } = &*self.content;
        let (stack, top) = (frame.stack, frame.floors.len() as u32 - 1);
        let has_ground = |&floor: &u32| {
            let mut rows =
                frame.floors[floor as usize].area.rows().filter_map(|y| Some(heights.as_ref()?.row(y)));
            rows.any(|row| row.iter().fold(false, |any, &height| any | (height != NO_GROUND)))
        };
        if top == 0 || has_ground(&top) {
            return Ok(());
        }
        let ends = links.by_id.iter().flat_map(|(_, link)| [link.from.y, link.to.y]);
        let named = ends.map(|y| {
            stack.floor(Pos::new(0, y - frame.bounds.y + stack.stride() - frame.floors[1].area.height()))
        });
        let named = named.chain(obstacles.iter().map(|(_, entry)| entry.pose().floor));
        let last = named.chain((1..top).rfind(has_ground)).max().unwrap_or(0);
        let first_gone =
            Pos::new(0, frame.bounds.height.min(frame.require_level()?.bounds(last.min(top) + 1)?.height));
        if obstacles.iter().any(|(_, entry)| entry.runs.last().is_some_and(|run| run.min >= first_gone)) {
            return Ok(());
        }
        self.set_floor_count(last.min(top) + 1)
    }
}
