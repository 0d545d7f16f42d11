//! Tilesets, and the files that a map names. No image is ever opened.

use super::element::{Element, Traits};
use super::object::Object;
use crate::files;
use anyhow::Result;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use wayfield::Point;

/// The top four bits of a global id say how its tile is flipped or turned.
const FLIP_BITS: u32 = 0xf000_0000;

#[derive(Default)]
pub struct Tileset {
    pub name: String,
    pub tile_size: Point,
    pub offset: Point,
    /// The size of the diamond on which collision shapes are drawn, if they are isometric.
    pub isometric_grid: Option<Point>,
    /// Where a tile object's position is, as shares of its width and height.
    pub alignment: Option<Point>,
    /// Whether tile layers draw tiles at the size of the map's grid.
    pub fits_grid: bool,
    pub keeps_aspect: bool,
    /// Only those with something to tell.
    tiles: HashMap<u32, Tile>,
}

#[derive(Default)]
pub struct Tile {
    pub traits: Traits,
    pub shapes: Vec<Object>,
    /// In a collection of images.
    size: Option<Point>,
}

/// One use of a tile.
#[derive(Clone)]
pub struct TileUse {
    pub tileset: Rc<Tileset>,
    pub id: u32,
    flips: u32,
}

impl TileUse {
    pub fn tile(&self) -> Option<&Tile> {
        self.tileset.tiles.get(&self.id)
    }

    pub fn shapes(&self) -> &[Object] {
        self.tile().map_or(&[], |tile| &tile.shapes)
    }

    pub fn size(&self) -> Point {
        self.tile().and_then(|tile| tile.size).unwrap_or(self.tileset.tile_size)
    }

    /// Horizontal, vertical, diagonal (on hexes, 60°), and 120° on hexes.
    pub fn flips(&self) -> [bool; 4] {
        [31, 30, 29, 28].map(|bit| self.flips >> bit & 1 == 1)
    }
}

/// The tilesets of a map or template, in order of their first global ids.
pub struct Tilesets(pub Vec<(u32, Rc<Tileset>)>);

impl Tilesets {
    /// The tile that `user` names by a global id.
    pub fn tile(&self, gid: u32, user: &Element) -> Result<Option<TileUse>> {
        let id = gid & !FLIP_BITS;
        match self.0.iter().rfind(|(first, _)| *first <= id) {
            _ if id == 0 => Ok(None),
            Some((first, tileset)) => {
                Ok(Some(TileUse { tileset: tileset.clone(), id: id - first, flips: gid & FLIP_BITS }))
            }
            None => Err(user.fault(format_args!("tile {id} is in none of the tilesets"))),
        }
    }

    pub fn global_id(&self, tile: &TileUse) -> Option<u32> {
        let (first, _) = self.0.iter().find(|(_, tileset)| Rc::ptr_eq(tileset, &tile.tileset))?;
        first.checked_add(tile.id)
    }
}

/// The external tilesets and templates that have been read.
#[derive(Default)]
pub struct Library {
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<Element>>,
}

fn open(file: &Path, kind: &str, user: &Element) -> Result<Element> {
    let bytes =
        files::read(file).map_err(|error| user.fault(format_args!("its {kind} is needed: {error:#}")))?;
    Element::parse(file, &files::text(&bytes), kind)
}

impl Library {
    pub fn tilesets_of(&mut self, root: &Element) -> Result<Tilesets> {
        let entry = |element: &Element| Ok((element.required("firstgid")?, self.tileset(element)?));
        let mut list: Vec<_> = root.all("tileset").map(entry).collect::<Result<_>>()?;
        list.sort_by_key(|(first, _)| *first);
        Ok(Tilesets(list))
    }

    /// The root of the template that an object is made from.
    pub fn template(&mut self, object: &Element) -> Result<Option<Rc<Element>>> {
        let Some(file) = object.linked("template") else { return Ok(None) };
        if !self.templates.contains_key(&file) {
            self.templates.insert(file.clone(), open(&file, "template", object)?.into());
        }
        Ok(self.templates.get(&file).cloned())
    }

    fn tileset(&mut self, element: &Element) -> Result<Rc<Tileset>> {
        let Some(file) = element.linked("source") else { return self.describe(element).map(Rc::new) };
        // The tiles for automapping rules are built into Tiled.
        if element
            .attribute("source")
            .is_some_and(|source| source.starts_with(":/") || source.starts_with("qrc:"))
        {
            return Ok(Rc::default());
        }
        let key = file.canonicalize().unwrap_or_else(|_| file.clone());
        if !self.tilesets.contains_key(&key) {
            let tileset = self.describe(&open(&file, "tileset", element)?)?;
            self.tilesets.insert(key.clone(), tileset.into());
        }
        Ok(self.tilesets[&key].clone())
    }

    fn describe(&mut self, element: &Element) -> Result<Tileset> {
        let mut tiles = HashMap::<u32, Tile>::new();
        for entry in element.all("tile") {
            let tile = tiles.entry(entry.required("id")?).or_default();
            tile.traits = std::mem::take(&mut tile.traits).with(entry);
            for holder in entry.child("image").into_iter().chain([entry]) {
                tile.size = size(holder)?.or(tile.size);
            }
            for shape in entry.all("objectgroup").flat_map(|group| group.all("object")) {
                tile.shapes.push(Object::read(shape, None, self)?);
            }
        }
        let offset = element.child("tileoffset").map(|offset| point(offset, "x", "y")).transpose()?;
        let grid = element.child("grid").filter(|grid| grid.attribute("orientation") == Some("isometric"));
        Ok(Tileset {
            name: element.name().to_owned(),
            tile_size: point(element, "tilewidth", "tileheight")?,
            offset: offset.unwrap_or_default(),
            isometric_grid: grid.map(size).transpose()?.flatten(),
            alignment: element
                .attribute("objectalignment")
                .filter(|name| *name != "unspecified")
                .map(alignment),
            fits_grid: element.attribute("tilerendersize") == Some("grid"),
            keeps_aspect: element.attribute("fillmode") == Some("preserve-aspect-fit"),
            tiles,
        })
    }
}

pub fn point(element: &Element, x: &str, y: &str) -> Result<Point> {
    Ok(Point::new(element.number(x)?, element.number(y)?))
}

fn size(element: &Element) -> Result<Option<Point>> {
    Ok(Some(point(element, "width", "height")?).filter(|size| size.x > 0.0 && size.y > 0.0))
}

fn alignment(name: &str) -> Point {
    let share = |low, high| 0.5 + 0.5 * (f32::from(name.contains(high)) - f32::from(name.contains(low)));
    Point::new(share("left", "right"), share("top", "bottom"))
}
