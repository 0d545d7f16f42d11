//! Instances of multi-agent pathfinding: a world, and units with goals.

use crate::{Referee, Rng, Terrain, World, public_data};
use anyhow::{Context, Result, ensure};
use std::collections::VecDeque;
use std::fs;
use wayfield::{Cell, CellGroup, CellGroupOptions, Diagonals, GroupPlan, MapDesc, Profile, Unit};

/// A world, and units that each have a start and a goal of their own.
pub struct Instance {
    /// Where they move.
    pub world: World,
    /// The units.
    pub units: Vec<Unit>,
}

impl Instance {
    /// The first `count` units of a Moving AI scenario in the optional data's `agents`, with four neighbours.
    pub fn public(scenario: &str, count: usize) -> Result<Self> {
        let text = fs::read_to_string(public_data(&format!("agents/{scenario}.scen"))?)?;
        let rows: Vec<Vec<&str>> =
            text.lines().skip(1).take(count).map(|line| line.split('\t').collect()).collect();
        ensure!(
            rows.len() == count && rows.iter().all(|row| row.len() == 9),
            "{scenario} lacks {count} units"
        );
        let name = rows[0][1].rsplit('/').next().context("a map's name")?;
        let map = fs::read_to_string(public_data(&format!("agents/{name}"))?)?;
        let picture = map.lines().skip(4).collect::<Vec<_>>().join("/").replace(['@', 'T'], "#");
        let cell = |row: &[&str], at: usize| anyhow::Ok(Cell::new(row[at].parse()?, row[at + 1].parse()?));
        let units = rows.iter().map(|row| Ok(Unit { goal: Some(cell(row, 6)?), ..Unit::new(cell(row, 4)?) }));
        Ok(Self {
            world: World::from_picture(&picture, Diagonals::Never),
            units: units.collect::<Result<_>>()?,
        })
    }

    /// Units with random starts and goals in the largest of a few regions.
    pub fn scattered(terrain: &Terrain, diagonals: Diagonals, count: usize, rng: &mut Rng) -> Result<Self> {
        let (bounds, profile) = (terrain.bounds, Profile { diagonals, ..Profile::default() });
        let mut world = World::new(&MapDesc {
            width: bounds.width,
            height: bounds.height,
            profile,
            ..MapDesc::default()
        });
        world.set_terrain(bounds, &terrain.cells);
        let regions =
            (0..8).filter_map(|_| world.map.flood_fill(0, world.random_open_cell(rng, 0)?, None).ok());
        let mut cells =
            regions.max_by_key(Vec::len).filter(|cells| cells.len() >= count).context("too little room")?;
        let [starts, goals] = [(); 2].map(|()| {
            rng.shuffle(&mut cells);
            cells[..count].to_vec()
        });
        let units =
            starts.into_iter().zip(goals).map(|(cell, goal)| Unit { goal: Some(goal), ..Unit::new(cell) });
        Ok(Self { world, units: units.collect() })
    }

    /// A new group of its units.
    pub fn group(&self) -> wayfield::Result<CellGroup> {
        let mut group = CellGroup::new(&self.world.map, CellGroupOptions::default())?;
        group.add(&self.world.map, &self.units).map(|_| group)
    }

    /// Has a [`Referee`] replay a plan, and gives its sum of costs.
    pub fn replay(&self, plan: &GroupPlan) -> Result<u64> {
        Referee::new(&self.world).check_plan(&self.units, plan)
    }

    /// The sum of the steps that each unit would take alone, each by a breadth-first search.
    pub fn lower_bound(&self) -> u64 {
        let world = &self.world;
        let exits =
            |cell| world.steps(0, cell).iter().map(|step| world.index(step.0) as u32).collect::<Vec<_>>();
        let exits: Vec<_> = world.bounds.cells().map(exits).collect();
        let alone = |unit: &Unit| {
            let (start, goal) = (world.index(unit.cell), world.index(unit.goal?));
            let (mut is_seen, mut queue) = (vec![false; exits.len()], VecDeque::from([(start as u32, 0u32)]));
            while let Some((cell, steps)) = queue.pop_front() {
                if cell as usize == goal {
                    return Some(u64::from(steps));
                }
                let unseen = exits[cell as usize]
                    .iter()
                    .filter(|&&next| !std::mem::replace(&mut is_seen[next as usize], true));
                queue.extend(unseen.map(|&next| (next, steps + 1)));
            }
            None
        };
        self.units.iter().filter_map(alone).sum()
    }
}
