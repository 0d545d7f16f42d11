//! The baker's cells, beside a map's.

use wayfield::{Agent, Crowd, CrowdOptions, Point, Rect};
use wayfield_godot_common::bake::{Lattice, Scene, TileSet};

#[test]
fn every_lattice_agrees_with_its_map_on_cells_neighbours_and_room() {
    for (shape, layout, axis) in (0..4).flat_map(|s| (0..2).flat_map(move |l| [(s, l, 0), (s, l, 1)])) {
        let set = TileSet::new(shape, layout, axis, Point::new(48.0, 20.0)).unwrap();
        let lattice = Lattice { is_brick: false, ..set.lattice() };
        let (layers, outlines) = Default::default();
        let scene = Scene { lattice, layers, outlines, empty_terrain: 1 };
        let level = scene.bake(|_| Rect::new(-4, -4, 9, 9).into()).unwrap().to_level().unwrap();
        let (map, narrow) = (level.map(), |point: glam::DVec2| Point::new(point.x as f32, point.y as f32));
        for cell in Rect::new(-3, -3, 7, 7).cells() {
            let centre = lattice.centre(cell);
            let found = map.cell_to_world(cell).unwrap();
            assert!(centre.distance(glam::dvec2(found.x.into(), found.y.into())) < 1e-3, "{set:?}");
            for point in lattice
                .corners()
                .iter()
                .flat_map(|corner| [0.97, 1.1].map(|far| centre + corner * far + 0.01))
            {
                assert_eq!(map.world_to_cell(0, narrow(point)), Ok(lattice.cell_at(point)), "{set:?}");
            }
            for step in lattice.steps() {
                map.edge(cell, lattice.cell_at(centre + step)).unwrap();
            }
        }
        let fits = |share: f64| {
            let agent = Agent::new(Point::default(), (lattice.inradius() * share) as f32, 1.0);
            Crowd::new(CrowdOptions::default()).unwrap().add(map, &[agent]).is_ok()
        };
        assert!(fits(1.0) && !fits(1.01), "{set:?}");
    }
}
