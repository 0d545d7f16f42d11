//! `wayfield convert`.

use super::{Answer, losses};
use crate::arguments::word;
use crate::formats::letters::{self, Legend};
use crate::formats::{Format, Input, InputArgs, ReadArgs, image};
use crate::level::Sheet;
use crate::picture::{Paper, ground_panel, to_png};
use crate::report::tell;
use crate::{files, tiled};
use anyhow::{Context, Result, bail, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The map to read, or - for standard input
    input: PathBuf,
    /// The file to write, or - for standard output
    output: PathBuf,
    /// The format to write [default: by the output's extension, or text for -]
    #[arg(long)]
    format: Option<Format>,
    /// More letters to write in text or Moving AI, such as `~=20`
    #[arg(long, value_name = "LETTER=TERRAIN", value_parser = Legend::parse, allow_hyphen_values = true)]
    output_legend: Vec<Legend>,
    /// Fail, and write nothing, if the format cannot hold all of the map
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    reading: InputArgs,
}

pub fn run(args: &Args) -> Result<Answer> {
    let (output, is_piped) = (&args.output, files::is_standard(&args.output));
    let format =
        args.format.or(Format::of_name(output)).or(is_piped.then_some(Format::Text)).with_context(|| {
            format!(
                "{} does not end in .txt, .map, .png, .tmx, .tmj, .json or .wfmap; give --format",
                output.display()
            )
        })?;
    let has_letters = matches!(format, Format::Text | Format::MovingAi);
    ensure!(has_letters || args.output_legend.is_empty(), "--output-legend is for text and Moving AI");
    files::keep_apart(&args.input, output)?;
    let (level, source) = args.reading.load(&args.input)?;
    if level.staggered.is_some() {
        tell(
            "note",
            "staggered tiles become isometric cells with other coordinates, so that neighbours stay right",
        );
    }

    if format == Format::Png && level.map.level().is_some() {
        ensure!(
            !args.strict,
            "png holds only a picture of a level; nothing was written, as --strict was given"
        );
        let paper = Paper::new(&level, None, 1)?;
        return files::write(output, &to_png(&[ground_panel(&paper)?])?).map(|()| Answer::Yes);
    }

    let sheet = Sheet::of(&level.map)?;
    let stem = output.file_stem().unwrap_or_default().to_string_lossy();
    let tiles = if is_piped { "wayfield-tiles.png".into() } else { format!("{stem}.wayfield-tiles.png") };
    let bytes = match format {
        Format::Text | Format::MovingAi => letters::write(format, &sheet, &args.output_legend)?.into(),
        Format::Png => image::write(&sheet)?,
        Format::Tmx => tiled::to_tmx(&sheet, &tiles)?.into(),
        Format::Tmj => tiled::to_json(&sheet, &tiles).into(),
        Format::Wfmap => level.map.save()?,
        Format::Csv | Format::Pgm | Format::Ros | Format::Ldtk | Format::Obj | Format::Gltf => {
            bail!(
                "{} can be read but not written; name another kind of file, or give --format",
                format.description()
            )
        }
    };
    if format != Format::Wfmap {
        let flags = &ReadArgs::with_legend(&args.output_legend);
        let copy = Input { file: output, bytes: &bytes, flags }.decode(format, &mut Vec::new())?;
        let lost = losses::between(&level.map, &sheet, &copy.map)?;
        let mut lost: Vec<_> =
            lost.iter().map(|loss| format!("{} cannot hold {loss}", word(format))).collect();
        if source.is_tiled() && format.is_tiled() {
            lost.push("only walls and costs are written, not the map's own tiles, layers or objects".into());
        }
        lost.iter().for_each(|loss| tell("warning", loss));
        ensure!(lost.is_empty() || !args.strict, "nothing was written, as --strict was given");
    }
    files::write(output, &bytes)?;
    if format.is_tiled() && !is_piped {
        let tiles = output.with_file_name(tiles);
        files::write(&tiles, &tiled::tiles_image(&sheet)?)?;
        tell("note", format_args!("the tiles' image is {}", tiles.display()));
    }
    Ok(Answer::Yes)
}
