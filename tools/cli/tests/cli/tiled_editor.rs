//! Positions, neighbours and shapes, against what Tiled itself draws and exports.

use crate::desk::{Desk, Picture, cost, costs};
use std::process::Command;
use wayfield::{Cell, Rect};

const ORIENTATIONS: [&str; 10] = [
    r#""orthogonal""#,
    r#""isometric""#,
    r#""staggered" staggeraxis="y" staggerindex="odd""#,
    r#""staggered" staggeraxis="y" staggerindex="even""#,
    r#""staggered" staggeraxis="x" staggerindex="odd""#,
    r#""staggered" staggeraxis="x" staggerindex="even""#,
    r#""hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="4""#,
    r#""hexagonal" staggeraxis="y" staggerindex="even" hexsidelength="4""#,
    r#""hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="4""#,
    r#""hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="4""#,
];

fn has_tiled(test: &str) -> bool {
    let version = Command::new("tmxrasterizer").arg("--version").env("QT_QPA_PLATFORM", "offscreen").output();
    version.map_err(|_| println!("SKIPPED {test}: Tiled is not installed")).is_ok()
}

fn run_tiled(desk: &Desk, program: &str, line: &str) {
    let mut command = desk.command(program, line);
    let output = command.env("QT_QPA_PLATFORM", "offscreen").env("HOME", desk.path("")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn drawn_by_tiled(desk: &Desk, map: &str) -> Picture {
    run_tiled(desk, "tmxrasterizer", &format!("--no-smoothing {map} drawn.png"));
    desk.picture("drawn.png")
}

fn dot_colour(tile: usize) -> [u8; 4] {
    [tile as u8 * 8, 0, 255, 255]
}

/// A map of 12x8-pixel tiles, each with a dot of its own colour in its middle.
fn dotted(orientation: &str, area: Rect) -> Desk {
    let count = area.cells().count();
    let dot = |x: usize, y| if matches!((x % 12, y), (5..=6, 3..=4)) { dot_colour(x / 12) } else { [0; 4] };
    let desk = Desk::with("dots.png", Picture::from_fn(12 * count, 8, dot).to_png());
    let (Rect { x, y, width, height }, infinite) = (area, u8::from(area.x != 0));
    let (size, tile) = (format!(r#"width="{width}" height="{height}""#), r#"tilewidth="12" tileheight="8""#);
    let mut data = (1..=count).map(|gid| gid.to_string()).collect::<Vec<_>>().join(",");
    if infinite == 1 {
        data = format!(r#"<chunk x="{x}" y="{y}" {size}>{data}</chunk>"#);
    }
    let map = format!(
        r#"<map orientation={orientation} {size} {tile} infinite="{infinite}">
        <tileset firstgid="1" name="dots" {tile}><image source="dots.png"/></tileset>
        <layer name="Dots" {size}><data encoding="csv">{data}</data></layer></map>"#
    );
    desk.write("m.tmx", map);
    desk
}

#[test]
fn tiles_have_the_places_and_neighbours_that_tiled_draws() {
    if !has_tiled("tiles_have_the_places_and_neighbours_that_tiled_draws") {
        return;
    }
    for (orientation, area) in
        ORIENTATIONS.into_iter().flat_map(|it| [0, -3].map(|at| (it, Rect::new(at, at, 4, 5))))
    {
        let desk = dotted(orientation, area);
        let (picture, tiles) = (drawn_by_tiled(&desk, "m.tmx"), area.cells().collect::<Vec<_>>());
        let dots: Vec<_> = (0..tiles.len()).map(|tile| picture.middle_of(dot_colour(tile))).collect();
        // Tiled crops its picture of an infinite map, which moves all dots alike.
        let mut shift = (area.x == 0).then_some([0.0; 2]);
        for (&Cell { x, y }, dot) in tiles.iter().zip(&dots) {
            let position = &desk.json(&format!("path m.tmx --from {x},{y} --to {x},{y}"), 0)["positions"][0];
            let apart = [0, 1].map(|axis| cost(&position[axis]) - dot[axis]);
            let wanted = shift.get_or_insert(apart);
            assert!(
                (apart[0] - wanted[0]).hypot(apart[1] - wanted[1]) < 1e-3,
                "{orientation}, {x},{y}: {apart:?}"
            );

            let field = desk.json(&format!("field m.tmx --to {x},{y}"), 0);
            for (other, other_dot) in tiles.iter().zip(&dots) {
                let gap = [0, 1].map(|axis| (other_dot[axis] - dot[axis]).abs() as i32);
                let shares_a_side = match orientation {
                    _ if orientation.contains("ortho") => matches!(gap, [12, 0] | [0, 8]),
                    _ if !orientation.contains("hex") => gap == [6, 4],
                    _ if orientation.contains(r#"axis="y""#) => matches!(gap, [12, 0] | [6, 6]),
                    _ => matches!(gap, [0, 8] | [8, 4]),
                };
                let steps = cost(&field["costs"][(other.y - area.y) as usize][(other.x - area.x) as usize]);
                assert_eq!(steps == 1.0, shares_a_side, "{orientation}, {x},{y} and {other}");
            }
        }
    }
}

/// A map of small cells with flips of a large tile, and turned objects. The tile's image is its
/// collision shape, an L, so walls belong just where Tiled draws something.
fn shapes(orientation: &str) -> Desk {
    let is_in_l = |x, y| (4..60).contains(&x) && (4..44).contains(&y) && (x < 30 || y < 22);
    let image = Picture::from_fn(64, 48, |x, y| [0, 0, 0, 255 * u8::from(is_in_l(x, y))]);
    let desk = Desk::with("l.png", image.to_png());
    let is_hex = orientation.contains("hex");
    let flips = |step: u32| (if is_hex { step * 5 % 16 } else { step * 2 }) << 28;
    let gid = |Cell { x, y }| match (x % 14, y) {
        (8, 24 | 44) => (1 + flips((x / 14 + y / 44 * 4) as u32)).to_string(),
        _ => "0".into(),
    };
    let data = Rect::new(0, 0, 60, 100).cells().map(gid).collect::<Vec<_>>().join(",");
    let tileset = |first: u32, more: &str| {
        format!(
            r#"<tileset firstgid="{first}" name="l{first}" tilewidth="64" tileheight="48" {more}>
            <tileoffset x="3" y="-5"/><image source="l.png"/><tile id="0"><objectgroup><object x="4" y="4">
            <polygon points="0,0 56,0 56,18 26,18 26,40 0,40"/></object></objectgroup></tile></tileset>"#
        )
    };
    // On this isometric map Tiled 1.8 draws an ellipse outside the box that it draws for it.
    let ellipse = if orientation.contains("isometric") { "" } else { "<ellipse/>" };
    let tilesets = tileset(1, "") + &tileset(2, r#"objectalignment="topright""#);
    let map = format!(
        r#"<map orientation={orientation} width="60" height="100" tilewidth="8" tileheight="6">{tilesets}
        <group offsetx="9" offsety="4"><layer width="60" height="100"><data encoding="csv">{data}</data></layer>
        <objectgroup name="Walls" offsetx="2" offsety="3">
        <object x="40" y="200" width="50" height="30" rotation="25"/>
        <object x="110" y="220" width="60" height="36" rotation="-40">{ellipse}</object>
        <object x="180" y="200" rotation="10"><polygon points="0,0 50,10 10,60"/></object>
        <object gid="1" x="60" y="290" width="64" height="48"/>
        <object gid="2147483649" x="130" y="280" width="90" height="50" rotation="15"/>
        <object gid="1073741826" x="230" y="270" width="64" height="70" rotation="200"/>
        </objectgroup></group></map>"#
    );
    desk.write("m.tmx", map);
    desk
}

#[test]
fn walls_lie_where_tiled_draws_their_shapes() {
    if !has_tiled("walls_lie_where_tiled_draws_their_shapes") {
        return;
    }
    for orientation in [0, 1, 2, 5, 7, 8].map(|at| ORIENTATIONS[at]) {
        let desk = shapes(orientation);
        let (picture, map) = (drawn_by_tiled(&desk, "m.tmx"), desk.load("m.tmx"));
        let ground = costs(&desk.load("m.tmx --wall-class none"));
        let mut inside = 0;
        for ((cell, cost), _) in
            map.bounds().cells().zip(costs(&map)).zip(ground).filter(|it| it.1.is_finite())
        {
            let centre = map.cell_to_world(cell).unwrap();
            let is_drawn = |at: Cell| {
                let is_within = at.y >= 0 && (0..picture.width as i32).contains(&at.x);
                is_within
                    && picture
                        .pixels
                        .get(at.y as usize * picture.width + at.x as usize)
                        .is_some_and(|it| it[3] > 0)
            };
            // A cell on an outline may go either way.
            let around = Rect::new(centre.x as i32 - 5, centre.y as i32 - 4, 10, 8);
            let drawn = around.cells().filter(|&at| is_drawn(at)).count();
            assert!(
                drawn != if cost.is_finite() { 80 } else { 0 },
                "{orientation}: {cell} at {centre} costs {cost}"
            );
            inside += usize::from(drawn == 80);
        }
        assert!(inside > 200, "{orientation}: {inside}");

        run_tiled(&desk, "tiled", "--export-map json m.tmx m.tmj");
        assert_eq!(desk.load("m.tmj").content_hash().unwrap(), map.content_hash().unwrap(), "{orientation}");
    }
}

#[test]
fn tiled_opens_what_convert_writes() {
    if !has_tiled("tiled_opens_what_convert_writes") {
        return;
    }
    let desk = Desk::with("in.txt", "....\n..#.\n.5..\n");
    for (tiling, output) in [
        ("square", "m.tmx"),
        ("isometric", "m.tmj"),
        ("hex-even-rows", "m.tmx"),
        ("hex-odd-columns", "m.tmj"),
    ] {
        desk.ok(&format!("convert in.txt {output} --tiling {tiling}"));
        let [x, y] = drawn_by_tiled(&desk, output).middle_of([0, 0, 0, 255]);
        let wall = desk.load(output).cell_to_world(Cell::new(2, 1)).unwrap();
        assert!((x - f64::from(wall.x)).hypot(y - f64::from(wall.y)) < 0.6, "{tiling}");
    }
}

#[test]
fn the_csv_that_tiled_exports_is_read() {
    if !has_tiled("the_csv_that_tiled_exports_is_read") {
        return;
    }
    let desk = dotted(ORIENTATIONS[0], Rect::new(0, 0, 5, 1));
    let text = String::from_utf8(desk.read("m.tmx")).unwrap();
    desk.write("m.tmx", text.replace("1,2,3,4,5", "0,1,3,2147483651,1073741828"));
    run_tiled(&desk, "tiled", "--export-map csv m.tmx m.csv");
    assert_eq!([desk.rows("m.csv"), desk.rows("m.csv --wall-values 2")], [".####", "..##."]);
}
