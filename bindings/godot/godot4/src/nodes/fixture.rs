//! What an obstacle or a link node has put on a map.

use super::is_editor;
use super::stage::Stage;
use super::watcher::Watcher;
use crate::space::Spatial;
use godot::prelude::*;
use std::sync::Arc;
use wayfield::{Link, Result, Shape};
use wayfield_godot_common::Level;

/// Something that a map holds under a number.
pub trait Part: Clone + PartialEq {
    fn free_id(level: &Level) -> i64;
    fn put(&self, level: &Level, id: i64) -> Result<()>;
    fn remove(level: &Level, id: i64) -> Result<()>;
}

/// A shape, with its added cost.
impl Part for (Shape, f32) {
    fn free_id(level: &Level) -> i64 {
        level.free_obstacle_id()
    }

    fn put(&self, level: &Level, id: i64) -> Result<()> {
        level.set_obstacle(id, self.0.clone(), self.1)
    }

    fn remove(level: &Level, id: i64) -> Result<()> {
        level.remove_obstacle(id)
    }
}

impl Part for Link {
    fn free_id(level: &Level) -> i64 {
        level.free_link_id()
    }

    fn put(&self, level: &Level, id: i64) -> Result<()> {
        level.set_link(id, *self)
    }

    fn remove(level: &Level, id: i64) -> Result<()> {
        level.remove_link(id)
    }
}

/// The parts of one node. Only a difference reaches the map, and dropping this takes them off it.
pub struct Fixture<P: Part> {
    level: Arc<Level>,
    parts: Vec<(i64, P)>,
    watchers: Vec<(Spatial, Watcher)>,
}

impl<P: Part> Fixture<P> {
    /// The fixture in a slot, which is made anew if it was on another map.
    pub fn on<'a>(slot: &'a mut Option<Self>, stage: &Stage) -> &'a mut Self {
        slot.take_if(|fixture| !Arc::ptr_eq(&fixture.level, &stage.level));
        slot.get_or_insert_with(|| Self {
            level: stage.level.clone(),
            parts: Vec::new(),
            watchers: Vec::new(),
        })
    }

    /// Has a member posted whenever one of some nodes has moved. In the editor, its outline does that.
    pub fn watch(&mut self, nodes: &[Spatial], stage: &Stage, member: &Gd<Node>) {
        let is_same =
            |(watched, node): (&(Spatial, Watcher), &Spatial)| watched.0.is_valid() && watched.0 == *node;
        if !is_editor()
            && (self.watchers.len() != nodes.len() || !self.watchers.iter().zip(nodes).all(is_same))
        {
            let watch = |node: &Spatial| (node.clone(), Watcher::new(node, stage.grid, member.instance_id()));
            self.watchers = nodes.iter().map(watch).collect();
        }
        self.watchers.iter().for_each(|(_, watcher)| watcher.rearm());
    }

    /// The number of its first part.
    pub fn id(&self) -> Option<i64> {
        self.parts.first().map(|&(id, _)| id)
    }

    /// If one part is refused, it has none.
    pub fn set(&mut self, parts: Result<Vec<P>>) -> Result<()> {
        let outcome = parts.and_then(|parts| {
            self.truncate(parts.len());
            parts.into_iter().enumerate().try_for_each(|(index, part)| match self.parts.get_mut(index) {
                Some((_, held)) if *held == part => Ok(()),
                Some((id, held)) => part.put(&self.level, *id).map(|()| *held = part),
                None => {
                    let id = P::free_id(&self.level);
                    part.put(&self.level, id).map(|()| self.parts.push((id, part)))
                }
            })
        });
        outcome.inspect_err(|_| self.truncate(0))
    }

    fn truncate(&mut self, count: usize) {
        // A script may have removed one already.
        self.parts.drain(count.min(self.parts.len())..).for_each(|(id, _)| _ = P::remove(&self.level, id));
    }
}

impl<P: Part> Drop for Fixture<P> {
    fn drop(&mut self) {
        self.truncate(0);
    }
}
