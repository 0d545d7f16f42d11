//! The cells that an outline covers.

use super::outline::Outline;
use anyhow::Result;
use wayfield::{Cell, Error, Map, Point, Shape};

/// The cells that a polygon fills by more than `coverage`, or that a line passes through. Some may repeat.
pub fn cells(map: &Map, outline: &Outline, coverage: f32) -> Result<Vec<Cell>> {
    let points = &outline.points;
    if outline.closed {
        match map.shape_cells(&Shape { coverage, ..Shape::polygon(points.clone()) }) {
            // Tiled allows polygons that cross themselves or have no area, and the library does not.
            Err(Error::InvalidArgument(_)) => {}
            covered => return Ok(covered?.collect()),
        }
    }
    let (sides, mut cells) = (outline.sides(), Vec::new());
    for &(from, to) in &sides {
        cells.extend(map.shape_cells(&Shape::segment(from, to, 0.0))?);
    }
    if outline.closed && points.len() > 2 {
        let corner = |pick: fn(f32, f32) -> f32| {
            points.iter().fold(points[0], |a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y)))
        };
        let (low, high) = (corner(f32::min), corner(f32::max));
        for cell in map.shape_cells(&Shape::rectangle(low, Point::new(high.x - low.x, high.y - low.y)))? {
            if encloses(&sides, map.cell_to_world(cell)?) {
                cells.push(cell);
            }
        }
    }
    Ok(cells)
}

/// By the even-odd rule, with which Tiled fills polygons.
pub fn encloses(sides: &[(Point, Point)], at: Point) -> bool {
    let crosses = |(a, b): &&(Point, Point)| {
        (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    sides.iter().filter(crosses).count() % 2 == 1
}
