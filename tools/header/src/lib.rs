//! The one parser of `wayfield.h`: its constants, aliases, structs and functions, with their comments.
//!
//! It reads only the few forms that the header's generator writes, and fails on any other.

use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeSet;
use std::mem::take;

/// A `#define` of a whole number.
pub struct Constant {
    /// Its C name.
    pub name: String,
    /// Its number.
    pub value: i64,
    /// The comment above it.
    pub comment: String,
}

/// A field, a parameter, an alias, or a function's name and result.
pub struct Variable {
    /// Its C name.
    pub name: String,
    /// The type without `const`, `struct`, `*` or `[]`.
    pub base: String,
    /// Whether it points to what is only read.
    pub is_const: bool,
    /// Whether it is a pointer.
    pub is_pointer: bool,
    /// The length, if it is an array.
    pub array_length: Option<usize>,
    /// The declaration, word for word.
    pub text: String,
    /// The comment above it.
    pub comment: String,
}

/// A struct, which may be a handle.
pub struct Struct {
    /// Its C name.
    pub name: String,
    /// Its fields, in order; at least one.
    pub fields: Vec<Variable>,
    /// The comment above it.
    pub comment: String,
}

/// A prototype, or the type of a callback.
pub struct Function {
    /// Its name, its comment and the type that it returns.
    pub declared: Variable,
    /// Its parameters, in order.
    pub parameters: Vec<Variable>,
}

/// All that a header declares, each kind in the header's order.
#[derive(Default)]
pub struct Header {
    /// The `#define`s that have a value.
    pub constants: Vec<Constant>,
    /// The `typedef`s of numbers.
    pub aliases: Vec<Variable>,
    /// The structs.
    pub structs: Vec<Struct>,
    /// The `typedef`s of function pointers.
    pub callbacks: Vec<Function>,
    /// The functions; at least one.
    pub functions: Vec<Function>,
}

impl Header {
    /// Reads the text of a header.
    pub fn parse(text: &str) -> Result<Self> {
        let (mut header, mut comments, mut in_struct) = (Self::default(), Vec::new(), false);
        let mut lines = text.lines().map(str::trim);
        while let Some(line) = lines.next() {
            if let Some(words) = line.strip_prefix("//") {
                comments.push(words.trim());
                continue;
            }
            let comment = take(&mut comments).join("\n");
            let between = |start, end| line.strip_prefix(start)?.strip_suffix(end);
            if let Some((name, value)) = between("#define ", "").and_then(|rest| rest.split_once(' ')) {
                let value = value.parse().with_context(|| format!("{name} is not a whole number"))?;
                header.constants.push(Constant { name: name.to_owned(), value, comment });
            } else if line.is_empty() || line.starts_with('#') || line.contains("extern \"C\"") {
                continue;
            } else if let Some(name) = between("typedef struct ", " {") {
                header.structs.push(Struct { name: name.to_owned(), fields: Vec::new(), comment });
                in_struct = true;
            } else if let Some(open) = header.structs.last_mut().filter(|_| in_struct) {
                in_struct = line != format!("}} {};", open.name) || open.fields.is_empty();
                if in_struct {
                    open.fields.push(Variable::parse(line.trim_end_matches(';'), comment)?);
                }
            } else if let Some(callback) = between("typedef ", "").filter(|rest| rest.contains("(*")) {
                let prototype = callback.replacen("(*", "", 1).replacen(")(", "(", 1);
                header.callbacks.push(Function::parse(&prototype, &mut lines, comment)?);
            } else if let Some(alias) = between("typedef ", ";") {
                header.aliases.push(Variable::parse(alias, comment)?);
            } else {
                header.functions.push(Function::parse(line, &mut lines, comment)?);
            }
        }
        ensure!(!header.functions.is_empty(), "the header declares no function");
        Ok(header)
    }

    /// What remains for languages other than C and C++, which cannot pass callbacks.
    pub fn without_callbacks(mut self) -> Self {
        let callbacks = take(&mut self.callbacks);
        let is_callback = |of: &Variable| callbacks.iter().any(|callback| callback.declared.name == of.base);
        self.functions.retain(|function| !function.parameters.iter().any(is_callback));
        self
    }

    /// The names of the functions.
    pub fn calls(&self) -> impl Iterator<Item = &str> {
        self.functions.iter().map(|function| function.declared.name.as_str())
    }

    /// The names of the functions and the constants.
    pub fn calls_and_constants(&self) -> impl Iterator<Item = &str> {
        self.calls().chain(self.constants.iter().map(|constant| constant.name.as_str()))
    }

    /// Every name that it declares.
    pub fn names(&self) -> BTreeSet<&str> {
        let types =
            self.aliases.iter().map(|alias| &alias.name).chain(self.structs.iter().map(|of| &of.name));
        let types = types.chain(self.callbacks.iter().map(|callback| &callback.declared.name));
        self.calls_and_constants().chain(types.map(String::as_str)).collect()
    }

    /// The struct of that name.
    pub fn find(&self, name: &str) -> Option<&Struct> {
        self.structs.iter().find(|found| found.name == name)
    }

    /// Whether a type is a handle.
    pub fn is_handle(&self, name: &str) -> bool {
        self.find(name).is_some_and(|found| found.fields.len() == 1 && found.fields[0].name == "id")
    }

    /// Whether a handle names an object that its user destroys, and not a part of another.
    pub fn is_owner(&self, name: &str) -> bool {
        self.calls().any(|call| call.strip_suffix("_destroy") == Some(name))
    }

    /// Whether callers write a struct, as an argument or inside one.
    pub fn is_input(&self, name: &str) -> bool {
        self.is_passed(name, true)
    }

    /// Whether the library fills a struct in, as an argument or inside one.
    pub fn is_output(&self, name: &str) -> bool {
        self.is_passed(name, false)
    }

    fn is_passed(&self, name: &str, is_const: bool) -> bool {
        let mut parameters = self.functions.iter().flat_map(|function| &function.parameters);
        let holds = |outer: &&Struct| outer.fields.iter().any(|field| field.base == name);
        parameters.any(|parameter| parameter.is_const == is_const && parameter.base == name)
            || self.structs.iter().filter(holds).any(|outer| self.is_passed(&outer.name, is_const))
    }
}

impl Constant {
    /// Whether it is a `wf_status`. All others are `uint32_t`.
    pub fn is_status(&self) -> bool {
        self.name == "WF_OK" || self.value < 0
    }
}

impl Struct {
    /// Whether it begins with `struct_size`, and so can grow.
    pub fn is_sized(&self) -> bool {
        self.fields[0].name == "struct_size"
    }
}

impl Function {
    /// Reads a prototype that begins on `line` and may go on in `more`.
    fn parse<'a>(line: &str, more: &mut impl Iterator<Item = &'a str>, comment: String) -> Result<Self> {
        let (declared, first) = line.split_once('(').with_context(|| format!("cannot read `{line}`"))?;
        let mut list = first.to_owned();
        while !list.ends_with(");") {
            list += more.next().context("the header ends inside a function")?;
        }
        let parameters = list.trim_end_matches(");").split(',').filter(|text| *text != "void");
        Ok(Self {
            declared: Variable::parse(declared, comment)?,
            parameters: parameters
                .map(|text| Variable::parse(text.trim(), String::new()))
                .collect::<Result<_>>()?,
        })
    }

    /// Its declaration on one line, word for word and without the semicolon.
    pub fn prototype(&self) -> String {
        let parameters = Vec::from_iter(self.parameters.iter().map(|parameter| parameter.text.as_str()));
        let list = if parameters.is_empty() { "void".to_owned() } else { parameters.join(", ") };
        format!("{}({list})", self.declared.text)
    }
}

impl Variable {
    fn parse(text: &str, comment: String) -> Result<Self> {
        let (declared, length) = text.split_once('[').map_or((text, None), |(head, rest)| (head, Some(rest)));
        let words = Vec::from_iter(declared.split([' ', '*']).filter(|word| !matches!(*word, "" | "struct")));
        let (["const", base, name] | [base, name]) = words[..] else { bail!("cannot read `{text}`") };
        ensure!(text.matches('*').count() < 2 && !text.contains(['}', '(']), "cannot read `{text}`");
        Ok(Self {
            name: name.to_owned(),
            base: base.to_owned(),
            is_const: words[0] == "const",
            is_pointer: text.contains('*'),
            array_length: length.map(|length| length.trim_end_matches(']').parse()).transpose()?,
            text: text.to_owned(),
            comment,
        })
    }
}

/// The `wf_` and `WF_` names in any text, in order.
pub fn names_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    words.filter(|word| word.starts_with("wf_") || word.starts_with("WF_"))
}
