//! Adding, changing and removing links.

use super::Map;
use crate::core::{Area, Error, Result};
use crate::grid::{Content, Link, Links, unique_id};
use crate::memory::TryGrow;

/// Names a link of one map. No id is ever used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LinkId(pub(crate) u64);

impl Map {
    /// Adds a link between two different cells of the map.
    pub fn add_link(&self, link: &Link) -> Result<LinkId> {
        self.edit(|state| {
            let id = unique_id();
            replace(state.content_mut(), id, Some(*link)).map(|()| LinkId(id))
        })
    }

    /// Replaces a link's ends, cost and all else.
    pub fn set_link(&self, id: LinkId, link: &Link) -> Result<()> {
        self.change_link(id, |_| Some(*link))
    }

    /// Switches a link on or off.
    pub fn set_link_enabled(&self, id: LinkId, enabled: bool) -> Result<()> {
        self.change_link(id, |link| Some(Link { enabled, ..link }))
    }

    /// Removes a link.
    pub fn remove_link(&self, id: LinkId) -> Result<()> {
        self.change_link(id, |_| None)
    }

    /// A link as it was given.
    pub fn link(&self, id: LinkId) -> Result<Link> {
        self.read_own(|state| find(&state.content, id))
    }

    /// Every link, in order of `user_id`, then ends, cost and all else; never of when it was added.
    pub fn links(&self) -> Result<Vec<(LinkId, Link)>> {
        sorted_links(&self.read_own(|state| Ok(state.content.links.clone()))?)
    }

    fn change_link(&self, id: LinkId, change: impl FnOnce(Link) -> Option<Link>) -> Result<()> {
        self.edit(|state| {
            let old = find(&state.content, id)?;
            let new = change(old);
            if new == Some(old) {
                return Ok(());
            }
            replace(state.content_mut(), id.0, new)
        })
    }
}

/// In order of all that they hold, then of id.
pub(super) fn sorted_links(stored: &Links) -> Result<Vec<(LinkId, Link)>> {
    let mut links = Vec::new();
    links.make_room(stored.by_id.len())?;
    links.extend(stored.by_id.iter().map(|&(id, link)| (LinkId(id), link)));
    links.sort_unstable_by_key(|&(id, Link { from, to, cost, two_way, enabled, profiles, user_id })| {
        (user_id, [from.y, from.x, to.y, to.x], cost.to_bits(), two_way, enabled, profiles, id.0)
    });
    Ok(links)
}

fn find(content: &Content, id: LinkId) -> Result<Link> {
    let found = content.links.by_id.get(id.0).copied();
    found.ok_or_else(|| Error::UnknownId("the link was removed, or belongs to another map".into()))
}

/// Sets or removes a link, and stamps its old and new ends.
pub(super) fn replace(content: &mut Content, id: u64, new: Option<Link>) -> Result<()> {
    let mut ends = Vec::new();
    for link in content.links.by_id.get(id).into_iter().chain(&new) {
        let hop = link.hop(&content.frame)?;
        ends.extend([hop.from, hop.to].map(Area::cell));
    }
    ends.iter().try_for_each(|&end| content.reserve_stamps(end))?;
    content.links.set(&content.frame, id, new)?;
    ends.into_iter().for_each(|end| content.stamp(end));
    Ok(())
}
