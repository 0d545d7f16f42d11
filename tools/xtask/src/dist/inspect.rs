//! What a library's file says of itself: ELF, PE or Mach-O, shared or static.

use anyhow::{Result, bail};
use goblin::elf::{self, Elf};
use goblin::mach::load_command::CommandVariant;
use goblin::mach::{Mach, MachO, cputype};
use goblin::pe::{self, PE};
use goblin::{Object, archive::Archive};
use std::collections::BTreeSet;

/// The code for one CPU.
#[derive(Default)]
pub struct Slice {
    pub is_static: bool,
    /// As a target triple begins. It is `None` for another CPU, or for an archive of objects that are not read here.
    pub cpu: Option<&'static str>,
    /// The soname or the install name.
    pub name: Option<String>,
    pub exports: BTreeSet<String>,
    /// The shared libraries that it needs.
    pub imports: BTreeSet<String>,
    /// The oldest glibc, macOS, iOS or Windows that will load it.
    pub minimum: Option<[u32; 2]>,
    /// The least alignment of an ELF file's segments.
    pub page_bytes: Option<u64>,
}

/// One slice, or those of a universal file.
pub fn slices(bytes: &[u8]) -> Result<Vec<Slice>> {
    Ok(vec![match Object::parse(bytes)? {
        Object::Elf(file) => of_elf(&file),
        Object::PE(file) => of_pe(&file),
        Object::Mach(Mach::Binary(file)) => of_mach(&file)?,
        Object::Mach(Mach::Fat(file)) => {
            let each = file.arches()?.into_iter().map(|arch| slices(arch.slice(bytes)));
            return Ok(each.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect());
        }
        Object::Archive(file) => of_archive(&file, bytes)?,
        _ => bail!("it is not a library"),
    }])
}

fn of_elf(file: &Elf) -> Slice {
    let defined = file.dynsyms.iter().filter(|symbol| symbol.st_shndx != 0 && symbol.st_bind() != 0);
    let mut minimum = None;
    for library in file.verneed.iter().flat_map(|section| section.iter()) {
        let versions = library.iter().filter_map(|version| {
            let mut numbers = file.dynstrtab.get_at(version.vna_name)?.strip_prefix("GLIBC_")?.split('.');
            Some([numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?])
        });
        minimum = minimum.max(versions.max());
    }
    let loaded = file.program_headers.iter().filter(|segment| segment.p_type == elf::program_header::PT_LOAD);
    Slice {
        is_static: false,
        cpu: match file.header.e_machine {
            elf::header::EM_X86_64 => Some("x86_64"),
            elf::header::EM_386 => Some("i686"),
            elf::header::EM_AARCH64 => Some("aarch64"),
            elf::header::EM_ARM => Some("armv7"),
            _ => None,
        },
        name: file.soname.map(Into::into),
        exports: defined.filter_map(|symbol| Some(file.dynstrtab.get_at(symbol.st_name)?.into())).collect(),
        imports: file.libraries.iter().map(|&name| name.into()).collect(),
        minimum,
        page_bytes: loaded.map(|segment| segment.p_align).min(),
    }
}

fn of_pe(file: &PE) -> Slice {
    let windows = file.header.optional_header.map(|header| header.windows_fields);
    Slice {
        cpu: match file.header.coff_header.machine {
            pe::header::COFF_MACHINE_X86_64 => Some("x86_64"),
            pe::header::COFF_MACHINE_X86 => Some("i686"),
            pe::header::COFF_MACHINE_ARM64 => Some("aarch64"),
            _ => None,
        },
        exports: file.exports.iter().filter_map(|export| export.name.map(Into::into)).collect(),
        imports: file.libraries.iter().map(|name| name.to_lowercase()).collect(),
        minimum: windows.map(|of| [of.major_subsystem_version, of.minor_subsystem_version].map(u32::from)),
        ..Slice::default()
    }
}

fn of_mach(file: &MachO) -> Result<Slice> {
    let minimum = file.load_commands.iter().find_map(|load| match load.command {
        CommandVariant::BuildVersion(of) => Some(of.minos),
        CommandVariant::VersionMinMacosx(of) | CommandVariant::VersionMinIphoneos(of) => Some(of.version),
        _ => None,
    });
    Ok(Slice {
        cpu: match file.header.cputype {
            cputype::CPU_TYPE_X86_64 => Some("x86_64"),
            cputype::CPU_TYPE_ARM64 => Some("aarch64"),
            _ => None,
        },
        name: file.name.map(Into::into),
        exports: file.exports()?.iter().map(|export| c_name(&export.name)).collect(),
        // The first is the file itself.
        imports: file.libs.iter().skip(1).map(|&name| name.into()).collect(),
        minimum: minimum.map(|version| [version >> 16, version >> 8 & 0xff]),
        ..Slice::default()
    })
}

fn of_archive(file: &Archive, bytes: &[u8]) -> Result<Slice> {
    let mut whole = Slice { is_static: true, ..Slice::default() };
    for (_, member, symbols) in file.summarize() {
        whole.exports.extend(symbols.into_iter().map(c_name));
        let object = match Object::parse(&bytes[member.offset as usize..][..member.size()]) {
            Ok(Object::Elf(object)) => of_elf(&object),
            Ok(Object::Mach(Mach::Binary(object))) => of_mach(&object)?,
            _ => continue,
        };
        (whole.cpu, whole.minimum) = (object.cpu, whole.minimum.max(object.minimum));
    }
    Ok(whole)
}

/// Apple's systems and 32-bit Windows put an underscore before each name.
fn c_name(symbol: &str) -> String {
    symbol.strip_prefix('_').unwrap_or(symbol).into()
}
