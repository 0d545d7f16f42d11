//! Turns `include/wayfield.h` into Rust declarations and a table that describes them.

use std::{env, fs, path::Path};
use wayfield_header::{Function, Header, Struct, Variable};

const HEADER: &str = "../../include/wayfield.h";

/// A field or a parameter: its name, its Rust type, and the expression of its `Type`.
struct Declared(String, String, String);

fn base(c_type: &str) -> (String, String) {
    let rust = match c_type {
        "size_t" => return ("usize".into(), "Type::Size".into()),
        "float" => return ("f32".into(), "Type::Float".into()),
        "double" => return ("f64".into(), "Type::Double".into()),
        "char" => "u8".into(),
        "wf_status" => "i32".into(),
        _ if c_type.starts_with("wf_") => return (c_type.into(), format!("{c_type}::TYPE")),
        _ => c_type.strip_suffix("_t").expect("a known type").replace("uint", "u").replace("int", "i"),
    };
    let described = format!("Type::Integer(size_of::<{rust}>())");
    (rust, described)
}

fn declared(variable: &Variable) -> Declared {
    let (name, (rust, of)) = (variable.name.clone(), base(&variable.base));
    match (variable.array_length, variable.is_pointer, variable.is_const) {
        (Some(len), ..) => Declared(name, format!("[{rust}; {len}]"), format!("Type::Array(&{of}, {len})")),
        (_, true, true) => Declared(name, format!("*const {rust}"), format!("Type::Input(&{of})")),
        (_, true, false) => Declared(name, format!("*mut {rust}"), format!("Type::Output(&{of})")),
        _ => Declared(name, rust, of),
    }
}

fn each(items: &[Declared], write: impl Fn(usize, &Declared) -> String) -> String {
    items.iter().enumerate().map(|(place, item)| write(place, item) + ",").collect()
}

fn structure(header: &Header, of: &Struct) -> String {
    let (name, fields) = (&of.name, Vec::from_iter(of.fields.iter().map(declared)));
    let members = each(&fields, |_, Declared(field, rust, _)| format!("pub r#{field}: {rust}"));
    let table = each(&fields, |_, Declared(field, _, of)| {
        format!("Field {{ name: {field:?}, offset: std::mem::offset_of!(Self, r#{field}), of: {of} }}")
    });
    let described = match header.is_handle(name) {
        true => format!("Type::Handle({name:?})"),
        false => format!(
            "Type::Struct {{ size: size_of::<Self>(), align: align_of::<Self>(), fields: &[{table}] }}"
        ),
    };
    let zeroed = "unsafe { std::mem::zeroed() }";
    let default = match of.is_sized() {
        true => format!("Self {{ struct_size: size_of::<Self>() as u32, ..{zeroed} }}"),
        false => zeroed.into(),
    };
    format!(
        "#[repr(C)] #[derive(Clone, Copy, Debug, PartialEq)] pub struct {name} {{ {members} }}
        impl Default for {name} {{ fn default() -> Self {{ {default} }} }}
        impl {name} {{ pub const TYPE: Type = {described}; }}\n"
    )
}

/// The declaration of a function, and its row of the table if it returns a status.
fn function(of: &Function) -> (String, Option<String>) {
    let (Declared(name, result, _), doc) = (declared(&of.declared), of.declared.comment.replace('\n', " "));
    let parameters: Vec<_> = of.parameters.iter().map(declared).collect();
    let typed = each(&parameters, |_, Declared(name, rust, _)| format!("r#{name}: {rust}"));
    let table = each(&parameters, |place, Declared(name, _, of)| {
        format!("Field {{ name: {name:?}, offset: {place} * WORD, of: {of} }}")
    });
    let read = each(&parameters, |place, _| {
        format!("_words.add({place} * WORD).cast::<{}>().read()", parameters[place].1)
    });
    let row = format!(
        "Export {{ name: {name:?}, doc: {doc:?}, parameters: &[{table}], run: |_words| unsafe {{ {name}({read}) }} }},\n"
    );
    (
        format!("unsafe extern \"C\" {{ pub fn {name}({typed}) -> {result}; }}\n"),
        (of.declared.base == "wf_status").then_some(row),
    )
}

fn main() {
    println!("cargo::rerun-if-changed={HEADER}");
    let header = Header::parse(&fs::read_to_string(HEADER).expect("the header")).expect("a known form");
    // A callback cannot be made up, so tests/calls/allocator.rs tries the one call that takes any.
    let header = header.without_callbacks();
    let (mut code, mut rows) = (String::new(), String::new());
    for constant in &header.constants {
        let rust = if constant.is_status() { "i32" } else { "u32" };
        code += &format!("pub const {}: {rust} = {};\n", constant.name, constant.value);
    }
    code.extend(header.structs.iter().map(|of| structure(&header, of)));
    for (declaration, row) in header.functions.iter().map(function) {
        code += &declaration;
        rows.extend(row);
    }
    code += &format!("pub static EXPORTS: &[Export] = &[{rows}];");
    let folder = env::var("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&folder).join("header.rs"), code).expect("a writable folder");
}
