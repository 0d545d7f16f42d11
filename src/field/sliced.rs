//! Making a field in slices: its wavefront moves on a few tiles at a time.

use super::flow::Field;
use super::request::FieldRequest;
use crate::core::Result;
use crate::grid::blocks_over;
use crate::map::View;
use crate::runtime::Meter;

/// The units of work in one visit to a tile.
const TILE_WORK: u64 = 24;

impl FieldRequest {
    /// Roughly the units of work that it takes.
    pub fn work(&self) -> u64 {
        if self.options.lazy { 0 } else { 2 * TILE_WORK * blocks_over(self.area).len() as u64 }
    }

    pub async fn make(self, view: &View, meter: &Meter) -> Result<Field> {
        let mut field = Field::begin(self, view, meter).await?;
        while !field.options.lazy && !field.is_complete() {
            let allowed = meter.left().div_ceil(TILE_WORK);
            let mut tiles = allowed;
            field.integration.advance(None, &mut tiles)?;
            meter.spend((allowed - tiles) * TILE_WORK).await;
        }
        Ok(field)
    }
}
