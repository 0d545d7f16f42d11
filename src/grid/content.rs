//! One version of everything that answers depend on.
//!
//! Cloning is cheap: planes share their bands. Optional planes appear on first use, and an absent one
//! must mean exactly what one full of zeros does.

use super::{Extent, Frame, Links, Mover, Obstacles, Plane, Profile, Seams, Shift, Stamps};
use crate::core::{Area, Error, Moves, Result};
use crate::memory::{Account, Tally};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Clone)]
pub(crate) struct Content {
    /// Tells this map's versions from another map's. No answer depends on it.
    pub map_id: u64,
    /// Is charged for every version of the map, and for what is derived from them.
    pub account: Account,
    pub frame: Arc<Frame>,
    /// As in its [`Extent`].
    pub scrolled: [i64; 2],
    pub terrain: Plane<u8>,
    pub heights: Option<Plane<i16>>,
    /// The sides through which each cell may not be left.
    pub barred: Option<Plane<Moves>>,
    /// A level has them from the start, and heights and barred sides too.
    pub seams: Option<Plane<Seams>>,
    /// How many obstacles block each cell.
    pub blockers: Option<Plane<u16>>,
    /// The weight that obstacles add to each cell.
    pub surcharges: Option<Plane<i64>>,
    /// The area tags of each cell, one to a bit.
    pub tags: Option<Plane<u32>>,
    pub links: Links,
    /// Only an escape reads them. All else sees their sums, and so the revision rises only if those change.
    pub obstacles: Obstacles,
    /// The profiles by number.
    pub movers: Vec<Option<Arc<Mover>>>,
    /// Rises with every change. The first is 1.
    pub revision: u64,
    /// The blocks that hold a changed cell or one of its neighbours.
    pub stamps: Stamps,
}

/// Tells one version of a map from every other of any map. The default is no map's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Version {
    pub map_id: u64,
    pub revision: u64,
}

impl Content {
    pub fn new(frame: Frame, default_profile: &Profile, account: Account) -> Result<Self> {
        let (all, is_level) = (frame.all(), frame.level.is_some());
        let mut content = Self {
            map_id: unique_id(),
            account,
            movers: vec![Some(Arc::new(Mover::new(default_profile)?))],
            frame: Arc::new(frame),
            scrolled: [0; 2],
            terrain: Plane::filled(all.width(), all.height(), (!is_level).into())?,
            heights: None,
            barred: None,
            seams: None,
            blockers: None,
            surcharges: None,
            tags: None,
            links: Links::default(),
            obstacles: Obstacles::default(),
            revision: 1,
            stamps: Stamps::new(all, 1)?,
        };
        if is_level {
            plane_in_use(&mut content.heights, all)?;
            plane_in_use(&mut content.barred, all)?;
            plane_in_use(&mut content.seams, all)?;
        }
        Ok(content)
    }

    pub fn version(&self) -> Version {
        Version { map_id: self.map_id, revision: self.revision }
    }

    #[inline]
    pub fn extent(&self) -> Extent {
        Extent { scrolled: self.scrolled, ..self.frame.extent() }
    }

    pub fn mover(&self, profile: u32) -> Result<&Arc<Mover>> {
        let mover = self.movers.get(profile as usize).and_then(Option::as_ref);
        mover.ok_or_else(|| Error::InvalidArgument(format!("profile {profile} has not been set on this map")))
    }

    /// Runs an edit that changes cells within `limit` and returns the bounds of those it did change.
    /// `edit` must change nothing if it fails.
    pub fn change(&mut self, limit: Area, edit: impl FnOnce(&mut Self) -> Result<Area>) -> Result<()> {
        self.reserve_stamps(limit)?;
        let changed = edit(self)?;
        self.stamp(changed);
        Ok(())
    }

    /// Makes sure that stamping cells within `limit` cannot fail.
    pub fn reserve_stamps(&mut self, limit: Area) -> Result<()> {
        self.stamps.reserve(limit.grown(1))
    }

    /// Records that reserved cells have changed, if there are any.
    pub fn stamp(&mut self, changed: Area) {
        if !changed.is_empty() {
            self.revision += 1;
            self.stamps.mark(changed.grown(1), self.revision);
        }
    }

    /// Which of the optional planes there are, for [`Self::unreserve`].
    pub fn planes_in_use(&self) -> [bool; 5] {
        let Self { heights, barred, blockers, surcharges, tags, .. } = self;
        [heights.is_some(), barred.is_some(), blockers.is_some(), surcharges.is_some(), tags.is_some()]
    }

    /// Gives back the memory that an edit reserved before it failed, given the planes that it began with.
    pub fn unreserve(&mut self, [heights, barred, blockers, surcharges, tags]: [bool; 5]) {
        fn restore<T: Copy + PartialEq>(plane: &mut Option<Plane<T>>, was_in_use: bool) {
            plane.take_if(|_| !was_in_use);
            plane.iter_mut().for_each(Plane::share_uniform_bands);
        }
        self.terrain.share_uniform_bands();
        restore(&mut self.heights, heights);
        restore(&mut self.barred, barred);
        restore(&mut self.blockers, blockers);
        restore(&mut self.surcharges, surcharges);
        restore(&mut self.tags, tags);
        self.stamps.unreserve();
    }

    /// Counts all but the links and obstacles.
    pub fn tally_cells(&self, tally: &mut Tally) {
        tally.shared(&self.frame.floors);
        self.terrain.tally(tally);
        self.heights.iter().for_each(|plane| plane.tally(tally));
        self.barred.iter().for_each(|plane| plane.tally(tally));
        self.seams.iter().for_each(|plane| plane.tally(tally));
        self.tags.iter().for_each(|plane| plane.tally(tally));
        tally.bytes += self.movers.iter().flatten().count() * size_of::<Mover>();
        self.stamps.tally(tally);
    }

    /// Counts the obstacles, and what they lay over the cells.
    pub fn tally_obstacles(&self, tally: &mut Tally) {
        self.obstacles.tally(tally);
        self.blockers.iter().for_each(|plane| plane.tally(tally));
        self.surcharges.iter().for_each(|plane| plane.tally(tally));
    }
}

/// An optional plane over `all`, made of zeros if this is its first use.
pub(crate) fn plane_in_use<T: Clone + Default>(
    plane: &mut Option<Plane<T>>,
    all: Area,
) -> Result<&mut Plane<T>> {
    match plane {
        Some(plane) => Ok(plane),
        None => Ok(plane.insert(Plane::filled(all.width(), all.height(), T::default())?)),
    }
}

/// Has an optional plane follow a shift, with zeros for the cells that come in.
pub(crate) fn shift_plane<T: Clone + Default + PartialEq>(
    plane: &mut Option<Plane<T>>,
    shift: &Shift,
) -> Result<()> {
    if let Some(plane) = plane {
        *plane = plane.shifted(shift.to.all(), shift.pieces(), T::default())?;
    }
    Ok(())
}

/// A number above zero that the process has not seen before, so that one map refuses another's ids.
pub(crate) fn unique_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
