//! The query filter: a profile, an influence, avoided cells and trial walls; and for one move, its rules.
//!
//! Every request fills a [`Filter`], and what it finds keeps a [`QueryFilter`]. On a version of a map, either comes
//! to a [`CostView`](crate::grid::CostView), which is what searches, fields and smoothers read.

mod kept;
mod requested;

pub(crate) use kept::{BoundFilter, QueryFilter};
pub(crate) use requested::Filter;
