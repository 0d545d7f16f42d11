//! From a search to a path in the world.

use super::smooth_request::SmoothRequest;
use crate::core::{Error, Point, Pos, Result, ensure};
use crate::filter::{Filter, QueryFilter};
use crate::map::Map;
use crate::path::{Path, PathPoint, Via, WorldView};
use crate::query::{CellPath, PathInfo, Query};
use std::borrow::Cow;

impl<'a> CellPath<'a> {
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
    /// the search's filter.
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
        if let Some(off_grid) = query.placed_off_grid() {
            return self.set_off_grid(
                &off_grid.points,
                (start, goal),
                off_grid.cost,
                profile,
                off_grid.may_touch_corners,
            );
        }
        let found = query.require_cell_path()?;
        let map = map.into().ok_or_else(|| Error::InvalidArgument("a path of cells needs its map".into()))?;
        let view = map.view(profile)?;
        let mut spare = std::mem::take(&mut self.spare_filter);
        let result = query
            .filter
            .without_rules(found.frame, &view.surface, found.route.end(), &mut spare)
            .and_then(|filter| {
                self.set_on(
                    WorldView::filtered(&filter.bind(&view, profile)?)?,
                    found.points_between(start, goal),
                    filter,
                )
            });
        spare.reset(0);
        self.spare_filter = spare;
        result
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
        let (view, cells) = request.on_cells(map)?;
        if let Some(outcome) = cells.refusal {
            path.clear();
            return Ok(self.refuse(&view, outcome));
        }
        let (info, goal) = cells.judge(self.find_path_in(&view, &cells.request)?);
        let Some(found) = self.cell_path() else {
            path.clear();
            return Ok(info);
        };
        let points = found.points_between(Some(cells.start.position), goal.map(|goal| goal.position));
        let mut filter = self.filter.bind_without_influence(&view, request.profile)?;
        filter.influence = request.influence.cloned();
        path.set_smoothed(WorldView::filtered(&filter)?, request.radius, points, &self.filter)?;
        Ok(info)
    }

    /// [`Self::find_smooth_path`] with the influence, avoided cells and trial walls of a kept filter.
    pub(super) fn find_smooth_path_under(
        &mut self,
        map: &Map,
        request: SmoothRequest,
        kept: &QueryFilter,
        path: &mut Path,
    ) -> Result<PathInfo> {
        let lists =
            if kept.has_lists() { kept.fitted_to(&map.content()?.frame)? } else { Cow::Borrowed(kept) };
        let influence = kept.influence.cost()?;
        self.find_smooth_path(
            map,
            &request.under(Filter { profile: request.profile, ..lists.with(influence.as_ref()) }),
            path,
        )
    }
}
