//! Sight by brute force: rays in floating point, one at a time, through the plane in which the cells are drawn.

use super::level::Level;
use wayfield::{Cell, SightHeights, SightShape, Tiling, Viewer};

type Spot = (f64, f64);

impl Level {
    fn centre(&self, Cell { x, y }: Cell) -> Spot {
        let (pitch, half) = (0.75f64.sqrt(), |line: i32| f64::from(line & 1) / 2.0);
        match self.tiling {
            Tiling::HexOddRows => (f64::from(x) + half(y), f64::from(y) * pitch),
            Tiling::HexEvenRows => (f64::from(x) + half(y + 1), f64::from(y) * pitch),
            Tiling::HexOddColumns => (f64::from(x) * pitch, f64::from(y) + half(x)),
            Tiling::HexEvenColumns => (f64::from(x) * pitch, f64::from(y) + half(x + 1)),
            _ => (x.into(), y.into()),
        }
    }

    /// The cell under a spot, which is `near` or next to it.
    fn cell_under(&self, spot: Spot, near: Cell) -> Cell {
        let gap = |&cell: &Cell| length(between(self.centre(cell), spot));
        around(near).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap()
    }

    fn steps(&self, from: Cell, to: Cell) -> i32 {
        let (x, y) = between(self.centre(from), self.centre(to));
        let on_hexes = |along: f64, across: f64| {
            let lines = across.abs() / 0.75f64.sqrt();
            lines.max(along.abs() + lines / 2.0)
        };
        match self.tiling {
            Tiling::Square => x.abs().max(y.abs()),
            Tiling::HexOddRows | Tiling::HexEvenRows => on_hexes(x, y),
            _ => on_hexes(y, x),
        }
        .round() as i32
    }

    pub fn distance(&self, from: Cell, to: Cell) -> f64 {
        let (x, y) = between(self.centre(from), self.centre(to));
        match (self.tiling, self.sight.shape) {
            (Tiling::Square, SightShape::Circle) => length((x, y)),
            (Tiling::Square, SightShape::Diamond) => x.abs() + y.abs(),
            _ => self.steps(from, to).into(),
        }
    }

    fn ground(&self, cell: Cell) -> f64 {
        if self.sight.heights == SightHeights::Ignored { 0.0 } else { self.cells[&cell].ground.into() }
    }

    pub fn cover(&self, cell: Cell) -> f64 {
        let (tile, sight) = (self.cells[&cell], &self.sight);
        let unlisted = if tile.terrain == 0 { f32::INFINITY } else { 0.0 };
        let things = [
            (true, sight.terrain_heights.get(usize::from(tile.terrain)).copied().unwrap_or(unlisted)),
            (tile.has_crate, sight.obstacle_height),
            (tile.has_smoke && !tile.has_crate, sight.costly_obstacle_height),
        ];
        let solid = things.into_iter().filter(|thing| thing.0 && tile.tags & sight.clear_tags == 0);
        let tagged = if tile.tags & sight.opaque_tags == 0 { 0.0 } else { f32::INFINITY };
        solid.map(|thing| thing.1).fold(tagged, f32::max).into()
    }

    fn thin_wall(&self, one: Cell, other: Cell) -> f64 {
        let is_glass = |cell| self.cells[&cell].tags & self.sight.clear_tags != 0;
        let is_solid = self.thin_walls.contains(&(one, other)) && !(is_glass(one) && is_glass(other));
        if !is_solid || self.sight.thin_wall_height == 0.0 {
            return f64::NEG_INFINITY;
        }
        self.ground(one).max(self.ground(other)) + f64::from(self.sight.thin_wall_height)
    }

    pub fn sees(&self, viewer: &Viewer, target: Cell) -> bool {
        let (from, to) = (self.centre(viewer.cell), self.centre(target));
        let (way, eye) = (between(from, to), self.ground(viewer.cell) + f64::from(viewer.eye_height));
        let turn = way.1.atan2(way.0) - f64::from(viewer.facing.y).atan2(viewer.facing.x.into());
        let in_cone =
            viewer.cone_angle == 0.0 || turn.cos().acos() <= f64::from(viewer.cone_angle) / 2.0 + 1e-5;
        let has_cliffs = self.sight.heights == SightHeights::Cliffs;
        if target == viewer.cell {
            return true;
        }
        if !in_cone
            || self.distance(viewer.cell, target) > viewer.radius.into()
            || self.cells[&target].floor != self.cells[&viewer.cell].floor
            || has_cliffs && self.ground(target) > eye
        {
            return false;
        }
        let (ground, cover, low) =
            (self.ground(target), self.cover(target), f64::from(self.sight.target_height));
        let (is_wall, aim) =
            if has_cliffs { (ground + cover > eye, eye) } else { (cover > low, ground + cover.max(low)) };

        // Rays go to spots on the way from the target's centre to those of its two neighbours that are as many steps off.
        let steps = self.steps(viewer.cell, target);
        let is_beside = |&cell: &Cell| {
            (length(between(self.centre(cell), to)) - 1.0).abs() < 1e-9
                && self.steps(viewer.cell, cell) == steps
        };
        let rays = if is_wall { 4 * steps } else { 1 };
        around(target).filter(is_beside).any(|beside| {
            (0..rays).any(|ray| {
                let spot = toward(to, self.centre(beside), 1e-5 + f64::from(ray) / f64::from(2 * rays));
                self.is_clear(viewer.cell, spot, steps, (eye, aim), is_wall)
            })
        })
    }

    fn is_clear(
        &self,
        start: Cell,
        end: Spot,
        steps: i32,
        (eye, aim): (f64, f64),
        ends_in_wall: bool,
    ) -> bool {
        let top = |cell: Cell| match self.cells.get(&cell) {
            Some(tile) if tile.floor == self.cells[&start].floor => self.ground(cell) + self.cover(cell),
            _ => f64::INFINITY,
        };
        let spot = |step: f64| toward(self.centre(start), end, step / f64::from(steps));
        let stops = |top: f64, step: f64| {
            top == f64::INFINITY || top > eye + (aim - eye) * step / f64::from(steps) + 1e-9
        };
        let mut last = start;
        (1..=steps).all(|step| {
            let (is_last, step) = (step == steps, f64::from(step));
            let next = self.cell_under(spot(step), last);
            let mut between = self.thin_wall(last, next);
            if self.tiling == Tiling::Square && next.x != last.x && next.y != last.y {
                let (mut by, mut other) = (Cell::new(next.x, last.y), Cell::new(last.x, next.y));
                let (from, to) = (spot(step - 1.0), spot(step));
                let crossing =
                    |a: i32, b: i32, from: f64, to: f64| (f64::from(a + b) / 2.0 - from) / (to - from);
                if crossing(last.x, next.x, from.0, to.0) > crossing(last.y, next.y, from.1, to.1) {
                    (by, other) = (other, by);
                }
                let round = |by| self.thin_wall(last, by).max(self.thin_wall(by, next));
                between = round(by).max(top(by).min(round(other)));
                if !(self.sight.through_corners || is_last && ends_in_wall) {
                    between = between.max(top(by).min(top(other)));
                }
            }
            last = next;
            !stops(between, step - 0.5) && (is_last || !stops(top(next), step))
        })
    }
}

fn around(cell: Cell) -> impl Iterator<Item = Cell> {
    (0..9).map(move |at| Cell::new(cell.x + at % 3 - 1, cell.y + at / 3 - 1))
}

fn between(from: Spot, to: Spot) -> Spot {
    (to.0 - from.0, to.1 - from.1)
}

fn length((x, y): Spot) -> f64 {
    (x * x + y * y).sqrt()
}

fn toward(from: Spot, to: Spot, share: f64) -> Spot {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}
