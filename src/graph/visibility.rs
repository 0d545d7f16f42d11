//! Visibility graphs: a node at each corner where a shortest path may bend, and an edge wherever one may run.
//!
//! Only edges that are tangent to the walls at both ends are kept, since no shortest path uses another. The graph
//! keeps a copy of its walls, by which a request's positions are joined to the nodes that they see.

use super::walls::{Cells, Polygons, Walls};
use super::{EDGE_COST_STEP, Graph, GraphEdge, GraphNode, MAX_EDGE_COST, Network, ticks};
use crate::core::{Error, Point, Result, ensure};
use crate::map::Map;
use crate::memory::TryGrow;
use crate::navmesh::VisibilitySearch;
use crate::path::PathPoint;
use std::sync::Arc;

impl Graph {
    /// The visibility graph of a map's corners, for a profile that [`Map::prepare_mesh`] accepts. Requests between
    /// positions then give shortest paths at any angle. Costs are in cells. Later edits of the map do not change it.
    ///
    /// Paths keep `radius`, in world units, from walls. As for [`Path::smooth`](crate::Path::smooth), it may be up
    /// to half the width of the profile's body.
    pub fn visibility_from_map(map: &Map, profile: u32, radius: f32) -> Result<Self> {
        Self::among(Walls::Cells(Cells::new(map, profile, radius)?))
    }

    /// The visibility graph among obstacles on an endless plane, for a round mover. Requests between positions then
    /// give shortest paths at any angle. Costs are in world units.
    ///
    /// A polygon may be concave and wound either way, but must not cross itself. Polygons may overlap, and no path
    /// passes between two that touch.
    ///
    /// ```
    /// use wayfield::{Graph, GraphRequest, Point, Query};
    ///
    /// let wall = [(3.0, -9.0), (5.0, -9.0), (5.0, 4.0), (3.0, 4.0)].map(|(x, y)| Point::new(x, y));
    /// let graph = Graph::visibility_from_polygons(&[wall], 0.0)?;
    /// let request = GraphRequest::new(Point::new(0.0, 0.0), Point::new(8.0, 0.0));
    /// assert!((Query::new().find_graph_path(&graph, &request)?.cost - 12.0).abs() < 1e-3);
    /// # Ok::<(), wayfield::Error>(())
    /// ```
    pub fn visibility_from_polygons(polygons: &[impl AsRef<[Point]>], radius: f32) -> Result<Self> {
        Self::among(Walls::Polygons(Polygons::new(polygons, radius)?))
    }

    fn among(walls: Walls) -> Result<Self> {
        let (mut network, mut nodes, mut edges) = (Network::default(), Vec::new(), Vec::new());
        nodes.make_room(walls.corner_count())?;
        nodes.extend((0..walls.corner_count() as u32).map(|id| GraphNode::at(id, walls.position(id))));
        network.set_nodes(&nodes)?;
        let add = |from, to, cost| edges.try_push(GraphEdge::between(from, to).costing(rounded_up(cost)));
        match &walls {
            Walls::Cells(cells) => cells.each_edge(add)?,
            Walls::Polygons(polygons) => polygons.each_edge(add)?,
        }
        network.set_edges(&edges)?;
        network.may_touch_corners = match &walls {
            Walls::Cells(cells) => cells.reach == 0.0,
            Walls::Polygons(polygons) => polygons.radius == 0.0,
        };
        network.walls = Some(Arc::new(walls));
        Ok(Self::holding(network))
    }
}

/// An edge that cost less than its length, however little, would weaken the heuristic everywhere.
fn rounded_up(cost: f64) -> f64 {
    ((cost / EDGE_COST_STEP) as u64 as f64 + 1.0) * EDGE_COST_STEP
}

/// A node that a position sees, and the cost of the line in ticks.
type Sightline = (u32, u64);

/// The edges that join a request's start and goal to a visibility graph.
#[derive(Default)]
pub(crate) struct Sightlines {
    edges: [Vec<Sightline>; 2],
    visibility: VisibilitySearch,
}

impl Walls {
    /// For each of the start and the goal that is a position and not in a wall, the edges that join it: to the
    /// corners that are still nodes of `network`, and to the other end if that is in sight.
    pub fn join<'a>(
        &self,
        network: &Network,
        ends: [Option<PathPoint>; 2],
        Sightlines { edges, visibility }: &'a mut Sightlines,
    ) -> Result<[Option<&'a [Sightline]>; 2]> {
        const NAMES: [&str; 2] = ["the start", "the goal"];
        for (end, name) in ends.iter().zip(NAMES) {
            let PathPoint { position, floor, .. } = end.unwrap_or_default();
            ensure!(position.is_finite(), "{name} {position} is not finite");
            ensure!(floor == 0, "{name} is on floor {floor}, but a visibility graph has only floor 0");
        }
        edges.iter_mut().for_each(Vec::clear);
        let mut add = |end: usize, id: Option<u32>, cost: f64| {
            if cost >= MAX_EDGE_COST {
                let cause = format!("a line from {} costs {cost}, over {MAX_EDGE_COST}", NAMES[end]);
                return Err(Error::TooLarge(cause));
            }
            let is_kept = |id| network.node(id).is_some_and(|node| node.position == Some(self.position(id)));
            match id {
                Some(id) if !is_kept(id) => Ok(()),
                // The search numbers a joined start and goal after the graph's own nodes.
                _ => edges[end]
                    .try_push((id.unwrap_or(network.id_bound() + 1 - end as u32), ticks(rounded_up(cost)))),
            }
        };
        let [start, goal] = ends.map(|end| end.map(|end| end.position));
        let (are_free, direct) = match self {
            Self::Cells(cells) => {
                let endpoint =
                    |end: Option<Point>, name| end.map_or(Ok(None), |end| cells.endpoint(end, name));
                let endpoints = [endpoint(start, NAMES[0])?, endpoint(goal, NAMES[1])?];
                for (end, endpoint) in endpoints.iter().enumerate() {
                    endpoint.map_or(Ok(()), |at| {
                        cells.each_seen(at, visibility, |id, cost| add(end, Some(id), cost))
                    })?;
                }
                (
                    endpoints.map(|endpoint| endpoint.is_some()),
                    endpoints[0].zip(endpoints[1]).and_then(|(a, b)| cells.cost(a, b)),
                )
            }
            Self::Polygons(polygons) => {
                let endpoints = [start, goal].map(|end| polygons.endpoint(end?));
                for (end, endpoint) in endpoints.iter().enumerate() {
                    endpoint
                        .map_or(Ok(()), |at| polygons.each_seen(at, |id, cost| add(end, Some(id), cost)))?;
                }
                (
                    endpoints.map(|endpoint| endpoint.is_some()),
                    endpoints[0].zip(endpoints[1]).and_then(|(a, b)| polygons.cost(a, b)),
                )
            }
        };
        direct.map_or(Ok(()), |cost| add(0, None, cost).and(add(1, None, cost)))?;
        Ok([0, 1].map(|end| are_free[end].then_some(&edges[end][..])))
    }
}
