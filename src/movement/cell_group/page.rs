//! The exact costs to one goal from a block of cells and the ring round it, in as few bytes as will hold them.

use crate::core::{Area, Cost, Pos, Result, STRAIGHT};
use crate::field::Field;
use crate::grid::{BLOCK, Surface, cells_of};
use crate::memory::make_exact_room;

/// With the ring, all the neighbours of a unit are on the page of its own cell.
const SIDE: i32 = BLOCK + 2;
const CELLS: usize = (SIDE * SIDE) as usize;

/// The codes of a cell whose cost the field had not settled, of one with no route, and of the page's least cost.
const UNKNOWN: u64 = 0;
const NO_ROUTE: u64 = 1;
const LEAST: u64 = 2;

pub(super) struct Page {
    pub block: Pos,
    least: Cost,
    /// No known cost of an open cell is greater.
    pub greatest: Cost,
    /// Every cost is the least and a multiple of this.
    scale: u64,
    /// The bytes of each code.
    width: usize,
    /// Padded, so that each code can be read as eight bytes.
    codes: Vec<u8>,
}

pub(super) fn block_of(pos: Pos) -> Pos {
    Pos::new(pos.x / BLOCK, pos.y / BLOCK)
}

impl Page {
    /// The cells that a block's page holds. Some may be off the map.
    #[inline(always)]
    pub fn area(block: Pos) -> Area {
        cells_of(block).grown(1)
    }

    #[inline(always)]
    fn place(block: Pos, pos: Pos) -> usize {
        let first = Self::area(block).min;
        ((pos.y - first.y) * SIDE + pos.x - first.x) as usize
    }

    /// Copies the costs of up to `settled` out of a field.
    pub fn read(field: &Field, surface: &Surface, block: Pos, settled: Cost) -> Result<Self> {
        let (area, mut costs) = (Self::area(block).intersection(surface.area()), [Cost::INFINITE; CELLS]);
        for y in area.rows() {
            let row = &mut costs[Self::place(block, Pos::new(area.min.x, y))..][..area.width() as usize];
            field.costs_so_far(Pos::new(area.min.x, y), row);
        }
        let limit = settled.min(Cost(Cost::INFINITE.0 - 1));
        let (mut least, mut greatest, mut bits) = (Cost::INFINITE, Cost::ZERO, 1 << 32);
        for &cost in costs.iter().filter(|&&cost| cost <= limit) {
            (least, greatest, bits) = (least.min(cost), greatest.max(cost), bits | cost.0);
        }
        let shift = bits.trailing_zeros();
        // Without diagonals, every step has one length.
        let is_straight =
            costs.iter().all(|&cost| cost > limit || ((cost.0 - least.0) >> shift) % STRAIGHT == 0);
        let scaled = |cost: Cost| {
            let offset = cost.0.saturating_sub(least.0) >> shift;
            LEAST + if is_straight { offset / STRAIGHT } else { offset }
        };
        let width = scaled(greatest).ilog2() as usize / 8 + 1;
        let (mut codes, beyond) = (Vec::new(), if settled < Cost::INFINITE { UNKNOWN } else { NO_ROUTE });
        make_exact_room(&mut codes, CELLS * width + 8)?;
        codes.resize(CELLS * width + 8, 0);
        for (place, &cost) in costs.iter().enumerate() {
            let code = if cost <= limit { scaled(cost) } else { beyond };
            codes[place * width..][..8].copy_from_slice(&code.to_le_bytes());
        }
        let is_cut_off = |pos: Pos| costs[Self::place(block, pos)] > limit && surface.is_open(pos);
        if beyond == NO_ROUTE && area.cells().any(is_cut_off) {
            greatest = Cost::INFINITE;
        }
        Ok(Self {
            block,
            least,
            greatest,
            scale: if is_straight { STRAIGHT } else { 1 } << shift,
            width,
            codes,
        })
    }

    /// The cost from a cell of the page, if it is known.
    #[inline(always)]
    pub fn cost(&self, pos: Pos) -> Option<Cost> {
        let bytes =
            self.codes[Self::place(self.block, pos) * self.width..].first_chunk().expect("codes are padded");
        match u64::from_le_bytes(*bytes) & u64::MAX >> (64 - 8 * self.width) {
            UNKNOWN => None,
            NO_ROUTE => Some(Cost::INFINITE),
            code => Some(Cost(self.least.0 + (code - LEAST) * self.scale)),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.codes.capacity()
    }
}
