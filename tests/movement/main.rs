//! Smooth paths, following and crowds.

mod crowd;
mod filters;
mod paths;
