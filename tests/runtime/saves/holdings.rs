//! All that a map holds, as plain data that can be compared.

use wayfield::{Cell, Edge, Layout, Link, Map, MapDesc, Obstacle, Profile, Rect, Tiling};
use wayfield_scenes::Rng;

#[derive(Clone, Debug, PartialEq)]
pub struct Holdings {
    pub tiling: Tiling,
    pub floors: Vec<(Rect, Layout)>,
    pub profiles: Vec<(u32, Profile)>,
    pub terrain: Vec<u8>,
    pub heights: Vec<i16>,
    pub tags: Vec<u32>,
    /// The steps that edges forbid, by cell and then clockwise from east.
    pub barred: Vec<(Cell, Cell)>,
    pub links: Vec<Link>,
    pub obstacles: Vec<Obstacle>,
    /// The user id, tile size and marks of each.
    pub task_grids: Vec<(u64, u32, Vec<u8>)>,
}

pub const AROUND: [(i32, i32); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

fn filled<T: Clone + Default>(rect: Rect, read: impl FnOnce(&mut [T]) -> wayfield::Result<()>) -> Vec<T> {
    let mut values = vec![T::default(); (rect.width * rect.height) as usize];
    read(&mut values).unwrap();
    values
}

impl Holdings {
    pub fn of(map: &Map) -> Self {
        let all = map.bounds();
        let steps = all.cells().flat_map(|at| AROUND.map(|(dx, dy)| (at, Cell::new(at.x + dx, at.y + dy))));
        let task_grid = |id| {
            let info = map.task_grid(id).unwrap();
            (info.user_id, info.tile_size, filled(info.bounds, |marks| map.tiles(id, info.bounds, marks)))
        };
        Self {
            tiling: map.tiling(),
            floors: (0..map.floor_count()).map(|floor| map.floor(floor).unwrap()).collect(),
            profiles: (0..64).filter_map(|number| Some((number, map.profile(number).ok()?))).collect(),
            terrain: filled(all, |values| map.terrain(all, values)),
            heights: filled(all, |values| map.heights(all, values)),
            tags: filled(all, |values| map.tags(all, values)),
            barred: steps
                .filter(|&(from, to)| matches!(map.edge(from, to), Ok(Edge::Wall | Edge::Backward)))
                .collect(),
            links: map.links().unwrap().into_iter().map(|(_, link)| link).collect(),
            obstacles: map.obstacles().unwrap().into_iter().map(|id| map.obstacle(id).unwrap()).collect(),
            task_grids: map.task_grids().unwrap().into_iter().map(task_grid).collect(),
        }
    }

    /// A map that holds all this, with the items of each list added in a random order.
    pub fn build(&self, rng: &mut Rng) -> Map {
        fn shuffled<'a, T>(items: &'a [T], rng: &mut Rng) -> Vec<&'a T> {
            let mut order: Vec<_> = items.iter().collect();
            rng.shuffle(&mut order);
            order
        }
        let (all, layout) = self.floors[0];
        let (Rect { width, height, .. }, origin) = (all, Cell::new(all.x, all.y));
        let desc = MapDesc {
            width,
            height,
            origin,
            tiling: self.tiling,
            layout,
            unprepared: true,
            ..MapDesc::default()
        };
        let map = Map::with_desc(&desc).unwrap();
        self.floors[1..].iter().for_each(|(rect, layout)| _ = map.add_floor(*rect, layout).unwrap());
        map.set_terrain(all, &self.terrain).unwrap();
        map.set_heights(all, &self.heights).unwrap();
        map.set_tags(all, &self.tags).unwrap();
        for (number, profile) in shuffled(&self.profiles, rng) {
            map.set_profile(*number, profile).unwrap();
        }
        for &(from, to) in shuffled(&self.barred, rng) {
            let edge = if self.barred.contains(&(to, from)) { Edge::Wall } else { Edge::Backward };
            map.set_edge(from, to, edge).unwrap();
        }
        shuffled(&self.links, rng).into_iter().for_each(|link| _ = map.add_link(link).unwrap());
        shuffled(&self.obstacles, rng)
            .into_iter()
            .for_each(|obstacle| _ = map.add_obstacle(obstacle).unwrap());
        for (user_id, tile_size, marks) in shuffled(&self.task_grids, rng) {
            let id = map.add_task_grid(*tile_size, *user_id).unwrap();
            map.set_tiles(id, map.task_grid(id).unwrap().bounds, marks).unwrap();
        }
        map
    }
}
