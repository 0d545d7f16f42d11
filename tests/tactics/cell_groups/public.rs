//! The public instances, against the sums of costs of LaCAM2's first solutions.

use wayfield::{PlanLimits, PlanOutcome};
use wayfield_scenes::{Instance, or_skip};

fn is_no_worse_than(scenario: &str, count: usize, ratio: f64) {
    let Some(instance) = or_skip(Instance::public(scenario, count)) else { return };
    let plan = instance
        .group()
        .unwrap()
        .plan(&instance.world.map, PlanLimits { steps: 2000, work: u64::MAX })
        .unwrap();
    assert_eq!((plan.outcome, plan.arrived as usize), (PlanOutcome::Complete, count));
    let ours = instance.replay(&plan).unwrap() as f64 / instance.lower_bound() as f64;
    assert!((1.0..=ratio).contains(&ours), "{count} units cost {ours} times the lower bound");
}

#[test]
fn random_walls() {
    is_no_worse_than("random-32-32-10-random-1", 100, 1.41);
    is_no_worse_than("random-32-32-10-random-1", 400, 2.30);
}

#[test]
fn a_warehouse() {
    is_no_worse_than("warehouse-20-40-10-2-2-10000agents-1", 1000, 1.37);
}

#[test]
fn a_full_warehouse() {
    is_no_worse_than("warehouse-20-40-10-2-2-10000agents-1", 10_000, 2.33);
}
