//! Hearing that a node has moved, so that one which stands still costs nothing.
//!
//! Only a node that has a place is told of its moves, so a watcher is an internal child of the node that it watches.

use super::member::post;
use crate::space::Spatial;
use godot::classes::node::InternalMode;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;

macro_rules! watcher {
    ($class:ident, $base:ident, $interface:ident, $notification:ident) => {
        #[derive(GodotClass)]
        #[class(init, internal, base = $base)]
        struct $class {
            /// A grid, and the member to post to it. A copy of a watcher has none.
            address: Option<(InstanceId, InstanceId)>,
            base: Base<$base>,
        }

        #[godot_api]
        impl $interface for $class {
            fn on_notification(&mut self, what: $notification) {
                if let $notification::TRANSFORM_CHANGED
                | $notification::ENTER_TREE
                | $notification::EXIT_TREE = what
                {
                    self.address.inspect(|&(grid, member)| post(grid, member));
                }
            }
        }

        impl $class {
            fn create(address: (InstanceId, InstanceId)) -> Gd<$base> {
                let mut node =
                    Gd::from_init_fn(|base| Self { address: Some(address), base }).upcast::<$base>();
                node.set_notify_transform(true);
                node
            }
        }
    };
}

watcher!(WayfieldWatcher2D, Node2D, INode2D, CanvasItemNotification);
watcher!(WayfieldWatcher3D, Node3D, INode3D, Node3DNotification);

/// Posts a member to its grid whenever a node has moved, until it is dropped.
pub struct Watcher {
    child: Spatial,
}

impl Watcher {
    pub fn new(watched: &Spatial, grid: InstanceId, member: InstanceId) -> Self {
        let child = match watched {
            Spatial::Flat(_) => Spatial::Flat(WayfieldWatcher2D::create((grid, member))),
            Spatial::Solid(_) => Spatial::Solid(WayfieldWatcher3D::create((grid, member))),
        };
        // The node may be in the middle of setting up its children.
        let (parent, node) = (watched.node().instance_id(), child.node().instance_id());
        let attach = move |_: &[&Variant]| match [parent, node].map(Gd::<Node>::try_from_instance_id) {
            [Ok(mut parent), Ok(node)] => parent.add_child_ex(&node).internal(InternalMode::BACK).done(),
            [_, node] => node.map_or((), |mut node| node.queue_free()),
        };
        Callable::from_sync_fn("attach", attach).call_deferred(&[]);
        Self { child }
    }

    /// The engine tells of a move only if the place has been read since the last.
    pub fn rearm(&self) {
        if self.child.is_present() {
            self.child.transform();
        }
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        if self.child.is_valid() {
            self.child.node().queue_free();
        }
    }
}
