//! How an agent, obstacle or link finds its grid, and tells it of a change.

use super::complaint::Complaint;
use super::drawing::Drawing;
use super::grid::WayfieldGrid;
use super::is_editor;
use super::overlay::Overlay;
use crate::space::Spatial;
use godot::classes::notify::NodeNotification;
use godot::classes::scene_tree::GroupCallFlags;
use godot::prelude::*;
use parking_lot::Mutex;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use wayfield::Result;
use wayfield_godot_common::invalid;

const MEMBERS: &str = "_wayfield_members";
/// Tells members that a grid has come or gone. The engine has no notification with this number, and keeps
/// only 16 bits of one that is deferred.
const NOTIFICATION_GRIDS_CHANGED: i32 = 0x5746;

/// Each grid in a tree, with the members that have posted themselves to it since it last looked.
static POSTED: Mutex<BTreeMap<InstanceId, Vec<InstanceId>>> = Mutex::new(BTreeMap::new());

/// Lets members find a grid that is entering the tree, or stops them if it is leaving.
pub fn announce(grid: &Gd<Node>, is_entering: bool) {
    match is_entering {
        true => POSTED.lock().insert(grid.instance_id(), Vec::new()),
        false => POSTED.lock().remove(&grid.instance_id()),
    };
    grid.get_tree()
        .call("notify_group_flags", vslice![GroupCallFlags::DEFERRED, MEMBERS, NOTIFICATION_GRIDS_CHANGED]);
}

/// Has a grid look at one of its members. Any thread may.
pub fn post(grid: InstanceId, member: InstanceId) {
    if let Some(posted) = POSTED.lock().get_mut(&grid).filter(|posted| posted.last() != Some(&member)) {
        posted.push(member);
    }
}

/// The members that have been posted to a grid, each once and in order.
pub fn take_posted(grid: InstanceId) -> Vec<InstanceId> {
    let (mut posted, mut seen) =
        (POSTED.lock().get_mut(&grid).map(std::mem::take).unwrap_or_default(), FxHashSet::default());
    posted.retain(|&member| seen.insert(member));
    posted
}

/// Of the grids in a node's world, the one that shares the deepest branch of the tree with it.
fn nearest_grid(node: &Gd<Node>) -> Result<Gd<Node>> {
    let world = Spatial::parent_of(node)?.world()?;
    let depth = |grid: &Gd<Node>| {
        let branches = std::iter::successors(grid.get_parent(), |branch| branch.get_parent());
        branches.filter(|branch| branch.is_ancestor_of(node)).count()
    };
    let grids: Vec<_> = POSTED.lock().keys().copied().collect();
    let grids = grids.into_iter().filter_map(|id| Gd::<Node>::try_from_instance_id(id).ok());
    let grids = grids.filter(|grid| {
        Spatial::parent_of(grid).and_then(|parent| parent.world()).is_ok_and(|its| its == world)
    });
    let nearest = grids
        .max_by(|a, b| depth(a).cmp(&depth(b)).then_with(|| b.is_greater_than(a).cmp(&a.is_greater_than(b))));
    nearest.ok_or_else(|| {
        invalid("its world has no WayfieldGrid; add one under a TileMapLayer, a GridMap or the level's root")
    })
}

fn find_grid(node: &Gd<Node>, path: &NodePath) -> Result<Gd<Node>> {
    if path.is_empty() {
        return nearest_grid(node);
    }
    let grid = node.get_node_or_null(path).filter(|grid| grid.clone().try_cast::<WayfieldGrid>().is_ok());
    grid.ok_or_else(|| invalid(format!("there is no WayfieldGrid at {path}")))
}

/// What the three kinds of member have in common.
#[derive(Default)]
pub struct Member {
    /// Its grid, and itself.
    home: Option<(InstanceId, InstanceId)>,
    pub complaint: Complaint,
    /// Its outline in the editor.
    overlay: Overlay,
}

impl Member {
    pub fn grid(&self) -> Option<InstanceId> {
        self.home.map(|(grid, _)| grid)
    }

    /// Has its grid look at it before the next step.
    pub fn post(&self) {
        self.home.inspect(|&(grid, member)| post(grid, member));
    }

    /// The same, once the calls that have been deferred so far are made.
    pub fn post_deferred(&self) {
        if let Some((grid, member)) = self.home {
            Callable::from_sync_fn("post", move |_| post(grid, member)).call_deferred(&[]);
        }
    }

    /// Follows the node in and out of the tree. Says whether it has left the grid that it had.
    pub fn notify(&mut self, node: &mut Gd<Node>, what: NodeNotification, path: &NodePath) -> bool {
        use NodeNotification as N;
        match what {
            N::POST_ENTER_TREE => {
                node.add_to_group(MEMBERS);
                node.set_process_internal(is_editor());
                // Its level may be added later in this frame, so it is too soon to complain.
                let grid = find_grid(node, path).ok();
                if grid.is_none() {
                    node.call_deferred("notification", vslice![NOTIFICATION_GRIDS_CHANGED]);
                }
                self.move_to(node, grid)
            }
            N::Unknown(NOTIFICATION_GRIDS_CHANGED) => self.find_grid(node, path),
            N::EXIT_TREE => {
                self.overlay = Overlay::default();
                self.move_to(node, None)
            }
            N::PAUSED | N::UNPAUSED | N::DISABLED | N::ENABLED => {
                self.post();
                false
            }
            _ => false,
        }
    }

    /// Chooses its grid again. Says whether it has left the one that it had.
    pub fn find_grid(&mut self, node: &Gd<Node>, path: &NodePath) -> bool {
        if !node.is_inside_tree() {
            return false;
        }
        let grid = find_grid(node, path);
        // A unit is edited in a scene of its own, and a level may go before its units do.
        let may_have_none =
            path.is_empty() && Spatial::parent_of(node).is_ok() && (is_editor() || self.home.is_some());
        let grid = if grid.is_ok() || may_have_none { grid.ok() } else { self.complaint.note(node, grid) };
        self.move_to(node, grid)
    }

    fn move_to(&mut self, node: &Gd<Node>, grid: Option<Gd<Node>>) -> bool {
        let home = grid.map(|grid| (grid.instance_id(), node.instance_id()));
        self.post();
        let former = std::mem::replace(&mut self.home, home);
        self.post();
        former.is_some() && former != home
    }

    /// Shows an outline in the editor, about the node's parent. The grid hears of any change in it.
    pub fn outline(&mut self, node: &Gd<Node>, draw: impl FnOnce(&Spatial) -> Drawing) {
        if let Ok(parent) = Spatial::parent_of(node)
            && self.overlay.show(&parent, Some(draw(&parent))).unwrap_or(false)
        {
            self.post();
            node.clone().call_deferred("update_configuration_warnings", &[]);
        }
    }
}
