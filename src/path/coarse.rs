//! The coarse route: the portals and links that a fast search passes, without the steps between them.

use super::{Path, PathPoint, Via, WorldView, push_distinct};
use crate::core::{Cost, Pos, Result};
use crate::grid::{Leg, Route, Surface};
use crate::hierarchy::regions::Reach;
use crate::hierarchy::tree::{TreeSearch, Waypoint};
use crate::hierarchy::{Regions, Tree};
use crate::map::Map;
use crate::memory::TryGrow;
use crate::search::{BestFirst, GoalHeuristic, Scope};

/// The steps between the waypoints that are taken from an exact route: about a sector.
const STRIDE: i32 = 16;

/// Scratch for finding the waypoints of a coarse route.
#[derive(Default)]
pub(super) struct Planner {
    waypoints: Vec<Waypoint>,
    tree: TreeSearch,
    reach: Reach,
    exact: BestFirst,
    route: Route,
}

impl Planner {
    fn by_tree(&mut self, surface: &Surface, tree: &Tree, start: Pos, goal: Pos) -> Result<Option<Cost>> {
        let cost = self.tree.plan(surface, tree, start, &[goal])?;
        self.tree.waypoints(surface, tree, &mut self.waypoints).map(|()| cost)
    }

    /// For a map whose links the tree leaves out: thins an exact route.
    fn by_search(
        &mut self,
        surface: &Surface,
        regions: &Regions,
        start: Pos,
        goal: Pos,
    ) -> Result<Option<Cost>> {
        regions.reach_from(surface, start, &mut self.reach)?;
        if !regions.reaches(&self.reach, goal) {
            return Ok(None);
        }
        let scope = Scope { heuristic: GoalHeuristic::toward(surface, &[goal]), ..Scope::new(surface) };
        self.exact.begin(&scope, &[(start, Cost::ZERO)])?;
        let Some((_, cost)) = self.exact.run(&scope, |pos, _| Ok(pos == goal))? else { return Ok(None) };
        self.exact.trace(goal, &mut self.route)?;
        self.waypoints.clear();
        // The steps since the last waypoint.
        let mut walked = 0;
        for leg in self.route.legs() {
            let mut visit = |pos, hop| self.waypoints.try_push(Waypoint { pos, hop });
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
        if walked > 0 {
            self.waypoints.try_push(Waypoint { pos: goal, hop: None })?;
        }
        Ok(Some(cost))
    }
}

impl Path {
    /// Makes this the coarse route between two points, and says whether there is one. If not, the path is empty.
    ///
    /// Its stretches are [`Via::Unrefined`], for a [`Follower`](crate::Follower) to work out with `radius` as it
    /// nears them. Its cost is an upper bound on that of the fast search's path.
    pub fn find_coarse(
        &mut self,
        map: &Map,
        profile: u32,
        radius: f32,
        start: PathPoint,
        goal: PathPoint,
    ) -> Result<bool> {
        let view = map.tree(profile)?;
        if view.index.holds_links() {
            let world = WorldView::new(&view, profile);
            return self.set_coarse(world, radius, [start, goal], |planner, first, last| {
                planner.by_tree(world.surface, &view.index, first, last)
            });
        }
        let view = map.regions(profile)?;
        let world = WorldView::new(&view, profile);
        self.set_coarse(world, radius, [start, goal], |planner, first, last| {
            planner.by_search(world.surface, &view.index, first, last)
        })
    }

    /// Makes this the route that `plan` finds between two open cells.
    fn set_coarse(
        &mut self,
        world: WorldView,
        radius: f32,
        [start, goal]: [PathPoint; 2],
        plan: impl FnOnce(&mut Planner, Pos, Pos) -> Result<Option<Cost>>,
    ) -> Result<bool> {
        let (first, last) = (world.cell(start, "the start")?, world.cell(goal, "the goal")?);
        world.reach(start.floor, radius)?;
        let planner = &mut **self.planner.get_or_insert_default();
        let is_open = world.surface.is_open(first) && world.surface.is_open(last);
        let Some(cost) = (if is_open { plan(planner, first, last)? } else { None }) else {
            self.clear();
            return Ok(false);
        };
        let waypoints = &planner.waypoints;
        let draft = &mut self.draft;
        draft.clear();
        push_distinct(draft, PathPoint::new(start.floor, start.position))?;
        if waypoints.first().is_some_and(|waypoint| waypoint.hop.is_some()) {
            push_distinct(draft, world.centre(first))?;
        }
        for waypoint in waypoints {
            let via = waypoint.hop.map_or(Via::Unrefined, |hop| Via::Link(hop.user_id));
            push_distinct(draft, PathPoint { via, ..world.centre(waypoint.pos) })?;
        }
        let via = draft.pop_if(|centre| centre.via == Via::Unrefined).map_or(Via::Walk, |centre| centre.via);
        push_distinct(draft, PathPoint { via, ..goal })?;
        self.publish(cost.in_cells(), world.profile, radius);
        self.renew(world.cuts_corners(), false);
        Ok(true)
    }
}
