//! A caller's searches for agents: those within a radius or a box, and the nearest.

use super::level::Upright;
use super::motion::Motion;
use super::{AgentId, Crowd};
use crate::core::{Point, Point3, Result, Vec2, ensure};
use crate::memory::TryGrow;

/// Which agents to look for: those whose discs come within `radius` of a box, which may be a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AgentSearch {
    /// The floor to look on. On a level it plays no part, and the search takes in every height unless it has `centre_3d`.
    pub floor: u32,
    /// The middle of the box.
    pub centre: Point,
    /// Half its width and height.
    pub half_size: Point,
    /// It may be infinite.
    pub radius: f32,
    /// Only agents on any of these layers count; with 0, all do.
    pub layers: u32,
    /// An agent that does not count, such as the one that is looking. It may have been removed.
    pub ignored: Option<AgentId>,
    /// On a level, the middle of the box in place of `centre`. Distances are still on the ground plane.
    pub centre_3d: Option<Point3>,
    /// With `centre_3d`, an agent counts if its ground is less than this above or below; 0 means the level's agent height.
    pub half_height: f32,
}

impl AgentSearch {
    /// Any agent within a radius of a point on floor 0.
    pub fn around(centre: Point, radius: f32) -> Self {
        Self { centre, radius, ..Self::default() }
    }

    /// Any agent within a radius of a 3D point of a level that is neither over nor under it.
    pub fn around_3d(centre: Point3, radius: f32) -> Self {
        Self { centre_3d: Some(centre), radius, ..Self::default() }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let Self { centre, half_size, radius, half_height, .. } = *self;
        let centre_3d = self.centre_3d.unwrap_or_default();
        ensure!(centre_3d.is_finite(), "the centre {centre_3d} is not finite");
        ensure!(half_height >= 0.0, "the half height is {half_height}; it must be zero or more");
        ensure!(centre.is_finite(), "the centre {centre} is not finite");
        ensure!(
            half_size.x >= 0.0 && half_size.y >= 0.0 && half_size.is_finite(),
            "the half size is {half_size}; it must be finite and zero or more"
        );
        ensure!(radius >= 0.0, "the radius is {radius}; it must be zero or more");
        Ok(())
    }

    /// From the box to the agent's edge.
    fn gap(&self, motion: &Motion) -> f64 {
        let (offset, half) =
            (motion.point().position.vector() - self.centre.vector(), self.half_size.vector());
        Vec2::new((offset.x.abs() - half.x).max(0.0), (offset.y.abs() - half.y).max(0.0)).length()
            - motion.radius()
    }
}

impl Crowd {
    /// The agents that a search takes in, in the order of the arrays.
    pub fn find(&mut self, search: &AgentSearch) -> Result<impl ExactSizeIterator<Item = AgentId>> {
        let search = &self.index_for(search)?;
        let mut found = std::mem::take(&mut self.scratch.found);
        found.clear();
        self.visit(search, search.radius.into(), |motion, _| found.push(motion.index));
        found.sort_unstable();
        self.scratch.found = found;
        Ok(self.scratch.found.iter().map(|&index| self.ids[index as usize]))
    }

    /// Of the agents that a search takes in, the one whose edge is nearest; of equals, the first in the arrays.
    pub fn nearest(&mut self, search: &AgentSearch) -> Result<Option<AgentId>> {
        let search = &self.index_for(search)?;
        let (mut reach, mut best) = (4.0 * self.scratch.grid.ordinary, (f64::INFINITY, u32::MAX));
        // Once the box has as many bins as there are agents, reading them all is quicker.
        let widest = reach * (self.motions.len() as f64).sqrt();
        loop {
            reach = if reach > widest { search.radius.into() } else { reach.min(search.radius.into()) };
            self.visit(search, reach, |motion, gap| {
                best = if (gap, motion.index) < best { (gap, motion.index) } else { best }
            });
            if best.1 != u32::MAX || reach >= search.radius.into() {
                return Ok(self.ids.get(best.1 as usize).copied());
            }
            reach *= 3.0;
        }
    }

    /// Gets ready for a search, and gives that with its centre on the ground plane.
    fn index_for(&mut self, search: &AgentSearch) -> Result<AgentSearch> {
        search.check()?;
        let centre =
            search.centre_3d.map_or(Ok(search.centre), |centre| self.up().map(|up| up.split(centre).0))?;
        if !self.scratch.is_grid_current {
            self.scratch.found.clear();
            self.scratch.found.make_room(self.motions.len())?;
            self.scratch.grid.prepare(&self.motions, 0.0, self.clock.upright)?;
            self.scratch.grid.sort(&self.motions);
            self.scratch.is_grid_current = true;
        }
        Ok(AgentSearch { centre, ..*search })
    }

    fn visit(&self, search: &AgentSearch, radius: f64, mut visit: impl FnMut(&Motion, f64)) {
        let (grid, centre) = (&self.scratch.grid, search.centre.vector());
        // The margin allows for the rounding of positions as callers see them.
        let margin = radius + grid.largest + 1e-6 * (centre.x.abs() + centre.y.abs() + radius);
        let reach = search.half_size.vector() * 1.000_001 + Vec2::new(margin, margin);
        let is_at_height = |motion: &Motion| match (self.clock.upright, search.centre_3d) {
            (None, _) => motion.floor == search.floor,
            (Some(_), None) => true,
            (Some(Upright { up, agent_height }), Some(centre)) => {
                (motion.height - up.split(centre).1).abs()
                    < if search.half_height > 0.0 { search.half_height } else { agent_height }
            }
        };
        grid.within(search.floor, centre - reach, centre + reach, |run| {
            for motion in grid.order[run].iter().map(|&slot| &self.motions[slot as usize]) {
                let is_wanted =
                    is_at_height(motion) && (search.layers == 0 || motion.layers & search.layers != 0);
                if is_wanted
                    && search.gap(motion) <= radius
                    && Some(self.ids[motion.index as usize]) != search.ignored
                {
                    visit(motion, search.gap(motion));
                }
            }
        });
    }
}
