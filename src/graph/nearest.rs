//! The nearest node to a position, by a k-d tree that is built when first needed.

use super::kd_tree::{KdNode, KdTree, find_nearest};
use super::{Graph, Network};
use crate::core::{Point, Result, ensure};
use crate::map::Map;
use crate::path::{PathPoint, WorldView};

/// A map on which straight lines must be clear.
#[derive(Clone, Copy, Debug)]
pub struct Sight<'a> {
    /// The map.
    pub map: &'a Map,
    /// The number of the mover's profile.
    pub profile: u32,
}

/// Which nodes may be the nearest. They always have a position on the same floor.
#[derive(Clone, Copy, Debug, Default)]
pub struct NodeFilter<'a> {
    /// The tags that a node must have, all of them.
    pub tags: u32,
    /// How far it may be, in world units. With `sight`, it bounds the lines that are tried.
    pub max_distance: Option<f32>,
    /// Where the mover must be able to go straight to it.
    pub sight: Option<Sight<'a>>,
}

/// Which nodes a search for the nearest accepts.
#[derive(Clone, Copy)]
pub(crate) struct NearestFilter<'a> {
    pub tags: u32,
    pub max_distance: f32,
    pub world: Option<WorldView<'a>>,
    /// Whether the line leads from the node to the position. Ledges make that matter.
    pub is_arriving: bool,
    /// Sorted.
    pub avoided: &'a [u32],
}

impl Network {
    /// The nearest accepted node to a point, which is called `name` in errors. Ties go to the lowest id.
    pub fn nearest(&self, point: PathPoint, name: &str, wanted: NearestFilter) -> Result<Option<u32>> {
        let NearestFilter { tags, max_distance, world, is_arriving, avoided } = wanted;
        let PathPoint { position, floor, .. } = point;
        ensure!(position.is_finite(), "{name} {position} is not finite");
        ensure!(max_distance >= 0.0, "the greatest distance is {max_distance}; it must be zero or more");
        let mut standing = None;
        if let Some(world) = world {
            let is_open = |&grid_point: &_| world.costs.surface.sees(grid_point, grid_point);
            let Some(grid_point) = world.grid_point_on_floor(point)?.filter(is_open) else {
                return Ok(None);
            };
            standing = Some((world, grid_point));
        }
        let accepts = |entry: &KdNode| {
            let is_in_sight = |(world, here): (WorldView, _)| {
                let Ok(Some(there)) = world.grid_point_on_floor(PathPoint::new(floor, entry.position)) else {
                    return false;
                };
                if is_arriving {
                    world.costs.surface.sees(there, here)
                } else {
                    world.costs.surface.sees(here, there)
                }
            };
            (tags == 0 || self.node(entry.id).is_some_and(|node| node.tags & tags == tags))
                && avoided.binary_search(&entry.id).is_err()
                && standing.is_none_or(is_in_sight)
        };
        let kd_tree = match self.kd_tree.get() {
            Some(kd_tree) => kd_tree,
            None => KdTree::build(self.nodes(), self.node_count)
                .map(|kd_tree| self.kd_tree.get_or_init(|| kd_tree))?,
        };
        let mut best = (f64::from(max_distance) * f64::from(max_distance), u32::MAX);
        find_nearest(kd_tree.on_floor(floor), position, &mut best, &accepts);
        Ok(Some(best.1).filter(|&id| id != u32::MAX))
    }
}

impl Graph {
    /// The id of the nearest node to a position in a straight line, if any passes the filter. Ties go to the
    /// lowest id. A bare [`Point`] is on floor 0.
    pub fn nearest(&self, point: impl Into<PathPoint>, filter: &NodeFilter) -> Result<Option<u32>> {
        let PathPoint { position, floor, .. } = point.into();
        let mut nearest = None;
        self.nearest_to_each(floor, &[position], filter, |_, id| nearest = id)?;
        Ok(nearest)
    }

    /// [`Self::nearest`] for positions on one floor. `answer` gets each one's index, and none if there is an error.
    pub fn nearest_to_each(
        &self,
        floor: u32,
        positions: &[Point],
        filter: &NodeFilter,
        mut answer: impl FnMut(usize, Option<u32>),
    ) -> Result<()> {
        for position in positions {
            ensure!(position.is_finite(), "the position {position} is not finite");
        }
        let network = self.network()?;
        let view = filter.sight.map(|sight| sight.map.view(sight.profile)).transpose()?;
        let wanted = NearestFilter {
            tags: filter.tags,
            max_distance: filter.max_distance.unwrap_or(f32::INFINITY),
            world: view.as_ref().zip(filter.sight).map(|(view, sight)| WorldView::new(view, sight.profile)),
            is_arriving: false,
            avoided: &[],
        };
        for (index, &position) in positions.iter().enumerate() {
            answer(index, network.nearest(PathPoint::new(floor, position), "the position", wanted)?);
        }
        Ok(())
    }
}
