//! Reachable cells drawn at random, the same for a seed on every platform.

use crate::core::{Cell, GOLDEN, Pos, Rect, Result, mix};
use crate::hierarchy::regions::Selection;
use crate::map::Map;

/// How many cells of the rectangle are tried for one draw before it falls back on a list of the reachable ones.
const SAMPLES: usize = 64;

impl Map {
    /// One of the cells of [`Self::flood_fill`], each as likely as any other, unless there are none.
    pub fn random_reachable_cell(
        &self,
        profile: u32,
        from: Cell,
        within: Option<Rect>,
        seed: u64,
    ) -> Result<Option<Cell>> {
        let mut cell = [from];
        Ok(self.random_reachable_cells(profile, from, within, seed, &mut cell)?.then_some(cell[0]))
    }

    /// Fills `cells` with independent draws, which may repeat. The first is [`Self::random_reachable_cell`].
    /// Returns whether it drew any; if not, `cells` is as it was.
    pub fn random_reachable_cells(
        &self,
        profile: u32,
        from: Cell,
        within: Option<Rect>,
        seed: u64,
        cells: &mut [Cell],
    ) -> Result<bool> {
        let view = self.regions(profile)?;
        let (frame, regions) = (&view.content.frame, &view.index);
        let (from, area) = (frame.pos(from, "the start")?, frame.clip(within.unwrap_or(frame.bounds))?);
        if area.is_empty() || cells.is_empty() {
            return Ok(false);
        }
        regions.with_reach(&view.surface, from, |reach| {
            let guess = |rng: &mut SplitMix| {
                let places = (0..SAMPLES).map(|_| rng.below(area.len()) as i32);
                places
                    .map(|place| {
                        Pos::new(area.min.x + place % area.width(), area.min.y + place / area.width())
                    })
                    .find(|&pos| regions.reaches(reach, pos))
            };
            // The draws are made twice, so that nothing is written until every step that can fail has passed.
            let mut rng = SplitMix(seed);
            let guessed = std::iter::from_fn(|| guess(&mut rng)).take(cells.len()).count();
            let rare = (guessed < cells.len()).then(|| regions.cell_list(&Selection::reached(area, reach)));
            let cell_list = rare.transpose()?.unwrap_or_default();
            if guessed == 0 && cell_list.count == 0 {
                return Ok(false);
            }
            let mut rng = SplitMix(seed);
            for cell in cells {
                *cell =
                    frame.cell(guess(&mut rng).unwrap_or_else(|| cell_list.cell(rng.below(cell_list.count))));
            }
            Ok(true)
        })
    }
}

/// The SplitMix64 generator of Steele, Lea and Flood, with Stafford's constants.
struct SplitMix(u64);

impl SplitMix {
    /// A number below `bound`. With at most 2^28 cells, the bias is under one part in 2^36.
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(GOLDEN);
        ((u128::from(mix(self.0)) * bound as u128) >> 64) as usize
    }
}
