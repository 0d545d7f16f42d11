//! A graph kept in plain collections beside the library's, and what each search promises.

use std::collections::BTreeMap;
use wayfield::{Algorithm, Graph, GraphEdge, GraphNode, Heuristic, Outcome, PathInfo, Point, Search};
use wayfield_scenes::{Rng, same_cost};

/// Ids are below this, which spans several of the library's chunks.
pub const IDS: usize = 200;

#[derive(Default)]
pub struct Model {
    pub graph: Graph,
    pub nodes: BTreeMap<u32, GraphNode>,
    pub edges: BTreeMap<(u32, u32), f64>,
    /// How edges are priced: by length, by small whole numbers with many ties, or anywhere near their length.
    pricing: u8,
    all_placed: bool,
}

pub fn distance(a: Point, b: Point) -> f64 {
    let (wide, high) = (f64::from(a.x) - f64::from(b.x), f64::from(a.y) - f64::from(b.y));
    (wide * wide + high * high).sqrt()
}

impl Model {
    pub fn random(rng: &mut Rng) -> Self {
        let mut model = Self { pricing: rng.u8(..4), all_placed: rng.u8(..4) > 0, ..Self::default() };
        let count = rng.usize(2..60);
        while model.nodes.len() < count {
            model.set_node(rng.u32(..IDS as u32), rng);
        }
        model.set_edges(count * rng.usize(1..4), rng);
        model
    }

    pub fn any_node(&self, rng: &mut Rng) -> u32 {
        *self.nodes.keys().nth(rng.usize(..self.nodes.len())).unwrap()
    }

    fn set_node(&mut self, id: u32, rng: &mut Rng) {
        let position = Point::new(rng.i8(-4..=4).into(), rng.i8(-4..=4).into());
        let position = (self.all_placed || rng.bool()).then_some(position);
        let node = GraphNode { id, position, floor: 0, tags: rng.u32(..8) & rng.u32(..8) };
        self.graph.set_nodes(&[node]).unwrap();
        self.nodes.insert(id, node);
    }

    fn set_edges(&mut self, count: usize, rng: &mut Rng) {
        let mut edges = Vec::new();
        for _ in 0..count {
            let (from, to) = (self.any_node(rng), self.any_node(rng));
            if from == to {
                continue;
            }
            let ends = self.nodes[&from].position.zip(self.nodes[&to].position);
            let length = ends.map_or(1.0, |(a, b)| distance(a, b));
            let cost = match self.pricing {
                0 => None,
                1 => Some(rng.u8(..3).into()),
                2 => Some(rng.u8(1..3).into()),
                _ => Some(length * (0.3 + rng.f64() * 2.0)),
            };
            let edge = GraphEdge { cost, two_way: rng.u8(..3) == 0, ..GraphEdge::new(from, to) };
            self.edges.insert((from, to), cost.unwrap_or(length));
            if edge.two_way {
                self.edges.insert((to, from), cost.unwrap_or(length));
            }
            edges.push(edge);
        }
        self.graph.set_edges(&edges).unwrap();
    }

    pub fn random_edit(&mut self, rng: &mut Rng) {
        let id = self.any_node(rng);
        match rng.u8(..5) {
            0 => self.set_node(id, rng),
            1 => self.set_node(rng.u32(..IDS as u32), rng),
            2 if self.nodes.len() > 2 => {
                self.graph.remove_nodes(&[id, id]).unwrap();
                self.nodes.remove(&id);
                self.edges.retain(|&(from, to), _| from != id && to != id);
            }
            3 if !self.edges.is_empty() => {
                let (from, to) = *self.edges.keys().nth(rng.usize(..self.edges.len())).unwrap();
                let edge = GraphEdge { two_way: rng.bool(), ..GraphEdge::new(from, to) };
                self.graph.remove_edges(&[edge]).unwrap();
                self.edges.retain(|&ends, _| ends != (from, to) && !(edge.two_way && ends == (to, from)));
            }
            _ => self.set_edges(3, rng),
        }
    }

    pub fn moves(&self) -> wayfield_scenes::Graph {
        let mut moves = vec![Vec::new(); IDS];
        self.edges.iter().for_each(|(&(from, to), &cost)| moves[from as usize].push((to as usize, cost)));
        wayfield_scenes::Graph { moves }
    }
}

/// Every algorithm, and each kind of A* with every heuristic.
pub fn searches() -> Vec<Search> {
    use Algorithm::*;
    let heuristics = [
        Heuristic::Default,
        Heuristic::Euclidean,
        Heuristic::Manhattan,
        Heuristic::Octile,
        Heuristic::Chebyshev,
    ];
    let guided = [AStar, WeightedAStar(1.25), WeightedAStar(4.0), IterativeDeepening]
        .into_iter()
        .flat_map(|algorithm| heuristics.map(|heuristic| Search { heuristic, ..algorithm.into() }));
    [Default, BreadthFirst, DepthFirst, Dijkstra, Bidirectional]
        .map(Search::from)
        .into_iter()
        .chain(guided)
        .collect()
}

pub fn ignores_costs(search: &Search) -> bool {
    matches!(search.algorithm, Algorithm::BreadthFirst | Algorithm::DepthFirst)
}

/// The least cost and the fewest moves to any of some goals; infinite if there is no way.
#[derive(Debug)]
pub struct Least {
    pub cost: f64,
    pub moves: f64,
}

impl Least {
    pub fn of(mut graph: wayfield_scenes::Graph, start: usize, goals: &[usize], avoided: &[usize]) -> Self {
        graph.moves.iter_mut().for_each(|onward| onward.retain(|(to, _)| !avoided.contains(to)));
        let least = |graph: &wayfield_scenes::Graph| {
            let costs = graph.costs(&[(start, 0.0)]);
            goals.iter().map(|&goal| costs[goal]).fold(f64::INFINITY, f64::min)
        };
        let cost = least(&graph);
        graph.moves.iter_mut().flatten().for_each(|(_, cost)| *cost = 1.0);
        Self { cost, moves: least(&graph) }
    }

    /// A ceiling that is clearly on one side of the least cost, or none.
    pub fn ceiling(&self, rng: &mut Rng) -> f64 {
        let base = self.cost.min(1e9);
        [f64::INFINITY, f64::INFINITY, base * 1.0001 + 0.001, base * 0.9][rng.usize(..4)]
    }

    /// Checks a search's promise, and says whether it found a path.
    #[track_caller]
    pub fn judge(&self, search: &Search, ceiling: f64, info: &PathInfo, label: &str) -> bool {
        let label = format!("{label}: {search:?} under {ceiling} gave {info:?} for {self:?}");
        if self.cost > ceiling || self.cost.is_infinite() {
            let is_true = match info.outcome {
                Outcome::OverCeiling => ceiling.is_finite(),
                Outcome::Unreachable | Outcome::GoalBlocked => self.cost.is_infinite(),
                _ => false,
            };
            assert!(is_true && info.cost.is_infinite() && info.cell_count == 0, "{label}");
            return false;
        }
        assert!(info.outcome == Outcome::Found && info.cost <= ceiling, "{label}");
        let keeps_promise = match search.algorithm {
            Algorithm::BreadthFirst => (info.cell_count - 1) as f64 == self.moves,
            Algorithm::DepthFirst => info.cost >= self.cost * 0.9999,
            Algorithm::WeightedAStar(weight) => info.cost <= self.cost * weight * 1.0001,
            _ => same_cost(info.cost, self.cost),
        };
        assert!(keeps_promise, "{label}");
        true
    }
}
