//! Refuses polygons that have no clear inside.

use crate::core::{Error, Point, Result, Vec2, ensure};
use crate::memory::TryGrow;

/// The most corners that a polygon may have.
pub const MAX_POLYGON_POINTS: usize = 4096;

/// Each side of a closed loop of corners.
pub(super) fn sides<T: Copy>(corners: &[T]) -> impl Iterator<Item = (T, T)> + Clone {
    corners.iter().copied().zip(corners.iter().skip(1).chain(corners.first()).copied())
}

/// Refuses a number of corners that no polygon may have.
pub(crate) fn check_corner_count(count: usize) -> Result<()> {
    ensure!(count >= 3, "the polygon has {count} points; it needs at least 3");
    if count > MAX_POLYGON_POINTS {
        return Err(Error::TooLarge(format!(
            "the polygon has {count} points, over the limit of {MAX_POLYGON_POINTS}"
        )));
    }
    Ok(())
}

/// A corner may be given twice in a row, as editors that close their loops do.
pub(crate) fn check_polygon(corners: &[Point]) -> Result<()> {
    check_corner_count(corners.len())?;
    for (index, corner) in corners.iter().enumerate() {
        ensure!(corner.is_finite(), "point {index} of the polygon, {corner}, is not finite");
    }
    let numbered = sides(corners).map(|(from, to)| (from.vector(), to.vector())).enumerate();
    let mut sides = Vec::new();
    sides.make_room(corners.len())?;
    sides.extend(numbered.filter(|(_, (from, to))| from != to));
    ensure!(
        sides.iter().any(|&(_, (_, corner))| turn(sides[0].1, corner) != 0),
        "the polygon has no area: its {} points lie on one line",
        corners.len()
    );
    // A side that doubles back touches the side after next or the one before last, so neighbours can be skipped.
    for (at, &(first, side)) in sides.iter().enumerate() {
        let apart = sides[..sides.len() - usize::from(at == 0)].iter().skip(at + 2);
        for &(second, other) in apart {
            ensure!(
                !meet(side, other),
                "the polygon crosses or touches itself: the sides from points {first} and {second} meet"
            );
        }
    }
    Ok(())
}

/// Which side of a line `point` is on; zero on the line.
fn turn((from, to): (Vec2, Vec2), point: Vec2) -> i32 {
    let cross = (to - from).cross(point - from);
    i32::from(cross > 0.0) - i32::from(cross < 0.0)
}

fn meet(first: (Vec2, Vec2), second: (Vec2, Vec2)) -> bool {
    let reaches = |(a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)| {
        a.x.max(b.x) >= c.x.min(d.x) && a.y.max(b.y) >= c.y.min(d.y)
    };
    let straddles = |line, (from, to)| turn(line, from) * turn(line, to) <= 0;
    reaches(first, second) && reaches(second, first) && straddles(first, second) && straddles(second, first)
}
