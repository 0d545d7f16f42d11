//! The waypoints of a coarse route: the portals and links that the tree's route passes, or a cell path thinned out.

use super::context::Detail;
use super::{PathInfo, PathRequest, Query};
use crate::core::Result;
use crate::grid::{Leg, Route};
use crate::hierarchy::tree::Waypoint;
use crate::map::{Indexes, View};
use crate::memory::TryGrow;

/// The steps between the waypoints that are taken from a cell path: about a sector.
const STRIDE: i32 = 16;

impl Query {
    /// Answers a request that has no escape with the waypoints after its start. The query is left with no path.
    pub(crate) fn find_waypoints(
        &mut self,
        view: &View<Indexes>,
        request: &PathRequest,
    ) -> Result<(PathInfo, &[Waypoint])> {
        self.searches.waypoints.clear();
        let info = self.answer_in(view, request, Detail::Waypoints)?;
        if info.cost.is_finite() && self.searches.waypoints.is_empty() {
            thin_out(&self.searches.route, &mut self.searches.waypoints)?;
        }
        Ok((info, &self.searches.waypoints))
    }
}

fn thin_out(route: &Route, waypoints: &mut Vec<Waypoint>) -> Result<()> {
    let mut visit = |pos, hop| waypoints.try_push(Waypoint { pos, hop });
    // The steps since the last waypoint.
    let mut walked = 0;
    for leg in route.legs() {
        match leg {
            Leg::Walk { from, run } => {
                for steps in (STRIDE - walked..=run.steps).step_by(STRIDE as usize) {
                    visit(from.steps(run.direction, steps), None)?;
                }
                walked = (walked + run.steps) % STRIDE;
            }
            Leg::Link(hop) => {
                if std::mem::take(&mut walked) > 0 {
                    visit(hop.from, None)?;
                }
                visit(hop.to, Some(hop))?;
            }
        }
    }
    if walked > 0 { visit(route.end(), None) } else { Ok(()) }
}
