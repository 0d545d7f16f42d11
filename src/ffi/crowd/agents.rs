//! Adding, changing, reading and removing agents.

use super::object::wf_crowd;
use crate::core::Point;
use crate::ffi::arguments::{Choices, Growable, Report, array, array_mut, descriptors, flags, size_through};
use crate::ffi::guard::{Outcome, guard};
use crate::ffi::handles::Kind;
use crate::ffi::map::wf_map;
use crate::ffi::movement::wf_path_point;
use crate::ffi::status::wf_status;
use crate::memory::TryGrow;
use crate::movement::{Agent, AgentId, AgentInfo, AgentState};

/// An agent of one crowd. It is valid until it is removed or the crowd is destroyed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_agent {
    pub id: u64,
}

const AGENT: Kind = Kind::named("wf_agent");

impl wf_agent {
    pub(super) fn decode(self) -> Outcome<AgentId> {
        AGENT.unwrap(self.id).map(AgentId)
    }
}

impl From<AgentId> for wf_agent {
    fn from(id: AgentId) -> Self {
        Self { id: AGENT.wrap(id.0) }
    }
}

/// Agent flag: stop at each link until wf_crowd_take_links, instead of crossing at once.
pub const WF_AGENT_WAITS_AT_LINKS: u32 = 1;

/// A disc that moves. Lengths are in world units and times in seconds.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_agent_desc {
    pub struct_size: u32,
    /// WF_AGENT_WAITS_AT_LINKS, or 0.
    pub flags: u32,
    /// Where its centre is. If that is in a wall, it walks out.
    pub position: Point,
    /// The floor that it is on.
    pub floor: u32,
    /// The number of its profile.
    pub profile: u32,
    /// Up to half the width of the profile's body. With 0 it passes through other agents.
    pub radius: f32,
    /// It never goes faster, even when pushed. With 0 nothing moves it.
    pub max_speed: f32,
    /// The most that it changes its own velocity in a second; 0 for no limit.
    pub acceleration: f32,
}

// SAFETY: `repr(C)`, and all of 4-byte numbers.
unsafe impl Growable for wf_agent_desc {
    const FIRST_SIZE: usize = size_through!(acceleration);
}

fn decode(descs: &[wf_agent_desc]) -> Outcome<Vec<Agent>> {
    let mut agents = Vec::new();
    agents.make_room(descs.len())?;
    for desc in descs {
        let wf_agent_desc { position, floor, profile, radius, max_speed, acceleration, .. } = *desc;
        let [waits_at_links] = flags(desc.flags, [WF_AGENT_WAITS_AT_LINKS], "an agent")?;
        agents.push(Agent { position, floor, profile, radius, max_speed, acceleration, waits_at_links });
    }
    Ok(agents)
}

/// The agent has no order. Others can push it aside, as they can any agent that stands.
pub const WF_AGENT_STATE_IDLE: u32 = 0;
/// The agent is on its way, or waiting for its turn to search.
pub const WF_AGENT_STATE_MOVING: u32 = 1;
/// The agent stands at its goal, or against others that got there first.
pub const WF_AGENT_STATE_ARRIVED: u32 = 2;
/// The agent waits at a link for wf_crowd_take_links.
pub const WF_AGENT_STATE_AT_LINK: u32 = 3;
/// There is no way to the agent's goal. It goes on by itself if an edit opens one.
pub const WF_AGENT_STATE_UNREACHABLE: u32 = 4;

pub(super) const STATES: Choices<AgentState> = Choices(&[
    (WF_AGENT_STATE_IDLE, AgentState::Idle),
    (WF_AGENT_STATE_MOVING, AgentState::Moving),
    (WF_AGENT_STATE_ARRIVED, AgentState::Arrived),
    (WF_AGENT_STATE_AT_LINK, AgentState::AtLink),
    (WF_AGENT_STATE_UNREACHABLE, AgentState::Unreachable),
]);

/// All about one agent.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_agent_info {
    pub struct_size: u32,
    /// A WF_AGENT_STATE_*.
    pub state: u32,
    /// With WF_AGENT_STATE_AT_LINK, the link's far end and `user_id`; otherwise zeros.
    pub link: wf_path_point,
    /// Its place in the crowd's lists.
    pub index: u32,
    /// As in its descriptor.
    pub flags: u32,
    /// Where its centre is.
    pub position: Point,
    /// In world units a second.
    pub velocity: Point,
    /// The floor that it is on.
    pub floor: u32,
    /// The number of its profile.
    pub profile: u32,
    /// As in its descriptor.
    pub radius: f32,
    /// As in its descriptor.
    pub max_speed: f32,
    /// As in its descriptor.
    pub acceleration: f32,
    /// The length of the rest of its way, in world units; 0 unless it is moving or at a link. On a field it is
    /// reckoned from the cost, and in a squad it is the way to its place.
    pub distance_left: f32,
}

// SAFETY: `repr(C)`; its 4-byte numbers come in pairs round the 8-byte one.
unsafe impl Growable for wf_agent_info {
    const FIRST_SIZE: usize = size_through!(distance_left);
}

impl From<AgentInfo> for wf_agent_info {
    fn from(AgentInfo { index, agent, velocity, state, link, distance_left }: AgentInfo) -> Self {
        Self {
            struct_size: 0,
            state: STATES.encode(state),
            link: link.unwrap_or_default().into(),
            index: index as u32,
            flags: if agent.waits_at_links { WF_AGENT_WAITS_AT_LINKS } else { 0 },
            position: agent.position,
            velocity,
            floor: agent.floor,
            profile: agent.profile,
            radius: agent.radius,
            max_speed: agent.max_speed,
            acceleration: agent.acceleration,
            distance_left,
        }
    }
}

/// Adds `count` idle agents, whose descriptors lie `stride` bytes apart, and gives their handles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_crowd_add_agents(
    crowd: wf_crowd,
    map: wf_map,
    descs: *const wf_agent_desc,
    count: usize,
    stride: usize,
    agents: *mut wf_agent,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (agents, descs) =
            unsafe { (array_mut(agents, count, "agents")?, descriptors(descs, count, stride, "descs")?) };
        let (new, map) = (decode(&descs)?, map.get()?);
        crowd.with(|crowd| {
            agents.iter_mut().zip(crowd.add(&map, &new)?).for_each(|(agent, &id)| *agent = id.into());
            Ok(())
        })
    })
}

/// Replaces the settings and position of `count` agents, whose descriptors lie `stride` bytes apart. An agent
/// keeps its velocity, and its order unless its profile changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_crowd_set_agents(
    crowd: wf_crowd,
    map: wf_map,
    agents: *const wf_agent,
    descs: *const wf_agent_desc,
    count: usize,
    stride: usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (agents, descs) =
            unsafe { (array(agents, count, "agents")?, descriptors(descs, count, stride, "descs")?) };
        let (new, map) = (decode(&descs)?, map.get()?);
        crowd.with_agents(agents, |crowd, ids| Ok(crowd.set(&map, ids, &new)?))
    })
}

/// Removes agents, in the order given. One that is named twice is removed once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_crowd_remove_agents(
    crowd: wf_crowd,
    agents: *const wf_agent,
    count: usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let agents = unsafe { array(agents, count, "agents")? };
        crowd.with_agents(agents, |crowd, ids| Ok(crowd.remove(ids)?))
    })
}

/// Reads all about one agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_crowd_get_agent_info(
    crowd: wf_crowd,
    agent: wf_agent,
    info: *mut wf_agent_info,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let info = unsafe { Report::new(info, "info")? };
        info.write(crowd.with(|crowd| Ok(crowd.info(agent.decode()?)?))?.into());
        Ok(())
    })
}
