//! C source that takes the library's place where a game is linked statically and a package has no library. One import
//! that nothing defines would fail the link of the whole game.

use crate::library::COMMITTED_HEADER;
use anyhow::Result;
use std::fs;
use wayfield_header::Header;

const MESSAGE: &str = "This Wayfield package has no native library for this platform. Install the package \
    again, packed with one as docs/unity.md in Wayfield's source says.";

/// Every call, with its true signature as WebAssembly requires. The version is 0, and all else fails with a message.
pub fn source() -> Result<String> {
    let header = fs::read_to_string(COMMITTED_HEADER)?;
    let mut source = format!("{header}\n// Written by `cargo xtask dist`. {MESSAGE}\n");
    source += "#pragma GCC diagnostic ignored \"-Wunused-parameter\"\n";
    for function in Header::parse(&header)?.functions {
        let result = match (function.declared.name.as_str(), function.declared.base.as_str()) {
            ("wf_status_name", _) => "\"WF_ERROR_INTERNAL\"".to_owned(),
            (_, "char") => format!("\"{MESSAGE}\""),
            (_, "wf_status") => "WF_ERROR_INTERNAL".to_owned(),
            _ => "0".to_owned(),
        };
        source += &format!("{} {{ return {result}; }}\n", function.prototype());
    }
    Ok(source)
}
