//! The moves that a field may use and what they cost: a surface, cut to a rectangle, with any extra weight.

use crate::core::{Area, Cost, DIAGONAL, Direction, Moves, Pos, STRAIGHT, WEIGHT_LIMIT, WEIGHT_ONE, Weight};
use crate::grid::raised;
use crate::grid::{BLOCK, BitLines, Content, Diagonals, Hop, Plane, Surface, blocks_over};
use crate::simd::prefetch;
use crate::simd::tiles::{Lane, MOVES_SHIFT, SIDE, Slopes, StepCosts, Uniform};
use std::sync::Arc;

/// Weight that is added to each open cell of a map, up to [`WEIGHT_LIMIT`] in all.
#[derive(Clone)]
pub(super) struct Extra {
    pub weights: Plane<Weight>,
    /// Every weight, or-ed together.
    bits: Weight,
}

impl Extra {
    pub fn new(weights: Plane<Weight>, within: Area) -> Self {
        let of_row = |y| weights.span(within, y).iter().fold(0, |bits, weight| bits | weight);
        Self { bits: within.rows().fold(0, |bits, y| bits | of_row(y)), weights }
    }
}

#[derive(Clone)]
pub(super) struct Domain {
    pub surface: Arc<Surface>,
    /// No route leaves these cells.
    pub area: Area,
    pub extra: Option<Extra>,
    /// Kept only for a profile that pays for slopes.
    heights: Option<Plane<i16>>,
}

impl Domain {
    pub fn new(content: &Content, surface: Arc<Surface>, area: Area, extra: Option<Extra>) -> Self {
        let heights = content.heights.as_ref().filter(|_| surface.summary.sloped).cloned();
        Self { surface, area, extra, heights }
    }

    #[inline(always)]
    pub fn is_open(&self, pos: Pos) -> bool {
        self.area.contains(pos) && self.surface.weights[pos] > 0
    }

    /// The weight of entering an open cell.
    #[inline(always)]
    pub fn weight(&self, pos: Pos) -> Weight {
        if let Some(weight) = self.uniform_weight() {
            return weight;
        }
        let weight = self.surface.weights[pos];
        self.extra.as_ref().map_or(weight, |extra| raised(weight, extra.weights[pos]))
    }

    /// The cost of a step that exists.
    #[inline(always)]
    pub fn step_cost(&self, from: Pos, direction: Direction) -> Cost {
        let to = from.step(direction);
        Cost::of(self.surface.step_length(direction), self.weight(to)) + self.surface.slope_cost(from, to)
    }

    /// The hops with both ends inside.
    pub fn hops(&self) -> impl Iterator<Item = &Hop> {
        self.surface
            .hops
            .all()
            .iter()
            .filter(|hop| self.area.contains(hop.from) && self.area.contains(hop.to))
    }

    /// The weight of every open cell, if a step's cost follows from its length alone.
    #[inline(always)]
    pub fn uniform_weight(&self) -> Option<Weight> {
        (self.surface.summary.is_uniform() && self.extra.is_none()).then_some(self.surface.summary.greatest)
    }

    /// The weights in every move's cost, or-ed together.
    pub fn weight_bits(&self) -> u32 {
        let Surface { summary, mover, .. } = &*self.surface;
        let slopes = if summary.sloped { mover.ascent | mover.descent } else { 0 };
        let cells =
            summary.weight_bits | slopes | self.extra.as_ref().map_or(0, |extra| extra.bits) | WEIGHT_ONE;
        self.hops().fold(cells.into(), |bits, hop| bits | (hop.cost.0 / STRAIGHT) as u32)
    }

    /// No move costs more.
    pub fn max_move_cost(&self) -> Cost {
        let step = Cost::of(DIAGONAL + STRAIGHT, WEIGHT_LIMIT);
        self.hops().fold(step, |most, hop| most.max(hop.cost))
    }

    /// The bounds of the cells among `cells` whose weight, moves or height differ from the `old` ground's.
    pub fn changes_since(&self, old: &Self, cells: Area) -> Area {
        let heights = match (&self.heights, &old.heights) {
            (Some(new), Some(old)) => differences(new, old, cells),
            (None, None) => Area::default(),
            _ => cells,
        };
        let weights = differences(&self.surface.weights, &old.surface.weights, cells);
        heights.union(weights).union(differences(&self.surface.moves, &old.surface.moves, cells))
    }

    /// Asks for what [`Self::load_tile`] will read, whose rows lie too far apart for the CPU to guess.
    pub fn prefetch(&self, first: Pos) {
        let cells = Area::new(first, SIDE as i32, SIDE as i32).intersection(self.area);
        let is_uniform = self.uniform_weight().is_some();
        for y in cells.rows() {
            prefetch_ends(self.surface.moves.span(cells, y));
            if !is_uniform {
                prefetch_ends(self.surface.weights.span(cells, y));
            }
        }
    }

    /// Asks for what [`Self::uniform_tile`] will read.
    #[inline(always)]
    pub fn prefetch_uniform(&self, first: Pos) {
        if first.y + SIDE as i32 <= self.area.end.y {
            let (strip, _) = BitLines::locate(first.into());
            let words = self.surface.open_bits.facing(Direction::EAST).words::<SIDE>(strip, first.y);
            [0, SIDE / 2, SIDE - 1].into_iter().for_each(|row| prefetch(&words[row]));
        }
    }

    /// The tile that begins at `first`, if it is even, with weights divided by 2^`shift`.
    #[inline(always)]
    pub fn uniform_tile(&self, first: Pos, shift: u32) -> Option<Uniform> {
        let surface = &*self.surface;
        let diagonal = match surface.mover.diagonals {
            _ if surface.lattice.is_hex() || self.extra.is_some() => return None,
            Diagonals::Strict => DIAGONAL,
            Diagonals::Never => 2 * STRAIGHT,
            Diagonals::OneSideFree | Diagonals::Always => return None,
        };
        let side = |first: i32, end: i32| (end - first).min(SIDE as i32);
        let (width, height) = (side(first.x, self.area.end.x), side(first.y, self.area.end.y));
        let mut summary = surface.summary;
        if !summary.is_uniform() || summary.edged {
            let block =
                |dx: i32, dy: i32| surface.blocks[Pos::new((first.x + dx) / BLOCK, (first.y + dy) / BLOCK)];
            let row = |dy: i32| block(0, dy).merged(block(width - 1, dy));
            summary = row(0).merged(row(height - 1));
        }
        let weight = u64::from(summary.greatest >> shift);
        if !summary.is_uniform()
            || summary.edged
            || !(1..=u64::from(Uniform::MAX_STEP_COST) / STRAIGHT).contains(&weight)
        {
            return None;
        }
        let (bits, (strip, bit)) =
            (surface.open_bits.facing(Direction::EAST), BitLines::locate(first.into()));
        let row = |word: u64| (word >> bit & ((1 << width) - 1)) as u16;
        let mut open = [0; SIDE];
        if height == SIDE as i32 {
            let words = bits.words::<SIDE>(strip, first.y);
            for y in 0..SIDE {
                open[y] = row(words[y]);
            }
        } else {
            for y in 0..height {
                open[y as usize] = row(bits.words::<1>(strip, first.y + y)[0]);
            }
        }
        Some(Uniform { open, straight: (STRAIGHT * weight) as u16, diagonal: (diagonal * weight) as u16 })
    }

    /// Writes the terms of the tile that begins at `first`, with weights divided by 2^`shift`.
    #[inline(always)]
    pub fn load_tile<L: Lane>(&self, first: Pos, shift: u32, steps: &mut StepCosts<L>) {
        let cells = Area::new(first, SIDE as i32, SIDE as i32).intersection(self.area);
        let pack = |packed: &mut [L; SIDE], moves: [Moves; SIDE], weights: [Weight; SIDE]| {
            let mut line = [L::ZERO; SIDE];
            for x in 0..SIDE {
                line[x] = (i32::from(moves[x].0) << MOVES_SHIFT | i32::from(weights[x]) >> shift).into();
            }
            *packed = line;
        };
        // A cell outside has no moves, so it is never reached and no step into it is ever taken.
        steps.cells.0[cells.height() as usize..].fill([L::ZERO; SIDE]);
        let rows = cells.rows().zip(&mut steps.cells.0);
        if let Some(weight) = self.uniform_weight() {
            for (y, packed) in rows {
                pack(packed, self.surface.moves.padded_span(cells, y, Moves(0)), [weight; SIDE]);
            }
        } else {
            for (y, packed) in rows {
                let mut weights = self.surface.weights.padded_span(cells, y, 0);
                if let Some(extra) = &self.extra {
                    let more: [Weight; SIDE] = extra.weights.padded_span(cells, y, 0);
                    (0..SIDE).for_each(|x| weights[x] = raised(weights[x], more[x]));
                }
                pack(packed, self.surface.moves.padded_span(cells, y, Moves(0)), weights);
            }
        }
        steps.diagonal = self.surface.step_length(Direction::EAST.turned(1)) as i32;
        steps.slopes = None;
        if let Some(heights) = &self.heights
            && blocks_over(cells).cells().any(|block| self.surface.blocks[block].sloped)
        {
            let mover = &self.surface.mover;
            let [ascent, descent, limit] =
                [mover.ascent, mover.descent, WEIGHT_LIMIT].map(|rate| i32::from(rate >> shift));
            steps.slopes = Some(Slopes { ascent, descent, limit });
            for (y, row) in cells.rows().zip(&mut steps.heights.0) {
                *row = heights.padded_span::<SIDE>(cells, y, 0).map(|height| i32::from(height).into());
            }
        }
    }
}

#[inline(always)]
fn prefetch_ends<T>(span: &[T]) {
    prefetch(&span[0]);
    prefetch(&span[span.len() - 1]);
}

fn differences<T: PartialEq>(new: &Plane<T>, old: &Plane<T>, cells: Area) -> Area {
    let mut changed = Area::default();
    for y in cells.rows() {
        let pairs = || cells.columns().zip(new.span(cells, y).iter().zip(old.span(cells, y)));
        let mut columns = pairs().filter(|(_, (new, old))| new != old).map(|(x, _)| x);
        if let Some(first) = columns.next() {
            changed = changed.union(Area::new(
                Pos::new(first, y),
                columns.next_back().unwrap_or(first) - first + 1,
                1,
            ));
        }
    }
    changed
}
