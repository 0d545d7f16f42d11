//! Where each sector lies in the tree.
//!
//! A sector's *place* is its column of the world, with the bits of its floor below those. So on a level the lowest nodes stack the
//! floors over one column, and only those above them dissect the world. A seam or a drop then joins two parts that are close in
//! the tree, however far apart their cells are in the map.
//!
//! Every node but the root lies on a grid that starts at cell (0, 0), wherever the map does. So a resize keeps the nodes within it.

use super::{ancestor, common_level};
use crate::core::{Area, Direction, Pos};
use crate::grid::{BLOCK, Extent, Hop, Stack, Surface};
use crate::hierarchy::Sectors;
use crate::hierarchy::sectors::z_order;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Quadtree {
    pub extent: Extent,
    pub sectors: Sectors,
    stack: Stack,
    /// The sectors of floor 0.
    columns: Area,
    floors: u32,
    /// The place of the first column, without the bits of its floor.
    offset: Pos,
    /// How many levels of nodes stack floors, and how many lie above those.
    pub floor_levels: usize,
    world_levels: usize,
}

impl Quadtree {
    pub fn new(surface: &Surface) -> Self {
        let (extent, floors) = (surface.extent, surface.extent.floors());
        let columns = Sectors::new(extent.columns()).all;
        let first = Pos::new(extent.bounds.x.div_euclid(BLOCK), extent.bounds.y.div_euclid(BLOCK));
        let within = |level: usize| Pos::new(first.x & ((1 << level) - 1), first.y & ((1 << level) - 1));
        let fits = |&level: &usize| {
            (within(level).x + columns.end.x).max(within(level).y + columns.end.y) <= 2 << level
        };
        let under_root = (0..).find(fits).expect("a map has an end");
        Self {
            extent,
            sectors: Sectors::new(surface.area()),
            stack: surface.stack,
            columns,
            floors,
            offset: within(under_root),
            floor_levels: floors.next_power_of_two().ilog2().div_ceil(2) as usize,
            world_levels: under_root + 1,
        }
    }

    /// The place after the last column's, without the bits of its floor.
    pub fn end(&self) -> Pos {
        Pos::new(self.offset.x + self.columns.end.x, self.offset.y + self.columns.end.y)
    }

    /// The level of the root.
    pub fn height(&self) -> usize {
        self.floor_levels + self.world_levels
    }

    /// The places of the nodes of a level.
    pub fn nodes(&self, level: usize) -> Area {
        let count = |end: i32| (((end << self.floor_levels) - 1) >> level) + 1;
        Area { min: self.first_node(level), end: Pos::new(count(self.end().x), count(self.end().y)) }
    }

    #[inline]
    fn first_node(&self, level: usize) -> Pos {
        ancestor(Pos::new(self.offset.x << self.floor_levels, self.offset.y << self.floor_levels), level)
    }

    /// Where the node at a place is kept in the plane of its level.
    #[inline]
    pub fn slot(&self, level: usize, place: Pos) -> Pos {
        let first = self.first_node(level);
        Pos::new(place.x - first.x, place.y - first.y)
    }

    /// The floor of a sector, and the sector of floor 0 under it.
    #[inline]
    fn fold(&self, sector: Pos) -> (u32, Pos) {
        let row = Pos::new(0, sector.y * BLOCK);
        (self.stack.floor(row), Pos::new(sector.x, self.stack.fold(row).y / BLOCK))
    }

    /// Whether a sector of the map is in the tree. Those between a level's floors are not.
    #[inline]
    pub fn holds(&self, sector: Pos) -> bool {
        self.columns.contains(self.fold(sector).1)
    }

    /// Whether a sector of the tree shares a side with another of its floor.
    #[inline]
    pub fn has_neighbour(&self, sector: Pos, side: Direction) -> bool {
        self.columns.contains(self.fold(sector).1.step(side))
    }

    /// The cells of a sector that are on its floor.
    #[inline]
    pub fn cells(&self, sector: Pos) -> Area {
        let cells = self.sectors.cells(sector);
        self.stack.clip(cells, cells.min)
    }

    #[inline]
    pub fn place(&self, sector: Pos) -> Pos {
        let (floor, column) = self.fold(sector);
        let place =
            |at: i32, bits: u32| at << self.floor_levels | (bits & 1 | bits >> 1 & 2 | bits >> 2 & 4) as i32;
        Pos::new(place(column.x + self.offset.x, floor), place(column.y + self.offset.y, floor >> 1))
    }

    /// The place of a cell's home sector.
    #[inline]
    pub fn place_of(&self, cell: Pos) -> Pos {
        self.place(self.sectors.home(cell))
    }

    /// The sector at a place, if there is one.
    #[inline]
    pub fn sector(&self, place: Pos) -> Option<Pos> {
        let (levels, low) = (self.floor_levels, (1 << self.floor_levels) - 1);
        let floor = if levels == 0 { 0 } else { z_order(Pos::new(place.x & low, place.y & low)) };
        let column = Pos::new((place.x >> levels) - self.offset.x, (place.y >> levels) - self.offset.y);
        (self.columns.contains(column) && floor < self.floors)
            .then(|| Pos::new(column.x, column.y + floor as i32 * (self.stack.stride() / BLOCK)))
    }

    /// The level of the node in which a hop is an edge.
    #[inline]
    pub fn level_of(&self, hop: &Hop) -> usize {
        common_level(self.place_of(hop.from), self.place_of(hop.to))
    }
}
