//! Which tiles and objects are walls or have a cost, by flags or by convention, and a count of each reason.

use super::element::{Element, Traits, truth};
use super::flags::{TileIds, TiledArgs};
use super::layer::Layer;
use super::tileset::{TileUse, Tilesets};
use crate::arguments::cost;
use crate::report::counted;
use anyhow::{Result, bail};
use std::collections::{BTreeMap, BTreeSet};

#[rustfmt::skip]
const WALL_WORDS: &[&str] = &[
    "wall", "obstacle", "collision", "collider", "collide", "collidable", "solid", "blocked", "blocker", "blocking",
    "impassable", "unwalkable",
];
const NEGATIONS: &[&str] = &["no", "non", "not"];
const OPEN_PROPERTIES: &[&str] = &["walkable", "passable"];
const COST_PROPERTIES: &[&str] = &["cost", "movecost", "movementcost", "walkcost"];
const SHAPES: &str = "tile collision shapes";

/// A tile of a layer, or an object.
pub struct Thing<'a> {
    pub layer: &'a Layer<'a>,
    pub traits: Option<&'a Traits>,
    pub tile: Option<&'a TileUse>,
    pub is_object: bool,
}

#[derive(Default)]
pub struct Verdict {
    pub wall: bool,
    /// Whether its tile's collision shapes are walls.
    pub shapes: bool,
    pub cost: Option<f32>,
}

pub struct Rules<'a> {
    pub args: &'a TiledArgs,
    tilesets: &'a Tilesets,
    guess_walls: bool,
    guess_costs: bool,
    /// The tiles and objects that each reason has applied to.
    counts: BTreeMap<String, [usize; 2]>,
    doubts: BTreeSet<String>,
}

/// The words of `Wall_tops2` or `isSolid`, in lower case.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in name.chars() {
        if last.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
        last = letter;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

fn is_wall_word(word: &str) -> bool {
    WALL_WORDS.contains(&word.strip_suffix('s').unwrap_or(word))
}

fn suggests_wall(name: &str) -> bool {
    let words = words(name);
    words.iter().any(|word| is_wall_word(word))
        && !words.iter().any(|word| NEGATIONS.contains(&word.as_str()))
}

/// A property's name without its owner, separators, or a first word `is`.
fn plain_name(property: &Element) -> String {
    let words = words(property.name().rsplit('.').next().unwrap_or_default());
    words.into_iter().skip_while(|word| word == "is").collect()
}

fn value(property: &Element) -> &str {
    property.attribute("value").unwrap_or_default()
}

fn same(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

fn is_met(condition: &str, property: &Element) -> bool {
    let (name, wanted) = condition.split_once('=').unwrap_or((condition, "true"));
    let found = value(property);
    same(name, property.name())
        && (same(wanted, found) || truth(wanted).is_some_and(|it| truth(found) == Some(it)))
}

fn layer_reason(layer: &Layer) -> String {
    format!("{}layer \"{}\"", if layer.hidden { "hidden " } else { "" }, layer.names().join("/"))
}

fn layer_list(layers: &[Layer]) -> String {
    let names: Vec<_> = layers.iter().map(|layer| format!("\"{}\"", layer.names().join("/"))).collect();
    if names.is_empty() { "it has no layers".into() } else { format!("its layers are {}", names.join(", ")) }
}

impl<'a> Rules<'a> {
    /// Refuses flags that name a layer or tileset that the map lacks.
    pub fn new(args: &'a TiledArgs, layers: &[Layer], tilesets: &'a Tilesets) -> Result<Self> {
        for name in
            args.wall_layer.iter().chain(&args.skip_layer).chain(args.cost_layer.iter().map(|it| &it.0))
        {
            if !layers.iter().any(|layer| layer.is_called(name)) {
                bail!("the map has no layer \"{name}\"; {}", layer_list(layers));
            }
        }
        let known: Vec<_> = tilesets.0.iter().map(|(_, tileset)| tileset.name.as_str()).collect();
        for ids in args.wall_tiles.iter().chain(args.cost_tiles.iter().map(|it| &it.0)) {
            if let Some(name) = ids.tileset.as_ref().filter(|name| !known.iter().any(|it| same(it, name))) {
                bail!("the map has no tileset \"{name}\"; its tilesets are {known:?}");
            }
        }
        let mut asked: Vec<_> =
            args.wall_tiles.iter().map(|ids| format!("walls from tiles {}", ids.text)).collect();
        asked.extend(args.wall_property.iter().map(|it| format!("walls from property `{it}`")));
        asked.extend(args.wall_class.iter().map(|it| format!("walls from class `{it}`")));
        asked.extend(args.wall_shapes.then(|| format!("walls from {SHAPES}")));
        let wall_flags = asked.len();
        asked.extend(args.cost_tiles.iter().map(|(ids, _)| format!("costs from tiles {}", ids.text)));
        asked.extend(args.cost_property.iter().map(|it| format!("costs from property `{it}`")));
        Ok(Self {
            args,
            tilesets,
            guess_walls: wall_flags == 0 && args.wall_layer.is_empty(),
            guess_costs: asked.len() == wall_flags && args.cost_layer.is_empty(),
            counts: asked.into_iter().map(|reason| (reason, [0; 2])).collect(),
            doubts: BTreeSet::new(),
        })
    }

    /// Judges a thing of which there are `count` alike.
    pub fn judge(&mut self, thing: &Thing, count: usize) -> Result<Verdict> {
        let mut walls = if self.guess_walls { guessed_walls(thing) } else { self.chosen_walls(thing) };
        let wall = !walls.is_empty();
        let shapes = (self.guess_walls || self.args.wall_shapes)
            && thing.tile.is_some_and(|it| !it.shapes().is_empty());
        walls.extend(shapes.then(|| SHAPES.to_owned()));
        let cost = self.cost(thing)?;
        walls.extend(
            cost.iter().filter(|it| it.1 == 0.0).map(|(reason, _)| format!("a cost of 0 by {reason}")),
        );
        let walls = walls.iter().map(|reason| format!("walls from {reason}"));
        for reason in walls.chain(cost.iter().map(|(reason, _)| format!("costs from {reason}"))) {
            self.counts.entry(reason).or_default()[usize::from(thing.is_object)] += count;
        }
        Ok(Verdict { wall, shapes, cost: cost.map(|(_, cost)| cost) })
    }

    fn lists(&self, ids: &TileIds, thing: &Thing) -> bool {
        let id = thing.tile.and_then(|tile| match &ids.tileset {
            Some(name) => same(name, &tile.tileset.name).then_some(tile.id),
            None => self.tilesets.global_id(tile),
        });
        id.is_some_and(|id| ids.ranges.iter().any(|range| range.contains(&id)))
    }

    fn chosen_walls(&self, thing: &Thing) -> BTreeSet<String> {
        let (args, mut reasons) = (self.args, BTreeSet::new());
        if args.wall_layer.iter().any(|name| thing.layer.is_called(name)) {
            reasons.insert(layer_reason(thing.layer));
        }
        let tiles = args.wall_tiles.iter().filter(|ids| self.lists(ids, thing));
        reasons.extend(tiles.map(|ids| format!("tiles {}", ids.text)));
        let met =
            args.wall_property.iter().filter(|it| thing.properties().any(|property| is_met(it, property)));
        reasons.extend(met.map(|condition| format!("property `{condition}`")));
        let classes =
            args.wall_class.iter().filter(|it| thing.all_traits().any(|traits| same(it, &traits.class)));
        reasons.extend(classes.map(|class| format!("class `{class}`")));
        reasons
    }

    /// Tile ids come first, then the thing's own property, then its layer's, then the layer's name.
    fn cost(&mut self, thing: &Thing) -> Result<Option<(String, f32)>> {
        if let Some((ids, cost)) = self.args.cost_tiles.iter().rfind(|(ids, _)| self.lists(ids, thing)) {
            return Ok(Some((format!("tiles {}", ids.text), *cost)));
        }
        // The `cost` of a sprite is more often its price than the cost of walking over it.
        let guess = self.guess_costs && !(thing.is_object && thing.tile.is_some());
        for property in thing.properties() {
            let chosen = self.args.cost_property.iter().find(|name| same(name, property.name()));
            if chosen.is_none() && !(guess && COST_PROPERTIES.contains(&plain_name(property).as_str())) {
                continue;
            }
            let reason = format!("property `{}`", chosen.map_or(property.name(), String::as_str));
            match cost(value(property)).map_err(|error| property.fault(format_args!("{reason}: {error}"))) {
                Ok(cost) => return Ok(Some((reason, cost))),
                Err(error) if guess => _ = self.doubts.insert(format!("ignored {error}")),
                Err(error) => return Err(error),
            }
        }
        let layer = self.args.cost_layer.iter().rfind(|(name, _)| thing.layer.is_called(name));
        Ok(layer.map(|(_, cost)| (layer_reason(thing.layer), *cost)))
    }

    /// Says what was taken, and what to try if that made no wall.
    pub fn explain(&self, layers: &[Layer], has_walls: bool, notes: &mut Vec<String>) {
        for (reason, &[tiles, objects]) in self.counts.iter().rev() {
            notes.push(match (tiles, objects) {
                (0, 0) => format!("{reason}: nothing matches"),
                (_, 0) => format!("{reason}: {}", counted(tiles, "tile")),
                (0, _) => format!("{reason}: {}", counted(objects, "object")),
                _ => format!("{reason}: {}, {}", counted(tiles, "tile"), counted(objects, "object")),
            });
        }
        notes.extend(self.doubts.iter().cloned());
        if !has_walls {
            let flags = "--wall-layer, --wall-tiles, --wall-property, --wall-class or --wall-shapes";
            notes.push(format!("found no walls; choose them with {flags} ({})", layer_list(layers)));
        }
    }
}

impl Thing<'_> {
    fn all_traits(&self) -> impl Iterator<Item = &Traits> {
        self.traits.into_iter().chain([&self.layer.traits])
    }

    /// Its own, and those of its layer that it does not set itself.
    fn properties(&self) -> impl Iterator<Item = &Element> {
        let own = self.traits.map_or(&[][..], |traits| &traits.properties);
        let is_kept = |property: &&Element| own.iter().all(|it| it.name() != property.name());
        own.iter().chain(self.layer.traits.properties.iter().filter(is_kept))
    }
}

fn guessed_walls(thing: &Thing) -> BTreeSet<String> {
    let mut reasons = BTreeSet::new();
    if thing.layer.names().into_iter().any(suggests_wall) {
        reasons.insert(layer_reason(thing.layer));
    }
    let classes = thing.all_traits().filter(|traits| suggests_wall(&traits.class));
    reasons.extend(classes.map(|traits| format!("class `{}`", traits.class)));
    for property in thing.properties() {
        let name = plain_name(property);
        match truth(value(property)) {
            Some(true) if is_wall_word(&name) => reasons.insert(format!("property `{}`", property.name())),
            Some(false) if OPEN_PROPERTIES.contains(&name.as_str()) => {
                reasons.insert(format!("property `{}=false`", property.name()))
            }
            _ => false,
        };
    }
    reasons
}
