//! A map's tile and object layers, bottom first, each with what its groups hand down.

use super::element::{Element, Traits};
use super::object::Object;
use super::tile_data::{self, Block};
use super::tileset::{Library, Tilesets, point};
use anyhow::Result;
use wayfield::{Cell, Point};

#[derive(Default)]
pub struct Layer<'a> {
    /// Its groups, outermost first, and then itself.
    pub lineage: Vec<&'a Element>,
    pub offset: Point,
    pub hidden: bool,
    pub traits: Traits,
    pub blocks: Vec<Block>,
    pub objects: Vec<Object>,
}

impl Layer<'_> {
    pub fn names(&self) -> Vec<&str> {
        self.lineage.iter().map(|element| element.name()).collect()
    }

    /// Whether `name` is the layer's, one of its groups', or a run of those parted by `/`.
    pub fn is_called(&self, name: &str) -> bool {
        let (names, wanted) = (self.names(), name.to_lowercase());
        (1..=names.len()).flat_map(|len| names.windows(len)).any(|run| run.join("/").to_lowercase() == wanted)
    }

    /// Each place that has a tile, with its global id.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, u32)> {
        let places = self.blocks.iter().flat_map(|block| block.area.cells().zip(block.gids.iter().copied()));
        places.filter(|&(_, gid)| gid != 0)
    }
}

pub fn read<'a>(map: &'a Element, tilesets: &Tilesets, library: &mut Library) -> Result<Vec<Layer<'a>>> {
    let mut layers = Vec::new();
    gather(map, &Layer::default(), &mut layers)?;
    for layer in &mut layers {
        let element = layer.lineage[layer.lineage.len() - 1];
        layer.blocks = tile_data::read(element, map)?;
        let objects = element.all("object").map(|object| Object::read(object, Some(tilesets), library));
        layer.objects = objects.collect::<Result<_>>()?;
    }
    Ok(layers)
}

fn gather<'a>(holder: &'a Element, group: &Layer<'a>, layers: &mut Vec<Layer<'a>>) -> Result<()> {
    for element in holder.children.iter().filter(|it| matches!(&*it.tag, "layer" | "objectgroup" | "group")) {
        let offset = point(element, "offsetx", "offsety")?;
        let layer = Layer {
            lineage: [&group.lineage[..], &[element]].concat(),
            offset: Point::new(group.offset.x + offset.x, group.offset.y + offset.y),
            hidden: group.hidden || element.flag("visible")? == Some(false),
            traits: group.traits.clone().with(element),
            ..Layer::default()
        };
        match element.tag.as_str() {
            "group" => gather(element, &layer, layers)?,
            _ => layers.push(layer),
        }
    }
    Ok(())
}
