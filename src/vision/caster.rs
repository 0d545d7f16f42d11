//! A whole field of view, or one cell of it, from the scans of its sectors.

use super::occluders::Occluders;
use super::sector::{Beam, Sector};
use super::{Eye, Radius, SightRules, flat, relief};
use crate::core::{Area, Pos, Result};
use crate::grid::Content;
use crate::memory::TryGrow;

/// The scratch of shadowcasting.
#[derive(Default)]
pub(crate) struct Caster {
    holes: Vec<Area>,
    scans: Scans,
    /// A bit for each cell of the viewer's window. All are clear between casts, so a cast's work follows what it sees.
    seen: Vec<u64>,
}

#[derive(Default)]
struct Scans {
    branches: Vec<flat::Branch>,
    rows: relief::Rows,
}

impl Scans {
    #[inline]
    fn scan(
        &mut self,
        occluders: &Occluders,
        sector: &Sector,
        rays: (Beam, &Radius),
        show: &mut impl FnMut(Pos),
    ) -> Result<i32> {
        match (occluders.is_flat(), occluders.is_bare()) {
            (true, true) => flat::scan::<true>(occluders, sector, rays, &mut self.branches, show),
            (true, false) => flat::scan::<false>(occluders, sector, rays, &mut self.branches, show),
            (false, _) => relief::scan(occluders, sector, rays, &mut self.rows, show),
        }
    }
}

impl Caster {
    /// Lists the cells that an eye sees, as runs that are one row high, in order.
    pub fn cast(
        &mut self,
        content: &Content,
        rules: &SightRules,
        eye: &Eye,
        runs: &mut Vec<Area>,
    ) -> Result<()> {
        let result = self.mark_and_list(content, rules, eye, runs);
        result.inspect_err(|_| self.seen.fill(0))
    }

    fn mark_and_list(
        &mut self,
        content: &Content,
        rules: &SightRules,
        eye: &Eye,
        runs: &mut Vec<Area>,
    ) -> Result<()> {
        let floor = find_floor(content, eye, &mut self.holes)?;
        let occluders = Occluders::new(content, rules, eye, floor, &self.holes);
        let (window, lattice) = (eye.window().intersection(floor), content.frame.lattice);
        let stride = (window.width() as usize).div_ceil(64);
        self.seen.try_resize(self.seen.len().max(stride * window.height() as usize), 0)?;

        let seen = &mut self.seen[..];
        let mut show = |pos: Pos| {
            let (x, y) = ((pos.x - window.min.x) as usize, (pos.y - window.min.y) as usize);
            seen[y * stride + x / 64] |= 1 << (x % 64);
        };
        show(eye.pos);
        let offset = |pos| lattice.centre(pos) - lattice.centre(eye.pos);
        let mut deepest = 0;
        for sector in Sector::all(lattice, eye.pos) {
            if eye.cone.is_none_or(|cone| cone.meets(offset(sector.pos(1, 0)), offset(sector.pos(1, 1)))) {
                deepest = deepest.max(self.scans.scan(
                    &occluders,
                    &sector,
                    (Beam::WHOLE, &eye.radius),
                    &mut show,
                )?);
            }
        }

        runs.clear();
        let reached = Area::cell(eye.pos).grown(deepest).intersection(window);
        let word_of = |x: i32| (x - window.min.x) as usize / 64;
        for y in reached.rows() {
            for word in word_of(reached.min.x)..word_of(reached.end.x - 1) + 1 {
                let first = Pos::new(window.min.x + 64 * word as i32, y);
                let mut bits = std::mem::take(&mut seen[(y - window.min.y) as usize * stride + word]);
                if let Some(cone) = eye.cone {
                    bits = retain(bits, |bit| cone.holds(offset(Pos::new(first.x + bit, y))));
                }
                while bits != 0 {
                    let after = bits.wrapping_add(bits & bits.wrapping_neg());
                    let (start, end) = (bits.trailing_zeros() as i32, after.trailing_zeros() as i32);
                    runs.try_push(Area::new(Pos::new(first.x + start, y), end - start, 1))?;
                    bits &= after;
                }
            }
        }
        Ok(())
    }

    /// Whether [`Self::cast`] would list a cell, for an eye with no cone. It scans only the rays that meet the cell.
    pub fn sees(&mut self, content: &Content, rules: &SightRules, eye: &Eye, target: Pos) -> Result<bool> {
        let floor = find_floor(content, eye, &mut self.holes)?;
        let occluders = Occluders::new(content, rules, eye, floor, &self.holes);
        let mut is_seen = target == eye.pos;
        for sector in Sector::all(content.frame.lattice, eye.pos) {
            if let Some((depth, column)) = sector.locate(target) {
                let mut radius = eye.radius;
                radius.depth = radius.depth.min(depth);
                let rays = (Beam::WHOLE.through(depth, column), &radius);
                self.scans.scan(&occluders, &sector, rays, &mut |pos| is_seen |= pos == target)?;
            }
        }
        Ok(is_seen)
    }
}

/// Gives the rectangle of an eye's floor, and lists the floors that are cut out of it within the eye's reach.
#[inline]
fn find_floor(content: &Content, eye: &Eye, holes: &mut Vec<Area>) -> Result<Area> {
    let floor = content.frame.floor_at(eye.pos);
    holes.clear();
    for hole in content.frame.holes(floor) {
        if !hole.area.intersection(eye.window()).is_empty() {
            holes.try_push(hole.area)?;
        }
    }
    Ok(content.frame.floors[floor as usize].area)
}

/// The set bits whose numbers pass a test.
fn retain(bits: u64, keeps: impl Fn(i32) -> bool) -> u64 {
    let (mut left, mut kept) = (bits, 0);
    while left != 0 {
        let bit = left.trailing_zeros();
        kept |= u64::from(keeps(bit as i32)) << bit;
        left &= left - 1;
    }
    kept
}
