//! What a caller asks of a path query, and what it is told.

use super::goals::GoalLists;
use crate::core::{Cell, Cost, Rect, Result, ensure};
use crate::filter::Filter;
use crate::grid::{Frame, MoveRules};
use crate::influence::InfluenceCost;
use crate::map::Mode;
use crate::search::classic::{Algorithm, Search};
use crate::search::{Goal, GoalSet, TieBreak};

/// A question about a path. Start from [`PathRequest::new`] and change what differs.
///
/// `profile`, `avoid`, `trial_walls` and `influence` are its filter, which a [`Path`](crate::Path) that is made from
/// the answer keeps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathRequest<'a> {
    /// Where the mover stands.
    pub start: Cell,
    /// Where it should stand, unless there are `goals`.
    pub goal: Cell,
    /// Places of which the cheapest to reach will do. An empty list is a blocked goal.
    pub goals: Option<&'a [Goal]>,
    /// The same for goals that are kept, in place of `goals`. The answer's `goal_index` is then an id.
    pub goal_set: Option<&'a GoalSet>,
    /// How to search.
    pub mode: Mode,
    /// The number of the mover's profile.
    pub profile: u32,
    /// Cells that the body must not cover, such as those of other units. They do not block a diagonal step
    /// past them unless `rules` says so, and those under the body at the start are ignored.
    pub avoid: &'a [Cell],
    /// Rectangles inside the map that are walls for this request alone. It is then answered optimally, and
    /// allocates.
    pub trial_walls: &'a [Rect],
    /// An extra cost for the cells, such as danger. The request is then answered optimally.
    pub influence: Option<&'a InfluenceCost>,
    /// Zones of control, cells that can only be passed, and whether avoided cells block corners.
    pub rules: MoveRules<'a>,
    /// The most that the path may cost.
    pub ceiling: f64,
    /// If no goal can be reached, go to the reachable cell that is nearest to one in a straight line.
    pub partial: bool,
    /// If the body does not fit on the start, first walk out of what it stands in, to a nearest cell where it does.
    pub escape: bool,
    /// A classic search in place of the mode's own, and whether to list what is visited. The default algorithm
    /// takes no work limit, and lists its cells only in optimal mode.
    pub search: Search,
    /// Which of the paths of equal cost to give.
    pub tie_break: TieBreak,
}

impl<'a> PathRequest<'a> {
    /// A fast path from `start` to `goal` for profile 0, with no limits.
    pub fn new(start: Cell, goal: Cell) -> Self {
        Self {
            start,
            goal,
            goals: None,
            goal_set: None,
            mode: Mode::Fast,
            profile: 0,
            avoid: &[],
            trial_walls: &[],
            influence: None,
            rules: MoveRules::default(),
            ceiling: f64::INFINITY,
            partial: false,
            escape: false,
            search: Search::default(),
            tie_break: TieBreak::Default,
        }
    }

    /// The same to whichever of `goals` is cheapest to reach.
    pub fn to_any(start: Cell, goals: &'a [Goal]) -> Self {
        Self { goals: Some(goals), ..Self::new(start, start) }
    }

    /// The same to whichever goal of a set is cheapest to reach.
    pub fn to_set(start: Cell, goal_set: &'a GoalSet) -> Self {
        Self { goal_set: Some(goal_set), ..Self::new(start, start) }
    }

    #[inline]
    pub(crate) fn filter(&self) -> Filter<'a> {
        let Self { profile, influence, avoid, trial_walls, .. } = *self;
        Filter { profile, influence, avoid, trial_walls }
    }

    #[inline]
    pub(crate) fn under(self, Filter { profile, influence, avoid, trial_walls }: Filter<'a>) -> Self {
        Self { profile, influence, avoid, trial_walls, ..self }
    }

    /// Refuses now whatever a job's search on this map would.
    pub(crate) fn check(&self, frame: &Frame) -> Result<()> {
        self.check_kept_search()?;
        Cost::ceiling(self.ceiling, "the ceiling")?;
        GoalLists::default().check(frame, self, frame.pos(self.start, "the start")?)?;
        self.rules.check(frame)?;
        self.filter().check(frame)
    }

    /// Refuses a choice of search that is at odds with itself or with the rest of the request.
    #[inline]
    pub(super) fn check_search(&self) -> Result<()> {
        let search = &self.search;
        search.check(self.ceiling)?;
        if search.algorithm == Algorithm::Default {
            ensure!(search.work_limit.is_none(), "on a map, a work limit needs a choice of algorithm");
            ensure!(
                !search.record_visited || self.mode == Mode::Optimal,
                "fast mode visits no cells to list; choose optimal mode or an algorithm"
            );
        } else {
            ensure!(self.tie_break != TieBreak::FewestTurns, "the fewest turns need the default algorithm");
        }
        Ok(())
    }

    /// [`Self::check_search`] for an answer that is kept, which has no list of what was visited.
    pub(super) fn check_kept_search(&self) -> Result<()> {
        ensure!(!self.search.record_visited, "a batch or a job cannot list the cells that it visits");
        self.check_search()
    }
}

/// How a search ended. Each of these is an answer, not an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// There is a path to a goal.
    Found,
    /// No goal can be reached; the path leads as near as it can.
    Partial,
    /// No goal can be reached.
    Unreachable,
    /// The body does not fit on the start.
    StartBlocked,
    /// The body fits on no cell of any goal, or may stop on none.
    GoalBlocked,
    /// No path is within the request's ceiling. A costlier one may exist.
    OverCeiling,
    /// The search used up its work limit. A path may exist.
    OverLimit,
}

/// The answer to a [`PathRequest`]. Without a path, the cost is infinite and the counts are zero.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathInfo {
    /// How the search ended.
    pub outcome: Outcome,
    /// The cost of the path, in cells.
    pub cost: f64,
    /// The number of its cells, both ends included.
    pub cell_count: usize,
    /// The number of its turning points, both ends included.
    pub turning_point_count: usize,
    /// The number of links that it takes.
    pub link_count: usize,
    /// The cell where it ends; the start if there is no path.
    pub end: Cell,
    /// Which of the request's goals it reached, or leads toward.
    pub goal_index: usize,
    /// The revision of the map that was searched.
    pub revision: u64,
    /// The cells that exact searches expanded. Work is no part of the answer: lockstep must not use it.
    pub expanded: u64,
    /// The work done in the sector tree's tables.
    pub tree_work: u64,
}

/// A link that a path takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PathLink {
    /// The place of `from` among the path's cells; `to` is the next.
    pub index: usize,
    /// Where the path enters the link.
    pub from: Cell,
    /// Where it comes out.
    pub to: Cell,
    /// The floor of `to`.
    pub to_floor: u32,
    /// The link's [`user_id`](crate::Link::user_id).
    pub user_id: u64,
}
