//! Warm queries that jobs and workers borrow, so that each need not grow scratch of its own.

use super::Query;
use crate::runtime::workers;
use parking_lot::Mutex;

/// How many are kept besides one for each worker.
const KEPT: usize = 4;

static POOL: Mutex<Vec<PooledQuery>> = Mutex::new(Vec::new());

#[derive(Default)]
pub(crate) struct PooledQuery(pub Box<Query>);

impl PooledQuery {
    pub fn take() -> Self {
        let query = POOL.lock().pop();
        query.unwrap_or_default()
    }

    pub fn give_back(mut self) {
        self.0.forget();
        let mut pool = POOL.lock();
        if pool.len() < KEPT + workers::count() {
            pool.push(self);
        }
    }

    pub fn free_all() {
        drop(std::mem::take(&mut *POOL.lock()));
    }
}
