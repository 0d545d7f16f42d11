//! A Tiled file as a tree in the shape of TMX, whichever syntax it was in. Each element knows its line.

use crate::files::fault;
use anyhow::{Error, Result};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::str::FromStr;

/// Far more than groups within groups ever need.
const MAX_DEPTH: usize = 128;

#[derive(Clone)]
pub struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    file: Rc<Path>,
    line: usize,
}

/// A file that is being parsed.
pub struct Source {
    file: Rc<Path>,
    line_ends: Vec<usize>,
}

impl Source {
    /// An empty element that starts `offset` bytes into the file, inside `depth` others.
    pub fn element(&self, tag: &str, offset: usize, depth: usize) -> Result<Element> {
        let element = Element {
            tag: tag.to_owned(),
            attributes: Vec::new(),
            children: Vec::new(),
            text: String::new(),
            file: self.file.clone(),
            line: self.line_ends.partition_point(|&end| end < offset) + 1,
        };
        if depth > MAX_DEPTH { Err(element.fault("this is nested too deeply")) } else { Ok(element) }
    }

    fn xml(&self, node: roxmltree::Node, depth: usize) -> Result<Element> {
        let mut element = self.element(node.tag_name().name(), node.range().start, depth)?;
        element.attributes.extend(node.attributes().map(|pair| (pair.name().into(), pair.value().into())));
        for child in node.children() {
            if child.is_element() {
                element.children.push(self.xml(child, depth + 1)?);
            } else if child.is_text() {
                element.text += child.text().unwrap_or_default().trim();
            }
        }
        Ok(element)
    }
}

impl Element {
    /// The root of a file, which must be a `kind`: a map, tileset or template.
    pub fn parse(file: &Path, text: &str, kind: &str) -> Result<Self> {
        let source =
            Source { file: file.into(), line_ends: text.match_indices('\n').map(|(at, _)| at).collect() };
        let root = if text.trim_start().starts_with('<') {
            // XML allows no blanks before its declaration. That says nothing of use, so it is blanked too.
            let declaration = text
                .trim_start()
                .split_inclusive("?>")
                .next()
                .filter(|it| it.starts_with("<?xml") && it.ends_with("?>"));
            let text = &declaration.map_or(text.into(), |it| text.replacen(it, &blanked(it), 1));
            // Old versions of Tiled wrote a DOCTYPE. Nothing that it names is fetched.
            let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
            let document = roxmltree::Document::parse_with_options(text, options).map_err(|error| {
                use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
                let ends_early = matches!(error, UnclosedRootNode | UnexpectedEndOfStream);
                let line = if ends_early { text.lines().count() } else { error.pos().row as usize };
                fault(file, line, format_args!("this is not valid XML: {error}"))
            })?;
            source.xml(document.root_element(), 0)?
        } else if text.trim_start().starts_with('{') {
            let value = serde_json::from_str(text).map_err(|error| {
                fault(file, error.line(), format_args!("this is not valid JSON: {error}"))
            })?;
            super::json::root(&source, text, value, kind)?
        } else {
            let cause = if text.trim().is_empty() { "is empty" } else { "starts with neither `<` nor `{`" };
            return Err(fault(file, 1, format_args!("this {cause}, so it is not a Tiled {kind}")));
        };
        if root.tag != kind {
            return Err(root.fault(format_args!("this is a `{}`, not a Tiled {kind}", root.tag)));
        }
        Ok(root)
    }

    pub fn fault(&self, cause: impl Display) -> Error {
        fault(&self.file, self.line, cause)
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.attributes.retain(|(key, _)| key != name);
        self.attributes.push((name.to_owned(), value.into()));
    }

    pub fn name(&self) -> &str {
        self.attribute("name").unwrap_or_default()
    }

    /// Tiled 1.9 calls it `class`; other versions call it `type` on tiles and objects.
    pub fn class(&self) -> Option<&str> {
        ["class", "type"].into_iter().filter_map(|key| self.attribute(key)).find(|class| !class.is_empty())
    }

    /// The file that an attribute names.
    pub fn linked(&self, name: &str) -> Option<PathBuf> {
        let link = self.attribute(name)?.replace('\\', "/");
        Some(self.file.parent().unwrap_or(Path::new("")).join(link))
    }

    pub fn whole<T: TryFrom<i64>>(&self, name: &str) -> Result<Option<T>> {
        let parse = |text: &str| whole_number(text).and_then(|number| T::try_from(number).ok());
        self.parsed(name, "a whole number in range", parse)
    }

    pub fn required<T: TryFrom<i64>>(&self, name: &str) -> Result<T> {
        self.whole(name)?.ok_or_else(|| self.fault(format_args!("the {} has no `{name}`", self.tag)))
    }

    /// Zero if it is absent.
    pub fn number(&self, name: &str) -> Result<f32> {
        Ok(self.parsed(name, "a number", finite_number)?.unwrap_or(0.0))
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.parsed(name, "true or false", truth)
    }

    fn parsed<T>(&self, name: &str, kind: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
        let refuse = |text| self.fault(format_args!("the {}'s `{name}` is `{text}`, not {kind}", self.tag));
        self.attribute(name).map(|text| parse(text).ok_or_else(|| refuse(text))).transpose()
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }
}

/// As many bytes, with the same lines.
fn blanked(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}

pub fn finite_number(text: &str) -> Option<f32> {
    f32::from_str(text.trim()).ok().filter(|number| number.is_finite())
}

/// Scripts that have no integers write `32.0`.
pub fn whole_number(text: &str) -> Option<i64> {
    f64::from_str(text.trim()).ok().filter(|number| number.fract() == 0.0).map(|number| number as i64)
}

pub fn truth(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "1" | "true" | "yes" => Some(true),
        "0" | "false" | "no" => Some(false),
        _ => None,
    }
}

/// The class and custom properties of a layer, tile or object.
#[derive(Clone, Default)]
pub struct Traits {
    pub class: String,
    /// Each has a `name` and a `value`. A member of a class is named `property.member`.
    pub properties: Vec<Element>,
}

impl Traits {
    /// These with an element's own laid over them.
    pub fn with(mut self, element: &Element) -> Self {
        if let Some(class) = element.class() {
            self.class = class.to_owned();
        }
        self.add_properties(element, "");
        self
    }

    fn add_properties(&mut self, owner: &Element, prefix: &str) {
        for property in owner.all("properties").flat_map(|list| list.all("property")) {
            let name = format!("{prefix}{}", property.name());
            self.add_properties(property, &format!("{name}."));
            let mut flat = Element { children: Vec::new(), ..property.clone() };
            flat.set("value", property.attribute("value").unwrap_or(&property.text));
            self.properties.retain(|other| other.name() != name);
            flat.set("name", name);
            self.properties.push(flat);
        }
    }
}
