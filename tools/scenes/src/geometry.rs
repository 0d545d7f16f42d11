//! Plain geometry over the model of a world, for checking lines. It shares no code with the library.

use crate::{Rng, World};
use wayfield::{Cell, PathPoint, Point, Rect, SmoothRequest, Tiling, Via};

/// A position in double precision.
pub type Xy = [f64; 2];

/// Widens a point.
pub fn xy(point: Point) -> Xy {
    [point.x.into(), point.y.into()]
}

/// The straight distance between two positions.
pub fn distance(a: Xy, b: Xy) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The position that is `share` of the way from `a` to `b`.
pub fn between(a: Xy, b: Xy, share: f64) -> Xy {
    [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]
}

/// The distance from `point` to the nearest position between `a` and `b`.
pub fn distance_to_segment(point: Xy, a: Xy, b: Xy) -> f64 {
    let along = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1]);
    distance(point, between(a, b, (along / distance(a, b).powi(2).max(1e-30)).clamp(0.0, 1.0)))
}

/// The distance between neighbouring centres. Cells are 1 wide, which for a flat hex is from tip to tip.
pub fn unit(world: &World) -> f64 {
    if matches!(world.tiling, Tiling::HexOddColumns | Tiling::HexEvenColumns) { 0.75f64.sqrt() } else { 1.0 }
}

/// One floor of a world with unit cells, as one profile sees it.
pub struct Ground<'a> {
    /// The world that has the floor.
    pub world: &'a World,
    /// The profile's number.
    pub profile: u32,
    /// The floor's number.
    pub floor: u32,
}

impl Ground<'_> {
    /// From the centre of the cell that a body stands on to the body's centre.
    fn offset(&self) -> f32 {
        let size = self.world.profiles[self.profile as usize].body_size;
        if self.world.tiling == Tiling::Square { (size - 1) as f32 / 2.0 } else { 0.0 }
    }

    /// Where a body is when it stands on a cell.
    pub fn centre(&self, cell: Cell) -> Point {
        let centre = self.world.map.cell_to_world(cell).unwrap();
        Point::new(centre.x + self.offset(), centre.y + self.offset())
    }

    /// A position on a cell, up to `spread` from its centre along each axis.
    pub fn near(&self, rng: &mut Rng, cell: Cell, spread: f32) -> Point {
        let centre = self.centre(cell);
        Point::new(centre.x + (rng.f32() * 2.0 - 1.0) * spread, centre.y + (rng.f32() * 2.0 - 1.0) * spread)
    }

    /// The cell that a body stands on when its centre is here.
    pub fn cell_under(&self, at: Xy) -> Cell {
        let point = Point::new(at[0] as f32 - self.offset(), at[1] as f32 - self.offset());
        self.world.map.world_to_cell(self.floor, point).unwrap()
    }

    /// Whether a cell is on this floor and a body can stand on it.
    pub fn fits(&self, cell: Cell) -> bool {
        self.world.cell_cost(self.profile, cell).is_some() && self.world.map.floor_at(cell) == Ok(self.floor)
    }

    /// The cost of a line, found by halving it down to where its cell changes; `None` if a step there is not
    /// legal. The second value is whether it came too near a corner to tell.
    pub fn line_cost(&self, a: Xy, b: Xy) -> (Option<f64>, bool) {
        let mut changes = vec![(0.0, self.cell_under(a))];
        self.find_changes((a, b), changes[0], (1.0, self.cell_under(b)), &mut changes);
        changes.push((1.0, self.cell_under(b)));
        let (mut cost, mut doubtful) = (self.fits(changes[0].1).then_some(0.0), false);
        for pair in changes.windows(2) {
            let [(entered, from), (left, to)] = [pair[0], pair[1]];
            let length = (left - entered) * distance(a, b) / unit(self.world);
            let is_side = from == to || self.world.sides(from).contains(&to);
            doubtful |= !is_side || self.is_near_corner(between(a, b, left));
            let step = if from == to { Some(0.0) } else { self.slope_cost(from, to) };
            cost = (|| Some(cost? + step? + length * self.world.cell_cost(self.profile, from)?))();
        }
        (cost, doubtful)
    }

    /// What a step costs beyond its ground. Both ways round a corner stand for a diagonal.
    fn slope_cost(&self, from: Cell, to: Cell) -> Option<f64> {
        let step = |from: Cell, to: Cell| {
            let steps = self.world.bounds.contains(from).then(|| self.world.steps(self.profile, from))?;
            let length = if self.world.sides(from).contains(&to) { 1.0 } else { 2f64.sqrt() };
            Some(
                steps.iter().find(|step| step.0 == to)?.1
                    - length * self.world.cell_cost(self.profile, to)?,
            )
        };
        let is_corner = !self.world.sides(from).contains(&to);
        let by = |beside| Some(step(from, beside).filter(|_| is_corner)? + step(beside, to)?);
        step(from, to).or_else(|| Some(by(Cell::new(from.x, to.y))?.min(by(Cell::new(to.x, from.y))?)))
    }

    /// The least distance from a line to a side that has a wall behind it or is closed both ways, up to 2.
    pub fn clearance(&self, a: Xy, b: Xy) -> f64 {
        let (world, [first, last]) = (self.world, [a, b].map(|end| self.cell_under(end)));
        let (x, y) = (first.x.min(last.x) - 2, first.y.min(last.y) - 2);
        let cells = Rect::new(x, y, (first.x - last.x).abs() + 7, (first.y - last.y).abs() + 7).cells();
        let is_ground = |cell| {
            world.ground_cost(self.profile, cell).is_some() && world.map.floor_at(cell) == Ok(self.floor)
        };
        let centre = |cell| xy(world.map.cell_to_world(cell).unwrap());
        let side_count = world.sides(first).len();
        let half_side = (std::f64::consts::PI / side_count as f64).tan() / 2.0;
        let mut least = 2.0f64;
        for cell in cells.filter(|&cell| is_ground(cell) && distance_to_segment(centre(cell), a, b) < 3.0) {
            for (side, other) in world.sides(cell).into_iter().enumerate() {
                if !(is_ground(other)
                    && (world.crosses(self.profile, cell, other) || world.crosses(self.profile, other, cell)))
                {
                    let (sin, cos) = (side as f64 * std::f64::consts::TAU / side_count as f64).sin_cos();
                    let ([x, y], (dx, dy)) =
                        (centre(cell), if unit(world) < 1.0 { (sin, cos) } else { (cos, sin) });
                    let (dx, dy) = (dx * unit(world), dy * unit(world));
                    let [p, q] =
                        [half_side, -half_side].map(|h| [x + dx / 2.0 - dy * h, y + dy / 2.0 + dx * h]);
                    let gaps = [(p, a, b), (q, a, b), (a, p, q), (b, p, q)];
                    least = gaps
                        .into_iter()
                        .fold(least, |least, (at, from, to)| least.min(distance_to_segment(at, from, to)));
                }
            }
        }
        least
    }

    fn is_near_corner(&self, at: Xy) -> bool {
        let around = (0..12).map(|n| (f64::from(n) * std::f64::consts::TAU / 12.0 + 0.1).sin_cos());
        let cells = around.map(|(sin, cos)| self.cell_under([at[0] + cos * 0.004, at[1] + sin * 0.004]));
        cells.collect::<std::collections::HashSet<_>>().len() > 2
    }

    fn find_changes(
        &self,
        line: (Xy, Xy),
        low: (f64, Cell),
        high: (f64, Cell),
        found: &mut Vec<(f64, Cell)>,
    ) {
        if low.1 == high.1 {
            return;
        }
        if (high.0 - low.0) * distance(line.0, line.1) < 2e-4 {
            return found.push(high);
        }
        let share = (low.0 + high.0) / 2.0;
        let middle = (share, self.cell_under(between(line.0, line.1, share)));
        self.find_changes(line, low, middle, found);
        self.find_changes(line, middle, high, found);
    }
}

/// A request between two open cells, from anywhere within `spread` of their centres.
pub fn random_request(world: &World, rng: &mut Rng, spread: f32) -> Option<SmoothRequest<'static>> {
    let profile = rng.u32(..2);
    let mut end = || {
        let cell = world.random_open_cell(rng, profile)?;
        let ground = Ground { world, profile, floor: world.map.floor_at(cell).unwrap() };
        Some(PathPoint::new(ground.floor, ground.near(rng, cell, spread)))
    };
    let (start, goal) = (end()?, end()?);
    let body = (world.profiles[profile as usize].body_size - 1) as f32 / 2.0;
    let radius = [0.0, body + 0.1, body + 0.25, body + 0.5][rng.usize(..4)] * unit(world) as f32;
    Some(SmoothRequest { profile, radius, ..SmoothRequest::new(start, goal) })
}

/// The model's cost of a path, which must be legal. It is `None` if a line is too near a corner to price.
pub fn legal_cost(world: &World, profile: u32, points: &[PathPoint], context: &str) -> Option<f64> {
    let price = |pair: &[PathPoint]| {
        let [from, to] = [pair[0], pair[1]]
            .map(|point| (Ground { world, profile, floor: point.floor }, xy(point.position)));
        if pair[1].via == Via::Walk {
            let (cost, doubtful) = from.0.line_cost(from.1, to.1);
            assert!(
                (cost.is_some() || doubtful) && from.0.floor == to.0.floor,
                "{context}: {pair:?} is blocked"
            );
            return cost.filter(|_| !doubtful);
        }
        let hops = world.hops(profile, from.0.cell_under(from.1)).into_iter();
        let cost = hops.filter(|hop| hop.0 == to.0.cell_under(to.1)).map(|hop| hop.1).reduce(f64::min);
        Some(cost.unwrap_or_else(|| panic!("{context}: {pair:?} is no link")))
    };
    // Every line is checked, even after one that has no price.
    let costs: Vec<Option<f64>> = points.windows(2).map(price).collect();
    costs.into_iter().sum()
}

/// Checks that each line of `points` that is no part of a line of `given` keeps its distance from walls.
pub fn assert_room(
    world: &World,
    request: &SmoothRequest,
    points: &[PathPoint],
    given: &[PathPoint],
    context: &str,
) {
    let lines = |points: &[PathPoint]| -> Vec<_> {
        let walked = points.windows(2).filter(|pair| pair[1].via == Via::Walk);
        walked.map(|pair| (pair[0].floor, xy(pair[0].position), xy(pair[1].position))).collect()
    };
    for (floor, a, b) in lines(points) {
        let ground = Ground { world, profile: request.profile, floor };
        let is_within = |&(_, from, to): &(u32, Xy, Xy)| {
            [a, b].iter().all(|&end| distance_to_segment(end, from, to) < 1e-3)
        };
        let mut needed = (f64::from(request.radius) - 0.01).max(0.005);
        // The caller's own ends may be short of room, by the measure of a cell-shaped body.
        for end in [request.start, request.goal]
            .map(|end| xy(end.position))
            .into_iter()
            .filter(|end| [a, b].contains(end))
        {
            needed = needed.min(ground.clearance(end, end) * 0.7);
        }
        // So may a point that has slid along a given line, on its way to one of them.
        let is_given =
            |end| lines(given).iter().any(|&(_, from, to)| distance_to_segment(end, from, to) < 1e-3);
        for (end, other) in [(a, b), (b, a)] {
            if is_given(end)
                && distance(a, b) < 1.0
                && [request.start, request.goal].iter().any(|own| xy(own.position) == other)
            {
                needed = needed.min(ground.clearance(end, end) * 0.7);
            }
        }
        let clearance = ground.clearance(a, b);
        assert!(
            clearance >= needed || lines(given).iter().any(is_within),
            "{context}: {a:?} to {b:?} has {clearance}, not {needed}"
        );
    }
}

/// The model's least cost between the cells that two points stand on; infinite if there is no way.
pub fn least_cost(world: &World, profile: u32, start: PathPoint, goal: PathPoint) -> f64 {
    let [first, last] =
        [start, goal].map(|end| Ground { world, profile, floor: end.floor }.cell_under(xy(end.position)));
    let is_open = world.cell_cost(profile, first).is_some();
    if is_open {
        world.cost_at(profile, last.into(), &world.graph(profile).costs(&[(world.index(first), 0.0)]))
    } else {
        f64::INFINITY
    }
}
