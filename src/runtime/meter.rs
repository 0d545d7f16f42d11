//! Time-slicing: work that can stop when its budget is spent, and go on later.
//!
//! Long work is written once, as an `async fn` that pays a [`Meter`] as it goes. The compiler keeps its place;
//! there is no executor, waker or thread. [`at_once`] runs it straight through, and a [`Task`] in slices. One
//! unit is about the work of expanding a cell in A*. No lock may be held across a payment.

use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};

/// A budget of this or more never runs out.
const UNLIMITED: i64 = 1 << 62;

/// What is left of a slice's budget. One thread uses it at a time; it is atomic so that work can change threads.
#[derive(Default)]
pub(crate) struct Meter(AtomicI64);

impl Meter {
    /// Pays for work, and pauses if that was the last of the budget.
    #[inline(always)]
    pub fn spend(&self, units: u64) -> Pause {
        let left = self.0.load(Relaxed) - units as i64;
        self.0.store(left, Relaxed);
        Pause(left <= 0)
    }

    /// How much an inner loop may do before it must pay. It is never zero.
    #[inline(always)]
    pub fn left(&self) -> u64 {
        self.0.load(Relaxed).max(1) as u64
    }

    /// Runs work that is metered by `inner`, and charges it to this meter. The work is dropped once it has spent
    /// `limit` units in all, however it is sliced.
    #[inline(always)]
    pub async fn at_most<F: Future>(
        &self,
        limit: u64,
        inner: &Self,
        work: impl FnOnce() -> F,
    ) -> Option<F::Output> {
        // A future that came as an argument would take its room twice.
        let (mut work, mut allowed) = (pin!(work()), limit);
        loop {
            let budget = allowed.min(self.left()) as i64;
            inner.0.store(budget, Relaxed);
            let polled = work.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            let spent = budget.abs_diff(inner.0.load(Relaxed));
            allowed = allowed.saturating_sub(spent);
            match polled {
                Poll::Ready(result) => {
                    _ = self.spend(spent);
                    return Some(result);
                }
                Poll::Pending => self.spend(spent).await,
            }
            if allowed == 0 {
                return None;
            }
        }
    }

    /// Whether the work will run to its end without a pause.
    #[inline]
    pub fn is_unlimited(&self) -> bool {
        self.0.load(Relaxed) >= UNLIMITED
    }
}

/// Ends the slice when awaited, if the budget is spent.
#[must_use]
pub(crate) struct Pause(bool);

impl Future for Pause {
    type Output = ();

    #[inline(always)]
    fn poll(mut self: Pin<&mut Self>, _: &mut Context) -> Poll<()> {
        if std::mem::take(&mut self.0) { Poll::Pending } else { Poll::Ready(()) }
    }
}

/// Runs work to its end, on the stack.
#[inline(always)]
pub(crate) fn at_once<R>(work: impl AsyncFnOnce(&Meter) -> R) -> R {
    let meter = Meter(i64::MAX.into());
    match pin!(work(&meter)).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("an unlimited budget ran out"),
    }
}

/// Work that owns all that it needs. Dropping it cancels it.
pub(crate) struct Task<R> {
    meter: Arc<Meter>,
    work: Pin<Box<dyn Future<Output = R> + Send>>,
}

impl<R> Task<R> {
    pub fn new<F: Future<Output = R> + Send + 'static>(work: impl FnOnce(Arc<Meter>) -> F) -> Self {
        let meter = Arc::new(Meter(0.into()));
        Self { work: Box::pin(work(meter.clone())), meter }
    }

    /// Does one step or more. Returns the units spent and, once only, the result.
    pub fn advance(&mut self, budget: u64) -> (u64, Option<R>) {
        let budget = if budget >= UNLIMITED as u64 { i64::MAX } else { budget as i64 };
        self.meter.0.store(budget, Relaxed);
        let result = match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        };
        (budget.abs_diff(self.meter.0.load(Relaxed)), result)
    }
}
