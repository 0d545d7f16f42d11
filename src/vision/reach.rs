//! How far each line of a sector reaches within a radius, with the near lines' answers kept from scan to scan.

use super::Radius;

const KEPT_LINES: usize = 64;

pub(super) struct Reach {
    /// The greatest depth to scan: the radius's, or less.
    pub depth: i32,
    radius: Radius,
    near: [i32; KEPT_LINES],
}

impl Default for Reach {
    fn default() -> Self {
        Self { depth: 0, radius: Radius::default(), near: [0; KEPT_LINES] }
    }
}

impl Reach {
    #[inline]
    pub fn set(&mut self, radius: Radius) {
        self.depth = radius.depth;
        if self.radius != radius {
            self.radius = radius;
            (0..radius.depth + 1).zip(&mut self.near).for_each(|(line, reach)| *reach = radius.reach(line));
        }
    }

    /// [`Radius::reach`].
    #[inline(always)]
    pub fn of(&self, line: i32) -> i32 {
        self.near.get(line as usize).copied().unwrap_or_else(|| self.radius.reach(line))
    }
}
