//! The facts that `wayfield inspect` reports.

use crate::ground::Ground;
use crate::level::{Level, enclosing, index, per_cell, with_body_size};
use anyhow::Result;
use std::collections::BTreeMap;
use wayfield::{Cell, ChokePoint, Map, MemoryInfo, Mode, Rect, Tiling};

pub struct Region {
    /// The library's number for it.
    pub label: u32,
    pub first: Cell,
    pub cell_count: usize,
    /// In the coordinates that the user knows.
    pub bounds: Rect,
    /// Whether no way leads to it from the largest region, or back.
    pub sealed: bool,
}

/// Where a body of one size can stand.
pub struct Fit {
    pub body_size: u32,
    pub cell_count: usize,
    pub region_count: usize,
    pub largest_region: usize,
}

pub struct Survey {
    /// The label of each cell's region, or 0.
    pub labels: Vec<u32>,
    /// Largest first.
    pub regions: Vec<Region>,
    pub chokes: Vec<ChokePoint>,
    pub fits: Vec<Fit>,
    /// For each cell, the largest size asked about that can cover it; on hexes, that can stand on it.
    pub room: Vec<u8>,
    pub sectors: Vec<Rect>,
    pub portals: Vec<Cell>,
    pub memory: MemoryInfo,
}

impl Survey {
    pub fn new(level: &Level, choke_width: f32, max_body_size: u8) -> Result<Self> {
        let (map, bounds) = (&level.map, level.map.bounds());
        map.prepare(0, Mode::Fast)?;
        map.prepare(0, Mode::Optimal)?;
        let ground = Ground::of(map)?;
        let ground = ground.as_ref();
        let (memory, labels) = (map.memory_info()?, labels(map, ground)?);
        let fit = |body_size| with_body_size(map, body_size, || fit(map, ground, body_size));
        Ok(Self {
            regions: regions(level, &labels)?,
            chokes: map.choke_points(0, choke_width)?,
            sectors: map.sectors(bounds)?,
            portals: map.portals(0, bounds)?,
            room: room(map, ground, max_body_size)?,
            fits: (1..=max_body_size.into()).map(fit).collect::<Result<_>>()?,
            labels,
            memory,
        })
    }
}

fn labels(map: &Map, ground: Option<&Ground>) -> Result<Vec<u32>> {
    let mut labels = per_cell(map, 0);
    map.cell_regions(0, map.bounds(), &mut labels)?;
    ground.inspect(|ground| ground.join_regions(&mut labels));
    Ok(labels)
}

fn regions(level: &Level, labels: &[u32]) -> Result<Vec<Region>> {
    let mut members = BTreeMap::<u32, Vec<Cell>>::new();
    for (cell, &label) in level.map.bounds().cells().zip(labels).filter(|(_, label)| **label != 0) {
        members.entry(label).or_default().push(cell);
    }
    let mut members = Vec::from_iter(members);
    members.sort_by_key(|(_, cells)| std::cmp::Reverse(cells.len()));
    let region = |(label, cells): &(u32, Vec<Cell>)| {
        let (first, main) = (cells[0], members[0].1[0]);
        Ok(Region {
            label: *label,
            first,
            cell_count: cells.len(),
            bounds: enclosing(cells.iter().map(|&cell| level.name_of(cell))).unwrap_or_default(),
            sealed: !level.map.is_reachable(0, main, first)? && !level.map.is_reachable(0, first, main)?,
        })
    };
    members.iter().map(region).collect()
}

fn fit(map: &Map, ground: Option<&Ground>, body_size: u32) -> Result<Fit> {
    let mut sizes = BTreeMap::<u32, usize>::new();
    for run in labels(map, ground)?.chunk_by(|a, b| a == b).filter(|run| run[0] != 0) {
        *sizes.entry(run[0]).or_default() += run.len();
    }
    let largest_region = sizes.values().copied().max().unwrap_or(0);
    Ok(Fit { body_size, cell_count: sizes.values().sum(), region_count: sizes.len(), largest_region })
}

fn room(map: &Map, ground: Option<&Ground>, max_body_size: u8) -> Result<Vec<u8>> {
    let (bounds, mut clearances, mut room) = (map.bounds(), per_cell(map, 0), per_cell(map, 0));
    map.cell_clearances(0, bounds, &mut clearances)?;
    let sizes = clearances.into_iter().map(|size| size.min(max_body_size));
    if let Some(ground) = ground {
        return Ok(ground.covered(sizes.collect()));
    }
    for (cell, size) in bounds.cells().zip(sizes) {
        let side = if map.tiling() == Tiling::Square { size.into() } else { 1 };
        for at in Rect::new(cell.x, cell.y, side, side).cells().map(|covered| index(bounds, covered)) {
            room[at] = room[at].max(size);
        }
    }
    Ok(room)
}
