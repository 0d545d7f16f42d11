//! `WayfieldFieldCache`.

use crate::convert::{Twin, maybe};
use crate::influence::WayfieldInfluence;
use crate::map::WayfieldMap;
use crate::refusal::Answer;
use godot::prelude::*;
use std::sync::Arc;
use wayfield::{Field, FieldCache, FieldKey, Map, Result};

/// Fields to single cells, made when they are first asked for and always up to date with their map.
///
/// When they take more than the budget, the least recently used go first.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct WayfieldFieldCache {
    cache: FieldCache,
    map: Arc<Map>,
    /// The number of the movers' profile.
    #[var]
    profile: u32,
    /// An extra cost for the cells, such as danger.
    #[var]
    influence: Option<Gd<WayfieldInfluence>>,
    /// What the influence's values are multiplied by.
    #[var]
    influence_scale: f32,
}

impl WayfieldFieldCache {
    fn read<R>(&mut self, goal: Vector2i, read: impl FnOnce(&mut Field) -> Result<R>) -> Result<R> {
        let cost = WayfieldInfluence::cost(self.influence.as_ref(), self.influence_scale)?;
        let key = FieldKey { profile: self.profile, influence: cost.as_ref(), ..FieldKey::new(goal.twin()) };
        self.cache.with_field(&self.map, &key, read)
    }
}

#[godot_api]
impl WayfieldFieldCache {
    /// An empty cache whose fields may take `budget` bytes.
    #[func]
    fn create(map: Gd<WayfieldMap>, budget: u32) -> Gd<Self> {
        Gd::from_object(Self {
            cache: FieldCache::new(budget as usize),
            map: map.bind().map().clone(),
            profile: 0,
            influence: None,
            influence_scale: 1.0,
        })
    }

    /// `WayfieldField.get_direction` on the field of `goal`.
    #[func]
    fn get_direction(
        &mut self,
        goal: Vector2i,
        position: Vector2,
        #[opt(default = 0)] floor: u32,
    ) -> Answer<Vector2> {
        Ok(self.read(goal, |field| field.sample(floor, position.twin()))?.direction.twin())
    }

    /// `WayfieldField.get_cost` on the field of `goal`.
    #[func]
    fn get_cost(&mut self, goal: Vector2i, cell: Vector2i) -> Answer<f64> {
        Ok(self.read(goal, |field| field.cost(cell.twin()))?)
    }

    /// `WayfieldField.get_next_cell` on the field of `goal`.
    #[func]
    fn get_next_cell(&mut self, goal: Vector2i, cell: Vector2i) -> Answer<Variant> {
        Ok(maybe(self.read(goal, |field| field.next(cell.twin()))?))
    }

    /// Changes the budget, and drops fields until they are within it. Zero empties the cache.
    #[func]
    fn set_budget(&mut self, budget: u32) {
        self.cache.set_budget(budget as usize);
    }
}
