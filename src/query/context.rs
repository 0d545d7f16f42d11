//! What the searches for one request share: a version of the map under the request's filter, and its limits.

use crate::core::Cost;
use crate::grid::{Content, CostView};
use crate::hierarchy::{Regions, Tree};
use crate::runtime::Meter;
use crate::search::classic::Search;

/// How much of an answer is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// Every cell of the path.
    Cells,
    /// A waypoint for about each sector, and an upper bound on the cost.
    Waypoints,
    /// Only an upper bound on the cost.
    Bound,
}

#[derive(Clone, Copy)]
pub(super) struct SearchContext<'a> {
    pub content: &'a Content,
    pub costs: CostView<'a>,
    /// What the request is answered through, if not the regions. The choice follows from the request and the
    /// surface alone, never from what is built.
    pub tree: Option<&'a Tree>,
    /// They are there without a tree, and to say where a partial path should end.
    pub regions: Option<&'a Regions>,
    pub search: &'a Search,
    pub detail: Detail,
    pub partial: bool,
    pub ceiling: Cost,
    pub meter: &'a Meter,
}
