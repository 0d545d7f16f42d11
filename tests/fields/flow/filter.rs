//! Avoided cells and trial walls. The other files' seeded scenes have them too.

use super::costs::assert_same;
use super::request::{FILTERED, scene};
use super::walker::Walker;
use std::f64::consts::SQRT_2;
use std::sync::Arc;
use wayfield::{
    Advice, Agent, AgentState, Cell, Crowd, Diagonals, Field, FieldOptions, Influence, Job, JobState, Order,
    Point, Threats,
};
use wayfield_scenes::{World, field_costs, same_cost};

fn avoiding(world: &World, goal: Cell, avoid: &[Cell]) -> Field {
    let options = FieldOptions { avoid: avoid.to_vec(), ..FieldOptions::default() };
    Field::new(&world.map, &[goal.into()], &options).unwrap()
}

#[test]
fn a_unit_slips_diagonally_between_avoided_cells() {
    let (world, avoid) =
        (World::from_picture("../..", Diagonals::Strict), &[Cell::new(1, 0), Cell::new(0, 1)]);
    let (start, goal) = (Cell::new(0, 0), Cell::new(1, 1));
    let mut field = avoiding(&world, goal, avoid);
    assert!(same_cost(field.cost(start).unwrap(), SQRT_2));
    assert_eq!(field.next(avoid[0]), Ok(None));
    let walk =
        Walker { world: &world, profile: 0, avoid }.walk(&mut field, start, Point::new(0.3, -0.2), || 0.2);
    assert_eq!(walk.unwrap().end, goal);
}

#[test]
fn a_unit_or_an_agent_on_an_avoided_cell_is_led_out() {
    let (world, at) = (World::from_picture("......", Diagonals::Strict), Point::new(3.7, 0.5));
    let mut fields = [avoiding(&world, Cell::new(0, 0), &[Cell::new(3, 0)])];
    let sample = fields[0].sample(0, at).unwrap();
    assert_eq!((sample.advice, sample.direction.x), (Advice::Blocked, -1.0));
    let mut crowd = Crowd::default();
    let agents = crowd.add(&world.map, &[Agent::new(at, 0.3, 4.0)]).unwrap().to_vec();
    crowd.order(&world.map, &agents, Order::FollowField(0)).unwrap();
    (0..240).for_each(|_| crowd.step(&world.map, &mut fields, 1.0 / 60.0).unwrap());
    assert_eq!(crowd.states(), [AgentState::Arrived]);
}

#[test]
fn trial_walls_act_as_real_ones_whether_a_field_leads_toward_or_away() {
    for seed in FILTERED..FILTERED + 60 {
        let (mut rng, _, mut world, request) = scene(seed, 40);
        let threats = [world.random_cell(&mut rng)];
        let make = |world: &World, options: &FieldOptions| match seed % 2 {
            0 => Field::new(&world.map, &request.goals, options).unwrap(),
            _ => Field::fleeing(&world.map, &Threats::new(&threats), options).unwrap(),
        };
        let mut trial = make(&world, &request.options);
        assert_eq!((trial.revision(), trial.is_stale(&world.map)), (world.map.revision(), Ok(false)));
        request.options.trial_walls.iter().for_each(|&wall| world.fill(wall, 0));
        let mut real = make(&world, &FieldOptions { trial_walls: Vec::new(), ..request.options.clone() });
        assert_same(&world, &mut rng, [&mut trial, &mut real], seed);
    }
}

#[test]
fn a_field_keeps_its_filter_under_another_influence_and_as_a_job() {
    for seed in FILTERED..FILTERED + 60 {
        let (mut rng, _, world, mut request) = scene(seed, 40);
        let (mut field, mut layer) = (request.field(&world, rng.bool()), Influence::new(&world.map).unwrap());
        layer.fill(world.random_rect(&mut rng, 20), 1.5).unwrap();
        request.options.influence = Some(layer.to_cost(1.0).unwrap());
        field.set_influence(&world.map, request.options.influence.clone()).unwrap();
        let mut fresh = request.field(&world, false);
        assert_same(&world, &mut rng, [&mut field, &mut fresh], seed);
        let job = Job::begin_field(&Arc::new(world.map), &request.goals, &request.options).unwrap();
        while job.advance(50).state != JobState::Done {
            assert_eq!(job.error(), None);
        }
        let mut sliced = job.take_field().unwrap();
        assert!(
            sliced.revision() == fresh.revision() && field_costs(&mut sliced) == field_costs(&mut fresh),
            "seed {seed}"
        );
    }
}
