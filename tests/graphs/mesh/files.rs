//! Saved visibility graphs.

use wayfield::{Error, Graph, GraphNode, GraphRequest, Map, Point, Query, Result};

// These must load, and give the same costs, for good.
/// The rectangle from (3, -9) to (5, 4), for a radius of 1.
const POLYGONS: &[u8] = include_bytes!("../../fixtures/walls-polygons-v1.wfgraph");
/// 12x8 cells with walls at x 3 to 5, y 0 to 5 and at x 7 to 9, y 3 to 8, for a radius of 0.25.
const CELLS: &[u8] = include_bytes!("../../fixtures/walls-cells-v1.wfgraph");
/// Places in their walls.
const RADIUS_AT: usize = 1;
const SLACK_AT: usize = 39;
const RULE_AT: usize = 22;
const REACH_AT: usize = 25;

fn cost(graph: &Graph, [x, y, to_x, to_y]: [f32; 4]) -> Result<f64> {
    let request = GraphRequest::new(Point::new(x, y), Point::new(to_x, to_y));
    Ok(Query::new().find_graph_path(graph, &request)?.cost)
}

/// A file cut round the content of its last section, the walls.
fn parted(file: &[u8]) -> (&[u8], &[u8]) {
    let length_at = file.windows(4).position(|tag| tag == b"WALL").unwrap() + 4;
    let length_bytes = file[length_at..].iter().position(|&byte| byte < 0x80).unwrap() + 1;
    (&file[..length_at], &file[length_at + length_bytes..file.len() - 4])
}

fn uint(value: usize) -> Vec<u8> {
    if value < 128 { vec![value as u8] } else { [vec![value as u8 | 128], uint(value / 128)].concat() }
}

/// The file with some bytes of its walls replaced, under right lengths and checksums.
fn patched(file: &[u8], range: std::ops::Range<usize>, bytes: &[u8]) -> Vec<u8> {
    let crc32 = |bytes: &[u8]| {
        let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
        (!bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))).to_le_bytes()
    };
    let (before, walls) = parted(file);
    let walls = [&walls[..range.start], bytes, &walls[range.end..]].concat();
    let body = [&before[24..], &uint(walls.len()), &walls].concat();
    let header = [&file[..12], &(body.len() as u64 + 28).to_le_bytes()].concat();
    [&header[..], &crc32(&header), &body, &crc32(&body)].concat()
}

/// The walls of an open square map.
fn open_walls(side: usize) -> Vec<u8> {
    let file = Graph::visibility_from_map(&Map::new(1, 1).unwrap(), 0, 0.0).unwrap().save().unwrap();
    let end = parted(&file).1.len();
    patched(&patched(&file, end - 1..end, &uint(side * side)), 3..5, &uint(2 * side).repeat(2))
}

#[test]
fn a_small_file_of_a_huge_graph_is_stopped_by_the_budget() {
    const BUDGET: usize = 1 << 20;
    let refusal = |file: &[u8], most_allocated: usize| {
        let mut result = None;
        let used = allocation_counter::measure(|| result = Some(Graph::load_within(file, Some(BUDGET))));
        assert!(used.bytes_max < most_allocated as u64, "{used:?}");
        match result.unwrap() {
            Err(Error::OverBudget { needed, .. }) => needed,
            other => panic!("{:?}", other.err()),
        }
    };
    assert!(refusal(&open_walls(16384), 10_000) >= 1 << 28);
    // Its cells fit, but not with their surface.
    refusal(&open_walls(1000), 3 * BUDGET);
    let spaced = |ids: &[u32]| {
        let graph = Graph::new();
        graph.set_nodes(&ids.iter().map(|&id| GraphNode::new(id)).collect::<Vec<_>>()).unwrap();
        graph.save().unwrap()
    };
    refusal(&spaced(&(0..2000).map(|number| number * 64).collect::<Vec<_>>()), 2 * BUDGET);
    refusal(&spaced(&[wayfield::MAX_NODES - 1]), 8 * BUDGET);

    let graph = Graph::load_within(&open_walls(100), Some(BUDGET)).unwrap();
    assert_eq!(graph.save().unwrap(), open_walls(100));
    graph.set_nodes(&(0..2000).map(|number| GraphNode::new(number * 64)).collect::<Vec<_>>()).unwrap();
    assert!(graph.info().unwrap().bytes > BUDGET);
}

#[test]
fn version_1_walls_give_their_costs() {
    for (file, ends, expected) in [
        (POLYGONS, [0.0, 0.0, 8.0, 0.0], 14.085597),
        (POLYGONS, [0.0, -8.0, 8.0, -6.0], 10.812393),
        (CELLS, [1.0, 1.0, 11.0, 7.0], 17.198487),
        (CELLS, [6.0, 1.0, 1.0, 2.0], 10.557247),
    ] {
        let graph = Graph::load(file).unwrap();
        let found = cost(&graph, ends).unwrap();
        assert!((found - expected).abs() < 1e-5, "{ends:?} costs {found}");
        assert_eq!(graph.save().unwrap(), file);
    }
}

#[test]
fn corners_stay_where_the_file_puts_them() {
    // Corners worked out afresh for a slightly smaller mover would miss every node.
    for (file, at, smaller, ends) in [
        (POLYGONS, RADIUS_AT, &0.999f32.to_le_bytes()[..], [0.0, 0.0, 8.0, 0.0]),
        (CELLS, REACH_AT, &0.249f64.to_le_bytes(), [1.0, 1.0, 11.0, 7.0]),
    ] {
        let graph = Graph::load(&patched(file, at..at + smaller.len(), smaller)).unwrap();
        assert_eq!(cost(&graph, ends).unwrap(), cost(&Graph::load(file).unwrap(), ends).unwrap());
    }
}

#[test]
fn impossible_walls_under_a_right_checksum_are_named() {
    for (file, at, bytes, words) in [
        (POLYGONS, 0, &[2][..], "no walls of kind 2"),
        (POLYGONS, RADIUS_AT, &(-1f32).to_le_bytes(), "the radius is -1"),
        (POLYGONS, 7, &f32::NAN.to_le_bytes(), "polygon 0: point 0"),
        (POLYGONS, SLACK_AT, &f64::NAN.to_le_bytes(), "the slack is NaN"),
        (POLYGONS, SLACK_AT + 8, &[127], "127 items cannot fit"),
        (POLYGONS, SLACK_AT + 9, &f64::INFINITY.to_le_bytes(), "a post is not finite"),
        (CELLS, 3, &[1], "-1x8 cells is empty"),
        (CELLS, RULE_AT - 1, &[2], "a flag is 2"),
        (CELLS, RULE_AT, &[4], "diagonal rule has the unknown value 4"),
        (CELLS, RULE_AT + 1, &[0], "size is 0"),
        (CELLS, REACH_AT, &0.5f64.to_le_bytes(), "lines keep 0.5 cells"),
        (CELLS, REACH_AT + 8, &0.125f64.to_le_bytes(), "nodes are 0.125 cells"),
        (CELLS, REACH_AT + 16, &[97], "passes the map's end"),
    ] {
        let error = Graph::load(&patched(file, at..at + bytes.len(), bytes)).err();
        assert!(
            matches!(&error, Some(Error::Corrupted(cause)) if cause.contains(words)),
            "{words}: {error:?}"
        );
    }
}

#[test]
fn scrambled_walls_give_an_error_or_a_graph_that_can_be_searched() {
    for file in [POLYGONS, CELLS] {
        let mut answered = 0;
        for (at, byte) in
            (0..parted(file).1.len().min(150)).flat_map(|at| [0, 1, 0x7f, 0xff].map(|byte| (at, byte)))
        {
            match Graph::load_within(&patched(file, at..at + 1, &[byte]), Some(1 << 20)) {
                Ok(graph) => answered += usize::from(cost(&graph, [1.0, 1.0, 11.0, 7.0]).is_ok()),
                Err(error) => assert!(matches!(error, Error::Corrupted(_) | Error::TooLarge(_)), "{error}"),
            }
        }
        assert!(answered > 50, "{answered}");
    }
}
