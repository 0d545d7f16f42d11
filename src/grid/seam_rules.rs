//! The rules for a body that stands at a seam, whose cells may lie on several floors.
//!
//! They are those of [`Rules`](super::rules::Rules), worked out a cell at a time by following the ground from side to side.

use super::{Content, MAX_BODY_SIZE, Mover, SIDES};
use crate::core::{Direction, PackedWeight, Pos, WEIGHT_LIMIT};

impl Content {
    /// Visits the cells under a square body that stands on `pos` of a level. It gives `None` if the ground does not go on
    /// under all of the body, or as soon as `visit` does.
    #[inline]
    pub fn visit_body(&self, pos: Pos, size: u8, mut visit: impl FnMut(Pos) -> Option<()>) -> Option<()> {
        let mut row = [pos; MAX_BODY_SIZE as usize];
        self.ground(pos)?;
        for y in 0..size {
            for x in 0..usize::from(size) {
                if y > 0 {
                    row[x] = self.joined(row[x], Direction::SOUTH)?;
                }
                if x > 0 {
                    row[x] =
                        self.joined(row[x - 1], Direction::EAST).filter(|&next| y == 0 || next == row[x])?;
                }
                visit(row[x])?;
            }
        }
        Some(())
    }
}

/// The weight of a body on `pos` and a bit for each heading that its cells may take, if it fits.
pub(crate) fn body_at_seam(content: &Content, mover: &Mover, pos: Pos) -> Option<(PackedWeight, u8)> {
    let (mut max_weight, mut headings) = (PackedWeight::ZERO, u8::MAX);
    content.visit_body(pos, mover.body_size, |cell| {
        max_weight = max_weight.max(cell_weight(content, mover, cell)?);
        headings &= !content.barred.as_ref().map_or(0, |plane| plane[cell].0);
        if mover.minds_climbs() {
            headings &= climbs(content, mover, pos, cell)?;
        }
        Some(())
    })?;
    Some((max_weight, headings))
}

fn cell_weight(content: &Content, mover: &Mover, pos: Pos) -> Option<PackedWeight> {
    let weight = mover.weights[usize::from(content.terrain[pos])];
    let more = content.surcharges.as_ref().map_or(0, |plane| plane[pos].min(WEIGHT_LIMIT.into()) as u32);
    let is_free = weight.is_open() && content.blockers.as_ref().is_none_or(|plane| plane[pos] == 0);
    is_free.then(|| PackedWeight::new(weight.get() + more))
}

/// The headings whose climb a cell of the body on `stand` allows; `None` if a cliff runs from it through the body.
fn climbs(content: &Content, mover: &Mover, stand: Pos, cell: Pos) -> Option<u8> {
    let rise = |to: Pos| Some(i32::from(content.ground(to)?) - i32::from(content.ground(cell)?));
    let (stack, last) = (content.frame.stack, i32::from(mover.body_size) - 1);
    let (own, first) = (stack.fold(cell), stack.fold(stand));
    let mut headings = u8::MAX;
    for side in SIDES {
        let Some(next) = content.beside(cell, side) else { continue };
        let is_inner = side == Direction::EAST && own.x - first.x < last
            || side == Direction::SOUTH && own.y - first.y < last;
        if is_inner && !mover.can_climb(rise(next)?) && !mover.can_climb(-rise(next)?) {
            return None;
        }
        for (heading, to) in [(side, Some(next)), (side.turned(1), content.beside(next, side.turned(2)))] {
            let is_too_steep = to.and_then(rise).is_some_and(|rise| !mover.can_climb(rise));
            headings &= !(u8::from(is_too_steep) << heading.index());
        }
    }
    Some(headings)
}
