//! Rows of bucket, map, width, height, start, goal and cost.

use super::{Line, Scenario, Step};
use anyhow::Result;
use std::path::Path;

/// The numbers after the map's name, which may have spaces in it.
const NUMBERS: usize = 7;

pub fn read(lines: &[Line], map: Option<&Path>) -> Result<Scenario> {
    let (mut steps, mut current) = (Vec::new(), None);
    for line in lines {
        let Some(at) = line.words.len().checked_sub(NUMBERS).filter(|&at| at >= 2) else {
            let fields = "bucket, map, width, height, start x and y, goal x and y, and cost";
            return Err(
                line.fault(format_args!("expected 9 fields, but found {}: {fields}", line.words.len()))
            );
        };
        let name = line.words[1..at].join(" ");
        let size = [line.number(at, "a width")?, line.number(at + 1, "a height")?];
        let question = line.question(at + 2, at + 6)?;
        if current.replace((name.clone(), size)) != current {
            let namesake = || Some(line.file.with_extension("")).filter(|it| it != line.file && it.is_file());
            let file = map.map(Path::to_owned).or_else(|| line.find(&name)).or_else(namesake);
            let file =
                file.ok_or_else(|| line.fault(format_args!("cannot find the map {name}; give --map")))?;
            steps.push((line.number, Step::Open { file: Some(file), size }));
        }
        steps.push((line.number, Step::Ask(question)));
    }
    Ok(Scenario { steps, ..Scenario::default() })
}
