//! The nearest node to a position, by a k-d tree (Bentley, 1975) that is built when first needed.

use super::{Graph, Network};
use crate::core::{Point, Result, ensure};
use crate::map::Map;
use crate::memory::TryGrow;
use crate::path::{PathPoint, WorldView};

/// A list of no more entries than this is scanned.
const LEAF: usize = 8;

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

#[derive(Clone, Copy)]
struct Entry {
    floor: u32,
    id: u32,
    position: Point,
    /// Whether it splits its subtree by y, and not by x.
    splits_rows: bool,
}

/// The nodes with positions, by floor. Each floor's are a tree with its root in the middle.
pub(crate) struct Places(Vec<Entry>);

impl Places {
    fn build(network: &Network) -> Result<Self> {
        let mut entries = Vec::new();
        entries.make_room(network.node_count)?;
        entries.extend(network.nodes().filter_map(|node| {
            Some(Entry { floor: node.floor, id: node.id, position: node.position?, splits_rows: false })
        }));
        entries.sort_unstable_by_key(|entry| entry.floor);
        entries.chunk_by_mut(|a, b| a.floor == b.floor).for_each(arrange);
        Ok(Self(entries))
    }

    fn on_floor(&self, floor: u32) -> &[Entry] {
        let rest = &self.0[self.0.partition_point(|entry| entry.floor < floor)..];
        &rest[..rest.partition_point(|entry| entry.floor == floor)]
    }

    pub fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<Entry>()
    }
}

#[inline]
fn along(position: Point, is_y: bool) -> f64 {
    f64::from(if is_y { position.y } else { position.x })
}

fn arrange(entries: &mut [Entry]) {
    if entries.len() <= LEAF {
        return;
    }
    let spread = |is_y| {
        let values = entries.iter().map(|entry| along(entry.position, is_y));
        values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min)
    };
    let is_y = spread(true) > spread(false);
    let (low, root, high) = entries.select_nth_unstable_by(entries.len() / 2, |a, b| {
        along(a.position, is_y).total_cmp(&along(b.position, is_y))
    });
    root.splits_rows = is_y;
    arrange(low);
    arrange(high);
}

/// Lowers `best`, a squared distance and an id, to that of the nearest entry that is accepted.
fn look(entries: &[Entry], from: Point, best: &mut (f64, u32), accepts: &impl Fn(&Entry) -> bool) {
    let offer = |entry: &Entry, best: &mut (f64, u32)| {
        let gap = entry.position.vector() - from.vector();
        if (gap.dot(gap), entry.id) < *best && accepts(entry) {
            *best = (gap.dot(gap), entry.id);
        }
    };
    if entries.len() <= LEAF {
        return entries.iter().for_each(|entry| offer(entry, best));
    }
    let middle = entries.len() / 2;
    let (low, root, high) = (&entries[..middle], &entries[middle], &entries[middle + 1..]);
    let past = along(from, root.splits_rows) - along(root.position, root.splits_rows);
    let (near, far) = if past < 0.0 { (low, high) } else { (high, low) };
    look(near, from, best, accepts);
    if past * past <= best.0 {
        offer(root, best);
        look(far, from, best, accepts);
    }
}

/// What a node must be like to be the nearest.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    pub tags: u32,
    pub max_distance: f32,
    pub world: Option<WorldView<'a>>,
    /// Whether the line leads from the node to the position. Ledges make that matter.
    pub is_arriving: bool,
    /// Sorted.
    pub avoided: &'a [u32],
}

impl Network {
    /// The nearest wanted node to a point, which is called `name` in errors. Ties go to the lowest id.
    pub fn nearest(&self, point: PathPoint, name: &str, wanted: Wanted) -> Result<Option<u32>> {
        let Wanted { tags, max_distance, world, is_arriving, avoided } = wanted;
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
        let accepts = |entry: &Entry| {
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
        let places = match self.places.get() {
            Some(places) => places,
            None => Places::build(self).map(|places| self.places.get_or_init(|| places))?,
        };
        let mut best = (f64::from(max_distance) * f64::from(max_distance), u32::MAX);
        look(places.on_floor(floor), position, &mut best, &accepts);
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
        let wanted = Wanted {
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
