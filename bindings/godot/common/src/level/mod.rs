//! A map whose obstacles, links and task grids have numbers that the script chooses, as `AStar2D`'s points do.
//!
//! The number is the library's `user_id`, so it lasts through a save and is the same on every machine.

use crate::bake::Lattice;
use parking_lot::Mutex;
use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::Arc;
use wayfield::{
    Aabb, Cell, DROP_LINK_ID, Error, Geometry, JUMP_LINK_ID, Job, Link, LinkId, Map, Obstacle, ObstacleId,
    Point, Rect, Result, Shape, TaskGridId,
};

const PROFILES: u32 = 64;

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
    /// Whether its hexes stand for half-offset squares.
    pub(crate) has_bricks: bool,
}

fn find<T: Copy>(table: &BTreeMap<i64, T>, kind: &str, id: i64) -> Result<T> {
    table.get(&id).copied().ok_or_else(|| Error::UnknownId(format!("the map has no {kind} {id}")))
}

fn remove<T: Copy>(
    table: &mut BTreeMap<i64, T>,
    kind: &str,
    id: i64,
    from_map: impl FnOnce(T) -> Result<()>,
) -> Result<()> {
    from_map(find(table, kind, id)?).map(|()| _ = table.remove(&id))
}

/// A negative number that is not in use. Nodes take these, so a script's own from 0 up never meet them.
fn free_node_id<T>(table: &BTreeMap<i64, T>) -> i64 {
    let below = table.keys().next().map_or(-1, |&least| least.min(0).saturating_sub(1));
    (below..0).find(|id| !table.contains_key(id)).unwrap_or(below)
}

impl Level {
    /// Takes a new or loaded map. Of its objects that share a `user_id`, the last that it lists has the number.
    pub fn new(map: Map) -> Result<Self> {
        let level = Self { map: Arc::new(map), names: Mutex::default(), has_bricks: false };
        level.read_names()?;
        Ok(level)
    }

    fn read_names(&self) -> Result<()> {
        let (map, mut held, mut names) = (&self.map, self.names.lock(), Names::default());
        for id in map.obstacles()? {
            names.obstacles.insert(map.obstacle(id)?.user_id.cast_signed(), id);
        }
        for id in map.task_grids()? {
            names.task_grids.insert(map.task_grid(id)?.user_id.cast_signed(), id);
        }
        let links = map.links()?.into_iter().filter(|(_, link)| !self.is_baked_link(link.user_id));
        names.links.extend(links.map(|(id, link)| (link.user_id.cast_signed(), id)));
        *held = names;
        Ok(())
    }

    /// Drops and jumps come and go with bakes, and share two numbers.
    fn is_baked_link(&self, user_id: u64) -> bool {
        [DROP_LINK_ID, JUMP_LINK_ID].contains(&user_id) && self.map.level().is_some()
    }

    /// Takes the profiles of an earlier level and the obstacles that scripts gave it, which need no equal cells.
    pub fn inherit_objects(&self, earlier: &Self) -> Result<()> {
        for number in 0..PROFILES {
            if let Ok(profile) = earlier.map.profile(number) {
                self.map.set_profile(number, &profile)?;
            }
        }
        for id in earlier.obstacle_ids().into_iter().filter(|&id| id >= 0) {
            let Obstacle { shape, added_cost, .. } = earlier.map.obstacle(earlier.obstacle(id)?)?;
            if shape.pose.floor < self.map.floor_count()
                && (shape.heights.is_none() || self.map.level().is_some())
            {
                self.set_obstacle(id, shape, added_cost.unwrap_or(0.0))?;
            }
        }
        Ok(())
    }

    /// The map. Add and remove its objects through the level alone.
    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    /// The cell under a world position.
    pub fn world_to_cell(&self, floor: u32, point: Point) -> Result<Cell> {
        let cell = self.map.world_to_cell(floor, point)?;
        if !self.has_bricks || floor != 0 {
            return Ok(cell);
        }
        let bricks = Lattice { tiling: self.map.tiling(), layout: self.map.floor(0)?.1, is_brick: true };
        // A script may have set a layout that leaves the size to the library.
        let has_size = bricks.size().min_element() > 0.0;
        Ok(if has_size { bricks.cell_at([point.x, point.y].map(f64::from).into()) } else { cell })
    }

    /// Makes the edits of `edits` as one if it returns true, and otherwise none of them.
    pub fn group(&self, edits: impl FnOnce() -> bool) -> Result<bool> {
        let mut is_cancelled = false;
        let outcome = self.map.group(|_| {
            // While the group is open, no other thread can change the names.
            let before = self.names.lock().clone();
            is_cancelled = !edits();
            if is_cancelled {
                *self.names.lock() = before;
                return Err(crate::invalid("the group was cancelled"));
            }
            Ok(())
        });
        if is_cancelled { Ok(false) } else { outcome.map(|()| true) }
    }

    /// [`Map::scroll`], which forgets the links that leave the map.
    pub fn scroll(&self, columns: i32, rows: i32, terrain: u8) -> Result<()> {
        self.map.scroll(columns, rows, terrain)?;
        self.read_names()
    }

    /// [`Map::resize`], which forgets the links that leave the map.
    pub fn resize(&self, bounds: Rect, terrain: u8) -> Result<()> {
        self.map.resize(bounds, terrain).and_then(|()| self.read_names())
    }

    /// [`Map::resize_level`], which does too.
    pub fn resize_level(&self, bounds: Aabb) -> Result<()> {
        self.map.resize_level(bounds).and_then(|()| self.read_names())
    }

    /// [`Map::bake`], which may forget links that lose their ground.
    pub fn bake(&self, geometry: &Geometry, within: Option<Aabb>) -> Result<()> {
        self.map.bake(geometry, within).and_then(|()| self.read_names())
    }

    /// [`Job::apply_bake`], which may too.
    pub fn apply_bake(&self, job: &Job) -> Result<()> {
        job.apply_bake(&self.map).and_then(|()| self.read_names())
    }

    /// The obstacle with a number.
    pub fn obstacle(&self, id: i64) -> Result<ObstacleId> {
        find(&self.names.lock().obstacles, "obstacle", id)
    }

    /// The numbers of the obstacles, rising.
    pub fn obstacle_ids(&self) -> Vec<i64> {
        self.names.lock().obstacles.keys().copied().collect()
    }

    /// A number for a node's obstacle.
    pub fn free_obstacle_id(&self) -> i64 {
        free_node_id(&self.names.lock().obstacles)
    }

    /// A number for a node's link.
    pub fn free_link_id(&self) -> i64 {
        free_node_id(&self.names.lock().links)
    }

    /// Adds an obstacle, or replaces the one with its number. With an `added_cost` of 0 it blocks.
    pub fn set_obstacle(&self, id: i64, shape: Shape, added_cost: f32) -> Result<()> {
        let added_cost = (added_cost != 0.0).then_some(added_cost);
        let obstacle = Obstacle { shape, added_cost, user_id: id.cast_unsigned() };
        match self.names.lock().obstacles.entry(id) {
            Entry::Occupied(known) => self.map.set_obstacle(*known.get(), &obstacle),
            Entry::Vacant(entry) => self.map.add_obstacle(&obstacle).map(|added| _ = entry.insert(added)),
        }
    }

    /// Removes an obstacle.
    pub fn remove_obstacle(&self, id: i64) -> Result<()> {
        remove(&mut self.names.lock().obstacles, "obstacle", id, |known| self.map.remove_obstacle(known))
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
        if self.is_baked_link(id.cast_unsigned()) {
            return Err(crate::invalid(format!("on a level, the id {id} is kept for drops or jumps")));
        }
        let link = Link { user_id: id.cast_unsigned(), ..link };
        match self.names.lock().links.entry(id) {
            Entry::Occupied(known) => self.map.set_link(*known.get(), &link),
            Entry::Vacant(entry) => self.map.add_link(&link).map(|added| _ = entry.insert(added)),
        }
    }

    /// Removes a link.
    pub fn remove_link(&self, id: i64) -> Result<()> {
        remove(&mut self.names.lock().links, "link", id, |known| self.map.remove_link(known))
    }

    /// The task grid with a number.
    pub fn task_grid(&self, id: i64) -> Result<TaskGridId> {
        find(&self.names.lock().task_grids, "task grid", id)
    }

    /// Adds a task grid with a number that is not in use.
    pub fn add_task_grid(&self, id: i64, tile_size: u32) -> Result<()> {
        match self.names.lock().task_grids.entry(id) {
            Entry::Occupied(_) => Err(crate::invalid(format!("the map already has a task grid {id}"))),
            Entry::Vacant(entry) => {
                self.map.add_task_grid(tile_size, id.cast_unsigned()).map(|added| _ = entry.insert(added))
            }
        }
    }

    /// Removes a task grid.
    pub fn remove_task_grid(&self, id: i64) -> Result<()> {
        remove(&mut self.names.lock().task_grids, "task grid", id, |known| self.map.remove_task_grid(known))
    }
}
