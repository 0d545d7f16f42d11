//! The library's one error type.

/// Why a call was refused. A call that fails has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value is out of range, not a number, or at odds with another.
    #[error("{0}")]
    InvalidArgument(String),
    /// A cell or rectangle is not inside the map.
    #[error("{0}")]
    OutOfBounds(String),
    /// A limit of the library would be passed.
    #[error("{0}")]
    TooLarge(String),
    /// An id names nothing in this map.
    #[error("{0}")]
    UnknownId(String),
    /// A result was asked for where there is none.
    #[error("{0}")]
    NoResult(String),
    /// Text could not be read as a map.
    #[error("line {line}: {cause}")]
    Parse {
        /// The line at fault, counted from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// A saved file ends too soon.
    #[error("{0}")]
    Truncated(String),
    /// A saved file has been changed, or is not of the kind that was asked for.
    #[error("{0}")]
    Corrupted(String),
    /// A saved file needs a newer version of the library.
    #[error("{0}")]
    NewerVersion(String),
    /// Another thread is using the object.
    #[error("{0}")]
    Busy(String),
    /// A map would hold more memory than it is allowed.
    #[error("the map needs at least {needed} bytes, and its memory budget is {budget}")]
    OverBudget {
        /// What it would have held when the call was stopped.
        needed: u64,
        /// What it may hold.
        budget: u64,
    },
    /// The system refused an allocation.
    #[error("could not allocate {bytes} bytes")]
    OutOfMemory {
        /// The size that was asked for.
        bytes: usize,
    },
    /// An earlier call panicked while changing this object.
    #[error("an internal error left this object unusable; destroy it and make a new one")]
    Failed,
}

/// The result of a call that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns [`Error::InvalidArgument`] with the formatted message unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::core::Error::InvalidArgument(format!($($message)+)).into());
        }
    };
}
pub(crate) use ensure;
