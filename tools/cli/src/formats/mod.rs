//! The files that hold maps, and the reader of each.
//!
//! A format has a variant of [`Format`], a sign by which `detect` knows it, and an arm in [`Input::decode`].
//! Its flags join [`ReadArgs`], whose `check` refuses them for other formats. Where a file could mean two
//! things, its reader notes which it took and the flag that chooses the other.

mod csv;
mod detect;
mod flags;
pub mod image;
pub mod letters;
mod ros;
mod spaces;
mod table;
pub mod values;

pub use flags::{LayerArgs, ReadArgs};

use crate::arguments::MoverArgs;
use crate::level::Level;
use crate::{files, ldtk, model, report, tiled};
use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use std::borrow::Cow;
use std::path::Path;
use wayfield::{Layout, Map, MapDesc, Tiling};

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
    // The rest are only read.
    #[value(hide = true)]
    Csv,
    #[value(hide = true)]
    Pgm,
    #[value(hide = true)]
    Ros,
    #[value(hide = true)]
    Ldtk,
    #[value(hide = true)]
    Obj,
    #[value(hide = true)]
    Gltf,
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
            "csv" | "tsv" => Self::Csv,
            "pgm" | "pbm" | "ppm" | "pnm" => Self::Pgm,
            "yaml" | "yml" => Self::Ros,
            "ldtk" | "ldtkl" => Self::Ldtk,
            "obj" => Self::Obj,
            "gltf" | "glb" => Self::Gltf,
            _ => return None,
        })
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Text => "rows of letters",
            Self::MovingAi => "a Moving AI map",
            Self::Png => "a PNG image",
            Self::Tmx | Self::Tmj => "a Tiled map",
            Self::Wfmap => "a saved map",
            Self::Csv => "CSV",
            Self::Pgm => "a PGM image",
            Self::Ros => "a ROS map",
            Self::Ldtk => "an LDtk project",
            Self::Obj => "an OBJ model",
            Self::Gltf => "a glTF model",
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

/// All that says how to read a map.
#[derive(Args)]
pub struct InputArgs {
    #[command(flatten)]
    mover: MoverArgs,
    #[command(flatten)]
    flags: ReadArgs,
}

impl InputArgs {
    /// Reads a map of any format, and tells the user what was assumed.
    pub fn load(&self, file: &Path) -> Result<(Level, Format)> {
        let (bytes, mut notes) = (files::read(file)?, Vec::new());
        let input = Input { file, bytes: &bytes, flags: &self.flags };
        let format =
            detect::format(file, &bytes, !self.flags.plain.legend.is_empty()).context(input.name())?;
        self.flags.check(format).context(input.name())?;
        let level = input.decode(format, &mut notes)?;
        notes.iter().for_each(|note| report::tell("note", note));
        self.mover.apply(&level.map)?;
        Ok((level, format))
    }

    /// An open map for the mover.
    pub fn blank(&self, [width, height]: [i32; 2]) -> Result<Level> {
        let map = Map::with_desc(&MapDesc { width, height, ..self.flags.plain.desc() })?;
        self.mover.apply(&map)?;
        Ok(map.into())
    }
}

/// What a reader is given. The files that this one names are found from `file`.
pub struct Input<'a> {
    pub file: &'a Path,
    pub bytes: &'a [u8],
    pub flags: &'a ReadArgs,
}

impl Input<'_> {
    pub fn name(&self) -> String {
        self.file.display().to_string()
    }

    pub fn text(&self) -> Cow<'_, str> {
        files::text(self.bytes)
    }

    pub fn decode(&self, format: Format, notes: &mut Vec<String>) -> Result<Level> {
        let map = match format {
            Format::Text => letters::read_rows(self, notes)?,
            Format::MovingAi => letters::read_moving_ai(self)?,
            Format::Csv => csv::read(self, notes)?,
            Format::Png => image::read(self, "PNG", notes).context(self.name())?,
            Format::Pgm => image::read(self, "PGM", notes).context(self.name())?,
            Format::Ros => ros::read(self, notes)?,
            Format::Tmx | Format::Tmj => return tiled::read(self, notes),
            Format::Ldtk => ldtk::read(self, notes)?,
            Format::Obj | Format::Gltf => model::read(self, format, notes)?,
            Format::Wfmap => Map::load(self.bytes).context(self.name())?,
        };
        Ok(map.into())
    }
}
