//! Many goals: sets that are kept and edited, the nearest few, and work that follows the answer.

use crate::paths::{any_crowd, any_goals, any_request, for_worlds};
use std::collections::BTreeMap;
use wayfield::{Cell, Goal, GoalSet, Map, Mode, Outcome, PathRequest, Query, Rect};
use wayfield_scenes::paths::{MODES, answer};
use wayfield_scenes::{Rng, same_cost};

#[test]
fn a_long_list_and_an_edited_set_lead_to_the_cheapest_goal() {
    for_worlds(7000..7080, 70, |rng, judge, query, label| {
        let (mut set, mut kept) = (GoalSet::new(), BTreeMap::new());
        for _ in 0..3 {
            let added: Vec<_> =
                (0..8).map(|_| (rng.u32(..24) << 20, any_goals(rng, judge.world)[0])).collect();
            let removed: Vec<_> = (0..4).map(|_| rng.u32(..24) << 20).collect();
            set.insert(added.iter().copied()).unwrap();
            set.remove(removed.iter().copied()).unwrap();
            kept.extend(added);
            kept.retain(|id, _| !removed.contains(id));
            assert!(set.iter().eq(kept.clone()), "{label}");

            let (ids, list): (Vec<u32>, Vec<Goal>) = kept.clone().into_iter().unzip();
            let plain = any_request(rng, judge);
            let crowd = if rng.bool() { any_crowd(rng, judge.world, plain.start) } else { Vec::new() };
            let plain = PathRequest { avoid: &crowd, mode: Mode::Optimal, partial: rng.bool(), ..plain };
            let listed = PathRequest { goals: Some(&list), ..plain };
            judge.check(query, &listed, label);
            let (outcome, cost, ..) = answer(query, judge.world, &listed);
            let info =
                query.find_path(&judge.world.map, &PathRequest { goal_set: Some(&set), ..plain }).unwrap();
            assert_eq!((info.outcome, info.cost), (outcome, cost), "{label}");
            if outcome == Outcome::Found {
                let place = ids.binary_search(&(info.goal_index as u32)).unwrap();
                assert!(judge.has_arrived(&list[place], info.end), "{label}");
            }
        }
    });
}

#[test]
fn the_nearest_goals_are_the_cheapest_in_order() {
    for_worlds(8000..8060, 60, |rng, judge, query, label| {
        let goals: Vec<_> = (0..14).map(|_| any_goals(rng, judge.world)[0]).collect();
        let ceiling = if rng.bool() { f64::INFINITY } else { 25.003 };
        let request =
            PathRequest { goals: Some(&goals), mode: Mode::Optimal, ceiling, ..any_request(rng, judge) };
        if judge.world.cell_cost(judge.profile, request.start).is_none() {
            return;
        }
        let from_start = judge.costs(request.start, &[]);
        let cost_of = |goal| {
            let cells = judge.world.bounds.cells().zip(&from_start);
            let ends = cells.filter(|&(cell, cost)| cost.is_finite() && judge.has_arrived(goal, cell));
            ends.map(|(_, &cost)| cost).fold(f64::INFINITY, f64::min)
        };
        let costs: Vec<_> = goals.iter().map(cost_of).collect();
        let mut least: Vec<_> = costs.iter().copied().filter(|&cost| cost < ceiling).collect();
        least.sort_by(f64::total_cmp);
        let most = rng.usize(..8);
        let found: Vec<_> = query.find_nearest_goals(&judge.world.map, &request, most).unwrap().collect();
        assert_eq!(found.len(), most.min(least.len()), "{label}");
        for (place, info) in found.iter().enumerate() {
            assert!(
                same_cost(info.cost, least[place]) && same_cost(info.cost, costs[info.goal_index]),
                "{label}"
            );
            assert!(found[..place].iter().all(|other| other.goal_index != info.goal_index), "{label}");
            assert_eq!(query.select(place).as_ref(), Ok(info), "{label}");
            judge.check_path(query, request.start, info, label);
        }
    });
}

#[test]
fn a_near_goal_takes_little_work_however_many_others_there_are() {
    let (map, rng, start) = (Map::new(1024, 1024).unwrap(), &mut Rng::with_seed(1), Cell::new(500, 500));
    let half = Rect::new(502, 0, 522, 1024);
    map.fill_tags(half, 1).unwrap();
    let mut items: Vec<_> =
        (0..5000).map(|_| Goal::at(Cell::new(rng.i32(510..1024), rng.i32(0..1024)))).collect();
    items.push(Goal::at(Cell::new(502, 500)));
    for (goals, mode) in [&items[..], &[Goal::at(half)], &[Goal::tagged(1)]]
        .into_iter()
        .flat_map(|goals| MODES.map(|mode| (goals, mode)))
    {
        let request = PathRequest { goals: Some(goals), mode, ..PathRequest::new(start, start) };
        let info = Query::new().find_path(&map, &request).unwrap();
        assert!(info.cost == 2.0 && info.expanded + info.tree_work < 100, "{info:?}");
    }
}

#[test]
fn an_avoided_cell_costs_a_search_of_its_surroundings() {
    let (map, mut query) = (Map::new(1024, 1024).unwrap(), Query::new());
    // A room with one door, in which a unit stands.
    map.fill_terrain(Rect::new(100, 100, 22, 22), 0).unwrap();
    map.fill_terrain(Rect::new(101, 101, 20, 20), 1).unwrap();
    let (door, inside, outside) = (Cell::new(121, 110), Cell::new(105, 105), Cell::new(1000, 900));
    map.set_cell(door, 1).unwrap();
    for (start, goal) in [(inside, outside), (outside, inside)] {
        let plain = PathRequest::new(start, goal);
        let shut = query.find_path(&map, &PathRequest { avoid: &[door], ..plain }).unwrap();
        assert!(shut.outcome == Outcome::Unreachable && shut.expanded < 5000, "{shut:?}");
        let clear = query.find_path(&map, &plain).unwrap();
        let middle = query.cells().nth(clear.cell_count / 2).unwrap();
        let round = query.find_path(&map, &PathRequest { avoid: &[middle], ..plain }).unwrap();
        assert!(round.cost < clear.cost + 2.0 && round.expanded < clear.expanded + 100, "{round:?}");
        assert!(query.cells().all(|cell| cell != middle));
    }
}
