//! Thin walls and one-way edges between cells that share a side.

use super::Map;
use crate::core::{Area, Cell, Direction, Error, Moves, Pos, Result};
use crate::grid::{Content, Frame, plane_in_use};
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
                let (pos, direction) = side(&frame, from, to)?;
                let both = Area::cell(pos).union(Area::cell(pos.step(direction)));
                content.reserve_stamps(both)?;
                plane_in_use(&mut content.barred, frame.all())?.reserve(both)?;
            }
            for &(from, to, edge) in edges {
                let (pos, direction) = side(&frame, from, to)?;
                let forward = (pos, direction, matches!(edge, Edge::Wall | Edge::Backward));
                let backward =
                    (pos.step(direction), direction.opposite(), matches!(edge, Edge::Wall | Edge::Forward));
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
    let (pos, direction) = side(&content.frame, from, to)?;
    let barred = |pos, direction| content.barred.as_ref().is_some_and(|plane| plane[pos].has(direction));
    Ok(match (barred(pos, direction), barred(pos.step(direction), direction.opposite())) {
        (false, false) => Edge::Open,
        (true, true) => Edge::Wall,
        (false, true) => Edge::Forward,
        (true, false) => Edge::Backward,
    })
}

fn side(frame: &Frame, from: Cell, to: Cell) -> Result<(Pos, Direction)> {
    let (pos, other) = (frame.pos(from, "the cell")?, frame.pos(to, "the cell")?);
    let direction = frame.lattice.sides(pos).find(|&direction| pos.step(direction) == other);
    Ok((
        pos,
        direction
            .ok_or_else(|| Error::InvalidArgument(format!("cells {from} and {to} do not share a side")))?,
    ))
}
