//! The classic searches on a map, and the list of what a search visited.
//!
//! A chosen search takes the place of optimal mode's, so goals, escapes and partial paths work as they do there.

use super::job::Job;
use super::solver::{Solver, Verdict};
use super::{PathRequest, Query};
use crate::core::{Cell, Cost, Error, Pos, Result, ensure};
use crate::map::Mode;
use crate::memory::TryGrow;
use crate::search::classic::{Algorithm, Classic, Ending, GridSpace, Search, UNREACHED};

/// The classic searches' scratch, and what the last request asked of them.
#[derive(Default)]
pub(super) struct Searcher {
    pub scratch: Classic,
    chosen: Search,
    may_be_partial: bool,
    pub met_limit: bool,
    lists_cells: bool,
    lists_nodes: bool,
    cells: Vec<Pos>,
}

impl Searcher {
    /// Drops the last list.
    #[inline]
    pub fn forget(&mut self) {
        (self.lists_cells, self.lists_nodes) = (false, false);
    }

    #[inline]
    pub fn begin_on_map(&mut self, request: &PathRequest) {
        (self.chosen, self.may_be_partial) = (request.search, request.partial);
        (self.lists_cells, self.met_limit) = (request.search.record_visited, false);
        self.scratch.work.begin(&request.search);
        self.cells.clear();
    }

    pub fn begin_on_graph(&mut self, search: &Search) -> &mut Classic {
        self.lists_nodes = search.record_visited;
        self.scratch.work.begin(search);
        &mut self.scratch
    }

    /// Whether a classic search must answer in place of the mode's own.
    #[inline]
    pub fn is_chosen(&self) -> bool {
        self.chosen.algorithm != Algorithm::Default
    }

    /// Lists cells that optimal mode's own searches visit, if that was asked for.
    #[inline]
    pub fn note(&mut self, cells: impl IntoIterator<Item = Pos>) -> Result<()> {
        if !self.lists_cells || self.is_chosen() {
            return Ok(());
        }
        cells.into_iter().try_for_each(|pos| self.cells.try_push(pos))
    }
}

impl Solver {
    /// As [`Self::exact`], by the chosen search.
    pub(super) async fn by_choice(&mut self, job: &Job<'_>, start: Pos, ceiling: Cost) -> Result<Verdict> {
        let Searcher { scratch, chosen, met_limit, cells, .. } = &mut self.classic;
        let search = *chosen;
        let is_avoided = |pos| self.avoided.has(pos);
        let space = GridSpace::new(job.surface, job.extra, start, &self.goals, is_avoided, search.heuristic);
        let before = scratch.work.expanded;
        let ending =
            scratch.run(&space, &search, if job.ceiling < Cost::INFINITE { ceiling.0 } else { UNREACHED })?;
        self.expanded += scratch.work.expanded - before;
        scratch.work.visited.drain(..).try_for_each(|node| cells.try_push(space.pos(node)))?;
        *met_limit |= ending == Ending::OverLimit;
        job.meter.spend(scratch.work.expanded - before).await;
        match ending {
            Ending::Found => space.write_route(&scratch.path, &mut self.route).map(|cost| self.path(cost)),
            Ending::OverCeiling | Ending::OverLimit => Ok(Verdict::OverCeiling),
            // Avoided cells shut the goals off. A partial path needs to know what else they shut off.
            Ending::Unreachable if self.classic.may_be_partial => self.exact(job, start, ceiling).await,
            Ending::Unreachable => Ok(Verdict::Unreachable),
        }
    }
}

impl PathRequest<'_> {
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
        }
        Ok(())
    }

    /// [`Self::check_search`] for an answer that is kept, which has no list of what was visited.
    pub(super) fn check_kept_search(&self) -> Result<()> {
        ensure!(!self.search.record_visited, "a batch or a job cannot list the cells that it visits");
        self.check_search()
    }
}

impl Query {
    /// The cells that the last search on a map expanded, in order, if it was asked to list them. Where optimal
    /// mode jumps, they are the jump points that it found; where it takes whole tiles, the cells that it gave
    /// a cost.
    pub fn visited_cells(&self) -> Result<impl ExactSizeIterator<Item = Cell> + Clone> {
        let classic = &self.solver.classic;
        let origin = self.origin.as_ref().filter(|_| classic.lists_cells).ok_or_else(|| unlisted("cells"))?;
        Ok(classic.cells.iter().map(|&pos| origin.frame.cell(pos)))
    }

    /// The nodes that the last search on a graph expanded, in order, if it was asked to list them.
    pub fn visited_nodes(&self) -> Result<&[u32]> {
        let classic = &self.solver.classic;
        classic.lists_nodes.then_some(&classic.scratch.work.visited[..]).ok_or_else(|| unlisted("nodes"))
    }
}

fn unlisted(things: &str) -> Error {
    Error::NoResult(format!("the query's last search did not list the {things} that it visited"))
}
