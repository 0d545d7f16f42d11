//! What blocks sight, who looks, and fog of war.

mod fog;
mod sight;
mod viewer;

pub use fog::WayfieldFog;
pub use sight::WayfieldSight;
pub use viewer::WayfieldViewer;
