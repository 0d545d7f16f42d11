//! Paths on graphs.

use super::visited::Listing;
use super::{Outcome, PathInfo, Query};
use crate::core::{Error, Point, Result, ensure};
use crate::graph::{
    EDGE_COST_STEP, Graph, GraphSpace, Joined, MAX_EDGE_COST, NearestFilter, Network, Sight, Sightlines,
    Source, Target, in_units, ticks,
};
use crate::memory::TryGrow;
use crate::path::{PathPoint, WorldView};
use crate::runtime::at_once;
use crate::search::classic::{Ending, Search, Space, UNREACHED};

/// Where a path on a graph begins.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum GraphStart {
    /// The node with this id.
    Node(u32),
    /// A position, from which the path goes straight to the nearest node.
    Position(PathPoint),
}

/// Where a path on a graph ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum GraphGoal<'a> {
    /// The node with this id.
    Node(u32),
    /// Whichever of these nodes is cheapest to reach.
    Nodes(&'a [u32]),
    /// Whichever node with all of these tags is cheapest to reach.
    Tagged(u32),
    /// A position, to which the path goes straight from the nearest node.
    Position(PathPoint),
}

impl From<u32> for GraphStart {
    fn from(id: u32) -> Self {
        Self::Node(id)
    }
}

impl From<Point> for GraphStart {
    fn from(position: Point) -> Self {
        Self::Position(position.into())
    }
}

impl From<u32> for GraphGoal<'_> {
    fn from(id: u32) -> Self {
        Self::Node(id)
    }
}

impl From<Point> for GraphGoal<'_> {
    fn from(position: Point) -> Self {
        Self::Position(position.into())
    }
}

/// A question about a path on a graph. Start from [`GraphRequest::new`] and change what differs.
#[derive(Clone, Copy, Debug)]
pub struct GraphRequest<'a> {
    /// Where the mover is.
    pub start: GraphStart,
    /// Where it should be.
    pub goal: GraphGoal<'a>,
    /// Where the line between a position and its node must be clear. That line then costs what it does on the
    /// map; otherwise it costs its length.
    pub sight: Option<Sight<'a>>,
    /// Nodes that the path must not enter. A start node among them is ignored.
    pub avoid: &'a [u32],
    /// The most that the path may cost.
    pub ceiling: f64,
    /// How to search.
    pub search: Search,
}

impl<'a> GraphRequest<'a> {
    /// A cheapest path, with no limits. A bare id is a node, and a bare [`Point`] a position on floor 0.
    pub fn new(start: impl Into<GraphStart>, goal: impl Into<GraphGoal<'a>>) -> Self {
        let (start, goal) = (start.into(), goal.into());
        Self { start, goal, sight: None, avoid: &[], ceiling: f64::INFINITY, search: Search::default() }
    }
}

/// A request's lists of nodes, sorted.
#[derive(Default)]
pub(super) struct NodeLists {
    goals: Vec<u32>,
    avoided: Vec<u32>,
    sightlines: Sightlines,
}

impl Query {
    /// Finds a path on a graph, which [`Self::nodes`] and [`Self::positions`] then give.
    ///
    /// On a visibility graph a position is joined to every corner that it sees, and is blocked inside a wall.
    ///
    /// The start or goal is blocked if it is a position with no node to join, and the goal also if every node
    /// that it names is avoided or none has its tags.
    ///
    /// ```
    /// use wayfield::{Graph, GraphEdge, GraphNode, GraphRequest, Query};
    ///
    /// let (graph, mut query) = (Graph::new(), Query::new());
    /// graph.set_nodes(&[0, 1, 2].map(GraphNode::new))?;
    /// graph.set_edges(&[GraphEdge::new(0, 1), GraphEdge::new(1, 2), GraphEdge::new(0, 2).costing(5.0)])?;
    /// assert_eq!(query.find_graph_path(&graph, &GraphRequest::new(0, 2))?.cost, 2.0);
    /// assert_eq!(query.nodes(), [0, 1, 2]);
    /// # Ok::<(), wayfield::Error>(())
    /// ```
    pub fn find_graph_path(&mut self, graph: &Graph, request: &GraphRequest) -> Result<PathInfo> {
        let mut lists = std::mem::take(&mut self.node_lists);
        let info = self.answer_on(&*graph.network()?, request, &mut lists);
        self.node_lists = lists;
        info
    }

    fn answer_on(
        &mut self,
        network: &Network,
        request: &GraphRequest,
        lists: &mut NodeLists,
    ) -> Result<PathInfo> {
        let GraphRequest { start, goal, sight, avoid, ceiling, search } = *request;
        ensure!(ceiling >= 0.0, "the ceiling is {ceiling}; it must be zero or more");
        ensure!(goal != GraphGoal::Tagged(0), "the goal is any node with some tags, but no tag is given");
        search.check(ceiling)?;
        let NodeLists { goals, avoided, sightlines } = lists;
        list(network, avoid, "a node to avoid", avoided, |id| start != GraphStart::Node(id))?;
        let named = match &goal {
            GraphGoal::Node(id) => std::slice::from_ref(id),
            GraphGoal::Nodes(ids) => ids,
            _ => &[],
        };
        list(network, named, "the goal", goals, |id| avoided.binary_search(&id).is_err())?;

        let view = sight.map(|sight| sight.map.view(sight.profile)).transpose()?;
        let world = view.as_ref().zip(sight).map(|(view, sight)| WorldView::new(view, sight.profile));
        let wanted =
            NearestFilter { tags: 0, max_distance: f32::INFINITY, world, is_arriving: false, avoided };
        let positions = [
            if let GraphStart::Position(point) = start { Some(point) } else { None },
            if let GraphGoal::Position(point) = goal { Some(point) } else { None },
        ];
        let seen =
            network.walls.as_ref().map(|walls| walls.join(network, positions, sightlines)).transpose()?;
        let (first, last);
        let source = match start {
            GraphStart::Node(id) => Some(Source::Node(network.require(id, "the start")?.id)),
            GraphStart::Position(point) if seen.is_some() => {
                seen.and_then(|[edges, _]| edges).map(|edges| Source::Joined(Joined { point, edges }))
            }
            GraphStart::Position(point) => {
                first = join(network, point, "the start", wanted)?;
                first.is_some().then_some(Source::Joined(Joined { point, edges: first.as_slice() }))
            }
        };
        let target = match goal {
            GraphGoal::Node(_) | GraphGoal::Nodes(_) => (!goals.is_empty()).then_some(Target::Nodes(goals)),
            GraphGoal::Tagged(tags) => Some(Target::Tagged(tags)),
            GraphGoal::Position(point) if seen.is_some() => {
                seen.and_then(|[_, edges]| edges).map(|edges| Target::Joined(Joined { point, edges }))
            }
            GraphGoal::Position(point) => {
                last = join(network, point, "the goal", NearestFilter { is_arriving: true, ..wanted })?;
                last.is_some().then_some(Target::Joined(Joined { point, edges: last.as_slice() }))
            }
        };
        let Some((source, target)) = source.zip(target) else {
            self.begin_on_graph(&search);
            let outcome = if source.is_none() { Outcome::StartBlocked } else { Outcome::GoalBlocked };
            return Ok(self.off_grid.info(outcome, network.revision, 0));
        };
        let space = GraphSpace::new(network, source, target, avoided, search.heuristic);
        let info = self.search_graph(&space, &search, ceiling)?;
        let goal_index = named.iter().position(|id| Some(id) == self.off_grid.nodes.last()).unwrap_or(0);
        Ok(PathInfo { goal_index, ..info })
    }

    /// Makes the query's result that of a checked search, under a ceiling that is not negative.
    pub(crate) fn search_graph(
        &mut self,
        space: &GraphSpace,
        search: &Search,
        ceiling: f64,
    ) -> Result<PathInfo> {
        self.begin_on_graph(search);
        let ceiling = (ceiling / EDGE_COST_STEP) as u64;
        let classic = &mut self.searches.classic;
        let ending = match look_up(space, search, &mut classic.path)? {
            Some(true) if space.cost(&classic.path) <= ceiling => Ending::Found,
            // Under a ceiling, only the search knows which of two true answers it would give.
            Some(false) if ceiling == UNREACHED => Ending::Unreachable,
            _ => at_once(async |meter| classic.run(space, search, ceiling, meter).await)?,
        };
        classic.work.visited.retain(|&node| node < space.network.id_bound());
        let expanded = classic.work.expanded;
        let outcome = match ending {
            Ending::Found => {
                self.hold_path(space).inspect_err(|_| self.off_grid.clear()).map(|()| Outcome::Found)?
            }
            Ending::OverLimit => Outcome::OverLimit,
            _ if space.goals().next().is_none() => Outcome::GoalBlocked,
            Ending::OverCeiling => Outcome::OverCeiling,
            Ending::Unreachable => Outcome::Unreachable,
        };
        Ok(self.off_grid.info(outcome, space.network.revision, expanded))
    }

    fn begin_on_graph(&mut self, search: &Search) {
        self.forget();
        self.searches.visited.listing = if search.record_visited { Listing::Nodes } else { Listing::Nothing };
        self.searches.classic.work.begin(search);
    }

    /// Makes the search's path the result.
    fn hold_path(&mut self, space: &GraphSpace) -> Result<()> {
        let (network, path, off_grid) = (space.network, &self.searches.classic.path, &mut self.off_grid);
        off_grid.nodes.make_room(path.len())?;
        off_grid.points.make_room(path.len())?;
        (off_grid.cost, off_grid.may_touch_corners) = (in_units(space.cost(path)), network.may_touch_corners);
        off_grid.nodes.extend(path.iter().filter(|&&node| node < network.id_bound()));
        let walked_to = |end: Joined| Some(PathPoint::new(end.point.floor, end.point.position));
        off_grid.points.extend(path.iter().enumerate().map_while(|(place, &node)| {
            match (space.source, space.target) {
                (Source::Joined(start), _) if node == space.joined_start() => walked_to(start),
                (_, Target::Joined(goal)) if node == space.joined_goal() => walked_to(goal),
                _ => network.path_point(path[..place].last().copied(), node),
            }
        }));
        if off_grid.points.len() < path.len() {
            off_grid.points.clear();
        }
        Ok(())
    }
}

/// Checks a caller's nodes, each called `name` in errors, and lists those that it `keeps` in order.
fn list(
    network: &Network,
    ids: &[u32],
    name: &str,
    kept: &mut Vec<u32>,
    keeps: impl Fn(u32) -> bool,
) -> Result<()> {
    ids.iter().try_for_each(|&id| network.require(id, name).map(drop))?;
    kept.clear();
    kept.make_room(ids.len())?;
    kept.extend(ids.iter().filter(|&&id| keeps(id)));
    kept.sort_unstable();
    Ok(())
}

/// The nearest wanted node to a position, and the cost of the line between them.
fn join(
    network: &Network,
    point: PathPoint,
    name: &str,
    wanted: NearestFilter,
) -> Result<Option<(u32, u64)>> {
    let nearest = network.nearest(point, name, wanted)?;
    let Some((id, node)) = nearest.and_then(|id| Some((id, network.path_point(None, id)?))) else {
        return Ok(None);
    };
    let cost = match wanted.world {
        Some(world) => {
            let ends = if wanted.is_arriving { [node, point] } else { [point, node] };
            world.check(ends.into_iter().map(|end| PathPoint::new(end.floor, end.position)))?.cost
        }
        None => node.length_from(point.position),
    };
    if cost > MAX_EDGE_COST {
        let cause = format!("the line between {name} and node {id} costs {cost}, over {MAX_EDGE_COST}");
        return Err(Error::TooLarge(cause));
    }
    Ok(Some((id, ticks(cost))))
}

/// Writes the path from the graph's table and says whether there is one, if the table can stand in for the search.
fn look_up(space: &GraphSpace, search: &Search, path: &mut Vec<u32>) -> Result<Option<bool>> {
    let is_plain = *search == Search::default() && space.avoided.is_empty();
    let Some(table) = space.network.table.get().filter(|_| is_plain) else { return Ok(None) };
    let (Source::Node(first) | Source::Joined(Joined { edges: &[(first, _)], .. })) = space.source else {
        return Ok(None);
    };
    let (Target::Nodes(&[last]) | Target::Joined(Joined { edges: &[(last, _)], .. })) = space.target else {
        return Ok(None);
    };
    if first == space.joined_goal() {
        return Ok(None);
    }
    let is_found = table.path(first, last, path)?;
    path.make_room(2)?;
    if first != space.start() {
        path.insert(0, space.start());
    }
    path.extend(space.goals().filter(|&goal| goal != last));
    Ok(Some(is_found))
}
