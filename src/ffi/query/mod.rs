//! Queries: creating them, asking for paths and ranges, and copying out the results.

// The header lists the calls in this order.
mod object;

mod goal;

mod filter;

mod request;

mod results;

mod range;

mod batch;

pub(super) use filter::{ceiling_of, filter_of, goal_set};
pub(super) use goal::{goal_list, wf_goal};
pub(super) use object::wf_query;
pub(super) use request::{wf_path_info, wf_path_request};
