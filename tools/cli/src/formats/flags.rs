//! The flags that say how to read a map, and the formats that each is for.

use super::csv::CsvArgs;
use super::letters::Legend;
use super::values::ValueArgs;
use super::{Format, TilingName, image};
use crate::arguments::{pair, positive, priced};
use crate::ldtk::LdtkArgs;
use crate::model::ModelArgs;
use crate::tiled::TiledArgs;
use anyhow::{Result, bail, ensure};
use clap::Args;
use wayfield::{Cell, Layout, MapDesc};

#[derive(Args, Default)]
pub struct ReadArgs {
    #[command(flatten)]
    pub plain: PlainArgs,
    #[command(flatten)]
    pub csv: CsvArgs,
    #[command(flatten)]
    pub values: ValueArgs,
    #[command(flatten)]
    pub ldtk: LdtkArgs,
    #[command(flatten)]
    pub layers: LayerArgs,
    #[command(flatten)]
    pub tiled: TiledArgs,
    #[command(flatten)]
    pub model: ModelArgs,
}

impl ReadArgs {
    pub fn with_legend(legend: &[Legend]) -> Self {
        Self { plain: PlainArgs { legend: legend.to_vec(), ..PlainArgs::default() }, ..Self::default() }
    }

    /// Refuses a flag that the format's reader would ignore.
    pub fn check(&self, format: Format) -> Result<()> {
        use Format::*;
        let Self { plain, csv, values, ldtk, layers, tiled, model } = self;
        let has_size = plain.cell_size.is_some() && !matches!(format, Obj | Gltf);
        let has_cells = plain.tiling.is_some() || plain.origin.is_some() || has_size;
        #[rustfmt::skip]
        let groups: [(bool, &str, &str, &[Format]); 9] = [
            (!plain.legend.is_empty(), "--legend", "rows of letters", &[Text, MovingAi]),
            (!plain.palette.is_empty() || plain.threshold.is_some(), "--palette or --threshold", "an image", &[Png, Pgm]),
            (has_cells, "--tiling, --origin or --cell-size", "a bare grid", &[Text, MovingAi, Csv, Png, Pgm]),
            (*csv != CsvArgs::default(), "--skip-lines, --skip-columns or --as-costs", "CSV", &[Csv]),
            (*values != ValueArgs::default(), "--wall-values, --open-values or --cost-values", "CSV or LDtk", &[Csv, Ldtk]),
            (*ldtk != LdtkArgs::default(), "--level or --in-world", "an LDtk project", &[Ldtk]),
            (*layers != LayerArgs::default(), "flags for layers", "a Tiled map or LDtk project", &[Tmx, Tmj, Ldtk]),
            (*tiled != TiledArgs::default(), "Tiled flags", "a Tiled map", &[Tmx, Tmj]),
            (*model != ModelArgs::default(), "flags for a bake", "a model", &[Obj, Gltf]),
        ];
        for (is_given, flags, kind, formats) in groups {
            if is_given && !formats.contains(&format) {
                bail!("this is {}, not {kind}, so it takes no {flags}", format.description());
            }
        }
        Ok(())
    }
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Layers of Tiled and LDtk")]
pub struct LayerArgs {
    /// Walls are everything in this layer or group
    #[arg(long, value_name = "NAME")]
    pub wall_layer: Vec<String>,
    /// Everything in this layer or group has this cost
    #[arg(long, value_name = "NAME=COST", value_parser = priced)]
    pub cost_layer: Vec<(String, f32)>,
    /// Take nothing from this layer or group
    #[arg(long, value_name = "NAME")]
    pub skip_layer: Vec<String>,
}

impl LayerArgs {
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.wall_layer.iter().chain(&self.skip_layer).chain(self.cost_layer.iter().map(|it| &it.0))
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "Text, Moving AI, CSV and image maps")]
pub struct PlainArgs {
    /// The terrain of more letters, such as `T=4,~=9`
    #[arg(long, value_name = "LETTER=TERRAIN", value_parser = Legend::parse, allow_hyphen_values = true)]
    pub legend: Vec<Legend>,
    /// The terrain of a colour in an image
    #[arg(long, value_name = "RRGGBB=TERRAIN", value_delimiter = ',', value_parser = image::parse_entry)]
    pub palette: Vec<([u8; 3], u8)>,
    /// The lightness, from 0 to 255, from which other colours are open [default: 230 in a grey image, or 128]
    #[arg(long, value_name = "LIGHTNESS")]
    pub threshold: Option<u8>,
    /// The shape of the cells [default: square]
    #[arg(long)]
    tiling: Option<TilingName>,
    /// The coordinates of the first cell [default: 0,0]
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    origin: Option<Cell>,
    /// The size of a cell in world units [default: 1, or 0.25 for a model]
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
    pub fn desc(&self) -> MapDesc {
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
