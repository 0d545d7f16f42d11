//! From a path or field to a position each frame.

mod coarse;
mod crowd;
mod follower;
mod smooth_path;
mod smooth_request;

pub(crate) use crowd::Inputs;
pub use crowd::{
    Agent, AgentEvent, AgentId, AgentInfo, AgentSearch, AgentState, Crowd, CrowdInputs, CrowdOptions,
    Formation, FullOrder, Knowledge, Order,
};
pub use follower::{Course, Follower};
pub use smooth_request::SmoothRequest;
