//! The ways of finding a path that are compared.

use super::peer::Peer;
use wayfield::{
    Algorithm, Cell, Graph, GraphRequest, Map, MapDesc, MeshRequest, Mode, Path, PathRequest, Point, Query,
    Sight, SmoothRequest,
};
use wayfield_bench::Result;
use wayfield_scenes::Terrain;

/// The cells between waypoints.
pub const SPACING: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Entrant {
    Grid(Mode),
    Smoothed,
    Waypoints,
    Visibility,
    Mesh,
    Peer,
    Classic(&'static str, Algorithm),
}

impl Entrant {
    pub const ALL: [Self; 14] = [
        Self::Grid(Mode::Fast),
        Self::Grid(Mode::Optimal),
        Self::Smoothed,
        Self::Waypoints,
        Self::Visibility,
        Self::Mesh,
        Self::Peer,
        Self::Classic("breadth-first", Algorithm::BreadthFirst),
        Self::Classic("depth-first", Algorithm::DepthFirst),
        Self::Classic("Dijkstra", Algorithm::Dijkstra),
        Self::Classic("A*", Algorithm::AStar),
        Self::Classic("weighted A*, 1.5", Algorithm::WeightedAStar(1.5)),
        Self::Classic("iterative deepening", Algorithm::IterativeDeepening),
        Self::Classic("bidirectional", Algorithm::Bidirectional),
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Grid(Mode::Fast) => "fast mode",
            Self::Grid(_) => "optimal mode",
            Self::Smoothed => "fast mode, smoothed",
            Self::Waypoints => "waypoint graph",
            Self::Visibility => "visibility graph",
            Self::Mesh => "mesh",
            Self::Peer => "`polyanya` crate",
            Self::Classic(name, _) => name,
        }
    }

    /// Whether it promises the shortest path at any angle.
    pub fn is_shortest(self) -> bool {
        matches!(self, Self::Visibility | Self::Mesh)
    }

    pub fn may_give_up(self) -> bool {
        matches!(self, Self::Classic(_, Algorithm::IterativeDeepening))
    }

    /// `seed` is an open cell of the terrain's only region.
    pub fn build(self, terrain: &Terrain, seed: Cell) -> Result<Ready> {
        let map = || terrain.map(&MapDesc { unprepared: true, ..MapDesc::default() });
        let prepared = |mode| map().and_then(|map| map.prepare(0, mode).map(|()| map));
        let way = match self {
            Self::Grid(mode) => Way::Grid(prepared(mode)?, mode, Algorithm::Default),
            Self::Classic(_, algorithm) => Way::Grid(prepared(Mode::Optimal)?, Mode::Optimal, algorithm),
            Self::Smoothed => Way::Smoothed(prepared(Mode::Fast)?),
            Self::Waypoints => {
                let map = map()?;
                Way::Graph(Graph::from_map(&map, 0, seed, SPACING)?, Some(map))
            }
            Self::Visibility => Way::Graph(Graph::visibility_from_map(&map()?, 0, 0.0)?, None),
            Self::Mesh => Way::Mesh(map().and_then(|map| map.prepare_mesh(0).map(|()| map))?),
            Self::Peer => Way::Peer(Peer::new(terrain)),
        };
        Ok(Ready { way, query: Query::new(), path: Path::new() })
    }
}

enum Way {
    Grid(Map, Mode, Algorithm),
    Smoothed(Map),
    /// With the map on which positions must see their nodes, if it needs one.
    Graph(Graph, Option<Map>),
    Mesh(Map),
    Peer(Peer),
}

/// An entrant that has been built for one terrain.
pub struct Ready {
    way: Way,
    query: Query,
    path: Path,
}

impl Ready {
    /// The map, if answers follow its edits.
    pub fn live_map(&self) -> Option<&Map> {
        match &self.way {
            Way::Grid(map, ..) | Way::Smoothed(map) | Way::Mesh(map) => Some(map),
            Way::Graph(..) | Way::Peer(_) => None,
        }
    }

    /// The length of the path that it finds; infinite if it finds none.
    pub fn length(&mut self, start: Cell, goal: Cell) -> Result<f64> {
        let [from, to] = [start, goal].map(|cell| Point::new(cell.x as f32 + 0.5, cell.y as f32 + 0.5));
        let query = &mut self.query;
        Ok(match &self.way {
            &Way::Grid(ref map, mode, algorithm) => {
                let request = PathRequest { mode, ..PathRequest::new(start, goal) };
                match algorithm {
                    Algorithm::Default => query.find_path(map, &request)?.cost,
                    _ => query.find_path(map, &PathRequest { search: algorithm.into(), ..request })?.cost,
                }
            }
            Way::Smoothed(map) => {
                let info = query.find_smooth_path(map, &SmoothRequest::new(from, to), &mut self.path)?;
                if info.cost.is_finite() { self.path.length() } else { info.cost }
            }
            Way::Graph(graph, map) => {
                let sight = map.as_ref().map(|map| Sight { map, profile: 0 });
                query.find_graph_path(graph, &GraphRequest { sight, ..GraphRequest::new(from, to) })?.cost
            }
            Way::Mesh(map) => query.find_mesh_path(map, &MeshRequest::new(from, to))?.cost,
            Way::Peer(peer) => peer.length(from, to),
        })
    }
}
