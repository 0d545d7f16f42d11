//! Queries: creating them, asking for paths and ranges, and copying out the results.

// The header lists the calls in this order.
mod object;

mod goal;

mod goal_set;

mod filter;

mod request;

mod results;

mod range;

mod batch;

pub(super) use filter::{Held, ceiling_of, filter_of, optional_goals, rules_of};
pub(super) use goal::{goal_list, wf_goal};
pub(super) use goal_set::wf_goal_set;
pub(super) use object::wf_query;
pub(super) use range::wf_range_cell;
pub(super) use request::{wf_path_info, wf_path_request};
