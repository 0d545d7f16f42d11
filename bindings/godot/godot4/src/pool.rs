//! `WayfieldPool`.

use crate::jobs::WayfieldJob;
use crate::refusal::Answer;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use wayfield::{JobState, Pool};

/// Runs jobs in the background, and emits their signals on the main thread: `await pool.submit(job).finished`.
///
/// Every pool node shares one queue and one set of workers, so one node is enough. Freeing it cancels the jobs that
/// nothing else holds. While its `process_mode` pauses it, it does no work and holds its signals back; workers go on.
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
    // A script's `_process` or `_ready` would replace those methods here, but notifications reach both.
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.base_mut().set_process_internal(true),
            NodeNotification::INTERNAL_PROCESS if !self.jobs.is_empty() => self.run_jobs(),
            _ => {}
        }
    }
}

impl WayfieldPool {
    fn run_jobs(&mut self) {
        if Pool::workers() == 0 {
            Pool::advance(self.frame_budget.into());
        }
        // Tags might belong to another node, so each looks at its own jobs.
        while Pool::poll().is_some() {}
        let mut node = self.base().clone();
        let has_ended = |job: &mut Gd<WayfieldJob>| job.bind().job.info().state != JobState::Running;
        for job in self.jobs.extract_if(.., has_ended) {
            // Deferred, so that nothing is bound when a listener frees this node. The second call's argument keeps the
            // job alive through both.
            job.clone().upcast::<Object>().call_deferred("emit_signal", vslice!["finished"]);
            node.call_deferred("emit_signal", vslice!["job_finished", job]);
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

    /// Queues a job and returns it. Higher priorities go first. The node must be in the tree.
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
