//! `WayfieldJob`.

use crate::convert::{box_unless_empty, object};
use crate::field::WayfieldField;
use crate::geometry::WayfieldGeometry;
use crate::map::WayfieldMap;
use crate::refusal::Answer;
use godot::prelude::*;
use std::sync::Arc;
use wayfield::{Job, Map, Mode};
use wayfield_godot_common::choices::Choice;
use wayfield_godot_common::{FieldRequest, SharedField, invalid};

/// A path, field, index or bake that is worked out a slice at a time, by `advance` or by a `WayfieldPool`.
///
/// Its result is that of the ordinary call on the map as it was when the job began. `WayfieldQuery.begin_path` and
/// `WayfieldFieldOptions.begin_field` begin one.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct WayfieldJob {
    pub job: Job,
    map: Arc<Map>,
    /// What a field job was asked for.
    request: Option<FieldRequest>,
    base: Base<RefCounted>,
}

impl WayfieldJob {
    pub fn adopt(job: Job, map: Arc<Map>) -> Option<Gd<Self>> {
        Some(Gd::from_init_fn(|base| Self { job, map, request: None, base }))
    }

    pub fn begin_field(map: &Gd<WayfieldMap>, request: FieldRequest) -> Answer<Option<Gd<Self>>> {
        let map = map.bind().map().clone();
        let job = request.begin(&map)?;
        Ok(Some(Gd::from_init_fn(|base| Self { job, map, request: Some(request), base })))
    }
}

#[godot_api]
impl WayfieldJob {
    /// There is work left.
    #[constant]
    const STATE_RUNNING: i64 = 0;
    /// Its result can be read.
    #[constant]
    const STATE_DONE: i64 = 1;
    /// It was cancelled before it was done.
    #[constant]
    const STATE_CANCELLED: i64 = 2;
    /// It met the error that `get_error` gives.
    #[constant]
    const STATE_FAILED: i64 = 3;

    /// Emitted by the pool that the job was submitted to, once the job has ended in any way.
    #[signal]
    fn finished();

    /// Begins `WayfieldMap.prepare` as a job.
    #[func]
    fn begin_index(
        map: Gd<WayfieldMap>,
        #[opt(default = 0)] profile: u32,
        #[opt(default = 0)] mode: i64,
    ) -> Answer<Option<Gd<Self>>> {
        let map = map.bind().map().clone();
        Ok(Self::adopt(Job::begin_index(&map, profile, Mode::numbered(mode)?)?, map))
    }

    /// Begins `WayfieldMap.bake` as a job, on the geometry as it is now. The map is unchanged until its `apply_bake`.
    #[func]
    fn begin_bake(
        map: Gd<WayfieldMap>,
        geometry: Gd<WayfieldGeometry>,
        #[opt(default = Aabb::default())] within: Aabb,
    ) -> Answer<Option<Gd<Self>>> {
        let map = map.bind().map().clone();
        Ok(Self::adopt(Job::begin_bake(&map, &geometry.bind().geometry, box_unless_empty(within))?, map))
    }

    /// Spends up to `budget` units, each about one cell of A*, and returns a `STATE_` constant.
    #[func]
    fn advance(&self, budget: u32) -> i64 {
        self.job.advance(budget.into()).state.number()
    }

    /// A `STATE_` constant.
    #[func]
    fn get_state(&self) -> i64 {
        self.job.info().state.number()
    }

    /// An estimate of the share that is done, from 0 to 1.
    #[func]
    fn get_progress(&self) -> f32 {
        self.job.info().progress
    }

    /// What made the job fail; empty if it has not.
    #[func]
    fn get_error(&self) -> String {
        self.job.error().map(|error| error.to_string()).unwrap_or_default()
    }

    /// Ends a running job, and frees what it held.
    #[func]
    fn cancel(&self) {
        self.job.cancel();
    }

    /// Hands over a finished field job's field, once.
    #[func]
    fn take_field(&self) -> Answer<Option<Gd<WayfieldField>>> {
        let request = self.request.clone().ok_or_else(|| invalid("the job is not one that makes a field"))?;
        Ok(object(WayfieldField { field: SharedField::new(&self.map, request, self.job.take_field()?) }))
    }
}
