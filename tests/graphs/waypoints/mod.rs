//! Waypoint graphs and the classic searches, against a plain model and its Dijkstra.

mod files;
mod memory;
mod model;
mod on_graphs;
mod on_maps;
mod places;
