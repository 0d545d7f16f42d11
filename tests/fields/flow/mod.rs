//! Flow fields and step counts.

mod cases;
mod costs;
mod flee;
mod request;
mod scale;
mod steering;
mod walker;
