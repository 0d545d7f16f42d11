//! From a search to a path in the world.

use crate::core::{Cell, Error, Point, Pos, Result, ensure};
use crate::influence::InfluenceCost;
use crate::map::{Map, Mode};
use crate::path::{Path, PathPoint, Via, WorldView};
use crate::query::{Found, Outcome, PathInfo, PathRequest, Query};

/// A request for a smooth path between two world positions. Start from [`SmoothRequest::new`].
#[derive(Clone, Copy, Debug)]
pub struct SmoothRequest<'a> {
    /// Where the body's centre is.
    pub start: PathPoint,
    /// Where it should be.
    pub goal: PathPoint,
    /// How to search.
    pub mode: Mode,
    /// The number of the mover's profile.
    pub profile: u32,
    /// As for [`Path::smooth`].
    pub radius: f32,
    /// Leads as near as it can to a goal that is sealed off, in a wall or off its floor.
    pub partial: bool,
    /// An extra cost for the cells, for both the search and the smoothing. The path keeps it.
    pub influence: Option<&'a InfluenceCost>,
}

impl SmoothRequest<'_> {
    /// A fast path for profile 0, with no radius. A bare [`Point`] is on floor 0.
    pub fn new(start: impl Into<PathPoint>, goal: impl Into<PathPoint>) -> Self {
        Self {
            start: start.into(),
            goal: goal.into(),
            mode: Mode::Fast,
            profile: 0,
            radius: 0.0,
            partial: false,
            influence: None,
        }
    }
}

impl<'a> Found<'a> {
    /// The turning points in the world, with links marked.
    pub fn points(self) -> impl Iterator<Item = PathPoint> + 'a {
        let (mut links, mut before) = (self.links().peekable(), None);
        self.turns().map(move |pos| {
            let cell = self.frame.cell(pos);
            let link = links.next_if(|link| Some(link.from) == before && link.to == cell);
            before = Some(cell);
            PathPoint {
                position: self.frame.world_centre(pos, self.body_size),
                floor: self.frame.floor_at(pos),
                via: link.map_or(Via::Walk, |link| Via::Link(link.user_id)),
            }
        })
    }

    /// [`Self::points`] between exact ends, each on the floor of the route's own end.
    fn points_between(
        self,
        start: Option<Point>,
        goal: Option<Point>,
    ) -> impl Iterator<Item = PathPoint> + 'a {
        let beside =
            |pos: Pos, end: Option<Point>| end.map(|end| PathPoint::new(self.frame.floor_at(pos), end));
        let (start, goal) = (beside(self.route.start(), start), beside(self.route.end(), goal));
        let is_direct = self.route.cell_count() == 1 && start.is_some() && goal.is_some();
        start.into_iter().chain(self.points().filter(move |_| !is_direct)).chain(goal)
    }
}

impl Path {
    /// Makes this the turning points of a query's last path, which was found on `map` for `profile`. If `start`
    /// or `goal` is given, the path begins or ends exactly there, on the floor of the query's own end. It keeps
    /// the search's [influence](Self::set_influence).
    ///
    /// A path that was found on a graph or mesh keeps its own cost, and `map` may be `None`.
    pub fn set_from_query<'a>(
        &mut self,
        query: &Query,
        map: impl Into<Option<&'a Map>>,
        profile: u32,
        start: Option<Point>,
        goal: Option<Point>,
    ) -> Result<()> {
        for (name, end) in [("start", start.unwrap_or_default()), ("goal", goal.unwrap_or_default())] {
            ensure!(end.is_finite(), "the {name} {end} is not finite");
        }
        if let Some(trail) = query.placed_trail() {
            return self.set_off_grid(
                &trail.points,
                (start, goal),
                trail.cost,
                profile,
                trail.may_touch_corners,
            );
        }
        let points = query.require_found()?.points_between(start, goal);
        let map = map.into().ok_or_else(|| Error::InvalidArgument("a path of cells needs its map".into()))?;
        self.set_on(WorldView::new(&map.view(profile)?, profile).under(query.influence.as_ref())?, points)?;
        self.set_influence(query.influence.clone());
        Ok(())
    }
}

impl Query {
    /// Searches between two world positions and makes `path` the smoothed result, or empty if there is none.
    /// The answer describes the path of cells, which the query keeps.
    pub fn find_smooth_path(
        &mut self,
        map: &Map,
        request: &SmoothRequest,
        path: &mut Path,
    ) -> Result<PathInfo> {
        let SmoothRequest { start, goal, mode, profile, radius, partial, influence } = *request;
        let anywhere = Cell::default();
        let cells = PathRequest { mode, profile, partial, influence, ..PathRequest::new(anywhere, anywhere) };
        let view = map.indexed(profile, cells.needs())?;
        let world = WorldView::new(&view, profile).under(influence)?;
        world.reach(start.floor, radius)?;
        let (first, exact) = (world.cell(start, "the start")?, world.cell(goal, "the goal"));
        let last = match &exact {
            Err(_) if partial => nearest_on_floor(world, goal)?,
            _ => exact.clone()?,
        };
        let cells = PathRequest { start: world.frame.cell(first), goal: world.frame.cell(last), ..cells };
        let mut info = self.find_path_in(&view, &cells)?;
        if exact.is_err() && info.outcome == Outcome::Found {
            info.outcome = Outcome::Partial;
        }
        let goal = (info.outcome == Outcome::Found).then_some(goal.position);
        match self.found() {
            Some(found) => {
                path.set_smoothed(world, radius, found.points_between(Some(start.position), goal))?;
                path.set_influence(influence.cloned());
            }
            None => path.clear(),
        }
        Ok(info)
    }
}

/// The cell of a floor's rectangle that is nearest to a point.
fn nearest_on_floor(world: WorldView, point: PathPoint) -> Result<Pos> {
    let area = world.frame.floor(point.floor)?.area;
    let Pos { x, y } = world.surface.lattice.cell_at(world.grid_point(point)?);
    Ok(Pos::new(x.clamp(area.min.x, area.end.x - 1), y.clamp(area.min.y, area.end.y - 1)))
}
