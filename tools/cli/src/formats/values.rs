//! The flags that say what the values in a CSV file or an LDtk level mean.

use crate::arguments::priced;
use crate::names::same;
use anyhow::{Result, ensure};
use std::ops::RangeInclusive;

#[derive(clap::Args, Default, PartialEq)]
#[command(
    next_help_heading = "Values of CSV and LDtk: numbers and names, such as `1,5-9,water` or `Layer:2`"
)]
pub struct ValueArgs {
    /// Walls are these values, and no others
    #[arg(long, value_name = "VALUES", value_parser = Values::parse, allow_hyphen_values = true)]
    wall_values: Vec<Values>,
    /// Open ground is these values, and those with a cost; all else is wall
    #[arg(long, value_name = "VALUES", value_parser = Values::parse, allow_hyphen_values = true)]
    open_values: Vec<Values>,
    /// These values have this cost
    #[arg(long, value_name = "VALUES=COST", value_parser = priced_values, allow_hyphen_values = true)]
    cost_values: Vec<(Values, f32)>,
}

/// Something that a file puts in its cells.
#[derive(Clone, Default)]
pub struct Value {
    pub layer: String,
    pub number: Option<f64>,
    /// Its own name, and those of its group or tags.
    pub names: Vec<String>,
}

#[derive(Clone, PartialEq)]
struct Values {
    layer: Option<String>,
    items: Vec<Item>,
}

#[derive(Clone, PartialEq)]
struct Item {
    text: String,
    numbers: Option<RangeInclusive<f64>>,
}

impl Item {
    fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        ensure!(!text.is_empty(), "expected numbers or names, such as 1,5-9,water");
        let range = |first: &str, last: &str| Some(first.parse::<f64>().ok()?..=last.parse().ok()?);
        let numbers = range(text, text)
            .or_else(|| text.match_indices('-').find_map(|(at, _)| range(&text[..at], &text[at + 1..])))
            .filter(|range| !range.start().is_nan());
        ensure!(!numbers.as_ref().is_some_and(RangeInclusive::is_empty), "`{text}` runs backwards");
        Ok(Self { text: text.into(), numbers })
    }

    fn is(&self, layer: Option<&str>, value: &Value) -> bool {
        layer.is_none_or(|layer| same(layer, &value.layer))
            && match &self.numbers {
                Some(range) => value.number.is_some_and(|number| range.contains(&number)),
                None => value.names.iter().any(|name| same(name, &self.text)),
            }
    }
}

impl Values {
    fn parse(text: &str) -> Result<Self> {
        let (layer, items) =
            text.split_once(':').map_or((None, text), |(name, rest)| (Some(name.into()), rest));
        Ok(Self { layer, items: items.split(',').map(Item::parse).collect::<Result<_>>()? })
    }

    fn has(&self, value: &Value) -> bool {
        self.items.iter().any(|item| item.is(self.layer.as_deref(), value))
    }
}

fn priced_values(text: &str) -> Result<(Values, f32)> {
    let (values, cost) = priced(text)?;
    Ok((Values::parse(&values)?, cost))
}

impl ValueArgs {
    /// Whether the flags say where walls are, so that nothing need be guessed.
    pub fn chooses_walls(&self) -> bool {
        !self.wall_values.is_empty() || !self.open_values.is_empty()
    }

    /// The cost of a cell that no flag names, with 0 for a wall.
    pub fn unlisted_cost(&self) -> f32 {
        if self.open_values.is_empty() { 1.0 } else { 0.0 }
    }

    pub fn is_wall(&self, value: &Value) -> bool {
        self.wall_values.iter().any(|values| values.has(value))
    }

    /// The cost that the flags give to a value, with 0 for a wall.
    pub fn cost(&self, value: &Value) -> Option<f32> {
        let priced = self.cost_values.iter().rfind(|(values, _)| values.has(value)).map(|(_, cost)| *cost);
        let open = self.open_values.iter().any(|values| values.has(value)).then_some(1.0);
        self.is_wall(value).then_some(0.0).or(priced).or(open)
    }

    /// Notes each number or name that is not among `present`, as it may be misspelt.
    pub fn note_unused<'a>(&self, present: impl Iterator<Item = &'a Value> + Clone, notes: &mut Vec<String>) {
        let priced = self.cost_values.iter().map(|(values, _)| values);
        for Values { layer, items } in self.wall_values.iter().chain(&self.open_values).chain(priced) {
            for item in items.iter().filter(|item| !present.clone().any(|it| item.is(layer.as_deref(), it))) {
                let layer = layer.as_ref().map(|name| format!("{name}:")).unwrap_or_default();
                notes.push(format!("no cell has the value `{layer}{}`", item.text));
            }
        }
    }
}
