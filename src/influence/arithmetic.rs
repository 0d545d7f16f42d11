//! Arithmetic on whole layers.

use super::Influence;
use super::layer::{check, check_fit, sanitised};
use crate::core::{Result, ensure};
use crate::memory::TryGrow;
use crate::simd::accelerated;

/// A weighted sum is formed this many cells at a time, so that it stays in the L1 cache.
const CHUNK: usize = 1024;

/// How a new value is combined with a cell's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// Their sum.
    #[default]
    Add,
    /// The new value.
    Replace,
    /// Their product.
    Multiply,
    /// The lesser.
    Min,
    /// The greater.
    Max,
}

impl Blend {
    /// Blends each value with its operand, unless that is NaN. The choice is made outside the loop.
    #[inline(always)]
    pub(super) fn apply(self, values: &mut [f32], operands: &[f32]) {
        #[inline(always)]
        fn each(values: &mut [f32], operands: &[f32], blend: impl Fn(f32, f32) -> f32) {
            for (value, &new) in values.iter_mut().zip(operands) {
                let blended = sanitised(blend(*value, new));
                *value = if new.is_nan() { *value } else { blended };
            }
        }
        match self {
            Self::Add => each(values, operands, |old, new| old + new),
            Self::Replace => each(values, operands, |_, new| new),
            Self::Multiply => each(values, operands, |old, new| old * new),
            Self::Min => each(values, operands, |old, new| if new < old { new } else { old }),
            Self::Max => each(values, operands, |old, new| if new > old { new } else { old }),
        }
    }
}

impl Influence {
    /// Multiplies every value by `factor`. One between 0 and 1, each tick, makes the layer decay.
    pub fn scale(&mut self, factor: f32) -> Result<()> {
        check(factor, "the factor")?;
        self.transform(move |value| value * factor)
    }

    /// Brings every value within `low` and `high`. An infinite bound is none.
    pub fn clamp(&mut self, low: f32, high: f32) -> Result<()> {
        ensure!(low <= high, "the bounds {low} and {high} are not numbers in rising order");
        self.transform(move |value| {
            let raised = if value < low { low } else { value };
            if raised > high { high } else { raised }
        })
    }

    /// Blends a weighted sum into the layer: `constant`, plus each term's layer times its weight, in order.
    pub fn combine<'a>(
        &mut self,
        blend: Blend,
        terms: impl IntoIterator<Item = (&'a Self, f32), IntoIter: Clone>,
        constant: f32,
    ) -> Result<()> {
        let (terms, mut resized) = (terms.into_iter(), Vec::new());
        check(constant, "the constant")?;
        for (number, (layer, weight)) in terms.clone().enumerate() {
            if self.frame.shift_from(&layer.frame).is_some() {
                resized.try_push((number, layer.fitted(&self.frame, "")?))?;
            } else {
                check_fit(&self.frame, &layer.frame, format_args!("layer {number}"))?;
            }
            check(weight, format_args!("weight {number}"))?;
        }
        let (_, values, _) = self.edit()?;
        accelerated(
            #[inline(always)]
            || {
                for (number, values) in values.chunks_mut(CHUNK).enumerate() {
                    let mut sums = [constant; CHUNK];
                    for (term, (layer, weight)) in terms.clone().enumerate() {
                        let layer =
                            resized.iter().find(|other| other.0 == term).map_or(layer, |other| &other.1);
                        for (sum, value) in sums.iter_mut().zip(&layer.values[number * CHUNK..]) {
                            *sum += weight * value;
                        }
                    }
                    blend.apply(values, &sums);
                }
            },
        );
        Ok(())
    }

    fn transform(&mut self, change: impl Fn(f32) -> f32) -> Result<()> {
        let (_, values, _) = self.edit()?;
        accelerated(
            #[inline(always)]
            move || {
                for value in values {
                    *value = sanitised(change(*value));
                }
            },
        );
        Ok(())
    }
}
