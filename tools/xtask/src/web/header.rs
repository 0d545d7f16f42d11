//! Reads the generated C header: its constants, structs and functions, with their comments.

use anyhow::{Context, Result};

pub struct Constant {
    pub name: String,
    pub value: i64,
    pub comment: String,
}

/// A field or a parameter.
pub struct Variable {
    pub name: String,
    /// The type without `const`, `struct`, `*` or `[]`.
    pub base: String,
    pub is_const: bool,
    pub is_pointer: bool,
    pub array_length: Option<usize>,
    pub comment: String,
}

pub struct Struct {
    pub name: String,
    pub fields: Vec<Variable>,
    pub comment: String,
}

pub struct Function {
    /// Its name and the type that it returns.
    pub declared: Variable,
    pub parameters: Vec<Variable>,
}

#[derive(Default)]
pub struct Header {
    pub constants: Vec<Constant>,
    pub structs: Vec<Struct>,
    pub functions: Vec<Function>,
}

impl Header {
    pub fn parse(text: &str) -> Result<Self> {
        let mut header = Self::default();
        let mut comment: Vec<&str> = Vec::new();
        let mut lines = text.lines().map(str::trim);
        let mut in_struct = false;
        while let Some(line) = lines.next() {
            if let Some(words) = line.strip_prefix("//") {
                comment.push(words.trim());
                continue;
            }
            let comment = std::mem::take(&mut comment).join("\n");
            if let Some((name, value)) = line.strip_prefix("#define ").and_then(|rest| rest.split_once(' ')) {
                let value = value.parse().with_context(|| format!("{name} is not a whole number"))?;
                header.constants.push(Constant { name: name.to_owned(), value, comment });
            } else if let Some(name) =
                line.strip_prefix("typedef struct ").and_then(|rest| rest.strip_suffix(" {"))
            {
                header.structs.push(Struct { name: name.to_owned(), fields: Vec::new(), comment });
                in_struct = true;
            } else if line.starts_with('}') {
                in_struct = false;
            } else if let Some(open) = header.structs.last_mut().filter(|_| in_struct) {
                open.fields.push(variable(line.trim_end_matches(';'), comment)?);
            } else if let Some((declared, first)) = line.split_once('(') {
                let mut list = first.to_owned();
                while !list.ends_with(");") {
                    list += lines.next().context("the header ends inside a function")?;
                }
                let parameters = list.trim_end_matches(");").split(',').filter(|text| *text != "void");
                let parameters =
                    parameters.map(|text| variable(text, String::new())).collect::<Result<_>>()?;
                header.functions.push(Function { declared: variable(declared, comment)?, parameters });
            }
        }
        Ok(header)
    }

    pub fn find(&self, name: &str) -> Option<&Struct> {
        self.structs.iter().find(|found| found.name == name)
    }

    pub fn is_handle(&self, name: &str) -> bool {
        self.find(name).is_some_and(|found| found.fields.len() == 1 && found.fields[0].name == "id")
    }

    /// Whether a handle names an object that its user destroys, and not a part of another.
    pub fn is_owner(&self, name: &str) -> bool {
        self.functions.iter().any(|function| function.declared.name.strip_suffix("_destroy") == Some(name))
    }

    /// Whether callers write it, as an argument or inside one.
    pub fn is_input(&self, name: &str) -> bool {
        let mut parameters = self.functions.iter().flat_map(|function| &function.parameters);
        let holds = |outer: &&Struct| outer.fields.iter().any(|field| field.base == name);
        parameters.any(|parameter| parameter.is_const && parameter.base == name)
            || self.structs.iter().filter(holds).any(|outer| self.is_input(&outer.name))
    }

    /// The size and alignment on wasm32 of a field.
    fn extent(&self, field: &Variable) -> Result<(usize, usize)> {
        let (size, alignment) = match field.base.as_str() {
            _ if field.is_pointer => (4, 4),
            "uint8_t" => (1, 1),
            "int16_t" => (2, 2),
            "int32_t" | "uint32_t" | "size_t" | "float" | "wf_status" => (4, 4),
            "uint64_t" | "double" => (8, 8),
            name => {
                let layout = self.layout(self.find(name).with_context(|| format!("`{name}` is unknown"))?)?;
                (layout.size, layout.alignment)
            }
        };
        Ok((size * field.array_length.unwrap_or(1), alignment))
    }

    pub fn layout(&self, of: &Struct) -> Result<Layout> {
        let mut layout = Layout { size: 0, alignment: 1, offsets: Vec::new() };
        for field in &of.fields {
            let (size, alignment) = self.extent(field)?;
            let offset = layout.size.next_multiple_of(alignment);
            layout.offsets.push(offset);
            (layout.size, layout.alignment) = (offset + size, layout.alignment.max(alignment));
        }
        layout.size = layout.size.next_multiple_of(layout.alignment);
        Ok(layout)
    }
}

/// A struct in WebAssembly's memory.
pub struct Layout {
    pub size: usize,
    alignment: usize,
    pub offsets: Vec<usize>,
}

fn variable(text: &str, comment: String) -> Result<Variable> {
    let (declared, length) =
        text.split_once('[').map_or((text, None), |(declared, rest)| (declared, Some(rest)));
    let mut words = declared.rsplit([' ', '*']).filter(|word| !word.is_empty()).map(str::to_owned);
    let (name, base) = words.next().zip(words.next()).with_context(|| format!("cannot read `{text}`"))?;
    Ok(Variable {
        name,
        base,
        is_const: words.any(|word| word == "const"),
        is_pointer: text.contains('*'),
        array_length: length.map(|length| length.trim_end_matches(']').parse()).transpose()?,
        comment,
    })
}
