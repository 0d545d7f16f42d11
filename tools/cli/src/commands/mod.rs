//! One module for each command, with its flags and its `run`.

pub mod convert;
pub mod field;
pub mod inspect;
mod losses;
pub mod path;
pub mod scen;
mod survey;

/// How a command that did its work ends. The number is the exit code.
#[derive(Clone, Copy)]
pub enum Answer {
    Yes = 0,
    No = 3,
    Unknown = 4,
}
