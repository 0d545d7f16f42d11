//! Warm requests keep no more memory.

use super::model::searches;
use wayfield::*;

#[test]
fn warm_requests_keep_no_more_memory() {
    let (map, mut query) = (Map::new(40, 40).unwrap(), Query::new());
    let graph = Graph::from_map(&map, 0, Cell::new(0, 0), 2).unwrap();
    let mut round = || {
        for search in searches().into_iter().map(|search| Search { work_limit: Some(2000), ..search }) {
            let request = GraphRequest::new(Point::new(1.0, 1.0), Point::new(38.0, 30.0));
            query.find_graph_path(&graph, &GraphRequest { search, ..request }).unwrap();
        }
    };
    round();
    assert_eq!([(); 2].map(|()| allocation_counter::measure(&mut round).bytes_current), [0; 2]);
}
