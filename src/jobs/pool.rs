//! The process's one queue of jobs, and the list of those that have ended.
//!
//! Whoever serves the queue takes its first job for one slice and puts it back in the same place. So a more
//! urgent job, a cancellation or a shutdown waits for a slice at most.

use super::job::{Job, SharedJob};
use crate::core::{Result, ensure};
use crate::query::PooledQuery;
use crate::runtime::workers;
use parking_lot::Mutex;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The most worker threads.
pub const MAX_WORKERS: usize = 64;
/// The budget of a worker's slice.
const SLICE: u64 = 4096;

/// Locked after a job's task and before its status.
static QUEUE: Mutex<JobQueue> = Mutex::new(JobQueue::new());

/// The priority, and then the order of submission.
type QueueKey = (Reverse<i32>, u64);

struct JobQueue {
    /// By job number, from submission until the job is polled.
    entries: BTreeMap<u64, QueuedJob>,
    /// The numbers of the jobs that wait for a thread.
    waiting: BTreeMap<QueueKey, u64>,
    /// The numbers of the jobs that have ended, in the order that they did.
    ended: BTreeMap<u64, u64>,
    last_turn: u64,
}

struct QueuedJob {
    job: Arc<SharedJob>,
    tag: u64,
    key: QueueKey,
}

impl JobQueue {
    const fn new() -> Self {
        Self { entries: BTreeMap::new(), waiting: BTreeMap::new(), ended: BTreeMap::new(), last_turn: 0 }
    }

    fn remove(&mut self, number: u64) -> Option<QueuedJob> {
        let entry = self.entries.remove(&number)?;
        self.waiting.remove(&entry.key);
        self.ended.remove(&entry.key.1);
        Some(entry)
    }

    fn insert(&mut self, job: Arc<SharedJob>, priority: i32, tag: u64) {
        self.last_turn += 1;
        let key = (Reverse(priority), self.last_turn);
        if job.is_running() {
            self.waiting.insert(key, job.number);
        } else {
            self.ended.insert(key.1, job.number);
        }
        self.entries.insert(job.number, QueuedJob { job, tag, key });
    }
}

/// Runs the jobs that are submitted to it, the most urgent first. A process has one.
///
/// It has no threads until [`Self::set_workers`] is called; without any, [`Self::advance`] does its work.
#[derive(Debug)]
#[non_exhaustive]
pub struct Pool;

impl Pool {
    /// Starts or ends threads until there are `count`, up to [`MAX_WORKERS`]. Submitted jobs stay submitted.
    /// Workers also help with batches and with large builds of a fast index. No answer depends on their number.
    pub fn set_workers(count: usize) -> Result<()> {
        ensure!(count <= MAX_WORKERS, "{count} workers were asked for; the most is {MAX_WORKERS}");
        #[cfg(all(unix, not(target_os = "emscripten")))]
        if count > 0 {
            super::fork::watch();
        }
        workers::set_count(count, || serve(SLICE).is_some())
    }

    /// The number of worker threads.
    pub fn workers() -> usize {
        workers::count()
    }

    /// Queues a job: higher priorities go first, and equal ones in turn. When it has ended, in any way,
    /// [`Self::poll`] gives `tag` once. Submitting it again replaces its priority and tag.
    pub fn submit(job: &Job, priority: i32, tag: u64) {
        let mut queue = QUEUE.lock();
        queue.remove(job.0.number);
        queue.insert(job.0.clone(), priority, tag);
        drop(queue);
        workers::wake();
    }

    /// Spends up to `budget` units on the queue, on this thread, as [`Job::advance`] does on one job. It passes
    /// over jobs that a worker is running. Returns [`Self::pending`].
    pub fn advance(mut budget: u64) -> usize {
        while budget > 0
            && let Some(spent) = serve(budget)
        {
            budget = budget.saturating_sub(spent.max(1));
        }
        // A job that was put back may have been missed by a worker that has since gone to sleep.
        workers::wake();
        Self::pending()
    }

    /// The number of submitted jobs that have not ended.
    pub fn pending() -> usize {
        let queue = QUEUE.lock();
        queue.entries.len() - queue.ended.len()
    }

    /// The tag of the submitted job that ended first, of those not yet polled or dropped. It never waits.
    pub fn poll() -> Option<u64> {
        let mut queue = QUEUE.lock();
        let (_, &number) = queue.ended.first_key_value()?;
        queue.remove(number).map(|entry| entry.tag)
    }

    /// Ends the workers, cancels and forgets every submitted job, and frees the pool's memory. It can be used again.
    pub fn shut_down() -> Result<()> {
        Self::set_workers(0)?;
        let queue = std::mem::replace(&mut *QUEUE.lock(), JobQueue::new());
        queue.entries.values().for_each(|entry| entry.job.cancel());
        PooledQuery::free_all();
        Ok(())
    }
}

/// Gives the first waiting job a slice, and returns the units spent.
fn serve(budget: u64) -> Option<u64> {
    let mut queue = QUEUE.lock();
    let (key, number) = queue.waiting.pop_first()?;
    let job = queue.entries[&number].job.clone();
    drop(queue);
    let spent = job.advance(budget);
    let mut queue = QUEUE.lock();
    // Ending or submitting it again has given it another key.
    if queue.entries.get(&number).is_some_and(|entry| entry.key == key) {
        queue.waiting.insert(key, number);
    }
    Some(spent)
}

/// Lists a job that has just ended, if it was submitted.
pub(super) fn report(number: u64) {
    let mut queue = QUEUE.lock();
    if let Some(QueuedJob { job, tag, .. }) = queue.remove(number) {
        queue.insert(job, 0, tag);
    }
}

pub(super) fn withdraw(number: u64) {
    QUEUE.lock().remove(number);
}

#[cfg(test)]
mod tests {
    use super::super::job::Product;
    use super::*;
    use crate::core::Error;
    use crate::runtime::Task;
    use std::sync::Barrier;

    fn error_of(work: fn() -> Result<Product>) -> Option<Error> {
        let job = Job::new(Task::new(|_| async move { work() }), 1, 0);
        Pool::submit(&job, 0, 0);
        while job.0.is_running() {
            std::thread::yield_now();
        }
        job.error()
    }

    #[test]
    fn a_panic_on_a_worker_fails_its_work_and_the_worker_goes_on() {
        Pool::set_workers(1).unwrap();
        assert_eq!(error_of(|| panic!("planted")), Some(Error::Failed));
        let (caller, both_in) = (std::thread::current().id(), Barrier::new(2));
        let shared = workers::share(0..2, |_| {
            both_in.wait();
            assert_eq!(std::thread::current().id(), caller, "planted");
            Ok(())
        });
        assert_eq!(shared, Err(Error::Failed));
        assert_eq!(error_of(|| Ok(Product::Nothing)), None);
        Pool::set_workers(0).unwrap();
    }
}
