//! A map that uses every feature, and calls on it that each need large allocations.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use wayfield::*;
use wayfield_scenes::{Family, Rng};

/// Wide enough that a band of bytes is a large allocation.
const ALL: Rect = Rect::new(0, 0, 272, 40);
const START: Cell = Cell::new(1, 1);
const GOAL: Cell = Cell::new(270, 38);

/// A map with arguments for the calls, which are made beforehand so that only the library allocates in them.
pub struct Scene {
    pub map: Arc<Map>,
    file: Vec<u8>,
    text: String,
    bytes: Vec<u8>,
    cells: Vec<Cell>,
    edges: Vec<(Cell, Cell, Edge)>,
    moves: Vec<(ObstacleId, Pose)>,
    link: LinkId,
    grid: TaskGridId,
    /// A polygon of many corners, with many of its sides in each row.
    comb: Obstacle,
}

pub fn file() -> Vec<u8> {
    let (mut terrain, rng) = (Family::Caves.generate(272, 1), &mut Rng::with_seed(1));
    terrain.fill(Rect::new(0, 0, 272, 3), 1);
    terrain.fill(Rect::new(268, 0, 4, 40), 2);
    let map = Map::new(ALL.width, ALL.height).unwrap();
    map.set_terrain(ALL, &terrain.cells[..272 * 40]).unwrap();
    map.fill_heights(Rect::new(20, 0, 9, 9), 2).unwrap();
    map.set_profile(1, &Profile { body_size: 2, ascent_cost: 1.0, ..Profile::default() }).unwrap();
    for x in 0..150 {
        map.add_link(&Link::new(Cell::new(x, 0), Cell::new(x + 2, 1), 3.0)).unwrap();
        let centre = Point::new(rng.f32() * 260.0, 6.0 + rng.f32() * 30.0);
        map.add_obstacle(&Obstacle::blocking(Shape::circle(centre, 1.0))).unwrap();
    }
    // Links are listed by block, and only a long list is a large allocation.
    for cell in Rect::new(0, 0, 16, 33).cells().filter(|&cell| cell != START) {
        map.add_link(&Link { enabled: false, ..Link::new(START, cell, 40.0) }).unwrap();
    }
    map.add_task_grid(1, 0).unwrap();
    map.save().unwrap()
}

impl Scene {
    pub fn new(file: &[u8]) -> Self {
        let map = Arc::new(Map::load(file).unwrap());
        let teeth =
            (0..600).map(|tooth| Point::new(10.0 + tooth as f32 * 0.4, 15.0 + (tooth % 2 * 3) as f32));
        let corners: Vec<_> = teeth.chain([Point::new(255.0, 33.0), Point::new(9.0, 33.0)]).collect();
        let moved = |(id, x): (_, i32)| (id, Pose::at(Point::new(x as f32, (8 + x % 30) as f32)));
        Self {
            file: file.to_vec(),
            text: (".#".repeat(136) + "\n").repeat(40),
            bytes: ALL.cells().map(|cell| 1 + (cell.x % 5) as u8).collect(),
            cells: ALL.cells().skip(300).step_by(9).collect(),
            edges: (0..39).map(|y| (Cell::new(y, y), Cell::new(y, y + 1), Edge::Wall)).collect(),
            moves: map.obstacles().unwrap().into_iter().zip(0..).map(moved).collect(),
            link: map.links().unwrap().iter().find(|(_, link)| link.from == START).unwrap().0,
            grid: map.task_grids().unwrap()[0],
            comb: Obstacle::costing(Shape { coverage: 0.3, inflation: 0.01, ..Shape::polygon(corners) }, 2.0),
            map,
        }
    }

    /// The hash, the revision and some paths.
    pub fn answers(&self) -> impl PartialEq + std::fmt::Debug + use<> {
        let paths =
            [Mode::Fast, Mode::Optimal].map(|mode| self.path(PathRequest { mode, ..across() }).unwrap());
        (self.map.content_hash().unwrap(), self.map.revision(), paths)
    }

    fn path(&self, request: PathRequest) -> Result<u64> {
        let mut query = Query::new();
        let cost = query.find_path(&self.map, &request)?.cost;
        Ok(summed(query.cells()) ^ cost.to_bits())
    }
}

fn across() -> PathRequest<'static> {
    PathRequest::new(START, GOAL)
}

fn summed<T: Hash>(items: impl IntoIterator<Item = T>) -> u64 {
    let mut hasher = DefaultHasher::new();
    items.into_iter().for_each(|item| item.hash(&mut hasher));
    hasher.finish()
}

fn field_sum(field: &mut Field) -> Result<u64> {
    let mut sample = |cell| Ok(field.cost(cell)?.to_bits() ^ summed([field.next(cell)?]));
    ALL.cells().step_by(97).try_fold(0, |sum: u64, cell| sample(cell).map(|word| sum.rotate_left(1) ^ word))
}

/// Advances a job in slices until it ends.
pub fn finished(job: Job) -> Result<Job> {
    while job.advance(5000).state == JobState::Running {}
    job.error().map_or(Ok(job), Err)
}

fn done<T>(_: T) -> u64 {
    0
}

/// A call, with a number that sums up its answer.
pub type Call = (&'static str, fn(&Scene) -> Result<u64>);

pub const EDITS: &[Call] = &[
    ("set_cell", |scene| scene.map.set_cell(Cell::new(5, 1), 9).map(done)),
    ("set_terrain", |scene| scene.map.set_terrain(ALL, &scene.bytes).map(done)),
    ("fill_heights", |scene| scene.map.fill_heights(ALL, 3).map(done)),
    ("fill_tags", |scene| scene.map.fill_tags(ALL, 3).map(done)),
    ("paint_terrain", |scene| scene.map.paint_terrain(&scene.comb.shape, 4).map(done)),
    ("paint_tags", |scene| {
        scene.map.paint_tags(&Shape::circle(Point::new(20.0, 20.0), 15.0), 1, 0).map(done)
    }),
    ("set_edges", |scene| scene.map.set_edges(&scene.edges).map(done)),
    ("add_link", |scene| scene.map.add_link(&Link::new(START, GOAL, 1.0)).map(done)),
    ("set_link", |scene| scene.map.set_link(scene.link, &Link::new(Cell::new(40, 1), GOAL, 1.0)).map(done)),
    ("remove_link", |scene| scene.map.remove_link(scene.link).map(done)),
    ("add_obstacle", |scene| scene.map.add_obstacle(&scene.comb).map(done)),
    ("set_obstacle", |scene| scene.map.set_obstacle(scene.moves[0].0, &scene.comb).map(done)),
    ("move_obstacles", |scene| scene.map.move_obstacles(&scene.moves).map(done)),
    ("remove_obstacle", |scene| scene.map.remove_obstacle(scene.moves[0].0).map(done)),
    ("add_floor", |scene| scene.map.add_floor(Rect::new(30, 5, 90, 30), &Layout::default()).map(done)),
    ("set_layout", |scene| {
        scene.map.set_layout(0, &Layout { cell_width: 2.0, ..Layout::default() }).map(done)
    }),
    ("scroll", |scene| scene.map.scroll(3, -2, 1).map(done)),
    ("resize", |scene| scene.map.resize(Rect::new(-32, -16, 320, 70), 0).map(done)),
    ("add_task_grid", |scene| scene.map.add_task_grid(1, 1).map(done)),
    ("mark_tiles", |scene| scene.map.mark_tiles(scene.grid, ALL, 1, 0).map(done)),
    ("set_tiles", |scene| scene.map.set_tiles(scene.grid, ALL, &scene.bytes).map(done)),
];

/// Each of these needs a surface, and most an index.
pub const QUERIES: &[Call] = &[
    ("refresh", |scene| scene.map.refresh().map(done)),
    ("prepare", |scene| scene.map.prepare(1, Mode::Optimal).map(done)),
    ("fast path", |scene| scene.path(across())),
    ("large body", |scene| scene.path(PathRequest { profile: 1, ..across() })),
    ("optimal path", |scene| scene.path(PathRequest { mode: Mode::Optimal, ..across() })),
    ("avoiding", |scene| scene.path(PathRequest { avoid: &scene.cells, ..across() })),
    ("trial", |scene| {
        scene.path(PathRequest { trial_walls: &[Rect::new(260, 0, 1, 40)], partial: true, ..across() })
    }),
    ("range", |scene| {
        Ok(Query::new().find_range(&scene.map, &RangeRequest::new(START, 400.0))?.cell_count as u64)
    }),
    ("flood_fill", |scene| scene.map.flood_fill(0, START, None).map(summed)),
    ("choke_points", |scene| Ok(scene.map.choke_points(0, 4.0)?.len() as u64)),
    ("field", |scene| field_sum(&mut Field::to(&scene.map, GOAL)?)),
    ("fleeing", |scene| {
        field_sum(&mut Field::fleeing(&scene.map, &Threats::new(&[START]), &FieldOptions::default())?)
    }),
    ("bidirectional", |scene| {
        let search = Search { algorithm: Algorithm::Bidirectional, ..Search::default() };
        Ok(Query::new().find_path(&scene.map, &PathRequest { search, ..across() })?.cost.to_bits())
    }),
    ("influence", |scene| {
        let mut layer = Influence::new(&scene.map)?;
        layer.set_obstacle_distance(&scene.map, 0)?;
        layer.blur(&scene.map, Some(0), 0.5, 1)?;
        scene.path(PathRequest { influence: Some(&layer.to_cost(1.0)?), ..across() })
    }),
    ("field cache", |scene| FieldCache::new(1 << 30).with_field(&scene.map, &FieldKey::new(GOAL), field_sum)),
];

pub const OTHERS: &[Call] = &[
    ("new", |_| Map::new(300, 5000)?.content_hash()),
    ("from_rows", |scene| Map::from_rows(&scene.text, &[], &MapDesc::default())?.content_hash()),
    ("load", |scene| Map::load(&scene.file)?.content_hash()),
    ("save", |scene| Ok(scene.map.save()?.len() as u64)),
    ("links", |scene| Ok(scene.map.links()?.len() as u64)),
    ("shape_cells", |scene| scene.map.shape_cells(&scene.comb.shape).map(summed)),
    ("group", |scene| {
        scene
            .map
            .group(|map| map.fill_terrain(ALL, 3).and_then(|()| map.move_obstacles(&scene.moves)))
            .map(done)
    }),
];

/// Updates a field after an edit, and sums it up.
pub fn updated(field: &mut Field, map: &Map) -> Result<u64> {
    field.update(map).and_then(|()| field_sum(field))
}
