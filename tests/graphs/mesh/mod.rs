//! Navigation meshes and visibility graphs, against a brute force and published lengths.

mod brute_force;
mod files;
mod following;
mod paths;
mod polygons;
mod published;
mod visibility;
