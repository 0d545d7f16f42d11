//! Choke points on maps whose passages are known.

use wayfield::{Cell, ChokePoint, Diagonals, Edge, MapDesc, Profile, Rect, Tiling};
use wayfield_scenes::{Features, Rng, World};

const TILINGS: [Tiling; 5] =
    [Tiling::Square, Tiling::HexOddRows, Tiling::HexEvenRows, Tiling::HexOddColumns, Tiling::HexEvenColumns];

/// Solid rock with the given rectangles dug out.
fn dug(tiling: Tiling, rects: &[Rect]) -> World {
    let mut world = World::new(&MapDesc { width: 70, height: 70, tiling, ..MapDesc::default() });
    world.fill(world.bounds, 0);
    rects.iter().for_each(|&rect| world.fill(rect, 1));
    world
}

fn chokes(world: &World) -> Vec<ChokePoint> {
    world.map.choke_points(0, f32::INFINITY).unwrap()
}

#[test]
fn a_passage_is_listed_once_with_its_width() {
    let shapes = (1..=8).flat_map(|width| [1, 2, 9, 20].map(|length| (width, length)));
    for (width, length) in shapes {
        for (tiling, turned, offset) in
            TILINGS.into_iter().flat_map(|tiling| [(tiling, false, 9), (tiling, true, 6)])
        {
            let turn = |r: Rect| if turned { Rect::new(r.y, r.x, r.height, r.width) } else { r };
            let rects = [
                Rect::new(0, 0, 22, 24),
                Rect::new(22, offset, length, width),
                Rect::new(22 + length, 0, 22, 24),
            ];
            let (world, passage) = (dug(tiling, &rects.map(turn)), turn(rects[1]));
            let case = format!("{tiling:?}, {passage}: {:?}", chokes(&world));
            let [choke] = chokes(&world)[..] else { panic!("{case}") };
            let (span, width) = (passage.width * passage.height / length, width as f32);
            if tiling == Tiling::Square {
                assert!(choke.width == width && passage.contains(choke.centre), "{case}");
                assert!(choke.ends.iter().all(|&end| passage.contains(end)), "{case}");
                let [a, b] = choke.ends;
                assert_eq!(
                    (b.x - a.x, b.y - a.y),
                    if turned { (span - 1, 0) } else { (0, span - 1) },
                    "{case}"
                );
                let along = if turned { choke.centre.y } else { choke.centre.x };
                assert!((2 * along + 1 - (44 + length)).abs() <= 2, "{case}");
            } else {
                // Lines of hexes are 0.87 apart, and their walls are jagged.
                assert!((0.86 * width - 0.6..=width + 0.3).contains(&choke.width), "{case}");
            }
            assert_eq!(world.map.choke_points(0, choke.width), Ok(vec![choke]));
            assert_eq!(world.map.choke_points(0, choke.width - 0.01), Ok(Vec::new()));
        }
    }
}

#[test]
fn dead_ends_corners_and_bare_corridors_are_not_choke_points() {
    let room = Rect::new(2, 2, 20, 20);
    for tiling in TILINGS {
        for width in 1..=6 {
            let (across, down) = (Rect::new(2, 10, 60, width), Rect::new(40, 2, width, 60));
            for rects in [&[room][..], &[room, across], &[across, down], &[room, across, down]] {
                assert_eq!(chokes(&dug(tiling, rects)), [], "{tiling:?} {rects:?}");
            }
        }
    }
}

#[test]
fn each_way_round_a_loop_is_listed() {
    let (left, right) = (Rect::new(0, 0, 20, 30), Rect::new(23, 0, 20, 30));
    let widths =
        |rects: &[Rect]| chokes(&dug(Tiling::Square, rects)).iter().map(|c| c.width).collect::<Vec<_>>();
    assert_eq!(widths(&[left, right, Rect::new(20, 5, 3, 2), Rect::new(20, 20, 3, 4)]), [2.0, 4.0]);
    assert_eq!(
        widths(&[left, Rect::new(20, 5, 20, 2), Rect::new(38, 5, 2, 17), Rect::new(20, 20, 20, 2)]),
        [2.0]
    );
    // A corridor that narrows has its choke point there.
    let far = Rect::new(45, 0, 20, 30);
    assert_eq!(
        widths(&[left, far, Rect::new(20, 10, 25, 3), Rect::new(20, 13, 5, 1), Rect::new(27, 13, 18, 1)]),
        [3.0]
    );
}

#[test]
fn a_gap_in_a_thin_wall_is_a_door() {
    for width in 1..=5 {
        let mut world = dug(Tiling::Square, &[Rect::new(0, 0, 40, 20)]);
        for y in (0..8).chain(8 + width..20) {
            world.set_edge(Cell::new(19, y), Cell::new(20, y), Edge::Wall);
        }
        let [choke] = chokes(&world)[..] else { panic!("{:?}", chokes(&world)) };
        assert_eq!((choke.width, choke.ends.map(|end| end.y)), (width as f32, [8, 7 + width]));
        assert!([19, 20].contains(&choke.centre.x));
    }
}

#[test]
fn passages_follow_the_profile() {
    let rooms = [Rect::new(0, 0, 20, 20), Rect::new(22, 0, 20, 20), Rect::new(42, 20, 20, 20)];
    let mut world =
        dug(Tiling::Square, &[&rooms[..], &[Rect::new(20, 3, 2, 1), Rect::new(20, 10, 2, 4)]].concat());
    let mut widths = |profile| {
        let number = world.add_profile(profile);
        world.map.choke_points(number, 10.0).unwrap().iter().map(|choke| choke.width).collect::<Vec<_>>()
    };
    assert_eq!(widths(Profile::default()), [1.0, 4.0]);
    assert_eq!(widths(Profile { body_size: 3, ..Profile::default() }), [4.0]);
    assert_eq!(widths(Profile { diagonals: Diagonals::Always, ..Profile::default() }), [1.0, 4.0, 1.0]);
}

#[test]
fn choke_points_stand_on_open_cells_and_follow_from_content() {
    let mut total = 0;
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let features = Features::any(rng);
        let mut world = World::random(rng, 60, features);
        chokes(&world);
        (0..5).for_each(|_| world.random_edit(rng, features));
        let found = chokes(&world);
        assert_eq!(found, chokes(&world.rebuilt()));
        for &ChokePoint { centre, ends: [a, b], width, .. } in &found {
            assert!([centre, a, b].iter().all(|&cell| world.cell_cost(0, cell).is_some()));
            assert!(0.8 * ((a.x - b.x) as f32).hypot((a.y - b.y) as f32) <= width + 1.0, "seed {seed}");
        }
        total += found.len();
    }
    assert!(total > 500);
}
