//! Plain maps: paths, regions and text, and the layers of the source.

mod layers;
mod path_cases;
mod paths;
mod regions;
mod text;
