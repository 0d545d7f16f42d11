//! Saved graphs.

use wayfield::{Error, Graph, GraphEdge, GraphNode, Point};

/// Encoded from the tables in docs/saving.md, apart from the library. It must load for good.
const VERSION_1: &[u8] = include_bytes!("../../fixtures/graph-v1.wfgraph");

#[test]
fn version_1_is_read_and_written() {
    let nodes = [
        GraphNode::at(0, Point::new(1.5, -2.0)),
        GraphNode { floor: 2, tags: 300, ..GraphNode::at(3, Point::new(4.0, 8.0)) },
        GraphNode::new(200),
    ];
    let edges = [
        GraphEdge::new(0, 3).costing(2.5),
        GraphEdge { link: Some(1 << 40), ..GraphEdge::new(0, 200).costing(0.0) },
        GraphEdge::new(200, 0).costing(1000.0),
    ];
    let loaded = Graph::load(VERSION_1).unwrap();
    assert_eq!((loaded.nodes().unwrap(), loaded.edges().unwrap()), (nodes.to_vec(), edges.to_vec()));
    let made = Graph::new();
    nodes.iter().rev().for_each(|&node| made.set_nodes(&[node]).unwrap());
    edges.iter().rev().for_each(|&edge| made.set_edges(&[edge]).unwrap());
    assert_eq!(made.save().unwrap(), VERSION_1);
}

#[test]
fn every_cut_and_changed_byte_is_refused() {
    for place in 0..VERSION_1.len() {
        assert!(matches!(Graph::load(&VERSION_1[..place]), Err(Error::Truncated(_))));
        let mut changed = VERSION_1.to_vec();
        changed[place] ^= 0x10;
        assert!(matches!(Graph::load(&changed), Err(Error::Corrupted(_))));
    }
}

#[test]
fn bad_content_under_a_good_checksum_is_refused_or_sound() {
    let crc32 = |bytes: &[u8]| {
        let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
        !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
    };
    let (end, mut loaded) = (VERSION_1.len() - 4, 0);
    for (place, byte) in (24..end).flat_map(|place| [0, 1, 2, 0x7f, 0x80, 0xff].map(|byte| (place, byte))) {
        let mut file = VERSION_1[..end].to_vec();
        file[place] = byte;
        file.extend(crc32(&file[24..]).to_le_bytes());
        match Graph::load(&file) {
            Ok(graph) => {
                assert!(graph.edges().unwrap().iter().all(|edge| graph.node(edge.to).is_ok()));
                loaded += 1;
            }
            Err(error) => assert!(matches!(error, Error::Corrupted(_) | Error::NewerVersion(_)), "{error}"),
        }
    }
    assert!(loaded > 0);
}
