//! When a grid bakes, and how the result reaches its map.

use super::WayfieldGrid;
use crate::by_name::get;
use crate::convert::Twin;
use crate::crowd::WayfieldCrowd;
use crate::map::WayfieldMap;
use crate::nodes::is_editor;
use crate::nodes::stage::Stage;
use crate::sources::{BakeSettings, FROM_BOTH, FROM_COLLIDERS, Scenery, Sources, stepping_profile};
use crate::space::{Space, Spatial};
use glam::DVec2;
use godot::prelude::*;
use std::time::{Duration, Instant};
use wayfield::{Profile, Result};
use wayfield_godot_common::bake::{Baked, Extent, Layer, Scene};
use wayfield_godot_common::invalid;

/// The engine is asked about each tile of a part, which is about this many times as slow as reading whole layers.
const PART_SLOWNESS: usize = 32;
/// The editor tells of no edit, so there the level is baked again and again: no more often than this, and in no more than
/// one part in so many of the time.
const EDITOR_PAUSE: (Duration, u32) = (Duration::from_millis(250), 20);

/// All that calls for a bake when it changes, and is cheap to read.
#[derive(PartialEq)]
struct Recipe {
    settings: BakeSettings,
    region: Rect2i,
    parent: Option<InstanceId>,
    /// The nodes that are listed, where they exist.
    sources: Vec<Option<InstanceId>>,
    /// Of each layer that was baked: its tile set or cell size, and whether it is enabled or centred.
    layers: Vec<Option<[Variant; 2]>>,
}

#[derive(Default)]
pub(super) struct Bakes {
    recipe: Option<Recipe>,
    /// The rectangles of tiles that are to be read again.
    parts: Vec<Extent>,
    sources: Option<Sources>,
    /// The nodes of a 3D level that are to be read again.
    nodes: Vec<InstanceId>,
    pub baked: Option<Baked>,
    pub scenery: Scenery,
    /// The most that any tile reaches from its centre.
    reach: f64,
    /// The profiles that the map was last given.
    profiles: Vec<Option<Profile>>,
    next_in_editor: Option<Instant>,
}

impl Bakes {
    pub fn queue_node(&mut self, node: InstanceId) {
        if self.sources.as_ref().is_some_and(|sources| sources.is_level) {
            self.nodes.push(node)
        } else {
            self.queue(None)
        }
    }

    pub fn queue(&mut self, tiles: Option<Extent>) {
        match tiles {
            Some(tiles) => self.parts.extend(Some(tiles).filter(|tiles| !tiles.is_empty())),
            None => self.recipe = None,
        }
    }
}

fn reach_of(scene: &Scene) -> f64 {
    scene.layers.iter().map(Layer::reach).fold(0.0, f64::max)
}

fn describe(layer: &Gd<Node>) -> Option<[Variant; 2]> {
    let layer = Some(layer).filter(|layer| layer.is_instance_valid() && layer.get_parent().is_some())?;
    Some(match layer.clone().try_cast::<Node3D>() {
        Ok(grid) => [grid.get("cell_size"), grid.clone().call("map_to_local", vslice![Vector3i::ZERO])],
        Err(layer) => [layer.get("tile_set"), layer.get("enabled")],
    })
}

impl WayfieldGrid {
    fn recipe(&self) -> Recipe {
        let Self {
            empty_terrain,
            collision_mask,
            subdivision,
            cell_size,
            step_height,
            agent_height,
            region,
            bake_from,
            agent_radius,
            max_slope,
            drop_height,
            jump_distance,
            ..
        } = *self;
        let (node, terrain_layer, item_terrains) =
            (self.base(), self.terrain_layer.clone(), self.item_terrains.clone());
        let listed = self.sources.iter_shared().filter(|path| !path.is_empty());
        Recipe {
            settings: BakeSettings {
                terrain_layer,
                empty_terrain,
                item_terrains,
                collision_mask,
                subdivision,
                cell_size,
                step_height,
                agent_height,
                bake_from,
                agent_radius,
                max_slope,
                drop_height,
                jump_distance,
            },
            region,
            parent: node.get_parent().map(|parent| parent.instance_id()),
            sources: listed
                .map(|path| node.get_node_or_null(&path).map(|source| source.instance_id()))
                .collect(),
            layers: self.bakes.sources.iter().flat_map(|sources| &sources.layers).map(describe).collect(),
        }
    }

    /// Bakes if anything calls for it. Says whether there is a new map.
    pub(super) fn bake_if_due(&mut self) -> bool {
        let (began, parts) = (is_editor().then(Instant::now), std::mem::take(&mut self.bakes.parts));
        let (recipe, former) = (self.recipe(), self.objects.as_ref().map(|(map, _)| map.clone()));
        let is_due = self.bakes.recipe.as_ref() != Some(&recipe) || began > self.bakes.next_in_editor;
        let nodes = std::mem::take(&mut self.bakes.nodes);
        if !is_due && parts.is_empty() && nodes.is_empty() {
            return false;
        }
        let outcome = self.find_sources().and_then(|sources| {
            self.bakes.sources = Some(sources.clone());
            if sources.is_level {
                return self.bake_level(
                    &sources,
                    &recipe.settings,
                    (!is_due && parts.is_empty()).then_some(&nodes[..]),
                );
            }
            let is_done = !is_due && self.bake_parts(&sources, &recipe.settings, &parts)?;
            if is_done { Ok(()) } else { self.bake_all(&sources, &recipe.settings) }
        });
        // Another thread has an edit group open, so it tries again.
        self.bakes.recipe = (!matches!(outcome, Err(wayfield::Error::Busy(_)))).then(|| self.recipe());
        self.bakes.next_in_editor =
            began.map(|began| began + EDITOR_PAUSE.0.max(began.elapsed() * EDITOR_PAUSE.1));
        let node = self.base().clone();
        self.complaint.note(&node, outcome);
        self.objects.as_ref().map(|(map, _)| map) != former.as_ref()
    }

    fn find_sources(&self) -> Result<Sources> {
        if !(FROM_COLLIDERS..=FROM_BOTH).contains(&self.bake_from) {
            return Err(invalid(format!("its bake_from is {}; it must be from 0 to 2", self.bake_from)));
        }
        let node = self.base();
        let find = |path: NodePath| {
            node.get_node_or_null(&path)
                .ok_or_else(|| invalid(format!("its source {path} is not in the scene")))
        };
        let listed = self.sources.iter_shared().filter(|path| !path.is_empty()).map(find);
        // A source may be taken out of a running level, but one that was never there is a mistake.
        let listed = listed
            .filter(|found| found.is_ok() || self.stage.is_none() || is_editor())
            .collect::<Result<Vec<_>>>()?;
        let sources = Sources::find(Spatial::parent_of(&node)?, &listed)?;
        let queue = Callable::from_object_method(&node, "queue_bake");
        for layer in sources.layers.iter().filter(|layer| layer.is_class("TileMapLayer")) {
            if let Some(mut set) = get::<Option<Gd<Object>>>(layer, "get_tile_set")?
                .filter(|set| !set.is_connected("changed", &queue))
            {
                set.connect("changed", &queue);
            }
        }
        Ok(sources)
    }

    /// Says whether that was enough. It is not if the parts are large, or hold what the map has no room for.
    fn bake_parts(&mut self, sources: &Sources, settings: &BakeSettings, parts: &[Extent]) -> Result<bool> {
        let (Some(baked), Some(stage)) = (&mut self.bakes.baked, &self.stage) else { return Ok(false) };
        let (lattice, bounds, reach) = (*baked.lattice(), Extent::from(baked.bounds()), self.bakes.reach);
        let around = |points: &[DVec2]| {
            let corners = [DVec2::ONE, DVec2::NEG_ONE, DVec2::new(1.0, -1.0), DVec2::new(-1.0, 1.0)];
            lattice.cells_around(points.iter().flat_map(|point| corners.map(|corner| point + corner * reach)))
        };
        let (mut windows, mut work) = (Vec::new(), 0);
        for &part in parts {
            let Some(centres) = sources.tile_centres(part)? else { return Ok(false) };
            let window = around(&centres);
            let read = around(&lattice.outline(window));
            work = read.count().saturating_add(work);
            windows.push((window.intersection(bounds), lattice.outline(read)));
        }
        if work > bounds.count() / PART_SLOWNESS {
            return Ok(false);
        }
        for (window, within) in windows {
            let (scene, mut fits) = (sources.read(settings, Some(within))?, false);
            let part = scene.bake(|needed| {
                fits = bounds.holds(needed);
                window
            });
            if !fits || window.is_empty() || scene.lattice != lattice || reach_of(&scene) > reach {
                return Ok(false);
            }
            baked.update(stage.level.map(), &part?)?;
        }
        Ok(true)
    }

    fn bake_all(&mut self, sources: &Sources, settings: &BakeSettings) -> Result<()> {
        let (scene, space) = (sources.read(settings, None)?, Space::of(sources.anchor.clone())?);
        let earlier = self.bakes.baked.as_mut().filter(|baked| *baked.lattice() == scene.lattice);
        let earlier = earlier.zip(self.stage.as_mut());
        let held = |(baked, stage): &(&mut Baked, &mut Stage)| {
            Extent::from(baked.bounds()).union(stage.level.map().bounds().into())
        };
        let kept = earlier.as_ref().filter(|_| !is_editor()).map_or(Extent::EMPTY, held);
        let baked = scene.bake(|needed| needed.union(kept).union(self.region.twin().into()))?;
        let (level_height, step_height) = (sources.level_height()?, settings.step_height as f32);
        let is_all_walls = baked.is_all_walls() && self.profiles.is_empty();
        (self.bakes.reach, self.bakes.scenery) = (reach_of(&scene), Scenery::default());
        if let Some((earlier, stage)) =
            earlier.filter(|earlier| Extent::from(baked.bounds()).holds(held(earlier)))
        {
            *stage = Stage { space, level_height, step_height, ..stage.clone() };
            earlier.grow(&stage.level, baked.bounds())?;
            earlier.update(stage.level.map(), &baked)?;
        } else {
            let stage = Stage::new(self.base().instance_id(), baked.to_level()?, space, scene.lattice)?;
            self.replace_stage(Stage { level_height, step_height, ..stage })?;
            self.bakes.baked = Some(baked);
        }
        if is_all_walls {
            return Err(invalid("every cell is a wall; bake the ground too, or set empty_terrain to 1"));
        }
        Ok(())
    }

    pub(super) fn replace_stage(&mut self, stage: Stage) -> Result<()> {
        match self.stage.as_ref().filter(|_| !is_editor()) {
            Some(earlier) => stage.level.inherit_objects(&earlier.level)?,
            None => self.bakes.profiles.clear(),
        }
        let map = Gd::from_object(WayfieldMap { level: stage.level.clone() });
        self.objects = Some((map, Gd::from_object(WayfieldCrowd { crowd: stage.crowd.clone() })));
        self.stage = Some(stage);
        Ok(())
    }

    /// Gives the map those profiles that have changed since it was last given them. Says whether any had.
    pub(super) fn update_profiles(&mut self, stage: &Stage) -> Result<bool> {
        let listed = self
            .profiles
            .iter_shared()
            .map(|profile| profile.map(|profile| profile.bind().profile()).transpose());
        let mut wanted = listed.collect::<Result<Vec<_>>>()?;
        wanted.resize(wanted.len().max(1), None);
        if wanted[0].is_none() {
            wanted[0] = Some(if stage.level_height > 0.0 {
                stepping_profile(self.max_step)
            } else {
                Profile::default()
            });
        }
        if let Some(settings) = stage.settings {
            let plain = wanted.iter_mut().flatten().filter(|profile| profile.body_size == 1);
            plain.for_each(|profile| profile.body_size = settings.body_size());
        }
        let given = &mut self.bakes.profiles;
        given.resize(wanted.len().max(given.len()), None);
        let mut has_changed = false;
        for (number, (wanted, given)) in (0..).zip(wanted.into_iter().zip(given)) {
            if let Some(profile) = wanted.filter(|wanted| Some(wanted) != given.as_ref()) {
                stage.level.map().set_profile(number, &profile)?;
                (*given, has_changed) = (Some(profile), true);
            }
        }
        Ok(has_changed)
    }
}
