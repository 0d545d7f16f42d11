//! What the header's numbers mean, in any language. Names and comments say it:
//!
//! | In C | Means |
//! |---|---|
//! | A field whose comment begins by naming `WF_MODE_*` | A choice from that family of constants |
//! | A field whose comment begins "1 if" | A boolean |
//! | `flags`, whose comment names `WF_PATH_*` | A boolean for each such constant whose comment has " flag:" |
//! | A flag with a field's name, or whose comment ends "`field` is set." | That field is optional |
//! | A pointer and then a `size_t` | A list |
//! | Any other pointer | A list as long as the one that its comment quotes |

use anyhow::{Context, Result};
use std::collections::BTreeSet;
use wayfield_header::{Constant, Header, Struct, Variable, names_in};

/// Structs with no useful default, which each language defines by hand.
pub const GEOMETRY: [&str; 3] = ["wf_cell", "wf_point", "wf_rect"];
/// The members that C++ and C# gather in one `search`.
const SEARCH: [&str; 5] = ["algorithm", "heuristic", "weight", "work_limit", "record_visited"];
/// Flags that say in other words that a field is set.
pub const POSITION_FLAGS: [(&str, &str); 2] =
    [("WF_GRAPH_PATH_FROM_POSITION", "start_position"), ("WF_GRAPH_PATH_TO_POSITION", "goal_position")];
/// The same, for the languages that have a 3D request be one with a 3D start.
pub const FLAG_3D: (&str, &str) = ("WF_SMOOTH_3D", "start_3d");

/// Families whose constants are bits, of which a caller gives any number.
pub const BIT_FAMILIES: [&str; 1] = ["WF_SETTING_"];

/// Exceptions to a language's rules, by C name. A member's key is `member`, or `struct.member`.
pub type Table = &'static [(&'static str, &'static str)];

pub fn look_up(table: Table, key: &str) -> Option<&'static str> {
    table.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
}

#[derive(Clone, Copy)]
pub enum Kind<'a> {
    Plain,
    /// A field that counts only with this flag.
    Optional(&'a Constant),
    Flag(&'a Constant),
    /// With its count. One that replaces a single field, as `goals` does `goal`, may be absent as well as empty.
    List {
        count: &'a Variable,
        is_optional: bool,
    },
    /// As long as this other list, or absent.
    Parallel(&'a Variable),
    /// All of `SEARCH`, with the flag for `record_visited`.
    Search(&'a Constant),
}

/// What a binding's user sees of a struct's field or flag.
pub struct Member<'a> {
    /// In snake case.
    pub name: String,
    pub kind: Kind<'a>,
    pub of: &'a Struct,
    /// The C field that holds it.
    pub field: &'a Variable,
    pub comment: &'a str,
}

impl Member<'_> {
    pub fn look_up(&self, table: Table) -> Option<&'static str> {
        look_up(table, &format!("{}.{}", self.of.name, self.name)).or(look_up(table, &self.name))
    }

    pub fn is_boolean(&self) -> bool {
        matches!(self.kind, Kind::Flag(_)) || self.comment.starts_with("1 if")
    }

    /// Its comment, without what only C's users need to know.
    pub fn summary(&self) -> String {
        match self.kind {
            Kind::Optional(flag) => self.comment.replace(&format!("With {},", flag.name), "If set,"),
            Kind::Flag(_) => {
                let words = self.comment.split_once(" flag: ").map_or(self.comment, |(_, words)| words);
                words[..1].to_uppercase() + &words[1..]
            }
            Kind::List { .. } => {
                self.comment.replace("Null means", "Unset, it means").replace("any other empty", "an empty")
            }
            Kind::Parallel(_) => self.comment.replace("Null,", "Empty,"),
            Kind::Search(_) => {
                "A classic search in place of the default, and whether to list what it visits.".into()
            }
            Kind::Plain => {
                self.comment.replace("1 if", "Whether").replace(", so set both.", "; the default is 1.")
            }
        }
    }
}

pub struct Model<'a> {
    pub header: &'a Header,
    /// The prefix of each family of choices, such as `WF_MODE_`.
    pub families: BTreeSet<&'a str>,
}

pub fn is_flag(constant: &Constant) -> bool {
    constant.comment.contains(" flag:")
}

fn constants_in(comment: &str) -> impl Iterator<Item = &str> {
    names_in(comment).filter(|name| name.starts_with("WF_"))
}

fn quoted(comment: &str) -> Option<&str> {
    comment.split('`').nth(1)
}

impl<'a> Model<'a> {
    pub fn new(header: &'a Header) -> Self {
        let comments = (header.structs.iter().flat_map(|of| &of.fields))
            .chain(header.functions.iter().map(|function| &function.declared))
            .map(|variable| variable.comment.as_str());
        let mut model =
            Self { header, families: comments.flat_map(constants_in).chain(["WF_ERROR_"]).collect() };
        let is_family = |prefix: &&str| prefix.ends_with('_') && model.choices(prefix).next().is_some();
        model.families = model.families.iter().copied().filter(is_family).collect();
        model
    }

    /// The name in snake case and the constant of each choice in a family.
    pub fn choices(&self, prefix: &'a str) -> impl Iterator<Item = (String, &'a Constant)> + use<'a> {
        self.constants(prefix).filter(|(_, constant)| !is_flag(constant))
    }

    /// The same, with `WF_OK` before the errors.
    pub fn enumerators(&self, prefix: &'a str) -> impl Iterator<Item = (String, &'a Constant)> + use<'a> {
        let ok = self.constants("WF_").filter(move |(name, _)| prefix == "WF_ERROR_" && name == "ok");
        ok.chain(self.choices(prefix))
    }

    fn constants(&self, prefix: &'a str) -> impl Iterator<Item = (String, &'a Constant)> + use<'a> {
        let named = move |constant: &'a Constant| {
            Some((constant.name.strip_prefix(prefix)?.to_lowercase(), constant))
        };
        self.header.constants.iter().filter_map(named)
    }

    /// The family that a comment's first sentence says its field is one of. A parameter has only its name to tell.
    pub fn family_of(&self, field: &Variable) -> Option<&'a str> {
        if field.comment.is_empty() {
            return self.families.get(format!("WF_{}_", field.name.to_uppercase()).as_str()).copied();
        }
        let sentence = field.comment.split(". ").next()?;
        let first = constants_in(sentence).next()?;
        let is_choice = field.base == "uint32_t" && (first.ends_with('_') || sentence.starts_with(first));
        self.family_with(first).filter(|_| is_choice)
    }

    fn family_with(&self, constant: &str) -> Option<&'a str> {
        self.families.iter().copied().rfind(|prefix| constant.starts_with(prefix))
    }

    /// Whether a 64-bit field is an id or a mask, and not an amount.
    pub fn is_opaque(field: &Variable) -> bool {
        field.name.ends_with("user_id")
            || ["profiles", "seed", "polygon", "neighbour"].contains(&field.name.as_str())
    }

    /// A struct's members in C's order. `presences` has more flags that make a field optional.
    pub fn members(&self, of: &'a Struct, presences: Table) -> Result<Vec<Member<'a>>> {
        let find = |name: &str| of.fields.iter().find(|field| field.name == name);
        let flags = find("flags").map_or(Vec::new(), |field| self.flags_of(field));
        let target = |(name, flag): &(String, &'a Constant)| {
            let said = quoted(&flag.comment).filter(|_| flag.comment.ends_with("` is set."));
            find(look_up(presences, &flag.name).or(said).unwrap_or(name))
        };
        let mut members = Vec::new();
        let mut fields = of.fields.iter().peekable();
        while let Some(field) = fields.next() {
            let kind = if field.name == "flags" {
                for (name, flag) in flags.iter().filter(|flag| target(flag).is_none()).cloned() {
                    members.push(Member { name, kind: Kind::Flag(flag), of, field, comment: &flag.comment });
                }
                continue;
            } else if field.name == "struct_size" || field.name.starts_with("reserved") {
                continue;
            } else if !field.is_pointer {
                let flag = flags.iter().find(|flag| target(flag).is_some_and(|set| set.name == field.name));
                flag.map_or(Kind::Plain, |(_, flag)| Kind::Optional(flag))
            } else if let Some(count) = fields.next_if(|next| next.base == "size_t") {
                Kind::List { count, is_optional: field.name.strip_suffix('s').and_then(find).is_some() }
            } else {
                let unknown = || format!("nothing gives the length of {}.{}", of.name, field.name);
                Kind::Parallel(quoted(&field.comment).and_then(find).with_context(unknown)?)
            };
            members.push(Member { name: field.name.clone(), kind, of, field, comment: &field.comment });
        }
        Ok(members)
    }

    /// The same, with the choice of search as one member.
    pub fn grouped_members(&self, of: &'a Struct, presences: Table) -> Result<Vec<Member<'a>>> {
        let mut members = self.members(of, presences)?;
        let place = |name| members.iter().position(|member| member.name == name);
        if let (Some(first), Some(flag)) = (place("algorithm"), place("record_visited"))
            && let Kind::Flag(flag) = members[flag].kind
        {
            (members[first].name, members[first].kind) = ("search".into(), Kind::Search(flag));
            members.retain(|member| !SEARCH.contains(&member.name.as_str()));
        }
        Ok(members)
    }

    fn flags_of(&self, field: &'a Variable) -> Vec<(String, &'a Constant)> {
        // A comment names the family, or one flag whose second word is the family.
        let family = |word: &'a str| match word.match_indices('_').nth(1) {
            Some((end, _)) if !word.ends_with('_') => &word[..=end],
            _ => word,
        };
        let prefix = constants_in(&field.comment).next().map(family);
        prefix
            .into_iter()
            .flat_map(|prefix| self.constants(prefix))
            .filter(|(_, flag)| is_flag(flag))
            .collect()
    }

    /// A comment with a language's names for the choices, and for the flags among `members`, each in backticks.
    pub fn translate<L: Language>(&self, comment: &str, members: &[Member]) -> String {
        let name = |word: &str| {
            let is_its_flag = |member: &&Member| matches!(member.kind, Kind::Flag(flag) | Kind::Optional(flag) if flag.name == word);
            if let Some(member) = members.iter().find(is_its_flag) {
                return Some(L::member_name(member));
            }
            let Some(prefix) = self.family_with(word) else {
                return self.header.find(word).map(|_| L::type_name(word));
            };
            let choice = self.choices(prefix).find(|(_, constant)| constant.name == word);
            let choice = choice.map(|(name, _)| format!("{}{}", L::SCOPE, L::choice_name(&name)));
            Some(L::type_name(prefix) + &choice.unwrap_or_default())
        };
        let mut text = comment.replace("A WF_", "The WF_").replace("_*", "_");
        for member in members {
            text = text.replace(&format!("`{}`", member.name), &format!("`{}`", L::member_name(member)));
        }
        let is_outside = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let translated = text.split_inclusive(is_outside).map(|piece| {
            let word = piece.trim_end_matches(is_outside);
            name(word).map_or(piece.to_owned(), |name| piece.replace(word, &format!("`{name}`")))
        });
        translated.collect()
    }
}

/// How a language spells C's names.
pub trait Language {
    /// What stands between an enum and its choice.
    const SCOPE: &str;
    /// For a struct's name or a family's prefix.
    fn type_name(c_name: &str) -> String;
    fn choice_name(name: &str) -> String;
    fn member_name(member: &Member) -> String;
}
