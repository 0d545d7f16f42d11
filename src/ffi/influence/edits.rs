//! Sources, blurs and arithmetic.

use super::layer::{walker, wf_influence};
use crate::core::{Cell, Error};
use crate::ffi::arguments::{Choices, array};
use crate::ffi::guard::guard;
use crate::ffi::map::wf_map;
use crate::ffi::status::wf_status;
use crate::influence::{Blend, Falloff, InfluenceSource, StampOptions};

/// A cell gets the sum of its value and the new one.
pub const WF_BLEND_ADD: u32 = 0;
/// A cell gets the new value.
pub const WF_BLEND_REPLACE: u32 = 1;
/// A cell gets the product of its value and the new one.
pub const WF_BLEND_MULTIPLY: u32 = 2;
/// A cell gets the lesser of its value and the new one.
pub const WF_BLEND_MIN: u32 = 3;
/// A cell gets the greater of its value and the new one.
pub const WF_BLEND_MAX: u32 = 4;

const BLENDS: Choices<Blend> = Choices(&[
    (WF_BLEND_ADD, Blend::Add),
    (WF_BLEND_REPLACE, Blend::Replace),
    (WF_BLEND_MULTIPLY, Blend::Multiply),
    (WF_BLEND_MIN, Blend::Min),
    (WF_BLEND_MAX, Blend::Max),
]);

/// A cone: a cell gets strength * u, where u falls from 1 at the source to 0 at its radius.
pub const WF_FALLOFF_LINEAR: u32 = 0;
/// A disc: the whole strength, as far as the radius.
pub const WF_FALLOFF_CONSTANT: u32 = 1;
/// A spike: strength * u * u.
pub const WF_FALLOFF_QUADRATIC: u32 = 2;
/// A bell: strength * u * u * (3 - 2 * u).
pub const WF_FALLOFF_SMOOTH: u32 = 3;

const FALLOFFS: Choices<Falloff> = Choices(&[
    (WF_FALLOFF_LINEAR, Falloff::Linear),
    (WF_FALLOFF_CONSTANT, Falloff::Constant),
    (WF_FALLOFF_QUADRATIC, Falloff::Quadratic),
    (WF_FALLOFF_SMOOTH, Falloff::Smooth),
]);

/// The most layers in one call of wf_influence_combine.
pub const WF_MAX_COMBINED_LAYERS: u32 = 32;

/// Something that gives the cells round it a value.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_influence_source {
    /// Where it is.
    pub cell: Cell,
    /// The value at distance zero. It may be negative.
    pub strength: f32,
    /// Cells further away than this, in cells, are left as they are.
    pub radius: f32,
}

/// Blends sources into a layer, one after another. `falloff` is a WF_FALLOFF_* and `blend` a WF_BLEND_*.
///
/// Distance is the cost of the profile's cheapest path from the source, so walls stop it. A source on a blocked
/// cell starts from the open cells beside it. With WF_IGNORE_WALLS, distance is the straight line between
/// centres, in cells, on the source's floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_influence_stamp(
    influence: wf_influence,
    map: wf_map,
    profile: u32,
    falloff: u32,
    blend: u32,
    sources: *const wf_influence_source,
    count: usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let sources = unsafe { array(sources, count, "sources")? }.iter();
        let sources = sources.map(|&wf_influence_source { cell, strength, radius }| InfluenceSource {
            cell,
            strength,
            radius,
        });
        let (falloff, blend) = (FALLOFFS.decode(falloff, "falloff")?, BLENDS.decode(blend, "blend")?);
        let (map, options) = (map.get()?, StampOptions { profile: walker(profile), falloff, blend });
        influence.edit(|layer| layer.stamp(&map, sources, &options))
    })
}

/// Sets each cell to the straight distance, in cells and between centres, to the nearest cell where the profile's
/// body does not fit. Cells off the map or on another floor count as such; thin walls do not.
#[unsafe(no_mangle)]
pub extern "C" fn wf_influence_set_obstacle_distance(
    influence: wf_influence,
    map: wf_map,
    profile: u32,
) -> wf_status {
    guard(|| {
        let map = map.get()?;
        influence.edit(|layer| layer.set_obstacle_distance(&map, profile))
    })
}

/// Spreads values to the cells that share a side, one cell further in each of up to 1024 passes, and keeps their
/// total. An `amount` of 1 gives a cell in the open the mean of itself and those; 0 changes nothing. Values cross
/// only sides that the profile can step over both ways, unless it is WF_IGNORE_WALLS.
#[unsafe(no_mangle)]
pub extern "C" fn wf_influence_blur(
    influence: wf_influence,
    map: wf_map,
    profile: u32,
    amount: f32,
    passes: u32,
) -> wf_status {
    guard(|| {
        let map = map.get()?;
        influence.edit(|layer| layer.blur(&map, walker(profile), amount, passes))
    })
}

/// Multiplies every value by `factor`. One between 0 and 1, each tick, makes the layer decay.
#[unsafe(no_mangle)]
pub extern "C" fn wf_influence_scale(influence: wf_influence, factor: f32) -> wf_status {
    guard(|| influence.edit(|layer| layer.scale(factor)))
}

/// Brings every value within `low` and `high`. An infinite bound is none.
#[unsafe(no_mangle)]
pub extern "C" fn wf_influence_clamp(influence: wf_influence, low: f32, high: f32) -> wf_status {
    guard(|| influence.edit(|layer| layer.clamp(low, high)))
}

/// Blends a weighted sum into a layer, by a WF_BLEND_*: `constant`, plus each of `count` layers times its weight.
/// This adds, multiplies and copies layers. `influence` may be among `layers`, at the price of a copy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_influence_combine(
    influence: wf_influence,
    blend: u32,
    layers: *const wf_influence,
    weights: *const f32,
    count: usize,
    constant: f32,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (layers, weights) =
            unsafe { (array(layers, count, "layers")?, array(weights, count, "weights")?) };
        let blend = BLENDS.decode(blend, "blend")?;
        let mut versions = [const { None }; WF_MAX_COMBINED_LAYERS as usize];
        if count > versions.len() {
            return Err(
                Error::TooLarge(format!("there are {count} layers; the most is {}", versions.len())).into()
            );
        }
        // These are taken before the edit begins, so no call holds two layers' locks.
        for (version, layer) in versions.iter_mut().zip(layers) {
            *version = Some(layer.get()?);
        }
        let terms = versions.iter().map_while(Option::as_deref).zip(weights.iter().copied());
        influence.edit(|layer| layer.combine(blend, terms, constant))
    })
}
