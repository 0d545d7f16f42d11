//! A request between world positions, and the request between cells that it comes to.

use crate::analysis::locate;
use crate::core::{Cell, Point3, Pos, Rect, Result, ensure};
use crate::filter::Filter;
use crate::influence::InfluenceCost;
use crate::map::{Indexes, Map, Mode, View};
use crate::path::{PathPoint, WorldView};
use crate::query::{Outcome, PathInfo, PathRequest};
use crate::search::{Goal, GoalSet};

/// A request for a path between world positions. Start from [`SmoothRequest::new`] and change what differs.
///
/// The path keeps the request's filter: its profile, influence, avoided cells and trial walls.
#[derive(Clone, Copy, Debug)]
pub struct SmoothRequest<'a> {
    /// Where the body's centre is.
    pub start: PathPoint,
    /// Where it should be, unless there are `goals`.
    pub goal: PathPoint,
    /// On a level, the start and the goal in three dimensions, in place of `start` and `goal`. Each is moved to where the
    /// body [stands](Map::locate).
    pub ends_3d: Option<[Point3; 2]>,
    /// How far those may be moved; `None` for the height of the level's agent.
    pub snap_distance: Option<f32>,
    /// As for [`PathRequest::goals`]. The path ends with the body centred on the cell that is reached.
    pub goals: Option<&'a [Goal]>,
    /// As for [`PathRequest::goal_set`].
    pub goal_set: Option<&'a GoalSet>,
    /// How to search.
    pub mode: Mode,
    /// The number of the mover's profile.
    pub profile: u32,
    /// As for [`Path::smooth`](crate::Path::smooth).
    pub radius: f32,
    /// Leads as near as it can to a goal that is sealed off, in a wall or off its floor.
    pub partial: bool,
    /// An extra cost for the cells.
    pub influence: Option<&'a InfluenceCost>,
    /// As for [`PathRequest::avoid`].
    pub avoid: &'a [Cell],
    /// As for [`PathRequest::trial_walls`].
    pub trial_walls: &'a [Rect],
    /// The most that the path of cells may cost.
    pub ceiling: f64,
}

/// The search behind a [`SmoothRequest`].
pub(super) struct CellSearch<'a> {
    pub request: PathRequest<'a>,
    pub start: PathPoint,
    /// The outcome, if an end has no ground near it.
    pub refusal: Option<Outcome>,
    /// Where a path that is found ends exactly; `None` for a goal set.
    exact_goal: Option<PathPoint>,
    /// Whether the goal is off its floor, and the nearest cell stands in for it.
    is_goal_off_floor: bool,
}

impl<'a> SmoothRequest<'a> {
    /// A fast path for profile 0, with no radius and no limits. A bare [`Point`](crate::Point) is on floor 0.
    pub fn new(start: impl Into<PathPoint>, goal: impl Into<PathPoint>) -> Self {
        Self {
            start: start.into(),
            goal: goal.into(),
            ends_3d: None,
            snap_distance: None,
            goals: None,
            goal_set: None,
            mode: Mode::Fast,
            profile: 0,
            radius: 0.0,
            partial: false,
            influence: None,
            avoid: &[],
            trial_walls: &[],
            ceiling: f64::INFINITY,
        }
    }

    /// [`Self::new`] between two 3D points of a level.
    pub fn between(start: Point3, goal: Point3) -> Self {
        Self { ends_3d: Some([start, goal]), ..Self::new(PathPoint::default(), PathPoint::default()) }
    }

    pub(crate) fn under(self, Filter { profile, influence, avoid, trial_walls }: Filter<'a>) -> Self {
        Self { profile, influence, avoid, trial_walls, ..self }
    }

    pub(super) fn world<'v>(&self, view: &'v View<Indexes>) -> WorldView<'v> {
        WorldView::new(view, self.profile)
    }

    /// Checks the request on the map's current version, and gives that with the search to make on it.
    pub(super) fn on_cells(&self, map: &Map) -> Result<(View<Indexes>, CellSearch<'a>)> {
        let Self {
            mut start,
            mut goal,
            ends_3d,
            snap_distance,
            goals,
            goal_set,
            mode,
            profile,
            radius,
            partial,
            influence,
            avoid,
            trial_walls,
            ceiling,
        } = *self;
        let unplaced = PathRequest {
            goals,
            goal_set,
            mode,
            partial,
            ceiling,
            ..PathRequest::new(Cell::default(), Cell::default())
        };
        let unplaced = unplaced.under(Filter { profile, influence, avoid, trial_walls });
        let view = map.indexed(profile, unplaced.needs())?;
        let (world, has_goal, mut is_goal_far) =
            (self.world(&view), goals.is_none() && goal_set.is_none(), false);
        if let Some([from, to]) = ends_3d {
            let snap = snap_distance.unwrap_or(world.frame.require_level()?.settings.agent_height);
            ensure!(snap >= 0.0, "snap_distance is {snap}; it must be zero or more");
            ensure!(from.is_finite() && to.is_finite(), "the start {from} or the goal {to} is not finite");
            let place = |point, snap| {
                locate(&view.content, &view.surface, point, snap)
                    .map(|found| PathPoint::new(found.floor, found.position))
            };
            let (first, near) = (place(from, snap), has_goal.then(|| place(to, snap)).flatten());
            let last =
                near.or_else(|| if has_goal { partial.then(|| place(to, f32::INFINITY))? } else { first });
            let Some(ends) = first.zip(last) else {
                world.reach(0, radius)?;
                let refusal =
                    Some(if first.is_none() { Outcome::StartBlocked } else { Outcome::GoalBlocked });
                return Ok((
                    view,
                    CellSearch {
                        request: unplaced,
                        start,
                        refusal,
                        exact_goal: None,
                        is_goal_off_floor: false,
                    },
                ));
            };
            ((start, goal), is_goal_far) = (ends, has_goal && near.is_none());
        }
        world.reach(start.floor, radius)?;
        let first = world.cell(start, "the start")?;
        let exact_goal = has_goal.then_some(goal);
        let (last, is_goal_off_floor) =
            match exact_goal.map_or(Ok(first), |goal| world.cell(goal, "the goal")) {
                Err(_) if partial => (nearest_on_floor(world, goal)?, true),
                last => (last?, is_goal_far),
            };
        let request =
            PathRequest { start: world.frame.cell(first), goal: world.frame.cell(last), ..unplaced };
        Ok((view, CellSearch { request, start, refusal: None, exact_goal, is_goal_off_floor }))
    }
}

impl CellSearch<'_> {
    /// The answer to the smooth request, and the exact point at which its path ends if that is no cell's centre.
    pub fn judge(&self, info: PathInfo) -> (PathInfo, Option<PathPoint>) {
        match info.outcome {
            Outcome::Found if self.is_goal_off_floor => {
                (PathInfo { outcome: Outcome::Partial, ..info }, None)
            }
            // A wide body may have arrived by covering the goal.
            Outcome::Found => (info, self.exact_goal.filter(|_| info.end == self.request.goal)),
            _ => (info, None),
        }
    }
}

/// The cell of a floor's rectangle that is nearest to a point.
fn nearest_on_floor(world: WorldView, point: PathPoint) -> Result<Pos> {
    let area = world.frame.floor(point.floor)?.area;
    let Pos { x, y } = world.frame.lattice.cell_at(world.grid_point(point)?);
    Ok(Pos::new(x.clamp(area.min.x, area.end.x - 1), y.clamp(area.min.y, area.end.y - 1)))
}
