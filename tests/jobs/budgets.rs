//! Jobs and batches on a map that has a memory budget.

use crate::asks::{Told, finish};
use std::sync::Arc;
use wayfield::{Cell, Error, Job, JobState, Map, MapDesc, PathRequest, Query, Rect};
use wayfield_scenes::Family;

fn unprepared_map() -> Map {
    Family::ALL[0].generate(70, 3).with_costs(3).map(&MapDesc::default()).unwrap()
}

fn request() -> PathRequest<'static> {
    PathRequest { partial: true, escape: true, ..PathRequest::new(Cell::new(2, 2), Cell::new(66, 65)) }
}

#[test]
fn under_any_budget_a_job_is_right_or_fails_and_gives_back_what_it_took() {
    let (twin, wall) = (unprepared_map(), Rect::new(30, 0, 1, 50));
    let before = Told::at_once(&twin, &request());
    twin.fill_terrain(wall, 0).unwrap();
    let after = Told::at_once(&twin, &request());
    let (enough, mut failures) = (2 * twin.memory_info().unwrap().budgeted, 0);
    for share in 0..=24 {
        let map = Arc::new(unprepared_map());
        let first = Job::begin_path(&map, &request()).unwrap();
        map.fill_terrain(wall, 0).unwrap();
        let jobs = [(Job::begin_path(&map, &request()).unwrap(), &after), (first, &before)];
        let budget = map.memory_info().unwrap().budgeted + enough * share / 24;
        map.set_memory_budget(Some(budget)).unwrap();
        for (job, expected) in &jobs {
            while job.advance(3000).state == JobState::Running {
                assert!(map.memory_info().unwrap().budgeted <= budget);
            }
            match job.error() {
                None => assert_eq!(Told::by_job(job), **expected),
                Some(error) => {
                    assert!(share < 24 && matches!(error, Error::OverBudget { .. }), "{share}: {error}");
                    failures += 1;
                }
            }
        }
        let memory = map.memory_info().unwrap();
        assert_eq!(memory.other_versions, 0, "{share}");
        assert!(memory.fast_indexes > 0 || memory.surfaces == 0, "{share}");
        map.set_memory_budget(None).unwrap();
        let again = Job::begin_path(&map, &request()).unwrap();
        finish(&again, 3000);
        assert_eq!(Told::by_job(&again), after);
    }
    assert!(failures > 6, "{failures}");
}

#[test]
fn a_batch_whose_index_is_over_the_budget_keeps_no_surface() {
    let (map, twin) = (unprepared_map(), unprepared_map());
    Told::at_once(&twin, &request());
    let built = twin.memory_info().unwrap();
    map.set_memory_budget(Some(built.budgeted - built.fast_indexes / 2)).unwrap();
    let mut query = Query::new();
    let answer = query.find_paths(&map, &[request()]).unwrap().next();
    assert!(matches!(answer, Some(Err(Error::OverBudget { .. }))), "{answer:?}");
    assert_eq!(map.memory_info().unwrap().surfaces, 0);
}
