//! Whether a library will load on players' machines: its CPU, its exports, what it imports, and its minimum system.

use super::inspect::{Slice, slices};
use crate::glibc;
use crate::library::{COMMITTED_HEADER, read_header};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

const ANDROID_PAGE_BYTES: u64 = 16384;

/// What every installation of a system has.
struct System {
    name: &'static str,
    /// The beginnings of the names of its libraries.
    libraries: &'static [&'static str],
    /// The oldest version that must be served, where a file tells.
    oldest: Option<[u32; 2]>,
    /// What the loader must know the library by.
    loaded_as: Option<&'static str>,
}

#[rustfmt::skip]
fn system_of(target: &str, cpu: &str) -> Option<System> {
    let system = |name, libraries, oldest, loaded_as| Some(System { name, libraries, oldest, loaded_as });
    let apple = |name, oldest| {
        system(name, &["/usr/lib/", "/System/Library/"][..], Some(oldest), Some("@rpath/libwayfield.dylib"))
    };
    match target {
        _ if glibc::is_used_by(target) => {
            let libraries = &["libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0", "librt.so.1", "libutil.so.1",
                "libgcc_s.so.1", "ld-linux"];
            system("glibc", libraries, Some(glibc::OLDEST), Some("libwayfield.so.0"))
        }
        _ if target.contains("-android") => {
            system("Android", &["libc.so", "libm.so", "libdl.so", "liblog.so"], None, Some("libwayfield.so"))
        }
        _ if target.contains("-windows") => {
            let libraries = &["api-ms-win-", "advapi32.", "bcrypt.", "bcryptprimitives.", "dbghelp.", "kernel32.",
                "msvcrt.", "ntdll.", "ucrtbase.", "userenv.", "ws2_32."];
            system("Windows", libraries, Some([10, 0]), None)
        }
        _ if target.ends_with("-darwin") => apple("macOS", if cpu == "x86_64" { [10, 12] } else { [11, 0] }),
        "aarch64-apple-ios" => apple("iOS", [10, 0]),
        _ => None,
    }
}

/// Checks a library or a Godot extension for a target, and names all its faults.
pub fn check(target: &str, file: &Path) -> Result<()> {
    let judge = || {
        let slices = slices(&fs::read(file)?)?;
        let is_extension = file.file_name().is_some_and(|name| name.to_string_lossy().contains("godot"));
        let mut faults = Vec::from_iter(wrong_cpus(target, &slices));
        for slice in &slices {
            faults.extend(wrong_exports(slice, is_extension)?);
            faults.extend(wrong_needs(target, slice, is_extension));
        }
        ensure!(faults.is_empty(), "{}", faults.join("; "));
        Ok(())
    };
    judge().with_context(|| format!("{} cannot be shipped for {target}", file.display()))
}

fn wrong_cpus(target: &str, slices: &[Slice]) -> Option<String> {
    let wanted = match target.split('-').next()? {
        "universal" => BTreeSet::from(["aarch64", "x86_64"]),
        cpu => BTreeSet::from([cpu]),
    };
    let found: BTreeSet<&str> = slices.iter().filter_map(|slice| slice.cpu).collect();
    (!found.is_empty() && found != wanted).then(|| format!("it is for {}", listed(found)))
}

fn wrong_exports(slice: &Slice, is_extension: bool) -> Result<Vec<String>> {
    let header = read_header(COMMITTED_HEADER)?;
    let wanted: BTreeSet<&str> =
        if is_extension { ["wayfield_init"].into() } else { header.calls().collect() };
    let found: BTreeSet<&str> = slice.exports.iter().map(String::as_str).collect();
    let mut faults = Vec::new();
    if !wanted.is_subset(&found) {
        faults.push(format!("it lacks {}", listed(&wanted - &found)));
    }
    if !is_extension && !slice.is_static && !found.is_subset(&wanted) {
        faults.push(format!("it also exports {}", listed(&found - &wanted)));
    }
    Ok(faults)
}

fn wrong_needs(target: &str, slice: &Slice, is_extension: bool) -> Vec<String> {
    let Some(system) = system_of(target, slice.cpu.unwrap_or_default()) else { return Vec::new() };
    let is_foreign = |name: &&String| !system.libraries.iter().any(|known| name.starts_with(known));
    let foreign = slice.imports.iter().filter(is_foreign);
    let mut faults = Vec::from_iter(foreign.map(|name| format!("it needs {name}, which players may lack")));
    if let Some((needed @ [major, minor], oldest)) = slice.minimum.zip(system.oldest)
        && needed > oldest
    {
        faults.push(format!("it needs {} {major}.{minor}, and not {}.{}", system.name, oldest[0], oldest[1]));
    }
    if let Some(name) = system.loaded_as.filter(|_| !slice.is_static && !is_extension)
        && slice.name.as_deref() != Some(name)
    {
        faults.push(format!("it does not call itself {name}"));
    }
    if system.name == "Android" && !slice.is_static && slice.page_bytes < Some(ANDROID_PAGE_BYTES) {
        faults.push(format!("it is not aligned for 16 KB pages (-Wl,-z,max-page-size={ANDROID_PAGE_BYTES})"));
    }
    faults
}

/// The first few of some names.
fn listed(names: BTreeSet<&str>) -> String {
    let first = Vec::from_iter(names.iter().copied().take(5)).join(", ");
    if names.len() > 5 { format!("{first} and {} more", names.len() - 5) } else { first }
}
