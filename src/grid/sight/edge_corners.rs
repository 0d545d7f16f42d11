//! The posts that barred sides make, found a block at a time. A level has a few such sides beside each seam, and the rest
//! of its walls can then be read a word at a time.

use super::Triangle;
use crate::core::{Area, Pos, Result, Vec2, Weight};
use crate::grid::{SIDES, Surface, blocks_over, cells_of};

impl Surface {
    /// [`Self::posts_near`] for only the ends of barred sides between open squares, of which `cells` holds all that matter.
    pub(super) fn edge_corners(
        &self,
        corners: [Vec2; 3],
        reach: f64,
        cells: Area,
        visit: &mut impl FnMut(Vec2, Vec2) -> Result<()>,
    ) -> Result<()> {
        let (triangle, cells) = (Triangle::new(corners, reach + 1.0), cells.intersection(self.area()));
        let offsets = self.lattice.outline().corners;
        for block in blocks_over(cells).cells().filter(|&block| self.blocks[block].edged) {
            let within = cells_of(block).intersection(cells);
            for y in within.rows() {
                let (low, high) = triangle.span(f64::from(y) + 0.5);
                for x in (low as i32).max(within.min.x)..(high as i32).saturating_add(1).min(within.end.x) {
                    let pos = Pos::new(x, y);
                    if self.moves[pos].0 == u8::MAX || !self.is_open(pos) {
                        continue;
                    }
                    let is_barred = |side: usize| {
                        !self.moves[pos].has(SIDES[side]) && self.is_open(pos.step(SIDES[side]))
                    };
                    // A corner lies between a side and the next, clockwise.
                    for corner in (0..4).filter(|&corner| is_barred(corner) || is_barred((corner + 1) % 4)) {
                        if self.is_post(pos, corner, (corners[0], corners[2]), Weight::MAX) {
                            let post = self.lattice.centre(pos) + offsets[corner];
                            offsets.iter().try_for_each(|&outward| visit(post, outward))?;
                        }
                    }
                }
            }
        }
        Ok(())
    }
}
