//! A map whose obstacles, links and task grids have numbers that the script chooses, as `AStar2D`'s points do.
//!
//! The number is the library's `user_id`, so it lasts through a save and is the same on every machine.

use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::sync::Arc;
use wayfield::{Error, Link, LinkId, Map, Obstacle, ObstacleId, Result, Shape, TaskGridId};

#[derive(Clone, Default)]
struct Names {
    obstacles: BTreeMap<i64, ObstacleId>,
    links: BTreeMap<i64, LinkId>,
    task_grids: BTreeMap<i64, TaskGridId>,
}

/// A map, with its objects by number.
pub struct Level {
    map: Arc<Map>,
    names: Mutex<Names>,
}

fn find<T: Copy>(table: &BTreeMap<i64, T>, kind: &str, id: i64) -> Result<T> {
    table.get(&id).copied().ok_or_else(|| Error::UnknownId(format!("the map has no {kind} {id}")))
}

impl Level {
    /// Takes a new or loaded map. Of its objects that share a `user_id`, the last that it lists has the number.
    pub fn new(map: Map) -> Result<Self> {
        let level = Self { map: Arc::new(map), names: Mutex::default() };
        level.read_names()?;
        Ok(level)
    }

    fn read_names(&self) -> Result<()> {
        let (map, mut names) = (&self.map, Names::default());
        for id in map.obstacles()? {
            names.obstacles.insert(map.obstacle(id)?.user_id.cast_signed(), id);
        }
        for id in map.task_grids()? {
            names.task_grids.insert(map.task_grid(id)?.user_id.cast_signed(), id);
        }
        names.links.extend(map.links()?.into_iter().map(|(id, link)| (link.user_id.cast_signed(), id)));
        *self.names.lock() = names;
        Ok(())
    }

    /// The map. Add and remove its objects through the level alone.
    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    /// The cell under a world position.
    pub fn world_to_cell(&self, floor: u32, point: wayfield::Point) -> Result<wayfield::Cell> {
        self.map.world_to_cell(floor, point)
    }

    /// Makes the edits of `edits` as one if it returns true, and otherwise none of them.
    pub fn group(&self, edits: impl FnOnce() -> bool) -> Result<bool> {
        let before = self.names.lock().clone();
        let mut is_cancelled = false;
        let outcome = self.map.group(|_| {
            is_cancelled = !edits();
            if is_cancelled { Err(crate::invalid("the group was cancelled")) } else { Ok(()) }
        });
        if outcome.is_err() {
            *self.names.lock() = before;
        }
        if is_cancelled { Ok(false) } else { outcome.map(|()| true) }
    }

    /// [`Map::scroll`], which forgets the links that leave the map.
    pub fn scroll(&self, columns: i32, rows: i32, terrain: u8) -> Result<()> {
        self.map.scroll(columns, rows, terrain)?;
        self.read_names()
    }

    /// The obstacle with a number.
    pub fn obstacle(&self, id: i64) -> Result<ObstacleId> {
        find(&self.names.lock().obstacles, "obstacle", id)
    }

    /// The numbers of the obstacles, rising.
    pub fn obstacle_ids(&self) -> Vec<i64> {
        self.names.lock().obstacles.keys().copied().collect()
    }

    /// A negative number that no obstacle has. Nodes take these, so a script's own from 0 up never meet them.
    pub fn free_node_id(&self) -> i64 {
        let obstacles = &self.names.lock().obstacles;
        let below = obstacles.keys().next().map_or(-1, |&least| least.min(0).saturating_sub(1));
        (below..0).find(|id| !obstacles.contains_key(id)).unwrap_or(below)
    }

    /// Adds an obstacle, or replaces the one with its number. With an `added_cost` of 0 it blocks.
    pub fn set_obstacle(&self, id: i64, shape: Shape, added_cost: f32) -> Result<()> {
        let added_cost = (added_cost != 0.0).then_some(added_cost);
        let obstacle = Obstacle { shape, added_cost, user_id: id.cast_unsigned() };
        if let Ok(known) = self.obstacle(id) {
            return self.map.set_obstacle(known, &obstacle);
        }
        self.names.lock().obstacles.insert(id, self.map.add_obstacle(&obstacle)?);
        Ok(())
    }

    /// Removes an obstacle.
    pub fn remove_obstacle(&self, id: i64) -> Result<()> {
        self.map.remove_obstacle(self.obstacle(id)?)?;
        self.names.lock().obstacles.remove(&id);
        Ok(())
    }

    /// The link with a number.
    pub fn link(&self, id: i64) -> Result<LinkId> {
        find(&self.names.lock().links, "link", id)
    }

    /// The numbers of the links, rising.
    pub fn link_ids(&self) -> Vec<i64> {
        self.names.lock().links.keys().copied().collect()
    }

    /// Adds a link, or replaces the one with its number.
    pub fn set_link(&self, id: i64, link: Link) -> Result<()> {
        let link = Link { user_id: id.cast_unsigned(), ..link };
        if let Ok(known) = self.link(id) {
            return self.map.set_link(known, &link);
        }
        self.names.lock().links.insert(id, self.map.add_link(&link)?);
        Ok(())
    }

    /// Removes a link.
    pub fn remove_link(&self, id: i64) -> Result<()> {
        self.map.remove_link(self.link(id)?)?;
        self.names.lock().links.remove(&id);
        Ok(())
    }

    /// The task grid with a number.
    pub fn task_grid(&self, id: i64) -> Result<TaskGridId> {
        find(&self.names.lock().task_grids, "task grid", id)
    }

    /// Adds a task grid with a number that is not in use.
    pub fn add_task_grid(&self, id: i64, tile_size: u32) -> Result<()> {
        if self.task_grid(id).is_ok() {
            return Err(crate::invalid(format!("the map already has a task grid {id}")));
        }
        self.names.lock().task_grids.insert(id, self.map.add_task_grid(tile_size, id.cast_unsigned())?);
        Ok(())
    }

    /// Removes a task grid.
    pub fn remove_task_grid(&self, id: i64) -> Result<()> {
        self.map.remove_task_grid(self.task_grid(id)?)?;
        self.names.lock().task_grids.remove(&id);
        Ok(())
    }
}
