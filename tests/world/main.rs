//! Every kind of map and request: bodies, hexes, heights, links, obstacles and sight.

mod chokes;
mod coordinates;
mod jumps;
mod obstacles;
mod paths;
mod regions;
mod rules;
mod shapes;
mod short;
mod sight;
mod task_grids;
mod tiles;
