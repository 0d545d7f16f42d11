//! Seams: the sides at which a level's ground goes on from one floor to another.
//!
//! Content says where each side leads. A surface keeps the seams that its body may cross, and has a [`Hop`] for each step
//! over one, priced as any other step is. So searches need know nothing of seams, and lines follow [`Surface::across`].

use super::block_lists::block_of;
use super::{
    BLOCK, Content, Diagonals, Hop, HopEnd, NO_GROUND, PlaneValue, Stack, Surface, blocks_over, cells_of,
};
use crate::core::{Area, Cost, Direction, Moves, Pos, Result, STRAIGHT};
use crate::memory::TryGrow;

/// The four sides of a square.
pub(crate) const SIDES: [Direction; 4] =
    [Direction::EAST, Direction::SOUTH, Direction::WEST, Direction::NORTH];

/// For each side of a cell, a byte that is 1 more than the floor that a seam there leads to, or 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Seams(u32);

impl Seams {
    pub const NONE: Self = Self(0);

    /// The floor beyond a side, if that is a seam.
    #[inline(always)]
    pub fn floor(self, side: Direction) -> Option<u32> {
        (self.0 >> (4 * side.index()) & 0xff).checked_sub(1)
    }

    #[must_use]
    pub fn with(self, side: Direction, floor: Option<u32>) -> Self {
        let shift = 4 * side.index();
        Self(self.0 & !(0xff << shift) | floor.map_or(0, |floor| floor + 1) << shift)
    }

    /// The cell beyond a side of `pos`, whose seams these are, if that is a seam.
    #[inline(always)]
    pub fn beyond(self, stack: Stack, pos: Pos, side: Direction) -> Option<Pos> {
        self.floor(side).map(|floor| stack.on_floor(pos.step(side), floor))
    }
}

impl PlaneValue for Seams {
    #[inline(always)]
    fn code(self) -> u32 {
        self.0
    }

    fn from_code(code: u32) -> Option<Self> {
        Some(Self(code))
    }
}

impl Content {
    #[inline]
    pub fn seams_at(&self, pos: Pos) -> Seams {
        self.seams.as_ref().and_then(|plane| plane.get(pos)).unwrap_or_default()
    }

    /// The height of a level's ground at a cell, if it is on the map and has any.
    #[inline]
    pub fn ground(&self, pos: Pos) -> Option<i16> {
        self.heights.as_ref()?.get(pos).filter(|&height| height != NO_GROUND)
    }

    /// The ground that shares a side with a cell of a level, on any floor. An edge may bar that side.
    #[inline]
    pub fn beside(&self, pos: Pos, side: Direction) -> Option<Pos> {
        let stack = self.frame.stack;
        self.seams_at(pos).beyond(stack, pos, side).or_else(|| {
            let next = pos.step(side);
            let is_joined = self.ground(next).is_some()
                && stack.floor(next) == stack.floor(pos)
                && self.seams_at(next).floor(side.opposite()).is_none();
            is_joined.then_some(next)
        })
    }

    #[inline]
    pub fn bars(&self, pos: Pos, side: Direction) -> bool {
        self.barred.as_ref().is_some_and(|plane| plane[pos].has(side))
    }

    /// The ground [beside](Self::beside) a cell, unless that side is barred both ways.
    #[inline]
    pub fn joined(&self, pos: Pos, side: Direction) -> Option<Pos> {
        self.beside(pos, side).filter(|&next| !(self.bars(pos, side) && self.bars(next, side.opposite())))
    }
}

impl Surface {
    /// Where a straight step from a cell of the map leads, on its own floor or over a seam.
    #[inline]
    pub fn across(&self, pos: Pos, side: Direction) -> Option<Pos> {
        if self.moves[pos].has(side) { Some(pos.step(side)) } else { self.over_seam(pos, side) }
    }

    #[inline]
    pub(super) fn over_seam(&self, pos: Pos, side: Direction) -> Option<Pos> {
        self.seams.as_ref()?[pos].beyond(self.stack, pos, side).filter(|&next| self.is_open(next))
    }

    /// The direction in the world of a hop between neighbouring columns, be it a step or a link.
    #[inline]
    pub fn direction_between(&self, hop: &Hop) -> Option<Direction> {
        let (from, to) = (self.stack.fold(hop.from), self.stack.fold(hop.to));
        Direction::toward(to.x - from.x, to.y - from.y).filter(|&direction| from.step(direction) == to)
    }

    /// The step in a direction that is a hop over a seam, if there is one.
    #[inline]
    pub fn seam_step(&self, from: Pos, direction: Direction) -> Option<&Hop> {
        let column = self.stack.fold(from).step(direction);
        self.hops.leaving(from).iter().find(|hop| !hop.is_link && self.stack.fold(hop.to) == column)
    }

    /// Where each of the two ways round a diagonal step leads, by straight steps.
    #[inline]
    pub fn ways_round(&self, pos: Pos, diagonal: Direction) -> [Option<Pos>; 2] {
        [-1, 1].map(|turn| self.across(self.across(pos, diagonal.turned(turn))?, diagonal.turned(-turn)))
    }

    /// Whether a seam is near enough to matter to a step from a cell of the map.
    #[inline(always)]
    pub fn is_by_seam(&self, pos: Pos) -> bool {
        self.summary.seamed && self.blocks[block_of(pos)].seamed
    }

    /// The steps out of a cell of the map, on its own floor or over a seam.
    #[inline(always)]
    pub fn steps(&self, pos: Pos) -> Moves {
        if self.is_by_seam(pos) { self.steps_by_seam(pos) } else { self.moves[pos] }
    }

    #[inline(never)]
    fn steps_by_seam(&self, pos: Pos) -> Moves {
        let moves = self.moves[pos];
        if moves == Moves(u8::MAX) {
            return moves;
        }
        // A cheaper link between the same cells takes the place of a step's hop, but the side is still open.
        let sides = SIDES.into_iter().filter(|&side| self.over_seam(pos, side).is_some());
        moves
            .chain(sides)
            .chain(self.hops.leaving(pos).iter().filter_map(|hop| self.direction_of(hop)))
            .collect()
    }

    /// The direction of a hop that is a step.
    #[inline]
    pub fn direction_of(&self, hop: &Hop) -> Option<Direction> {
        let [dx, dy] = self.stack.gap(hop.from, hop.to);
        Direction::toward(dx, dy).filter(|_| !hop.is_link)
    }

    /// The next cell in a direction from one of the map: over a seam if the body can go that way, and else on the same floor.
    #[inline(always)]
    pub fn neighbour(&self, pos: Pos, direction: Direction) -> Pos {
        if self.is_by_seam(pos) { self.neighbour_by_seam(pos, direction) } else { pos.step(direction) }
    }

    #[inline(never)]
    fn neighbour_by_seam(&self, pos: Pos, direction: Direction) -> Pos {
        let beyond = match direction.is_diagonal() {
            _ if self.moves[pos].has(direction) => None,
            true => self.ways_round(pos, direction).into_iter().flatten().next(),
            false => self.over_seam(pos, direction),
        };
        beyond.unwrap_or(pos.step(direction))
    }

    /// No way from a cell that crosses a seam costs less.
    pub fn least_cost_by_seam(&self, from: Pos) -> Cost {
        if !self.summary.seamed {
            return Cost::INFINITE;
        }
        let is_clear = |&blocks: &i32| !self.summary_over(Area::cell(from).grown(blocks * BLOCK)).seamed;
        let clear = [1, 2, 4, 8].into_iter().take_while(is_clear).last().unwrap_or(0);
        Cost::of(STRAIGHT * (clear * BLOCK) as u64, self.summary.least)
    }

    /// Adds the steps over seams that have this end in a block. One may come twice.
    pub(super) fn list_seam_hops(
        &self,
        content: &Content,
        block: Pos,
        end: HopEnd,
        list: &mut Vec<Hop>,
    ) -> Result<()> {
        let Some(seams) = content.seams.as_ref().filter(|_| self.blocks[block].seamed) else { return Ok(()) };
        let cells = cells_of(block).intersection(self.area());
        let around = cells.grown(1).intersection(self.area());
        // Bit `x + 1` of row `y + 1` is for the block's cell (x, y).
        let mut seamed = [0u32; BLOCK as usize + 2];
        for y in around.rows() {
            for (x, _) in around.columns().zip(seams.span(around, y)).filter(|(_, own)| **own != Seams::NONE)
            {
                seamed[(y + 1 - cells.min.y) as usize] |= 1 << (x + 1 - cells.min.x);
            }
        }
        for pos in cells.cells() {
            let (x, y) = (pos.x - cells.min.x, (pos.y - cells.min.y) as usize);
            if (seamed[y] | seamed[y + 2]) >> x & 2 | seamed[y + 1] >> x & 7 == 0 || !self.is_open(pos) {
                continue;
            }
            for direction in Direction::ALL {
                let sources = match end {
                    HopEnd::Start => [Some(pos), None],
                    HopEnd::End => sources(content, pos, direction),
                };
                for from in sources.into_iter().flatten() {
                    let hop = self.seam_hop(content, from, direction).filter(|hop| end.of(hop).0 == pos);
                    hop.map_or(Ok(()), |hop| list.try_push(hop))?;
                }
            }
        }
        Ok(())
    }

    /// A step that exists only because of a seam. A diagonal one needs a way round it that can be walked.
    fn seam_hop(&self, content: &Content, from: Pos, direction: Direction) -> Option<Hop> {
        if self.moves[from].has(direction) {
            return None;
        }
        let to = if direction.is_diagonal() {
            let [left, right] = self.ways_round(from, direction);
            let to = match self.mover.diagonals {
                Diagonals::Never => None,
                Diagonals::Strict => left.filter(|_| left == right),
                Diagonals::OneSideFree | Diagonals::Always => left.or(right),
            }?;
            let is_on_one_floor = to == from.step(direction)
                && [-1, 1].iter().all(|&turn| self.over_seam(from, direction.turned(turn)).is_none());
            let rise = i32::from(content.ground(to)?) - i32::from(content.ground(from)?);
            Some(to).filter(|_| !is_on_one_floor && self.mover.can_climb(rise))?
        } else {
            self.over_seam(from, direction)?
        };
        let cost = super::CostView::from(self).step_cost_to(from, direction, to);
        Some(Hop { from, to, cost, is_link: false, user_id: 0 })
    }

    /// Adds to some blocks those over and under them that have a seam nearby, as its far side may have changed.
    pub(super) fn add_seamed_blocks(&self, content: &Content, blocks: &mut Vec<Pos>) -> Result<()> {
        for place in 0..if self.summary.seamed { blocks.len() } else { 0 } {
            for floor in 0..content.frame.floors.len() as u32 {
                let twin =
                    blocks_over(Area::cell(self.stack.on_floor(cells_of(blocks[place]).min, floor))).min;
                if self.blocks.get(twin).is_some_and(|summary| summary.seamed) {
                    blocks.try_push(twin)?;
                }
            }
        }
        Ok(())
    }
}

/// The cells from which a step in a direction might lead to `pos`.
fn sources(content: &Content, pos: Pos, direction: Direction) -> [Option<Pos>; 2] {
    let back = direction.opposite();
    if !back.is_diagonal() {
        return [content.beside(pos, back), None];
    }
    let [left, right] =
        [-1, 1].map(|turn| content.beside(content.beside(pos, back.turned(turn))?, back.turned(-turn)));
    [left, right.filter(|_| right != left)]
}
