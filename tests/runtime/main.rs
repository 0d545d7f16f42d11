//! Edit groups and saved maps.

mod groups;
mod saves;
