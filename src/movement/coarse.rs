//! Coarse routes: the portals and links that a search passes, without the steps between them.

use super::smooth_request::SmoothRequest;
use crate::core::Result;
use crate::hierarchy::tree::Waypoint;
use crate::map::Map;
use crate::path::{Path, PathPoint, Via};
use crate::query::{Outcome, PathInfo, PooledQuery, Query};

impl Query {
    /// Searches as [`Self::find_smooth_path`] does, and makes `path` the coarse route, or empty if there is none.
    ///
    /// Its stretches are [`Via::Unrefined`], for a [`Follower`](crate::Follower) to work out as it nears them. Its
    /// cost is an upper bound on that of the search's path. The query is left with no path.
    pub fn find_coarse_path(
        &mut self,
        map: &Map,
        request: &SmoothRequest,
        path: &mut Path,
    ) -> Result<PathInfo> {
        let (view, cells) = request.on_cells(map)?;
        if let Some(outcome) = cells.refusal {
            path.clear();
            return Ok(self.refuse(&view, outcome));
        }
        let (info, waypoints) = self.find_waypoints(&view, &cells.request)?;
        let (info, exact_goal) = cells.judge(info);
        if !matches!(info.outcome, Outcome::Found | Outcome::Partial) {
            path.clear();
            return Ok(info);
        }
        let (world, start) = (request.world(&view), PathPoint::new(cells.start.floor, cells.start.position));
        let link_to = |waypoint: &Waypoint| waypoint.hop.filter(|hop| hop.is_link);
        let link_entrance = waypoints.first().and_then(link_to).map(|hop| world.centre(hop.from));
        // The exact goal takes the place of its cell's centre, unless a link comes out there.
        let is_replaced =
            exact_goal.is_some() && waypoints.last().is_some_and(|last| link_to(last).is_none());
        let centres =
            waypoints[..waypoints.len() - usize::from(is_replaced)].iter().map(|waypoint| PathPoint {
                via: link_to(waypoint).map_or(Via::Unrefined, |hop| Via::Link(hop.user_id)),
                ..world.centre(waypoint.pos)
            });
        let via = if is_replaced { Via::Unrefined } else { Via::Walk };
        let goal = exact_goal.map(|goal| PathPoint { via, ..goal });
        path.set_draft([start].into_iter().chain(link_entrance).chain(centres).chain(goal))?;
        path.publish_found(world, info.cost, request.radius, &self.filter)?;
        Ok(info)
    }
}

impl Path {
    /// [`Query::find_coarse_path`] with no query, from a fast search between two points. It says whether there is a
    /// route.
    pub fn find_coarse(
        &mut self,
        map: &Map,
        profile: u32,
        radius: f32,
        start: PathPoint,
        goal: PathPoint,
    ) -> Result<bool> {
        self.find_coarse_for(map, &SmoothRequest { profile, radius, ..SmoothRequest::new(start, goal) })
    }

    pub(crate) fn find_coarse_for(&mut self, map: &Map, request: &SmoothRequest) -> Result<bool> {
        let mut query = PooledQuery::take();
        let info = query.0.find_coarse_path(map, request, self);
        query.give_back();
        info.map(|info| info.cost.is_finite())
    }
}
