//! Objects, in layers and as the collision shapes of tiles, with their templates applied.

use super::element::{Element, Traits, finite_number};
use super::tileset::{Library, TileUse, Tilesets, point};
use anyhow::Result;
use wayfield::Point;

pub enum Figure {
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Text,
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
    Tile(TileUse),
}

pub struct Object {
    pub figure: Figure,
    pub position: Point,
    pub size: Point,
    /// Degrees clockwise about the position.
    pub rotation: f32,
    /// Its own, over its template's, over its tile's.
    pub traits: Traits,
}

impl Object {
    /// A collision shape has no `tilesets`, as it cannot be a tile.
    pub fn read(element: &Element, tilesets: Option<&Tilesets>, library: &mut Library) -> Result<Self> {
        let template = library.template(element)?;
        let base = match &template {
            Some(root) => root.child("object").ok_or_else(|| root.fault("the template has no object"))?,
            None => element,
        };
        let number = |name| if element.attribute(name).is_some() { element } else { base }.number(name);
        let tile = match (tilesets, element.whole("gid")?, base.whole("gid")?, &template) {
            (Some(tilesets), Some(gid), ..) => tilesets.tile(gid, element)?,
            (Some(_), None, Some(gid), Some(root)) => library.tilesets_of(root)?.tile(gid, base)?,
            _ => None,
        };
        let inherited = tile.as_ref().and_then(TileUse::tile).map(|tile| tile.traits.clone());
        Ok(Self {
            figure: match tile {
                Some(tile) => Figure::Tile(tile),
                None => figure(element)?.or(figure(base)?).unwrap_or(Figure::Rectangle),
            },
            position: point(element, "x", "y")?,
            size: Point::new(number("width")?, number("height")?),
            rotation: number("rotation")?,
            traits: inherited.unwrap_or_default().with(base).with(element),
        })
    }

    pub fn tile(&self) -> Option<&TileUse> {
        if let Figure::Tile(tile) = &self.figure { Some(tile) } else { None }
    }
}

fn figure(object: &Element) -> Result<Option<Figure>> {
    for child in &object.children {
        return Ok(Some(match child.tag.as_str() {
            "ellipse" => Figure::Ellipse,
            "capsule" => Figure::Capsule,
            "point" => Figure::Point,
            "text" => Figure::Text,
            "polygon" => Figure::Polygon(points(child)?),
            "polyline" => Figure::Polyline(points(child)?),
            _ => continue,
        }));
    }
    Ok(None)
}

fn points(element: &Element) -> Result<Vec<Point>> {
    let pair = |text: &str| {
        let point =
            text.split_once(',').and_then(|(x, y)| Some(Point::new(finite_number(x)?, finite_number(y)?)));
        point.ok_or_else(|| element.fault(format_args!("`{text:.40}` is not a point such as `3,4.5`")))
    };
    element.attribute("points").unwrap_or_default().split_whitespace().map(pair).collect()
}
