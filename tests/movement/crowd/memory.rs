//! Counts what steps allocate.

use super::run::{By, Run, point};
use wayfield::{Agent, AgentState, Cell, Formation, Order};

#[test]
fn warm_steps_allocate_nothing() {
    let mut run = Run::with_door(3);
    let groups = [2, 8, 14].map(|y| run.add_block(wayfield::Rect::new(3, y, 4, 4), 0.3));
    let homes: Vec<Agent> = run.crowd.ids().iter().map(|&id| run.crowd.info(id).unwrap().agent).collect();
    // A short way round a corner warms the exact search, which the rounds need only when an agent is pushed astray.
    run.send(&groups[0], By::Path, Cell::new(22, 9));
    run.step();
    let mut allocations = 0;
    for _ in 0..3 {
        run.crowd.set(&run.map, &groups.concat(), &homes).unwrap();
        run.send(&groups[0], By::Path, Cell::new(38, 3));
        run.send(&groups[1], By::Field, Cell::new(38, 20));
        run.crowd
            .order_squad(&run.map, &groups[2], Order::GoTo(point(38.0, 12.0).into()), Formation::Wedge, 0.0)
            .unwrap();
        run.step();
        let steps = || (0..511).for_each(|_| run.crowd.step(&run.map, &mut run.fields, 0.05).unwrap());
        allocations = allocation_counter::measure(steps).count_total;
        assert!(run.all_are(AgentState::Arrived));
    }
    assert_eq!(allocations, 0);
}
