//! Saving, loading, copying and hashing a crowd, and `WayfieldCrowdInputs`.

use super::WayfieldCrowd;
use crate::convert::object;
use crate::field::WayfieldField;
use crate::gate::OrNull;
use crate::influence::WayfieldInfluence;
use crate::map::WayfieldMap;
use crate::refusal::Answer;
use godot::prelude::*;
use std::cmp::Ordering;
use std::sync::Arc;
use wayfield_godot_common::{ScriptCrowd, ScriptCrowdInputs};

/// What a saved `WayfieldCrowd` refers to. Add their equals, in the same order, to load it. It may hold more than is used.
#[derive(GodotClass)]
#[class(tool, init)]
pub struct WayfieldCrowdInputs {
    inputs: ScriptCrowdInputs,
}

#[godot_api]
impl WayfieldCrowdInputs {
    /// Adds a field that agents follow.
    #[func]
    fn add_field(&mut self, field: Gd<WayfieldField>) {
        self.inputs.fields.push(field.bind().field.clone());
    }

    /// Adds a map that agents know.
    #[func]
    fn add_known_map(&mut self, map: Gd<WayfieldMap>) {
        self.inputs.maps.push(map.bind().map().clone());
    }

    /// Adds a layer's present values. To save, add it when agents' knowledge or a path takes it, with the same scale.
    #[func]
    fn add_influence(
        &mut self,
        influence: Gd<WayfieldInfluence>,
        #[opt(default = 1.0)] scale: f32,
    ) -> Answer {
        self.inputs.influences.push(influence.bind().layer.to_cost(scale)?);
        Ok(())
    }
}

fn listed(OrNull(inputs): OrNull<WayfieldCrowdInputs>) -> ScriptCrowdInputs {
    inputs.map(|inputs| inputs.bind().inputs.clone()).unwrap_or_default()
}

#[godot_api(secondary)]
impl WayfieldCrowd {
    /// The whole crowd, with its ids, orders and squads. `inputs` may be `null` if it refers to nothing.
    #[func]
    fn save_bytes(&self, inputs: OrNull<WayfieldCrowdInputs>) -> Answer<PackedByteArray> {
        Ok(self.crowd.lock().save(&listed(inputs))?.into())
    }

    /// The crowd that `save_bytes` gave. On an equal map, with equal inputs, it goes on bit for bit as the saved one did.
    #[func]
    fn from_bytes(
        map: Gd<WayfieldMap>,
        bytes: PackedByteArray,
        inputs: OrNull<WayfieldCrowdInputs>,
    ) -> Answer<Option<Gd<Self>>> {
        let crowd = ScriptCrowd::load(map.bind().map(), bytes.as_slice(), &listed(inputs))?;
        Ok(object(Self { crowd: Arc::new(crowd.into()) }))
    }

    /// Becomes the same as another crowd of this map, ids included, for a rollback.
    #[func]
    fn copy_from(&self, source: Gd<Self>) -> Answer {
        let source = source.bind();
        // The locks are taken in one order, so that two crowds can copy each other at once.
        let (mut own, other);
        match Arc::as_ptr(&self.crowd).cmp(&Arc::as_ptr(&source.crowd)) {
            Ordering::Equal => return Ok(()),
            Ordering::Less => (own, other) = (self.crowd.lock(), source.crowd.lock()),
            Ordering::Greater => (other, own) = (source.crowd.lock(), self.crowd.lock()),
        }
        Ok(own.copy_from(&other)?)
    }

    /// A hash of the agents and their orders, to compare between the machines of a lockstep game.
    #[func]
    fn get_content_hash(&self) -> Answer<i64> {
        Ok(self.crowd.lock().crowd().content_hash()?.cast_signed())
    }
}
