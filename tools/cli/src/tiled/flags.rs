//! The flags that choose a Tiled map's walls and costs.

use crate::arguments::{priced, share};
use anyhow::{Context, Result, ensure};
use std::ops::RangeInclusive;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Tiled maps (with no --wall-* or --cost-* flag, common names are tried)")]
pub struct TiledArgs {
    /// Walls are these tiles: global ids such as `1,5-9`, or a tileset's own such as `desert:0,4-8`
    #[arg(long, value_name = "IDS", value_parser = TileIds::parse)]
    pub wall_tiles: Vec<TileIds>,
    /// Walls are the tiles, objects and layers on which this property is true, or has this value
    #[arg(long, value_name = "NAME[=VALUE]")]
    pub wall_property: Vec<String>,
    /// Walls are the tiles, objects and layers of this class (type)
    #[arg(long, value_name = "NAME")]
    pub wall_class: Vec<String>,
    /// Walls are the collision shapes of tiles
    #[arg(long)]
    pub wall_shapes: bool,
    /// These tiles have this cost
    #[arg(long, value_name = "IDS=COST", value_parser = priced_tiles)]
    pub cost_tiles: Vec<(TileIds, f32)>,
    /// This property of tiles, objects and layers is their cost
    #[arg(long, value_name = "NAME")]
    pub cost_property: Vec<String>,
    /// Also block the places that have no tile in any layer
    #[arg(long)]
    pub block_empty: bool,
    /// A shape covers the cells that it fills by more than this share, from 0 to 1 [default: 0]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    pub coverage: Option<f32>,
    /// Block the cells that a fence touches, in place of making thin walls
    #[arg(long)]
    pub no_thin_walls: bool,
    /// Make each tile N by N cells, for shapes that are finer than tiles
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=64))]
    pub subdivide: Option<i32>,
}

#[derive(Clone, PartialEq)]
pub struct TileIds {
    pub text: String,
    /// Without one, the ids are global.
    pub tileset: Option<String>,
    pub ranges: Vec<RangeInclusive<u32>>,
}

impl TileIds {
    fn parse(text: &str) -> Result<Self> {
        let (tileset, ids) =
            text.rsplit_once(':').map_or((None, text), |(name, ids)| (Some(name.into()), ids));
        let id = |word: &str| {
            word.trim().parse::<u32>().ok().with_context(|| format!("`{word}` is not a tile id"))
        };
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let range = id(first)?..=id(last)?;
            ensure!(!range.is_empty(), "`{part}` runs backwards");
            Ok(range)
        };
        Ok(Self { text: text.into(), tileset, ranges: ids.split(',').map(range).collect::<Result<_>>()? })
    }
}

fn priced_tiles(text: &str) -> Result<(TileIds, f32)> {
    let (ids, cost) = priced(text)?;
    Ok((TileIds::parse(&ids)?, cost))
}
