//! Diagonal steps that cost 1 or 1.5. Suites `world` and `fields` check them on random maps, against the model.

use wayfield::{
    Advice, Cell, DiagonalCost, Diagonals, Field, FieldOptions, Graph, Map, MapDesc, Mode, Outcome,
    PathRequest, Point, Profile, Query, RangeRequest, Rect, TieBreak, Tiling,
};
use wayfield_scenes::geometry::{distance_to_segment, xy};
use wayfield_scenes::paths::{Judge, MODES};
use wayfield_scenes::{Family, Features, Landscape, Rng, World};

const COSTS: [DiagonalCost; 2] = [DiagonalCost::One, DiagonalCost::OneAndAHalf];

fn priced(map: Map, diagonal_cost: DiagonalCost) -> Map {
    map.set_profile(0, &Profile { diagonal_cost, ..map.profile(0).unwrap() }).unwrap();
    map
}

fn open(side: i32, diagonal_cost: DiagonalCost) -> Map {
    priced(Map::new(side, side).unwrap(), diagonal_cost)
}

fn diagonal_steps(cells: &[Cell]) -> i32 {
    cells.windows(2).filter(|pair| pair[0].x != pair[1].x && pair[0].y != pair[1].y).count() as i32
}

/// The diagonal steps of a walk that never swings back.
fn needed_diagonals(from: Cell, to: Cell) -> i32 {
    (to.x - from.x).abs().min((to.y - from.y).abs())
}

fn stray(cells: &[Cell]) -> f64 {
    let at = |cell: Cell| xy(Point::new(cell.x as f32, cell.y as f32));
    let (start, end) = (at(cells[0]), at(cells[cells.len() - 1]));
    cells.iter().map(|&cell| distance_to_segment(at(cell), start, end)).fold(0.0, f64::max)
}

#[test]
fn a_range_of_five_is_a_square_or_an_octagon() {
    for (diagonal_cost, extra) in COSTS.into_iter().zip([0.0, 0.5]) {
        for middle in [Cell::new(7, 7), Cell::new(16, 16), Cell::new(31, 33)] {
            let (map, mut query) = (open(48, diagonal_cost), Query::new());
            let count = query.find_range(&map, &RangeRequest::new(middle, 5.0)).unwrap().cell_count;
            let cost = |cell: Cell| {
                let longer = (cell.x - middle.x).abs().max((cell.y - middle.y).abs());
                f64::from(longer) + extra * f64::from(needed_diagonals(middle, cell))
            };
            assert!(query.range().unwrap().all(|(cell, found)| found == cost(cell)));
            assert_eq!(count, map.bounds().cells().filter(|&cell| cost(cell) <= 5.0).count());
            assert!(diagonal_cost != DiagonalCost::One || count == 121);
        }
    }
}

#[test]
fn jump_points_are_exact_under_every_corner_rule() {
    let query = &mut Query::new();
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let world = World::random(rng, 70, Features { diagonal_costs: true, ..Features::default() });
        let judge = Judge::new(&world, 0);
        let Some(start) = world.random_open_cell(rng, 0) else { continue };
        let costs = judge.costs(start, &[]);
        for goal in
            (0..30).map(|_| world.random_cell(rng)).filter(|&goal| costs[world.index(goal)].is_finite())
        {
            let cost = costs[world.index(goal)];
            let request = PathRequest { mode: Mode::Optimal, ceiling: cost, ..PathRequest::new(start, goal) };
            let info = query.find_path(&world.map, &request).unwrap();
            assert_eq!(info.cost, cost, "seed {seed}: {request:?}");
            judge.check_path(query, start, &info, &format!("seed {seed}"));
            let short =
                query.find_path(&world.map, &PathRequest { ceiling: (cost - 0.01).max(0.0), ..request });
            assert!(cost == 0.0 || short.unwrap().outcome == Outcome::OverCeiling, "seed {seed}");
        }
    }
}

#[test]
fn fast_paths_are_near_the_best() {
    let mut query = Query::new();
    for (diagonal_cost, seed) in COSTS.into_iter().zip(1..) {
        let landscapes = Landscape::ALL.map(|it| (format!("{it:?}"), it.map(384, seed)));
        let families =
            Family::ALL.map(|it| (format!("{it:?}"), it.generate(384, seed).map(&MapDesc::default())));
        for (name, map) in landscapes.into_iter().chain(families) {
            let (map, rng, mut shares) =
                (priced(map.unwrap(), diagonal_cost), &mut Rng::with_seed(seed), Vec::new());
            while shares.len() < 250 {
                let [start, goal] = [(); 2].map(|()| Cell::new(rng.i32(0..384), rng.i32(0..384)));
                let [fast, best] = MODES.map(|mode| {
                    query
                        .find_path(&map, &PathRequest { mode, ..PathRequest::new(start, goal) })
                        .unwrap()
                        .cost
                });
                shares.extend((best > 0.0 && best.is_finite()).then_some(fast / best - 1.0));
            }
            let (mean, worst) = (shares.iter().sum::<f64>() / 250.0, shares.into_iter().fold(0.0, f64::max));
            assert!(mean <= 0.015 && worst <= 0.1, "{name}, {diagonal_cost:?}: mean {mean}, worst {worst}");
        }
    }
}

#[test]
fn a_path_over_open_ground_follows_the_line_whichever_search_finds_it() {
    let (map, rng, mut query) = (open(300, DiagonalCost::One), &mut Rng::with_seed(1), Query::new());
    // The second round has a costly corner, which rules out jump points.
    for _ in 0..2 {
        for (mode, reach) in MODES.repeat(60).into_iter().zip([9, 40, 140].into_iter().cycle()) {
            let [start, goal] =
                [(); 2].map(|()| Cell::new(150 + rng.i32(-reach..reach), 150 + rng.i32(-reach..reach)));
            query.find_path(&map, &PathRequest { mode, ..PathRequest::new(start, goal) }).unwrap();
            let cells = Vec::from_iter(query.cells());
            let is_cheapest =
                cells.len() as i32 == (goal.x - start.x).abs().max((goal.y - start.y).abs()) + 1;
            assert!(is_cheapest || mode == Mode::Fast);
            assert_eq!(diagonal_steps(&cells), needed_diagonals(start, goal), "{mode:?}: {cells:?}");
            assert!(!is_cheapest || stray(&cells) <= 1.0, "{mode:?}: {cells:?}");
        }
        map.set_cell(Cell::new(0, 0), 9).unwrap();
    }
}

#[test]
fn a_path_swings_no_wider_than_a_wall_needs() {
    let (map, mut query) = (open(200, DiagonalCost::One), Query::new());
    map.fill_terrain(Rect::new(100, 0, 1, 112), 0).unwrap();
    for _ in 0..2 {
        let request =
            PathRequest { mode: Mode::Optimal, ..PathRequest::new(Cell::new(5, 100), Cell::new(195, 100)) };
        assert_eq!(query.find_path(&map, &request).unwrap().cost, 190.0);
        let cells = Vec::from_iter(query.cells());
        let corner = cells.iter().position(|cell| cell.x == 100).unwrap();
        assert_eq!((cells[corner].y, diagonal_steps(&cells)), (112, 24));
        assert!(stray(&cells[..=corner]).max(stray(&cells[corner..])) <= 5.0, "{cells:?}");
        map.set_cell(Cell::new(0, 0), 9).unwrap();
    }
}

#[test]
fn the_ways_of_a_range_do_not_zigzag() {
    let (map, start, mut query) = (open(40, DiagonalCost::One), Cell::new(20, 20), Query::new());
    map.set_profile(0, &Profile { ascent_cost: 1.0, ..map.profile(0).unwrap() }).unwrap();
    for _ in 0..2 {
        query.find_range(&map, &RangeRequest::new(start, 12.0)).unwrap();
        for (end, cost) in Vec::from_iter(query.range().unwrap()) {
            assert_eq!(query.range_path(end).unwrap().cost, cost);
            assert_eq!(diagonal_steps(&Vec::from_iter(query.cells())), needed_diagonals(start, end), "{end}");
        }
        map.fill_heights(Rect::new(0, 0, 2, 2), 3).unwrap();
    }
}

#[test]
fn a_field_leads_round_a_wall_by_nearly_the_shortest_line() {
    for diagonal_cost in COSTS {
        let (map, goal) = (open(128, diagonal_cost), Cell::new(120, 20));
        map.fill_terrain(Rect::new(80, 0, 2, 50), 0).unwrap();
        let mut field = Field::new(&map, &[goal.into()], &FieldOptions::default()).unwrap();
        for start in [(5.5, 5.5), (5.5, 30.5), (40.5, 10.5), (70.5, 3.5), (10.5, 120.5), (20.5, 48.5)] {
            let (mut at, mut walked) = (Point::new(start.0, start.1), 0.0);
            while let sample = field.sample(0, at).unwrap()
                && sample.advice == Advice::Move
                && walked < 400.0
            {
                (at, walked) = (
                    Point::new(at.x + sample.direction.x / 4.0, at.y + sample.direction.y / 4.0),
                    walked + 0.25,
                );
            }
            let direct = (start.0 - 120.5).hypot(start.1 - 20.5);
            let round = (start.0 - 80.0).hypot(start.1 - 50.0) + 2.0 + 38.5f32.hypot(29.5);
            let shortest = if start.1 > 100.0 { direct } else { round };
            assert!(walked <= shortest * 1.04, "{diagonal_cost:?} from {start:?}: {walked}, not {shortest}");
        }
    }
}

#[test]
fn without_diagonal_steps_their_cost_changes_nothing() {
    let rng = &mut Rng::with_seed(1);
    for (tiling, diagonals) in [(Tiling::HexOddRows, Diagonals::Strict), (Tiling::Square, Diagonals::Never)] {
        let desc =
            MapDesc { tiling, profile: Profile { diagonals, ..Profile::default() }, ..MapDesc::default() };
        let maps = [DiagonalCost::RootTwo, COSTS[0], COSTS[1]]
            .map(|cost| priced(Family::ALL[0].generate(128, 1).map(&desc).unwrap(), cost));
        for mode in MODES.repeat(20) {
            let [start, goal] = [(); 2].map(|()| Cell::new(rng.i32(0..128), rng.i32(0..128)));
            let request = PathRequest { mode, tie_break: TieBreak::Any, ..PathRequest::new(start, goal) };
            let [first, second, third] = maps.each_ref().map(|map| {
                let mut query = Query::new();
                (query.find_path(map, &request).unwrap().cost, Vec::from_iter(query.cells()))
            });
            assert!(first == second && first == third, "{request:?}");
        }
    }
}

#[test]
fn graphs_and_meshes_of_lines_are_refused() {
    for map in COSTS.map(|cost| open(20, cost)) {
        let ends = wayfield::MeshRequest::new(Point::new(1.5, 1.5), Point::new(9.5, 4.5));
        let errors = [
            Graph::from_map(&map, 0, Cell::new(1, 1), 4).err(),
            Query::new().find_mesh_path(&map, &ends).err(),
        ];
        assert!(
            errors
                .iter()
                .all(|error| error.as_ref().is_some_and(|it| it.to_string().contains("diagonal cost")))
        );
    }
}

#[test]
fn a_saved_map_keeps_its_diagonal_costs() {
    let file = include_bytes!("../fixtures/diagonal-costs-v1.wfmap");
    let (map, loaded) = (open(8, DiagonalCost::OneAndAHalf), Map::load(file).unwrap());
    map.set_profile(2, &Profile::default()).unwrap();
    map.set_profile(5, &Profile { diagonal_cost: DiagonalCost::One, ..Profile::default() }).unwrap();
    assert_eq!((map.save().unwrap(), map.content_hash()), (file.to_vec(), loaded.content_hash()));
    let costs = [0, 2, 5].map(|profile| {
        let request = PathRequest { profile, ..PathRequest::new(Cell::new(0, 0), Cell::new(4, 4)) };
        (Query::new().find_path(&loaded, &request).unwrap().cost * 100.0).round()
    });
    assert_eq!(costs, [600.0, 566.0, 400.0]);
    assert_eq!(
        priced(open(8, DiagonalCost::One), DiagonalCost::RootTwo).save(),
        Map::new(8, 8).unwrap().save()
    );
}
