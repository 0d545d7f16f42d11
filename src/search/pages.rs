//! What a search knows of each cell, in square pages that are opened as it arrives.
//!
//! Time and memory follow the cells visited, not the map. A page holds its own copy of the weights and
//! moves, so that most cells find all eight neighbours at fixed offsets.

use crate::core::{Area, Cost, Direction, Moves, Pos, Result, Weight};
use crate::grid::CostView;
use crate::memory::TryGrow;

const SHIFT: u32 = 5;
const SIDE: usize = 1 << SHIFT;
const CELLS: usize = SIDE * SIDE;
const CLOSED: u32 = u32::MAX;

/// How the cheapest known way enters a cell, and whether that is final.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Arrival(u8);

impl Arrival {
    pub const NONE: Self = Self(8);
    pub const SOURCE: Self = Self(9);
    pub const HOP: Self = Self(10);
    const SETTLED: u8 = 16;

    #[inline(always)]
    pub fn step(direction: Direction) -> Self {
        Self(direction.index() as u8)
    }

    #[inline(always)]
    pub fn settled(self) -> Self {
        Self(self.0 | Self::SETTLED)
    }

    #[inline(always)]
    pub fn is_settled(self) -> bool {
        self.0 >= Self::SETTLED
    }

    /// The direction of the step, if it was one.
    #[inline]
    pub fn direction(self) -> Option<Direction> {
        (self.0 & 8 == 0).then_some(Direction::new(self.0))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Page {
    pub costs: [Cost; CELLS],
    pub weights: [Weight; CELLS],
    pub moves: [Moves; CELLS],
    pub arrivals: [Arrival; CELLS],
    /// Its place in the directory.
    slot: usize,
}

impl Page {
    /// Where a cell lies within its page.
    #[inline(always)]
    pub fn index(pos: Pos) -> usize {
        pos.y as usize % SIDE * SIDE + pos.x as usize % SIDE
    }

    /// The moves out of a cell, less those that cannot lower the cost of a cell of this page.
    #[inline(always)]
    pub fn improving_moves(&self, index: usize, lengths: [u64; 2]) -> Moves {
        let inner = |at: usize| at.wrapping_sub(1) < SIDE - 2;
        if !(inner(index % SIDE) & inner(index / SIDE)) {
            return self.moves[index];
        }
        let first = index - SIDE - 1;
        let (costs, weights) = (&self.costs[first..][..2 * SIDE + 3], &self.weights[first..][..2 * SIDE + 3]);
        let mut lowered = 0;
        for direction in Direction::ALL.into_iter().rev() {
            let next = (direction.dy() + 1) as usize * SIDE + (direction.dx() + 1) as usize;
            let cost = costs[SIDE + 1] + Cost::of(lengths[direction.index() % 2], weights[next]);
            lowered = lowered * 2 + u8::from(cost < costs[next]);
        }
        Moves(lowered & self.moves[index].0)
    }
}

#[derive(Default)]
pub(super) struct Pages {
    columns: usize,
    /// For each square of the map, the number of its page.
    directory: Vec<u32>,
    pages: Vec<Page>,
    open: usize,
}

impl Pages {
    /// Closes every page, for a search over a map of `cells`.
    pub fn reset(&mut self, cells: Area) -> Result<()> {
        self.pages[..self.open].iter().for_each(|page| self.directory[page.slot] = CLOSED);
        (self.open, self.columns) = (0, (cells.width() as usize).div_ceil(SIDE));
        let slots = self.columns * (cells.height() as usize).div_ceil(SIDE);
        self.directory.try_resize(slots.max(self.directory.len()), CLOSED)
    }

    #[inline(always)]
    fn slot(&self, pos: Pos) -> usize {
        (pos.y as usize >> SHIFT) * self.columns + (pos.x as usize >> SHIFT)
    }

    /// The page of a cell of the map, if it is open.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&Page> {
        self.pages.get(*self.directory.get(self.slot(pos))? as usize)
    }

    /// The page of a cell of the map, opened if need be.
    #[inline(always)]
    pub fn open(&mut self, view: &CostView, pos: Pos) -> Result<&mut Page> {
        let slot = self.slot(pos);
        if self.directory[slot] == CLOSED {
            self.load(view, pos)?;
        }
        Ok(&mut self.pages[self.directory[slot] as usize])
    }

    #[cold]
    fn load(&mut self, view: &CostView, pos: Pos) -> Result<()> {
        if self.open == self.pages.len() {
            // A page is copied into its place, as one that was passed would take a third of a job thread's stack.
            static BLANK: [Page; 1] = [Page {
                costs: [Cost::ZERO; CELLS],
                weights: [0; CELLS],
                moves: [Moves(0); CELLS],
                arrivals: [Arrival(0); CELLS],
                slot: 0,
            }];
            self.pages.make_room(1)?;
            self.pages.extend_from_slice(&BLANK);
        }
        let slot = self.slot(pos);
        let page = &mut self.pages[self.open];
        (page.slot, self.directory[slot]) = (slot, self.open as u32);
        self.open += 1;
        page.costs.fill(Cost::INFINITE);
        page.arrivals.fill(Arrival::NONE);
        let corner = Pos::new(pos.x >> SHIFT << SHIFT, pos.y >> SHIFT << SHIFT);
        let cells = Area::new(corner, SIDE as i32, SIDE as i32).intersection(view.surface.area());
        for y in cells.rows() {
            let first = Page::index(Pos::new(0, y));
            let row = first..first + cells.width() as usize;
            page.moves[row.clone()].copy_from_slice(view.surface.moves.span(cells, y));
            view.read_weights(cells, y, &mut page.weights[row]);
        }
        if view.rules.is_some() {
            view.ruled_in(cells).for_each(|pos| page.moves[Page::index(pos)] = view.exits(pos));
        }
        // No way in is cheaper than this, so none is taken.
        view.avoided_in(cells).for_each(|pos| page.costs[Page::index(pos)] = Cost::ZERO);
        Ok(())
    }
}
