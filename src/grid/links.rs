//! Off-mesh links, which are moves between cells that need not be neighbours: doors, ladders, teleporters.

use super::Frame;
use crate::core::{Area, COST_STEP, Cell, Cost, MAX_LINK_COST, Pos, Result, STRAIGHT, ensure, quantise};
use crate::memory::{Shared, Tally, TryGrow};

/// A move from one cell to another at a fixed cost. It can be taken while both cells are open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// Where it is entered.
    pub from: Cell,
    /// Where it leads.
    pub to: Cell,
    /// The whole cost of taking it, from [`COST_STEP`] to [`MAX_LINK_COST`].
    pub cost: f64,
    /// Whether it also leads back.
    pub two_way: bool,
    /// Whether it can be taken at present.
    pub enabled: bool,
    /// Bit `n` lets profile `n` take it.
    pub profiles: u64,
    /// The caller's own number for it, reported by paths that take it.
    pub user_id: u64,
}

impl Link {
    /// A one-way link that every profile may take.
    pub fn new(from: Cell, to: Cell, cost: f64) -> Self {
        Self { from, to, cost, two_way: false, enabled: true, profiles: u64::MAX, user_id: 0 }
    }

    /// Checks the link against a map, and gives its forward direction.
    pub(crate) fn hop(&self, frame: &Frame) -> Result<Hop> {
        let (from, to) = (frame.pos(self.from, "the link's start")?, frame.pos(self.to, "the link's end")?);
        ensure!(from != to, "the link leads from {} to itself", self.from);
        let weight = quantise(self.cost, COST_STEP..=MAX_LINK_COST, "the link's cost")?;
        Ok(Hop { from, to, cost: Cost::of(STRAIGHT, weight), user_id: self.user_id })
    }
}

/// One direction of a link. Hops are ordered by content, so ties never depend on the order of edits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hop {
    pub from: Pos,
    pub to: Pos,
    pub cost: Cost,
    pub user_id: u64,
}

/// The hops that one profile can take now: the cheapest for each pair of open cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hops {
    by_start: Shared<Hop>,
    by_end: Shared<Hop>,
}

impl Hops {
    pub fn new<'a>(
        links: impl Iterator<Item = &'a Link>,
        frame: &Frame,
        profile: u32,
        is_open: impl Fn(Pos) -> bool,
    ) -> Result<Self> {
        let mut by_start = Vec::new();
        for link in links.filter(|link| link.enabled && link.profiles >> profile & 1 == 1) {
            let hop = link.hop(frame)?;
            if is_open(hop.from) && is_open(hop.to) {
                by_start.try_push(hop)?;
                if link.two_way {
                    by_start.try_push(Hop { from: hop.to, to: hop.from, ..hop })?;
                }
            }
        }
        by_start.sort_unstable();
        by_start.dedup_by_key(|hop| (hop.from, hop.to));
        let mut by_end = Shared::copy_of(&by_start)?;
        by_end.make_mut()?.sort_unstable_by_key(|hop: &Hop| (hop.to, hop.from));
        Ok(Self { by_start: Shared::copy_of(&by_start)?, by_end })
    }

    /// Every hop, in order of start and then end.
    #[inline]
    pub fn all(&self) -> &[Hop] {
        &self.by_start
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.by_start.is_empty()
    }

    pub fn leaving(&self, pos: Pos) -> &[Hop] {
        matching(&self.by_start, pos, |hop| hop.from)
    }

    pub fn entering(&self, pos: Pos) -> &[Hop] {
        matching(&self.by_end, pos, |hop| hop.to)
    }

    /// The hops that end in an area.
    pub fn ending_in(&self, area: Area) -> impl Iterator<Item = &Hop> {
        let rest = &self.by_end[self.by_end.partition_point(|hop| hop.to < area.min)..];
        rest.iter().take_while(move |hop| hop.to.y < area.end.y).filter(move |hop| area.contains(hop.to))
    }

    pub fn between(&self, from: Pos, to: Pos) -> Option<&Hop> {
        matching(self.leaving(from), to, |hop| hop.to).first()
    }

    /// The hops that are in only one of the two sets.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Hop> {
        let missing = |from: &'a Self, within: &'a Self| {
            from.by_start.iter().filter(move |hop| within.by_start.binary_search(hop).is_err())
        };
        missing(self, other).chain(missing(other, self))
    }

    pub fn tally(&self, tally: &mut Tally) {
        tally.shared(&self.by_start);
        tally.shared(&self.by_end);
    }
}

/// The range of `hops`, which are sorted by `key`, whose key is `pos`.
fn matching(hops: &[Hop], pos: Pos, key: impl Fn(&Hop) -> Pos) -> &[Hop] {
    let rest = &hops[hops.partition_point(|hop| key(hop) < pos)..];
    &rest[..rest.partition_point(|hop| key(hop) == pos)]
}
