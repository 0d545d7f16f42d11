//! A grid's agent nodes, stepped together: read the parents, step the crowd, and list the moves and signals that follow.

use super::WayfieldAgent;
use super::body::{Body, Drive};
use super::events::{Announcer, Event};
use super::joining::Command;
use super::targets::{Quarry, Targets};
use crate::nodes::member::post;
use crate::nodes::stage::{Stage, planar, wide};
use crate::refusal::report;
use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use wayfield::{AgentId, AgentState, Point, Result, Via};
use wayfield_godot_common::ScriptCrowd;

/// A parent that stands is moved when its ground rises or falls by more than this share of a cell.
const LEAST_RISE: f32 = 0.01;

/// What is to be done to a parent.
pub struct Move {
    body: Body,
    profile: u32,
    /// The position, and whether it was reached by a link and not by walking.
    position: Option<(Vector3, bool)>,
    /// The velocity, and whether there was any before it.
    velocity: Option<(Point, bool)>,
    heading: Option<Point>,
}

/// What a grid keeps of an agent node.
struct Unit {
    node: Gd<WayfieldAgent>,
    body: Body,
    /// Its number in the crowd, the library's id, and where that was last found in the crowd's arrays.
    id: i64,
    agent: AgentId,
    index: usize,
    profile: u32,
    max_speed: f32,
    is_running: bool,
    waits_at_links: bool,
    takes_link: bool,
    /// The node that it goes after, with the stopping distance and facing, and what the crowd was told of it.
    target: Option<(InstanceId, f32, Point)>,
    quarry: Option<Quarry>,
    /// Where the parent is, and how it faces, as far as the crowd knows.
    position: Point,
    heading: Point,
    /// On a 3D level: the height of the parent as far as the crowd knows, and how far above the ground that is.
    height: f32,
    lift: f32,
    has_crossed: bool,
    was_moving: bool,
    announcer: Announcer,
}

/// All the agent nodes of a grid.
#[derive(Default)]
pub struct Units {
    units: BTreeMap<InstanceId, Unit>,
    /// Those that the crowd has refused.
    refused: FxHashSet<InstanceId>,
    targets: Targets,
}

impl Units {
    pub fn nodes(&self) -> impl Iterator<Item = InstanceId> {
        self.units.keys().chain(&self.refused).copied()
    }

    pub fn remove(&mut self, node: InstanceId) {
        self.refused.remove(&node);
        self.units.remove(&node);
    }

    /// Takes in what has changed in a node.
    pub fn sync(&mut self, id: InstanceId, node: &mut WayfieldAgent, stage: &Stage) {
        let outcome = self.try_sync(id, node, stage);
        if node.member.complaint.note(&node.to_gd().upcast(), outcome).is_some() {
            self.refused.remove(&id);
        } else if node.seat.is_none() {
            self.remove(id);
            self.refused.insert(id);
            node.is_command_new = false;
        }
    }

    fn try_sync(&mut self, key: InstanceId, node: &mut WayfieldAgent, stage: &Stage) -> Result<()> {
        let body = node.body(stage)?;
        let needs_order = node.join(stage, &body)?;
        let id = node.get_agent_id();
        let (agent, info) = {
            let crowd = stage.crowd.lock();
            (crowd.agent(id)?, crowd.info(id)?)
        };
        let height = stage.local(body.position()).y;
        let earlier = self.units.remove(&key);
        let announcer = earlier.as_ref().map(|unit| unit.announcer).unwrap_or_default();
        let unit = earlier.filter(|unit| unit.agent == agent).unwrap_or_else(|| Unit {
            node: node.to_gd(),
            body: body.clone(),
            id,
            agent,
            index: info.index,
            profile: 0,
            max_speed: 0.0,
            is_running: false,
            waits_at_links: false,
            takes_link: false,
            target: None,
            quarry: None,
            position: info.agent.position,
            heading: info.agent.heading,
            height,
            lift: height - info.position_3d.map_or(0.0, |ground| ground.y),
            has_crossed: false,
            was_moving: false,
            announcer,
        });
        let unit = self.units.entry(key).or_insert(unit);
        (unit.body, unit.profile, unit.is_running) = (body, info.agent.profile, node.is_running());
        (unit.waits_at_links, unit.takes_link) =
            (node.waits_at_links, unit.takes_link | std::mem::take(&mut node.takes_link));
        unit.max_speed = info.agent.max_speed;
        unit.target = if let Command::Chase(target) = node.command {
            Some((target, node.stop_distance, stage.space.direction(node.facing)))
        } else {
            None
        };

        let (is_commanded, is_new) =
            (std::mem::take(&mut node.is_commanded), std::mem::take(&mut node.is_command_new));
        if is_commanded {
            let goal = if let Command::GoTo(goal) = node.command { Some(stage.local(goal)) } else { None };
            unit.announcer.hear_order(goal.map(|goal| (goal, node.stop_distance)), is_new, stage);
        }
        if is_commanded || needs_order && node.command != Command::Stop {
            unit.quarry = None;
            node.give_command(stage, id)?;
        }
        node.check_fit(stage)
    }

    /// Steps the crowd, if the grid or any agent node `is_running`.
    pub fn step(
        &mut self,
        stage: &Stage,
        seconds: f32,
        is_running: bool,
        events: &mut Vec<(Gd<WayfieldAgent>, Event)>,
    ) -> Result<Vec<Move>> {
        if !is_running && !self.units.values().any(|unit| unit.is_running) {
            return Ok(Vec::new());
        }
        self.give_chase(stage, seconds);
        let mut crowd = stage.crowd.lock();
        self.units.retain(|&node, unit| {
            let is_there = unit.body.node.is_valid() && unit.find_in(&crowd);
            // A script has taken it out of the crowd, so it joins again.
            if !is_there {
                post(stage.grid, node);
            }
            is_there
        });
        for unit in self.units.values_mut() {
            unit.read_parent(&mut crowd, stage, seconds)?;
        }
        if is_running {
            crowd.step(seconds)?;
        } else {
            self.step_nodes_alone(&mut crowd, seconds)?;
        }
        let mut grounds = Vec::new();
        if stage.is_level() {
            grounds.extend(crowd.crowd().positions_3d()?.map(|ground| ground.y));
        }
        self.units
            .values_mut()
            .filter_map(|unit| {
                let ground = grounds.get(unit.index).copied().unwrap_or(0.0);
                unit.follow_up(&crowd, stage, ground, seconds, events).transpose()
            })
            .collect()
    }

    /// The agents that scripts added pause with the grid.
    fn step_nodes_alone(&self, crowd: &mut ScriptCrowd, seconds: f32) -> Result<()> {
        let nodes: FxHashSet<_> = self.units.values().map(|unit| unit.id).collect();
        let is_other =
            |id: &i64| !nodes.contains(id) && crowd.info(*id).is_ok_and(|info| !info.agent.is_paused);
        let others: Vec<_> = crowd.ids().filter(is_other).collect();
        others.iter().try_for_each(|&id| crowd.change(id, |agent| agent.is_paused = true))?;
        let outcome = crowd.step(seconds);
        others.iter().try_for_each(|&id| crowd.change(id, |agent| agent.is_paused = false)).and(outcome)
    }

    fn give_chase(&mut self, stage: &Stage, seconds: f32) {
        let mut agents = FxHashMap::default();
        if self.units.values().any(|unit| unit.target.is_some()) {
            for (&node, unit) in self.units.iter().filter(|(_, unit)| unit.body.node.is_valid()) {
                agents.extend([(node, unit.id), (unit.body.node.node().instance_id(), unit.id)]);
            }
        }
        for unit in self.units.values_mut() {
            let Some((target, stop_distance, facing)) = unit.target else { continue };
            let quarry = match agents.get(&target) {
                Some(&id) => Ok(Quarry::Agent(id)),
                None => self.targets.find(target, stage, seconds),
            };
            let outcome = quarry.and_then(|quarry| match unit.quarry.replace(quarry) == Some(quarry) {
                true => Ok(()),
                false => quarry.order(unit.id, stop_distance, facing, stage),
            });
            if outcome.is_err() && unit.node.is_instance_valid() {
                unit.target = None;
                let node = unit.node.clone().upcast();
                unit.node.bind_mut().member.complaint.note(&node, outcome);
            }
        }
        self.targets.sweep();
    }

    /// Moves the parents. Their scripts may run meanwhile, and free any of them.
    pub fn carry_out(moves: Vec<Move>, stage: &Stage, seconds: f32) {
        for Move { mut body, profile, position, velocity, heading } in moves {
            if let Some((position, is_jump)) = position.filter(|_| body.node.is_valid()) {
                body.put(stage, position, is_jump, profile);
            }
            if let Some((velocity, was_moving)) = velocity.filter(|_| body.node.is_present()) {
                report(body.push(stage, velocity, was_moving, profile, seconds));
            }
            if let Some(heading) = heading.filter(|_| body.node.is_valid()) {
                body.face(stage.space.global_direction(heading));
            }
        }
    }
}

impl Unit {
    fn find_in(&mut self, crowd: &ScriptCrowd) -> bool {
        crowd.crowd().ids().get(self.index) == Some(&self.agent)
            || crowd.crowd().info(self.agent).map(|info| self.index = info.index).is_ok()
    }

    /// Puts the agent where the parent has been moved to.
    fn read_parent(&mut self, crowd: &mut ScriptCrowd, stage: &Stage, seconds: f32) -> Result<()> {
        let global = self.body.position();
        let local = stage.local(global);
        let position = planar(local);
        if crowd.crowd().states()[self.index] == AgentState::AtLink {
            // The game may be playing a jump or a climb.
            if std::mem::take(&mut self.takes_link) || !self.waits_at_links {
                crowd.take_links(&[self.id])?;
                self.has_crossed = true;
            }
            return Ok(());
        }
        self.takes_link = false;
        // A position loses a few bits on its way to the engine and back.
        let scale = (stage.space.to_map.basis * global).abs() + stage.space.to_map.origin.abs();
        let slack = f64::from(scale.x + scale.y + scale.z) * 1e-6;
        let is_driven = self.body.drive != Drive::Position;
        let gone = wide(position).distance(wide(self.position)).max((local.y - self.height).abs().into());
        if local.is_finite() && (is_driven && self.was_moving || gone > slack) {
            stage.place(crowd, self.id, local, if is_driven && self.is_running { seconds } else { 0.0 })?;
            (self.position, self.height) = (position, local.y);
            if stage.is_level() && !is_driven {
                self.lift = local.y - crowd.info(self.id)?.position_3d.map_or(0.0, |ground| ground.y);
            }
        }
        Ok(())
    }

    fn follow_up(
        &mut self,
        crowd: &ScriptCrowd,
        stage: &Stage,
        ground: f32,
        seconds: f32,
        events: &mut Vec<(Gd<WayfieldAgent>, Event)>,
    ) -> Result<Option<Move>> {
        let (arrays, index) = (crowd.crowd(), self.index);
        let (state, position, heading) =
            (arrays.states()[index], arrays.positions()[index], arrays.headings()[index]);
        let velocity = if self.is_running { arrays.velocities()[index] } else { Point::default() };
        if self.is_running
            && let Some(state) =
                self.announcer.news(state, Vector3::new(position.x, ground, position.y), self.profile, stage)
        {
            let event = match state {
                AgentState::Arrived => Some(Event::Arrived),
                AgentState::Unreachable => Some(Event::Unreachable),
                AgentState::Blocked => Some(Event::Blocked),
                AgentState::AtLink if self.waits_at_links => {
                    match crowd.info(self.id)?.link.map(|end| end.via) {
                        Some(Via::Link(id)) => Some(Event::AtLink(id.cast_signed())),
                        _ => None,
                    }
                }
                _ => None,
            };
            events.extend(event.map(|event| (self.node.clone(), event)));
        }

        let is_waiting = state == AgentState::AtLink && self.waits_at_links;
        let was_moving = std::mem::replace(&mut self.was_moving, velocity != Point::default());
        if self.body.drive == Drive::Script && self.is_running && (!is_waiting || was_moving) {
            events.push((
                self.node.clone(),
                Event::Velocity(self.body.node.vector(stage.space.global_direction(velocity))),
            ));
        }
        let is_pushed = matches!(self.body.drive, Drive::Character | Drive::Rigid)
            && (was_moving || self.is_running && !is_waiting);
        let gone = wide(std::mem::replace(&mut self.position, position)).distance(wide(position));
        // Physics gives a driven parent its height, but for the far end of a link.
        if !std::mem::take(&mut self.has_crossed) && self.body.drive != Drive::Position {
            self.lift = self.height - ground;
        }
        let risen = if is_waiting { 0.0 } else { (ground + self.lift - self.height).abs() };
        let position = (gone > 0.0 || risen > stage.cell_size() * LEAST_RISE).then(|| {
            self.height = ground + self.lift;
            let is_jump = gone > f64::from(2.0 * self.max_speed * seconds)
                || risen > stage.step_height + stage.cell_size();
            (Vector3::new(position.x, self.height, position.y), is_jump)
        });
        let heading = (std::mem::replace(&mut self.heading, heading) != heading && self.body.turns())
            .then_some(heading);
        let velocity = is_pushed.then_some((velocity, was_moving));
        let has_work = position.is_some() || velocity.is_some() || heading.is_some();
        Ok(has_work.then(|| Move {
            body: self.body.clone(),
            profile: self.profile,
            position,
            velocity,
            heading,
        }))
    }
}
