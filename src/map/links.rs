//! Adding, changing and removing links.

use super::Map;
use crate::core::{Area, Error, Result};
use crate::grid::{Content, Link, unique_id};
use crate::memory::TryGrow;

/// Names a link of one map. No id is ever used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LinkId(pub(crate) u64);

impl Map {
    /// Adds a link between two different cells of the map.
    pub fn add_link(&self, link: &Link) -> Result<LinkId> {
        self.edit(|state| {
            let (id, end) = (unique_id(), state.content.links.len());
            splice(state.content_mut(), end..end, Some((id, *link)))?;
            Ok(LinkId(id))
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
        self.read_own(|state| Ok(state.content.links[position(&state.content, id)?].1))
    }

    /// Every link, in order of `user_id`, then ends, cost and all else; never of when it was added.
    pub fn links(&self) -> Result<Vec<(LinkId, Link)>> {
        sorted_links(&self.read_own(|state| Ok(state.content.links.clone()))?)
    }

    fn change_link(&self, id: LinkId, change: impl FnOnce(Link) -> Option<Link>) -> Result<()> {
        self.edit(|state| {
            let at = position(&state.content, id)?;
            let old = state.content.links[at].1;
            let new = change(old);
            if new == Some(old) {
                return Ok(());
            }
            splice(state.content_mut(), at..at + 1, new.map(|link| (id.0, link)))
        })
    }
}

/// In order of all that they hold, then of id.
pub(super) fn sorted_links(stored: &[(u64, Link)]) -> Result<Vec<(LinkId, Link)>> {
    let mut links = Vec::new();
    links.make_room(stored.len())?;
    links.extend(stored.iter().map(|&(id, link)| (LinkId(id), link)));
    links.sort_unstable_by_key(|&(id, Link { from, to, cost, two_way, enabled, profiles, user_id })| {
        (user_id, [from.y, from.x, to.y, to.x], cost.to_bits(), two_way, enabled, profiles, id.0)
    });
    Ok(links)
}

fn position(content: &Content, id: LinkId) -> Result<usize> {
    let found = content.links.binary_search_by_key(&id.0, |&(id, _)| id);
    found.map_err(|_| Error::UnknownId("the link was removed, or belongs to another map".into()))
}

/// Puts `new` in place of a range of the links, and stamps the ends of all that come or go.
fn splice(content: &mut Content, gone: std::ops::Range<usize>, new: Option<(u64, Link)>) -> Result<()> {
    let old = content.links.clone();
    let mut ends = Vec::new();
    for (_, link) in old[gone.clone()].iter().chain(&new) {
        let hop = link.hop(&content.frame)?;
        ends.extend([hop.from, hop.to].map(Area::cell));
    }
    ends.iter().try_for_each(|&end| content.reserve_stamps(end))?;
    content.links = old.spliced(gone, new.as_slice())?;
    ends.into_iter().for_each(|end| content.stamp(end));
    Ok(())
}
