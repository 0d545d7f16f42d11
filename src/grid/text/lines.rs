//! From bytes to numbered lines, whichever editor or system saved them.

use super::fault;
use crate::core::Result;

/// A line without its ending.
#[derive(Clone, Copy)]
pub(super) struct TextLine<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

/// The lines of UTF-8 text. They may end in LF, CRLF or CR.
pub(super) fn lines(bytes: &[u8]) -> Result<impl Iterator<Item = TextLine<'_>> + Clone> {
    // A C caller may count a string's closing zero.
    let bytes = &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    if matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, ..] | [_, 0, ..]) {
        return Err(fault(1, "the text is UTF-16, UTF-32 or binary; save it as UTF-8"));
    }
    let Some(chunk) = bytes.utf8_chunks().next() else { return Ok(split("")) };
    let lines = split(chunk.valid().trim_start_matches('\u{feff}'));
    match chunk.invalid() {
        [] => Ok(lines),
        [byte, ..] => Err(fault(
            lines.count(),
            format_args!("the byte {byte:#04x} is not UTF-8; save the text as UTF-8"),
        )),
    }
}

fn split(text: &str) -> impl Iterator<Item = TextLine<'_>> + Clone {
    let texts = text.split("\r\n").flat_map(|piece| piece.split(['\n', '\r']));
    texts.zip(1..).map(|(text, number)| TextLine { number, text })
}
