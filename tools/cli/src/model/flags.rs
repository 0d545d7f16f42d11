//! The flags that say how to bake a model.

use crate::arguments::{positive, terrain};
use crate::names::quoted;
use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use std::collections::BTreeSet;
use wayfield::{BakeSettings, Layout, UpAxis};

/// The most names that an error lists.
const LISTED: usize = 20;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Axis {
    X,
    Y,
    Z,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "OBJ and glTF models")]
pub struct ModelArgs {
    /// The axis that points up [default: y]
    #[arg(long, value_name = "AXIS", ignore_case = true)]
    up: Option<Axis>,
    /// The headroom that ground needs, in the model's units [default: 1.8]
    #[arg(long, value_name = "LENGTH", value_parser = positive)]
    agent_height: Option<f32>,
    /// Sets the body's size, and where links end [default: 0]
    #[arg(long, value_name = "LENGTH")]
    agent_radius: Option<f32>,
    /// The highest step [default: 2/9 of the agent's height]
    #[arg(long, value_name = "LENGTH")]
    step_height: Option<f32>,
    /// The steepest slope [default: 45]
    #[arg(long, value_name = "DEGREES")]
    max_slope: Option<f32>,
    /// Link ledges to ground that is no further below
    #[arg(long, value_name = "LENGTH")]
    drop_height: Option<f32>,
    /// Link ledges across gaps that are no wider
    #[arg(long, value_name = "LENGTH")]
    jump_distance: Option<f32>,
    /// The terrain of an object or material; `*` in a name stands for any letters
    #[arg(long, value_name = "NAME=TERRAIN", value_parser = named_terrain)]
    part_terrain: Vec<(String, u8)>,
    /// This object or material is in the way, but is never stood on
    #[arg(long, value_name = "NAME")]
    unwalkable: Vec<String>,
    /// Leave out this object or material
    #[arg(long, value_name = "NAME")]
    skip_part: Vec<String>,
}

fn named_terrain(text: &str) -> Result<(String, u8)> {
    let (name, number) = text.rsplit_once('=').context("it needs `=` and a terrain")?;
    Ok((name.to_owned(), terrain(number)?))
}

fn matches(pattern: &str, name: &str) -> bool {
    let (pattern, name) = (pattern.trim().to_lowercase(), name.trim().to_lowercase());
    let mut pieces = pattern.split('*');
    let rest = pieces.next().and_then(|first| name.strip_prefix(first));
    let Some(last) = pieces.next_back() else { return rest == Some("") };
    rest.and_then(|rest| pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1)))
        .is_some_and(|rest| rest.ends_with(last))
}

impl ModelArgs {
    pub fn up(&self) -> UpAxis {
        match self.up {
            Some(Axis::X) => UpAxis::X,
            Some(Axis::Y) | None => UpAxis::Y,
            Some(Axis::Z) => UpAxis::Z,
        }
    }

    /// `layout` has the cell's size, if that was given.
    pub fn settings(&self, layout: &Layout) -> Result<BakeSettings> {
        let (usual, Layout { cell_width, cell_height, .. }) = (BakeSettings::default(), *layout);
        ensure!(
            [0.0, cell_width].contains(&cell_height),
            "a level's cells are square; give --cell-size one number"
        );
        Ok(BakeSettings {
            cell_size: if cell_width > 0.0 { cell_width } else { usual.cell_size },
            agent_height: self.agent_height.unwrap_or(usual.agent_height),
            agent_radius: self.agent_radius.unwrap_or(usual.agent_radius),
            step_height: self
                .step_height
                .or(self.agent_height.map(|it| it * 2.0 / 9.0))
                .unwrap_or(usual.step_height),
            max_slope: self.max_slope.unwrap_or(usual.max_slope),
            drop_height: self.drop_height.unwrap_or(usual.drop_height),
            jump_distance: self.jump_distance.unwrap_or(usual.jump_distance),
        })
    }

    /// Of a mesh with these names, unless it is left out.
    pub fn terrain(&self, names: &[String]) -> Option<u8> {
        let has = |pattern: &String| names.iter().any(|name| matches(pattern, name));
        let terrain = self.part_terrain.iter().rfind(|(pattern, _)| has(pattern)).map_or(1, |it| it.1);
        (!self.skip_part.iter().any(has)).then(|| if self.unwalkable.iter().any(has) { 0 } else { terrain })
    }

    /// Refuses a flag that names nothing in the model.
    pub fn check_names(&self, names: &BTreeSet<String>) -> Result<()> {
        let mut patterns =
            self.part_terrain.iter().map(|it| &it.0).chain(&self.unwalkable).chain(&self.skip_part);
        if let Some(pattern) = patterns.find(|pattern| !names.iter().any(|name| matches(pattern, name))) {
            let mut known: Vec<_> = names.iter().take(LISTED).map(|name| quoted(name)).collect();
            known.extend((names.len() > LISTED).then(|| format!("and {} more", names.len() - LISTED)));
            let known = if known.is_empty() {
                "none has a name".into()
            } else {
                format!("it has {}", known.join(", "))
            };
            bail!("no object or material is called `{pattern}`; {known}");
        }
        Ok(())
    }
}
