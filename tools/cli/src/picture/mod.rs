//! Pictures of maps: a `Paper` places cells in pixels, a `Panel` is one drawing, and a page frames panels.

pub mod colours;
mod floors;
mod page;
mod panel;
mod paper;

pub use floors::ground_panel;
pub use page::{Mark, to_png};
pub use panel::Panel;
pub use paper::Paper;
