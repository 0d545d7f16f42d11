//! Flow fields and step counts.

mod cases;
mod costs;
mod flight;
mod request;
mod scale;
mod steering;
mod walker;
