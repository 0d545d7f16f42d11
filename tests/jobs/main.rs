//! Jobs, batches, the pool and the cache give what an ordinary call does, and threads can share a map.
//!
//! The pool's workers help with any work in the process, so a test that counts allocations belongs elsewhere.

mod asks;
mod batches;
mod budgets;
mod pool;
mod slices;
mod threads;
