//! Occupancy images, and the maps of ROS.

use crate::desk::{Desk, Picture};
use wayfield::{Cell, Point};

const SHADES: [u8; 6] = [254, 0, 205, 255, 128, 254];

fn pgm() -> Vec<u8> {
    [&b"P5\n# CREATOR: map_saver.cpp 0.050 m/pix\n3 2\n255\n"[..], &SHADES].concat()
}

fn png(width: usize, pixels: impl IntoIterator<Item = [u8; 3]>) -> Vec<u8> {
    Picture { width, pixels: pixels.into_iter().map(|[r, g, b]| [r, g, b, 255]).collect() }.to_png()
}

#[test]
fn only_white_is_open_in_an_occupancy_image() {
    for content in [
        pgm(),
        png(3, SHADES.map(|shade| [shade; 3])),
        b"P2\r\n3 2\r\n255\r\n254 0 205\r\n255 128 254\r\n".into(),
        b"P2 3 2 100 100 0 80 99 50 100".into(),
        [&b"P5 3 2 65535\n"[..], SHADES.map(|shade| [shade; 2]).as_flattened()].concat(),
        [&b"P6 3 2 255\n"[..], SHADES.map(|shade| [shade; 3]).as_flattened()].concat(),
    ] {
        let desk = Desk::with("m", content);
        desk.reads("m", ".##/.#.", "2 pixels of grey: walls");
        assert_eq!(desk.rows("m --threshold 200"), ".#./.#.");
    }
    assert_eq!(Desk::with("m", pgm()).rows("m --palette cdcdcd=9"), ".#9/.#.");
    assert_eq!(Desk::with("m", "P1\n3 1\n0 1 0\n").rows("m"), ".#.");
    Desk::with("m.pgm", &pgm()[..pgm().len() - 1]).refuses("inspect m.pgm", "m.pgm: this is not a whole PGM");
    Desk::with("m.pgm", "P5 90000 90000 255\n").refuses("inspect m.pgm --max-memory 8", "limit");
}

#[test]
fn grey_is_floor_in_a_picture_with_colours_or_no_white() {
    assert_eq!(Desk::with("m", png(3, [[180; 3], [40; 3], [180; 3]])).rows("m"), ".#.");
    assert_eq!(Desk::with("m", png(4, [[180; 3], [0, 60, 0], [255; 3], [90, 220, 90]])).rows("m"), ".#..");
    // A mark that somebody drew on a robot's map does not open its unknown space.
    let marked = [[205; 3]; 9].into_iter().chain([[254; 3], [255, 0, 0]]);
    assert_eq!(Desk::with("m", png(11, marked)).rows("m"), "#########.#");
}

#[test]
fn a_ros_map_is_in_metres_with_y_up() {
    let desk = Desk::with("maps/office.pgm", pgm());
    let save = |image: &str, more: &str| {
        desk.write(
            "maps/m.yaml",
            format!("image: {image}\nresolution: 0.5\norigin: [-10, 2.0, 0]\n{more}\n"),
        );
    };
    save("office.pgm", "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196");
    desk.reads("maps/m.yaml", ".#./.##", "1 cell of unknown space");
    assert_eq!(desk.load("maps/m.yaml").cell_to_world(Cell::new(2, 0)).unwrap(), Point::new(-8.75, 2.25));
    for (more, rows) in [
        ("mode: trinary\nfree_thresh: 0.25", ".#./.##"),
        ("mode: scale\nfree_thresh: 0.6", ".../.#."),
        ("negate: true", "###/#.#"),
        ("mode: raw", "###/#.#"),
    ] {
        save("./office.pgm", more);
        assert_eq!(desk.rows("maps/m.yaml"), rows, "{more}");
    }
    save("/no/such/robot/office.pgm", "");
    desk.reads("maps/m.yaml", ".#./.##", "so the image is maps");
    save("gone.pgm", "");
    desk.refuses("inspect maps/m.yaml", "its image is needed");
    save("office.pgm", "free_thresh: low");
    desk.refuses("inspect maps/m.yaml", "its `free_thresh` is not a number");
}
