//! Requests and answers that are kept beyond a call, by jobs, batches and the cache. Each reuses its memory.

use super::{Origin, PathInfo, PathRequest, Query};
use crate::core::{Cell, Cost, Rect, Result};
use crate::grid::{Content, Route};
use crate::influence::InfluenceCost;
use crate::memory::TryGrow;
use crate::search::Goal;

/// A request with its own copy of each list.
pub(crate) struct Question {
    /// Its lists are empty, though `goals` says whether there is one.
    bare: PathRequest<'static>,
    goals: Vec<Goal>,
    avoid: Vec<Cell>,
    trial_walls: Vec<Rect>,
    influence: Option<InfluenceCost>,
}

impl Default for Question {
    fn default() -> Self {
        let bare = PathRequest::new(Cell::default(), Cell::default());
        Self { bare, goals: Vec::new(), avoid: Vec::new(), trial_walls: Vec::new(), influence: None }
    }
}

impl Question {
    pub fn set(&mut self, request: &PathRequest) -> Result<()> {
        copy(&mut self.goals, request.goals.unwrap_or_default())?;
        copy(&mut self.avoid, request.avoid)?;
        copy(&mut self.trial_walls, request.trial_walls)?;
        self.influence = request.influence.cloned();
        let PathRequest { start, goal, goals, mode, profile, ceiling, partial, escape, search, .. } =
            *request;
        let (goals, avoid, trial_walls, influence) = (goals.map(|_| &[][..]), &[][..], &[][..], None);
        self.bare = PathRequest {
            start,
            goal,
            goals,
            mode,
            profile,
            avoid,
            trial_walls,
            influence,
            ceiling,
            partial,
            escape,
            search,
        };
        Ok(())
    }

    pub fn request(&self) -> PathRequest<'_> {
        PathRequest {
            goals: self.bare.goals.map(|_| &self.goals[..]),
            avoid: &self.avoid,
            trial_walls: &self.trial_walls,
            influence: self.influence.as_ref(),
            ..self.bare
        }
    }

    /// Lets go of the influence, so that its layer can use the memory again.
    pub(super) fn release(&mut self) {
        self.influence = None;
    }
}

fn copy<T: Copy>(list: &mut Vec<T>, items: &[T]) -> Result<()> {
    list.clear();
    list.make_room(items.len())?;
    list.extend_from_slice(items);
    Ok(())
}

impl PathRequest<'_> {
    /// Refuses now whatever a search of this content would.
    pub(crate) fn check(&self, content: &Content) -> Result<()> {
        let frame = &content.frame;
        self.check_kept_search()?;
        Cost::ceiling(self.ceiling, "the ceiling")?;
        frame.pos(self.start, "the start")?;
        match self.goals {
            Some(goals) => goals.iter().try_for_each(|goal| goal.goal_area(frame).map(drop))?,
            None => drop(frame.pos(self.goal, "the goal")?),
        }
        self.avoid.iter().try_for_each(|&cell| frame.pos(cell, "the cell to avoid").map(drop))?;
        self.trial_walls.iter().try_for_each(|&wall| frame.area(wall).map(drop))?;
        self.influence.map_or(Ok(()), |cost| cost.weights(frame).map(drop))
    }
}

/// What a search left in a query.
#[derive(Default)]
pub(crate) struct Answer {
    /// `None` until it has been set.
    pub(super) info: Option<PathInfo>,
    origin: Option<Origin>,
    route: Route,
    influence: Option<InfluenceCost>,
}

impl Answer {
    /// Copies the result of the search that gave `info`.
    pub fn set(&mut self, query: &Query, info: PathInfo) -> Result<()> {
        self.influence.clone_from(&query.influence);
        self.copy(Some(info), &query.origin, &query.route)
    }

    pub(super) fn set_from(&mut self, other: &Self) -> Result<()> {
        self.influence.clone_from(&other.influence);
        self.copy(other.info, &other.origin, &other.route)
    }

    fn copy(&mut self, info: Option<PathInfo>, origin: &Option<Origin>, route: &Route) -> Result<()> {
        self.info = None;
        if info.is_some_and(|info| info.cell_count > 0) {
            self.route.restart(route.start());
            self.route.append(route)?;
        }
        Origin::copy(&mut self.origin, origin);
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
            self.route.restart(answer.route.start());
            self.route.append(&answer.route)?;
            self.has_path = true;
        }
        Origin::copy(&mut self.origin, &answer.origin);
        self.influence.clone_from(&answer.influence);
        Ok(info)
    }
}
