//! Pictures of maps: a `Paper` places cells in pixels, a `Panel` is one drawing, and a page frames panels.

pub mod colours;
mod page;
mod panel;
mod paper;

pub use page::{Mark, to_png};
pub use panel::Panel;
pub use paper::Paper;
