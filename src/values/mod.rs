//! The bottom layer: errors, geometry, costs, memory and vector kernels. It knows nothing of maps.

mod account;
mod checksum;
pub(crate) mod container;
mod cost;
mod digest;
mod direction;
mod error;
mod geometry;
mod growth;
pub(crate) mod kernels;
mod local;
mod meter;
mod shared;
pub(crate) mod workers;

pub(crate) use account::Account;
pub(crate) use checksum::crc32;
pub use cost::{COST_STEP, MAX_CELL_COST, MAX_LINK_COST};
pub(crate) use cost::{Cost, DIAGONAL, STRAIGHT, WEIGHT_LIMIT, WEIGHT_ONE, Weight, quantise, raised};
pub(crate) use digest::{GOLDEN, digest_of, digest_of_set, digest_of_sparse, mix};
pub(crate) use direction::{Direction, Moves};
pub(crate) use error::ensure;
pub use error::{Error, Result};
pub use geometry::{Cell, Point, Rect};
pub(crate) use growth::{TryGrow, make_heap_room, try_boxed, try_filled};
pub use kernels::Kernel;
pub(crate) use local::{Area, Pos, Vec2};
pub(crate) use meter::{Meter, Task, at_once};
pub(crate) use shared::{Shared, Tally};
