//! The labels of one sector's cells, as planes of bits.

use crate::core::{Area, Pos, Result};
use crate::grid::BLOCK;
use crate::memory::{Shared, Tally};

pub(super) const SPAN: usize = BLOCK as usize + 1;

/// A set of a sector's cells: a word for each row, a bit for each column.
pub(super) type Mask = [u32; SPAN];

/// A cell counted from a sector's first.
#[inline]
pub(super) fn within(sector: Pos, pos: Pos) -> Pos {
    Pos::new(pos.x - sector.x * BLOCK, pos.y - sector.y * BLOCK)
}

/// The cells of `area` that lie in a sector.
pub(super) fn mask_of(sector: Pos, area: Area) -> Mask {
    let (min, end) = (within(sector, area.min), within(sector, area.end));
    let below = |column: i32| (1u32 << column.clamp(0, SPAN as i32)) - 1;
    let row = below(end.x) & !below(min.x);
    std::array::from_fn(|y| if (min.y..end.y).contains(&(y as i32)) { row } else { 0 })
}

/// The numbers of the bits that are set, lowest first.
#[inline]
pub(super) fn bits(mut word: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// The cells of a mask, row by row, in the map's coordinates.
pub(super) fn cells_in(sector: Pos, mask: Mask) -> impl Iterator<Item = Pos> {
    (sector.y * BLOCK..)
        .zip(mask)
        .flat_map(move |(y, row)| bits(row).map(move |x| Pos::new(sector.x * BLOCK + x as i32, y)))
}

/// A mask with its rows end to end, and room to read a word from the start of the last.
#[derive(Clone, Copy, PartialEq)]
struct PackedMask([u8; SPAN * (SPAN - 1) / 8 + 4]);

impl PackedMask {
    fn new(mask: &Mask) -> Self {
        let mut packed = Self([0; _]);
        let mut carried = 0;
        for (y, row) in mask.iter().enumerate() {
            let (byte, shift) = (y * SPAN / 8, y * SPAN % 8);
            let word = carried | row << shift;
            packed.0[byte..][..4].copy_from_slice(&word.to_le_bytes());
            carried = word >> ((shift + SPAN) / 8 * 8);
        }
        packed
    }

    #[inline]
    fn row(&self, y: usize) -> u32 {
        let bytes = self.0[y * SPAN / 8..].first_chunk().expect("every row has a word");
        u32::from_le_bytes(*bytes) >> (y * SPAN % 8) & ((1 << SPAN) - 1)
    }
}

/// The open cells, then one mask for each bit of their parts' numbers. A blocked sector has no masks.
#[derive(Clone, Default, PartialEq)]
pub(super) struct RegionLeaf(Shared<PackedMask>);

impl RegionLeaf {
    pub fn new(masks: &[Mask]) -> Result<Self> {
        Shared::from_fn(masks.len(), |index| PackedMask::new(&masks[index])).map(Self)
    }

    pub fn is_blank(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it is the leaf of these masks.
    pub fn is_of(&self, masks: &[Mask]) -> bool {
        self.0.len() == masks.len()
            && self.0.iter().zip(masks).all(|(own, mask)| *own == PackedMask::new(mask))
    }

    /// The part that holds a cell counted from the sector's first, if that is open.
    #[inline]
    pub fn part_at(&self, cell: Pos) -> Option<u32> {
        let (open, digits) = self.0.split_first()?;
        let bit = |mask: &PackedMask| mask.row(cell.y as usize) >> cell.x & 1;
        (cell.x <= BLOCK && cell.y <= BLOCK && bit(open) == 1)
            .then(|| digits.iter().rfold(0, |part, digit| part << 1 | bit(digit)))
    }

    pub fn open(&self) -> Mask {
        self.0.first().map_or(Mask::default(), |open| std::array::from_fn(|y| open.row(y)))
    }

    /// The cells of one part.
    pub fn part(&self, part: u32) -> Mask {
        let mut cells = self.open();
        for (place, digit) in self.0.iter().skip(1).enumerate() {
            let flip = if part >> place & 1 == 1 { 0 } else { u32::MAX };
            cells.iter_mut().enumerate().for_each(|(y, row)| *row &= digit.row(y) ^ flip);
        }
        cells
    }

    pub fn tally(&self, tally: &mut Tally) {
        tally.shared(&self.0);
    }
}
