//! Reading terrain from text.
//!
//! Texts that differ only in how they were saved give the same terrain, and any other fault is refused with
//! its line. Nothing that follows from a size is allocated until the text is known to hold that many cells.

mod legend;
mod lines;
mod moving_ai;
mod rows;

pub(crate) use moving_ai::read_moving_ai;
pub(crate) use rows::{TerrainGrid, read_rows};

use crate::core::Error;
use std::fmt::Display;

fn fault(line: usize, cause: impl Display) -> Error {
    Error::Parse { line, cause: cause.to_string() }
}
