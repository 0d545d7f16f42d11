//! Requests and answers that outlive a call, in jobs, batches and the cache. Each reuses its memory.

use super::{PathInfo, PathRequest, Query, ResultFrame};
use crate::core::{Cell, Rect, Result};
use crate::filter::QueryFilter;
use crate::grid::{MoveRules, OwnedRules, Route};
use crate::influence::InfluenceCost;
use crate::memory::TryGrow;
use crate::search::{Goal, GoalSet};

/// A request with its own copy of each list.
pub(crate) struct OwnedRequest {
    /// Its lists are empty, though `goals` says whether there is one.
    bare: PathRequest<'static>,
    goals: Vec<Goal>,
    pub(super) goal_set: Option<GoalSet>,
    avoid: Vec<Cell>,
    trial_walls: Vec<Rect>,
    rules: OwnedRules,
    pub(super) influence: Option<InfluenceCost>,
}

impl Default for OwnedRequest {
    fn default() -> Self {
        let bare = PathRequest::new(Cell::default(), Cell::default());
        Self {
            bare,
            goals: Vec::new(),
            goal_set: None,
            avoid: Vec::new(),
            trial_walls: Vec::new(),
            rules: OwnedRules::default(),
            influence: None,
        }
    }
}

impl OwnedRequest {
    pub fn set(&mut self, request: &PathRequest) -> Result<()> {
        self.goals.try_assign(request.goals.unwrap_or_default())?;
        self.avoid.try_assign(request.avoid)?;
        self.trial_walls.try_assign(request.trial_walls)?;
        self.rules.set(request.rules)?;
        (self.influence, self.goal_set) = (request.influence.cloned(), request.goal_set.cloned());
        let (goals, rules) = (request.goals.map(|_| &[][..]), MoveRules::default());
        self.bare = PathRequest {
            goals,
            goal_set: None,
            avoid: &[],
            trial_walls: &[],
            influence: None,
            rules,
            ..*request
        };
        Ok(())
    }

    pub fn get(&self) -> PathRequest<'_> {
        PathRequest {
            goals: self.bare.goals.map(|_| &self.goals[..]),
            goal_set: self.goal_set.as_ref(),
            avoid: &self.avoid,
            trial_walls: &self.trial_walls,
            rules: self.rules.get(),
            influence: self.influence.as_ref(),
            ..self.bare
        }
    }
}

/// What a search left in a query.
#[derive(Default)]
pub(crate) struct Answer {
    /// `None` until it has been set.
    pub(super) info: Option<PathInfo>,
    frame: Option<ResultFrame>,
    route: Route,
    pub(super) filter: QueryFilter,
    pub(super) has_escaped: bool,
}

impl Answer {
    /// Copies the result of the search that gave `info`.
    pub fn set(&mut self, query: &Query, info: PathInfo) -> Result<()> {
        self.has_escaped = query.has_escaped;
        self.copy(Some(info), &query.frame, &query.route, &query.filter)
    }

    pub(super) fn set_from(&mut self, other: &Self) -> Result<()> {
        self.has_escaped = other.has_escaped;
        self.copy(other.info, &other.frame, &other.route, &other.filter)
    }

    fn copy(
        &mut self,
        info: Option<PathInfo>,
        frame: &Option<ResultFrame>,
        route: &Route,
        filter: &QueryFilter,
    ) -> Result<()> {
        self.info = None;
        if info.is_some_and(|info| info.cell_count > 0) {
            self.route.copy(route)?;
            self.filter.copy(filter)?;
        }
        ResultFrame::copy(&mut self.frame, frame);
        self.info = info;
        Ok(())
    }
}

impl Query {
    /// Makes an answer that has been set the last result.
    pub(crate) fn load(&mut self, answer: &Answer) -> Result<PathInfo> {
        let info = answer.info.expect("the answer has been set");
        self.forget();
        if info.cell_count > 0 {
            self.route.copy(&answer.route)?;
            self.filter.copy(&answer.filter)?;
            self.has_path = true;
        }
        ResultFrame::copy(&mut self.frame, &answer.frame);
        Ok(info)
    }
}
