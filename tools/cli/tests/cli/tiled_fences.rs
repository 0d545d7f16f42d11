//! Lines and thin shapes along the edges of cells.

use crate::desk::{Desk, assert_has, costs};
use crate::tiled_files::{layer, map};
use wayfield::{Cell, Edge, Map};
use wayfield_scenes::Rng;

fn collisions(objects: &str) -> String {
    format!(r#"<objectgroup name="Collisions">{objects}</objectgroup>"#)
}

fn line(points: &str) -> String {
    format!(r#"<object><polyline points="{points}"/></object>"#)
}

/// Of square cells, as `x,y>` on the right of a cell and `x,yv` under it.
fn thin_walls(map: &Map) -> String {
    let sides = map.bounds().cells().flat_map(|at| [(at, 1, 0, '>'), (at, 0, 1, 'v')]);
    let walls =
        sides.filter(|&(at, x, y, _)| matches!(map.edge(at, Cell::new(at.x + x, at.y + y)), Ok(Edge::Wall)));
    walls.map(|(at, .., side)| format!("{},{}{side}", at.x, at.y)).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_fence_becomes_thin_walls_and_leaves_its_cells_open() {
    for (object, wanted) in [
        (line("16,16 48,16"), "1,0v 2,0v"),
        (line("48,16 16,16"), "1,0v 2,0v"),
        (line("15.3,17.5 31,14.2 49,16.8"), "1,0v 2,0v"),
        (line("16,0 16,16 32,16"), "0,0> 1,0v"),
        (line("0,0 64,0 64,32"), ""),
        (r#"<object x="16" y="16" width="32"/>"#.into(), "1,0v 2,0v"),
        (r#"<object x="16" y="15" width="32" height="2"/>"#.into(), "1,0v 2,0v"),
        (r#"<object x="32" y="0" width="32" height="3" rotation="90"/>"#.into(), "1,0> 1,1>"),
    ] {
        let desk = Desk::with("m.tmx", map(4, 2, &collisions(&object)));
        assert_eq!(desk.rows("m.tmx"), "..../....", "{object}");
        assert_eq!(thin_walls(&desk.load("m.tmx")), wanted, "{object}");
    }
}

#[test]
fn other_lines_and_small_shapes_block_their_cells() {
    for (object, rows) in [
        (line("17,8 47,8"), ".##./...."),
        (line("22,7 26,9"), ".#../...."),
        (r#"<object x="17" y="7" width="30" height="2"/>"#.into(), ".##./...."),
        (r#"<object x="21" y="12" width="6" height="4"/>"#.into(), ".#../...."),
        (r#"<object x="17" y="1"><point/></object>"#.into(), ".#../...."),
    ] {
        let desk = Desk::with("m.tmx", map(4, 2, &collisions(&object)));
        assert_eq!(
            (desk.rows("m.tmx"), thin_walls(&desk.load("m.tmx"))),
            (rows.into(), String::new()),
            "{object}"
        );
    }
}

#[test]
fn a_bridge_with_rails_can_be_crossed_but_not_left() {
    let river = r#"<object x="32" width="16" height="16"/><object x="32" y="32" width="16" height="16"/>"#;
    let body = collisions(&(line("16,16 64,16") + &line("16,32 64,32") + river));
    let desk = Desk::with("m.tmx", map(5, 3, &body));
    assert_eq!(desk.json("path m.tmx --from 0,1 --to 4,1", 0)["cost"], 4.0);
    assert_eq!(desk.json("path m.tmx --from 1,1 --to 1,0", 0)["cost"], 3.0);
    assert_has(&desk.ok("inspect m.tmx").err, "6 thin walls from fences");
    desk.ends("path m.tmx --from 0,1 --to 4,1 --no-thin-walls", 3);
}

#[test]
fn a_fence_on_a_tile_turns_with_it() {
    let tileset = format!(
        r#"<tileset firstgid="9" tilewidth="16" tileheight="16"><tile id="0"><objectgroup>{}</objectgroup></tile></tileset>"#,
        line("0,16 16,16")
    );
    // As it is, flipped upside down, and flipped about its diagonal.
    let gids = format!("9,0,{},0,0,{},0,0", 0x2000_0009, 0x4000_0009);
    for name in ["Ground", "Collision"] {
        let desk = Desk::with("m.tmx", map(4, 2, &(tileset.clone() + &layer(name, &gids))));
        assert_eq!(desk.rows("m.tmx"), "..../....");
        assert_eq!(thin_walls(&desk.load("m.tmx")), "0,0v 1,0v 2,0>");
    }
}

/// A ring is drawn through the corners of cells, or roughly so. The even-odd rule says which centres are inside.
#[test]
fn nothing_gets_through_a_ring_on_any_tiling() {
    let (rng, mut fenced) = (&mut Rng::with_seed(20), 0);
    for orientation in [
        r#""orthogonal""#,
        r#""isometric""#,
        r#""hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="8""#,
        r#""hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="8""#,
    ] {
        for wobble in [0.0, 2.0, 2.0, 7.0, 7.0, 7.0] {
            let mut corners: Vec<[f32; 2]> = (0..16)
                .map(|at| [[at, 0], [4, at - 4], [12 - at, 4], [0, 16 - at]][at as usize / 4])
                .map(|corner| corner.map(|it| 32.0 + 16.0 * it as f32 + wobble * (2.0 * rng.f32() - 1.0)))
                .collect();
            corners.push(corners[0]);
            let points: Vec<_> = corners.iter().map(|[x, y]| format!("{x},{y}")).collect();
            let text = map(10, 10, &collisions(&line(&points.join(" "))));
            let desk = Desk::with("m.tmx", text.replace(r#""orthogonal""#, orientation));
            let loaded = desk.load("m.tmx");
            fenced += usize::from(desk.ok("convert m.tmx -").err.contains("thin walls from fences"));
            let is_inside = |cell: Cell| {
                let centre = loaded.cell_to_world(cell).unwrap();
                let [x, y] = match orientation.contains("isometric") {
                    true => [cell.x, cell.y].map(|it| 16.0 * it as f32 + 8.0),
                    false => [centre.x, centre.y],
                };
                let crosses = |side: &&[[f32; 2]]| {
                    let ([ax, ay], [bx, by]) = (side[0], side[1]);
                    (ay > y) != (by > y) && x < ax + (y - ay) / (by - ay) * (bx - ax)
                };
                corners.windows(2).filter(crosses).count() % 2 == 1
            };
            let field = desk.json("field m.tmx --to 0,0 --diagonals one-side-free", 0);
            let open = loaded.bounds().cells().zip(costs(&loaded)).filter(|it| it.1.is_finite());
            let inside: Vec<_> = open.map(|it| it.0).filter(|&cell| is_inside(cell)).collect();
            assert!(inside.len() >= 4, "{text}");
            for Cell { x, y } in inside {
                assert!(field["costs"][y as usize][x as usize].is_null(), "{orientation}: {x},{y} in {text}");
            }
        }
    }
    assert!(fenced >= 18, "{fenced}");
}
