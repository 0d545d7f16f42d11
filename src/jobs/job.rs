//! A job's life: advancing, ending, and returning its result.

use super::pool;
use crate::core::{Error, Result};
use crate::field::Field;
use crate::map::{FinishedBake, Map};
use crate::query::{Answer, PathInfo, Query};
use crate::runtime::Task;
use parking_lot::Mutex;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

/// A time-sliced path search, flow field, index build or bake, run a slice at a time by its owner or by the
/// [`Pool`](super::Pool).
///
/// Its result is that of the ordinary call on the map as it was when the job began. Any thread may use it, and
/// dropping it cancels it.
///
/// ```
/// use std::sync::Arc;
/// use wayfield::{Cell, Job, JobState, Map, PathRequest, Query};
///
/// let map = Arc::new(Map::new(256, 256)?);
/// let job = Job::begin_path(&map, &PathRequest::new(Cell::new(0, 0), Cell::new(200, 0)))?;
/// while job.advance(5000).state == JobState::Running {
///     // Draw a frame.
/// }
/// assert_eq!(job.read_path(&mut Query::new())?.cost, 200.0);
/// # Ok::<(), wayfield::Error>(())
/// ```
pub struct Job(pub(super) Arc<SharedJob>);

/// Where a job stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JobState {
    /// There is work left.
    Running,
    /// Its result can be read.
    Done,
    /// It was cancelled before it was done.
    Cancelled,
    /// It met the error that [`Job::error`] gives.
    Failed,
}

/// How far a job has come. Only the revision is deterministic: a lockstep game must not use the rest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JobInfo {
    /// Where it stands.
    pub state: JobState,
    /// An estimate of the fraction that is done. It never falls, and is 1 only when the job is done.
    pub progress: f32,
    /// The units of work that it has spent.
    pub work: u64,
    /// The revision of the map that it works on.
    pub revision: u64,
}

pub(super) enum Product {
    Path(Box<Answer>),
    Field(Box<Field>),
    Bake(Box<FinishedBake>),
    /// An index, which the map has, a field that has been taken, or a bake that has been applied.
    Nothing,
}

pub(super) struct SharedJob {
    /// Held for a slice, and locked before `status`. It is `None` once the job has ended.
    task: Mutex<Option<Task<Result<Product>>>>,
    status: Mutex<Status>,
    /// Tells the job from others in the pool.
    pub number: u64,
    expected_work: u64,
    revision: u64,
}

struct Status {
    state: JobState,
    work: u64,
    product: Result<Product>,
}

impl SharedJob {
    /// Returns the units spent.
    pub fn advance(&self, budget: u64) -> u64 {
        let mut task = self.task.lock();
        let Some(running) = task.as_mut() else { return 0 };
        let (spent, product) = catch_unwind(AssertUnwindSafe(|| running.advance(budget)))
            .unwrap_or((0, Some(Err(Error::Failed))));
        let mut status = self.status.lock();
        status.work += spent;
        if let Some(product) = product {
            status.state = if product.is_ok() { JobState::Done } else { JobState::Failed };
            status.product = product;
            drop(status);
            *task = None;
            pool::report(self.number);
        }
        spent
    }

    pub fn cancel(&self) {
        let mut task = self.task.lock();
        if task.take().is_some() {
            self.status.lock().state = JobState::Cancelled;
            pool::report(self.number);
        }
    }

    pub fn is_running(&self) -> bool {
        self.status.lock().state == JobState::Running
    }
}

impl Job {
    pub(super) fn new(task: Task<Result<Product>>, expected_work: u64, revision: u64) -> Self {
        Self(Arc::new(SharedJob {
            task: Mutex::new(Some(task)),
            status: Mutex::new(Status { state: JobState::Running, work: 0, product: Ok(Product::Nothing) }),
            number: crate::grid::unique_id(),
            expected_work,
            revision,
        }))
    }

    /// Works on this thread until the job ends or `budget` units are spent. One unit is about the work of
    /// expanding a cell in A*. A slice ends with the step that uses up its budget, so any budget but zero
    /// makes progress. `u64::MAX` finishes the job.
    pub fn advance(&self, budget: u64) -> JobInfo {
        if budget > 0 {
            self.0.advance(budget);
        }
        self.info()
    }

    /// How far the job has come. It does not wait for a slice that is under way.
    pub fn info(&self) -> JobInfo {
        let Status { state, work, .. } = *self.0.status.lock();
        let share = work as f64 / self.0.expected_work.max(1) as f64;
        // After 80% of the expected work, the estimate approaches 1 without reaching it.
        let estimate = if share < 0.8 { share } else { (1.0 - 0.04 / (share - 0.6)).min(0.999) };
        let progress = if state == JobState::Done { 1.0 } else { estimate as f32 };
        JobInfo { state, progress, work, revision: self.0.revision }
    }

    /// Ends a running job, after any slice that is under way, and frees what it held.
    pub fn cancel(&self) {
        self.0.cancel();
    }

    /// What made the job fail, if it did.
    pub fn error(&self) -> Option<Error> {
        self.0.status.lock().product.as_ref().err().cloned()
    }

    /// Makes a path job's answer the query's last result, as if the query had searched. It can be read again.
    pub fn read_path(&self, query: &mut Query) -> Result<PathInfo> {
        self.with_product(|product| match product {
            Product::Path(answer) => query.load(answer),
            _ => Err(Error::NoResult("the job was not for a path".into())),
        })
    }

    /// Hands over a field job's field, once.
    pub fn take_field(&self) -> Result<Field> {
        self.with_product(|product| match std::mem::replace(product, Product::Nothing) {
            Product::Field(field) => Ok(*field),
            other => {
                *product = other;
                Err(Error::NoResult("the job was not for a field, or its field has been taken".into()))
            }
        })
    }

    /// Makes a bake job's ground that of its map, once, as one edit. Other edits made since it began are kept, as they would be
    /// had the bake come after them.
    pub fn apply_bake(&self, map: &Map) -> Result<()> {
        self.with_product(|product| match product {
            Product::Bake(bake) => map.apply_bake(bake).map(|()| *product = Product::Nothing),
            _ => Err(Error::NoResult("the job was not for a bake, or its bake has been applied".into())),
        })
    }

    fn with_product<R>(&self, read: impl FnOnce(&mut Product) -> Result<R>) -> Result<R> {
        let mut status = self.0.status.lock();
        match status.state {
            JobState::Running => Err(Error::NoResult("the job is still running".into())),
            JobState::Cancelled => Err(Error::NoResult("the job was cancelled".into())),
            JobState::Done | JobState::Failed => {
                read(status.product.as_mut().map_err(|error| error.clone())?)
            }
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        pool::withdraw(self.0.number);
        self.0.cancel();
    }
}

impl std::fmt::Debug for Job {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Job").field(&self.info()).finish()
    }
}
