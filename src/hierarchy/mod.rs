//! Indexes over a surface's sectors: region labels and the sector tree.

pub(crate) mod regions;
mod sectors;
pub(crate) mod tree;

use crate::core::Result;
use crate::grid::Surface;
use crate::memory::Tally;
use crate::runtime::Meter;

pub(crate) use regions::Regions;
pub(crate) use sectors::Sectors;
pub(crate) use tree::Tree;

/// Data derived from a surface. It is a pure function of that surface, however it was reached.
///
/// Cloning must be cheap: a repair clones the index when a reader still holds the older version.
pub(crate) trait Index: Clone {
    /// The index of a map that is all walls, at revision 0.
    fn blank(surface: &Surface) -> Result<Self>;
    /// Catches up with a later version of the surface, in slices. After an error the index is of no use.
    fn catch_up(&mut self, surface: &Surface, meter: &Meter) -> impl Future<Output = Result<()>> + Send;
    /// The revision of the surface that the index shows.
    fn revision(&self) -> u64;
    fn tally(&self, tally: &mut Tally);
}
