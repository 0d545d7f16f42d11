//! A layer as an extra cost for paths and fields. It is converted once for each change and scale.

use super::Influence;
use super::layer::{check, check_fit, span};
use crate::core::{Error, Result, WEIGHT_LIMIT, WEIGHT_ONE, Weight};
use crate::grid::{Frame, Plane};
use crate::memory::TryGrow;
use crate::simd::accelerated;
use parking_lot::Mutex;
use std::sync::Arc;

/// How many scales a layer keeps its conversions for.
const KEPT_SCALES: usize = 8;

/// What a layer adds to the cost of each cell, from [`Influence::to_cost`]. Later changes to the layer leave it
/// as it is. It is cheap to clone, and any number of threads may search with it.
#[derive(Clone)]
pub struct InfluenceCost(Arc<Weights>, pub(crate) Source);

/// How the C ABI finds a cost's layer again: by its handle, which is zero for any other caller, and the scale.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Source {
    pub layer: u64,
    pub scale: f64,
}

/// The influence of a path or follower. The C ABI keeps only the source between calls, so that many units do not
/// each hold an old copy of a layer.
#[derive(Clone, Debug, Default)]
pub(crate) struct InfluenceBinding {
    pub cost: Option<InfluenceCost>,
    pub source: Source,
}

impl From<Option<InfluenceCost>> for InfluenceBinding {
    fn from(cost: Option<InfluenceCost>) -> Self {
        Self { source: cost.as_ref().map(|cost| cost.1).unwrap_or_default(), cost }
    }
}

#[derive(Clone)]
struct Weights {
    frame: Arc<Frame>,
    plane: Plane<Weight>,
}

impl InfluenceCost {
    /// The extra weight of each cell of a map, which it must fit.
    pub(crate) fn weights(&self, map: &Frame) -> Result<&Plane<Weight>> {
        check_fit(&self.0.frame, map, "the map").map(|()| &self.0.plane)
    }
}

impl PartialEq for InfluenceCost {
    fn eq(&self, other: &Self) -> bool {
        let cells = |cost: &Self| (cost.0.frame.bounds, cost.0.frame.tiling);
        Arc::ptr_eq(&self.0, &other.0) || (cells(self) == cells(other) && self.0.plane == other.0.plane)
    }
}

impl std::fmt::Debug for InfluenceCost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("InfluenceCost").field("bounds", &self.0.frame.bounds).finish_non_exhaustive()
    }
}

/// Costs by scale, the most recently used last. One with no scale is out of date, and kept for its memory.
#[derive(Default)]
pub(super) struct Conversions(Mutex<Vec<(Option<f32>, InfluenceCost)>>);

impl Conversions {
    pub fn expire(&mut self) {
        self.0.get_mut().iter_mut().for_each(|(scale, _)| *scale = None);
    }
}

impl Influence {
    /// The layer as an extra cost: each value times `scale`, rounded to a [`COST_STEP`](crate::COST_STEP), is
    /// added to the cost of its cell, up to [`MAX_CELL_COST`](crate::MAX_CELL_COST) in all. A negative product is
    /// refused. Until the layer changes, asking again for any of the last eight scales converts nothing.
    pub fn to_cost(&self, scale: f32) -> Result<InfluenceCost> {
        check(scale, "the influence's scale")?;
        // Held throughout, so that threads that ask together share one conversion.
        let mut kept = self.conversions.0.lock();
        kept.make_room(1)?;
        let cost = if let Some(place) = kept.iter().position(|entry| entry.0 == Some(scale)) {
            kept.remove(place).1
        } else {
            // One that a query still holds is kept too: it is free again after that query's next search.
            let is_free = |cost: &InfluenceCost| Arc::strong_count(&cost.0) == 1;
            let spare = kept.iter().position(|(scale, cost)| scale.is_none() && is_free(cost));
            let oldest = || kept.iter().position(|entry| entry.0.is_none()).unwrap_or(0);
            let spare = spare.or((kept.len() == KEPT_SCALES).then(oldest));
            self.convert(scale, spare.map(|place| kept.remove(place).1))?
        };
        kept.push((Some(scale), cost.clone()));
        Ok(cost)
    }

    fn convert(&self, scale: f32, spare: Option<InfluenceCost>) -> Result<InfluenceCost> {
        let all = self.frame.all();
        let mut weights = match spare.filter(|spare| Arc::strong_count(&spare.0) == 1) {
            Some(spare) => spare.0,
            None => {
                let plane = Plane::filled(all.width(), all.height(), 0)?;
                Arc::new(Weights { frame: self.frame.clone(), plane })
            }
        };
        let plane = &mut Arc::make_mut(&mut weights).plane;
        plane.reserve(all)?;
        // The sign is taken apart from the product, which could underflow.
        let sign = if scale == 0.0 { 0.0 } else { scale.signum() };
        let any_negative = accelerated(
            #[inline(always)]
            || {
                let mut any_negative = false;
                for y in all.rows() {
                    for (weight, value) in
                        plane.row_mut(y).iter_mut().zip(&self.values[span(&self.frame, all, y)])
                    {
                        any_negative |= value * sign < 0.0;
                        *weight = weight_of(value * scale);
                    }
                }
                any_negative
            },
        );
        if any_negative
            && let Some((cell, value)) = self.bounds().cells().zip(self.values()).find(|at| at.1 * sign < 0.0)
        {
            return Err(Error::InvalidArgument(format!(
                "the extra cost of cell {cell} is negative: its influence is {value} and the scale is {scale}"
            )));
        }
        Ok(InfluenceCost(weights, Source::default()))
    }
}

/// The nearest weight, or of two the even one. Adding 2^23 leaves it in a float's low bits, which vectorises
/// where a cast does not.
#[inline(always)]
fn weight_of(cost: f32) -> Weight {
    let steps = (cost * f32::from(WEIGHT_ONE)).clamp(0.0, WEIGHT_LIMIT.into());
    (steps + 8_388_608.0).to_bits() as Weight
}
