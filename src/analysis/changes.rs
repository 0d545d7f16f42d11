//! Which rectangles of a map have changed since a revision.

use crate::core::{Area, Rect, Result, ensure};
use crate::grid::cells_of;
use crate::map::Map;
use crate::memory::TryGrow;

/// Where a map differs from an earlier revision.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// Rectangles that do not overlap, in order of their first cells. They are made of blocks of 16 by 16
    /// cells, and cover every changed cell and its neighbours.
    pub rects: Vec<Rect>,
    /// The revision that the list is complete up to: the one to ask about next time.
    pub revision: u64,
}

impl Map {
    /// Where cells, edges, obstacles or the ends of links have changed after `revision`; 0 gives the whole map.
    ///
    /// Setting a profile or a layout raises the revision but changes no cell, so it adds no rectangle.
    pub fn changes_since(&self, revision: u64) -> Result<Changes> {
        let content = self.content()?;
        ensure!(revision <= content.revision, "revision {revision} is after the map's, {}", content.revision);
        let mut blocks = content.stamps.since(revision).peekable();
        let mut areas = Vec::<Area>::new();
        // The latest area to begin in each column of blocks.
        let mut latest = Vec::new();
        while let Some(first) = blocks.next() {
            let (mut run, mut last) = (cells_of(first), first);
            while let Some(next) = blocks.next_if(|next| (next.x, next.y) == (last.x + 1, last.y)) {
                (run.end, last) = (cells_of(next).end, next);
            }
            latest.try_resize(latest.len().max(first.x as usize + 1), usize::MAX)?;
            match areas.get_mut(latest[first.x as usize]) {
                Some(above) if (above.end.x, above.end.y) == (run.end.x, run.min.y) => above.end = run.end,
                _ => {
                    latest[first.x as usize] = areas.len();
                    areas.try_push(run)?;
                }
            }
        }
        let (frame, mut rects) = (&content.frame, Vec::new());
        rects.make_room(areas.len())?;
        rects.extend(areas.into_iter().map(|area| frame.rect(area.intersection(frame.all()))));
        Ok(Changes { rects, revision: content.revision })
    }
}
