//! The usual scenes of crowd simulation, at several step rates. In each, all arrive in good time, none overlaps another by
//! more than a quarter, and headings change by no more than 60 degrees a second.

use super::run::{Run, gap, point};
use wayfield::{Agent, Order, Point, Rect};
use wayfield_scenes::Rng;

const RADIUS: f32 = 0.4;
const SPEED: f32 = 4.0;

/// Each agent's start and goal.
type Trips = Vec<(Point, Point)>;

/// A block that starts close together about one point, and ends two cells apart about another.
fn block(columns: i32, rows: i32, from: Point, to: Point) -> Trips {
    let trip = |cell: wayfield::Cell| {
        let (x, y) = (cell.x as f32 - (columns - 1) as f32 / 2.0, cell.y as f32 - (rows - 1) as f32 / 2.0);
        (point(from.x + 1.2 * x, from.y + 1.2 * y), point(to.x + 2.0 * x, to.y + 2.0 * y))
    };
    Rect::new(0, 0, columns, rows).cells().map(trip).collect()
}

/// Requires 95% to be within a cell of their goals after `seconds`, and all after twice that.
#[track_caller]
fn check(stage: impl Fn() -> Run, trips: &Trips, seconds: f32) {
    for rate in [20u8, 30, 60] {
        let (mut run, rng) = (stage(), &mut Rng::with_seed(rate.into()));
        run.frame = 1.0 / f32::from(rate);
        let mut shaken = |at: Point| point(at.x + 0.1 * (rng.f32() - 0.5), at.y + 0.1 * (rng.f32() - 0.5));
        let agents: Vec<_> = trips.iter().map(|trip| Agent::new(shaken(trip.0), RADIUS, SPEED)).collect();
        let (first, ids) = (run.crowd.ids().len(), run.add(&agents));
        run.crowd.order_each(&run.map, &ids, |place| Order::GoTo(trips[place].1.into())).unwrap();
        let mut walking: Vec<(usize, Option<f32>)> = (0..trips.len()).map(|place| (place, None)).collect();
        let (mut turned, mut walked) = (0.0, 0.0);
        while !walking.is_empty() {
            let is_late =
                run.seconds > seconds && (20 * walking.len() > trips.len() || run.seconds > 2.0 * seconds);
            assert!(
                !is_late,
                "{} are still walking at {} s, at {rate} steps a second",
                walking.len(),
                run.seconds
            );
            let before = run.crowd.positions().to_vec();
            run.step();
            walking.retain_mut(|(place, heading)| {
                let (from, to) = (before[first + *place], run.crowd.positions()[first + *place]);
                if gap(from, to) > f64::from(0.1 * SPEED * run.frame) {
                    let now = (to.y - from.y).atan2(to.x - from.x).to_degrees();
                    turned +=
                        heading.replace(now).map_or(0.0, |last| ((now - last + 540.0) % 360.0 - 180.0).abs());
                    walked += run.frame;
                }
                gap(to, trips[*place].1) > 1.0
            });
        }
        let (overlap, jitter) = (run.overlap, turned / walked);
        assert!(overlap <= 0.25 && jitter <= 60.0, "at {rate} a second: overlap {overlap}, jitter {jitter}");
    }
}

#[test]
fn a_circle_changes_sides() {
    let trip = |number: u8| {
        let (y, x) = (f32::from(number) / 250.0 * std::f32::consts::TAU).sin_cos();
        (point(55.0 + 50.0 * x, 55.0 + 50.0 * y), point(55.0 - 50.0 * x, 55.0 - 50.0 * y))
    };
    check(|| Run::new(110, 110, &[]), &(0..250).map(trip).collect(), 45.0);
}

#[test]
fn four_blocks_cross() {
    let sides = [point(12.0, 40.0), point(40.0, 12.0), point(68.0, 40.0), point(40.0, 68.0)];
    let trips = (0..4).flat_map(|side| block(8, 8, sides[side], sides[(side + 2) % 4]));
    check(|| Run::new(80, 80, &[]), &trips.collect(), 30.0);
}

#[test]
fn a_block_goes_through_a_door() {
    let stage = || Run::new(70, 47, &[Rect::new(30, 0, 1, 22), Rect::new(30, 25, 1, 22)]);
    check(stage, &block(10, 20, point(16.0, 23.5), point(54.0, 23.5)), 31.0);
}

#[test]
fn two_blocks_pass_in_a_corridor() {
    for (width, columns, rows, seconds) in [(6, 10, 6, 30.0), (2, 5, 4, 35.0)] {
        let walls = [0, 15 + width / 2].map(|y| Rect::new(30, y, 30, 15 - width / 2));
        let trips = [(20.0, 77.0), (70.0, 13.0)]
            .map(|(from, to)| block(columns, rows, point(from, 15.0), point(to, 15.0)));
        check(|| Run::new(90, 30, &walls), &trips.concat(), seconds);
    }
}

#[test]
fn a_block_gets_through_a_hall_full_of_idlers() {
    let stage = || {
        let mut run = Run::new(70, 18, &[]);
        let idlers = block(10, 15, point(31.0, 9.0), Point::default());
        run.add(&idlers.iter().map(|trip| Agent::new(trip.0, RADIUS, SPEED)).collect::<Vec<_>>());
        run
    };
    check(stage, &block(8, 6, point(10.0, 9.0), point(58.0, 9.0)), 25.0);
}

#[test]
fn a_block_takes_a_corner_many_abreast() {
    let stage = || Run::new(150, 130, &[Rect::new(74, 0, 2, 90)]);
    check(stage, &block(20, 20, point(30.0, 45.0), point(120.0, 45.0)), 50.0);
}
