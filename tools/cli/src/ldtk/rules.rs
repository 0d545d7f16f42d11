//! Which of an LDtk level's values are walls or have a cost, by flags or by convention.

use super::layer::{Kind, Layer, Paint};
use crate::formats::ReadArgs;
use crate::names::{has_word, is_negated, same, suggests_collision, suggests_decoration, suggests_wall};
use crate::report::{counted, short};

/// Values that do not block, even in a layer of collisions.
#[rustfmt::skip]
const PASSAGE_WORDS: &[&str] = &[
    "ladder", "stair", "rope", "vine", "bridge", "door", "path", "road", "walkable", "passable", "open", "empty",
    "air", "spawn", "trigger",
];
/// These are open from above, but solid from the side.
const FLOOR_WORDS: &[&str] = &["floor", "ground"];

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Wall,
    /// It replaces the costs of the layers below. Zero blocks until it is replaced.
    Cost(f32),
}

pub struct Verdict<'a> {
    pub layer: &'a Layer,
    pub paint: &'a Paint,
    pub effect: Effect,
}

/// Where the conventions look for walls. Only the first that finds any counts.
#[derive(Clone, Copy)]
enum Convention {
    CollisionLayers(Kind),
    WallNames(Kind),
    TheOnlyIntGrid,
}

const CONVENTIONS: [Convention; 5] = [
    Convention::CollisionLayers(Kind::IntGrid),
    Convention::CollisionLayers(Kind::Tiles),
    Convention::WallNames(Kind::IntGrid),
    Convention::WallNames(Kind::Tiles),
    Convention::TheOnlyIntGrid,
];

impl Convention {
    fn is_wall(self, layers: &[Layer], layer: &Layer, paint: &Paint) -> bool {
        let is_called = |test: &dyn Fn(&str) -> bool| paint.value.names.iter().any(|name| test(name));
        let is_named_wall = is_called(&suggests_wall);
        let is_passage = is_called(&|name| has_word(name, PASSAGE_WORDS) != is_negated(name));
        let is_floor = is_called(&|name| has_word(name, FLOOR_WORDS));
        // Beside a value for walls, one for the floor is not more of the same.
        let has_walls = layer.defined_names.iter().any(|name| suggests_wall(name));
        let blocks = is_named_wall || !(is_passage || is_floor && has_walls);
        !paint.is_empty()
            && match self {
                Self::CollisionLayers(kind) => {
                    layer.kind == kind && suggests_collision(&layer.name) && blocks
                }
                Self::WallNames(kind) => {
                    let is_wall_layer = suggests_wall(&layer.name) && !suggests_decoration(&layer.name);
                    layer.kind == kind && (is_named_wall || is_wall_layer && blocks)
                }
                Self::TheOnlyIntGrid => {
                    let is_alone = layers.iter().filter(|it| it.kind == Kind::IntGrid).count() == 1;
                    let is_open = is_floor
                        || has_word(&layer.name, FLOOR_WORDS)
                        || has_word(&layer.name, PASSAGE_WORDS);
                    layer.kind == Kind::IntGrid && is_alone && !has_walls && blocks && !is_open
                }
            }
    }
}

fn guesses_walls(flags: &ReadArgs) -> bool {
    !flags.values.chooses_walls() && flags.layers.wall_layer.is_empty()
}

/// In the order of `layers`.
pub fn judge<'a>(layers: &'a [Layer], flags: &ReadArgs) -> Vec<Verdict<'a>> {
    let all = || layers.iter().flat_map(|layer| layer.paints.iter().map(move |paint| (layer, paint)));
    let finds_walls = |it: &Convention| all().any(|(layer, paint)| it.is_wall(layers, layer, paint));
    let convention = CONVENTIONS.into_iter().find(finds_walls).filter(|_| guesses_walls(flags));
    let effect = |layer: &Layer, paint: &Paint| {
        let is_here = |name: &str| same(name, &layer.name) && !paint.is_empty();
        let layer_cost = flags.layers.cost_layer.iter().rfind(|(name, _)| is_here(name));
        match (flags.values.cost(&paint.value), layer_cost) {
            _ if flags.values.is_wall(&paint.value) => Some(Effect::Wall),
            (Some(cost), _) => Some(Effect::Cost(cost)),
            _ if flags.layers.wall_layer.iter().any(|name| is_here(name)) => Some(Effect::Wall),
            (_, Some(&(_, cost))) => Some(Effect::Cost(cost)),
            _ => convention.is_some_and(|it| it.is_wall(layers, layer, paint)).then_some(Effect::Wall),
        }
    };
    all().filter_map(|(layer, paint)| Some(Verdict { layer, paint, effect: effect(layer, paint)? })).collect()
}

/// Says what was taken, and what was not.
pub fn explain(layers: &[Layer], verdicts: &[Verdict], flags: &ReadArgs, notes: &mut Vec<String>) {
    let describe = |layer: &Layer, paint: &Paint| {
        let noun = if layer.kind == Kind::Other { "place" } else { "cell" };
        format!("{} ({})", paint.label(), counted(paint.boxes.len(), noun))
    };
    for run in verdicts.chunk_by(|a, b| std::ptr::eq(a.layer, b.layer) && a.effect == b.effect) {
        let what = match run[0].effect {
            Effect::Wall => "walls".into(),
            Effect::Cost(cost) => format!("a cost of {}", short(cost)),
        };
        let paints: Vec<_> = run.iter().map(|it| describe(it.layer, it.paint)).collect();
        notes.push(format!("{what} from layer \"{}\": {}", run[0].layer.name, paints.join(", ")));
    }
    flags.values.note_unused(layers.iter().flat_map(|layer| &layer.paints).map(|paint| &paint.value), notes);
    if !guesses_walls(flags) {
        return;
    }
    for layer in layers
        .iter()
        .filter(|it| it.kind == Kind::IntGrid || it.kind == Kind::Tiles && suggests_wall(&it.name))
    {
        let is_taken = |paint: &Paint| verdicts.iter().any(|it| std::ptr::eq(it.paint, paint));
        let left: Vec<_> = layer.painted().filter(|it| !is_taken(it)).map(|it| describe(layer, it)).collect();
        if !left.is_empty() {
            notes.push(format!("left open in layer \"{}\": {}", layer.name, left.join(", ")));
        }
    }
    let has_walls = verdicts.iter().any(|it| it.effect == Effect::Wall);
    let outcome = if has_walls { "those walls are a guess from names" } else { "found no walls" };
    notes.push(format!("{outcome}; choose with --wall-values, --open-values or --wall-layer"));
}
