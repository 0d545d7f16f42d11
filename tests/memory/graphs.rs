//! A refused allocation leaves a graph as it was.

use crate::allocator::refusing;
use wayfield::{Error, Graph, GraphEdge, GraphNode, Point, Result};

#[test]
fn an_edit_that_runs_out_of_memory_changes_nothing() {
    let nodes = Vec::from_iter((0..600).map(|id| GraphNode::at(id * 20, Point::new(id as f32, 0.0))));
    let edges = Vec::from_iter(nodes[1..].iter().map(|node| GraphEdge::between(0, node.id)));
    let graph = Graph::new();
    let edits: [&dyn Fn() -> Result<()>; 3] =
        [&|| graph.set_nodes(&nodes), &|| graph.set_edges(&edges), &|| graph.remove_nodes(&[20, 0])];
    for edit in edits {
        let before = graph.save().unwrap();
        let mut number = 0;
        while let (result, true) = refusing(number, edit) {
            assert!(matches!(result, Err(Error::OutOfMemory { .. })) && graph.save().unwrap() == before);
            number += 1;
        }
        assert!(number > 0 && graph.save().unwrap() != before);
    }
}
