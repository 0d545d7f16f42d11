//! Warm queries that jobs and workers borrow, so that each need not grow scratch of its own.

use super::Query;
use crate::runtime::workers;
use parking_lot::Mutex;

/// How many are kept besides one for each worker.
const KEPT: usize = 4;

static SPARES: Mutex<Vec<Spare>> = Mutex::new(Vec::new());

#[derive(Default)]
pub(crate) struct Spare(pub Box<Query>);

impl Spare {
    pub fn take() -> Self {
        let spare = SPARES.lock().pop();
        spare.unwrap_or_default()
    }

    pub fn give_back(self) {
        let mut spares = SPARES.lock();
        if spares.len() < KEPT + workers::count() {
            spares.push(self);
        }
    }

    pub fn free_all() {
        drop(std::mem::take(&mut *SPARES.lock()));
    }
}
