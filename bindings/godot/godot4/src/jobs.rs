//! `WayfieldJob` and `WayfieldPool`.

use crate::convert::object;
use crate::field::WayfieldField;
use crate::map::WayfieldMap;
use crate::refusal::Answer;
use godot::prelude::*;
use std::sync::Arc;
use wayfield::{Job, JobState, Map, Mode, Pool};
use wayfield_godot_common::choices::Choice;
use wayfield_godot_common::{FieldRequest, SharedField, invalid};

/// A path, field or index that is worked out a slice at a time, by `advance` or by a `WayfieldPool`.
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

/// Runs jobs in the background, and emits their signals on the main thread: `await pool.submit(job).finished`.
///
/// Every pool node shares one queue and one set of workers, so one node is enough. Freeing it cancels the jobs that
/// nothing else holds.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct WayfieldPool {
    /// The units of work done on the main thread each frame while there are no workers. One is about a cell of A*.
    #[export]
    #[init(val = 20_000)]
    frame_budget: u32,
    jobs: Vec<Gd<WayfieldJob>>,
    base: Base<Node>,
}

#[godot_api]
impl INode for WayfieldPool {
    fn process(&mut self, _delta: f64) {
        if Pool::workers() == 0 {
            Pool::advance(self.frame_budget.into());
        }
        // Tags might belong to another node, so each looks at its own jobs.
        while Pool::poll().is_some() {}
        let has_ended = |job: &mut Gd<WayfieldJob>| job.bind().job.info().state != JobState::Running;
        let ended: Vec<_> = self.jobs.extract_if(.., has_ended).collect();
        // The guard lets a listener submit another job.
        let mut base = self.base_mut();
        for job in ended {
            job.signals().finished().emit();
            base.emit_signal("job_finished", &[job.to_variant()]);
        }
    }
}

#[godot_api]
impl WayfieldPool {
    /// Emitted after a submitted job's own `finished`.
    #[signal]
    fn job_finished(job: Gd<WayfieldJob>);

    /// Starts or ends worker threads until there are `count`, up to 64. There are none at first. No answer depends on
    /// their number.
    #[func]
    fn set_workers(count: u32) -> Answer {
        Ok(Pool::set_workers(count as usize)?)
    }

    /// The number of worker threads.
    #[func]
    fn get_workers() -> i64 {
        Pool::workers() as i64
    }

    /// Queues a job and returns it. Higher priorities go first. The node must be in the tree and processing.
    #[func]
    fn submit(&mut self, job: Gd<WayfieldJob>, #[opt(default = 0)] priority: i32) -> Gd<WayfieldJob> {
        Pool::submit(&job.bind().job, priority, 0);
        if !self.jobs.contains(&job) {
            self.jobs.push(job.clone());
        }
        job
    }

    /// The number of this node's jobs whose signals are still to come.
    #[func]
    fn get_pending(&self) -> i64 {
        self.jobs.len() as i64
    }
}
