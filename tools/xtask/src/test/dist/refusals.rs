//! Libraries that players could not load are refused, and the message names each fault.

use crate::dist::binaries::SYSTEM_LIBRARIES;
use crate::dist::fit_binaries_in;
use crate::library::{COMMITTED_HEADER, c_compiler, read_header};
use crate::process::capture;
use crate::test::tally::Tally;
use anyhow::{Result, ensure};
use std::env::consts::ARCH;
use std::fs;

/// It calls a function that came with glibc 2.25.
const NEW_CALL: &str = "int getentropy(void *, unsigned long); void wf_version(void) { getentropy(0, 0); }";
const ANDROID: &str = "-nostdlib -Wl,-soname,libwayfield.so";
const LINUX: &str = "-Wl,-soname,libwayfield.so.0";

/// A target without its CPU, what stands for `wf_version`, the linker's options, and the fault if there is one.
#[rustfmt::skip]
const CASES: [(&str, &str, [&str; 2], Option<&str>); 8] = [
    ("linux-android", "int wf_version;", [ANDROID, "-Wl,-z,max-page-size=16384"], None),
    ("linux-android", "int wf_version;", [ANDROID, "-Wl,-z,max-page-size=4096"], Some("16 KB")),
    ("unknown-linux-gnu", "int wf_version;", [LINUX, ""], None),
    ("unknown-linux-gnu", NEW_CALL, [LINUX, ""], Some("it needs glibc 2.25, and not 2.17")),
    ("unknown-linux-gnu", "", [LINUX, ""], Some("it lacks wf_version")),
    ("unknown-linux-gnu", "int wf_version, inner;", [LINUX, ""], Some("it also exports inner")),
    ("unknown-linux-gnu", "int wf_version;", [LINUX, "-Wl,--no-as-needed -lresolv"], Some("it needs libresolv.so.2")),
    ("unknown-linux-gnu", "int wf_version;", ["", ""], Some("does not call itself libwayfield.so.0")),
];

pub fn run(tally: &mut Tally) {
    for (system, code, options, fault) in CASES {
        let name = format!("dist: a library for {system}: {}", fault.unwrap_or("no fault"));
        tally.record(&name, judged(&format!("{ARCH}-{system}"), code, &options.join(" "), fault));
    }
    let fault = format!("it is for {ARCH}");
    let outcome = judged("armv7-unknown-linux-gnueabihf", "int wf_version;", LINUX, Some(&fault));
    tally.record("dist: a library for another CPU", outcome);
}

fn judged(target: &str, code: &str, options: &str, fault: Option<&str>) -> Result<()> {
    let (scratch, header) = (tempfile::tempdir()?, read_header(COMMITTED_HEADER)?);
    let (folder, source) = (scratch.path().join(target), scratch.path().join("library.c"));
    let others = header.calls().filter(|call| *call != "wf_version").map(|call| format!("int {call};\n"));
    fs::write(&source, others.collect::<String>() + code)?;
    fs::create_dir(&folder)?;
    fs::write(folder.join(SYSTEM_LIBRARIES), "")?;
    let mut link = c_compiler().command();
    link.args(["-shared", "-fPIC"]).arg(source).args(options.split_whitespace());
    capture(link.arg("-o").arg(folder.join("libwayfield.so")))?;
    match (fit_binaries_in(scratch.path()).map_err(|error| format!("{error:#}")), fault) {
        (Ok(_), fault) => ensure!(fault.is_none(), "it was accepted"),
        (Err(message), fault) => {
            ensure!(
                fault.is_some_and(|fault| message.contains(fault)) && message.contains(target),
                "{message}"
            );
        }
    }
    Ok(())
}
