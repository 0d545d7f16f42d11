//! Smooth paths, following and crowds.

mod crowd;
mod paths;
