//! What a generated header declares, and the two comparisons of one with a later one.
//!
//! The first compares words, so it also sees two parameters of one type change places. The second asks a compiler
//! where the fields lie. A field called `reserved` may be given a name.

use crate::freeze::keeps_all;
use anyhow::Result;

struct Struct<'a> {
    name: &'a str,
    fields: Vec<String>,
}

impl Struct<'_> {
    fn can_grow(&self) -> bool {
        self.fields.first().is_some_and(|field| field == "uint32_t struct_size")
    }

    /// The place and declaration of each field that a program may use.
    fn used_fields(&self) -> impl Iterator<Item = (usize, &String)> {
        self.fields.iter().enumerate().filter(|(_, field)| !field.ends_with(" reserved"))
    }
}

fn without_comments(header: &str) -> String {
    header.lines().flat_map(|line| [line.split_once("//").map_or(line, |(code, _)| code), "\n"]).collect()
}

fn in_one_line(code: &str) -> String {
    code.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn structs_in(code: &str) -> impl Iterator<Item = Struct<'_>> {
    code.split("typedef struct ").skip(1).filter_map(|rest| {
        let (name, body) = rest.split_once('}')?.0.split_once(" {")?;
        Some(Struct { name, fields: body.trim().split_terminator(';').map(in_one_line).collect() })
    })
}

/// A line for each thing that a program may rely on.
fn promises(header: &str) -> String {
    let code = without_comments(header);
    let is_constant =
        |line: &&str| line.starts_with("#define WF_") && !line.starts_with("#define WF_VERSION ");
    let mut lines: Vec<String> = code.lines().filter(is_constant).map(in_one_line).collect();
    for item in structs_in(&code) {
        let name = item.name;
        lines.extend(item.used_fields().map(|(place, field)| format!("{name}, field {place}: {field}")));
        lines.extend((!item.can_grow()).then(|| format!("{name} has {} fields", item.fields.len())));
    }
    let statements: Vec<&str> =
        code.lines().filter(|line| !line.starts_with(['#', '}']) && !line.ends_with('{')).collect();
    let statements = statements.join("\n");
    let is_call_or_alias = |text: &String| text.contains('(') || text.starts_with("typedef ");
    lines.extend(statements.split(';').map(in_one_line).filter(is_call_or_alias));
    lines.join("\n")
}

/// Requires that every constant, field and prototype of `frozen` is in `current`, word for word.
pub fn keeps_declarations(frozen: &str, current: &str) -> Result<()> {
    keeps_all(&promises(frozen), &promises(current))
}

/// C that compiles only if every struct of `frozen` lies in memory as it did.
pub fn layout_assertions(frozen: &str, current: &str) -> String {
    let renamed = frozen.replace("wf_", "old_wf_").replace("WF_", "OLD_WF_").replace("WAYFIELD_H", "OLD_H");
    let mut program = format!("{renamed}\n{current}\n");
    let mut assert = |claim: String| program += &format!("_Static_assert({claim}, \"{claim}\");\n");
    assert("WF_VERSION >= OLD_WF_VERSION".into());
    for item in structs_in(&without_comments(frozen)) {
        let name = item.name;
        if item.can_grow() {
            assert(format!("sizeof({name}) >= sizeof(old_{name})"));
        } else {
            assert(format!(
                "sizeof({name}) == sizeof(old_{name}) && _Alignof({name}) == _Alignof(old_{name})"
            ));
        }
        for (_, field) in item.used_fields() {
            let field =
                field.split('[').next().and_then(|field| field.rsplit([' ', '*']).next()).unwrap_or(field);
            assert(format!("offsetof({name}, {field}) == offsetof(old_{name}, {field})"));
        }
    }
    program
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_in_the_header_is_left_out() {
        let header = include_str!("../../../../../include/wayfield.h");
        let names = |code: &str| -> std::collections::BTreeSet<String> {
            let words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            words.filter(|word| word.to_lowercase().starts_with("wf_")).map(str::to_owned).collect()
        };
        let (declared, promised) = (names(&without_comments(header)), names(&promises(header)));
        assert!(declared.difference(&promised).eq(["WF_VERSION"]));
    }
}
