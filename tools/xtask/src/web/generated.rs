//! Writes the two files of the web binding that follow from the header.

use super::header::{Header, Variable};
use super::model::{Model, family_name, is_sized, type_name};
use anyhow::Result;
use std::fmt::Write;

const NOTICE: &str = "// Made from wayfield.h by `cargo xtask web`; do not edit.\n";
const CODECS: &str = "amount, boolean, choice, flag, flagged, float32, float64, int16, int32, list, owner, parallel, \
                      struct, table, uint32, uint64, uint8";

/// The path and text of each file.
pub fn files(header: &str) -> Result<[(&'static str, String); 2]> {
    let header = Header::parse(header)?;
    let model = Model::new(&header);
    Ok([("bindings/web/wayfield/abi.js", abi(&model)?), ("bindings/web/wayfield/types.d.ts", types(&model)?)])
}

fn abi(model: &Model) -> Result<String> {
    let mut out = format!("{NOTICE}import {{ {CODECS} }} from \"./codecs.js\";\n");
    out += "/** @import { Codec } from \"./codecs.js\" */\n/** @import * as Types from \"./types.js\" */\n\n";
    for constant in &model.header.constants {
        let chosen = model.families.iter().any(|prefix| constant.name.starts_with(prefix));
        if !chosen && !constant.comment.contains(" flag:") {
            writeln!(out, "export const {} = {};", constant.name, constant.value)?;
        }
    }
    let opening = |name: &str| format!("\n/** @type {{Codec<Types.{name}>}} */\nexport const {name} =");
    for prefix in &model.families {
        let choices = model.choices(prefix).map(|(name, constant)| format!("{name}: {}", constant.value));
        let choices = choices.collect::<Vec<_>>().join(", ");
        writeln!(out, "{} choice({{ {choices} }});", opening(&family_name(prefix)))?;
    }
    for of in model.header.structs.iter().filter(|of| !model.header.is_handle(&of.name)) {
        let kind = match model.has_defaults(&of.name) {
            _ if is_sized(of) => "sized",
            true => "optional",
            false => "whole",
        };
        let size = model.header.layout(of)?.size;
        writeln!(out, "{} struct(\"{}\", {size}, \"{kind}\", [", opening(&type_name(&of.name)), of.name)?;
        for member in model.members(of)? {
            writeln!(out, "  [\"{}\", {}, {}],", member.name, member.offset, member.form.codec)?;
        }
        out += "]);\n";
    }
    out += "\n/** The parameters of each call that gives a status. A pointer is a `uint32`. */\n";
    out += "export const parameters = {\n";
    for function in model.header.functions.iter().filter(|function| function.declared.base == "wf_status") {
        let codec = |parameter: &Variable| match parameter.is_pointer {
            true => "uint32".to_owned(),
            false => model.form(parameter).codec,
        };
        let list =
            function.parameters.iter().map(|parameter| format!("{}: {}", parameter.name, codec(parameter)));
        writeln!(out, "  {}: {{ {} }},", function.declared.name, list.collect::<Vec<_>>().join(", "))?;
    }
    Ok(out + "};\n")
}

fn types(model: &Model) -> Result<String> {
    let mut out = format!("{NOTICE}import type {{ Owner }} from \"./owner.js\";\n");
    for prefix in &model.families {
        write!(out, "\n/** A {prefix}*. */\nexport type {} =", family_name(prefix))?;
        for (name, constant) in model.choices(prefix) {
            write!(out, "\n{}  | \"{name}\"", documentation(&constant.comment, "  "))?;
        }
        out += ";\n";
    }
    for of in model.header.structs.iter().filter(|of| !model.header.is_handle(&of.name)) {
        writeln!(out, "\n{}export interface {} {{", documentation(&of.comment, ""), type_name(&of.name))?;
        let mark = if model.has_defaults(&of.name) { "?" } else { "" };
        for member in model.members(of)? {
            writeln!(
                out,
                "{}  {}{mark}: {};",
                documentation(&member.comment, "  "),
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
                list(&|parameter| model.form(parameter).shown)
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
