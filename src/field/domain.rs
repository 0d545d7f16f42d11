//! The moves that a field may use and what they cost: a surface, cut to a rectangle, with any extra weight.

use crate::core::{Area, Cost, DIAGONAL, Pos, STRAIGHT, WEIGHT_LIMIT, WEIGHT_ONE, Weight};
use crate::grid::{CostView, Hop, Plane, Surface};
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
}

impl Domain {
    #[inline(always)]
    pub fn costs(&self) -> CostView<'_> {
        CostView { extra: self.extra.as_ref().map(|extra| &extra.weights), ..CostView::from(&*self.surface) }
    }

    #[inline(always)]
    pub fn is_open(&self, pos: Pos) -> bool {
        self.area.contains(pos) && self.surface.weights[pos] > 0
    }

    /// [`CostView::weight`], which on uniform cost spares a sample its cache miss.
    #[inline(always)]
    pub fn weight(&self, pos: Pos) -> Weight {
        self.costs().uniform_weight().unwrap_or_else(|| self.costs().weight(pos))
    }

    /// The hops with both ends inside.
    pub fn hops(&self) -> impl Iterator<Item = &Hop> {
        self.surface
            .hops
            .all()
            .iter()
            .filter(|hop| self.area.contains(hop.from) && self.area.contains(hop.to))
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

    /// The bounds of the cells among `cells` whose weight, moves or height differ from the `old` domain's.
    pub fn changes_since(&self, old: &Self, cells: Area) -> Area {
        let heights = match (&self.surface.heights, &old.surface.heights) {
            (Some(new), Some(old)) => differences(new, old, cells),
            (None, None) => Area::default(),
            _ => cells,
        };
        let weights = differences(&self.surface.weights, &old.surface.weights, cells);
        heights.union(weights).union(differences(&self.surface.moves, &old.surface.moves, cells))
    }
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
