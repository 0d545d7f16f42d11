//! Laying a Tiled map's walls and costs on cells. A wall in any layer stands; of costs, the topmost does.

use super::cover;
use super::element::Element;
use super::fence::Fences;
use super::grid::{Grid, Orientation};
use super::layer::Layer;
use super::outline::{self, Outline};
use super::rules::{Rules, Thing};
use super::tileset::Tilesets;
use crate::level::{Level, enclosing, index, set_costs};
use crate::report::counted;
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use wayfield::{Cell, Map, MapDesc, Point, Rect};

/// The share of another tile's place that a collision shape must pass. Shapes are drawn by hand, and often
/// stray a pixel over their tile's edge.
const SPILL: f32 = 0.1;

/// Finds the cells of tiles. It needs no bounds, so it can be used to find them.
struct Placer<'a> {
    grid: &'a Grid,
    subdivisions: i32,
    /// One cell with the map's tiling and layout.
    probe: Map,
}

impl Placer<'_> {
    /// The cells on which a tile is drawn by a layer with an `offset`.
    fn cells(&self, tile: Cell, offset: Point) -> Result<Rect> {
        let (cell, side) = (self.grid.cell(tile), self.subdivisions);
        if offset == Point::default() {
            return Ok(Rect::new(cell.x.saturating_mul(side), cell.y.saturating_mul(side), side, side));
        }
        let (centre, size) = (self.grid.centre(tile), self.grid.tile_size);
        let back = 0.5 - 0.5 / side as f32;
        let back_x = if self.grid.layout(1).isometric { 0.0 } else { back * size.x };
        let first_centre = Point::new(centre.x - back_x + offset.x, centre.y - back * size.y + offset.y);
        let first = self.probe.world_to_cell(0, first_centre)?;
        Ok(Rect::new(first.x, first.y, side, side))
    }

    /// The tiles of the map: its own size, or for an infinite map all that are drawn.
    fn extent(&self, layers: &[&Layer]) -> Result<Rect> {
        let whole = Placer { subdivisions: 1, probe: probe(self.grid, 1)?, ..*self };
        let mut tiles = Vec::new();
        for layer in layers.iter().filter(|_| self.grid.infinite) {
            for (tile, _) in layer.tiles() {
                let Rect { x, y, .. } = whole.cells(tile, layer.offset)?;
                tiles.push(self.grid.stagger().map_or(Cell::new(x, y), |it| it.tile(Cell::new(x, y))));
            }
        }
        Ok(enclosing(tiles).unwrap_or(self.grid.area))
    }

    /// The cells that hold a rectangle of tiles.
    fn bounds(&self, tiles: Rect) -> Result<Rect> {
        ensure!(tiles.width > 0 && tiles.height > 0, "the map has no tiles and no size");
        // On a staggered map the furthest cell may be either of the last two lines.
        let ends =
            |first: i32, size: i32| [0, 1.min(size - 1), 0.max(size - 2), size - 1].map(|by| first + by);
        let mut corners = Vec::new();
        for tile in
            ends(tiles.x, tiles.width).map(|x| ends(tiles.y, tiles.height).map(|y| Cell::new(x, y))).concat()
        {
            corners.extend(self.cells(tile, Point::default())?.cells());
        }
        Ok(enclosing(corners).unwrap_or_default())
    }
}

fn describe(grid: &Grid, subdivisions: i32, Rect { x, y, width, height }: Rect) -> MapDesc {
    let (tiling, layout) = (grid.tiling(), grid.layout(subdivisions));
    MapDesc { width, height, origin: Cell::new(x, y), tiling, layout, ..MapDesc::default() }
}

fn probe(grid: &Grid, subdivisions: i32) -> Result<Map> {
    Ok(Map::with_desc(&describe(grid, subdivisions, Rect::new(0, 0, 1, 1)))?)
}

struct Baker<'a> {
    placer: Placer<'a>,
    map: Map,
    coverage: f32,
    costs: Vec<f32>,
    walls: Vec<bool>,
    has_tile: Vec<bool>,
    /// Without these, fences block cells.
    fences: Option<Fences>,
}

fn fill<T: Copy>(values: &mut [T], bounds: Rect, cells: impl IntoIterator<Item = Cell>, value: T) {
    for cell in cells.into_iter().filter(|&cell| bounds.contains(cell)) {
        values[index(bounds, cell)] = value;
    }
}

impl Baker<'_> {
    /// Keeps the fences among the outlines of walls, and returns the rest.
    fn take_fences(&mut self, outlines: Vec<Outline>) -> Result<Vec<Outline>> {
        let Some(fences) = &mut self.fences else { return Ok(outlines) };
        let mut solid = Vec::new();
        for outline in outlines {
            solid.extend(fences.take(&self.map, outline)?);
        }
        Ok(solid)
    }

    fn lay_tiles(&mut self, layer: &Layer, tilesets: &Tilesets, rules: &mut Rules) -> Result<()> {
        let mut places = BTreeMap::<u32, Vec<Cell>>::new();
        layer.tiles().for_each(|(place, gid)| places.entry(gid).or_default().push(place));
        let bounds = self.map.bounds();
        for (gid, places) in places {
            let Some(tile) = tilesets.tile(gid, layer.lineage[layer.lineage.len() - 1])? else { continue };
            let traits = tile.tile().map(|tile| &tile.traits);
            let verdict =
                rules.judge(&Thing { layer, traits, tile: Some(&tile), is_object: false }, places.len())?;
            for place in places {
                let own = self.placer.cells(place, layer.offset)?;
                fill(&mut self.has_tile, bounds, own.cells(), true);
                if let Some(cost) = verdict.cost {
                    fill(&mut self.costs, bounds, own.cells(), cost);
                }
                let mut is_fence = false;
                if verdict.shapes {
                    let shapes = outline::of_tile(self.placer.grid, &tile, place, layer.offset);
                    let (has_shapes, solid) = (!shapes.is_empty(), self.take_fences(shapes)?);
                    is_fence = has_shapes && solid.is_empty();
                    self.lay_shapes(&solid, own)?;
                }
                if verdict.wall && !is_fence {
                    fill(&mut self.walls, bounds, own.cells(), true);
                }
            }
        }
        Ok(())
    }

    fn lay_shapes(&mut self, shapes: &[Outline], own: Rect) -> Result<()> {
        for shape in shapes {
            let mut cells = cover::cells(&self.map, shape, self.coverage)?;
            if !cells.iter().all(|&cell| own.contains(cell)) {
                cells.retain(|&cell| own.contains(cell));
                cells.extend(cover::cells(&self.map, shape, self.coverage.max(SPILL))?);
            }
            fill(&mut self.walls, self.map.bounds(), cells, true);
        }
        Ok(())
    }

    fn lay_objects(&mut self, layer: &Layer, rules: &mut Rules) -> Result<()> {
        let bounds = self.map.bounds();
        for object in &layer.objects {
            let outlines = outline::of_object(self.placer.grid, object, layer.offset);
            if outlines.is_empty() {
                continue;
            }
            let thing = Thing { layer, traits: Some(&object.traits), tile: object.tile(), is_object: true };
            let verdict = rules.judge(&thing, 1)?;
            let located = |error| layer.lineage[layer.lineage.len() - 1].fault(error);
            let (outlines, cost) = match verdict.cost {
                _ if verdict.wall || verdict.shapes => (self.take_fences(outlines).map_err(located)?, None),
                Some(cost) => (outlines, Some(cost)),
                None => continue,
            };
            for outline in &outlines {
                let cells = cover::cells(&self.map, outline, self.coverage).map_err(located)?;
                match cost {
                    Some(cost) => fill(&mut self.costs, bounds, cells, cost),
                    None => fill(&mut self.walls, bounds, cells, true),
                }
            }
        }
        Ok(())
    }
}

pub fn bake(
    root: &Element,
    grid: &Grid,
    all_layers: &[Layer],
    tilesets: &Tilesets,
    rules: &mut Rules,
    notes: &mut Vec<String>,
) -> Result<Level> {
    let args = rules.args;
    let subdivisions = args.subdivide.unwrap_or(1);
    if subdivisions > 1 && matches!(grid.orientation, Orientation::Hexagonal(_)) {
        return Err(root.fault("hexes cannot be subdivided"));
    }
    let layers: Vec<_> = all_layers.iter().filter(|it| !rules.skips(it)).collect();
    let make = || -> Result<_> {
        let placer = Placer { grid, subdivisions, probe: probe(grid, subdivisions)? };
        let extent = placer.extent(&layers)?;
        Ok((Map::with_desc(&describe(grid, subdivisions, placer.bounds(extent)?))?, extent, placer))
    };
    let (map, extent, placer) = make().map_err(|error| root.fault(error))?;
    let (bounds, coverage) = (map.bounds(), args.coverage.unwrap_or(0.0));
    let count = bounds.width as usize * bounds.height as usize;
    let (costs, walls, has_tile) = (vec![1.0; count], vec![false; count], vec![false; count]);
    let fences = (!args.no_thin_walls).then(|| Fences::new(&map)).transpose()?;
    let mut baker = Baker { placer, map, coverage, costs, walls, has_tile, fences };
    for layer in &layers {
        baker.lay_tiles(layer, tilesets, rules)?;
        baker.lay_objects(layer, rules)?;
    }

    // Cells round a staggered map belong to no tile, and stay blocked.
    let (mut costs, mut empty, mut has_walls) = (vec![0.0; count], 0, false);
    for tile in extent.cells() {
        for at in baker.placer.cells(tile, Point::default())?.cells().map(|cell| index(bounds, cell)) {
            empty += usize::from(!baker.has_tile[at] && !baker.walls[at]);
            if !(baker.walls[at] || args.block_empty && !baker.has_tile[at]) {
                costs[at] = baker.costs[at];
            }
            has_walls |= costs[at] == 0.0;
        }
    }
    set_costs(&baker.map, &costs).map_err(|error| root.fault(error))?;
    let thin_walls = baker.fences.map_or(Ok(0), |fences| fences.build(&baker.map, &costs))?;
    rules.explain(all_layers, has_walls || thin_walls > 0, notes);
    if thin_walls > 0 {
        let walls = counted(thin_walls, "thin wall");
        notes.push(format!("{walls} from fences along the edges of cells; --no-thin-walls blocks the cells"));
    }
    if empty > 0 {
        let fate = if args.block_empty { "blocked" } else { "open; --block-empty blocks them" };
        notes.push(format!("{} with no tile: {fate}", counted(empty, "cell")));
    }
    let staggered = grid.stagger().filter(|_| subdivisions == 1).map(|stagger| (stagger, extent));
    Ok(Level { map: baker.map, staggered })
}
