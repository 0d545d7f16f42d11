//! The packages that users install.

pub mod addon;
pub mod nuget;
pub mod sdk;
pub mod stand_in;
pub mod upm;
