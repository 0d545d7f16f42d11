//! What a level takes over from the one that it replaces.

use super::Level;
use crate::bake::Lattice;
use crate::read_rect;
use std::sync::Arc;
use wayfield::{Cell, Edge, Map, Rect, Result};

const PROFILES: u32 = 64;

/// Gives a map another's plane, over the other's cells. A plane that is all zeros in both stays unused.
fn copy<T: Clone + Default + PartialEq>(
    [from, to]: [&Map; 2],
    get: fn(&Map, Rect, &mut [T]) -> Result<()>,
    set: fn(&Map, Rect, &[T]) -> Result<()>,
) -> Result<()> {
    let rect = from.bounds();
    let read = |map| read_rect(rect, rect, |values| get(map, rect, values));
    let values = read(from)?;
    if values == read(to)? { Ok(()) } else { set(to, rect, &values) }
}

impl Level {
    /// Takes the profiles of an earlier level and the obstacles that scripts gave it, which need no equal cells.
    pub fn inherit_objects(&self, earlier: &Self) -> Result<()> {
        for number in 0..PROFILES {
            earlier
                .map
                .profile(number)
                .ok()
                .map(|profile| self.map.set_profile(number, &profile))
                .transpose()?;
        }
        for id in earlier.obstacle_ids().into_iter().filter(|&id| id >= 0) {
            let obstacle = earlier.map.obstacle(earlier.obstacle(id)?)?;
            if obstacle.shape.pose.floor < self.map.floor_count() {
                self.set_obstacle(id, obstacle.shape, obstacle.added_cost.unwrap_or(0.0))?;
            }
        }
        Ok(())
    }

    /// Takes all that lies on the cells of a smaller level of this lattice, but its task grids and the links of nodes.
    pub fn inherit_cells(&mut self, earlier: &Self, lattice: &Lattice) -> Result<()> {
        let maps @ [from, to] = [&*earlier.map, &*self.map];
        copy(maps, Map::terrain, Map::set_terrain)?;
        copy(maps, Map::heights, Map::set_heights)?;
        copy(maps, Map::tags, Map::set_tags)?;
        let (bounds, mut steps) = (from.bounds(), lattice.steps());
        steps.truncate(steps.len() / 2);
        for y in bounds.y..bounds.y + bounds.height {
            let sides = |cell: Cell| {
                steps.iter().map(move |step| (cell, lattice.cell_at(lattice.centre(cell) + step)))
            };
            let row = Rect::new(bounds.x, y, bounds.width, 1).cells();
            let pairs: Vec<_> = row.flat_map(sides).filter(|&(_, other)| bounds.contains(other)).collect();
            let edges = from.edges(pairs.iter().copied())?.into_iter().zip(to.edges(pairs.iter().copied())?);
            let differing = pairs.iter().zip(edges).filter(|(_, (wanted, found))| wanted != found);
            let edges: Vec<(_, _, Edge)> = differing.map(|(&(a, b), (edge, _))| (a, b, edge)).collect();
            to.set_edges(&edges)?;
        }
        for floor in 1..from.floor_count() {
            let (rect, layout) = from.floor(floor)?;
            to.add_floor(rect, &layout)?;
        }
        for id in earlier.link_ids().into_iter().filter(|&id| id >= 0) {
            self.set_link(id, from.link(earlier.link(id)?)?)?;
        }
        let ancestors = earlier.ancestors.iter().filter(|map| map.strong_count() > 0).cloned();
        self.ancestors = ancestors.chain([Arc::downgrade(&earlier.map)]).collect();
        Ok(())
    }

    /// Whether it has grown out of this map.
    pub fn descends_from(&self, map: &Arc<Map>) -> bool {
        self.ancestors.iter().any(|ancestor| ancestor.as_ptr() == Arc::as_ptr(map))
    }
}
