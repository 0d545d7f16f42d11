//! A crowd on a map of unit squares, with the checks that every scene must pass in every frame.

use wayfield::{Agent, AgentId, AgentState, Cell, Crowd, Field, Map, Order, Point, Rect};
use wayfield_scenes::geometry::{distance, xy};

pub const SPEED: f32 = 3.0;

/// How a group is led to a cell.
#[derive(Clone, Copy, Debug)]
pub enum By {
    Path,
    Field,
}

pub struct Run {
    pub map: Map,
    pub crowd: Crowd,
    pub fields: Vec<Field>,
    pub frame: f32,
    pub seconds: f32,
    /// The deepest overlap of two agents so far, as a share of the sum of their radii.
    pub overlap: f64,
    /// Whether each frame requires agents to be their radius from walls.
    pub checks_walls: bool,
    /// Each agent as it was added.
    agents: Vec<Agent>,
}

pub fn point(x: f32, y: f32) -> Point {
    Point::new(x, y)
}

pub fn gap(a: Point, b: Point) -> f64 {
    distance(xy(a), xy(b))
}

impl Run {
    pub fn new(width: i32, height: i32, walls: &[Rect]) -> Self {
        let map = Map::new(width, height).unwrap();
        walls.iter().for_each(|&wall| map.fill_terrain(wall, 0).unwrap());
        let (crowd, fields, agents) = (Crowd::default(), Vec::new(), Vec::new());
        Self { map, crowd, fields, frame: 1.0 / 30.0, seconds: 0.0, overlap: 0.0, checks_walls: true, agents }
    }

    /// Two rooms, with a door of some width in the wall at x = 20.
    pub fn with_door(width: i32) -> Self {
        Self::new(44, 24, &[Rect::new(20, 0, 1, 11), Rect::new(20, 11 + width, 1, 13 - width)])
    }

    pub fn add(&mut self, agents: &[Agent]) -> Vec<AgentId> {
        self.agents.extend(agents);
        self.crowd.add(&self.map, agents).unwrap().to_vec()
    }

    pub fn remove(&mut self, ids: &[AgentId]) {
        for &id in ids {
            self.agents.swap_remove(self.crowd.info(id).unwrap().index);
            self.crowd.remove(&[id]).unwrap();
        }
    }

    /// An agent in the middle of each cell of a rectangle.
    pub fn add_block(&mut self, cells: Rect, radius: f32) -> Vec<AgentId> {
        let agent = |cell| Agent::new(self.map.cell_to_world(cell).unwrap(), radius, SPEED);
        self.add(&cells.cells().map(agent).collect::<Vec<_>>())
    }

    pub fn order(&mut self, ids: &[AgentId], order: Order) {
        self.crowd.order(&self.map, ids, order).unwrap();
    }

    pub fn send(&mut self, ids: &[AgentId], by: By, goal: Cell) {
        let order = match by {
            By::Path => Order::GoTo(self.map.cell_to_world(goal).unwrap().into()),
            By::Field => {
                self.fields.push(Field::to(&self.map, goal).unwrap());
                Order::FollowField(self.fields.len() as u64 - 1)
            }
        };
        self.order(ids, order);
    }

    pub fn step(&mut self) {
        let before = self.crowd.positions().to_vec();
        self.crowd.step(&self.map, &mut self.fields, self.frame).unwrap();
        self.seconds += self.frame;
        self.overlap = self.overlap.max(self.overlap_now());
        for ((&at, agent), was) in self.crowd.positions().iter().zip(&self.agents).zip(before) {
            if self.checks_walls {
                assert!(
                    gap(at, was) <= f64::from(agent.max_speed * self.frame) + 1e-4,
                    "{was} to {at} is too fast"
                );
                assert!(
                    self.room(at) >= f64::from(agent.radius) - 0.02,
                    "{at} is {} from a wall",
                    self.room(at)
                );
            }
        }
    }

    pub fn run_for(&mut self, seconds: f32) {
        (0..(seconds / self.frame).round() as u32).for_each(|_| self.step());
    }

    /// Steps until no agent is moving or blocked, which must take no longer than `seconds`.
    #[track_caller]
    pub fn finish(&mut self, seconds: f32) {
        let (end, mut moving) = (self.seconds + seconds, 1);
        while moving > 0 {
            assert!(
                self.seconds < end,
                "{moving} are under way after {seconds} s: {:?}",
                self.crowd.positions()
            );
            self.step();
            moving = self
                .crowd
                .states()
                .iter()
                .filter(|state| matches!(state, AgentState::Moving | AgentState::Blocked))
                .count();
        }
    }

    pub fn all_are(&self, state: AgentState) -> bool {
        self.crowd.states().iter().all(|&other| other == state)
    }

    pub fn overlap_now(&self) -> f64 {
        let radii = self.agents.iter().map(|agent| f64::from(agent.radius));
        let mut discs: Vec<_> = self.crowd.positions().iter().zip(radii.clone()).collect();
        discs.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        let (largest, mut deepest) = (radii.fold(0.0, f64::max), 0.0_f64);
        for (index, &(a, radius)) in discs.iter().enumerate() {
            for &(b, other) in
                discs[index + 1..].iter().take_while(|b| f64::from(b.0.x - a.x) < radius + largest)
            {
                if f64::from((a.y - b.y).abs()) < radius + other {
                    deepest = deepest.max(1.0 - gap(*a, *b) / (radius + other));
                }
            }
        }
        deepest
    }

    /// The distance from a point to the nearest blocked cell or edge of the map, up to 1.
    fn room(&self, at: Point) -> f64 {
        let around = Rect::new(at.x.floor() as i32 - 1, at.y.floor() as i32 - 1, 3, 3);
        let walls =
            around.cells().filter(|&cell| !self.map.bounds().contains(cell) || self.map.cell(cell) == Ok(0));
        let nearest = |low: i32, value: f32| value.clamp(low as f32, low as f32 + 1.0);
        walls.map(|wall| gap(at, point(nearest(wall.x, at.x), nearest(wall.y, at.y)))).fold(1.0, f64::min)
    }
}
