//! `WayfieldGoalSet`.

use super::goal::WayfieldGoal;
use crate::refusal::Answer;
use godot::prelude::*;
use wayfield::GoalSet;

/// Goals under your own ids, such as the items of a colony.
///
/// A search for the nearest takes the time that the way there needs, however many there are.
#[derive(GodotClass)]
#[class(tool, init)]
pub struct WayfieldGoalSet {
    pub goals: GoalSet,
}

#[godot_api]
impl WayfieldGoalSet {
    /// Adds a copy of a goal, or replaces the one that has its id.
    #[func]
    fn insert(&mut self, id: u32, goal: Gd<WayfieldGoal>) -> Answer {
        Ok(self.goals.insert([(id, goal.bind().place())])?)
    }

    /// Removes the goal that has an id, if one does.
    #[func]
    fn remove(&mut self, id: u32) -> Answer {
        Ok(self.goals.remove([id])?)
    }

    /// The ids of the goals, lowest first.
    #[func]
    fn get_ids(&self) -> PackedInt64Array {
        self.goals.iter().map(|(id, _)| i64::from(id)).collect()
    }
}
