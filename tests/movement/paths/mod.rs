//! Smoothing, curves and following, against plain geometry over the model of the rules.

mod coarse;
mod curves;
mod following;
mod smoothing;

use wayfield::{Course, Curve, Follower, MapDesc, Mode, Path, Point, Query, Sampling, SmoothRequest};
use wayfield_scenes::{Family, Rng};

#[test]
fn warm_calls_allocate_nothing() {
    let map = &Family::Rooms.generate(96, 1).with_costs(1).map(&MapDesc::default()).unwrap();
    let (query, path, follower) = (&mut Query::new(), &mut Path::new(), &mut Follower::new());
    let mut round = || {
        let (rng, mut detours) = (&mut Rng::with_seed(1), 0);
        for _ in 0..40 {
            let [start, goal] = [(); 2].map(|()| Point::new(rng.f32() * 96.0, rng.f32() * 96.0));
            let request = SmoothRequest::new(start, goal);
            query.find_smooth_path(map, &request, path).unwrap();
            path.smooth(map, 0, 0.3).unwrap();
            path.curve(map, 0, 0.3, &Curve::default()).unwrap();
            path.curve(map, 0, 0.3, &Curve { sampling: Sampling::Spacing(2.0), ..Curve::default() }).unwrap();
            if !path.find_coarse(map, 0, 0.3, request.start, request.goal).unwrap() {
                continue;
            }
            follower.set_path(path).unwrap();
            for _ in 0..10 {
                assert!(follower.refine(map, 10.0, query, path).unwrap());
                follower.move_by(4.0).unwrap();
                assert_eq!(follower.check(map).unwrap(), None);
                let Point { x, y } = follower.look_ahead(1.0).unwrap();
                let unit = Point::new(x + rng.f32() * 6.0 - 3.0, y + rng.f32() * 6.0 - 3.0).into();
                detours += usize::from(follower.reacquire(map, unit, query, path).unwrap() == Course::Detour);
            }
            follower.replan(map, start.into(), Mode::Fast, query, path).unwrap();
        }
        assert!(detours > 0);
    };
    // Buffers change places, so it takes a few rounds for each to meet the longest path.
    (0..6).for_each(|_| round());
    assert_eq!(allocation_counter::measure(round).count_total, 0);
}
