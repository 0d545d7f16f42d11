//! The behaviour of Godot's `AStarGrid2D`. docs/godot.md lists where it differs.
//!
//! A request goes first to a small search of the grid's own cells, and to the library only if that gives up.

mod cells;
mod mirror;
mod near;
mod weights;

use crate::invalid;
use cells::Cells;
use mirror::Mirror;
use near::NearSearch;
use wayfield::{Cell, Diagonals, Error, Mode, PathRequest, Point, Rect, Result, TieBreak};

/// In the order of `AStarGrid2D.DiagonalMode`.
const DIAGONAL_MODES: [Diagonals; 4] =
    [Diagonals::Always, Diagonals::Never, Diagonals::OneSideFree, Diagonals::Strict];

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
        // The sums are in the engine's order, so that they round alike.
        let (x, y, size) = (i64::from(cell.x), i64::from(cell.y), self.cell_size);
        let diamond = |halves: i64, side: f32| side / 2.0 + halves as f32 * (side / 2.0);
        let (across, down) = match self.cell_shape {
            0 => (x as f32 * size.x, y as f32 * size.y),
            1 => (diamond(x + y, size.x), diamond(y - x, size.y)),
            _ => (diamond(x - y, size.x), diamond(x + y, size.y)),
        };
        Point::new(self.offset.x + across, self.offset.y + down)
    }
}

/// Godot's test for two vectors that differ only by rounding.
fn is_about(a: Point, b: Point) -> bool {
    [(a.x, b.x), (a.y, b.y)].iter().all(|&(a, b)| a == b || (a - b).abs() < 1e-5 * a.abs().max(1.0))
}

/// What a grid has while its region is not empty.
struct Content {
    cells: Cells,
    near: NearSearch,
    mirror: Mirror,
}

impl Content {
    fn new(region: Rect, diagonals: Diagonals) -> Result<Self> {
        // The map comes first, as it checks the region.
        let (mirror, cells) = (Mirror::new(region, diagonals)?, Cells::new(region)?);
        Ok(Self { near: NearSearch::new(&cells)?, cells, mirror })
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
    content: Option<Content>,
    path: Vec<Cell>,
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
        for (new, old) in
            [(&mut frame.offset, self.frame.offset), (&mut frame.cell_size, self.frame.cell_size)]
        {
            if is_about(old, *new) {
                *new = old;
            }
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
            self.content =
                if is_empty { None } else { Some(Content::new(region, DIAGONAL_MODES[self.diagonal_mode])?) };
            self.is_dirty = false;
        }
        Ok(())
    }

    /// Drops every cell and empties the region.
    pub fn clear(&mut self) {
        (self.content, self.frame.region) = (None, Rect::default());
    }

    /// An `AStarGrid2D.DiagonalMode`.
    pub fn diagonal_mode(&self) -> i64 {
        self.diagonal_mode as i64
    }

    /// Takes effect at once, and keeps the cells.
    pub fn set_diagonal_mode(&mut self, number: i64) -> Result<()> {
        let mode = usize::try_from(number).ok().filter(|&mode| mode < DIAGONAL_MODES.len());
        self.diagonal_mode =
            mode.ok_or_else(|| invalid(format!("the diagonal mode is {number}; it must be from 0 to 3")))?;
        Ok(())
    }

    fn check_updated(&self) -> Result<()> {
        if self.is_dirty {
            Err(invalid("the grid's settings have changed; call update() first"))
        } else {
            Ok(())
        }
    }

    #[inline]
    fn cells_with(&self, cell: Cell) -> Result<&Cells> {
        self.check_updated()?;
        let Rect { x, y, width, height } = self.frame.region;
        self.content
            .as_ref()
            .map(|content| &content.cells)
            .filter(|_| self.frame.region.contains(cell))
            .ok_or_else(|| {
                let point = format!("point ({}, {})", cell.x, cell.y);
                Error::OutOfBounds(format!(
                    "{point} is outside the region of {width}x{height} from ({x}, {y})"
                ))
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
        Ok(self.cells_with(cell)?.is_solid(cell))
    }

    /// The weight that a cell of the region was given.
    pub fn weight(&self, cell: Cell) -> Result<f32> {
        self.cells_with(cell).map(|cells| cells.weight(cell))
    }

    /// Edits a cell of the region. `edit` takes its index, and says whether its terrain has changed.
    #[inline]
    fn edit_cell(&mut self, cell: Cell, edit: impl FnOnce(&mut Cells, usize) -> bool) -> Result<()> {
        let index = self.cells_with(cell)?.index(cell);
        if let Some(content) = &mut self.content
            && edit(&mut content.cells, index)
        {
            content.mirror.hold(cell.into());
        }
        Ok(())
    }

    /// [`Self::edit_cell`] for the part of a rectangle that is in the region.
    fn edit_rect(&mut self, rect: Rect, edit: impl Fn(&mut Cells, usize) -> bool) -> Result<()> {
        let rect = self.clip(rect)?;
        if let Some(Content { cells, mirror, .. }) = self.content.as_mut().filter(|_| rect.width > 0)
            && cells.rows(rect).flatten().fold(false, |has_changed, index| edit(cells, index) | has_changed)
        {
            mirror.hold(rect);
        }
        Ok(())
    }

    /// Makes a cell of the region solid or open.
    pub fn set_solid(&mut self, cell: Cell, solid: bool) -> Result<()> {
        self.edit_cell(cell, |cells, index| cells.set_solid(index, solid))
    }

    /// Sets the weight of a cell of the region.
    pub fn set_weight(&mut self, cell: Cell, weight: f32) -> Result<()> {
        let terrain = terrain_of(weight)?;
        self.edit_cell(cell, |cells, index| cells.set_weight(index, weight, terrain))
    }

    /// [`Self::set_solid`] for the part of a rectangle that is in the region.
    pub fn fill_solid(&mut self, rect: Rect, solid: bool) -> Result<()> {
        self.edit_rect(rect, |cells, index| cells.set_solid(index, solid))
    }

    /// [`Self::set_weight`] for the part of a rectangle that is in the region.
    pub fn fill_weight(&mut self, rect: Rect, weight: f32) -> Result<()> {
        let terrain = terrain_of(weight)?;
        self.edit_rect(rect, |cells, index| cells.set_weight(index, weight, terrain))
    }

    /// The cells of a path with both ends, or none. None leaves a solid start.
    pub fn path(
        &mut self,
        from: Cell,
        to: Cell,
        partial: bool,
    ) -> Result<impl ExactSizeIterator<Item = Cell>> {
        let (is_start_solid, is_goal_solid) = (self.is_solid(from)?, self.is_solid(to)?);
        let has_no_path = is_start_solid || (is_goal_solid && !partial);
        self.path.clear();
        if let Some(Content { cells, near, mirror }) = self.content.as_mut().filter(|_| !has_no_path) {
            let mode = if self.is_fast { Mode::Fast } else { Mode::Optimal };
            let request =
                PathRequest { mode, partial, tie_break: TieBreak::Straight, ..PathRequest::new(from, to) };
            let diagonals = DIAGONAL_MODES[self.diagonal_mode];
            if !near.find(cells, diagonals, &request, &mut self.path) {
                self.path.extend(mirror.find(cells, diagonals, &request)?);
            }
        }
        Ok(self.path.iter().copied())
    }
}

fn check_size(Rect { width, height, .. }: Rect) -> Result<()> {
    if width < 0 || height < 0 {
        return Err(invalid(format!("the region's size is {width}x{height}; it must not be negative")));
    }
    Ok(())
}

fn terrain_of(weight: f32) -> Result<u8> {
    if weight.is_nan() || weight < 0.0 {
        return Err(invalid(format!("the weight scale is {weight}; it must be zero or more")));
    }
    Ok(weights::terrain(weight))
}
