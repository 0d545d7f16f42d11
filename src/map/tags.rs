//! Area tags that designers paint: 32 to a cell, one to a bit. They never change a move or a cost.

use super::Map;
use super::planes::PlaneOf;
use crate::core::{Rect, Result};
use crate::grid::plane_in_use;

pub(super) const TAGS: PlaneOf<u32> = |content| plane_in_use(&mut content.tags, content.frame.all());

impl Map {
    /// Gives exactly these tags, one to a bit, to every cell of a rectangle inside the map.
    pub fn fill_tags(&self, rect: Rect, tags: u32) -> Result<()> {
        self.fill_plane(TAGS, rect, tags)
    }

    /// Sets the tags of a rectangle inside the map, row by row.
    pub fn set_tags(&self, rect: Rect, tags: &[u32]) -> Result<()> {
        self.write_plane(TAGS, rect, tags)
    }

    /// Copies out the tags of a rectangle inside the map, row by row. A new map has none.
    pub fn tags(&self, rect: Rect, tags: &mut [u32]) -> Result<()> {
        self.read_plane(|content| content.tags.as_ref(), rect, tags)
    }
}
