//! Links: doors, ladders, stairs and teleporters.

use crate::core::{Cell, ensure};
use crate::ffi::arguments::{Growable, List, Report, descriptor, flags, output, size_through};
use crate::ffi::guard::{Outcome, guard};
use crate::ffi::handles::Kind;
use crate::ffi::map::wf_map;
use crate::ffi::status::wf_status;
use crate::grid::Link;
use crate::map::LinkId;

/// A link of one map, which owns it. Zero is the null handle.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_link {
    pub id: u64,
}

const LINK: Kind = Kind::named("wf_link");

impl wf_link {
    fn encode(id: LinkId) -> Self {
        Self { id: LINK.wrap(id.0) }
    }

    fn decode(self) -> Outcome<LinkId> {
        LINK.unwrap(self.id).map(LinkId)
    }
}

/// Link flag: it also leads back, at the same cost.
pub const WF_LINK_TWO_WAY: u32 = 1;
/// Link flag: it is switched off.
pub const WF_LINK_DISABLED: u32 = 2;

/// An off-mesh link: a move from one cell to another at a fixed cost. It can be taken while both cells are open. By
/// default it is one-way, switched on, and open to every profile.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_link_desc {
    pub struct_size: u32,
    /// WF_LINK_* flags.
    pub flags: u32,
    /// Where it is entered.
    pub from: Cell,
    /// Where it leads: another cell of the map.
    pub to: Cell,
    /// The whole cost of taking it: from 1/16 to 65536. Zero means 1.
    pub cost: f64,
    /// Bit `n` lets profile `n` take it. Zero means every profile.
    pub profiles: u64,
    /// The caller's own number for it, reported by paths that take it.
    pub user_id: u64,
}

// SAFETY: `repr(C)`; six 4-byte numbers come before the 8-byte ones.
unsafe impl Growable for wf_link_desc {
    const FIRST_SIZE: usize = size_through!(user_id);
}

impl wf_link_desc {
    fn decode(self) -> Outcome<Link> {
        let Self { from, to, user_id, .. } = self;
        let [two_way, disabled] = flags(self.flags, [WF_LINK_TWO_WAY, WF_LINK_DISABLED], "the link")?;
        let cost = if self.cost == 0.0 { 1.0 } else { self.cost };
        let profiles = if self.profiles == 0 { u64::MAX } else { self.profiles };
        Ok(Link { from, to, cost, two_way, enabled: !disabled, profiles, user_id })
    }

    fn encode(Link { from, to, cost, two_way, enabled, profiles, user_id }: Link) -> Self {
        let flags = (u32::from(two_way) * WF_LINK_TWO_WAY) | (u32::from(!enabled) * WF_LINK_DISABLED);
        Self { struct_size: 0, flags, from, to, cost, profiles, user_id }
    }
}

/// Adds a link. It lasts until it is removed or its map is destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_add_link(
    map: wf_map,
    desc: *const wf_link_desc,
    link: *mut wf_link,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (desc, link) = unsafe { (descriptor(desc, "desc")?, output(link, "link")?) };
        link.write(wf_link::encode(map.get()?.add_link(&desc.decode()?)?));
        Ok(())
    })
}

/// Reads a link, with its defaults filled in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_get_link(map: wf_map, link: wf_link, desc: *mut wf_link_desc) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let desc = unsafe { Report::new(desc, "desc")? };
        desc.write(wf_link_desc::encode(map.get()?.link(link.decode()?)?));
        Ok(())
    })
}

/// Replaces a link's ends, cost and all else. Its handle stays the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_set_link(map: wf_map, link: wf_link, desc: *const wf_link_desc) -> wf_status {
    // SAFETY: the header's rule on pointers.
    guard(|| Ok(map.get()?.set_link(link.decode()?, &unsafe { descriptor(desc, "desc")? }.decode()?)?))
}

/// Switches a link on (1) or off (0).
#[unsafe(no_mangle)]
pub extern "C" fn wf_map_set_link_enabled(map: wf_map, link: wf_link, enabled: u32) -> wf_status {
    guard(|| {
        ensure!(enabled <= 1, "`enabled` is {enabled}; it must be 0 or 1");
        Ok(map.get()?.set_link_enabled(link.decode()?, enabled == 1)?)
    })
}

/// Removes a link.
#[unsafe(no_mangle)]
pub extern "C" fn wf_map_remove_link(map: wf_map, link: wf_link) -> wf_status {
    guard(|| Ok(map.get()?.remove_link(link.decode()?)?))
}

/// Lists a map's links in order of `user_id`, then ends, cost and all else; never of when they were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_get_links(
    map: wf_map,
    links: *mut wf_link,
    capacity: usize,
    count: *mut usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let list = unsafe { List::new(links, capacity, count, "links")? };
        let links = map.get()?.links()?;
        list.give(|| links.iter().map(|&(id, _)| wf_link::encode(id)))
    })
}
