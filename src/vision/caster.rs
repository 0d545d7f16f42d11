//! A whole field of view, or one cell of it, from the scans of its sectors.

use super::flat::{Branch, FlatScan};
use super::lines::{MapRows, SectorRows};
use super::occluders::Occluders;
use super::reach::Reach;
use super::sector::{Beam, Sector};
use super::unfolding::{Unfolding, meets_seam};
use super::{Eye, SightRules, relief};
use crate::core::{Area, Pos, Result};
use crate::grid::Content;
use crate::memory::TryGrow;

/// A window of up to this many cells is checked for heights and thin walls, in case the quicker scan will do.
const MOST_SURVEYED: usize = 160 * 160;

/// The scratch of shadowcasting.
#[derive(Default)]
pub(crate) struct Caster {
    holes: Vec<Area>,
    scans: Scans,
    /// A bit for each cell of the viewer's window. All are clear between casts, so a cast's work follows what it sees.
    seen: Vec<u64>,
    unfolding: Unfolding,
}

#[derive(Default)]
struct Scans {
    reach: Reach,
    branches: Vec<Branch>,
    rows: relief::Rows,
}

impl Scans {
    /// Calls `show` with the first cell and the length of each run that some rays see. Runs may overlap, or have a
    /// length of zero or less.
    #[inline]
    fn scan(
        &mut self,
        occluders: &Occluders,
        sector: &Sector,
        beam: Beam,
        show: &mut impl FnMut(Pos, i32),
    ) -> Result<()> {
        if !occluders.is_flat() {
            relief::scan(occluders, sector, (beam, &self.reach), &mut self.rows, &mut |pos| show(pos, 1))
        } else if occluders.is_bare() {
            self.scan_flat::<true>(occluders, sector, beam, show)
        } else {
            self.scan_flat::<false>(occluders, sector, beam, show)
        }
    }

    #[inline]
    fn scan_flat<const BARE: bool>(
        &mut self,
        occluders: &Occluders,
        sector: &Sector,
        beam: Beam,
        show: &mut impl FnMut(Pos, i32),
    ) -> Result<()> {
        let Self { reach, branches, .. } = self;
        if occluders.is_hex {
            let lines = SectorRows::<BARE>(occluders, sector);
            return FlatScan { lines, reach, closes_corners: false }.across(beam, branches, show);
        }
        let lines = MapRows::<BARE> { occluders, origin: sector.pos(0, 0), signs: sector.signs() };
        let scan = FlatScan { lines, reach, closes_corners: occluders.closes_corners };
        if sector.is_along_rows() {
            scan.along(beam, branches, show)
        } else {
            scan.across(beam, branches, show)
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
        let result = if meets_seam(content, eye) {
            self.unfolded(content, eye, |caster, flat, eye| caster.mark_and_list(flat, rules, eye, runs))
                .and_then(|()| self.unfolding.fold_back(content, runs))
        } else {
            self.mark_and_list(content, rules, eye, runs)
        };
        result.inspect_err(|_| self.seen.fill(0))
    }

    /// Looks from an eye on a flat copy of the level's ground round it.
    #[inline(never)]
    fn unfolded<R>(
        &mut self,
        content: &Content,
        eye: &Eye,
        look: impl FnOnce(&mut Self, &Content, &Eye) -> Result<R>,
    ) -> Result<R> {
        let mut unfolding = std::mem::take(&mut self.unfolding);
        let result = unfolding.unfold(content, eye).and_then(|(flat, eye)| look(self, flat, &eye));
        self.unfolding = unfolding;
        result
    }

    fn mark_and_list(
        &mut self,
        content: &Content,
        rules: &SightRules,
        eye: &Eye,
        runs: &mut Vec<Area>,
    ) -> Result<()> {
        let floor = find_floor(content, eye, &mut self.holes)?;
        let (window, lattice) = (eye.window().intersection(floor), content.frame.lattice);
        let near = Some(window).filter(|window| window.len() <= MOST_SURVEYED);
        let occluders = Occluders::new(content, rules, eye, (floor, &self.holes), near);
        let stride = (window.width() as usize).div_ceil(64);
        self.seen.try_resize(self.seen.len().max(stride * window.height() as usize), 0)?;

        let (seen, mut top, mut bottom) = (&mut self.seen[..], eye.pos.y, eye.pos.y);
        let mut show = |first: Pos, length: i32| {
            if length > 0 {
                (top, bottom) = (top.min(first.y), bottom.max(first.y));
                let (x, y) = ((first.x - window.min.x) as usize, (first.y - window.min.y) as usize);
                set_bits(seen, y * stride * 64 + x, length as usize);
            }
        };
        show(eye.pos, 1);
        self.scans.reach.set(eye.radius);
        let offset = |pos| lattice.centre(pos) - lattice.centre(eye.pos);
        for sector in Sector::all(lattice, eye.pos) {
            if eye.cone.is_none_or(|cone| cone.meets(offset(sector.pos(1, 0)), offset(sector.pos(1, 1)))) {
                self.scans.scan(&occluders, &sector, Beam::WHOLE, &mut show)?;
            }
        }

        runs.clear();
        for y in top..bottom + 1 {
            for word in 0..stride {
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
        if meets_seam(content, eye) {
            let ([from, to], mut drawn) =
                ([eye.pos, target].map(|pos| content.frame.stack.fold(pos)), target);
            let is_seen = self.unfolded(content, eye, |caster, flat, eye| {
                drawn = Pos::new(eye.pos.x + to.x - from.x, eye.pos.y + to.y - from.y);
                Ok(flat.frame.all().contains(drawn) && caster.sees(flat, rules, eye, drawn)?)
            })?;
            return Ok(is_seen && self.unfolding.real(content, drawn) == target);
        }
        let floor = find_floor(content, eye, &mut self.holes)?;
        let occluders = Occluders::new(content, rules, eye, (floor, &self.holes), None);
        let mut is_seen = target == eye.pos;
        for sector in Sector::all(content.frame.lattice, eye.pos) {
            if let Some((depth, column)) = sector.locate(target) {
                self.scans.reach.set(eye.radius);
                self.scans.reach.depth = eye.radius.depth.min(depth);
                let rays = Beam::WHOLE.through(depth, column);
                self.scans.scan(&occluders, &sector, rays, &mut |first, length| {
                    is_seen |= Area::new(first, length, 1).contains(target)
                })?;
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

/// Sets at least one bit in a row.
#[inline(always)]
fn set_bits(words: &mut [u64], first: usize, count: usize) {
    let last = first + count - 1;
    let mut bits = u64::MAX << (first % 64);
    for word in &mut words[first / 64..last / 64] {
        *word |= std::mem::replace(&mut bits, u64::MAX);
    }
    words[last / 64] |= bits & u64::MAX >> (63 - last % 64);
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
