//! Flow fields and influence layers.

mod flow;
mod influence;
