//! Shapes in world units, and the cells that they cover.
//!
//! A shape becomes an [`outline::ShapeOutline`]: a point, segment or polygon widened by a radius. Each row of
//! cells is then cut from it in one piece, so no cell is tested on its own, whatever the tiling.

mod coverage;
mod height_range;
mod interval;
mod outline;
mod polygon;
mod raster;
mod shape;

pub use polygon::MAX_POLYGON_POINTS;
pub(crate) use polygon::{check_corner_count, check_polygon};
pub use shape::{Form, Pose, Shape};
