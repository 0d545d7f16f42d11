//! How a grid bakes a 3D level, and keeps it up to date.

use super::WayfieldGrid;
use crate::convert::Twin;
use crate::nodes::is_editor;
use crate::nodes::member::post;
use crate::nodes::stage::Stage;
use crate::sources::{BakeSettings, Sources};
use crate::space::{Space, lifted};
use godot::prelude::*;
use wayfield::{Map, Point, Result};
use wayfield_godot_common::bake::{Extent, Lattice};
use wayfield_godot_common::{Level, invalid};

/// A level keeps the range of heights that it was made with.
fn has_heights_for(level: &wayfield::Level, bounds: Aabb) -> bool {
    level.world_height(1.0) < bounds.position.y
        && bounds.end().y + level.settings.agent_height < level.world_height(i16::MAX.into())
}

impl WayfieldGrid {
    /// With `nodes`, only what is in or under those is read again.
    pub(super) fn bake_level(
        &mut self,
        sources: &Sources,
        settings: &BakeSettings,
        nodes: Option<&[InstanceId]>,
    ) -> Result<()> {
        let (wanted, space) = (settings.for_level(), Space::of(sources.anchor.clone())?);
        let (size, region) = (wanted.cell_size, self.region.abs());
        let lattice = Lattice::squares(Point::default(), Point::new(size, size))?;
        let region = region.has_area().then(|| {
            Aabb::new(lifted(region.position.to_vector2()) * size, lifted(region.size.to_vector2()) * size)
        });
        let is_stale = |node: &Gd<Node>| {
            let mut line = std::iter::successors(Some(node.clone()), |node| node.get_parent());
            nodes.is_none_or(|nodes| line.any(|node| nodes.contains(&node.instance_id())))
        };
        let scenery = &mut self.bakes.scenery;
        scenery.read(sources, settings, region, is_stale)?;
        let filled = scenery.geometry.bounds().map(Twin::twin);
        let bounds = filled.map(|filled| region.map_or(filled, |region| filled.merge(region)));

        let fits = |level: &wayfield::Level| {
            level.settings == wanted && bounds.is_none_or(|bounds| has_heights_for(level, bounds))
        };
        let kept =
            self.stage.as_mut().and_then(|stage| Some((stage.level.map().level().filter(fits)?, stage)));
        if let Some((level, stage)) = kept {
            if let Some(bounds) = bounds {
                // The centres of its corner cells, which no rounding takes into another tile.
                let corners =
                    Extent::from(level.columns).corners().map(|cell| lattice.centre(cell).as_vec2());
                let held = corners.map(|at| Vector3::new(at.x, bounds.position.y, at.y));
                stage.level.resize_level(
                    held.into_iter().filter(|_| !is_editor()).fold(bounds, Aabb::expand).twin(),
                )?;
            }
            stage.space = space;
            if scenery.bake_changes(&stage.level, size)? {
                self.fixtures.iter().for_each(|&fixture| post(stage.grid, fixture));
            }
        } else if let Some(bounds) = bounds {
            let level = Level::new(Map::new_level(&wanted, &scenery.geometry, Some(bounds.twin()))?)?;
            scenery.bake_all(&level)?;
            self.bakes.baked = None;
            let stage = Stage::new(self.base().instance_id(), level, space, lattice)?;
            self.replace_stage(Stage { step_height: wanted.step_height, ..stage })?;
        }
        bounds.map(drop).ok_or_else(|| {
            invalid(if settings.takes_meshes() {
                "there are no meshes or collision shapes to make a map of"
            } else {
                "there are no tiles or collision shapes to make a map of; to bake meshes, set Bake From"
            })
        })
    }
}
