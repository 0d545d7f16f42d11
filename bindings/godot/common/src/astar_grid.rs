//! The behaviour of Godot's `AStarGrid2D`, on a map. docs/godot.md lists where it differs.

use crate::{filled, invalid, weights};
use wayfield::{
    Cell, Diagonals, Error, Map, MapDesc, Mode, PathRequest, Point, Profile, Query, Rect, Result,
};

/// In the order of `AStarGrid2D.DiagonalMode`.
const DIAGONAL_MODES: [Diagonals; 4] =
    [Diagonals::Always, Diagonals::Never, Diagonals::OneSideFree, Diagonals::Strict];
const SOLID: u8 = 0;

/// The settings that need an [`AStarGrid::update`] after a change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The cells.
    pub region: Rect,
    /// Added to every position.
    pub offset: Point,
    /// The size of a cell.
    pub cell_size: Point,
    /// An `AStarGrid2D.CellShape`: square, isometric right or isometric down.
    pub cell_shape: i64,
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            region: Rect::default(),
            offset: Point::default(),
            cell_size: Point::new(1.0, 1.0),
            cell_shape: 0,
        }
    }
}

impl Frame {
    /// The corner of a square, or the centre of a diamond.
    pub fn position(&self, cell: Cell) -> Point {
        let (x, y) = (cell.x as f32, cell.y as f32);
        let (across, down) = match self.cell_shape {
            0 => (x, y),
            1 => ((x + y + 1.0) / 2.0, (y - x + 1.0) / 2.0),
            _ => ((x - y + 1.0) / 2.0, (x + y + 1.0) / 2.0),
        };
        Point::new(self.offset.x + across * self.cell_size.x, self.offset.y + down * self.cell_size.y)
    }
}

/// A cell keeps its weight while it is solid, and reads back the weight that was given.
struct Cells {
    map: Map,
    weights: Vec<f32>,
}

impl Cells {
    fn index(&self, cell: Cell) -> usize {
        let bounds = self.map.bounds();
        (cell.y - bounds.y) as usize * bounds.width as usize + (cell.x - bounds.x) as usize
    }

    fn open_terrain(&self, cell: Cell) -> u8 {
        weights::terrain(self.weights[self.index(cell)])
    }
}

/// A grid of cells that are solid or have a weight.
#[derive(Default)]
pub struct AStarGrid {
    frame: Frame,
    is_dirty: bool,
    diagonal_mode: usize,
    /// Whether paths are found in fast mode, and so may be a little costlier than the cheapest.
    pub is_fast: bool,
    cells: Option<Cells>,
    query: Query,
}

impl AStarGrid {
    /// The settings as last set.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// Changes the settings. If they differ, the grid is unusable until [`Self::update`].
    pub fn set_frame(&mut self, change: impl FnOnce(&mut Frame)) -> Result<()> {
        let mut frame = self.frame;
        change(&mut frame);
        check_size(frame.region)?;
        if !(0..3).contains(&frame.cell_shape) {
            return Err(invalid(format!("the cell shape is {}; it must be from 0 to 2", frame.cell_shape)));
        }
        self.is_dirty |= frame != self.frame;
        self.frame = frame;
        Ok(())
    }

    /// Whether it needs an [`Self::update`].
    pub fn is_dirty(&self) -> bool {
        self.is_dirty
    }

    /// If the settings have changed, makes every cell open with weight 1.
    pub fn update(&mut self) -> Result<()> {
        if self.is_dirty {
            let region = self.frame.region;
            let is_empty = region.width == 0 || region.height == 0;
            self.cells = if is_empty { None } else { Some(self.new_cells(region)?) };
            self.is_dirty = false;
        }
        Ok(())
    }

    fn new_cells(&self, region: Rect) -> Result<Cells> {
        let Rect { x, y, width, height } = region;
        let (origin, profile) = (Cell::new(x, y), profile(self.diagonal_mode));
        let map = Map::with_desc(&MapDesc { width, height, origin, profile, ..MapDesc::default() })?;
        map.fill_terrain(region, weights::terrain(1.0))?;
        Ok(Cells { map, weights: filled(width as usize * height as usize, 1.0)? })
    }

    /// Drops every cell and empties the region.
    pub fn clear(&mut self) {
        (self.cells, self.frame.region) = (None, Rect::default());
    }

    /// An `AStarGrid2D.DiagonalMode`.
    pub fn diagonal_mode(&self) -> i64 {
        self.diagonal_mode as i64
    }

    /// Takes effect at once, and keeps the cells.
    pub fn set_diagonal_mode(&mut self, number: i64) -> Result<()> {
        let mode = usize::try_from(number).ok().filter(|&mode| mode < DIAGONAL_MODES.len());
        let mode =
            mode.ok_or_else(|| invalid(format!("the diagonal mode is {number}; it must be from 0 to 3")))?;
        if let Some(cells) = self.cells.as_ref().filter(|_| mode != self.diagonal_mode) {
            cells.map.set_profile(0, &profile(mode))?;
        }
        self.diagonal_mode = mode;
        Ok(())
    }

    fn check_updated(&self) -> Result<()> {
        if self.is_dirty {
            Err(invalid("the grid's settings have changed; call update() first"))
        } else {
            Ok(())
        }
    }

    fn cells_with(&self, cell: Cell) -> Result<&Cells> {
        self.check_updated()?;
        let Rect { x, y, width, height } = self.frame.region;
        self.cells.as_ref().filter(|_| self.frame.region.contains(cell)).ok_or_else(|| {
            let point = format!("point ({}, {})", cell.x, cell.y);
            Error::OutOfBounds(format!("{point} is outside the region of {width}x{height} from ({x}, {y})"))
        })
    }

    /// The part of a rectangle that is in the region.
    pub fn clip(&self, rect: Rect) -> Result<Rect> {
        self.check_updated()?;
        check_size(rect)?;
        let region = self.frame.region;
        let overlap = |first: i32, length: i32, low: i32, count: i32| {
            let start = first.max(low);
            (start, first.saturating_add(length).min(low.saturating_add(count)).saturating_sub(start).max(0))
        };
        let (x, width) = overlap(rect.x, rect.width, region.x, region.width);
        let (y, height) = overlap(rect.y, rect.height, region.y, region.height);
        Ok(if width == 0 || height == 0 { Rect::default() } else { Rect::new(x, y, width, height) })
    }

    /// [`Frame::position`] of a cell of the region.
    pub fn position(&self, cell: Cell) -> Result<Point> {
        self.cells_with(cell).map(|_| self.frame.position(cell))
    }

    /// Whether a cell of the region is solid.
    pub fn is_solid(&self, cell: Cell) -> Result<bool> {
        Ok(self.cells_with(cell)?.map.cell(cell)? == SOLID)
    }

    /// The weight that a cell of the region was given.
    pub fn weight(&self, cell: Cell) -> Result<f32> {
        self.cells_with(cell).map(|cells| cells.weights[cells.index(cell)])
    }

    /// Makes a cell of the region solid or open.
    pub fn set_solid(&mut self, cell: Cell, solid: bool) -> Result<()> {
        let cells = self.cells_with(cell)?;
        cells.map.set_cell(cell, if solid { SOLID } else { cells.open_terrain(cell) })
    }

    /// Sets the weight of a cell of the region.
    pub fn set_weight(&mut self, cell: Cell, weight: f32) -> Result<()> {
        self.cells_with(cell)?;
        self.fill_weight(cell.into(), weight)
    }

    /// [`Self::set_solid`] for the part of a rectangle that is in the region.
    pub fn fill_solid(&mut self, rect: Rect, solid: bool) -> Result<()> {
        let rect = self.clip(rect)?;
        let Some(cells) = self.cells.as_ref().filter(|_| rect.width > 0) else { return Ok(()) };
        let mut terrain = filled(rect.width as usize * rect.height as usize, SOLID)?;
        if !solid {
            terrain
                .iter_mut()
                .zip(rect.cells())
                .for_each(|(terrain, cell)| *terrain = cells.open_terrain(cell));
        }
        cells.map.set_terrain(rect, &terrain)
    }

    /// [`Self::set_weight`] for the part of a rectangle that is in the region.
    pub fn fill_weight(&mut self, rect: Rect, weight: f32) -> Result<()> {
        if weight.is_nan() || weight < 0.0 {
            return Err(invalid(format!("the weight scale is {weight}; it must be zero or more")));
        }
        let rect = self.clip(rect)?;
        let Some(cells) = self.cells.as_mut().filter(|_| rect.width > 0) else { return Ok(()) };
        let mut terrain = crate::read_rect(rect, rect, |terrain| cells.map.terrain(rect, terrain))?;
        let open = weights::terrain(weight);
        terrain.iter_mut().filter(|terrain| **terrain != SOLID).for_each(|terrain| *terrain = open);
        cells.map.set_terrain(rect, &terrain)?;
        for cell in rect.cells() {
            let index = cells.index(cell);
            cells.weights[index] = weight;
        }
        Ok(())
    }

    /// The cells of a path with both ends, or none. A solid start can be left, as games mark their own units.
    pub fn path(&mut self, from: Cell, to: Cell, partial: bool) -> Result<impl Iterator<Item = Cell>> {
        self.cells_with(to)?;
        let is_start_solid = self.is_solid(from)?;
        if is_start_solid {
            self.set_solid(from, false)?;
        }
        let mode = if self.is_fast { Mode::Fast } else { Mode::Optimal };
        let request = PathRequest { mode, partial, ..PathRequest::new(from, to) };
        let found = self.cells.as_ref().map(|cells| self.query.find_path(&cells.map, &request));
        if is_start_solid {
            self.set_solid(from, true)?;
        }
        found.transpose()?;
        Ok(self.query.cells())
    }
}

fn check_size(Rect { width, height, .. }: Rect) -> Result<()> {
    if width < 0 || height < 0 {
        return Err(invalid(format!("the region's size is {width}x{height}; it must not be negative")));
    }
    Ok(())
}

fn profile(diagonal_mode: usize) -> Profile {
    Profile { costs: weights::COSTS, diagonals: DIAGONAL_MODES[diagonal_mode], ..Profile::default() }
}
