//! Large maps and large costs: wide lanes, memory, laziness and repairs that reach far.

use wayfield::{Cell, Field, FieldOptions, Map, MapDesc, Point, Rect};
use wayfield_scenes::{Family, Rng, field_costs};

fn lazily() -> FieldOptions {
    FieldOptions { lazy: true, ..FieldOptions::default() }
}

#[test]
fn sums_too_large_for_32_bits_are_exact() {
    for (width, lanes) in [(300, 1), (512, 128)] {
        let map = Map::new(width, 2 * lanes - 1).unwrap();
        map.fill_terrain(map.bounds(), 255).unwrap();
        for wall in 0..lanes - 1 {
            map.fill_terrain(Rect::new(wall % 2, 2 * wall + 1, width - 1, 1), 0).unwrap();
        }
        let end = Cell::new((width - 1) * (lanes % 2), 2 * lanes - 2);
        let whole = f64::from(255 * (lanes * (width + 1) - 2));
        for options in [FieldOptions::default(), lazily()] {
            let mut field = Field::new(&map, &[Cell::new(0, 0).into()], &options).unwrap();
            let near = field.sample(0, Point::new(40.5, 0.5));
            assert_eq!(field.cost(end), Ok(whole));
            assert_eq!(field.sample(0, Point::new(40.5, 0.5)), near);
            map.set_cell(Cell::new(9, 0), 1).unwrap();
            field.update(&map).unwrap();
            assert_eq!(field.cost(end), Ok(whole - 254.0));
            map.set_cell(Cell::new(9, 0), 255).unwrap();
            field.update(&map).unwrap();
            assert_eq!(field.cost(end), Ok(whole));
        }
    }
}

#[test]
fn a_whole_field_takes_six_bytes_a_cell_and_a_lazy_one_only_what_it_needs() {
    let (map, goal) = (Map::new(512, 512).unwrap(), Cell::new(200, 300));
    let mut whole = Field::to(&map, goal).unwrap();
    for cell in map.bounds().cells().step_by(97) {
        whole.sample(0, map.cell_to_world(cell).unwrap()).unwrap();
    }
    assert!(whole.is_complete() && whole.bytes_in_use() <= 6 * 512 * 512, "{}", whole.bytes_in_use());

    let mut lazy = Field::new(&map, &[goal.into()], &lazily()).unwrap();
    let (near, strayed) = (Point::new(220.5, 310.5), Point::new(300.5, 220.5));
    assert_eq!(lazy.sample(0, near), whole.sample(0, near));
    let small = lazy.bytes_in_use();
    assert!(small < whole.bytes_in_use() / 16, "{small}");
    assert_eq!(lazy.sample(0, strayed), whole.sample(0, strayed));
    assert!(lazy.bytes_in_use() > small && !lazy.is_complete());
}

#[test]
fn repairs_on_game_maps_equal_fresh_fields() {
    for (seed, family) in (0..).zip(Family::ALL) {
        let (rng, plain) = (&mut Rng::with_seed(seed), family.generate(160, seed));
        for terrain in [plain.with_costs(seed), plain] {
            let map = terrain.map(&MapDesc::default()).unwrap();
            let open: Vec<_> = terrain.bounds.cells().filter(|&cell| terrain.at(cell) > 0).collect();
            let goal = *rng.choice(&open).unwrap();
            let mut field = Field::to(&map, goal).unwrap();
            for edit in 0..12 {
                let Cell { x, y } = *rng.choice(&open).unwrap();
                map.fill_terrain(Rect::new(x.min(156), y.min(156), 4, 4), [0, 0, 1, 9][edit % 4]).unwrap();
                field.update(&map).unwrap();
                assert!(
                    field_costs(&mut field) == field_costs(&mut Field::to(&map, goal).unwrap()),
                    "{family:?}, {edit}"
                );
            }
        }
    }
}

#[test]
fn a_scroll_leaves_the_goal_on_its_cell() {
    let (map, goal) = (Map::new(40, 40).unwrap(), Cell::new(5, 5));
    map.fill_terrain(Rect::new(20, 0, 1, 30), 0).unwrap();
    let mut field = Field::to(&map, goal).unwrap();
    map.scroll(7, -3, 2).unwrap();
    field.update(&map).unwrap();
    let (mut fresh, at) = (Field::to(&map, goal).unwrap(), Point::new(33.2, 4.1));
    assert!(field_costs(&mut field) == field_costs(&mut fresh));
    assert_eq!(field.sample(0, at), fresh.sample(0, at));
}
