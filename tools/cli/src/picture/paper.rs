//! Where each cell lies in a picture. Cells keep their shape, and floors lie side by side as in the map, or
//! those of a level in rows.

use super::floors::Spread;
use crate::ground::Ground;
use crate::level::{Level, Sheet, index, thin_walls};
use anyhow::{Result, ensure};
use wayfield::{Cell, Layout, Map, MapDesc, Point, Point3, Rect, Tiling};

/// The width and height that a picture's panels aim to fill.
const ROOM: [f32; 2] = [1400.0, 1000.0];
const LARGEST_CELL: f32 = 48.0;
/// The side to which a map is drawn at a pixel a cell, before it is shrunk.
const LARGEST_UNSHRUNK: f32 = 2048.0;
const MAX_PIXELS: f32 = 5e7;

pub struct Paper<'a> {
    pub level: &'a Level,
    pub sheet: Sheet,
    pub ground: Option<Ground>,
    spread: Option<Spread>,
    pub size: [u32; 2],
    pub thin_walls: Vec<(Cell, Cell)>,
    /// The lowest and highest cost of open ground.
    pub cost_range: [f32; 2],
    /// The same cells, moved next to (0, 0), in a world of pixels.
    pixels: Map,
    shift: Cell,
    cell_width: f32,
    body_size: i32,
}

impl<'a> Paper<'a> {
    /// `scale` is the width of a cell. Without it, `panels` of these fill a screen.
    pub fn new(level: &'a Level, scale: Option<f32>, panels: usize) -> Result<Self> {
        let (sheet, map) = (Sheet::of(&level.map)?, &level.map);
        let ground = Ground::of(map)?;
        let spread = ground.as_ref().map(|ground| Spread::new(ground, map.floor_count(), ROOM[0] / ROOM[1]));
        let Rect { x, y, width, height } = spread.map_or(sheet.bounds, |spread| spread.sheet());
        // An even shift keeps the parity of hexes.
        let (shift, origin) = (Cell::new(x & !1, y & !1), Cell::new(x & 1, y & 1));
        let layout = Layout { isometric: sheet.layout.isometric, ..Layout::default() };
        let pixels = Map::with_desc(&MapDesc {
            width,
            height,
            origin,
            tiling: sheet.tiling,
            layout,
            ..MapDesc::default()
        })?;
        let open = || sheet.costs.iter().copied().filter(|cost| cost.is_finite());
        let cost_range = [open().reduce(f32::min).unwrap_or(1.0), open().reduce(f32::max).unwrap_or(1.0)];
        let (thin_walls, body_size) = (thin_walls(map), map.profile(0)?.body_size as i32);
        let mut paper = Self {
            level,
            sheet,
            ground,
            spread,
            size: [0; 2],
            thin_walls,
            cost_range,
            pixels,
            shift,
            cell_width: 1.0,
            body_size,
        };

        let unit = paper.lay_out(1.0)?;
        let share = if panels > 1 { 0.6 } else { 1.0 };
        let fitting = share * (ROOM[0] / unit.x).min(ROOM[1] / unit.y);
        let least = (LARGEST_UNSHRUNK / unit.x.max(unit.y)).min(1.0);
        let size = paper.lay_out(scale.unwrap_or(fitting.floor().clamp(least, LARGEST_CELL)))?;
        let (across, down) = (size.x.ceil().max(1.0), size.y.ceil().max(1.0));
        ensure!(
            across * down * panels as f32 <= MAX_PIXELS,
            "{across}x{down} pixels is too large; lower --scale"
        );
        paper.size = [across as u32, down as u32];
        Ok(paper)
    }

    /// Puts the map in the picture's corner, and gives its size there.
    fn lay_out(&mut self, cell_width: f32) -> Result<Point> {
        let Layout { cell_width: own_width, cell_height: own_height, isometric, .. } = self.sheet.layout;
        let aspect = match self.sheet.tiling {
            _ if own_height > 0.0 => {
                (own_height / if own_width > 0.0 { own_width } else { 1.0 }).clamp(0.25, 4.0)
            }
            Tiling::Square if isometric => 0.5,
            Tiling::Square => 1.0,
            Tiling::HexOddRows | Tiling::HexEvenRows => 2.0 / 3f32.sqrt(),
            _ => 3f32.sqrt() / 2.0,
        };
        let mut layout =
            Layout { origin: Point::default(), cell_width, cell_height: cell_width * aspect, isometric };
        self.pixels.set_layout(0, &layout)?;
        self.cell_width = cell_width;
        if let Some(Rect { width, height, .. }) = self.spread.map(|spread| spread.sheet()) {
            return Ok(Point::new(width as f32 * cell_width, height as f32 * cell_width));
        }
        // The two outer lines on each side hold the furthest cells, whichever are shifted.
        let Rect { x, y, width, height } = self.level.named_bounds();
        let ends =
            |first: i32, size: i32| [0, 1.min(size - 1), 0.max(size - 2), size - 1].map(|by| first + by);
        let corners = ends(x, width)
            .map(|x| ends(y, height).map(|y| self.centre(self.level.cell_named(Cell::new(x, y)))));
        let furthest = |pick: fn(f32, f32) -> f32| {
            corners
                .concat()
                .into_iter()
                .fold(corners[0][0], |a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y)))
        };
        let (low, high) = (furthest(f32::min), furthest(f32::max));
        layout.origin = Point::new(cell_width / 2.0 - low.x, layout.cell_height / 2.0 - low.y);
        self.pixels.set_layout(0, &layout)?;
        Ok(Point::new(high.x - low.x + cell_width, high.y - low.y + layout.cell_height))
    }

    /// About how many pixels part neighbouring cells.
    pub fn cell_gap(&self) -> f32 {
        self.cell_width * if self.sheet.layout.isometric { 0.55 } else { 1.0 }
    }

    /// Whether each pixel lies wholly in one cell.
    pub fn is_aligned(&self) -> bool {
        self.sheet.tiling == Tiling::Square && !self.sheet.layout.isometric && self.cell_width.fract() == 0.0
    }

    /// Whether two cells are on different floors of a level.
    pub fn is_apart(&self, a: Cell, b: Cell) -> bool {
        self.spread.is_some_and(|spread| spread.floor(a) != spread.floor(b))
    }

    /// The ends of a link's line. On a level, both are drawn on the floor that it leaves.
    pub fn link_ends(&self, from: Cell, to: Cell) -> [Point; 2] {
        match self.spread {
            Some(spread) => [self.body(from), self.body(spread.beside(to, from))],
            None => [self.centre(from), self.centre(to)],
        }
    }

    /// The pixels of a line on a level, each with whether the way to it changes floors or leaves the ground.
    pub fn line_on_ground(&self, line: &[Point3]) -> Result<Vec<(Point, bool)>> {
        let (map, mut pixels, mut floor) = (&self.level.map, Vec::new(), None);
        let Some(Ground { level, .. }) = &self.ground else { return Ok(pixels) };
        for ends in line.windows(2) {
            let [(from, low), (to, high)] = [ends[0], ends[1]].map(|end| level.up.split(end));
            let count = (2.0 * (to.x - from.x).hypot(to.y - from.y) / level.settings.cell_size) as u32 + 1;
            for share in (0..=count).map(|step| step as f32 / count as f32) {
                let between = |from: f32, to: f32| from + (to - from) * share;
                let height = between(low, high) + level.settings.step_height / 2.0;
                let point = level.up.join(Point::new(between(from.x, to.x), between(from.y, to.y)), height);
                let found = map.locate(0, point, 0.0)?;
                if let Some(found) = found {
                    pixels.push((self.position(found.floor, found.position)?, floor != Some(found.floor)));
                }
                floor = found.map(|found| found.floor);
            }
        }
        Ok(pixels)
    }

    pub fn centre(&self, cell: Cell) -> Point {
        let cell = self.spread.map_or(cell, |spread| spread.place(cell));
        self.pixels.cell_to_world(Cell::new(cell.x - self.shift.x, cell.y - self.shift.y)).unwrap_or_default()
    }

    /// The middle of the mover's body when it stands on a cell.
    pub fn body(&self, cell: Cell) -> Point {
        let far = Cell::new(cell.x + self.body_size - 1, cell.y + self.body_size - 1);
        let far = if self.sheet.tiling == Tiling::Square
            && self.sheet.bounds.contains(far)
            && !self.is_apart(cell, far)
        {
            far
        } else {
            cell
        };
        let (a, b) = (self.centre(cell), self.centre(far));
        Point::new(a.x.midpoint(b.x), a.y.midpoint(b.y))
    }

    /// The pixel of a world position on a floor.
    pub fn position(&self, floor: u32, point: Point) -> Result<Point> {
        let (map, bounds) = (&self.level.map, self.sheet.bounds);
        let Cell { x, y } = map.world_to_cell(floor, point)?;
        let cell = Cell::new(
            x.clamp(bounds.x, bounds.x + bounds.width - 1),
            y.clamp(bounds.y, bounds.y + bounds.height - 1),
        );
        let (world, pixel, own) = (map.cell_to_world(cell)?, self.centre(cell), map.floor(floor)?.1);
        let across = self.cell_width / if own.cell_width > 0.0 { own.cell_width } else { 1.0 };
        let down = if own.cell_height > 0.0 {
            self.pixels.floor(0)?.1.cell_height / own.cell_height
        } else {
            across
        };
        Ok(Point::new(pixel.x + (point.x - world.x) * across, pixel.y + (point.y - world.y) * down))
    }

    /// For each point, the place in the map's arrays of the cell under it.
    pub fn cells_under(&self, points: &[Point]) -> Result<Vec<Option<usize>>> {
        let (mut cells, named) = (vec![Cell::default(); points.len()], self.level.named_bounds());
        self.pixels.world_to_cells(0, points, &mut cells)?;
        let cells = cells.into_iter().map(|cell| Cell::new(cell.x + self.shift.x, cell.y + self.shift.y));
        let own = |cell| match self.spread {
            Some(spread) => spread.cell_at(cell),
            None => named.contains(self.level.name_of(cell)).then_some(cell),
        };
        Ok(cells.map(|cell| own(cell).map(|cell| index(self.sheet.bounds, cell))).collect())
    }
}
