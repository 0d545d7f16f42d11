//! A group on a map that has been resized.

use super::board::Footprint;
use super::unit::{Member, Pose};
use super::{CellGroup, Header};
use crate::core::{Error, Result};
use crate::grid::{Frame, Shift};
use crate::map::Map;
use crate::memory::{TryGrow, try_boxed};
use std::sync::Arc;

impl CellGroup {
    /// Takes on the cells of its map after a resize, as a step does, so that goals can be set on the new ground.
    ///
    /// A unit whose goal was cut off becomes idle. One that was itself cut off is an error until it is removed.
    pub fn fit(&mut self, map: &Map) -> Result<()> {
        self.fit_frame(&map.content()?.frame)
    }

    pub(super) fn fit_frame(&mut self, frame: &Arc<Frame>) -> Result<()> {
        let state = &mut self.state;
        if let Some(shift) = state.frame.as_ref().and_then(|own| frame.shift_from(own)) {
            let mut members = Vec::new();
            state
                .members
                .iter()
                .try_for_each(|member| members.try_push(member.shifted(&state.header, &shift)?))?;
            self.scratch = try_boxed(Default::default())?;
            (state.header.bounds, state.header.stack, state.members) = (frame.bounds, frame.stack, members);
            state.scripts.clear();
        }
        state.header.check_map(frame).map(|()| state.frame = Some(frame.clone()))
    }
}

impl Member {
    pub fn shifted(&self, header: &Header, shift: &Shift) -> Result<Self> {
        let stand = |pos| {
            let body = Footprint::new(header.lattice(), self.body_size).bounds(pos);
            shift.area(body).filter(|kept| kept.len() == body.len()).and(shift.pos(pos))
        };
        let at = stand(self.pose.at).ok_or_else(|| {
            let (id, cell) = (self.id.0, header.cell(self.pose.at));
            Error::OutOfBounds(format!(
                "unit {id} is on {cell}, which a resize has cut off the map; remove it"
            ))
        })?;
        let pose = stand(self.pose.to).map_or(Pose::resting(at), |to| Pose { at, to, ..self.pose });
        let (goal, target) = (self.goal.and_then(|goal| shift.pos(goal)), stand(self.target));
        let mut moved = Self {
            pose,
            previous: stand(self.previous).unwrap_or(at),
            goal,
            target: target.unwrap_or(at),
            ..*self
        };
        if target.is_none() || goal.is_some() != self.goal.is_some() {
            moved.set_goal(goal);
        }
        Ok(moved)
    }
}
