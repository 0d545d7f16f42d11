//! `path`, `field` and `inspect`, against the independent model and small maps with known answers.

use crate::desk::{Desk, assert_has, cells, cost};
use serde_json::json;
use wayfield::Cell;
use wayfield_scenes::{Features, Rng, World, same_cost};

const GAP: &str = "..#..\n.....\n..#..\n..#..\n.....\n.....\n";

/// Random worlds as `w.wfmap`, each with the flags and number of a profile, and two open cells.
fn for_random_worlds(count: u64, check: impl Fn(&Desk, &World, u32, [Cell; 2])) {
    let mut checked = 0;
    for seed in 0..count {
        let rng = &mut Rng::with_seed(seed);
        let (features, profile) = (Features::any(rng), rng.u32(..2));
        let world = World::random(rng, 18, features);
        if let [Some(start), Some(goal)] = [(); 2].map(|()| world.random_open_cell(rng, profile)) {
            println!("seed {seed}");
            check(&Desk::with("w.wfmap", world.map.save().unwrap()), &world, profile, [start, goal]);
            checked += 1;
        }
    }
    assert!(checked > count / 2);
}

#[test]
fn each_search_keeps_its_promise() {
    let searches = [
        ("--mode fast --smooth", f64::INFINITY),
        ("--mode optimal --visited", 1.0),
        ("--algorithm breadth-first", f64::INFINITY),
        ("--algorithm depth-first", f64::INFINITY),
        ("--algorithm dijkstra", 1.0),
        ("--algorithm astar --heuristic manhattan", 1.0),
        ("--algorithm weighted-astar --weight 1.25", 1.25),
        ("--algorithm bidirectional", 1.0),
    ];
    for_random_worlds(24, |desk, world, profile, [start, goal]| {
        let least = world.graph(profile).costs(&[(world.index(start), 0.0)])[world.index(goal)];
        let trip = format!("--profile {profile} --from {},{} --to {},{}", start.x, start.y, goal.x, goal.y);
        for (flags, bound) in searches {
            let answer =
                desk.json(&format!("path w.wfmap {trip} {flags}"), if least.is_finite() { 0 } else { 3 });
            let (found, way) = (cost(&answer["cost"]), cells(&answer["cells"]));
            assert!(same_cost(found, least) || (least < found && found <= least * bound), "{flags}");
            if least.is_finite() {
                assert_eq!((way[0], way[way.len() - 1]), (start, goal));
                assert!(same_cost(world.path_cost(profile, &way).unwrap(), found), "{flags}");
            }
        }
    });
}

#[test]
fn a_field_has_the_costs_of_dijkstras_search() {
    for_random_worlds(24, |desk, world, profile, [_, goal]| {
        let least = world.graph(profile).reversed().costs(&[(world.index(goal), 0.0)]);
        let field = desk.json(&format!("field w.wfmap --profile {profile} --to {},{}", goal.x, goal.y), 0);
        for cell in world.bounds.cells() {
            let at = |key: &str| {
                &field[key][(cell.y - world.bounds.y) as usize][(cell.x - world.bounds.x) as usize]
            };
            let wanted = least[world.index(cell)];
            assert!(same_cost(cost(at("costs")), wanted), "{cell}");
            if wanted.is_finite() && cell != goal {
                let next = cells(&json!([at("next")]))[0];
                assert!(same_cost(
                    world.path_cost(profile, &[cell, next]).unwrap() + least[world.index(next)],
                    wanted
                ));
            }
        }
    });
}

#[test]
fn every_kind_of_world_is_drawn() {
    for_random_worlds(12, |desk, _, profile, [start, goal]| {
        let trip = format!("--from {},{} --to {},{}", start.x, start.y, goal.x, goal.y);
        for command in [format!("path {trip} --smooth --visited"), format!("field {trip}"), "inspect".into()]
        {
            let ran = desk.run(&format!("{command} w.wfmap --profile {profile} --png p.png --scale 4"));
            assert!(matches!(ran.code, Some(0 | 3)), "{}", ran.err);
            assert!(desk.picture("p.png").width > 300);
            std::fs::remove_file(desk.path("p.png")).unwrap();
        }
    });
}

#[test]
fn a_picture_has_each_thing_in_its_cell() {
    let desk = Desk::with("m.txt", ".....\n.#...\n.....\n");
    desk.ok("path m.txt --from 0,2 --to 4,0 --png p.png --scale 40");
    // The map's corner is at (16, 36), and the key is below it.
    let mut picture = desk.picture("p.png");
    picture.pixels.truncate(picture.width * (36 + 3 * 40));
    let (wall, start, goal) = ([0x26, 0x2d, 0x3d, 255], [0x16, 0xb6, 0x7a, 255], [0xf0, 0x45, 0x2d, 255]);
    for (colour, wanted) in [(wall, [1.5, 1.5]), (start, [0.5, 2.5]), (goal, [4.5, 0.5])] {
        let [x, y] = picture.middle_of(colour);
        assert!(((x - 16.0) / 40.0 - wanted[0]).hypot((y - 36.0) / 40.0 - wanted[1]) < 0.05, "{colour:?}");
    }
}

#[test]
fn visited_cells_are_listed_and_a_work_limit_claims_nothing() {
    let (desk, trip) = (Desk::with("m.txt", "........\n"), "path m.txt --from 3,0 --to 7,0 --visited");
    assert_has(&desk.ok(&format!("{trip} --algorithm dijkstra")).out, "\n+++S***G\n");
    assert_has(&desk.ok(&format!("{trip} --algorithm astar")).out, "\n...S***G\n");
    assert_eq!(desk.json(&format!("{trip} --algorithm iterative-deepening"), 0)["cost"], 4.0);
    let stopped = desk.json(&format!("{trip} --algorithm astar --work-limit 2"), 4);
    assert_eq!((&stopped["outcome"], &stopped["visited"]), (&json!("over_limit"), &json!([[3, 0], [4, 0]])));
    desk.refuses(&format!("{trip} --mode fast"), "visits no cells");
    desk.refuses(&format!("{trip} --algorithm dijkstra --weight 2"), "--weight is for weighted-astar");
    desk.refuses(&format!("{trip} --algorithm weighted-astar --weight 0.5"), "weight");
}

#[test]
fn the_heuristic_changes_the_work() {
    let desk = Desk::with("m.txt", "............\n".repeat(12));
    let [octile, chebyshev] = ["octile", "chebyshev"].map(|name| {
        desk.json(&format!("path m.txt --from 0,0 --to 11,11 --algorithm astar --heuristic {name}"), 0)["expanded"].as_u64()
    });
    assert!(octile < chebyshev);
}

#[test]
fn flags_describe_the_mover_and_the_ends() {
    let (desk, trip) = (Desk::with("m.txt", GAP), "path m.txt --from 0,0 --to 3,0 --diagonals never");
    assert_eq!(desk.json(trip, 0)["cost"], 5.0);
    assert_eq!(desk.json(&format!("{trip} --body-size 2"), 0)["cost"], 11.0);
    assert_eq!(desk.json(&format!("{trip} --body-size 3"), 3)["outcome"], "start_blocked");
    assert_eq!(desk.json(&format!("{trip} --terrain-cost 0=1.5"), 0)["cost"], 3.5);
    for (price, cost) in [("1", 3.0), ("1.5", 3.5)] {
        assert_eq!(
            desk.json(&format!("path m.txt --from 0,4 --to 3,5 --diagonal-cost {price}"), 0)["cost"],
            cost
        );
    }
    let partial = desk.json("path m.txt --from 0,0 --to 2,0 --partial", 3);
    assert_eq!((&partial["outcome"], &partial["cells"]), (&json!("partial"), &json!([[0, 0], [1, 0]])));
    let placed =
        desk.json("path m.txt --origin -2,-2 --cell-size 10 --world --from -15,25 --to 21,39 --smooth", 0);
    assert_eq!((&placed["from"], &placed["to"]), (&json!([-2, 2]), &json!([2, 3])));
    assert_eq!(placed["smooth"]["points"], json!([[-15.0, 25.0], [25.0, 35.0]]));
    desk.refuses(
        "path m.txt --from 0,0 --to 5,0",
        "--to 5,0 is outside the map, whose cells run from 0,0 to 4,5",
    );
    desk.refuses("path m.txt --from 0.5,0 --to 1,0", "add --world");
    desk.ends("path m.txt --from 0 --to 1,0", 2);
}

#[test]
fn a_field_prints_arrows_to_the_nearest_goal() {
    let desk = Desk::with("m.txt", "......#.\n");
    assert_has(&desk.ok("field m.txt --to 0,0 --to 5,0").out, "\nG←←→→G#.\n");
    assert_eq!(desk.json("field m.txt --to 0,0 --ceiling 2", 0)["reached"], 3);
    let routes = &desk.json("field m.txt --to 0,0 --from 1,0 --from 7,0", 3)["routes"];
    assert_eq!((&routes[0]["cells"], cost(&routes[1]["cost"])), (&json!([[1, 0], [0, 0]]), f64::INFINITY));
}

#[test]
fn inspection_finds_islands_doors_and_room() {
    let wall = "........#........#.\n".repeat(4);
    let desk = Desk::with("m.txt", format!("{wall}.................##\n{}", wall.replace("#.\n", "##\n")));
    let report = desk.json("inspect m.txt --max-body-size 2", 0);
    let regions =
        report["regions"].as_array().unwrap().iter().map(|it| json!([it["cell_count"], it["sealed"]]));
    assert_eq!(regions.collect::<Vec<_>>(), [json!([145, false]), json!([4, true])]);
    assert_eq!(report["choke_points"], json!([{"cell": [8, 4], "ends": [[8, 4], [8, 4]], "width": 1.0}]));
    let fit = json!({"body_size": 2, "cell_count": 112, "region_count": 2, "largest_region": 56});
    assert_eq!((&report["body_sizes"][1], &report["sector_count"]), (&fit, &json!(2)));
    assert!(cells(&report["portals"]).iter().any(|portal| portal.x == 16));
    assert!(report["memory"]["total"].as_u64() > report["memory"]["fast_indexes"].as_u64());
    assert_has(&desk.ok("inspect m.txt").out, "\n........#........#a\n");
    assert_has(&desk.ok("inspect m.txt --view body-sizes").out, "\n44444444144444444##\n");
}
