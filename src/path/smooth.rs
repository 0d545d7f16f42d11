//! Smooths a path: each stretch that is walked is pulled taut between its ends.

use super::pull::Puller;
use super::{MARGIN, Path, PathPoint, WorldView, push_distinct, walks};
use crate::core::{Direction, Pos, Result, Vec2, Weight};
use crate::filter::QueryFilter;
use crate::grid::Summary;
use crate::map::Map;

impl Path {
    /// Pulls the path taut for a profile. Its ends, and both ends of each link, stay exactly where they are,
    /// and it never becomes costlier under its filter, except to clear a corner that a diagonal step cuts.
    ///
    /// Each new line keeps `radius`, in world units, from walls and avoided cells, or as much as its own ends do. The radius may be
    /// up to half the width of the profile's body. A line that cannot be bettered stays as it is.
    pub fn smooth(&mut self, map: &Map, profile: u32, radius: f32) -> Result<()> {
        let view = map.view(profile)?;
        let filter = self.filter.bind(&view, profile)?;
        let world = WorldView::filtered(&filter)?.hugging(self.hugs_walls);
        let cost = pull_walks(world, radius, &self.points, &mut self.puller, &mut self.draft)?;
        self.publish(cost, profile, radius);
        self.knows_floors |= cost.is_finite();
        Ok(())
    }

    /// Makes this the smoothed path through points that a search found under `filter`, which `world` has.
    pub(crate) fn set_smoothed(
        &mut self,
        world: WorldView,
        radius: f32,
        points: impl Iterator<Item = PathPoint>,
        filter: &QueryFilter,
    ) -> Result<()> {
        self.set_draft(points)?;
        let cost = pull_walks(world, radius, &self.draft, &mut self.puller, &mut self.spare)?;
        std::mem::swap(&mut self.draft, &mut self.spare);
        self.publish_found(world, cost, radius, filter)
    }
}

/// Writes the taut form of `points` to `taut`, and returns its cost.
fn pull_walks(
    world: WorldView,
    radius: f32,
    points: &[PathPoint],
    puller: &mut Puller,
    taut: &mut Vec<PathPoint>,
) -> Result<f64> {
    let surface = world.costs.surface;
    let (mut cost, mut before) = (0.0, None);
    taut.clear();
    if points.is_empty() {
        world.reach(0, radius)?;
    }
    for walk in walks(points) {
        let (floor, reach) = (walk[0].floor, world.reach(walk[0].floor, radius)?);
        let is_on_one_floor = !surface.summary.seamed || walk.iter().all(|point| point.floor == floor);
        let summary = Summary { seamed: !is_on_one_floor, ..surface.summary };
        let may_trust = is_plain(world, summary) && !surface.lattice.is_hex();
        if !(may_trust && pull_walk(world, reach, walk, puller, true)?) {
            pull_walk(world, reach, walk, puller, false)?;
        }
        let first = puller.knots[0].at;
        cost += world.cost(before.unwrap_or(first), first, walk[0].via).unwrap_or(f64::INFINITY);
        let knots = &puller.knots;
        for (index, knot) in knots.iter().enumerate() {
            cost += knot.segment.cost;
            let is_passed_through = knot.source.is_none() && {
                let drawn = |other: usize| surface.stack.beside(knots[other].at, knot.at);
                let (arriving, leaving) = (knot.at - drawn(index - 1), drawn(index + 1) - knot.at);
                arriving.cross(leaving) == 0.0 && arriving.dot(leaving) > 0.0
            };
            if !is_passed_through {
                push_distinct(
                    taut,
                    knot.source.map_or_else(|| world.point_near(floor, knot.at), |index| walk[index]),
                )?;
            }
        }
        before = knots.last().map(|knot| knot.at);
    }
    Ok(cost)
}

/// Whether only blocked cells shape a way over such ground, and no step squeezes past one.
fn is_plain(world: WorldView, summary: Summary) -> bool {
    summary.is_uniform()
        && !summary.edged
        && !summary.seamed
        && !world.cuts_corners()
        && world.costs.is_unfiltered()
}

/// Ties a walk's points and pulls them, with the result of [`Puller::pull`].
fn pull_walk(
    world: WorldView,
    reach: f64,
    walk: &[PathPoint],
    puller: &mut Puller,
    is_trusting: bool,
) -> Result<bool> {
    let surface = world.costs.surface;
    let has_notable_steps =
        !surface.summary.is_uniform() || world.cuts_corners() || !world.costs.is_unfiltered();
    puller.begin(is_trusting);
    for (index, &point) in walk.iter().enumerate() {
        // A point over another floor's cell is as good as off the map.
        let at = world.grid_point_on_floor(point)?.unwrap_or(Vec2::new(-2.0, -2.0));
        let last = puller.knots.last().filter(|_| has_notable_steps).map(|last| last.at);
        match last.map(|last| tie_notable_steps(world, reach, last, at, puller)).transpose()?.flatten() {
            Some(weight) => puller.tie_over(weight, at, Some(index))?,
            None => puller.tie(&world, at, Some(index))?,
        }
    }
    puller.pull(&world, reach)
}

/// Where a line is a run of steps, ties knots round each step that changes cost or squeezes past a corner, so
/// that the string can bend there. Gives the weight of the rest of the line, if that is known to be clear and uniform.
fn tie_notable_steps(
    world: WorldView,
    reach: f64,
    from: Vec2,
    to: Vec2,
    puller: &mut Puller,
) -> Result<Option<Weight>> {
    let (surface, lattice) = (world.costs.surface, world.costs.surface.lattice);
    let (start, end) = (lattice.cell_at(from), lattice.cell_at(to));
    if lattice.centre(start) != from
        || surface.stack.floor_of(from) != surface.stack.floor_of(to)
        || lattice.centre(end) != to
        || !surface.is_open(start)
        || !surface.is_open(end)
        || !surface.has_only_cell_costs() && is_plain(world, surface.summary_along(from, to))
    {
        return Ok(None);
    }
    let ((q, r), (end_q, end_r)) = (lattice.axial(start), lattice.axial(end));
    let steps = (end_q - q).abs().max((end_r - r).abs());
    let Some(heading) =
        (0..lattice.headings()).find(|&heading| lattice.advance(start, heading, steps) == end)
    else {
        return Ok(None);
    };
    let is_notable = |pos: Pos, direction: Direction| {
        let differs = |direction| world.weight(pos.step(direction)) != world.weight(pos);
        let is_tight = |side: Direction| {
            let onward =
                |from: Pos, direction| surface.moves.get(from).is_some_and(|moves| moves.has(direction));
            let other = Direction::toward(direction.dx() - side.dx(), direction.dy() - side.dy());
            differs(side) || !onward(pos, side) || !onward(pos.step(side), other.unwrap_or_default())
        };
        let is_diagonal = direction.is_diagonal() && !lattice.is_hex();
        differs(direction)
            || (is_diagonal && (is_tight(direction.turned(-1)) || is_tight(direction.turned(1))))
    };
    // Here a step that can be taken squeezes past nothing, so only weights need comparing.
    if surface.has_only_cell_costs() && world.costs.is_unfiltered() && !world.cuts_corners() {
        let step = Direction::new(heading);
        let cells = || (0..steps).map(|count| start.steps(step, count));
        if cells().fold(true, |is_clear, pos| is_clear & surface.moves[pos].has(step)) {
            let mut was_notable = false;
            for pos in cells() {
                let (own, next) = (surface.weights[pos], pos.step(step));
                let is_beside = step.is_diagonal()
                    && [Pos::new(next.x, pos.y), Pos::new(pos.x, next.y)]
                        .iter()
                        .any(|&side| surface.weights[side] != own);
                let notable = is_beside || surface.weights[next] != own;
                if pos != start && (notable || was_notable) {
                    match surface.weights[pos.step(step.opposite())] == own {
                        true => puller.tie_over(own.get(), lattice.centre(pos), None)?,
                        false => puller.tie(&world, lattice.centre(pos), None)?,
                    }
                }
                was_notable = notable;
            }
            return Ok(Some(surface.weight(end))
                .filter(|&weight| steps > 0 && surface.weight(end.step(step.opposite())) == weight));
        }
    }
    let mut was_notable = false;
    for step in 0..steps {
        let pos = lattice.advance(start, heading, step);
        let notable = is_notable(pos, lattice.direction(pos, heading));
        if step > 0 && (notable || was_notable) {
            puller.tie(&world, lattice.centre(pos), None)?;
        }
        if let Some((post, outward)) = brushed_corner(world, reach, pos, lattice.direction(pos, heading)) {
            puller.tie_round(&world, post, outward, reach)?;
        }
        was_notable = notable;
    }
    Ok(None)
}

/// The corner that a diagonal step from `pos` touches, and the way from it into the cell on the step's other side, if a
/// body can pass through that. A body with no width may touch the corner of a wall, but not that of an avoided cell.
fn brushed_corner(world: WorldView, reach: f64, pos: Pos, step: Direction) -> Option<(Vec2, Vec2)> {
    let (costs, surface) = (&world.costs, world.costs.surface);
    let minds_walls = world.cuts_corners() && reach > MARGIN / 2.0;
    if !((costs.has_avoided() || minds_walls) && step.is_diagonal()) || surface.lattice.is_hex() {
        return None;
    }
    let passes = |first: Direction, second| {
        surface.moves[pos].has(first)
            && surface.moves[pos.step(first)].has(second)
            && !costs.avoids(pos.step(first))
    };
    let (left, right) = (step.turned(-1), step.turned(1));
    let mut sides = [(left, right), (right, left)].into_iter();
    let (free, _) = sides.find(|&(free, other)| {
        (costs.avoids(pos.step(other)) || minds_walls && !passes(other, free)) && passes(free, other)
    })?;
    let post = (surface.lattice.centre(pos) + surface.lattice.centre(pos.step(step))) * 0.5;
    Some((post, surface.lattice.centre(pos.step(free)) - post))
}
