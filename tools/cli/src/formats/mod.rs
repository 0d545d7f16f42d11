//! The files that hold maps: telling them apart, and reading and writing each.

pub mod image;
pub mod letters;

use crate::arguments::{MoverArgs, pair, positive};
use crate::level::Level;
use crate::tiled::{self, TiledArgs};
use crate::{files, report};
use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use letters::Legend;
use std::path::Path;
use wayfield::{Cell, Layout, Map, MapDesc, Tiling};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// Rows of letters (.txt)
    Text,
    /// A header and rows (.map)
    MovingAi,
    /// A pixel for each cell (.png)
    Png,
    /// Tiled's XML (.tmx)
    Tmx,
    /// Tiled's JSON (.tmj, .json)
    Tmj,
    /// The library's own, which holds everything (.wfmap)
    Wfmap,
}

impl Format {
    pub fn is_tiled(self) -> bool {
        matches!(self, Self::Tmx | Self::Tmj)
    }

    pub fn of_name(file: &Path) -> Option<Self> {
        Some(match file.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "txt" => Self::Text,
            "map" => Self::MovingAi,
            "png" => Self::Png,
            "tmx" => Self::Tmx,
            "tmj" | "json" => Self::Tmj,
            "wfmap" => Self::Wfmap,
            _ => return None,
        })
    }

    /// By its first bytes. The name decides only what to call a file that is damaged.
    fn of_content(file: &Path, bytes: &[u8]) -> Self {
        let text = files::text(&bytes[..bytes.len().min(4096)]).trim_start().to_lowercase();
        let starts = |starts: &[&str]| starts.iter().any(|start| text.starts_with(start));
        match Self::of_name(file) {
            _ if bytes.starts_with(b"\x89PNG") => Self::Png,
            _ if bytes.starts_with(b"\x89WF") => Self::Wfmap,
            _ if starts(&["<?xml", "<map", "<!"]) => Self::Tmx,
            _ if starts(&["{"]) && text.contains('"') => Self::Tmj,
            _ if starts(&["type", "height", "width"]) => Self::MovingAi,
            Some(Self::MovingAi) if text.lines().any(|line| line.trim() == "map") => Self::MovingAi,
            None | Some(Self::MovingAi) => Self::Text,
            Some(named) => named,
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TilingName {
    Square,
    Isometric,
    HexOddRows,
    HexEvenRows,
    HexOddColumns,
    HexEvenColumns,
}

impl TilingName {
    pub fn of(tiling: Tiling, layout: &Layout) -> Self {
        let is_it = |name: &&Self| name.tiling() == tiling && (**name == Self::Isometric) == layout.isometric;
        *Self::value_variants().iter().find(is_it).unwrap_or(&Self::Square)
    }

    fn tiling(self) -> Tiling {
        match self {
            Self::Square | Self::Isometric => Tiling::Square,
            Self::HexOddRows => Tiling::HexOddRows,
            Self::HexEvenRows => Tiling::HexEvenRows,
            Self::HexOddColumns => Tiling::HexOddColumns,
            Self::HexEvenColumns => Tiling::HexEvenColumns,
        }
    }
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Text, Moving AI and PNG maps")]
pub struct PlainArgs {
    /// The terrain of more letters, such as `T=4,~=9`
    #[arg(long, value_name = "LETTER=TERRAIN", value_parser = Legend::parse, allow_hyphen_values = true)]
    pub legend: Vec<Legend>,
    /// The terrain of a colour in a PNG; of other colours, the dark ones are walls
    #[arg(long, value_name = "RRGGBB=TERRAIN", value_delimiter = ',', value_parser = image::parse_entry)]
    palette: Vec<([u8; 3], u8)>,
    /// The shape of the cells [default: square]
    #[arg(long)]
    tiling: Option<TilingName>,
    /// The coordinates of the first cell [default: 0,0]
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    origin: Option<Cell>,
    /// The size of a cell in world units [default: 1]
    #[arg(long, value_name = "WIDTH[,HEIGHT]", value_parser = cell_size)]
    cell_size: Option<[f32; 2]>,
}

fn cell(text: &str) -> Result<Cell> {
    let [x, y] = pair(text)?;
    ensure!(x.fract() == 0.0 && y.fract() == 0.0, "expected whole numbers");
    Ok(Cell::new(x as i32, y as i32))
}

fn cell_size(text: &str) -> Result<[f32; 2]> {
    match text.split_once(',') {
        Some((width, height)) => Ok([positive(width)?, positive(height)?]),
        None => Ok([positive(text)?, 0.0]),
    }
}

impl PlainArgs {
    pub fn with_legend(legend: &[Legend]) -> Self {
        Self { legend: legend.to_vec(), ..Self::default() }
    }

    fn desc(&self) -> MapDesc {
        let (tiling, [cell_width, cell_height]) =
            (self.tiling.unwrap_or(TilingName::Square), self.cell_size.unwrap_or_default());
        MapDesc {
            origin: self.origin.unwrap_or_default(),
            tiling: tiling.tiling(),
            layout: Layout {
                cell_width,
                cell_height,
                isometric: tiling == TilingName::Isometric,
                ..Layout::default()
            },
            ..MapDesc::default()
        }
    }
}

/// All that says how to read a map.
#[derive(Args)]
pub struct InputArgs {
    #[command(flatten)]
    mover: MoverArgs,
    #[command(flatten)]
    plain: PlainArgs,
    #[command(flatten)]
    tiled: TiledArgs,
}

impl InputArgs {
    /// Reads a map of any format, and tells the user what was assumed.
    pub fn load(&self, file: &Path) -> Result<(Level, Format)> {
        let (bytes, mut notes) = (files::read(file)?, Vec::new());
        let (format, name) = (Format::of_content(file, &bytes), file.display());
        let is_tiled = format.is_tiled();
        ensure!(
            is_tiled || self.tiled == TiledArgs::default(),
            "{name} is not a Tiled map, so it takes no Tiled flags"
        );
        ensure!(
            !(is_tiled || format == Format::Wfmap) || self.plain == PlainArgs::default(),
            "{name} describes its own cells, so it takes no --legend, --palette, --tiling, --origin or --cell-size"
        );
        ensure!(
            format == Format::Png || self.plain.palette.is_empty(),
            "{name} is not a PNG, so it takes no --palette"
        );
        ensure!(
            format != Format::Png || self.plain.legend.is_empty(),
            "{name} is a PNG; use --palette, not --legend"
        );
        let level = decode(file, &bytes, format, &self.plain, &self.tiled, &mut notes)?;
        notes.iter().for_each(|note| report::tell("note", note));
        self.mover.apply(&level.map)?;
        Ok((level, format))
    }

    /// An open map for the mover.
    pub fn blank(&self, [width, height]: [i32; 2]) -> Result<Level> {
        let map = Map::with_desc(&MapDesc { width, height, ..self.plain.desc() })?;
        self.mover.apply(&map)?;
        Ok(map.into())
    }
}

pub fn decode(
    file: &Path,
    bytes: &[u8],
    format: Format,
    plain: &PlainArgs,
    tiled: &TiledArgs,
    notes: &mut Vec<String>,
) -> Result<Level> {
    let named = || file.display().to_string();
    let map = match format {
        Format::Tmx | Format::Tmj => return tiled::read(file, &files::text(bytes), tiled, notes),
        Format::Wfmap => Map::load(bytes).with_context(named)?,
        Format::Png => image::read(bytes, &plain.palette, plain.desc(), notes).with_context(named)?,
        Format::Text | Format::MovingAi => {
            letters::read(format, &files::text(bytes), &plain.legend, &plain.desc())
                .map_err(|error| files::locate(file, 0, error))?
        }
    };
    Ok(map.into())
}
