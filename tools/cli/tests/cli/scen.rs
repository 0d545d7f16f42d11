//! `scen`.

use crate::convert::as_saved_elsewhere;
use crate::desk::{Desk, assert_has, cost};
use serde_json::json;

const MAP: &str = "type octile\nheight 2\nwidth 5\nmap\n.@.@.\n...@.\n";
pub const SCENARIO: &str =
    "version 1\n0 old/m.map 5 2 0 0 2 0 4.00\n0 old/m.map 5 2 1 1 1 1 0\n1 old/m.map 5 2 0 0 4 0 -1\n";
pub const DYNAMIC: &str = "version 2\nheight 2\nwidth 3\ncost 1 octile\npatch d.patch\ncommands\n\
    Q 0 0 0 2 0 2\nP 0 0 1 0\nQ 0 0 0 2 0 4\nP 0 0 1 1\nQ 0 0 0 2 0 -1\nP 0 1 1 0\nQ 0 0 0 2 1 2.41421\n";
pub const PATCHES: &str =
    "type patch\npatches 2\npatch 0\nheight 1\nwidth 1\nmap\n@\npatch 1\nheight 2\nwidth 1\nmap\n.\n.\n";

pub fn desk() -> Desk {
    let desk = Desk::with("m.map", MAP);
    desk.write("s.scen", SCENARIO);
    desk.write("d.scen", DYNAMIC);
    desk.write("d.patch", PATCHES);
    desk
}

#[test]
fn scenarios_replay_however_they_were_saved() {
    for (name, text, scenario, counts) in [
        ("s.scen", SCENARIO, "s", [3, 0, 1]),
        ("d.scen", DYNAMIC, "d", [4, 3, 1]),
        ("d.patch", PATCHES, "d", [4, 3, 1]),
    ] {
        let desk = desk();
        let upper =
            text.replace("version", "VERSION").replace("height", "Height").replace("patch 0", "PATCH 0");
        for bytes in as_saved_elsewhere(text).into_iter().chain([upper.into()]) {
            desk.write(name, bytes);
            let report = desk.json(&format!("scen {scenario}.scen --mode optimal"), 0);
            assert_eq!(
                ["query_count", "edit_count", "unreachable_count"].map(|key| report[key].clone()),
                counts
            );
        }
    }
}

#[test]
fn excess_and_wrong_answers_are_reported() {
    let desk = desk();
    desk.write("s.scen", SCENARIO.replace("4.00", "3.2"));
    assert_eq!(desk.json("scen s.scen", 0)["excess_percent"]["max"], 25.0);
    let wrong = desk.json("scen s.scen --mode optimal", 3);
    assert_eq!(wrong["mismatches"], json!([{"line": 2, "expected": 3.2, "found": 4.0}]));
    desk.write("s.scen", SCENARIO.replace("-1", "6"));
    assert_has(&desk.ends("scen s.scen", 3).out, "line 4: expected 6, found no path");
    assert_eq!(
        desk.json("scen s.scen --queries 1 --algorithm astar --work-limit 1", 4)["over_limit_count"],
        1
    );
}

#[test]
fn a_fault_in_a_scenario_names_its_line() {
    for (name, text, old, new, message) in [
        ("s.scen", SCENARIO, " 4.00", "", "s.scen:2: expected 9 fields, but found 8"),
        ("s.scen", SCENARIO, "4.00", "4,00", "s.scen:2: expected a cost, but found `4,00`"),
        ("s.scen", SCENARIO, "5 2", "2 5", "s.scen:2: this is for a map of 2x5"),
        ("s.scen", SCENARIO, "m.map", "n.map", "s.scen:2: cannot find the map old/n.map"),
        ("s.scen", SCENARIO, "4 0 -1", "9 0 -1", "s.scen:4: "),
        ("d.scen", DYNAMIC, "P 0 1", "P 0 2", "d.scen:12: there is no patch 2"),
        ("d.scen", DYNAMIC, "P 0 1 1 0", "P 0 1 1 1", "d.scen:12: "),
        ("d.patch", PATCHES, ".\n.\n", ".\nx\n", "d.patch:13: 'x'"),
        ("d.patch", PATCHES, "patches 2", "patches 3", "d.patch:2: this promises 3 patches"),
    ] {
        let desk = desk();
        desk.write(name, text.replace(old, new));
        desk.refuses(&format!("scen {}.scen", &name[..1]), message);
    }
}

#[test]
fn public_scenarios_get_their_published_lengths() {
    for (folder, file, flags) in
        [("movingai/dao", "arena.map.scen", ""), ("dynamic", "dao_arena2.scen", " --queries 150")]
    {
        let Some((desk, _)) = Desk::with_public(&format!("{folder}/{file}")) else { return };
        let report = desk.json(&format!("scen {file} --mode optimal{flags}"), 0);
        assert!(report["query_count"].as_u64() > Some(100) && cost(&report["excess_percent"]["max"]) == 0.0);
    }
}
