//! What obstacles lay over the terrain: a count of blockers and a sum of added weights for each cell.
//!
//! Both are sums, so obstacles come off in any order. All that a call adds and takes away is netted first,
//! so a cell is written and stamped only if it ends up different.

use crate::core::{Area, Error, Pos, Result};
use crate::grid::{Content, OverlayDelta, Plane, plane_in_use};
use crate::memory::TryGrow;
use std::sync::Arc;

/// Changes to the overlay that are made together.
#[derive(Default)]
pub(super) struct OverlayEdit {
    /// Each delta applies from its cell to the end of the row.
    steps: Vec<(Pos, OverlayDelta)>,
}

impl OverlayEdit {
    /// Adds a delta to runs of cells, each one row high.
    pub fn add(&mut self, runs: &[Area], delta: OverlayDelta) -> Result<()> {
        self.steps.make_room(2 * runs.len())?;
        for run in runs {
            self.steps.extend([(run.min, delta), (Pos::new(run.end.x, run.min.y), delta.negated())]);
        }
        Ok(())
    }

    /// Makes every change, or none.
    pub fn apply(mut self, content: &mut Arc<Content>) -> Result<()> {
        self.steps.sort_unstable_by_key(|&(pos, _)| pos);
        for (run, delta) in self.net() {
            let content = Arc::make_mut(content);
            let all = content.frame.all();
            content.reserve_stamps(run)?;
            // No map has obstacles enough to fill a sum of weights.
            reserve(&mut content.surcharges, all, run, delta.surcharge)?;
            if let Some(pos) = reserve(&mut content.blockers, all, run, delta.blockers)? {
                return Err(Error::TooLarge(format!(
                    "too many obstacles cover the cell {}: at most {} may block it",
                    content.frame.cell(pos),
                    u16::MAX
                )));
            }
        }
        for (run, delta) in self.net() {
            let content = Arc::make_mut(content);
            stamp_changes(content, run, delta);
            add(&mut content.blockers, run, delta.blockers);
            add(&mut content.surcharges, run, delta.surcharge);
        }
        Ok(())
    }

    /// The runs, none overlapping, whose sorted steps do not cancel.
    fn net(&self) -> impl Iterator<Item = (Area, OverlayDelta)> {
        let mut delta = OverlayDelta::default();
        self.steps.windows(2).filter_map(move |pair| {
            let [(from, step), (to, _)] = [pair[0], pair[1]];
            delta = delta.plus(step);
            (from != to && delta != OverlayDelta::default())
                .then(|| (Area::new(from, to.x - from.x, 1), delta))
        })
    }
}

/// Makes sure that [`add`] cannot fail, unless this finds a cell that has no room for `more`.
fn reserve<T>(plane: &mut Option<Plane<T>>, all: Area, run: Area, more: i64) -> Result<Option<Pos>>
where
    T: Copy + Default + Into<i64> + TryFrom<i64>,
{
    if more == 0 {
        return Ok(None);
    }
    let plane = plane_in_use(plane, all)?;
    plane.reserve(run)?;
    let full = plane.span(run, run.min.y).iter().position(|&sum| T::try_from(sum.into() + more).is_err());
    Ok(full.map(|offset| Pos::new(run.min.x + offset as i32, run.min.y)))
}

fn add<T: Copy + Into<i64> + TryFrom<i64>>(plane: &mut Option<Plane<T>>, run: Area, more: i64) {
    if let Some(plane) = plane.as_mut().filter(|_| more != 0) {
        for sum in plane.span_mut(run, run.min.y) {
            *sum = T::try_from((*sum).into() + more).ok().expect("the sum was checked");
        }
    }
}

/// Stamps the cells of a run that a delta is about to block, open or reprice.
fn stamp_changes(content: &mut Content, run: Area, delta: OverlayDelta) {
    let y = run.min.y;
    let changes = |content: &Content, x: i32| {
        let before = content.blockers.as_ref().map_or(0, |plane| i64::from(plane[Pos::new(x, y)]));
        let (was_open, is_open) = (before == 0, before + delta.blockers == 0);
        was_open != is_open || (is_open && delta.surcharge != 0)
    };
    let mut columns = run.columns();
    while let Some(first) = columns.find(|&x| changes(content, x)) {
        let end = columns.find(|&x| !changes(content, x)).unwrap_or(run.end.x);
        content.stamp(Area::new(Pos::new(first, y), end - first, 1));
    }
}

#[cfg(test)]
mod tests {
    use crate::core::{Point, Pos};
    use crate::grid::{Obstacle, Pose, Shape};
    use crate::map::Map;

    #[test]
    fn a_move_stamps_only_the_blocks_that_it_leaves_and_reaches() {
        let map = Map::new(128, 128).unwrap();
        let slab = Shape::rectangle(Point::new(4.0, 4.0), Point::new(100.0, 2.0));
        let id = map.add_obstacle(&Obstacle::blocking(slab)).unwrap();
        let stamped_by_move = |x, y| {
            let before = map.revision();
            map.move_obstacle(id, Pose::at(Point::new(x, y))).unwrap();
            map.content().unwrap().stamps.since(before).collect::<Vec<_>>()
        };
        assert_eq!(stamped_by_move(5.0, 4.0), [Pos::new(0, 0), Pos::new(6, 0)]);
        let rows = [0, 7].into_iter().flat_map(|y| (0..7).map(move |x| Pos::new(x, y)));
        assert_eq!(stamped_by_move(5.0, 120.0), rows.collect::<Vec<_>>());
    }
}
