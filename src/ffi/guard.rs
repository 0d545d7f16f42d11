//! The one guard round every export: it turns errors and panics into a status and a message, and keeps the host's
//! floating-point modes out.

use super::status::*;
use crate::core::Error;
use crate::runtime::with_default_floats;
use std::fmt::Display;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A failed call whose message has been recorded for its thread.
pub(super) struct Failure(wf_status);

pub(super) type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    /// Records the message without allocating; one that is too long is cut between characters.
    #[cold]
    pub fn new(status: wf_status, message: impl Display) -> Self {
        let mut text = [0; MESSAGE_BYTES];
        let _too_long = write!(&mut text[..MESSAGE_BYTES - 1], "{message}");
        if let Err(cut) = std::str::from_utf8(&text) {
            text[cut.valid_up_to()..].fill(0);
        }
        LAST_ERROR.set(text);
        Self(status)
    }

    /// Puts the place of the failure before its message.
    #[cold]
    pub fn within(self, place: impl Display) -> Self {
        let text = LAST_ERROR.with_borrow(|text| *text);
        let cause = text.split(|&byte| byte == 0).next().unwrap_or_default();
        Self::new(self.0, format_args!("{place}: {}", String::from_utf8_lossy(cause)))
    }
}

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        let status = match error {
            Error::InvalidArgument(_) => WF_ERROR_INVALID_ARGUMENT,
            Error::OutOfBounds(_) => WF_ERROR_OUT_OF_BOUNDS,
            Error::TooLarge(_) => WF_ERROR_TOO_LARGE,
            Error::UnknownId(_) => WF_ERROR_INVALID_HANDLE,
            Error::NoResult(_) => WF_ERROR_NO_RESULT,
            Error::Parse { .. } => WF_ERROR_PARSE,
            Error::Truncated(_) => WF_ERROR_TRUNCATED,
            Error::Corrupted(_) => WF_ERROR_CORRUPTED,
            Error::NewerVersion(_) => WF_ERROR_NEWER_VERSION,
            Error::Busy(_) => WF_ERROR_BUSY,
            Error::OverBudget { .. } => WF_ERROR_OVER_BUDGET,
            Error::OutOfMemory { .. } => WF_ERROR_OUT_OF_MEMORY,
            Error::Failed => WF_ERROR_INTERNAL,
        };
        Self::new(status, error)
    }
}

#[inline]
pub(super) fn guard(call: impl FnOnce() -> Outcome) -> wf_status {
    // Objects mark themselves failed while they change, so nothing half-changed is seen after a panic.
    match with_default_floats(|| catch_unwind(AssertUnwindSafe(call))) {
        Ok(Ok(())) => WF_OK,
        Ok(Err(failure)) => failure.0,
        Err(panic) => {
            let cause =
                panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Failure::new(WF_ERROR_INTERNAL, format_args!("internal error: {}", cause.unwrap_or("unknown"))).0
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::ffi::CStr;

    fn message() -> String {
        with_last_error(|text| CStr::from_bytes_until_nul(text).unwrap().to_str().unwrap().to_owned())
    }

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guard(|| panic!("planted {}", 7)), WF_ERROR_INTERNAL);
        assert_eq!(message(), "internal error: planted 7");
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        assert_eq!(guard(|| Err(Error::InvalidArgument("é".repeat(400)).into())), WF_ERROR_INVALID_ARGUMENT);
        assert_eq!(message(), "é".repeat(255));
    }
}
