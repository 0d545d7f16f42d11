//! Setting and reading a map's profiles.

use super::Map;
use crate::core::{Result, ensure};
use crate::grid::{MAX_PROFILES, Mover, Profile};
use std::sync::Arc;

impl Map {
    /// Sets or replaces profile `number`. It costs nothing until it is first used.
    pub fn set_profile(&self, number: u32, profile: &Profile) -> Result<()> {
        let (slot, mover) = (slot(number)?, Mover::new(profile)?);
        self.edit(|state| {
            if state.content.mover(number).is_ok_and(|current| **current == mover) {
                return Ok(());
            }
            let content = state.content_mut();
            content.movers.resize(content.movers.len().max(slot + 1), None);
            content.movers[slot] = Some(Arc::new(mover));
            content.revision += 1;
            Ok(())
        })
    }

    /// Profile `number` as it is applied, with its costs rounded.
    pub fn profile(&self, number: u32) -> Result<Profile> {
        self.read_own(|state| Ok(state.content.mover(number)?.profile()))
    }
}

pub(super) fn slot(profile: u32) -> Result<usize> {
    ensure!(
        profile < MAX_PROFILES,
        "there is no profile {profile}; the last possible is {}",
        MAX_PROFILES - 1
    );
    Ok(profile as usize)
}
