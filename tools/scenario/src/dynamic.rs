//! A header, and then commands: `P bucket patch x y` edits the map, and `Q bucket start goal cost` asks.

use super::{Line, Scenario, Step, patches};
use anyhow::Result;
use std::path::Path;
use wayfield::Rect;

pub fn read(version: &Line, lines: &[Line], map: Option<&Path>) -> Result<Scenario> {
    let end = lines.iter().position(|line| line.is("commands"));
    let (header, commands) = lines.split_at(end.ok_or_else(|| version.fault("no line says `commands`"))?);
    let (mut scenario, mut size, mut column) = (Scenario::default(), [None; 2], 0);
    for line in header {
        match line.words[0].to_ascii_lowercase().as_str() {
            "width" => size[0] = Some(line.number(1, "a width")?),
            "height" => size[1] = Some(line.number(1, "a height")?),
            "cost" => {
                let octile = line.words.iter().skip(2).position(|name| name.eq_ignore_ascii_case("octile"));
                column = octile.ok_or_else(|| line.fault("the scenario has no `octile` costs"))?;
            }
            "patch" => {
                let name = line.words[1..].join(" ");
                let file = line
                    .find(&name)
                    .ok_or_else(|| line.fault(format_args!("cannot find the patches {name}")))?;
                scenario.patches = patches::read(&file)?;
            }
            other => {
                return Err(line
                    .fault(format_args!("expected width, height, cost or patch, but found `{other:.40}`")));
            }
        }
    }
    let [Some(width), Some(height)] = size else {
        return Err(commands[0].fault("the header needs a width and a height"));
    };
    scenario
        .steps
        .push((version.number, Step::Open { file: map.map(Path::to_owned), size: [width, height] }));
    for line in &commands[1..] {
        let step = if line.is("q") {
            Step::Ask(line.question(2, 6 + column)?)
        } else if line.is("p") {
            let (patch, corner, count) =
                (line.number(2, "a patch's number")?, line.cell(3)?, scenario.patches.len());
            let known: Option<&patches::Patch> = scenario.patches.get::<usize>(patch);
            let [width, height] = known
                .ok_or_else(|| line.fault(format_args!("there is no patch {patch} among {count}")))?
                .size;
            Step::Patch { area: Rect::new(corner.x, corner.y, width, height), patch }
        } else {
            return Err(line.fault(format_args!("expected `P` or `Q`, but found `{:.40}`", line.words[0])));
        };
        scenario.steps.push((line.number, step));
    }
    Ok(scenario)
}
