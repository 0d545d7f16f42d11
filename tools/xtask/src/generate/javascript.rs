//! The JavaScript binding's layouts and types. A choice is a string, and each flag a boolean.

use super::model::{FLAG_3D, GEOMETRY, Kind, Model, POSITION_FLAGS, Table, is_flag};
use anyhow::{Context, Result};
use heck::{ToLowerCamelCase, ToUpperCamelCase};
use std::fmt::Write;
use wayfield_header::{Header, Struct, Variable};

const CODECS: &str = "amount, boolean, choice, flag, flagged, float32, float64, int16, int32, list, owner, parallel, \
                      struct, table, uint32, uint64, uint8";

const PRESENCES: Table = &[POSITION_FLAGS[0], POSITION_FLAGS[1], FLAG_3D];
/// Like `GEOMETRY`, these need every field, and an engine's own vector or box will do.
const GEOMETRY_3D: [&str; 2] = ["wf_point3", "wf_aabb"];

/// A struct in WebAssembly's memory.
pub struct Layout {
    pub size: usize,
    alignment: usize,
    pub offsets: Vec<usize>,
}

pub fn wasm_layout(header: &Header, of: &Struct) -> Result<Layout> {
    let mut layout = Layout { size: 0, alignment: 1, offsets: Vec::new() };
    for field in &of.fields {
        let (size, alignment) = match field.base.as_str() {
            _ if field.is_pointer => (4, 4),
            "uint8_t" => (1, 1),
            "int16_t" => (2, 2),
            "int32_t" | "uint32_t" | "size_t" | "float" | "wf_status" => (4, 4),
            "uint64_t" | "double" => (8, 8),
            name => {
                let inner =
                    wasm_layout(header, header.find(name).with_context(|| format!("`{name}` is unknown"))?)?;
                (inner.size, inner.alignment)
            }
        };
        let offset = layout.size.next_multiple_of(alignment);
        layout.offsets.push(offset);
        layout.size = offset + size * field.array_length.unwrap_or(1);
        layout.alignment = layout.alignment.max(alignment);
    }
    layout.size = layout.size.next_multiple_of(layout.alignment);
    Ok(layout)
}

/// How a value is stored, as a codec of `abi.js`, and how it looks, as a type of `types.d.ts`.
struct Form {
    codec: String,
    shown: String,
}

struct Property<'a> {
    name: String,
    form: Form,
    /// Of the C field that holds it.
    offset: isize,
    comment: &'a str,
}

fn type_name(c_name: &str) -> String {
    c_name[3..].to_upper_camel_case()
}

/// Some families have the name of a struct, or of a class of JavaScript's.
fn family_name(prefix: &str) -> String {
    let suffix = match prefix {
        "WF_EDGE_" | "WF_SHAPE_" | "WF_ORDER_" => "Kind",
        "WF_ERROR_" => "Code",
        _ => "",
    };
    type_name(prefix) + suffix
}

fn has_defaults(model: &Model, name: &str) -> bool {
    model.header.is_input(name) && !GEOMETRY.contains(&name) && !GEOMETRY_3D.contains(&name)
}

/// The form of one value of a variable's type.
fn form(model: &Model, variable: &Variable) -> Form {
    let form = |codec: &str, shown: &str| Form { codec: codec.to_owned(), shown: shown.to_owned() };
    match variable.base.as_str() {
        "uint8_t" => form("uint8", "number"),
        "int16_t" => form("int16", "number"),
        "int32_t" | "wf_status" => form("int32", "number"),
        "uint32_t" | "size_t" => match model.family_of(variable) {
            Some(prefix) => form(&family_name(prefix), &family_name(prefix)),
            None if variable.comment.starts_with("1 if") => form("boolean", "boolean"),
            None => form("uint32", "number"),
        },
        "uint64_t" if Model::is_opaque(variable) => form("uint64", "bigint"),
        "uint64_t" => form("amount", "number"),
        "float" => form("float32", "number"),
        "double" => form("float64", "number"),
        name if model.header.is_owner(name) => form("owner", "Owner"),
        name if model.header.is_handle(name) => form("uint64", "bigint"),
        name => form(&type_name(name), &type_name(name)),
    }
}

/// The field whose comment says what this one holds: itself, unless it is "As in a" struct that has its namesake.
fn described<'a>(model: &Model<'a>, field: &'a Variable) -> &'a Variable {
    let other =
        field.comment.strip_prefix("As in a ").and_then(|rest| model.header.find(rest.split('.').next()?));
    other.and_then(|of| of.fields.iter().find(|namesake| namesake.name == field.name)).unwrap_or(field)
}

fn properties<'a>(model: &Model<'a>, of: &'a Struct) -> Result<Vec<Property<'a>>> {
    let offsets = wasm_layout(model.header, of)?.offsets;
    let offset_of = |name: &str| {
        let place = of.fields.iter().position(|field| field.name == name);
        anyhow::Ok(offsets[place.with_context(|| format!("{} has no `{name}`", of.name))?] as isize)
    };
    let mut properties = Vec::new();
    for member in model.members(of, PRESENCES)? {
        let (field, offset) = (member.field, offset_of(&member.field.name)?);
        let Form { codec, shown } = form(model, described(model, field));
        let is_filled_in = has_defaults(model, &field.base)
            && !model.header.is_handle(&field.base)
            && !has_defaults(model, &of.name);
        let (codec, shown) = match (member.kind, field.array_length) {
            (Kind::Flag(flag), _) => (format!("flag({})", flag.value), "boolean".into()),
            (Kind::Optional(flag), _) => {
                (format!("flagged({codec}, {}, {})", offset_of("flags")? - offset, flag.value), shown)
            }
            (Kind::List { .. }, _) => (format!("list({codec})"), format!("readonly {shown}[]")),
            (Kind::Parallel(list), _) => {
                // A list's count is one pointer after it.
                let distance = offset_of(&list.name)? + 4 - offset;
                (format!("parallel({codec}, {distance})"), format!("readonly {shown}[]"))
            }
            (_, Some(length)) => (format!("table({codec}, {length})"), format!("Record<number, {shown}>")),
            _ if is_filled_in => (codec, format!("Required<{shown}>")),
            _ => (codec, shown),
        };
        let name = member.name.to_lower_camel_case();
        properties.push(Property { name, form: Form { codec, shown }, offset, comment: member.comment });
    }
    Ok(properties)
}

pub fn abi(model: &Model) -> Result<String> {
    let mut out = format!("import {{ {CODECS} }} from \"./codecs.js\";\n");
    out += "/** @import { Codec } from \"./codecs.js\" */\n/** @import * as Types from \"./types.js\" */\n\n";
    for constant in &model.header.constants {
        let chosen = model.families.iter().any(|prefix| constant.name.starts_with(prefix));
        if !chosen && !is_flag(constant) {
            writeln!(out, "export const {} = {};", constant.name, constant.value)?;
        }
    }
    let opening = |name: &str| format!("\n/** @type {{Codec<Types.{name}>}} */\nexport const {name} =");
    for prefix in &model.families {
        let choices = model
            .choices(prefix)
            .map(|(name, constant)| format!("{}: {}", name.to_lower_camel_case(), constant.value));
        let choices = choices.collect::<Vec<_>>().join(", ");
        writeln!(out, "{} choice({{ {choices} }});", opening(&family_name(prefix)))?;
    }
    for of in model.header.structs.iter().filter(|of| !model.header.is_handle(&of.name)) {
        let kind = match has_defaults(model, &of.name) {
            _ if of.is_sized() => "sized",
            true => "optional",
            false => "whole",
        };
        let size = wasm_layout(model.header, of)?.size;
        writeln!(out, "{} struct(\"{}\", {size}, \"{kind}\", [", opening(&type_name(&of.name)), of.name)?;
        for member in properties(model, of)? {
            writeln!(out, "  [\"{}\", {}, {}],", member.name, member.offset, member.form.codec)?;
        }
        out += "]);\n";
    }
    out += "\n/** The parameters of each call that gives a status. A pointer is a `uint32`. */\n";
    out += "export const parameters = {\n";
    for function in model.header.functions.iter().filter(|function| function.declared.base == "wf_status") {
        let codec = |parameter: &Variable| match parameter.is_pointer {
            true => "uint32".to_owned(),
            false => form(model, parameter).codec,
        };
        let list =
            function.parameters.iter().map(|parameter| format!("{}: {}", parameter.name, codec(parameter)));
        writeln!(out, "  {}: {{ {} }},", function.declared.name, list.collect::<Vec<_>>().join(", "))?;
    }
    Ok(out + "};\n")
}

pub fn types(model: &Model) -> Result<String> {
    let mut out = String::from("import type { Owner } from \"./owner.js\";\n");
    for prefix in &model.families {
        write!(out, "\n/** A {prefix}*. */\nexport type {} =", family_name(prefix))?;
        for (name, constant) in model.choices(prefix) {
            write!(
                out,
                "\n{}  | \"{}\"",
                documentation(&constant.comment, "  "),
                name.to_lower_camel_case()
            )?;
        }
        out += ";\n";
    }
    for of in model.header.structs.iter().filter(|of| !model.header.is_handle(&of.name)) {
        writeln!(out, "\n{}export interface {} {{", documentation(&of.comment, ""), type_name(&of.name))?;
        let mark = if has_defaults(model, &of.name) { "?" } else { "" };
        for member in properties(model, of)? {
            writeln!(
                out,
                "{}  {}{mark}: {};",
                documentation(member.comment, "  "),
                member.name,
                member.form.shown
            )?;
        }
        out += "}\n";
    }
    let (mut exports, mut calls) = (String::new(), String::new());
    for function in &model.header.functions {
        let list = |shown: &dyn Fn(&Variable) -> String| {
            let shown =
                |parameter: &Variable| if parameter.is_pointer { "number".into() } else { shown(parameter) };
            let list = function
                .parameters
                .iter()
                .map(|parameter| format!("{}: {}", parameter.name, shown(parameter)));
            list.collect::<Vec<_>>().join(", ")
        };
        let is_wide =
            |parameter: &Variable| parameter.base == "uint64_t" || model.header.is_handle(&parameter.base);
        let raw = list(&|parameter| if is_wide(parameter) { "bigint" } else { "number" }.into());
        writeln!(exports, "  {}({raw}): number;", function.declared.name)?;
        if function.declared.base == "wf_status" {
            writeln!(
                calls,
                "  {}({}): void;",
                function.declared.name,
                list(&|parameter| form(model, parameter).shown)
            )?;
        }
    }
    out += "\n/** The calls of wayfield.h as WebAssembly exports them. A pointer is an address in `memory`. */\n";
    writeln!(out, "export interface Exports {{\n  memory: WebAssembly.Memory;\n{exports}}}")?;
    writeln!(out, "\n/** @internal Those calls with their arguments and status checked. */")?;
    writeln!(out, "export interface Calls {{\n{calls}}}")?;
    Ok(out)
}

fn documentation(comment: &str, indent: &str) -> String {
    match comment {
        "" => String::new(),
        _ => format!("{indent}/** {} */\n", comment.replace('\n', &format!("\n{indent} * "))),
    }
}
