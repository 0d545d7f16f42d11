//! What a grid does after each physics frame.

use super::WayfieldGrid;
use crate::nodes::agent::{Event, Units, WayfieldAgent};
use crate::nodes::drawing::Drawing;
use crate::nodes::is_editor;
use crate::nodes::link::WayfieldLink;
use crate::nodes::member::{post, take_posted};
use crate::nodes::obstacle::WayfieldObstacle;
use crate::nodes::overlay::Overlay;
use crate::nodes::stage::Stage;
use crate::space::Space;
use godot::classes::Os;
use godot::obj::Singleton;
use godot::prelude::*;
use std::sync::Arc;
use wayfield::Result;
use wayfield_godot_common::invalid;

#[derive(Default)]
pub(super) struct Pictures {
    map: Overlay,
    /// The address, revision and profile of the map that is drawn.
    drawn: Option<(usize, u64, u32)>,
    crowd: Overlay,
}

impl WayfieldGrid {
    /// Bakes and hears from its members. Gives the grid back, unless an answer to its signal has freed it.
    pub(super) fn caught_up(mut this: Gd<Self>) -> Option<Gd<Self>> {
        // Other threads may not read nodes that are in the tree, so they get the map as it is.
        let os = Os::singleton();
        let may_read = os.get_thread_caller_id() == os.get_main_thread_id() || !this.is_inside_tree();
        if may_read && this.bind_mut().catch_up() {
            this.clone().upcast::<Node>().emit_signal("map_replaced", &[]);
        }
        this.is_instance_valid().then_some(this)
    }

    pub(super) fn current_stage(this: Gd<Self>) -> Result<Stage> {
        let stage = Self::caught_up(this).and_then(|mut this| this.bind_mut().stage.clone());
        stage.filter(|stage| stage.space.anchor.is_valid()).ok_or_else(|| invalid("the grid has no map"))
    }

    /// Says whether there is a new map.
    fn catch_up(&mut self) -> bool {
        let (is_new, node) = (self.bake_if_due(), self.base().clone());
        let Some(mut stage) = self.stage.clone().filter(|stage| stage.space.anchor.is_valid()) else {
            return is_new;
        };
        let outcome = Space::of(stage.space.anchor.clone()).and_then(|space| {
            if space != std::mem::replace(&mut stage.space, space.clone()) || is_new {
                self.fixtures.iter().for_each(|&fixture| post(stage.grid, fixture));
                self.stage = Some(stage.clone());
            }
            self.update_profiles(&stage)
        });
        if self.frame_complaint.note(&node, outcome) == Some(true) || is_new {
            self.units.nodes().for_each(|agent| post(stage.grid, agent));
        }
        take_posted(stage.grid).into_iter().for_each(|member| self.sync_member(member, &stage));
        is_new
    }

    fn sync_member(&mut self, id: InstanceId, stage: &Stage) {
        let grid = Some(stage.grid);
        self.fixtures.remove(&id);
        if let Ok(mut agent) = Gd::<WayfieldAgent>::try_from_instance_id(id)
            && agent.bind_mut().member.grid() == grid
        {
            return self.units.sync(id, &mut agent.bind_mut(), stage);
        }
        self.units.remove(id);
        if let Ok(mut obstacle) = Gd::<WayfieldObstacle>::try_from_instance_id(id)
            && obstacle.bind_mut().member.grid() == grid
        {
            obstacle.bind_mut().sync(stage);
            self.fixtures.insert(id);
        } else if let Ok(mut link) = Gd::<WayfieldLink>::try_from_instance_id(id)
            && link.bind_mut().member.grid() == grid
        {
            link.bind_mut().sync(stage);
            self.fixtures.insert(id);
        }
    }

    pub(super) fn run_frame(this: Gd<Self>) {
        let Some(mut this) = Self::caught_up(this).filter(|this| this.is_inside_tree()) else { return };
        let Some(stage) = this.bind_mut().stage.clone().filter(|stage| stage.space.anchor.is_present())
        else {
            return;
        };
        let (node, mut events) = (this.clone().upcast::<Node>(), Vec::new());

        if !is_editor() {
            let (seconds, is_running) = (node.get_physics_process_delta_time() as f32, node.can_process());
            let mut grid = this.bind_mut();
            let stepped = grid.units.step(&stage, seconds, is_running, &mut events);
            let moves = grid.step_complaint.note(&node, stepped).unwrap_or_default();
            drop(grid);
            Units::carry_out(moves, &stage, seconds);
        }
        if this.is_instance_valid() && this.is_inside_tree() && stage.space.anchor.is_present() {
            let mut grid = this.bind_mut();
            let drawn = grid.draw(&stage);
            grid.drawing_complaint.note(&node, drawn);
        }
        for (agent, event) in events {
            event.emit(&agent);
            if let Event::AtLink(id) = event
                && let Some(mut link) =
                    this.is_instance_valid().then(|| this.bind_mut().link_node(id)).flatten()
                && agent.is_instance_valid()
            {
                link.emit_signal("agent_reached", vslice![agent]);
            }
        }
    }

    fn link_node(&self, id: i64) -> Option<Gd<Node>> {
        let mut links =
            self.fixtures.iter().filter_map(|&node| Gd::<WayfieldLink>::try_from_instance_id(node).ok());
        links.find(|link| id < 0 && link.clone().bind_mut().get_link_id() == id).map(Gd::upcast)
    }

    fn draw(&mut self, stage: &Stage) -> Result<()> {
        let is_shown = match is_editor() {
            true => self.draw_in_editor,
            false => self.draw_in_game || self.base().get_tree().is_debugging_navigation_hint(),
        };
        if !is_shown {
            self.pictures = Pictures::default();
            return Ok(());
        }
        let (Pictures { map, drawn, crowd }, profile) = (&mut self.pictures, self.drawn_profile);
        let current = Some((Arc::as_ptr(&stage.level).addr(), stage.level.map().revision(), profile));
        let drawing = (*drawn != current).then(|| Drawing::of_map(stage, profile));
        map.show(&stage.space.anchor, drawing.transpose()?)?;
        *drawn = current;
        if !is_editor() {
            crowd.show(&stage.space.anchor, Some(Drawing::of_crowd(stage)?))?;
        }
        Ok(())
    }
}
