//! Joining macOS libraries for two CPUs into one file, as `lipo` does, on any system.

use super::binaries::Binaries;
use anyhow::Result;
use goblin::mach::cputype::{CPU_SUBTYPE_ARM64_ALL, CPU_SUBTYPE_X86_64_ALL, CPU_TYPE_ARM64, CPU_TYPE_X86_64};
use goblin::mach::fat::FAT_MAGIC;
use std::fs;
use std::path::Path;

pub const TARGET: &str = "universal-apple-darwin";
pub const PARTS: [&str; 2] = ["x86_64-apple-darwin", "aarch64-apple-darwin"];
/// The type and subtype of each part.
const CPUS: [[u32; 2]; 2] =
    [[CPU_TYPE_X86_64, CPU_SUBTYPE_X86_64_ALL], [CPU_TYPE_ARM64, CPU_SUBTYPE_ARM64_ALL]];
/// A slice is mapped where it lies, so it starts at a page of 16 KB.
const PAGE_BITS: u32 = 14;

/// Joins the libraries that both parts have, into a subfolder of `out`. It gives `None` unless both are there.
pub fn join_all(gathered: &[Binaries], out: &Path) -> Result<Option<Binaries>> {
    let find = |target| gathered.iter().find(|binaries| binaries.target == target);
    let [Some(intel), Some(arm)] = PARTS.map(find) else { return Ok(None) };
    let (folder, mut files) = (out.join(TARGET), Vec::new());
    fs::create_dir_all(&folder)?;
    for name in ["libwayfield.dylib", "libwayfield.a", "libwayfield_godot.dylib"] {
        if let [Some(one), Some(other)] = [intel, arm].map(|part| part.named(&[name])) {
            fs::write(folder.join(name), join([fs::read(one)?, fs::read(other)?])?)?;
            files.push(folder.join(name));
        }
    }
    Ok(Some(Binaries { target: TARGET.into(), files, system_libraries: arm.system_libraries.clone() }))
}

fn join(slices: [Vec<u8>; 2]) -> Result<Vec<u8>> {
    let (mut header, mut file) = (vec![FAT_MAGIC, 2], vec![0; 1 << PAGE_BITS]);
    for (slice, [cpu, subtype]) in slices.iter().zip(CPUS) {
        file.resize(file.len().next_multiple_of(1 << PAGE_BITS), 0);
        header.extend([cpu, subtype, file.len().try_into()?, slice.len().try_into()?, PAGE_BITS]);
        file.extend(slice);
    }
    let header = Vec::from_iter(header.into_iter().flat_map(u32::to_be_bytes));
    file[..header.len()].copy_from_slice(&header);
    Ok(file)
}
