//! Which surfaces can have a navmesh.

use super::Mesh;
use crate::core::{Error, Result, cell_cost};
use crate::grid::{DiagonalCost, Frame, Summary, Surface, cells_of};

impl Mesh {
    /// Refuses a surface on which a straight line's cost or legality depends on more than the blocked cells.
    pub fn check_surface(frame: &Frame, surface: &Surface, profile: u32) -> Result<()> {
        let (summary, cost) = (surface.summary, cell_cost);
        let block_where = |holds: fn(&Summary) -> bool| {
            let block = surface.blocks.area().cells().find(|&block| holds(&surface.blocks[block]));
            frame.rect(cells_of(block.unwrap_or_default()).intersection(frame.all()))
        };
        let cause = if frame.lattice.is_hex() {
            "the map's cells are hexes".into()
        } else if frame.floors.len() > 1 {
            format!("the map has {} floors", frame.floors.len())
        } else if let Some(hop) = surface.hops.all().next() {
            format!("it can take the link from {} to {}", frame.cell(hop.from), frame.cell(hop.to))
        } else if surface.diagonal_cost() != DiagonalCost::RootTwo {
            "its diagonal cost is not the square root of two, so a line would not cost its length".into()
        } else if summary.edged {
            format!("a thin wall, one-way edge or climb stops it within {}", block_where(|block| block.edged))
        } else if summary.sloped {
            format!("it pays for a slope within {}", block_where(|block| block.sloped))
        } else if !summary.is_uniform() {
            format!(
                "its costs are not uniform, but run from {} to {}",
                cost(summary.least),
                cost(summary.greatest)
            )
        } else {
            return Ok(());
        };
        Err(Error::InvalidArgument(format!("profile {profile} has no mesh or visibility graph: {cause}")))
    }
}
