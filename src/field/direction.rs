//! The flow direction of a cell, in one byte that is a pure function of the domain and the goals.
//!
//! Whichever it is, a unit that goes up to half a cell that way crosses only sides that it may cross,
//! into cheaper cells. So it meets no wall and must arrive.
//!
//! Where two neighbouring headings both begin a cheapest route, those routes fill a parallelogram. Its far
//! corner is the next point that a taut string would touch, so its diagonal is the direction to take.
//!
//! Where a diagonal step costs 1, the cell beside a slanting route costs the same as the one on it. A unit may cross into
//! such a cell if that can only send it onward, so it still arrives.

use super::domain::Domain;
use super::integration::Integration;
use super::neighbours::Neighbours;
use crate::core::{Area, Cost, Direction, Moves, Pos, STRAIGHT, Vec2, Weight, cell_cost};
use crate::grid::{CostView, Diagonals, Stack};

/// The most goals that are looked for in a straight line.
const SIGHTED_GOALS: usize = 32;
/// The angles in a quarter turn.
const QUARTER: u8 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FlowDirection {
    /// Along the [`angle_vector`] with this number.
    Angle(u8),
    /// At the goal with this number, from anywhere in the cell.
    Goal(u8),
    /// The same, but only from points whose way has been checked.
    GuardedGoal(u8),
    /// At the centre of a neighbour.
    Step(Direction),
    /// Diagonally, through the very corner.
    Squeeze(Direction),
    Link,
    Arrived,
}

impl FlowDirection {
    const GOALS: u8 = 4 * QUARTER + 1;
    const GUARDED_GOALS: u8 = Self::GOALS + SIGHTED_GOALS as u8;
    const STEPS: u8 = Self::GUARDED_GOALS + SIGHTED_GOALS as u8;
    const SQUEEZES: u8 = Self::STEPS + 8;
    const LINK: u8 = Self::SQUEEZES + 8;

    /// Whether, on squares, the advice is to move and the way needs no check.
    #[inline(always)]
    pub fn is_plain_move(self) -> bool {
        matches!(self, Self::Angle(_) | Self::Goal(_) | Self::Step(_) | Self::Squeeze(_))
    }

    /// A byte that is never zero.
    pub fn encode(self) -> u8 {
        match self {
            Self::Angle(number) => 1 + number,
            Self::Goal(number) => Self::GOALS + number,
            Self::GuardedGoal(number) => Self::GUARDED_GOALS + number,
            Self::Step(side) => Self::STEPS + side.index() as u8,
            Self::Squeeze(side) => Self::SQUEEZES + side.index() as u8,
            Self::Link => Self::LINK,
            Self::Arrived => Self::LINK + 1,
        }
    }

    #[inline(always)]
    pub fn decode(byte: u8) -> Option<Self> {
        Some(match byte {
            0 => return None,
            1..Self::GOALS => Self::Angle(byte - 1),
            Self::GOALS..Self::GUARDED_GOALS => Self::Goal(byte - Self::GOALS),
            Self::GUARDED_GOALS..Self::STEPS => Self::GuardedGoal(byte - Self::GUARDED_GOALS),
            Self::STEPS..Self::SQUEEZES => Self::Step(Direction::new(byte - Self::STEPS)),
            Self::SQUEEZES..Self::LINK => Self::Squeeze(Direction::new(byte - Self::SQUEEZES)),
            Self::LINK => Self::Link,
            _ => Self::Arrived,
        })
    }
}

/// Points evenly spaced round a diamond, clockwise from east. They need no trigonometry.
#[inline(always)]
pub(super) fn angle_vector(number: u8) -> Vec2 {
    static VECTORS: [Vec2; 4 * QUARTER as usize] = {
        let mut vectors = [Vec2::new(0.0, 0.0); 4 * QUARTER as usize];
        let mut number = 0;
        while number < 4 * QUARTER {
            let (back, on) = ((QUARTER - number % QUARTER) as f64, (number % QUARTER) as f64);
            let turns = [(back, on), (0.0 - on, back), (-back, 0.0 - on), (on, -back)];
            let (x, y) = turns[(number / QUARTER) as usize];
            vectors[number as usize] = Vec2::new(x, y);
            number += 1;
        }
        vectors
    };
    VECTORS[usize::from(number)]
}

fn nearest_angle(way: Vec2) -> u8 {
    let down = way.y / (way.x.abs() + way.y.abs());
    let quarters = if way.x < 0.0 { 2.0 - down } else { 4.0 + down };
    ((quarters * f64::from(QUARTER) + 0.5) as u32 % u32::from(4 * QUARTER)) as u8
}

/// Whether a unit on cells of the `usual` weight may cut across a cell. Going round adds about half to a step.
#[inline]
pub(super) fn is_worth_crossing(weight: Weight, usual: Weight) -> bool {
    weight <= usual + usual / 2
}

/// The cell of a rectangle that is nearest to `pos`. On a level it is given on the floor of `pos`.
#[inline(always)]
pub(super) fn nearest_cell(stack: Stack, area: Area, pos: Pos) -> Pos {
    let rows = stack.rows_between(area.min, pos);
    Pos::new(
        pos.x.min(area.end.x - 1).max(area.min.x),
        pos.y.min(area.end.y - 1 + rows).max(area.min.y + rows),
    )
}

impl Integration {
    /// The flow direction of a settled cell that has a route.
    pub fn flow(&self, pos: Pos) -> FlowDirection {
        let here @ &Neighbours { cost, best, .. } = &self.neighbours(pos);
        let Some(first) = { best }.next() else {
            return if self.best_hop(pos, cost).is_some() {
                FlowDirection::Link
            } else {
                FlowDirection::Arrived
            };
        };
        if let Some((number, goal)) = self.goal_in_sight(pos, cost) {
            let [dx, dy] = self.domain.surface.stack.gap(pos, goal).map(i32::signum);
            let is_crossable = |(dx, dy)| {
                Direction::toward(dx, dy).is_none_or(|side| {
                    is_worth_crossing(self.weight_toward(pos, side), self.domain.weight(pos))
                })
            };
            let is_free = self.is_free_toward(here, dx, dy)
                && [(dx, 0), (0, dy), (dx, dy)].into_iter().all(is_crossable);
            return if is_free { FlowDirection::Goal(number) } else { FlowDirection::GuardedGoal(number) };
        }
        let lattice = self.domain.surface.lattice;
        let way = self.parallelogram(here).unwrap_or(lattice.centre(pos.step(first)) - lattice.centre(pos));
        let number = nearest_angle(way);
        let sign = |value: f64| i32::from(value > 0.0) - i32::from(value < 0.0);
        let (dx, dy) = (sign(way.x), sign(way.y));
        let mut crossed = [(dx, 0), (0, dy)].into_iter().filter_map(|(dx, dy)| Direction::toward(dx, dy));
        // On hexes an angle is checked from each point.
        if lattice.is_hex()
            || self.may_head_toward(here, dx, dy)
                && self.is_uniform_toward(here, first)
                && crossed.all(|beside| self.may_clip(pos, first, beside))
        {
            FlowDirection::Angle(number)
        } else {
            self.cautious_flow(here)
        }
    }

    /// A flow direction that is safe from anywhere in a settled cell whose cheapest route begins with a step.
    pub fn cautious_flow(&self, here: &Neighbours) -> FlowDirection {
        let pos = here.pos;
        let is_hex = self.domain.surface.lattice.is_hex();
        let mut flow = FlowDirection::Arrived;
        for side in here.best {
            if is_hex || !side.is_diagonal() {
                return FlowDirection::Step(side);
            }
            let rounds = [-1, 1].map(|turn| side.turned(turn));
            let is_free = self.may_head_toward(here, side.dx(), side.dy());
            if is_free && rounds.iter().all(|&round| self.may_clip(pos, side, round)) {
                return FlowDirection::Step(side);
            }
            let downhill = || rounds.into_iter().filter(|&round| here.descends(round));
            // A costly cell is better than the corner of a wall.
            let round = downhill().find(|&round| self.may_clip(pos, side, round));
            flow = round
                .or(downhill().find(|_| !is_free))
                .map_or(FlowDirection::Squeeze(side), FlowDirection::Step);
        }
        flow
    }

    /// The weight of an open neighbour.
    #[inline(always)]
    fn weight_toward(&self, pos: Pos, side: Direction) -> Weight {
        self.domain.weight(self.domain.surface.neighbour(pos, side))
    }

    /// Whether a unit that heads for one open neighbour may cut across another.
    fn may_clip(&self, pos: Pos, side: Direction, beside: Direction) -> bool {
        let usual = self.domain.weight(pos).max(self.weight_toward(pos, side));
        is_worth_crossing(self.weight_toward(pos, beside), usual)
    }

    /// Whether every short line from a square, with the signs of `dx` and `dy`, is safe. A line along an axis
    /// may drift to either side, so it needs room there.
    fn is_free_toward(&self, here: &Neighbours, dx: i32, dy: i32) -> bool {
        let (surface, pos) = (&self.domain.surface, here.pos);
        let Some(side) = Direction::toward(dx, dy).filter(|_| !surface.lattice.is_hex()) else {
            return false;
        };
        if side.is_diagonal() {
            // Without edges, a step leads across every side between two open cells.
            let by = |turn: i8| {
                let round = side.turned(turn);
                here.descends(round)
                    && (!(surface.summary.edged || surface.summary.seamed)
                        || surface.steps(surface.neighbour(pos, round)).has(side.turned(-turn)))
            };
            return here.cheaper.has(side) && by(-1) && by(1);
        }
        let has_room = |at: Pos| {
            let is_joined = |turn: i8| {
                let (lateral, beside) = (side.turned(turn), surface.neighbour(at, side.turned(turn)));
                self.domain.moves(at).has(lateral)
                    && self.domain.contains(beside)
                    && surface.steps(beside).has(lateral.opposite())
            };
            is_joined(-2) && is_joined(2)
        };
        here.descends(side)
            && (self.is_in_the_open(here) || has_room(pos) && has_room(surface.neighbour(pos, side)))
    }

    /// [`Self::is_free_toward`], for a way that the costs of the cells gave. Where zigzags tie, it may also cross into a
    /// neighbour of the same cost, all of whose ways down lead on in the direction of the way's other part.
    #[inline]
    fn may_head_toward(&self, here: &Neighbours, dx: i32, dy: i32) -> bool {
        let surface = &self.domain.surface;
        let Some(side) = Direction::toward(dx, dy).filter(|side| surface.zigzags_tie() && side.is_diagonal())
        else {
            return self.is_free_toward(here, dx, dy);
        };
        let by = |turn: i8| {
            let (round, onward) = (side.turned(turn), side.turned(-turn));
            let beside = surface.neighbour(here.pos, round);
            let leads_on = || {
                let (Neighbours { moves, cheaper, .. }, ahead) =
                    (self.neighbours(beside), [-1, 0, 1].map(|turn| onward.turned(turn)));
                Moves(moves.0 & cheaper.0).all(|way| ahead.contains(&way))
            };
            here.moves.has(round)
                && surface.steps(beside).has(onward)
                && (here.cheaper.has(round) || self.cost(beside) == here.cost && leads_on())
        };
        here.cheaper.has(side) && by(-1) && by(1)
    }

    /// Whether all eight neighbours are open and inside, with nothing between them.
    #[inline(always)]
    fn is_in_the_open(&self, here: &Neighbours) -> bool {
        let Domain { surface, area, band, .. } = &self.domain;
        here.moves == Moves(u8::MAX)
            && !(surface.summary.edged || surface.summary.seamed)
            && area.grown(-1).contains(here.pos)
            && band.is_none()
    }

    /// Whether the cells on either side of a free step weigh no more than the one it enters. If they do, the
    /// route is a road, and a unit should keep to its middle.
    fn is_uniform_toward(&self, here: &Neighbours, side: Direction) -> bool {
        let (pos, is_in_the_open) = (here.pos, self.is_in_the_open(here));
        let beside = [-1, 1].map(|turn| self.domain.surface.neighbour(pos, side.turned(turn)));
        let weight = self.weight_toward(pos, side);
        beside
            .into_iter()
            .all(|at| (is_in_the_open || self.domain.is_open(at)) && self.domain.weight(at) <= weight)
    }

    /// The diagonal of the parallelogram of cheapest routes, if two neighbouring headings are among the best.
    fn parallelogram(&self, here @ &Neighbours { pos, best, .. }: &Neighbours) -> Option<Vec2> {
        let surface = &self.domain.surface;
        let lattice = surface.lattice;
        if surface.zigzags_tie() {
            return self.through_cone(here);
        }
        let apart = if !lattice.is_hex() && surface.mover.diagonals == Diagonals::Never { 2 } else { 1 };
        let (headings, is_best) =
            (lattice.headings(), |&heading: &u8| best.has(lattice.direction(pos, heading)));
        let best: u32 = match lattice.is_hex() {
            true => (0..headings).filter(is_best).map(|heading| 1 << heading).sum(),
            false => best.0.into(),
        };
        let pairs = best & (best | best << headings) >> apart;
        let first = (pairs != 0).then_some(pairs.trailing_zeros() as u8)?;
        let side = |heading| {
            lattice.centre(lattice.advance(pos, heading, self.run(here, heading))) - lattice.centre(pos)
        };
        Some(side(first) + side((first + apart) % headings))
    }

    /// The same where zigzags tie. The cheapest routes then fill a rectangle whose sides are diagonals, and the straight
    /// run across it is twice its shorter side. That says where the far corner is, even if a wall cuts one side short.
    fn through_cone(&self, here @ &Neighbours { cheapest, best, .. }: &Neighbours) -> Option<Vec2> {
        let axis = { best }.next().filter(|axis| !axis.is_diagonal())?;
        let run = |side: Direction| f64::from(self.run(here, side.index() as u8));
        let slants = [-1, 1].map(|turn| axis.turned(turn)).into_iter().filter(|&slant| cheapest.has(slant));
        let (slant, length) = slants.map(|slant| (slant, run(slant))).max_by(|a, b| a.1.total_cmp(&b.1))?;
        let offset = |side: Direction| Vec2::new(side.dx().into(), side.dy().into());
        let across = run(axis);
        // Both runs are rounded down, so a cell or less to the side may be none.
        let aside = Some(length - across / 2.0).filter(|&aside| aside > 1.0).unwrap_or(0.0);
        Some(offset(axis) * across + offset(slant) * aside)
    }

    /// The goal that would be cheapest with no walls, and its nearest cell, if the line there is clear and of
    /// uniform cost, and no road or link does better.
    fn goal_in_sight(&self, pos: Pos, cost: Cost) -> Option<(u8, Pos)> {
        let (surface, goals) = (&self.domain.surface, self.seeds.goals());
        if goals.len() > SIGHTED_GOALS {
            return None;
        }
        let weight = self.domain.weight(pos);
        let ends = (0..).zip(goals).map(|(number, &(area, start))| {
            let Pos { x, y } = nearest_cell(surface.stack, area, pos);
            (number, Pos::new(x, y + surface.stack.rows_between(pos, area.min)), start)
        });
        let (least, number, goal, start) = ends
            .filter(|&(_, goal, _)| self.domain.is_open(goal) && surface.stack.gap(pos, goal) != [0, 0])
            .map(|(number, goal, start)| {
                let start = Cost::of(STRAIGHT, start);
                (Cost::of(surface.ground_distance(pos, goal), weight) + start, number, goal, start)
            })
            .min()?;
        // A clear line can always be walked by steps through the sides that it crosses.
        let sides: u32 = surface.stack.gap(pos, goal).map(i32::unsigned_abs).iter().sum();
        let most = Cost::of(u64::from(sides) * STRAIGHT, weight) + start;
        let is_next = (least..=most).contains(&cost) && self.cost(goal) == start;
        (is_next && self.is_uniform_line(pos, goal)).then_some((number, goal))
    }

    fn is_uniform_line(&self, pos: Pos, goal: Pos) -> bool {
        let surface = &self.domain.surface;
        let (from, to) = (surface.lattice.centre(pos), surface.lattice.centre(goal));
        let (length, costs) = ((surface.stack.beside(to, from) - from).length(), self.domain.costs());
        let is_uniform = |costs: CostView| {
            let weight = costs.weight(pos);
            let segment = costs.segment_cost(from, to);
            segment.is_some_and(|segment| {
                segment.max_weight == weight && segment.cost == length * cell_cost(weight)
            })
        };
        if surface.summary.seamed {
            return is_uniform(costs);
        }
        is_uniform(CostView { extra: None, ..costs })
            && costs.extra.is_none_or(|extra| {
                let probes = (2.0 * length) as u32;
                let cell = |probe| {
                    surface.lattice.cell_at(from + (to - from) * (f64::from(probe) / f64::from(probes)))
                };
                (1..=probes).all(|probe| extra.get(cell(probe)) == Some(extra[pos]))
            })
    }
}
