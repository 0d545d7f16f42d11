//! Cells and the rules of moving between them: content, profiles, and the surface that they give.

mod content;
mod frame;
mod lattice;
mod layout;
mod links;
mod open_bits;
mod plane;
mod profile;
mod route;
mod rules;
pub(crate) mod shapes;
pub(crate) mod sight;
mod stamps;
mod summary;
mod surface;
mod surface_repair;
pub(crate) mod text;

pub(crate) use content::{Content, Version, plane_in_use, unique_id};
pub(crate) use frame::{Floor, Frame};
pub use frame::{MAX_CELLS, MAX_FLOORS, MAX_ORIGIN, MAX_SIDE};
pub use lattice::Tiling;
pub(crate) use lattice::{HEX_PITCH, HEX_SPAN, Lattice};
pub use layout::Layout;
pub(crate) use layout::Transform;
pub use links::Link;
pub(crate) use links::{Hop, Hops};
pub(crate) use open_bits::{BitLines, OpenBits, Packed};
pub(crate) use plane::{Plane, PlaneValue};
pub(crate) use profile::Mover;
pub use profile::{Diagonals, MAX_BODY_SIZE, MAX_PROFILES, Profile};
pub(crate) use route::{Leg, Route, Run};
pub use shapes::*;
pub(crate) use stamps::{BLOCK, Stamps, blocks_over, cells_of};
pub(crate) use summary::Summary;
pub(crate) use surface::Surface;
