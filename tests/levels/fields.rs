//! Fields, influence and graphs are the same whether or not the ground is cut into floors.

use crate::seams::{on_field, random_profile, random_trip, twins};
use crate::{at, standing, with_radius};
use wayfield::*;
use wayfield_scenes::{Rng, Scenery, solids::fault_of_line};

fn on_both(maps: &[Map; 2]) -> Vec<[Cell; 2]> {
    let columns = Rect::new(0, 0, 96, 96).cells();
    columns.filter_map(|Cell { x, y }| Some([on_field(&maps[0], x, y)?, on_field(&maps[1], x, y)?])).collect()
}

/// The same extra costs on every floor.
fn stripes(map: &Map) -> InfluenceCost {
    let (mut layer, stride) = (Influence::new(map).unwrap(), map.level().unwrap().floor_stride());
    let values: Vec<f32> =
        map.bounds().cells().map(|cell| ((cell.x / 5 + cell.y % stride / 7) % 3) as f32).collect();
    layer.set(map.bounds(), &values).unwrap();
    layer.to_cost(1.0).unwrap()
}

#[test]
fn costs_are_those_of_ground_with_no_seams_and_walks_are_as_short() {
    let mut strides = [0; 2];
    for seed in 0..12 {
        let (maps, rng) = (twins(seed, seed % 2 == 0), &mut Rng::with_seed(seed));
        let mut profile = random_profile(rng);
        // An influence is widened for a body on one floor.
        profile.body_size = if seed % 4 == 1 || seed % 4 == 3 { 1 } else { profile.body_size };
        maps.iter().for_each(|map| map.set_profile(0, &profile).unwrap());
        let ends = std::iter::repeat_with(|| random_trip(&maps, rng))
            .find(|ends| crate::fits(&maps[0], ends[0][0]))
            .unwrap();
        let mut fields = [0, 1].map(|twin| {
            let (map, goal) = (&maps[twin], ends[twin][0]);
            let options = FieldOptions {
                influence: (seed % 4 == 1).then(|| stripes(map)),
                bounds: (seed % 4 >= 2).then(|| Rect::new(goal.x - 40, goal.y - 25, 81, 51)),
                lazy: seed % 3 == 0,
                ..FieldOptions::default()
            };
            match seed % 4 {
                3 => Field::fleeing(map, &Threats::new(&[goal]), &options).unwrap(),
                _ => Field::new(map, &[goal.into()], &options).unwrap(),
            }
        });
        for [flat, cut] in on_both(&maps) {
            let half = profile.body_size as f32 / 2.0;
            let point = at(
                flat.x as f32 + half + 0.8 * rng.f32() - 0.4,
                0.4,
                flat.y as f32 + half + 0.8 * rng.f32() - 0.4,
            );
            let [one, other] = [0, 1].map(|twin| fields[twin].sample_3d(point).unwrap());
            assert_eq!((one.advice, one.cost), (other.advice, other.cost), "seed {seed}, {flat} and {cut}");
            assert_eq!(fields[0].cost(flat), fields[1].cost(cut), "seed {seed}, {flat} and {cut}");
            if one.advice == Advice::Move && rng.u8(..40) == 0 {
                (0..2).for_each(|twin| strides[twin] += strides_to_goal(&mut fields[twin], point));
            }
        }
    }
    assert!(strides[0] > 50_000 && strides[1] < strides[0] * 1003 / 1000, "{strides:?}");
}

/// A unit must arrive, and never be blocked on its way.
#[track_caller]
fn strides_to_goal(field: &mut Field, mut unit: Point3) -> usize {
    for strides in 0..3000 {
        let Sample { advice, direction, .. } = field.sample_3d(unit).unwrap();
        if advice == Advice::Arrived {
            return strides;
        }
        assert_eq!(advice, Advice::Move, "at {unit}");
        unit = at(unit.x + 0.4 * direction.x, unit.y, unit.z + 0.4 * direction.y);
    }
    panic!("it is still at {unit}")
}

#[test]
fn every_search_pays_an_influence_over_a_seam() {
    let (maps, rng) = (twins(3, true), &mut Rng::with_seed(3));
    let influences = maps.each_ref().map(stripes);
    for round in 0..60 {
        let trip = random_trip(&maps, rng);
        let [flat, cut] = [0, 1].map(|twin| {
            let mut request = PathRequest {
                mode: Mode::Optimal,
                influence: Some(&influences[twin]),
                tie_break: [TieBreak::default(), TieBreak::FewestTurns][round % 2],
                ..PathRequest::new(trip[twin][0], trip[twin][1])
            };
            request.search.algorithm = if round % 4 == 0 { Algorithm::AStar } else { Algorithm::Default };
            Query::new().find_path(&maps[twin], &request).unwrap().cost
        });
        assert_eq!(flat, cut, "round {round}");
    }
}

#[test]
fn step_counts_and_graphs_take_a_seam_for_a_side() {
    let (maps, rng) = (twins(5, false), &mut Rng::with_seed(5));
    let ends = [0, 1].map(|twin| standing(&maps[twin], at(1.5, 0.0, 1.5)).cell);
    let counts = [0, 1].map(|twin| {
        let mut counts = vec![0; maps[twin].bounds().cells().count()];
        maps[twin].step_counts(0, &[ends[twin]], &mut counts).map(|()| counts).unwrap()
    });
    for [flat, cut] in on_both(&maps) {
        assert_eq!(
            counts[0][(flat.y * 96 + flat.x) as usize],
            counts[1][(cut.y * 96 + cut.x) as usize],
            "{flat}"
        );
    }
    let graph = Graph::load(&Graph::from_map(&maps[1], 0, ends[1], 8).unwrap().save().unwrap()).unwrap();
    let (mut query, mut path, mut crossings) = (Query::new(), Path::new(), 0);
    for _ in 0..20 {
        let [start, goal] = [(); 2].map(|()| rng.u32(..graph.info().unwrap().node_count as u32));
        query.find_graph_path(&graph, &GraphRequest::new(start, goal)).unwrap();
        path.set_from_query(&query, None, 0, None, None).unwrap();
        assert!(path.points().iter().all(|point| point.via == Via::Walk), "{path:?}");
        assert_eq!(path.check(&maps[1], 0).unwrap().first_failure, None);
        crossings += path.points().windows(2).filter(|pair| pair[0].floor != pair[1].floor).count();
    }
    assert!(crossings > 10, "{crossings}");
}

#[test]
fn a_point_that_follows_a_field_in_3d_climbs_to_its_goal() {
    for (scene, goal) in [(Scenery::town(1, 3), at(20.0, 3.0, 8.0)), (Scenery::spiral(3), at(8.0, 7.5, 15.0))]
    {
        let (map, triangles) = (scene.baked(&with_radius(0.5)), scene.triangles().collect::<Vec<_>>());
        let mut field = Field::to(&map, standing(&map, goal).cell).unwrap();
        for start in [at(1.0, 0.0, 1.0), at(28.0, 0.0, 27.3), at(1.1, 0.0, 28.0)] {
            let mut line = vec![start];
            while let (unit, sample) = (line[line.len() - 1], field.sample_3d(line[line.len() - 1]).unwrap())
                && sample.advice != Advice::Arrived
            {
                assert!(sample.advice == Advice::Move && line.len() < 2000, "{sample:?} at {unit}");
                let moved =
                    at(unit.x + 0.12 * sample.direction.x, unit.y, unit.z + 0.12 * sample.direction.y);
                line.push(Point3 { y: map.ground_height(moved).unwrap().unwrap(), ..moved });
            }
            assert!((line[line.len() - 1].y - goal.y).abs() < 0.1);
            assert_eq!(fault_of_line(&triangles, &line, 0.4, 1.8, 0.05), None);
        }
    }
}
