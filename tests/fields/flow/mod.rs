//! Flow fields and step counts.

mod cases;
mod costs;
mod filter;
mod flee;
mod request;
mod scale;
mod steering;
mod walker;
