//! From a path or field to a position each frame.

mod cell_group;
mod coarse;
mod crowd;
mod follower;
mod smooth_path;
mod smooth_request;

pub use cell_group::{
    CellGroup, CellGroupOptions, GroupPlan, MAX_STEPS_PER_CELL, MAX_UNITS, PlanLimits, PlanOutcome, Unit,
    UnitId, UnitInfo, UnitState,
};
pub(crate) use crowd::Inputs;
pub use crowd::{
    Agent, AgentEvent, AgentId, AgentInfo, AgentSearch, AgentState, Crowd, CrowdInputs, CrowdOptions,
    Formation, FullOrder, Knowledge, Order,
};
pub use follower::{Course, Follower};
pub use smooth_request::SmoothRequest;
