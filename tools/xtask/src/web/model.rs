//! What the header's numbers mean in JavaScript. A field's comment names its family of constants, as in `WF_MODE_*`:
//! a choice becomes a string, and each flag a boolean. A flag that says "`ceiling` is set" follows that field.

use super::header::{Constant, Header, Struct, Variable};
use anyhow::{Context, Result, ensure};
use heck::{ToLowerCamelCase, ToUpperCamelCase};
use std::collections::BTreeSet;

/// Structs with no useful default, whose fields must all be given.
const GEOMETRY: [&str; 3] = ["wf_cell", "wf_point", "wf_rect"];

/// How a value is stored, as a codec of `abi.js`, and how it looks, as a type of `types.d.ts`.
pub struct Form {
    pub codec: String,
    pub shown: String,
}

/// A property of a JavaScript object.
pub struct Member {
    pub name: String,
    pub form: Form,
    /// The C field that holds it.
    pub offset: usize,
    pub comment: String,
}

pub struct Model<'a> {
    pub header: &'a Header,
    /// The prefix of each family of choices, such as `WF_MODE_`.
    pub families: BTreeSet<&'a str>,
}

pub fn type_name(c_name: &str) -> String {
    c_name[3..].to_upper_camel_case()
}

/// Some families have the name of a struct, or of a class of JavaScript's.
pub fn family_name(prefix: &str) -> String {
    let suffix = match prefix {
        "WF_EDGE_" | "WF_SHAPE_" | "WF_ORDER_" => "Kind",
        "WF_JOB_" => "State",
        "WF_ERROR_" => "Code",
        _ => "",
    };
    type_name(prefix) + suffix
}

pub fn is_sized(of: &Struct) -> bool {
    of.fields[0].name == "struct_size"
}

fn is_flag(constant: &Constant) -> bool {
    constant.comment.contains(" flag:")
}

/// The `WF_` names in a comment, without a closing `*`.
fn mentions(comment: &str) -> impl Iterator<Item = &str> {
    comment.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| word.starts_with("WF_"))
}

fn quoted(comment: &str) -> Option<&str> {
    comment.split('`').nth(1)
}

impl<'a> Model<'a> {
    pub fn new(header: &'a Header) -> Self {
        let comments = (header.structs.iter().flat_map(|of| &of.fields))
            .chain(header.functions.iter().map(|function| &function.declared))
            .map(|variable| variable.comment.as_str());
        let mut model = Self { header, families: comments.flat_map(mentions).chain(["WF_ERROR_"]).collect() };
        let is_family = |prefix: &&str| prefix.ends_with('_') && model.choices(prefix).next().is_some();
        model.families = model.families.iter().copied().filter(is_family).collect();
        model
    }

    /// The JavaScript name and the constant of each choice in a family.
    pub fn choices(&self, prefix: &'a str) -> impl Iterator<Item = (String, &'a Constant)> {
        self.constants(prefix).filter(|(_, constant)| !is_flag(constant))
    }

    fn constants(&self, prefix: &'a str) -> impl Iterator<Item = (String, &'a Constant)> {
        let named = move |constant: &'a Constant| {
            Some((constant.name.strip_prefix(prefix)?.to_lower_camel_case(), constant))
        };
        self.header.constants.iter().filter_map(named)
    }

    pub fn has_defaults(&self, name: &str) -> bool {
        self.header.is_input(name) && !GEOMETRY.contains(&name)
    }

    /// The form of one value of a variable's type.
    pub fn form(&self, variable: &Variable) -> Form {
        let form = |codec: &str, shown: &str| Form { codec: codec.to_owned(), shown: shown.to_owned() };
        let opaque = variable.name.ends_with("user_id")
            || ["profiles", "seed", "polygon", "neighbour"].contains(&variable.name.as_str());
        match variable.base.as_str() {
            "uint8_t" => form("uint8", "number"),
            "int16_t" => form("int16", "number"),
            "int32_t" | "wf_status" => form("int32", "number"),
            "uint32_t" | "size_t" => match self.family_of(variable) {
                Some(prefix) => form(&family_name(prefix), &family_name(prefix)),
                None if variable.comment.starts_with("1 if") => form("boolean", "boolean"),
                None => form("uint32", "number"),
            },
            "uint64_t" if opaque => form("uint64", "bigint"),
            "uint64_t" => form("amount", "number"),
            "float" => form("float32", "number"),
            "double" => form("float64", "number"),
            name if self.header.is_owner(name) => form("owner", "Owner"),
            name if self.header.is_handle(name) => form("uint64", "bigint"),
            name => form(&type_name(name), &type_name(name)),
        }
    }

    /// The family that a comment's first sentence says its field is one of. A parameter has only its name to tell.
    fn family_of(&self, field: &Variable) -> Option<&'a str> {
        if field.comment.is_empty() {
            return self.families.get(format!("WF_{}_", field.name.to_uppercase()).as_str()).copied();
        }
        let sentence = field.comment.split(". ").next()?;
        let first = mentions(sentence).next()?;
        let is_choice = first.ends_with('_') || sentence.starts_with(first);
        self.families.iter().copied().filter(|_| is_choice).rfind(|prefix| first.starts_with(prefix))
    }

    pub fn members(&self, of: &'a Struct) -> Result<Vec<Member>> {
        let offsets = self.header.layout(of)?.offsets;
        let (mut members, mut presences) = (Vec::new(), Vec::new());
        for (index, (field, &offset)) in of.fields.iter().zip(&offsets).enumerate() {
            let counts_a_list = index > 0 && of.fields[index - 1].is_pointer && field.base == "size_t";
            if field.name == "flags" {
                for (name, flag) in self.flags_of(field) {
                    match quoted(&flag.comment).filter(|_| flag.comment.ends_with("` is set.")) {
                        Some(target) => presences.push((target.to_lower_camel_case(), offset, flag.value)),
                        None => {
                            let form =
                                Form { codec: format!("flag({})", flag.value), shown: "boolean".into() };
                            members.push(Member { name, form, offset, comment: flag.comment.clone() });
                        }
                    }
                }
            } else if !(counts_a_list || field.name == "struct_size" || field.name.starts_with("reserved")) {
                let Form { mut codec, mut shown } = self.form(field);
                if field.is_pointer {
                    (codec, shown) = (self.list(of, index, &offsets, &codec)?, format!("readonly {shown}[]"));
                } else if let Some(length) = field.array_length {
                    (codec, shown) =
                        (format!("table({codec}, {length})"), format!("Record<number, {shown}>"));
                } else if self.has_defaults(&field.base)
                    && !self.header.is_handle(&field.base)
                    && !self.has_defaults(&of.name)
                {
                    shown = format!("Required<{shown}>");
                }
                let name = field.name.to_lower_camel_case();
                members.push(Member {
                    name,
                    form: Form { codec, shown },
                    offset,
                    comment: field.comment.clone(),
                });
            }
        }
        for (target, flags, bit) in presences {
            let member = members.iter_mut().find(|member| member.name == target);
            let member = member.with_context(|| format!("a flag of {} names no field", of.name))?;
            let distance = flags as isize - member.offset as isize;
            member.form.codec = format!("flagged({}, {distance}, {bit})", member.form.codec);
        }
        let names: BTreeSet<_> = members.iter().map(|member| &member.name).collect();
        ensure!(names.len() == members.len(), "a flag of {} has the name of a field", of.name);
        Ok(members)
    }

    fn flags_of(&self, field: &'a Variable) -> Vec<(String, &'a Constant)> {
        // A comment names the family, or one flag whose second word is the family.
        let family = |word: &'a str| match word.match_indices('_').nth(1) {
            Some((end, _)) if !word.ends_with('_') => &word[..=end],
            _ => word,
        };
        let prefix = mentions(&field.comment).next().map(family);
        prefix
            .into_iter()
            .flat_map(|prefix| self.constants(prefix))
            .filter(|(_, flag)| is_flag(flag))
            .collect()
    }

    /// A pointer is followed by its count, or is as long as the list that its comment names.
    fn list(&self, of: &Struct, index: usize, offsets: &[usize], item: &str) -> Result<String> {
        if of.fields.get(index + 1).is_some_and(|next| next.base == "size_t") {
            return Ok(format!("list({item})"));
        }
        let field = &of.fields[index];
        let partner =
            of.fields[..index].iter().position(|other| Some(other.name.as_str()) == quoted(&field.comment));
        let partner =
            partner.with_context(|| format!("nothing gives the length of {}.{}", of.name, field.name))?;
        let distance = offsets[partner + 1] as isize - offsets[index] as isize;
        Ok(format!("parallel({item}, {distance})"))
    }
}
