//! Whether some code uses every name of a list from the header.

use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use wayfield_header::names_in;

/// Requires each of `wanted` in C, C++ or C# `source`, outside `//` comments.
pub fn uses_all<'a>(wanted: impl Iterator<Item = &'a str>, source: &str, fault: &str) -> Result<()> {
    let code = source.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code));
    let used: BTreeSet<&str> = code.flat_map(names_in).collect();
    let missing: Vec<&str> = wanted.filter(|name| !used.contains(name)).collect();
    ensure!(missing.is_empty(), "{fault}: {}", missing.join(", "));
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_comment_or_a_longer_name_does_not_cover_a_call() {
        let missing = |source| super::uses_all(["wf_a", "wf_b"].into_iter(), source, "missing");
        assert!(missing("call(wf_a, x); wf_b();").is_ok());
        let error = missing("call(wf_a); wf_b_each(); my_wf_b(); // wf_b()").unwrap_err();
        assert_eq!(error.to_string(), "missing: wf_b");
    }
}
