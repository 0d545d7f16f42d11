//! Questions about a map that need no path: connectivity, choke points, clearance, line of sight and placement.
//!
//! Each is a method of [`Map`](crate::Map) that reads one version of it and edits nothing.

mod cells;
mod changes;
mod chokes;
mod clearance;
mod locate;
mod nearest;
mod placement;
mod polygons;
mod random;
mod regions;
mod sectors;
mod sight;

pub use changes::Changes;
pub use chokes::ChokePoint;
pub use locate::Location;
pub(crate) use locate::{check_points, locate};
pub use placement::Footprint;
pub use polygons::{MeshSide, PolygonId};
pub use sight::{RayHit, RayHit3};
