//! A layer on a map that has been resized.

use super::Influence;
use super::layer::check_fit;
use crate::core::Result;
use crate::grid::Frame;
use crate::map::Map;
use crate::memory::Shared;
use std::borrow::Cow;
use std::sync::Arc;

impl Influence {
    /// Takes on the cells of its map after a resize, as any edit that is given the map does. Cells that come in hold zero.
    pub fn fit(&mut self, map: &Map) -> Result<()> {
        self.fit_frame(&map.content()?.frame)
    }

    pub(super) fn fit_frame(&mut self, frame: &Arc<Frame>) -> Result<()> {
        if let Cow::Owned(fitted) = self.fitted(frame, "the map")? {
            *self = fitted;
        }
        Ok(())
    }

    /// The layer with the cells of a frame, which is called `name` in the error if it is another map's and has other cells.
    pub(super) fn fitted(&self, frame: &Arc<Frame>, name: impl std::fmt::Display) -> Result<Cow<'_, Self>> {
        let Some(shift) = frame.shift_from(&self.frame) else {
            return check_fit(&self.frame, frame, name).map(|()| Cow::Borrowed(self));
        };
        let mut values = Shared::filled(frame.all().len(), 0.0)?;
        shift.copy(&self.values, values.make_mut()?);
        Ok(Cow::Owned(Self::holding(values, frame.clone())))
    }
}
