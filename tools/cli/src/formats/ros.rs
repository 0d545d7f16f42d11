//! The maps of ROS: a YAML file that names an occupancy image and gives its scale.
//!
//! The keys are those of `map_server`. As in its grids, row 0 is the bottom of the image, so that world
//! positions are metres in the map's frame.

use super::Input;
use super::image::{self, UNKNOWN_GREY};
use crate::files::{self, fault};
use crate::report::{counted, short};
use anyhow::{Context, Result, bail, ensure};
use std::path::PathBuf;
use wayfield::{Layout, Map, MapDesc, Point};
use yaml_rust2::{Yaml, YamlLoader};

const DEFAULT_FREE_THRESHOLD: f64 = 0.196;

struct Settings {
    image: PathBuf,
    resolution: f64,
    /// The x, y and yaw of the image's bottom left corner.
    origin: [f64; 3],
    negate: bool,
    free_threshold: f64,
    mode: String,
}

fn number(value: &Yaml) -> Option<f64> {
    match value {
        Yaml::Integer(number) => Some(*number as f64),
        Yaml::Boolean(truth) => Some(f64::from(*truth)),
        Yaml::Real(text) | Yaml::String(text) => text.trim().parse().ok().filter(|it: &f64| it.is_finite()),
        _ => None,
    }
}

impl Settings {
    fn read(root: &Yaml) -> Result<Self> {
        let Some(image) = root["image"].as_str() else {
            bail!("this YAML has no `image`, so it is not a ROS map")
        };
        let optional = |value: &Yaml, name: &str, default: f64| match value {
            Yaml::BadValue | Yaml::Null => Ok(default),
            value => number(value).with_context(|| format!("its `{name}` is not a number")),
        };
        let key = |name: &str, default| optional(&root[name], name, default);
        let origin = &root["origin"];
        ensure!(
            origin.is_badvalue() || origin.is_array(),
            "its `origin` is not a list such as [-10, -10, 0]"
        );
        let [x, y, yaw] = [0, 1, 2].map(|axis| optional(&origin[axis], "origin", 0.0));
        let settings = Self {
            image: image.replace('\\', "/").into(),
            resolution: key("resolution", 0.0)?,
            origin: [x?, y?, yaw?],
            negate: key("negate", 0.0)? != 0.0,
            free_threshold: key("free_thresh", DEFAULT_FREE_THRESHOLD)?,
            mode: root["mode"].as_str().unwrap_or("trinary").trim().to_lowercase(),
        };
        let mode = settings.mode.as_str();
        ensure!(settings.resolution > 0.0, "it needs a `resolution` over zero");
        ensure!(
            ["trinary", "scale", "raw"].contains(&mode),
            "its `mode` is `{mode}`, not trinary, scale or raw"
        );
        Ok(settings)
    }

    /// From 0 to 1, unless it is unknown.
    fn occupancy(&self, [red, green, blue, alpha]: [u8; 4]) -> Option<f64> {
        let shade = (f64::from(red) + f64::from(green) + f64::from(blue)) / 3.0;
        match self.mode.as_str() {
            _ if alpha < 255 => None,
            "raw" => (shade <= 100.0).then_some(shade / 100.0),
            _ if self.negate => Some(shade / 255.0),
            // Nav2 has saved this grey for unknown with a threshold of 0.25, by which it would be free.
            "trinary" if [red, green, blue] == [UNKNOWN_GREY; 3] => None,
            _ => Some(1.0 - shade / 255.0),
        }
    }
}

pub fn read(input: &Input, notes: &mut Vec<String>) -> Result<Map> {
    let documents = YamlLoader::load_from_str(&input.text()).map_err(|error| {
        fault(input.file, error.marker().line(), format_args!("this is not valid YAML: {}", error.info()))
    })?;
    let settings = Settings::read(documents.first().unwrap_or(&Yaml::Null)).context(input.name())?;
    let mut file = input.file.with_file_name(&settings.image);
    // The path is often that of the robot which saved the map.
    if let Some(name) = settings.image.file_name().filter(|_| settings.image.has_root() && !file.exists()) {
        file = input.file.with_file_name(name);
        notes.push(format!("there is no {}, so the image is {}", settings.image.display(), file.display()));
    }
    let bytes = files::read(&file).with_context(|| format!("{}: its image is needed", input.name()))?;

    let ([x, y, yaw], size) = (settings.origin, settings.resolution as f32);
    let origin = Point::new(x as f32, y as f32);
    let layout = Layout { origin, cell_width: size, cell_height: size, isometric: false };
    let (map, pixels) = image::decode(&bytes, "PGM or PNG", MapDesc { layout, ..MapDesc::default() })
        .with_context(|| file.display().to_string())?;
    let (mut terrain, mut unknown) = (Vec::with_capacity(pixels.len() / 4), 0);
    for pixel in pixels.rows().rev().flatten() {
        let occupancy = settings.occupancy(pixel.0);
        unknown += usize::from(occupancy.is_none());
        terrain.push(u8::from(occupancy.is_some_and(|it| it < settings.free_threshold)));
    }
    map.set_terrain(map.bounds(), &terrain)?;
    notes.push(
        "as in ROS, positions are metres and row 0 is the image's bottom; give the image itself for pixels"
            .into(),
    );
    if unknown > 0 {
        notes.push(format!("{} of unknown space: walls", counted(unknown, "cell")));
    }
    if yaw != 0.0 {
        notes.push(format!("world positions leave out the origin's yaw of {}", short(yaw)));
    }
    Ok(map)
}
