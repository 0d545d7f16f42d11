//! Thin walls and one-way edges between cells that share a side.

use super::Map;
use crate::core::{Area, Cell, Direction, Error, Moves, Pos, Result};
use crate::grid::{Content, plane_in_use};
use crate::memory::TryGrow;

/// Which ways the side between two cells, `from` and `to`, can be crossed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edge {
    /// Both ways.
    #[default]
    Open,
    /// Neither way: a thin wall.
    Wall,
    /// Only from `from` to `to`.
    Forward,
    /// Only from `to` to `from`.
    Backward,
}

impl Map {
    /// Sets the side that two cells share.
    pub fn set_edge(&self, from: Cell, to: Cell, edge: Edge) -> Result<()> {
        self.set_edges(&[(from, to, edge)])
    }

    /// Sets many sides in order, all or none.
    pub fn set_edges(&self, edges: &[(Cell, Cell, Edge)]) -> Result<()> {
        self.edit(|state| {
            let frame = state.content.frame.clone();
            let content = state.content_mut();
            for &(from, to, _) in edges {
                let (pos, _, other) = side(content, from, to)?;
                for cell in [pos, other].map(Area::cell) {
                    content.reserve_stamps(cell)?;
                    plane_in_use(&mut content.barred, frame.all())?.reserve(cell)?;
                }
            }
            for &(from, to, edge) in edges {
                let (pos, direction, other) = side(content, from, to)?;
                let forward = (pos, direction, matches!(edge, Edge::Wall | Edge::Backward));
                let backward = (other, direction.opposite(), matches!(edge, Edge::Wall | Edge::Forward));
                for (pos, direction, barred) in [forward, backward] {
                    let plane = plane_in_use(&mut content.barred, frame.all())?;
                    if plane[pos].has(direction) != barred {
                        plane.set(pos, Moves(plane[pos].0 ^ 1 << direction.index()))?;
                        content.stamp(Area::cell(pos));
                    }
                }
            }
            Ok(())
        })
    }

    /// The side that two cells share.
    pub fn edge(&self, from: Cell, to: Cell) -> Result<Edge> {
        self.read_own(|state| edge_between(&state.content, from, to))
    }

    /// The side that each pair of cells shares.
    pub fn edges(&self, pairs: impl IntoIterator<Item = (Cell, Cell)>) -> Result<Vec<Edge>> {
        let (content, mut edges) = (self.read_own(|state| Ok(state.content.clone()))?, Vec::new());
        pairs.into_iter().try_for_each(|(from, to)| edges.try_push(edge_between(&content, from, to)?))?;
        Ok(edges)
    }
}

fn edge_between(content: &Content, from: Cell, to: Cell) -> Result<Edge> {
    let (pos, direction, other) = side(content, from, to)?;
    Ok(match (content.bars(pos, direction), content.bars(other, direction.opposite())) {
        (false, false) => Edge::Open,
        (true, true) => Edge::Wall,
        (false, true) => Edge::Forward,
        (true, false) => Edge::Backward,
    })
}

/// Two cells, with the direction from the first to the second. A seam is a side too.
fn side(content: &Content, from: Cell, to: Cell) -> Result<(Pos, Direction, Pos)> {
    let frame = &content.frame;
    let (pos, other) = (frame.pos(from, "the cell")?, frame.pos(to, "the cell")?);
    let direction = frame.lattice.sides(pos).find(|&direction| {
        match frame.level.and(content.ground(pos)).and(content.ground(other)) {
            Some(_) => content.beside(pos, direction) == Some(other),
            None => pos.step(direction) == other,
        }
    });
    Ok((
        pos,
        direction
            .ok_or_else(|| Error::InvalidArgument(format!("cells {from} and {to} do not share a side")))?,
        other,
    ))
}
