//! A request that has been checked, with the version of the map that it is answered on.

use super::PathRequest;
use crate::core::{Cost, Result, Weight};
use crate::grid::{Content, Plane, Surface};
use crate::hierarchy::{Regions, Tree};
use crate::map::{Indexes, Mode, Needs, View};
use crate::runtime::Meter;
use crate::search::classic::Algorithm;

pub(super) struct Job<'a> {
    pub content: &'a Content,
    pub surface: &'a Surface,
    /// What the request is answered through, if not the regions. The choice follows from the request and the
    /// surface alone, never from what is built.
    pub tree: Option<&'a Tree>,
    /// They are there without a tree, and to say where a partial path should end.
    pub regions: Option<&'a Regions>,
    pub extra: Option<&'a Plane<Weight>>,
    /// Whether the path is wanted, and not only a bound on its cost.
    pub unpack: bool,
    pub ceiling: Cost,
    pub meter: &'a Meter,
}

impl PathRequest<'_> {
    /// What the tree's tables cannot know goes to an exact search.
    #[inline]
    pub(crate) fn needs(&self) -> Needs {
        let tree = self.mode == Mode::Fast
            && self.search.algorithm == Algorithm::Default
            && self.influence.is_none()
            && self.trial_walls.is_empty();
        Needs { tree, regions: !tree || self.partial, ..Needs::default() }
    }
}

impl<'a> Job<'a> {
    /// The view has what the request [needs](PathRequest::needs), and may have more.
    #[inline]
    pub fn new(
        view: &'a View<Indexes>,
        request: &PathRequest<'a>,
        unpack: bool,
        meter: &'a Meter,
    ) -> Result<Self> {
        let View { content, surface, index } = view;
        Ok(Self {
            content,
            surface,
            tree: index.tree.as_deref().filter(|tree| request.needs().tree && tree.holds_links()),
            regions: index.regions.as_deref(),
            ceiling: Cost::ceiling(request.ceiling, "the ceiling")?,
            extra: request.influence.map(|cost| cost.weights(&content.frame)).transpose()?,
            unpack,
            meter,
        })
    }
}
