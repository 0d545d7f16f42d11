//! Gives a level as many floors as it needs. They come and go at the end of the map, so no cell moves.

use crate::core::{Area, Pos, Result};
use crate::grid::{Content, Frame, Links, NO_GROUND, Plane, Stamps};
use crate::map::State;
use crate::map::task_grid::{TaskGrid, TaskGridInfo};
use crate::memory::{Shared, TryGrow};
use std::sync::Arc;

/// Sets the frame and the planes, but nothing else. Floors that go must be empty.
pub(super) fn set_planes(content: &mut Content, floors: u32) -> Result<()> {
    fn fit<T: Clone + Default>(plane: &mut Option<Plane<T>>, height: i32) -> Result<()> {
        plane
            .iter_mut()
            .try_for_each(|plane| plane.with_height(height, T::default()).map(|fitted| *plane = fitted))
    }
    if floors as usize == content.frame.floors.len() {
        return Ok(());
    }
    content.frame = Arc::new(Frame::of_level(content.frame.require_level()?, floors)?);
    let height = content.frame.bounds.height;
    content.terrain = content.terrain.with_height(height, 0)?;
    fit(&mut content.heights, height)?;
    fit(&mut content.barred, height)?;
    fit(&mut content.seams, height)?;
    fit(&mut content.blockers, height)?;
    fit(&mut content.surcharges, height)?;
    fit(&mut content.tags, height)
}

impl State {
    /// After an error the state is of no use.
    pub(super) fn set_floor_count(&mut self, floors: u32) -> Result<()> {
        if floors as usize == self.content.frame.floors.len() {
            return Ok(());
        }
        let content = self.content_mut();
        set_planes(content, floors)?;
        content.revision += 1;
        content.stamps = Stamps::new(content.frame.all(), content.revision)?;
        let (frame, old) = (content.frame.clone(), std::mem::take(&mut content.links));
        old.by_id
            .iter()
            .try_for_each(|&(id, link)| Links::set(&mut content.links, &frame, id, Some(link)))?;
        let mut grids = Vec::new();
        for grid in self.task_grids.iter() {
            let info = TaskGridInfo::new(frame.bounds, grid.info.tile_size, grid.info.user_id)?;
            let mut marks = Plane::filled(info.bounds.width, info.bounds.height, 0)?;
            marks.write(marks.area().intersection(grid.marks.area()), |y| grid.marks.row(y))?;
            grids.try_push(Arc::new(TaskGrid { id: grid.id, info, marks }))?;
        }
        self.task_grids = Shared::copy_of(&grids)?;
        // Floor 0 holds the rows between the others, so what lies on it may have gained or lost some.
        self.refit_obstacles(0, &frame)
    }

    /// Removes the top floors if they have no ground since some cells `changed`, and no obstacle or link is on them.
    pub(super) fn drop_empty_floors(&mut self, changed: &[Area]) -> Result<()> {
        let Content { frame, heights, obstacles, links, .. } = &*self.content;
        let (stack, top) = (frame.stack, frame.floors.len() as u32 - 1);
        let has_ground = |&floor: &u32| {
            let mut rows =
                frame.floors[floor as usize].area.rows().filter_map(|y| Some(heights.as_ref()?.row(y)));
            rows.any(|row| row.iter().fold(false, |any, &height| any | (height != NO_GROUND)))
        };
        if top == 0 || !changed.iter().any(|area| stack.floor(area.min) == top) || has_ground(&top) {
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
