//! Every value in tests/fixtures/version1.wfmap. Neither that file nor these values may ever change.

use super::holdings::Holdings;
use wayfield::{Cell, Diagonals, Form, Layout, Link, Obstacle, Point, Pose, Profile, Rect, Shape, Tiling};

pub const FILE: &[u8] = include_bytes!("../../fixtures/version1.wfmap");
/// The profiles that are prepared for fast mode, and for optimal mode.
pub const PREPARED: [u64; 2] = [1 << 5, 1 | 1 << 63];

pub fn holdings() -> Holdings {
    let (all, point, cell) = (Rect::new(-5, -3, 40, 21), Point::new, Cell::new);
    let layout =
        |origin, cell_width, cell_height, isometric| Layout { origin, cell_width, cell_height, isometric };
    let mut costs = Profile::default().costs;
    (costs[0], costs[2], costs[3], costs[255]) = (0.0625, 0.0, 2.5, 1024.0);
    let climber = Profile {
        costs,
        diagonals: Diagonals::OneSideFree,
        body_size: 2,
        max_step_up: Some(0),
        max_step_down: Some(300),
        ascent_cost: 1.5,
        descent_cost: 0.25,
        ..Profile::default()
    };
    let with_rule = |diagonals| Profile { diagonals, ..Profile::default() };
    let terrain = |Cell { x, y }| match y {
        0 => (x * 37 + 200) as u8,
        4..9 if x > 10 => 0,
        12 if x % 7 == 0 => 255,
        _ => 1,
    };
    let height = |Cell { x, y }| match (x, y) {
        (0, 1) => i16::MIN,
        (1, 1) => i16::MAX,
        (_, 14..) => (x / 4 - 3) as i16,
        _ => 0,
    };
    let tags = |Cell { x, y }| if (x, y) == (34, 17) { u32::MAX } else { u32::from(x < 3 && y > 5) * 5 };
    let obstacle = |user_id, added_cost, shape| Obstacle { shape, added_cost, user_id };
    let upstairs = Pose { position: point(100.0, 53.0), direction: point(0.0, -2.0), floor: 1 };
    let corners = [point(30.0, 20.0), point(40.0, 20.0), point(35.0, 24.0), point(33.0, 31.5)];
    Holdings {
        tiling: Tiling::Square,
        floors: vec![
            (all, layout(point(1.5, -2.0), 2.0, 0.0, false)),
            (Rect::new(20, 10, 8, 6), layout(point(100.0, 50.0), 4.0, 2.0, true)),
            (Rect::new(-5, 16, 3, 2), Layout::default()),
        ],
        profiles: vec![
            (0, Profile::default()),
            (1, with_rule(Diagonals::Always)),
            (5, climber),
            (63, Profile { costs: [3.0; 256], ..with_rule(Diagonals::Never) }),
        ],
        terrain: all.cells().map(terrain).collect(),
        heights: all.cells().map(height).collect(),
        tags: all.cells().map(tags).collect(),
        barred: vec![
            (cell(-5, -3), cell(-4, -3)),
            (cell(-4, -3), cell(-5, -3)),
            (cell(2, 2), cell(2, 3)),
            (cell(7, 3), cell(7, 2)),
        ],
        links: vec![
            Link::new(cell(-4, -2), cell(21, 11), 0.0625),
            Link {
                two_way: true,
                profiles: 0b10_0001,
                user_id: 7,
                ..Link::new(cell(3, 3), cell(27, 15), 2.3)
            },
            Link { enabled: false, user_id: u64::MAX, ..Link::new(cell(34, 17), cell(-5, 16), 65536.0) },
        ],
        obstacles: vec![
            obstacle(1, None, Shape::rectangle(point(3.5, 2.0), point(4.0, 2.0))),
            obstacle(2, Some(2.5), Shape::new(Form::Box { size: point(3.0, 1.0) }, upstairs)),
            obstacle(3, Some(1024.0), Shape { coverage: 0.5, ..Shape::circle(point(12.0, 14.0), 3.0) }),
            obstacle(
                4,
                None,
                Shape { inflation: 0.25, ..Shape::segment(point(-6.0, 9.0), point(4.0, 12.0), 0.5) },
            ),
            obstacle(1 << 40, None, Shape::polygon(corners)),
        ],
        task_grids: vec![
            (9, 4, (0..9 * 4).map(|tile| if tile % 5 == 0 { 200 } else { 0 }).collect()),
            (10, 1, vec![0; 40 * 21]),
        ],
    }
}

/// The cells that its obstacles cover, by what they then cost profile 63, as runs: y, first x and last x.
pub const COVERED: [(f32, &[[i32; 3]]); 5] = [
    (f32::INFINITY, &[[2, 1, 2]]),
    (5.5, &[[10, 20, 21], [11, 20, 22], [12, 21, 22]]),
    (1024.0, &[[7, 4, 6], [8, 4, 6]]),
    (f32::INFINITY, &[[5, -4, -2], [6, -3, 1], [7, 0, 1]]),
    (f32::INFINITY, &[[11, 14, 19], [12, 14, 17], [13, 14, 16], [14, 15, 16], [15, 15, 16], [16, 15, 15]]),
];
