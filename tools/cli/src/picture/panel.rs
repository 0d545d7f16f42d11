//! One drawing of a map, with its title and key.

use super::colours::{self, Colour};
use super::page::{Mark, disc, line};
use super::paper::Paper;
use crate::report::short;
use anyhow::{Context, Result};
use tiny_skia::{IntSize, Pixmap};
use wayfield::{Cell, Point};

/// The distance between cells, in pixels, from which their outlines are drawn.
const OUTLINED: f32 = 9.0;

pub struct Panel<'a> {
    paper: &'a Paper<'a>,
    pub(super) pixmap: Pixmap,
    pub(super) title: String,
    pub(super) keys: Vec<(Mark, String)>,
}

impl<'a> Panel<'a> {
    /// `colour` gets each cell's place in the map's arrays, and the colour of its ground.
    pub fn new(paper: &'a Paper, title: String, colour: impl Fn(usize, Colour) -> Colour) -> Result<Self> {
        let [low, high] = paper.cost_range;
        let ground = |cost: f32| match cost.is_finite() {
            true if high > low => colours::ramp(colours::COST, (cost / low).ln() / (high / low).ln()),
            true => colours::OPEN,
            false => colours::WALL,
        };
        let cells: Vec<_> =
            paper.sheet.costs.iter().enumerate().map(|(at, &cost)| colour(at, ground(cost))).collect();
        let mut panel = Self { paper, pixmap: paint_cells(paper, &cells)?, title, keys: Vec::new() };
        panel.passages()?;
        Ok(panel)
    }

    fn passages(&mut self) -> Result<()> {
        let paper = self.paper;
        for &(from, to) in &paper.thin_walls {
            let (a, b) = (paper.centre(from), paper.centre(to));
            let middle = Point::new(a.x.midpoint(b.x), a.y.midpoint(b.y));
            let (x, y) = ((b.x - a.x) / 2.0, (b.y - a.y) / 2.0);
            let along = match paper.sheet.tiling {
                wayfield::Tiling::Square if paper.sheet.layout.isometric => Point::new(-x, y),
                wayfield::Tiling::Square => Point::new(-y, x),
                _ => Point::new(-y * 0.58, x * 0.58),
            };
            let ends =
                [-1.0, 1.0].map(|sign| Point::new(middle.x + sign * along.x, middle.y + sign * along.y));
            let width = self.pen() * 0.6;
            line(&mut self.pixmap, &ends, colours::WALL, width, false);
        }
        self.seams();
        let links = paper.level.map.links()?;
        let usable: Vec<_> =
            links.iter().filter(|(_, link)| link.enabled && link.profiles & 1 == 1).collect();
        for (_, link) in &usable {
            let width = self.pen() * 0.5;
            line(&mut self.pixmap, &paper.link_ends(link.from, link.to), colours::LINK, width, true);
        }
        if !usable.is_empty() {
            self.key(Mark::Line(colours::LINK), "link");
        }
        Ok(())
    }

    /// Each is drawn on both of its floors.
    fn seams(&mut self) {
        let (paper, width) = (self.paper, self.pen());
        let Some(ground) = paper.ground.as_ref().filter(|ground| !ground.seams.is_empty()) else { return };
        for (&(at, (dx, dy)), &next) in &ground.seams {
            for (cell, half) in [(ground.cell(at), 0.5), (next, -0.5)] {
                let (centre, [x, y]) =
                    (paper.centre(cell), [dx, dy].map(|it| it as f32 * half * paper.cell_gap()));
                let ends =
                    [-1.0, 1.0].map(|sign| Point::new(centre.x + x + sign * y, centre.y + y + sign * x));
                line(&mut self.pixmap, &ends, colours::SEAM, width, false);
            }
        }
        self.key(Mark::Line(colours::SEAM), "seam");
    }

    /// The width of a path.
    fn pen(&self) -> f32 {
        (self.paper.cell_gap() * 0.4).clamp(3.0, 6.0)
    }

    pub fn key(&mut self, mark: Mark, label: impl Into<String>) {
        self.keys.push((mark, label.into()));
    }

    pub fn ground_key(&mut self) {
        self.key(Mark::Square(colours::WALL), "wall");
        match self.paper.cost_range {
            [low, high] if high > low => {
                self.key(Mark::Ramp(colours::COST), format!("cost {} to {}", short(low), short(high)))
            }
            _ => self.key(Mark::Square(colours::OPEN), "open"),
        }
    }

    /// A line through points, each with whether a link leads to it. `weight` scales its width.
    pub fn route(&mut self, points: &[(Point, bool)], colour: Colour, weight: f32) {
        let width = self.pen() * weight;
        for walk in points.chunk_by(|_, (_, is_jump)| !is_jump) {
            let walk: Vec<_> = walk.iter().map(|step| step.0).collect();
            line(&mut self.pixmap, &walk, colours::WHITE, width + 2.0, false);
            line(&mut self.pixmap, &walk, colour, width, false);
        }
        for pair in points.windows(2).filter(|pair| pair[1].1) {
            line(&mut self.pixmap, &[pair[0].0, pair[1].0], colour, width * 0.7, true);
        }
    }

    /// Nothing is drawn for a direction of zero.
    pub fn arrow(&mut self, centre: Point, direction: Point, length: f32, colour: Colour) {
        let at = |ahead: f32, aside: f32| {
            let (x, y) = (direction.x * length, direction.y * length);
            Point::new(centre.x + x * ahead - y * aside, centre.y + y * ahead + x * aside)
        };
        if direction != Point::default() {
            let strokes = [at(-0.5, 0.0), at(0.5, 0.0), at(0.2, 0.22), at(0.5, 0.0), at(0.2, -0.22)];
            line(&mut self.pixmap, &strokes, colour, (length / 11.0).max(1.1), false);
        }
    }

    /// Large marks for the ends of paths.
    pub fn pins(&mut self, cells: &[Cell], colour: Colour, label: &str) {
        let radius = self.pen() * 1.3 + 2.5;
        self.marks(cells, Mark::Dot(colour), label, |pixmap, centre| {
            disc(pixmap, centre, radius + 2.0, colours::WHITE, None);
            disc(pixmap, centre, radius, colour, None);
        });
    }

    pub fn dots(&mut self, cells: &[Cell], colour: Colour, label: &str) {
        let radius = (self.paper.cell_gap() * 0.45).max(1.2);
        self.marks(cells, Mark::Dot(colour), label, |pixmap, centre| {
            disc(pixmap, centre, radius, colour, None)
        });
    }

    pub fn rings(&mut self, cells: &[Cell], colour: Colour, label: &str) {
        let radius = (self.paper.cell_gap() * 0.6).max(7.0);
        self.marks(cells, Mark::Ring(colour), label, |pixmap, centre| {
            disc(pixmap, centre, radius, colour, Some(2.0))
        });
    }

    fn marks(&mut self, cells: &[Cell], mark: Mark, label: &str, draw: impl Fn(&mut Pixmap, Point)) {
        cells.iter().for_each(|&cell| draw(&mut self.pixmap, self.paper.body(cell)));
        if !cells.is_empty() {
            self.key(mark, label);
        }
    }
}

/// Looks up the cell under each pixel, which suits every tiling and leaves no seams.
fn paint_cells(paper: &Paper, cells: &[Colour]) -> Result<Pixmap> {
    let ([width, height], samples) = (paper.size, if paper.is_aligned() { 1 } else { 2 });
    let is_outlined = paper.cell_gap() >= OUTLINED;
    let (mut bytes, mut above) = (Vec::new(), Vec::new());
    for y in 0..height {
        let mut sums = vec![[0u32; 3]; width as usize];
        for row in y * samples..(y + 1) * samples {
            let middle = |at: u32| (at as f32 + 0.5) / samples as f32;
            let points: Vec<_> = (0..width * samples).map(|x| Point::new(middle(x), middle(row))).collect();
            let under = paper.cells_under(&points)?;
            for (x, cell) in under.iter().enumerate() {
                let mut colour = cell.map_or(colours::PAGE, |at| cells[at]);
                if is_outlined
                    && (under[x.saturating_sub(1)] != *cell || above.get(x).is_some_and(|it| it != cell))
                {
                    colour = colours::mix(colour, colours::PAGE, 0.07 * (samples * samples) as f32);
                }
                let sum = &mut sums[x / samples as usize];
                *sum = [0, 1, 2].map(|channel| sum[channel] + u32::from(colour[channel]));
            }
            above = under;
        }
        for [red, green, blue] in sums.into_iter().map(|sum| sum.map(|it| (it / (samples * samples)) as u8)) {
            bytes.extend([red, green, blue, 255]);
        }
    }
    IntSize::from_wh(width, height)
        .and_then(|size| Pixmap::from_vec(bytes, size))
        .context("the picture is too large")
}
