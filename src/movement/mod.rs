//! From a path or field to a position each frame.

mod coarse;
mod crowd;
mod follower;
mod smooth_path;
mod smooth_request;

pub use crowd::{Agent, AgentId, AgentInfo, AgentState, Crowd, CrowdOptions, Formation, Order};
pub use follower::{Course, Follower};
pub use smooth_request::SmoothRequest;
