//! Waypoint graphs, navigation meshes and visibility graphs.

mod mesh;
mod waypoints;
