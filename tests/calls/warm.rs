//! A question that has been asked before allocates nothing.

use crate::TURN;
use wayfield_calls::c::*;
use wayfield_calls::{Caller, Dice};

/// The calls that a game makes every frame, by a part of their names.
const QUESTIONS: &[&str] = &[
    "wf_find_",
    "wf_query_estimate_path",
    "wf_query_cells",
    "wf_query_turning",
    "wf_query_positions",
    "wf_query_links",
    "wf_query_range",
    "wf_query_nodes",
    "wf_query_select",
    "wf_query_visited",
    "_reachable",
    "wf_map_cell_region",
    "wf_map_cell_costs",
    "wf_map_cell_to_world",
    "wf_map_sees_",
    "wf_map_cast_",
    "wf_map_nearest_open",
    "wf_map_can_place",
    "wf_map_world_to",
    "wf_map_neighbours",
    "wf_map_check_cells",
    "wf_graph_nearest_nodes",
    "wf_field_cost",
    "wf_field_direction",
    "wf_field_next",
    "wf_field_sample",
    "wf_field_cache_samples",
    "wf_field_cache_next",
    "wf_influence_best_cell",
    "wf_influence_gradients",
    "wf_path_check",
    "wf_path_set_from_query",
    "wf_path_find_coarse",
    "wf_follower_move",
    "wf_follower_look_ahead",
    "wf_follower_check",
    "wf_follower_replan",
    "wf_job_read_path",
    "wf_job_get_info",
];

#[test]
fn warm_questions_of_every_kind_allocate_nothing() {
    let _turn = TURN.lock();
    let (mut counted, mut faults) = (0, Vec::new());
    assert_eq!(
        QUESTIONS.iter().find(|&&part| EXPORTS.iter().all(|export| !export.name.contains(part))),
        None
    );
    for export in EXPORTS.iter().filter(|export| QUESTIONS.iter().any(|part| export.name.contains(part))) {
        let (mut caller, mut answered) = (Caller::new(Dice::seeded(1)), 0);
        for _ in
            0..if export.name.contains("path") || export.name.contains("nearest_goals") { 600 } else { 100 }
        {
            let mut call = caller.prepare(export);
            // These two are documented to allocate.
            let is_exempt = call
                .sites
                .iter()
                .any(|site| site.is_field && matches!(site.name, "trial_walls" | "influence"));
            // Smoothing swaps its buffers round, so each must have had every role.
            if is_exempt || (0..4).any(|_| call.run() != WF_OK) {
                continue;
            }
            // A request of a batch can be refused too, and its message is kept.
            if call.outputs_of("statuses").iter().any(|&byte| byte != 0) {
                continue;
            }
            answered += 1;
            let allocations = allocation_counter::measure(|| assert_eq!(call.run(), WF_OK)).count_total;
            if allocations > 0 {
                faults.push(format!("{} allocated {allocations} times", call.text));
                break;
            }
        }
        assert!(answered > 0, "{} never succeeded", export.name);
        counted += answered;
    }
    println!("{counted} warm calls");
    assert!(faults.is_empty(), "{faults:#?}");
}
