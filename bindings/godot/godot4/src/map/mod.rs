//! `WayfieldMap`: making, saving and upkeep. Its other methods are in the modules below.

mod baking;
mod cells;
mod levels;
mod objects;
mod questions;

use crate::convert::{Twin, array, object};
use crate::profile::WayfieldProfile;
use crate::refusal::Answer;
use godot::prelude::*;
use std::sync::Arc;
use wayfield::{Cell, Layout, Map, MapDesc, Mode, Rect, Tiling};
use wayfield_godot_common::choices::{Choice, optional};
use wayfield_godot_common::{Level, invalid};

/// A rectangle of square or hex cells, each with a terrain from 0 to 255.
///
/// By default terrain 0 is a wall, and any other is its own cost. A `WayfieldQuery` finds paths on it.
///
/// A call that is refused prints why and changes nothing. It returns an `Error` code, or else `null`, `false`,
/// -1, `NAN` or an empty value. Every Wayfield class does the same.
///
/// Any number of threads may search a map, each with its own query, while others edit it.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct WayfieldMap {
    pub level: Arc<Level>,
}

impl WayfieldMap {
    fn adopt(map: Map) -> Answer<Option<Gd<Self>>> {
        Ok(object(Self { level: Arc::new(Level::new(map)?) }))
    }

    pub fn map(&self) -> &Arc<Map> {
        self.level.map()
    }
}

fn layout(origin: Vector2, cell_size: Vector2, isometric: bool) -> Layout {
    Layout { origin: origin.twin(), cell_width: cell_size.x, cell_height: cell_size.y, isometric }
}

#[godot_api]
impl WayfieldMap {
    /// Squares, or diamonds in an isometric layout.
    #[constant]
    const TILING_SQUARE: i64 = 0;
    /// Pointy-topped hexes, with odd rows shifted toward +x.
    #[constant]
    const TILING_HEX_ODD_ROWS: i64 = 1;
    /// Pointy-topped hexes, with even rows shifted toward +x.
    #[constant]
    const TILING_HEX_EVEN_ROWS: i64 = 2;
    /// Flat-topped hexes, with odd columns shifted toward +y.
    #[constant]
    const TILING_HEX_ODD_COLUMNS: i64 = 3;
    /// Flat-topped hexes, with even columns shifted toward +y.
    #[constant]
    const TILING_HEX_EVEN_COLUMNS: i64 = 4;
    /// Finds a path whenever there is one, close to the cheapest.
    #[constant]
    const MODE_FAST: i64 = 0;
    /// Finds a cheapest path.
    #[constant]
    const MODE_OPTIMAL: i64 = 1;
    /// A side that can be crossed both ways.
    #[constant]
    const EDGE_OPEN: i64 = 0;
    /// A thin wall.
    #[constant]
    const EDGE_WALL: i64 = 1;
    /// A side that can be crossed only from `from` to `to`.
    #[constant]
    const EDGE_FORWARD: i64 = 2;
    /// A side that can be crossed only from `to` to `from`.
    #[constant]
    const EDGE_BACKWARD: i64 = 3;
    /// The id of each link that a bake makes down from a ledge.
    #[constant]
    const DROP_LINK_ID: i64 = wayfield::DROP_LINK_ID.cast_signed();
    /// The id of each link that a bake makes across a gap.
    #[constant]
    const JUMP_LINK_ID: i64 = wayfield::JUMP_LINK_ID.cast_signed();

    /// A map of terrain 1. A `cell_size` of zero makes regular cells that are 1 wide.
    #[func]
    fn create(
        region: Rect2i,
        #[opt(default = Vector2::ZERO)] cell_size: Vector2,
        #[opt(default = 0)] tiling: i64,
    ) -> Answer<Option<Gd<Self>>> {
        let Rect { x, y, width, height } = region.twin();
        let (origin, tiling, layout) =
            (Cell::new(x, y), Tiling::numbered(tiling)?, layout(Vector2::ZERO, cell_size, false));
        Self::adopt(Map::with_desc(&MapDesc { width, height, origin, tiling, layout, ..MapDesc::default() })?)
    }

    /// A map from text with a line for each row: `#` is terrain 0, `.` is 1, and a digit is itself.
    #[func]
    fn from_rows(text: String) -> Answer<Option<Gd<Self>>> {
        Self::adopt(Map::from_rows(text, &[], &MapDesc::default())?)
    }

    /// The map that `save_bytes` saved. Give a `memory_budget` in bytes for a file from a stranger.
    #[func]
    fn from_bytes(
        bytes: PackedByteArray,
        #[opt(default = -1)] memory_budget: i64,
    ) -> Answer<Option<Gd<Self>>> {
        Self::adopt(Map::load_within(bytes.as_slice(), optional("memory budget", memory_budget)?)?)
    }

    /// The map as a `.wfmap` file, with its profiles, obstacles and links.
    #[func]
    fn save_bytes(&self) -> Answer<PackedByteArray> {
        Ok(self.map().save()?.into())
    }

    /// The map's cells.
    #[func]
    fn get_region(&self) -> Rect2i {
        self.map().bounds().twin()
    }

    /// A `TILING_` constant.
    #[func]
    fn get_tiling(&self) -> i64 {
        self.map().tiling().number()
    }

    /// A number that rises with every edit that changes a cell, link, profile or layout.
    #[func]
    fn get_revision(&self) -> i64 {
        self.map().revision().cast_signed()
    }

    /// Rectangles that cover all that has changed after a revision.
    #[func]
    fn get_changes_since(&self, revision: i64) -> Answer<Array<Rect2i>> {
        Ok(array(self.map().changes_since(revision.cast_unsigned())?.rects))
    }

    /// A hash of all that the map holds, for the machines of a lockstep game to compare.
    #[func]
    fn get_content_hash(&self) -> Answer<i64> {
        Ok(self.map().content_hash()?.cast_signed())
    }

    /// Sets profile `number`, from 0 to 63. Changing one discards its indexes.
    #[func]
    fn set_profile(&self, number: u32, profile: Gd<WayfieldProfile>) -> Answer {
        Ok(self.map().set_profile(number, &profile.bind().profile()?)?)
    }

    /// Places a floor in the world; floor 0 is the map itself. Obstacles stay where they are in the world.
    #[func]
    fn set_layout(
        &self,
        origin: Vector2,
        cell_size: Vector2,
        #[opt(default = false)] isometric: bool,
        #[opt(default = 0)] floor: u32,
    ) -> Answer {
        Ok(self.map().set_layout(floor, &layout(origin, cell_size, isometric))?)
    }

    /// Makes a rectangle of the map a floor with its first cell at `origin`, and returns its number. Only links
    /// join floors.
    #[func]
    fn add_floor(
        &self,
        region: Rect2i,
        origin: Vector2,
        cell_size: Vector2,
        #[opt(default = false)] isometric: bool,
    ) -> Answer<i64> {
        Ok(self.map().add_floor(region.twin(), &layout(origin, cell_size, isometric))?.into())
    }

    /// The floor that holds a cell.
    #[func]
    fn get_floor_at(&self, cell: Vector2i) -> Answer<i64> {
        Ok(self.map().floor_at(cell.twin())?.into())
    }

    /// Moves the map over the world by whole cells. Those that come in get `terrain`.
    #[func]
    fn scroll(&self, by: Vector2i, #[opt(default = 1)] terrain: u8) -> Answer {
        Ok(self.level.scroll(by.x, by.y, terrain)?)
    }

    /// Grows, shrinks or moves the map's region. Cells that stay keep their coordinates and all that they hold, and new ones get
    /// `terrain`. Crowds, fields and paths carry on. For a level, `region` is its new `columns`.
    #[func]
    fn resize(&self, region: Rect2i, #[opt(default = 1)] terrain: u8) -> Answer {
        Ok(self.level.resize(region.twin(), terrain)?)
    }

    /// Calls `edits`, and keeps all its edits if it returns `true` and none otherwise. Returns whether they were
    /// kept. Until then, searches see the map without them. It must not `await`. Edits from other threads
    /// are refused meanwhile, with `ERR_BUSY`.
    #[func(gd_self)]
    fn edit_group(this: Gd<Self>, edits: Callable) -> Answer<bool> {
        if !edits.is_valid() {
            return Err(invalid("edits is not a callable that can be called").into());
        }
        // The script may drop the map, so it runs with no bind held.
        let level = this.bind().level.clone();
        Ok(level.group(|| edits.call(&[]).try_to().unwrap_or(false))?)
    }

    /// Builds a profile's index for a mode now, so that the first search need not.
    #[func]
    fn prepare(&self, #[opt(default = 0)] profile: u32, #[opt(default = 0)] mode: i64) -> Answer {
        Ok(self.map().prepare(profile, Mode::numbered(mode)?)?)
    }

    /// Frees a profile's index for a mode. A later search builds it again.
    #[func]
    fn release(&self, #[opt(default = 0)] profile: u32, #[opt(default = 0)] mode: i64) -> Answer {
        Ok(self.map().release(profile, Mode::numbered(mode)?)?)
    }

    /// Repairs every prepared index now, so that the next search need not. It never changes an answer.
    #[func]
    fn refresh(&self) -> Answer {
        Ok(self.map().refresh()?)
    }

    /// The bytes that the map holds: the `total`, and its parts. It is not for every frame.
    #[func]
    fn get_memory_info(&self) -> Answer<VarDictionary> {
        let used = self.map().memory_info()?;
        Ok(vdict! {
            "total" => used.total as i64, "cells" => used.cells as i64, "obstacles" => used.obstacles as i64,
            "links" => used.links as i64, "task_grids" => used.task_grids as i64,
            "surfaces" => used.surfaces as i64, "fast_indexes" => used.fast_indexes as i64,
            "optimal_indexes" => used.optimal_indexes as i64,
        })
    }

    /// Limits the bytes that the map may hold; -1 lifts the limit. A call that would pass it is refused.
    #[func]
    fn set_memory_budget(&self, bytes: i64) -> Answer {
        Ok(self.map().set_memory_budget(optional("memory budget", bytes)?)?)
    }
}
