//! Splines, against the textbook recurrence and the walls of the model.

use super::smoothing::smooth;
use wayfield::{Curve, Diagonals, Error, Map, Path, PathPoint, Point, Query, Sampling, Spline, Via};
use wayfield_scenes::geometry::{Xy, assert_room, between, distance, legal_cost, random_request, xy};
use wayfield_scenes::{Features, Rng, World};

fn curved(points: &[Point], spline: Spline, sampling: Sampling) -> Vec<Xy> {
    let mut path = Path::new();
    path.set_points(points.iter().copied()).unwrap();
    path.curve_freely(&Curve { spline, sampling }).unwrap();
    path.points().iter().map(|point| xy(point.position)).collect()
}

/// Barry and Goldman's pyramid for the segment between the middle two points.
fn pyramid(points: [Xy; 4], power: f64, share: f64) -> Xy {
    let mut knots = [0.0; 4];
    for index in 1..4 {
        knots[index] = knots[index - 1] + distance(points[index - 1], points[index]).powf(power);
    }
    let time = knots[1] + share * (knots[2] - knots[1]);
    let mix = |a, b, low: usize, high: usize| between(a, b, (time - knots[low]) / (knots[high] - knots[low]));
    let [a, b, c] = [0, 1, 2].map(|index| mix(points[index], points[index + 1], index, index + 1));
    mix(mix(a, b, 0, 2), mix(b, c, 1, 3), 1, 2)
}

#[test]
fn samples_lie_on_the_textbook_spline() {
    let rng = &mut Rng::with_seed(1);
    let points: Vec<_> = (0..12).map(|_| Point::new(rng.f32() * 50.0, rng.f32() * 50.0)).collect();
    // The recurrence has no centripetal form for a doubled end.
    for (spline, power, segments) in [(Spline::Uniform, 0.0, 0..11), (Spline::Centripetal, 0.5, 1..10)] {
        let samples = curved(&points, spline, Sampling::PerSegment(5));
        assert_eq!((samples.len(), samples[0], samples[55]), (56, xy(points[0]), xy(points[11])));
        for index in segments.start * 5..segments.end * 5 {
            let around = [0usize, 1, 2, 3].map(|next| xy(points[(index / 5 + next).clamp(1, 12) - 1]));
            let expected = pyramid(around, power, (index % 5) as f64 / 5.0);
            assert!(distance(samples[index], expected) < 1e-4, "{spline:?}, sample {index}");
        }
    }
}

#[test]
fn spacing_is_even() {
    let points = [(0.0, 0.0), (3.0, 0.0), (30.0, 10.0), (32.0, 30.0)].map(|(x, y)| Point::new(x, y));
    let samples = curved(&points, Spline::Centripetal, Sampling::Spacing(0.5));
    assert_eq!((samples[0], samples[samples.len() - 1]), (xy(points[0]), xy(points[3])));
    assert!(samples.windows(2).all(|pair| (0.49..0.5001).contains(&distance(pair[0], pair[1]))));
}

#[test]
fn curves_keep_clear_of_walls() {
    let (query, path, mut bent) = (&mut Query::new(), &mut Path::new(), 0);
    for seed in 1000..1200 {
        let (rng, context) = (&mut Rng::with_seed(seed), &format!("seed {seed}"));
        let features = Features::any(rng);
        let world = World::random(rng, 30, features);
        let Some(request) = random_request(&world, rng, 0.3 * (seed % 2) as f32) else { continue };
        query.find_smooth_path(&world.map, &request, path).unwrap();
        if seed % 3 == 0 && !path.points().is_empty() {
            path.set_from_query(query, &world.map, request.profile, None, None).unwrap();
        }
        let given = path.points().to_vec();
        let spline = if rng.bool() { Spline::Uniform } else { Spline::Centripetal };
        let sampling = if rng.bool() {
            Sampling::PerSegment(rng.u32(1..9))
        } else {
            Sampling::Spacing(0.3 + rng.f32() * 4.0)
        };
        path.curve(&world.map, request.profile, request.radius, &Curve { spline, sampling }).unwrap();
        let points = path.points();
        assert!(path.cost().is_finite(), "{context}");
        legal_cost(&world, request.profile, points, context);
        assert_room(&world, &request, points, &given, context);
        let fixed = |points: &[PathPoint]| -> Vec<_> {
            let links = points.windows(2).filter(|pair| pair[1].via != Via::Walk).flatten();
            links.chain(points.first()).chain(points.last()).copied().collect()
        };
        assert_eq!(fixed(points), fixed(&given), "{context}");
        bent += usize::from(points.len() > given.len() + 4 && given.len() > 2);
    }
    assert!(bent > 30, "{bent}");
}

#[test]
fn a_curve_is_tightened_only_as_far_as_it_must_be() {
    let world = World::from_picture("............/###########./###########./............", Diagonals::Strict);
    let [mut free, mut kept] = [(); 2].map(|()| smooth(&world.map, (0.5, 0.5), (0.5, 3.5), 0.3));
    let (taut, curve) = (kept.length(), Curve { spline: Spline::Uniform, ..Curve::default() });
    free.curve_freely(&curve).unwrap();
    kept.curve(&world.map, 0, 0.3, &curve).unwrap();
    assert!(free.check(&world.map, 0).unwrap().first_failure.is_some());
    assert!(legal_cost(&world, 0, kept.points(), "tight").is_some() && kept.length() > taut + 0.001);
}

#[test]
fn a_curve_keeps_its_radius_from_the_flat_of_a_wall() {
    let (map, mut path) = (Map::new(10, 9).unwrap(), Path::new());
    // Left free, the middle of the second segment rises to y = 0.125.
    path.set_points([(0.5, 3.5), (2.5, 0.5), (6.5, 0.5), (8.5, 3.5)].map(|(x, y)| Point::new(x, y))).unwrap();
    path.curve(&map, 0, 0.3, &Curve { spline: Spline::Uniform, sampling: Sampling::PerSegment(2) }).unwrap();
    let top = path.points().iter().fold(9.0, |top, point| point.position.y.min(top));
    assert!((0.3..0.5).contains(&top), "{top}");
}

#[test]
fn degenerate_paths_work_and_bad_curves_change_nothing() {
    let (a, b) = (Point::new(1.0, 1.0), Point::new(3.0, 1.0));
    for sampling in [Sampling::PerSegment(2), Sampling::Spacing(1.0)] {
        for (given, count) in [(&[][..], 0), (&[a], 1), (&[a, a, a], 1), (&[a, a, b, b], 3)] {
            assert_eq!(curved(given, Spline::Centripetal, sampling).len(), count, "{given:?}");
        }
    }
    let mut path = Path::new();
    path.set_points([a, b]).unwrap();
    let mut error = |sampling| path.curve_freely(&Curve { sampling, ..Curve::default() }).unwrap_err();
    for sampling in [
        Sampling::PerSegment(0),
        Sampling::Spacing(0.0),
        Sampling::Spacing(-1.0),
        Sampling::Spacing(f32::NAN),
    ] {
        assert!(matches!(error(sampling), Error::InvalidArgument(_)), "{sampling:?}");
    }
    for sampling in [Sampling::PerSegment(u32::MAX), Sampling::Spacing(1e-30)] {
        assert!(matches!(error(sampling), Error::TooLarge(_)), "{sampling:?}");
    }
    assert_eq!(path.points(), [a.into(), b.into()]);
}
