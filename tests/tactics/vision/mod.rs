//! Field of view, fog of war, and the cells to attack from.

mod cases;
mod fog;
mod level;
mod model;
mod properties;

use wayfield::{Cell, Map, Query, SightDesc, Viewer};

fn view(map: &Map, sight: &SightDesc, viewer: &Viewer) -> Vec<Cell> {
    let mut query = Query::new();
    let count = query.find_view(map, sight, viewer).unwrap();
    let cells: Vec<_> = query.view().unwrap().collect();
    assert_eq!(cells.len(), count);
    cells
}
