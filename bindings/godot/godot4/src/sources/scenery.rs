//! The geometry of a 3D scene, kept from bake to bake so that only what has changed is baked again.

use super::solids::{Reader, Solid};
use super::{BakeSettings, Sources};
use crate::convert::Twin;
use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use wayfield::{BAKE_TILE, Geometry, Result};
use wayfield_godot_common::{Level, invalid};

/// A world boundary reaches at least so far beyond all else, in world units, and ends at a multiple of it.
const BORDER: f32 = 8.0;
/// More boxes than this are baked as one.
const MOST_BOXES: usize = 64;

/// What a node has put into the geometry.
#[derive(Default)]
struct Share {
    /// The bounds of each part, by id.
    parts: FxHashMap<u64, Aabb>,
    planes: Vec<(Plane, u8)>,
}

#[derive(Default)]
pub struct Scenery {
    pub geometry: Geometry,
    shares: FxHashMap<InstanceId, Share>,
    /// The parts that stand for the planes of all shares.
    boundaries: Share,
    /// The boxes that have changed since the last bake.
    changed: Vec<Aabb>,
    /// Whether the last reading came to its end. If not, any node may be stale.
    is_whole: bool,
}

impl Scenery {
    /// Reads the nodes that are new or that `is_stale`, and forgets those that have gone. `region` is a box to have ground in.
    pub fn read(
        &mut self,
        sources: &Sources,
        settings: &BakeSettings,
        region: Option<Aabb>,
        is_stale: impl Fn(&Gd<Node>) -> bool,
    ) -> Result<()> {
        let (mut reader, nodes) = (Reader::new(settings), sources.layers.iter().chain(&sources.bodies));
        let (mut read, was_whole) = (Vec::new(), std::mem::take(&mut self.is_whole));
        let is_stale = |node| !was_whole || is_stale(node);
        for node in
            nodes.clone().filter(|node| !self.shares.contains_key(&node.instance_id()) || is_stale(node))
        {
            read.push((node, reader.read(node, sources.to_map(node)?)?));
        }
        let Self { geometry, shares, boundaries, changed, is_whole } = self;
        let present: FxHashSet<_> = nodes.map(Gd::instance_id).collect();
        for (node, mut share) in shares.extract_if(|node, _| !present.contains(node)) {
            share.set(node, &[], geometry, changed)?;
        }
        for (node, contents) in read {
            let share = shares.entry(node.instance_id()).or_default();
            share.planes = contents.planes;
            share
                .set(node.instance_id(), &contents.solids, geometry, changed)
                .map_err(|error| invalid(format!("{} cannot be baked: {error}", node.get_name())))?;
        }

        *is_whole = true;
        let all = shares.values().flat_map(|share| share.parts.values().copied()).chain(region);
        let all = all.reduce(Aabb::merge).unwrap_or_default().grow(BORDER);
        let within = Aabb::from_position_end(
            (all.position / BORDER).floor() * BORDER,
            (all.end() / BORDER).ceil() * BORDER,
        );
        let planes = shares.values().flat_map(|share| &share.planes);
        let solids: Vec<_> = planes.filter_map(|&plane| Solid::of_plane(plane, within)).collect();
        boundaries.set(sources.anchor.node().instance_id(), &solids, geometry, changed)
    }

    /// Bakes all of a new level.
    pub fn bake_all(&mut self, level: &Level) -> Result<()> {
        level.bake(&self.geometry, None).map(|()| self.changed.clear())
    }

    /// Bakes what has changed, and says whether anything had. Boxes that may share a tile are baked together.
    pub fn bake_changes(&mut self, level: &Level, cell_size: f32) -> Result<bool> {
        let (tile, mut boxes) = (cell_size * BAKE_TILE as f32, Vec::<Aabb>::new());
        for &changed in &self.changed {
            let is_full = boxes.len() >= MOST_BOXES;
            let near = boxes.extract_if(.., |other| is_full || other.grow(tile / 2.0).intersects(changed));
            let merged = near.fold(changed, Aabb::merge);
            boxes.push(merged);
        }
        for changed in &boxes {
            level.bake(&self.geometry, Some(changed.twin()))?;
        }
        self.changed.clear();
        Ok(!boxes.is_empty())
    }
}

impl Share {
    /// Makes these solids its parts.
    fn set(
        &mut self,
        node: InstanceId,
        solids: &[Solid],
        geometry: &mut Geometry,
        changed: &mut Vec<Aabb>,
    ) -> Result<()> {
        let wanted: FxHashMap<_, _> = solids.iter().map(|solid| (solid.id(node), solid)).collect();
        for (id, bounds) in self.parts.extract_if(|id, _| !wanted.contains_key(id)) {
            geometry.remove(id)?;
            changed.push(bounds);
        }
        for (id, solid) in wanted {
            if let std::collections::hash_map::Entry::Vacant(entry) = self.parts.entry(id) {
                changed.push(*entry.insert(solid.put(geometry, id)?.twin()));
            }
        }
        Ok(())
    }
}
