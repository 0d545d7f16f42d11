//! What obstacle and agent nodes do each frame.
//!
//! A node says what it wants to be, and only a difference reaches the library. So a node that stands still costs
//! no edit, and a node joins the new map when its grid is baked anew.

use crate::{Level, ScriptCrowd, SharedField};
use parking_lot::Mutex;
use std::sync::Arc;
use wayfield::{Agent, AgentInfo, AgentState, Order, Point, Result, Shape};

/// The obstacle of one node. Dropping it takes the obstacle off its map.
#[derive(Default)]
pub struct ObstacleSlot {
    level: Option<Arc<Level>>,
    id: Option<i64>,
    asked: Option<(Shape, f32)>,
}

impl ObstacleSlot {
    /// Makes the obstacle this shape on this map. With an `added_cost` of 0 it blocks.
    pub fn sync(&mut self, level: &Arc<Level>, shape: Shape, added_cost: f32) -> Result<()> {
        if !self.level.as_ref().is_some_and(|held| Arc::ptr_eq(held, level)) {
            *self = Self { level: Some(level.clone()), id: None, asked: None };
        }
        if self.asked.as_ref().is_some_and(|asked| asked.0 == shape && asked.1 == added_cost) {
            return Ok(());
        }
        self.asked = Some((shape.clone(), added_cost));
        let id = self.id.unwrap_or_else(|| level.free_node_id());
        level.set_obstacle(id, shape, added_cost)?;
        self.id = Some(id);
        Ok(())
    }
}

impl Drop for ObstacleSlot {
    fn drop(&mut self) {
        if let Some((level, id)) = self.level.as_ref().zip(self.id) {
            // A script may have removed it already.
            level.remove_obstacle(id).ok();
        }
    }
}

/// What an agent node was last told to do.
#[derive(Clone, Default)]
pub enum Wish {
    /// Stand.
    #[default]
    Stop,
    /// Find a way to a point.
    GoTo(Point),
    /// Follow a field.
    Follow(SharedField),
}

/// An agent's place in a crowd, which it leaves when this is dropped.
struct Member {
    crowd: Arc<Mutex<ScriptCrowd>>,
    id: Option<i64>,
    asked: Option<Agent>,
}

impl Drop for Member {
    fn drop(&mut self) {
        if let Some(id) = self.id {
            // A script may have removed it already.
            self.crowd.lock().remove(id).ok();
        }
    }
}

/// The agent of one node. It keeps its wish while it is in no crowd.
#[derive(Default)]
pub struct AgentSlot {
    member: Option<Member>,
    wish: Wish,
    is_told: bool,
    reported: Option<AgentState>,
}

impl AgentSlot {
    /// Replaces the wish, from the next [`Self::sync`] on.
    pub fn wish(&mut self, wish: Wish) {
        (self.wish, self.is_told) = (wish, false);
    }

    /// Leaves the crowd.
    pub fn leave(&mut self) {
        self.member = None;
    }

    /// The agent's number in its crowd, if it is in one.
    pub fn id(&self) -> Option<i64> {
        self.member.as_ref()?.id
    }

    /// All about the agent, if it is in a crowd.
    pub fn info(&self) -> Option<AgentInfo> {
        self.member.as_ref()?.crowd.lock().info(self.id()?).ok()
    }

    /// Makes the agent one of `crowd` with these settings. Their position counts when it joins, or if the game
    /// `has_moved` the node. Gives the agent's state if that is news: it has changed, or answers a new wish.
    pub fn sync(
        &mut self,
        crowd: &Arc<Mutex<ScriptCrowd>>,
        agent: Agent,
        has_moved: bool,
    ) -> Result<Option<AgentState>> {
        self.member.take_if(|member| !Arc::ptr_eq(&member.crowd, crowd));
        let member =
            self.member.get_or_insert_with(|| Member { crowd: crowd.clone(), id: None, asked: None });
        let (mut crowd, settings) = (crowd.lock(), Agent { position: Point::default(), ..agent });
        let before = member.asked.replace(settings);
        if before != Some(settings) || has_moved || member.id.is_none() {
            self.is_told &=
                member.id.is_some() && before.is_some_and(|before| before.profile == agent.profile);
            match member.id {
                None => member.id = Some(crowd.add(agent)?),
                Some(id) if has_moved => crowd.change(id, |held| *held = agent)?,
                Some(id) => crowd.change(id, |held| {
                    *held = Agent { position: held.position, floor: held.floor, ..agent };
                })?,
            }
        }
        let Some(id) = member.id else { return Ok(None) };
        if !std::mem::replace(&mut self.is_told, true) {
            match &self.wish {
                Wish::Stop => crowd.order(&[id], Order::Stop, None)?,
                Wish::GoTo(goal) => crowd.order(&[id], Order::GoTo((*goal).into()), None)?,
                Wish::Follow(field) => crowd.follow_field(&[id], field)?,
            }
            // The state answers the wish only after a step.
            self.reported = None;
            return Ok(None);
        }
        let state = crowd.info(id).inspect_err(|_| member.id = None)?.state;
        Ok((self.reported.replace(state) != Some(state)).then_some(state))
    }
}
