//! Between the 3D world and the cells of a level.

use crate::core::{Area, Cell, Point, Point3, Pos, Result, Vec2, ensure};
use crate::grid::{Content, Frame, Level, MAX_SIDE, Surface, blocks_over, cells_of};
use crate::map::Map;

/// How far inside its cell a point is put, so that rounding its world position does not take it out.
const INSET: f64 = 1.0 / 64.0;

/// Where a body can stand on a level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Location {
    /// The cell that it stands on.
    pub cell: Cell,
    /// The floor of that cell.
    pub floor: u32,
    /// Its centre on the ground plane.
    pub position: Point,
    /// The ground under its centre.
    pub point: Point3,
}

impl Map {
    /// Where a profile's body stands for a 3D point of a level, unless that is over `max_distance` away.
    ///
    /// A point from a step below open ground up to the agent's height above it gives that ground, straight down. Any other
    /// gives the nearest open ground.
    pub fn locate(&self, profile: u32, point: Point3, max_distance: f32) -> Result<Option<Location>> {
        Ok(self.locate_each(profile, &[point], max_distance)?.next().flatten())
    }

    /// [`Self::locate`] for each point.
    pub fn locate_each(
        &self,
        profile: u32,
        points: &[Point3],
        max_distance: f32,
    ) -> Result<impl Iterator<Item = Option<Location>>> {
        ensure!(max_distance >= 0.0, "max_distance is {max_distance}; it must be zero or more");
        let view = self.view(profile)?;
        check_points(&view.content.frame, points)?;
        Ok(points.iter().map(move |&point| locate(&view.content, &view.surface, point, max_distance)))
    }

    /// The height of the ground under a 3D point of a level, or up to a step above it. Profiles and obstacles play no part.
    pub fn ground_height(&self, point: Point3) -> Result<Option<f32>> {
        Ok(self.ground_heights(&[point])?.next().flatten())
    }

    /// [`Self::ground_height`] for each point.
    pub fn ground_heights(&self, points: &[Point3]) -> Result<impl Iterator<Item = Option<f32>>> {
        let content = self.content()?;
        let level = *check_points(&content.frame, points)?;
        Ok(points.iter().map(move |&point| {
            let (position, height) = level.up.split(point);
            let grounds = over(&content, content.frame.floors[0].transform.to_grid(position))
                .filter_map(|at| content.height_at(at, 1));
            let highest = level.height_of(height + level.settings.step_height);
            grounds
                .filter(|&ground| ground <= highest)
                .max_by(f64::total_cmp)
                .map(|ground| level.world_height(ground))
        }))
    }

    /// The ground under the centre of a profile's body on each of some cells of a level. Each must have ground.
    pub fn cells_to_world_3d(&self, profile: u32, cells: &[Cell], points: &mut [Point3]) -> Result<()> {
        ensure!(points.len() == cells.len(), "{} cells cannot fill {} points", cells.len(), points.len());
        let content = self.content()?;
        let (frame, size) = (&content.frame, content.mover(profile)?.body_size);
        let level = frame.require_level()?;
        let on_ground = |cell: Cell| {
            let found = location(&content, level, frame.lattice.centre(frame.pos(cell, "the cell")?), size);
            found.ok_or_else(|| crate::core::Error::InvalidArgument(format!("the cell {cell} has no ground")))
        };
        cells.iter().try_for_each(|&cell| on_ground(cell).map(drop))?;
        cells
            .iter()
            .zip(points)
            .try_for_each(|(&cell, point)| on_ground(cell).map(|found| *point = found.point))
    }
}

/// Refuses points that are not finite, and a map that is no level.
pub(crate) fn check_points<'a>(frame: &'a Frame, points: &[Point3]) -> Result<&'a Level> {
    for (index, point) in points.iter().enumerate() {
        ensure!(point.is_finite(), "point {index}, {point}, is not finite");
    }
    frame.require_level()
}

/// A grid point of floor 0 on each floor, unless it is off the level.
#[inline]
fn over(content: &Content, grid_point: Vec2) -> impl Iterator<Item = Vec2> {
    let frame = &content.frame;
    let is_on_level =
        frame.level.is_some_and(|level| (0.0..f64::from(level.columns.height)).contains(&grid_point.y));
    (0..if is_on_level { frame.floors.len() as u32 } else { 0 })
        .map(move |floor| grid_point + frame.stack.offset(floor))
}

/// Of a body at a grid point, if its cell has ground.
#[inline]
pub(crate) fn location(
    content: &Content,
    level: &Level,
    grid_point: Vec2,
    body_size: u8,
) -> Option<Location> {
    let (frame, height) = (&content.frame, level.world_height(content.height_at(grid_point, body_size)?));
    let pos = frame.lattice.cell_at(grid_point);
    let floor = frame.stack.floor(pos);
    let position = frame.world_point(floor, grid_point, body_size);
    Some(Location { cell: frame.cell(pos), floor, position, point: level.up.join(position, height) })
}

/// [`Map::locate`] for a finite point, on a level.
pub(crate) fn locate(
    content: &Content,
    surface: &Surface,
    point: Point3,
    max_distance: f32,
) -> Option<Location> {
    let (frame, size) = (&content.frame, surface.mover.body_size);
    let level = frame.level.as_ref()?;
    let (position, height) = level.up.split(point);
    let (at, height) =
        (frame.floors[0].transform.to_grid(position) - frame.body_offset(size), level.height_of(height));
    let standing = -level.rise(level.settings.step_height)..level.rise(level.settings.agent_height);
    let open = over(content, at).filter(|&at| surface.is_open(frame.lattice.cell_at(at)));
    let under = open
        .filter_map(|at| Some((at, content.height_at(at, size)?)))
        .filter(|(_, ground)| standing.contains(&(height - ground)));
    if let Some((at, ground)) = under.max_by(|a, b| a.1.total_cmp(&b.1)) {
        let found = location(content, level, at, size)?;
        return Some(Location {
            position,
            point: level.up.join(position, level.world_height(ground)),
            ..found
        });
    }
    let mut search = Nearest {
        content,
        surface,
        at,
        height,
        best: None,
        reach: f64::from(max_distance) / f64::from(level.settings.cell_size),
    };
    search.look(level);
    location(content, level, search.best?, size)
}

/// A search for the nearest grid point in an open cell.
struct Nearest<'a> {
    content: &'a Content,
    surface: &'a Surface,
    at: Vec2,
    height: f64,
    best: Option<Vec2>,
    /// The distance that must be beaten, in cells.
    reach: f64,
}

impl Nearest<'_> {
    /// Looks in ever larger windows round the point, until nothing outside could be nearer.
    fn look(&mut self, level: &Level) {
        let (frame, columns) = (&self.content.frame, Area::sized(level.columns.width, level.columns.height));
        let Pos { x, y } = frame.lattice.cell_at(self.at);
        let middle = Area::cell(Pos::new(x.clamp(0, columns.end.x - 1), y.clamp(0, columns.end.y - 1)));
        let (mut radius, units_a_cell) = (2, level.rise(level.settings.cell_size));
        loop {
            let window = middle.grown(radius).intersection(columns);
            for floor in 0..frame.floors.len() as u32 {
                let cells =
                    Area::new(frame.stack.on_floor(window.min, floor), window.width(), window.height());
                for block in
                    blocks_over(cells).cells().filter(|&block| self.surface.blocks[block].greatest > 0)
                {
                    self.look_in(
                        cells_of(block).intersection(cells),
                        self.at + frame.stack.offset(floor),
                        units_a_cell,
                    );
                }
            }
            if window == columns || self.reach <= radius.into() {
                return;
            }
            radius = (4 * radius).min(self.reach.min(MAX_SIDE.into()) as i32 + 1);
        }
    }

    fn look_in(&mut self, cells: Area, at: Vec2, units_a_cell: f64) {
        let within = |Area { min, end }: Area| {
            let clamped =
                |at: f64, min: i32, end: i32| at.clamp(f64::from(min) + INSET, f64::from(end) - INSET);
            Vec2::new(clamped(at.x, min.x, end.x), clamped(at.y, min.y, end.y))
        };
        if (within(cells) - at).length() > self.reach {
            return;
        }
        for pos in cells.cells().filter(|&pos| self.surface.is_open(pos)) {
            let spot = within(Area::cell(pos));
            let across = (spot - at).dot(spot - at);
            if across <= self.reach * self.reach
                && let Some(ground) =
                    self.content.ground(self.content.under_centre(pos, self.surface.mover.body_size))
            {
                let rise = (self.height - f64::from(ground)) / units_a_cell;
                let distance = (across + rise * rise).sqrt();
                if distance < self.reach {
                    (self.best, self.reach) = (Some(spot), distance);
                }
            }
        }
    }
}
