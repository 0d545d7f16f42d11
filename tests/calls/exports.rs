//! Every export, with one argument at a time spoiled in a call that otherwise succeeds.

use crate::TURN;
use std::sync::LazyLock;
use wayfield_calls::c::*;
use wayfield_calls::{Call, Caller, Dice, Export, Role, last_error, ok};

/// The same call on the same new objects for each seed. One caller must be dropped before the next is made.
fn staged(export: &'static Export, seed: u64) -> (Caller, Call) {
    let mut caller = Caller::new(Dice::seeded(seed));
    if matches!(export.name, "wf_map_commit_group" | "wf_map_cancel_group") {
        let map = wf_map { id: caller.handle("wf_map") };
        ok!(wf_map_begin_group(map));
    }
    let call = caller.prepare(export);
    (caller, call)
}

/// Each export, with a seed for which it succeeds and none of its parameters is an empty array.
static GOOD_CALLS: LazyLock<Vec<(&Export, u64)>> = LazyLock::new(|| {
    let with_seed = |export: &'static Export| {
        let mut cause = String::new();
        let succeeds = |&seed: &u64| {
            let (_caller, mut call) = staged(export, seed);
            let is_good = call.is_full() && call.run() == WF_OK;
            cause = format!("{}: {}", call.text, last_error());
            is_good
        };
        let seed = (0..2000).find(succeeds);
        (export, seed.unwrap_or_else(|| panic!("tools/calls needs to learn good arguments for {cause}")))
    };
    EXPORTS.iter().map(with_seed).collect()
});

#[test]
fn null_stale_forged_and_wrong_kind_handles_and_null_pointers_are_refused() {
    let _turn = TURN.lock();
    let (mut refusals, mut faults) = (0, Vec::new());
    for &(export, seed) in &*GOOD_CALLS {
        let mut earlier = staged(export, seed).1;
        let (mut caller, mut call) = staged(export, seed);
        for site in call.sites.clone() {
            let mut spoiled = Vec::new();
            if site.is_field && matches!(site.name, "path" | "field") {
                // An order reads only the handle that its kind uses. The sequences spoil these.
            } else if let Role::Handle(kind) = site.role {
                let other = caller.handle(if kind == "wf_path" { "wf_crowd" } else { "wf_path" });
                let bad = [earlier.handle(site), call.handle(site) ^ 1 << 50, u64::MAX, other];
                spoiled.extend(bad.map(|handle| (handle, WF_ERROR_INVALID_HANDLE)));
                if !site.is_field && !export.allows_null(site.name) {
                    spoiled.push((0, WF_ERROR_INVALID_HANDLE));
                }
            } else if site.role == Role::Pointer && !site.is_field && !export.allows_null(site.name) {
                spoiled.push((0, WF_ERROR_NULL_POINTER));
            }
            for (value, expected) in spoiled {
                let (before, status) = (caller.map_state(), call.run_with(site, value));
                if status != expected || caller.map_state() != before {
                    faults.push(format!("{} gave {status} for `{}` = {value:#x}", call.text, site.name));
                }
                refusals += 1;
            }
        }
        if call.run() != WF_OK {
            faults.push(format!("{} no longer works: {}", call.text, last_error()));
        }
    }
    println!("{} exports, {refusals} refusals", EXPORTS.len());
    assert!(faults.is_empty() && refusals > 1000, "{faults:#?}");
}

#[test]
fn a_handle_or_pointer_that_may_be_null_is_taken_or_refused_cleanly() {
    let _turn = TURN.lock();
    for &(export, seed) in &*GOOD_CALLS {
        let sites = staged(export, seed).1.sites;
        for site in sites.into_iter().filter(|site| site.is_field || export.allows_null(site.name)) {
            let (_caller, mut call) = staged(export, seed);
            let status = call.run_with(site, 0);
            let allowed = [WF_OK, WF_ERROR_NULL_POINTER, WF_ERROR_INVALID_HANDLE, WF_ERROR_INVALID_ARGUMENT];
            let allowed = if export.name.ends_with("_destroy") { &allowed[..1] } else { &allowed };
            assert!(allowed.contains(&status), "{} gave {status} without `{}`", call.text, site.name);
        }
    }
}

#[test]
fn a_shorter_struct_acts_as_one_that_ends_in_zeros_or_is_refused_for_its_size() {
    let _turn = TURN.lock();
    let (mut sizes, mut refusals) = (0, 0);
    for &(export, seed) in &*GOOD_CALLS {
        let sites = staged(export, seed).1.sites;
        // A batch's infos take their size from the stride.
        for site in sites.into_iter().filter(|site| site.name != "infos") {
            let Role::Growable { size, align } = site.role else { continue };
            // Only a profile's table of costs goes past 160 bytes.
            for short in (align..size).step_by(align).filter(|&short| short < 160 || size - short < 16) {
                let [older, zeroed] = [true, false].map(|is_older| {
                    let (caller, mut call) = staged(export, seed);
                    let (before, ran) = (caller.map_state(), call.run_cut(site, short, is_older));
                    let is_refused =
                        ran.0 == WF_ERROR_INVALID_ARGUMENT && last_error().contains("struct_size");
                    assert!(!is_refused || caller.map_state() == before);
                    (ran, caller.map_state(), is_refused)
                });
                // That is the size of a pointer, which no released struct is as short as.
                assert!(older.2 || short > 8, "{} took {short} bytes of `{}`", export.name, site.name);
                refusals += usize::from(older.2);
                assert!(older.2 || older == zeroed, "{} with {short} bytes of `{}`", export.name, site.name);
                assert_ne!(older.0.0, WF_ERROR_INTERNAL, "{}", last_error());
                sizes += 1;
            }
        }
    }
    println!("{sizes} shorter structs, {refusals} refused");
    assert!(refusals > 300 && sizes - refusals > 20);
}

#[test]
fn every_call_fits_the_stack_of_a_job_thread() {
    let _turn = TURN.lock();
    for (export, seed) in
        GOOD_CALLS.iter().flat_map(|&(export, seed)| (0..4).map(move |more| (export, seed + more)))
    {
        let thread = std::thread::Builder::new().name(export.name.into()).stack_size(48 << 10);
        let status = thread
            .spawn(move || {
                let (_caller, mut call) = staged(export, seed);
                call.run()
            })
            .unwrap()
            .join()
            .unwrap();
        assert_ne!(status, WF_ERROR_INTERNAL);
    }
}
