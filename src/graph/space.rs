//! A graph as a [`Space`], with one request's ends.
//!
//! An end that is not a node is *joined* as a virtual node, which only this space has, so the graph is never
//! changed.

use super::Network;
use crate::core::{Result, Vec2};
use crate::path::PathPoint;
use crate::search::classic::{Estimate, Heuristic, Metric, Space};

/// A point off the graph, and its edges.
#[derive(Clone, Copy)]
pub(crate) struct Joined<'a> {
    pub point: PathPoint,
    /// The nodes that it leads to or is reached from, in order of id, each with the cost in ticks. The other
    /// joined end may be among them.
    pub edges: &'a [(u32, u64)],
}

impl Joined<'_> {
    #[inline]
    fn cost(&self, node: u32) -> Option<u64> {
        self.edges.binary_search_by_key(&node, |edge| edge.0).ok().map(|place| self.edges[place].1)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Node(u32),
    Joined(Joined<'a>),
}

#[derive(Clone, Copy)]
pub(crate) enum Target<'a> {
    /// Nodes that exist and are not avoided, sorted.
    Nodes(&'a [u32]),
    /// The nodes with all of these tags.
    Tagged(u32),
    Joined(Joined<'a>),
}

pub(crate) struct GraphSpace<'a> {
    pub network: &'a Network,
    pub source: Source<'a>,
    pub target: Target<'a>,
    /// Nodes that no path may enter, sorted. A start node is not among them.
    pub avoided: &'a [u32],
    estimate: Option<Estimate>,
}

impl<'a> GraphSpace<'a> {
    pub fn new(
        network: &'a Network,
        source: Source<'a>,
        target: Target<'a>,
        avoided: &'a [u32],
        heuristic: Heuristic,
    ) -> Self {
        let metric = Metric::of(heuristic);
        let estimate = match target {
            // A goal with no position has no edges, or else the rate is zero.
            Target::Nodes(goals) => Estimate::toward(
                metric,
                network.rate(metric),
                goals.iter().filter_map(|&id| network.place(id)),
            ),
            Target::Tagged(_) => None,
            Target::Joined(Joined { point, edges }) => {
                let goal = point.position.vector();
                let rate = |&(id, cost)| network.place(id).map_or(0.0, |from| metric.rate(cost, goal - from));
                Estimate::toward(
                    metric,
                    edges
                        .iter()
                        .filter(|edge| edge.0 < network.id_bound())
                        .map(rate)
                        .fold(network.rate(metric), f64::min),
                    [goal].into_iter(),
                )
            }
        };
        Self { network, source, target, avoided, estimate }
    }

    /// The number of a joined start. It has no heuristic value.
    #[inline]
    pub fn joined_start(&self) -> u32 {
        self.network.id_bound()
    }

    #[inline]
    pub fn joined_goal(&self) -> u32 {
        self.network.id_bound() + 1
    }

    #[inline]
    fn is_avoided(&self, node: u32) -> bool {
        self.avoided.binary_search(&node).is_ok()
    }

    /// The cost of a path of this space's nodes, in ticks.
    pub fn cost(&self, path: &[u32]) -> u64 {
        let price = |pair: &[u32]| match (self.source, self.target) {
            (Source::Joined(start), _) if pair[0] == self.joined_start() => start.cost(pair[1]),
            (_, Target::Joined(goal)) if pair[1] == self.joined_goal() => goal.cost(pair[0]),
            _ => self.network.adjacent(pair[0], pair[1]).map(|adjacent| adjacent.cost),
        };
        path.windows(2).map(|pair| price(pair).expect("the path follows edges")).sum()
    }
}

impl Space for GraphSpace<'_> {
    fn node_bound(&self) -> u32 {
        self.joined_goal() + 1
    }

    fn start(&self) -> u32 {
        if let Source::Node(id) = self.source { id } else { self.joined_start() }
    }

    fn goals(&self) -> impl Iterator<Item = u32> {
        let (listed, range) = match self.target {
            Target::Nodes(goals) => (goals, 0..0),
            Target::Tagged(_) => (&[][..], 0..self.network.id_bound()),
            Target::Joined(_) => (&[][..], self.joined_goal()..self.node_bound()),
        };
        listed.iter().copied().chain(range.filter(|&node| self.is_goal(node) && !self.is_avoided(node)))
    }

    #[inline]
    fn is_goal(&self, node: u32) -> bool {
        match self.target {
            Target::Nodes(goals) => goals.binary_search(&node).is_ok(),
            Target::Tagged(tags) => self.network.node(node).is_some_and(|node| node.tags & tags == tags),
            Target::Joined(_) => node == self.joined_goal(),
        }
    }

    #[inline]
    fn estimate(&self, node: u32) -> u64 {
        self.estimate.as_ref().and_then(|estimate| Some(estimate.at(self.network.place(node)?))).unwrap_or(0)
    }

    #[inline]
    fn moves(&self, node: u32, entering: bool, mut each: impl FnMut(u32, u64) -> Result<()>) -> Result<()> {
        let mut give = |other, cost| if self.is_avoided(other) { Ok(()) } else { each(other, cost) };
        for adjacent in self.network.adjacency(node, entering) {
            give(adjacent.node, adjacent.cost)?;
        }
        let start =
            if let Source::Joined(start) = &self.source { Some((self.joined_start(), start)) } else { None };
        let goal =
            if let Target::Joined(goal) = &self.target { Some((self.joined_goal(), goal)) } else { None };
        let (behind, ahead) = if entering { (goal, start) } else { (start, goal) };
        if let Some((_, end)) = behind.filter(|&(number, _)| number == node) {
            return end.edges.iter().try_for_each(|&(other, cost)| give(other, cost));
        }
        ahead.and_then(|(number, end)| Some(give(number, end.cost(node)?))).unwrap_or(Ok(()))
    }
}

impl Network {
    #[inline]
    fn place(&self, id: u32) -> Option<Vec2> {
        Some(self.node(id)?.position?.vector())
    }

    /// The least that any edge costs for its length; zero if one has an end with no position. After an edit
    /// only the chunks that it touched are looked at again.
    fn rate(&self, metric: Metric) -> f64 {
        let least = |a: [f64; 4], b: [f64; 4]| std::array::from_fn(|index| a[index].min(b[index]));
        let of_node = |from: u32| {
            self.adjacency(from, false).iter().map(move |adjacent| {
                let gap = self.place(from).zip(self.place(adjacent.node)).map(|(from, to)| to - from);
                Metric::ALL.map(|metric| gap.map_or(0.0, |gap| metric.rate(adjacent.cost, gap)))
            })
        };
        let chunks = self.chunks.iter().map(|chunk| {
            let ids = chunk.slots.iter().filter_map(|slot| Some(slot.node?.id));
            *chunk.rates.get_or_init(|| ids.flat_map(of_node).fold([f64::INFINITY; 4], least))
        });
        self.rates.get_or_init(|| chunks.fold([f64::INFINITY; 4], least))[metric as usize]
    }
}
