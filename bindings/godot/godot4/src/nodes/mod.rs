//! The nodes: a grid, and the agents, obstacles and links that are its members. Each acts on its parent, 2D or 3D.
//!
//! A member does nothing in a frame of its own. It posts itself to its grid when it changes, and the grid does all the
//! work at once. They use notifications and no virtual method, as a script would replace that. No node is bound and no
//! lock is held while a signal is emitted or a parent is moved, since the scripts that then run may do anything.
//! Nodes are bound mutably even to be read, which keeps clear of the gap that `gate::turns` describes.

mod agent;
mod complaint;
mod drawing;
mod fixture;
mod grid;
mod level_drawing;
mod link;
mod member;
mod obstacle;
mod overlay;
mod stage;
mod watcher;

use godot::classes::Engine;
use godot::obj::Singleton;

fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// The first `godot_api` block of a member, which alone may hold accessors, constants and signals. Its setters tell the grid
/// of each change. `held` is the field that keeps the member on its grid's map.
macro_rules! member_api {
    ($class:ident, held: $held:ident, setters { $($setter:ident, $field:ident: $type:ty;)+ } $($item:tt)*) => {
        #[godot_api]
        impl $class {
            $($item)*

            #[func]
            fn set_grid(&mut self, value: NodePath) {
                self.grid = value;
                if self.member.find_grid(&self.to_gd().upcast(), &self.grid) {
                    self.$held = None;
                }
            }

            $(
                #[func]
                fn $setter(&mut self, value: $type) {
                    if self.$field != value {
                        self.$field = value;
                        self.member.post();
                    }
                }
            )+
        }
    };
}
use member_api;
