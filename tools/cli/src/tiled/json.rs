//! Tiled's JSON, of any version, as the elements that TMX would have for it.

use super::element::{Element, Source};
use anyhow::Result;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

/// Values are left as slices of the file, which tells where each is.
type Fields<'a> = BTreeMap<String, &'a RawValue>;

struct Reader<'a> {
    source: &'a Source,
    text: &'a str,
}

/// The file's root. It is taken for a `kind` unless it says otherwise.
pub fn root(source: &Source, text: &str, value: &RawValue, kind: &str) -> Result<Element> {
    let mut root = Reader { source, text }.element(kind, value, 0)?;
    if let Some(stated) = root.attribute("type") {
        root.tag = stated.to_owned();
    }
    Ok(root)
}

fn fields(value: &RawValue) -> Option<Fields<'_>> {
    serde_json::from_str(value.get()).ok()
}

fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    serde_json::from_str(value.get()).ok()
}

/// A string without its quotes and escapes, or any other value as it is written.
fn scalar(value: &RawValue) -> String {
    serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned())
}

impl Reader<'_> {
    fn empty(&self, tag: &str, value: &RawValue, depth: usize) -> Result<Element> {
        self.source.element(tag, value.get().as_ptr().addr() - self.text.as_ptr().addr(), depth)
    }

    fn list(&self, tag: &str, value: &RawValue, depth: usize) -> Result<Vec<Element>> {
        let Some(items) = items(value) else {
            return Err(self.empty(tag, value, depth)?.fault(format_args!("expected an array of {tag}s")));
        };
        items.into_iter().map(|item| self.element(tag, item, depth)).collect()
    }

    fn element(&self, tag: &str, value: &RawValue, depth: usize) -> Result<Element> {
        let mut element = self.empty(tag, value, depth)?;
        let fields = fields(value).ok_or_else(|| element.fault(format_args!("expected a Tiled {tag}")))?;
        for (key, value) in fields.iter().filter(|(_, value)| value.get() != "null") {
            match self.children(key, value, depth + 1)? {
                Some(mut children) => element.children.append(&mut children),
                None if value.get().starts_with(['[', '{']) => {}
                None => element.set(key, scalar(value)),
            }
        }
        if let Some(data) = element.children.iter().position(|child| child.tag == "data") {
            if tag == "chunk" {
                element.text = element.children.remove(data).text;
            } else {
                let encoding = element.attribute("encoding").unwrap_or("csv").to_owned();
                let compression = element.attribute("compression").unwrap_or_default().to_owned();
                element.children[data].set("encoding", encoding);
                element.children[data].set("compression", compression);
            }
        }
        if let Some(image) = fields.get("image") {
            let mut image = self.empty("image", image, depth)?;
            for side in ["width", "height"] {
                image.set(side, element.attribute(&format!("image{side}")).unwrap_or("0"));
            }
            element.children.push(image);
        }
        Ok(element)
    }

    /// The elements that a field stands for, unless it is an attribute or of no interest.
    fn children(&self, key: &str, value: &RawValue, depth: usize) -> Result<Option<Vec<Element>>> {
        let mut one = self.empty(key, value, depth)?;
        match key {
            "layers" => {
                let layers: Result<_> = self.list("layer", value, depth)?.into_iter().map(tagged).collect();
                return layers.map(Some);
            }
            "tilesets" => return self.list("tileset", value, depth).map(Some),
            "objects" => return self.list("object", value, depth).map(Some),
            "tiles" | "tileproperties" => return self.tiles(key, value, depth).map(Some),
            "objectgroup" | "object" | "tileset" | "tileoffset" | "grid" => {
                one = self.element(key, value, depth)?;
            }
            "properties" => one = self.properties(value, depth)?,
            "chunks" => (one.tag, one.children) = ("data".into(), self.list("chunk", value, depth)?),
            "data" => one.text = scalar(value).trim_matches(['[', ']']).replace('"', ""),
            "polygon" | "polyline" => {
                let pair = |point: &Element| Ok(format!("{},{}", point.number("x")?, point.number("y")?));
                let points: Result<Vec<_>> = self.list("point", value, depth)?.iter().map(pair).collect();
                one.set("points", points?.join(" "));
            }
            "ellipse" | "point" | "capsule" | "text" if value.get() != "false" => {}
            _ => return Ok(None),
        }
        Ok(Some(vec![one]))
    }

    /// Before Tiled 1.2, tiles and their properties were two objects with the ids as keys.
    fn tiles(&self, key: &str, value: &RawValue, depth: usize) -> Result<Vec<Element>> {
        let Some(by_id) = fields(value) else { return self.list("tile", value, depth) };
        let tile = |(id, value)| {
            let mut tile = match key {
                "tiles" => self.element("tile", value, depth)?,
                _ => self.empty("tile", value, depth)?,
            };
            if key == "tileproperties" {
                tile.children.push(self.properties(value, depth)?);
            }
            tile.set("id", id);
            Ok(tile)
        };
        by_id.into_iter().map(tile).collect()
    }

    /// An array of names and values, or an object of them: a class's members, or any before Tiled 1.2.
    fn properties(&self, value: &RawValue, depth: usize) -> Result<Element> {
        let mut list = self.empty("properties", value, depth)?;
        let pair = |item| fields(item).and_then(|it| Some((scalar(it.get("name")?), *it.get("value")?)));
        let pairs: Option<Vec<_>> = match items(value) {
            Some(items) => items.into_iter().map(pair).collect(),
            None => fields(value).map(Vec::from_iter),
        };
        for (name, value) in pairs.ok_or_else(|| list.fault("each property needs a name and a value"))? {
            let mut property = self.empty("property", value, depth)?;
            property.set("name", name);
            match value.get().starts_with('{') {
                true => property.children.push(self.properties(value, depth + 1)?),
                false => property.set("value", scalar(value)),
            }
            list.children.push(property);
        }
        Ok(list)
    }
}

/// TMX tells a layer's kind by its tag.
fn tagged(mut layer: Element) -> Result<Element> {
    layer.tag = match layer.attribute("type") {
        Some("tilelayer") => "layer".to_owned(),
        Some(kind @ ("objectgroup" | "group" | "imagelayer")) => kind.to_owned(),
        _ => return Err(layer.fault("a layer's `type` must be tilelayer, objectgroup, imagelayer or group")),
    };
    layer.attributes.retain(|(key, _)| key != "type");
    Ok(layer)
}
