//! What a path request should give, worked out on the model by Dijkstra's search and brute force.

use crate::{Graph, World, same_cost};
use wayfield::{Cell, Diagonals, Goal, Mode, MoveRules, Outcome, PathInfo, PathRequest, Query, Rect, Tiling};

/// Both modes.
pub const MODES: [Mode; 2] = [Mode::Fast, Mode::Optimal];

/// The model of one profile on a world as it is now.
pub struct Judge<'a> {
    /// The world that requests are put to.
    pub world: &'a World,
    /// The profile that they are made with.
    pub profile: u32,
    graph: Graph,
    open: Vec<Cell>,
}

/// The outcome of a request, the least cost, and the cells where a path may end.
struct Expected {
    outcome: Outcome,
    cost: f64,
    ends: Vec<Cell>,
}

impl<'a> Judge<'a> {
    /// Works out every legal move.
    pub fn new(world: &'a World, profile: u32) -> Self {
        let open = world.bounds.cells().filter(|&cell| world.cell_cost(profile, cell).is_some()).collect();
        Self { world, profile, graph: world.graph(profile), open }
    }

    /// Whether a body on `cell` covers a cell to avoid that it did not cover at `start`.
    fn avoids(&self, start: Cell, avoid: &[Cell], cell: Cell) -> bool {
        let under = |cell| self.world.footprint(self.profile, cell);
        !avoid.is_empty()
            && under(cell).iter().any(|part| avoid.contains(part) && !under(start).contains(part))
    }

    /// The cost from `start` to every cell.
    pub fn costs(&self, start: Cell, avoid: &[Cell]) -> Vec<f64> {
        self.costs_under(start, avoid, MoveRules::default())
    }

    /// Whether the rules let a body that began on `start` make a move of the map that leaves `from`, at this cost.
    fn allows(
        &self,
        start: Cell,
        avoid: &[Cell],
        rules: MoveRules,
        from: Cell,
        (to, cost): (Cell, f64),
    ) -> bool {
        let (world, profile) = (self.world, self.profile);
        if self.avoids(start, rules.zones, from) {
            return false;
        }
        let is_diagonal =
            (to.x - from.x).abs() == 1 && (to.y - from.y).abs() == 1 && world.tiling == Tiling::Square;
        if !(rules.block_corners && is_diagonal) || world.hops(profile, from).contains(&(to, cost)) {
            return true;
        }
        let corners = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
        let steps = |from, to| world.steps(profile, from).iter().any(|step| step.0 == to);
        match (
            world.profiles[profile as usize].diagonals,
            corners.map(|corner| self.avoids(start, avoid, corner)),
        ) {
            (Diagonals::Always, _) | (_, [false, false]) => true,
            (Diagonals::OneSideFree, [true, false]) => steps(from, corners[1]) && steps(corners[1], to),
            (Diagonals::OneSideFree, [false, true]) => steps(from, corners[0]) && steps(corners[0], to),
            _ => false,
        }
    }

    /// Whether a move from `start` may end on a cell.
    pub fn may_stop(&self, start: Cell, avoid: &[Cell], rules: MoveRules, cell: Cell) -> bool {
        !self.avoids(start, avoid, cell) && !self.avoids(start, rules.pass_only, cell)
    }

    /// Whether each move of a path keeps the rules.
    pub fn keeps(&self, avoid: &[Cell], rules: MoveRules, cells: &[Cell]) -> bool {
        cells.windows(2).all(|pair| {
            let moves = self.graph.moves[self.world.index(pair[0])].iter();
            let mut costs = moves.filter(|&&(to, _)| to == self.world.index(pair[1])).map(|&(_, cost)| cost);
            !self.avoids(cells[0], avoid, pair[1])
                && costs.any(|cost| self.allows(cells[0], avoid, rules, pair[0], (pair[1], cost)))
        })
    }

    /// The cost from `start` to every cell, including those that can only be passed.
    pub fn costs_under(&self, start: Cell, avoid: &[Cell], rules: MoveRules) -> Vec<f64> {
        let source = [(self.world.index(start), 0.0)];
        if avoid.is_empty() && rules.zones.is_empty() {
            return self.graph.costs(&source);
        }
        let barred: Vec<_> = self.world.bounds.cells().map(|cell| self.avoids(start, avoid, cell)).collect();
        let mut graph = self.graph.clone();
        let cells: Vec<_> = self.world.bounds.cells().collect();
        for (onward, &from) in graph.moves.iter_mut().zip(&cells) {
            onward.retain(|&(to, cost)| {
                !barred[to] && self.allows(start, avoid, rules, from, (cells[to], cost))
            });
        }
        graph.costs(&source)
    }

    /// A cell's centre where neighbours are 1 apart.
    fn centre(&self, cell: Cell) -> (f64, f64) {
        let (x, y, pitch) = (f64::from(cell.x), f64::from(cell.y), 0.75f64.sqrt());
        let shift = |line: i32, parity| if line.rem_euclid(2) == parity { 0.5 } else { 0.0 };
        match self.world.tiling {
            Tiling::HexOddRows => (x + shift(cell.y, 1), y * pitch),
            Tiling::HexEvenRows => (x + shift(cell.y, 0), y * pitch),
            Tiling::HexOddColumns => (x * pitch, y + shift(cell.x, 1)),
            Tiling::HexEvenColumns => (x * pitch, y + shift(cell.x, 0)),
            _ => (x, y),
        }
    }

    /// A straight line on squares, and steps on hexes.
    pub fn range(&self, from: Cell, to: Cell) -> f64 {
        let (a, b) = (self.centre(from), self.centre(to));
        let (wide, high) = ((a.0 - b.0).abs(), (a.1 - b.1).abs());
        let steps = |along: f64, lines: i32| (along + f64::from(lines.abs()) / 2.0).max(lines.abs().into());
        match self.world.tiling {
            Tiling::HexOddRows | Tiling::HexEvenRows => steps(wide, from.y - to.y),
            Tiling::HexOddColumns | Tiling::HexEvenColumns => steps(high, from.x - to.x),
            _ => (wide * wide + high * high).sqrt(),
        }
    }

    /// Whether a body on an open cell has arrived at a goal.
    pub fn has_arrived(&self, goal: &Goal, cell: Cell) -> bool {
        let (map, under) = (&self.world.map, self.world.footprint(self.profile, cell));
        let tagged = |&part: &Cell| {
            let mut tags = [0];
            map.tags(part.into(), &mut tags).unwrap();
            tags[0] & goal.tags == goal.tags
        };
        let placed = if goal.max_range == 0.0 {
            goal.target == Rect::default() || self.world.is_at(self.profile, goal.target, cell)
        } else {
            let nearest = goal.target.cells().min_by_key(|to| (to.x - cell.x).abs() + (to.y - cell.y).abs());
            let ranges =
                goal.target.cells().flat_map(|to| under.iter().map(move |&from| self.range(from, to)));
            (goal.min_range.into()..=goal.max_range.into()).contains(&ranges.fold(f64::INFINITY, f64::min))
                && map.floor_at(cell) == map.floor_at(nearest.unwrap())
        };
        placed && (goal.tags == 0 || under.iter().all(tagged))
    }

    /// The squared distance from a body on `cell` to the middle of the nearest of some untagged goals.
    pub fn shortfall(&self, goals: &[Goal], cell: Cell) -> f64 {
        let size = self.world.profiles[self.profile as usize].body_size;
        let to_goal = |goal: &Goal| {
            let Rect { x, y, width, height } = goal.target;
            let (a, b) =
                (self.centre(Cell::new(x, y)), self.centre(Cell::new(x + width - 1, y + height - 1)));
            let centred = goal.max_range > 0.0 && self.world.tiling == Tiling::Square;
            let (half, at) = (if centred { f64::from(size - 1) / 2.0 } else { 0.0 }, self.centre(cell));
            (at.0 + half - (a.0 + b.0) / 2.0).powi(2) + (at.1 + half - (a.1 + b.1) / 2.0).powi(2)
        };
        goals.iter().map(to_goal).fold(f64::INFINITY, f64::min)
    }

    /// What the request gives with no ceiling.
    fn expect(&self, request: &PathRequest, goals: &[Goal]) -> Expected {
        let pathless = |outcome| Expected { outcome, cost: f64::INFINITY, ends: Vec::new() };
        if !self.open.contains(&request.start) {
            return pathless(Outcome::StartBlocked);
        }
        let costs = self.costs_under(request.start, request.avoid, request.rules);
        let may_stop = |cell| self.may_stop(request.start, request.avoid, request.rules, cell);
        let cost = |cell: &Cell| costs[self.world.index(*cell)];
        let least = |cells: &[Cell]| cells.iter().map(cost).fold(f64::INFINITY, f64::min);
        let mut ends = self.open.clone();
        ends.retain(|&cell| goals.iter().any(|goal| self.has_arrived(goal, cell)) && may_stop(cell));
        if least(&ends).is_finite() {
            return Expected { outcome: Outcome::Found, cost: least(&ends), ends };
        }
        if !request.partial {
            return pathless(if ends.is_empty() { Outcome::GoalBlocked } else { Outcome::Unreachable });
        }
        ends = self.open.iter().copied().filter(|cell| cost(cell).is_finite() && may_stop(*cell)).collect();
        let nearest = ends.iter().map(|&cell| self.shortfall(goals, cell)).fold(f64::INFINITY, f64::min);
        ends.retain(|&cell| self.shortfall(goals, cell) < nearest + 1e-6);
        Expected { outcome: Outcome::Partial, cost: least(&ends), ends }
    }

    /// Asks in both modes, and checks all that the query then says.
    #[track_caller]
    pub fn check(&self, query: &mut Query, request: &PathRequest, label: &str) {
        let only = [Goal::at(request.goal)];
        let goals = request.goals.unwrap_or(&only);
        let expected = self.expect(request, goals);
        let has_barriers = !(request.avoid.is_empty() && request.rules.zones.is_empty());
        for mode in MODES {
            let request = PathRequest { mode, profile: self.profile, ..*request };
            let estimate = query.estimate_path(&self.world.map, &request).unwrap();
            assert_eq!((estimate.cell_count, query.cells().count()), (0, 0));
            let info = query.find_path(&self.world.map, &request).unwrap();
            let label = format!(
                "{label}: {request:?} gave {info:?}, not {:?} at {}",
                expected.outcome, expected.cost
            );
            assert!(estimate.outcome == info.outcome && estimate.cost >= info.cost, "{label}; {estimate:?}");
            if info.outcome == Outcome::OverCeiling {
                // A ceiling can stop a search before it learns that avoided cells seal the goal.
                let hidden = has_barriers && expected.outcome == Outcome::Unreachable;
                let over = expected.cost.is_finite() && request.ceiling < expected.cost * 1.000_01;
                assert!(request.ceiling.is_finite() && (over || hidden), "{label}");
            } else {
                assert_eq!(info.outcome, expected.outcome, "{label}");
            }
            if !matches!(info.outcome, Outcome::Found | Outcome::Partial) {
                assert_eq!(
                    (info.cost, info.cell_count, query.cells().count()),
                    (f64::INFINITY, 0, 0),
                    "{label}"
                );
                // Which goals of a list the links lead to is found by a flood of the regions.
                let flooded = request.goals.is_some() && !self.world.links.is_empty();
                let searched = info.outcome == Outcome::OverCeiling || has_barriers || flooded;
                assert!(searched || info.expanded == 0, "{label}");
                continue;
            }
            let exact = mode == Mode::Optimal || expected.cost <= 32.0;
            assert!(same_cost(info.cost, expected.cost) || !exact && info.cost > expected.cost, "{label}");
            assert!(info.cost <= request.ceiling && expected.ends.contains(&info.end), "{label}");
            assert!(
                info.outcome == Outcome::Partial || self.has_arrived(&goals[info.goal_index], info.end),
                "{label}"
            );
            assert!(self.keeps(request.avoid, request.rules, &Vec::from_iter(query.cells())), "{label}");
            self.check_path(query, request.start, &info, &label);
        }
    }

    /// Checks that the query's path is legal, and that every view of it agrees with `info`.
    #[track_caller]
    pub fn check_path(&self, query: &Query, start: Cell, info: &PathInfo, label: &str) {
        let cells: Vec<_> = query.cells().collect();
        assert_eq!(
            (cells[0], cells[cells.len() - 1], cells.len()),
            (start, info.end, info.cell_count),
            "{label}"
        );
        let walked = self.world.path_cost(self.profile, &cells);
        assert!(walked.is_some_and(|cost| same_cost(cost, info.cost)), "{label}: {cells:?} costs {walked:?}");

        let links: Vec<_> = query.links().collect();
        for link in &links {
            assert_eq!([link.from, link.to], cells[link.index..][..2], "{label}");
            let joins = |from, to| (from, to) == (link.from, link.to);
            let mut known = self.world.links.iter().map(|(_, known)| known);
            assert!(
                known
                    .any(|it| it.user_id == link.user_id && (joins(it.from, it.to) || joins(it.to, it.from)))
            );
            assert_eq!(self.world.map.floor_at(link.to), Ok(link.to_floor));
        }
        let turns_at = |&index: &usize| {
            index == 0
                || index == cells.len() - 1
                || links.iter().any(|link| [link.index, link.index + 1].contains(&index))
                || {
                    let [a, b, c] = [index - 1, index, index + 1].map(|index| self.centre(cells[index]));
                    (a.0 + c.0 - 2.0 * b.0).abs() + (a.1 + c.1 - 2.0 * b.1).abs() > 1e-6
                }
        };
        let turns: Vec<_> = (0..cells.len()).filter(turns_at).map(|index| cells[index]).collect();
        assert_eq!(query.turning_points().collect::<Vec<_>>(), turns, "{label}");
        assert_eq!((info.turning_point_count, info.link_count), (turns.len(), links.len()), "{label}");
    }
}

/// All that a caller can read of an answer, apart from the work done and the revision.
pub fn answer(query: &mut Query, world: &World, request: &PathRequest) -> (Outcome, f64, usize, Vec<Cell>) {
    let info = query.find_path(&world.map, request).unwrap();
    (info.outcome, info.cost, info.goal_index, query.cells().collect())
}

/// Checks that a twin of the world, asked through a new query, gives the same answer in both modes.
#[track_caller]
pub fn check_twin(query: &mut Query, world: &World, twin: &World, request: &PathRequest, label: &str) {
    for mode in MODES {
        let request = PathRequest { mode, ..*request };
        assert_eq!(
            answer(query, world, &request),
            answer(&mut Query::new(), twin, &request),
            "{label}: {request:?}"
        );
    }
}
