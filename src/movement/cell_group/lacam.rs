//! LaCAM (Okumura, 2023): a depth-first search over the places of a few units, with every other unit standing still.
//!
//! PIBT makes each successor. When a configuration comes up again, PIBT is run under the next of a growing tree of
//! constraints, each of which fixes one more unit's move. So every successor is made in the end, and the search is complete.
//! It takes no account of speed: it begins where the moves in hand end, and each of its steps is a whole move.

use super::pibt::Pibt;
use super::unit::Pose;
use crate::core::{Cost, Pos, Result, digest_of, mix};
use crate::memory::TryGrow;

const NONE: u32 = u32::MAX;
/// The priority that a leading unit starts with.
const LEAD: u32 = 1 << 24;

/// A unit of the search, and what it must achieve.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub unit: u32,
    /// It must end on a cell that costs no more than this.
    pub cost: Cost,
    /// Whether it need not, if the stuck unit ends on its target.
    pub gives_way: bool,
    /// Whether it chooses before the others, until it first meets its aim.
    pub leads: bool,
}

impl Aim {
    pub fn new(unit: u32, cost: Cost) -> Self {
        Self { unit, cost, gives_way: false, leads: false }
    }
}

/// A configuration that has been reached.
#[derive(Clone, Copy)]
struct Node {
    /// The node before it on the shortest way that is known.
    parent: u32,
    depth: u32,
    /// The ends of its queue of constraints.
    first_constraint: u32,
    last_constraint: u32,
    /// Another node in the same bucket.
    same_bucket: u32,
}

/// One unit's move, along with those of its ancestors.
#[derive(Clone, Copy)]
struct Constraint {
    parent: u32,
    /// How many units have their moves fixed.
    depth: u32,
    fixed: (u32, Pos),
    next_in_queue: u32,
}

pub(super) enum Outcome {
    /// For each step, where each unit heads.
    Solved(Vec<Pos>),
    /// The units cannot do it by themselves.
    Exhausted,
    OutOfWork,
}

#[derive(Default)]
pub(super) struct Search {
    /// The unit that is stuck comes first.
    pub aims: Vec<Aim>,
    nodes: Vec<Node>,
    /// For each node, each unit's pose, and its priority, which is the steps since it last met its aim.
    poses: Vec<Pose>,
    priorities: Vec<u32>,
    constraints: Vec<Constraint>,
    buckets: Vec<u32>,
    open: Vec<u32>,
    order: Vec<usize>,
    fixed: Vec<(u32, Pos)>,
}

impl Search {
    /// Looks for moves that meet every aim. It leaves the board as it was, unless it fails with an error.
    pub fn run(&mut self, pibt: &mut Pibt, work_limit: u32) -> Result<Outcome> {
        self.nodes.clear();
        self.poses.clear();
        self.priorities.clear();
        self.constraints.clear();
        self.buckets.clear();
        self.open.clear();
        self.buckets.try_resize((work_limit as usize / self.aims.len()).next_power_of_two(), NONE)?;
        for aim in &self.aims {
            pibt.board[aim.unit].is_in_knot = true;
            self.poses.try_push(pibt.board[aim.unit].pose)?;
        }
        let seed = pibt.seed;
        (pibt.is_searching, pibt.met_outsider) = (true, false);
        let outcome = self.explore(pibt, pibt.work + u64::from(work_limit))?;
        (pibt.is_searching, pibt.seed) = (false, seed);
        self.show(pibt, 0);
        self.aims.iter().for_each(|aim| pibt.board[aim.unit].is_in_knot = false);
        Ok(outcome)
    }

    fn explore(&mut self, pibt: &mut Pibt, work_limit: u64) -> Result<Outcome> {
        self.reach(pibt, NONE)?;
        while let Some(&node) = self.open.last() {
            if node > 0 && self.is_solution(pibt, node) {
                return self.moves_to(node).map(Outcome::Solved);
            }
            if pibt.work >= work_limit {
                return Ok(Outcome::OutOfWork);
            }
            let constraint = self.nodes[node as usize].first_constraint;
            if constraint == NONE {
                self.open.pop();
                continue;
            }
            (pibt.work, pibt.seed) = (pibt.work + self.aims.len() as u64, mix(pibt.seed.wrapping_add(1)));
            self.show(pibt, node);
            self.sort_units(node)?;
            self.branch(pibt, node, constraint)?;
            self.nodes[node as usize].first_constraint = self.constraints[constraint as usize].next_in_queue;
            if self.make_successor(pibt, constraint)? {
                self.reach(pibt, node)?;
            }
        }
        Ok(Outcome::Exhausted)
    }

    fn of<'a, T>(&self, list: &'a [T], node: u32) -> &'a [T] {
        &list[node as usize * self.aims.len()..][..self.aims.len()]
    }

    fn is_solution(&self, pibt: &Pibt, node: u32) -> bool {
        let has_arrived = self.of(&self.poses, node)[0].at == pibt.board[self.aims[0].unit].target;
        let mut priorities = self.aims.iter().zip(self.of(&self.priorities, node));
        priorities.all(|(aim, &priority)| priority == 0 || (aim.gives_way && has_arrived))
    }

    /// Puts the units where a node has them.
    fn show(&self, pibt: &mut Pibt, node: u32) {
        self.aims.iter().for_each(|aim| pibt.board.lift(aim.unit));
        self.aims
            .iter()
            .zip(self.of(&self.poses, node))
            .for_each(|(aim, &pose)| pibt.board.set_down(aim.unit, pose));
    }

    fn sort_units(&mut self, node: u32) -> Result<()> {
        self.order.clear();
        self.order.make_room(self.aims.len())?;
        self.order.extend(0..self.aims.len());
        let priorities = self.of(&self.priorities, node);
        self.order.sort_unstable_by_key(|&place| (std::cmp::Reverse(priorities[place]), place));
        Ok(())
    }

    /// Queues a constraint's children: one for each move of the next unit.
    fn branch(&mut self, pibt: &mut Pibt, node: u32, parent: u32) -> Result<()> {
        let depth = self.constraints[parent as usize].depth;
        let Some(&place) = self.order.get(depth as usize) else { return Ok(()) };
        let unit = self.aims[place].unit;
        let mut queue = |to| {
            let last = std::mem::replace(
                &mut self.nodes[node as usize].last_constraint,
                self.constraints.len() as u32,
            );
            self.constraints[last as usize].next_in_queue = self.constraints.len() as u32;
            self.constraints.try_push(Constraint {
                parent,
                depth: depth + 1,
                fixed: (unit, to),
                next_in_queue: NONE,
            })
        };
        pibt.list_candidates(unit, None)?;
        pibt.stacks.candidates.drain(..).try_for_each(|candidate| queue(candidate.to))
    }

    /// Adds the poses that PIBT gives under a constraint, unless its moves do not fit together.
    fn make_successor(&mut self, pibt: &mut Pibt, constraint: u32) -> Result<bool> {
        self.fixed.clear();
        let mut constraint = self.constraints[constraint as usize];
        while constraint.depth > 0 {
            self.fixed.try_push(constraint.fixed)?;
            constraint = self.constraints[constraint.parent as usize];
        }
        let mut fits = pibt.force(self.fixed.iter().copied())?;
        if fits {
            self.order.iter().try_for_each(|&place| pibt.take_turn(self.aims[place].unit))?;
            fits = pibt.can_move_in_turn(0)?;
        }
        for body in self.aims.iter().filter(|_| fits).map(|aim| &pibt.board[aim.unit]) {
            self.poses.try_push(Pose::resting(body.next.unwrap_or(body.pose.at)))?;
        }
        pibt.undo((0, 0));
        Ok(fits)
    }

    /// Goes on from the node of the poses that were added last, which is made unless it is known.
    fn reach(&mut self, pibt: &mut Pibt, parent: u32) -> Result<()> {
        let new = self.nodes.len() as u32;
        let poses = self.of(&self.poses, new);
        let word = |pose: &Pose| {
            [pose.at.x, pose.at.y, pose.to.x, pose.to.y]
                .iter()
                .fold(0, |word, &part| word << 16 | part as u64)
        };
        let bucket = digest_of(poses.iter().map(word)) as usize & (self.buckets.len() - 1);
        let depth = self.nodes.get(parent as usize).map_or(0, |parent| parent.depth + 1);
        let mut known = self.buckets[bucket];
        while known != NONE && self.of(&self.poses, known) != poses {
            known = self.nodes[known as usize].same_bucket;
        }
        if let Some(node) = self.nodes.get_mut(known as usize) {
            if depth < node.depth {
                (node.parent, node.depth) = (parent, depth);
            }
            self.poses.truncate(self.poses.len() - self.aims.len());
            return self.open.try_push(known);
        }
        for (place, aim) in self.aims.iter().enumerate() {
            let pose = self.of(&self.poses, new)[place];
            let is_met = pibt.cost(aim.unit, pose.at, pose.at)? <= aim.cost;
            let before = match parent {
                NONE => LEAD * u32::from(aim.leads),
                _ => self.of(&self.priorities, parent)[place],
            };
            self.priorities.try_push(if is_met { 0 } else { before + 1 })?;
        }
        let root = self.constraints.len() as u32;
        self.constraints.try_push(Constraint {
            parent: NONE,
            depth: 0,
            fixed: (NONE, Pos::default()),
            next_in_queue: NONE,
        })?;
        let same_bucket = std::mem::replace(&mut self.buckets[bucket], new);
        self.nodes.try_push(Node {
            parent,
            depth,
            first_constraint: root,
            last_constraint: root,
            same_bucket,
        })?;
        self.open.try_push(new)
    }

    fn moves_to(&self, mut node: u32) -> Result<Vec<Pos>> {
        let mut moves = Vec::new();
        while node != 0 {
            self.of(&self.poses, node).iter().rev().try_for_each(|pose| moves.try_push(pose.to))?;
            node = self.nodes[node as usize].parent;
        }
        moves.reverse();
        Ok(moves)
    }

    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node>()
            + self.poses.capacity() * size_of::<Pose>()
            + self.constraints.capacity() * size_of::<Constraint>()
            + (self.priorities.capacity() + self.buckets.capacity() + self.open.capacity()) * size_of::<u32>()
    }
}
