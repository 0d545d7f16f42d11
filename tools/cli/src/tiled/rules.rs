//! Which tiles and objects are walls or have a cost, by flags or by convention, and a count of each reason.

use super::element::{Element, Traits, truth};
use super::flags::{TileIds, TiledArgs};
use super::layer::Layer;
use super::tileset::{TileUse, Tilesets};
use crate::arguments::cost;
use crate::formats::{LayerArgs, ReadArgs};
use crate::names::{
    is_wall_word, quoted, same, suggests_collision, suggests_decoration, suggests_wall, words,
};
use crate::report::counted;
use anyhow::{Result, bail};
use std::collections::{BTreeMap, BTreeSet};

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
    layer_args: &'a LayerArgs,
    tilesets: &'a Tilesets,
    /// The layers that were made to hold the map's collisions. Beside them, a layer called `Walls` is art.
    collision_layers: Vec<String>,
    /// The layers and classes with a wall's name that were taken as art, and the flag that would block each.
    art: BTreeMap<String, String>,
    guess_walls: bool,
    guess_costs: bool,
    /// The tiles and objects that each reason has applied to.
    counts: BTreeMap<String, [usize; 2]>,
    doubts: BTreeSet<String>,
}

/// A property's name without its owner, separators, or a first word `is`.
fn plain_name(property: &Element) -> String {
    let words = words(property.name().rsplit('.').next().unwrap_or_default());
    words.into_iter().skip_while(|word| word == "is").collect()
}

fn value(property: &Element) -> &str {
    property.attribute("value").unwrap_or_default()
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

fn is_collision_layer(layer: &Layer) -> bool {
    layer.names().into_iter().chain([layer.traits.class.as_str()]).any(suggests_collision)
}

impl<'a> Rules<'a> {
    /// Refuses flags that name a layer or tileset that the map lacks.
    pub fn new(flags: &'a ReadArgs, layers: &[Layer], tilesets: &'a Tilesets) -> Result<Self> {
        let (args, layer_args) = (&flags.tiled, &flags.layers);
        for name in layer_args.names() {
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
        let mut rules = Self {
            args,
            layer_args,
            collision_layers: Vec::new(),
            art: BTreeMap::new(),
            tilesets,
            guess_walls: wall_flags == 0 && layer_args.wall_layer.is_empty(),
            guess_costs: asked.len() == wall_flags && layer_args.cost_layer.is_empty(),
            counts: asked.into_iter().map(|reason| (reason, [0; 2])).collect(),
            doubts: BTreeSet::new(),
        };
        let is_used = |layer: &Layer| !layer.objects.is_empty() || layer.tiles().next().is_some();
        let explicit = layers.iter().filter(|it| is_collision_layer(it) && is_used(it) && !rules.skips(it));
        rules.collision_layers = explicit.map(|layer| layer.names().join("/")).collect();
        Ok(rules)
    }

    pub fn skips(&self, layer: &Layer) -> bool {
        self.layer_args.skip_layer.iter().any(|name| layer.is_called(name))
    }

    /// Judges a thing of which there are `count` alike.
    pub fn judge(&mut self, thing: &Thing, count: usize) -> Result<Verdict> {
        let mut walls = if self.guess_walls { self.guessed_walls(thing) } else { self.chosen_walls(thing) };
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

    fn guessed_walls(&mut self, thing: &Thing) -> BTreeSet<String> {
        let (mut reasons, names) = (thing.blocking_properties(), thing.layer.names());
        // Shapes are not drawn in a game, so only tiles can be art.
        let may_be_art = thing.tile.is_some() && !is_collision_layer(thing.layer);
        let has_collisions = !self.collision_layers.is_empty();
        if names.iter().copied().any(suggests_wall) {
            if may_be_art && (has_collisions || names.iter().copied().any(suggests_decoration)) {
                self.art
                    .insert(layer_reason(thing.layer), format!("--wall-layer {}", quoted(&names.join("/"))));
            } else {
                reasons.insert(layer_reason(thing.layer));
            }
        }
        for class in thing.all_traits().map(|traits| &traits.class).filter(|class| suggests_wall(class)) {
            if may_be_art && has_collisions && !suggests_collision(class) {
                self.art.insert(format!("class `{class}`"), format!("--wall-class {}", quoted(class)));
            } else {
                reasons.insert(format!("class `{class}`"));
            }
        }
        reasons
    }

    fn chosen_walls(&self, thing: &Thing) -> BTreeSet<String> {
        let (args, mut reasons) = (self.args, BTreeSet::new());
        if self.layer_args.wall_layer.iter().any(|name| thing.layer.is_called(name)) {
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
        let layer = self.layer_args.cost_layer.iter().rfind(|(name, _)| thing.layer.is_called(name));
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
        let explicit: String =
            self.collision_layers.iter().map(|it| format!(" --wall-layer {}", quoted(it))).collect();
        for (what, flag) in &self.art {
            notes.push(match self.collision_layers.first() {
                Some(name) => format!(
                    "{what} is taken as art, as \"{name}\" has the collisions; \
                     to block both, give {flag}{explicit}"
                ),
                None => format!("{what} is taken as decoration; {flag} blocks it"),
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

    fn blocking_properties(&self) -> BTreeSet<String> {
        let mut reasons = BTreeSet::new();
        for property in self.properties() {
            let name = plain_name(property);
            match truth(value(property)) {
                Some(true) if is_wall_word(&name) => {
                    reasons.insert(format!("property `{}`", property.name()))
                }
                Some(false) if OPEN_PROPERTIES.contains(&name.as_str()) => {
                    reasons.insert(format!("property `{}=false`", property.name()))
                }
                _ => false,
            };
        }
        reasons
    }
}
