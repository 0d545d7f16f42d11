//! `WayfieldGoal`.

use crate::convert::Twin;
use godot::prelude::*;
use wayfield::{FieldGoal, Goal};

/// The cells within some range of a target that carry some tags.
#[derive(GodotClass)]
#[class(tool, init)]
pub struct WayfieldGoal {
    /// A rectangle inside the map, which may be blocked. With `tags`, an empty one is the whole map.
    #[var]
    target: Rect2i,
    /// The least range in cells. At 1 the body stays off the target.
    #[var]
    min_range: f32,
    /// The greatest range in cells. At 0 the body must stand on the target.
    #[var]
    max_range: f32,
    /// The tags that every cell under the body must have.
    #[var]
    tags: u32,
    /// For a field only: added to every route that ends here.
    #[var]
    cost: f64,
}

#[godot_api]
impl WayfieldGoal {
    /// One cell.
    #[func]
    fn at(cell: Vector2i) -> Gd<Self> {
        Self::new(Goal::at(cell.twin()))
    }

    /// Anywhere that shares a side with the target.
    #[func]
    fn beside(target: Rect2i) -> Gd<Self> {
        Self::new(Goal::beside(target.twin()))
    }

    /// Anywhere within `max_range` cells of the target.
    #[func]
    fn within(target: Rect2i, max_range: f32) -> Gd<Self> {
        Self::new(Goal::within(target.twin(), max_range))
    }

    /// Anywhere with all of these tags.
    #[func]
    fn tagged(tags: u32) -> Gd<Self> {
        Self::new(Goal::tagged(tags))
    }
}

impl WayfieldGoal {
    fn new(Goal { target, min_range, max_range, tags, .. }: Goal) -> Gd<Self> {
        Gd::from_object(Self { target: target.twin(), min_range, max_range, tags, cost: 0.0 })
    }

    /// The goal without its cost.
    pub fn place(&self) -> Goal {
        let Self { target, min_range, max_range, tags, .. } = *self;
        Goal { target: target.twin(), min_range, max_range, tags, flags: 0 }
    }

    /// A script's list, which may hold nulls.
    pub fn list(goals: &Goals) -> wayfield::Result<Vec<FieldGoal>> {
        let read = |(index, goal): (usize, Option<Gd<Self>>)| {
            let goal =
                goal.ok_or_else(|| wayfield_godot_common::invalid(format!("goals[{index}] is null")))?;
            let goal = goal.bind();
            Ok(FieldGoal { goal: goal.place(), cost: goal.cost })
        };
        goals.iter_shared().enumerate().map(read).collect()
    }

    /// [`Self::list`] without the costs, which only a field takes.
    pub fn places(goals: &Goals) -> wayfield::Result<Vec<Goal>> {
        Ok(Self::list(goals)?.iter().map(|listed| listed.goal).collect())
    }
}

/// An `Array[WayfieldGoal]`.
pub type Goals = Array<Option<Gd<WayfieldGoal>>>;
