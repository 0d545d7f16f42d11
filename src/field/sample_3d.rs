//! Reading a level's field at 3D points.

use super::{Field, Sample};
use crate::core::{Point3, Result, ensure};
use crate::grid::Footing;

impl Field {
    /// The advice for a unit at a 3D point of a level. It stands on the ground that is up to a step above that point, or up to
    /// the agent's height below it. Where there is none, it is blocked.
    pub fn sample_3d(&mut self, point: Point3) -> Result<Sample> {
        let mut sample = Sample::default();
        self.sample_each_3d(&[point], |_, found| sample = found).map(|()| sample)
    }

    /// [`Self::sample_3d`] for each point.
    pub fn sample_many_3d(&mut self, points: &[Point3], samples: &mut [Sample]) -> Result<()> {
        ensure!(
            points.len() == samples.len(),
            "{} points cannot fill {} samples",
            points.len(),
            samples.len()
        );
        self.sample_each_3d(points, |index, sample| samples[index] = sample)
    }

    /// Checks every point, and then gives out the sample of each with its index.
    pub(crate) fn sample_each_3d(
        &mut self,
        points: &[Point3],
        mut give: impl FnMut(usize, Sample),
    ) -> Result<()> {
        let level = *crate::analysis::check_points(&self.frame, points)?;
        let (transform, offset) = (self.frame.floors[0].transform, self.frame.body_offset(self.body_size()));

        for (index, &point) in points.iter().enumerate() {
            let (position, height) = level.up.split(point);
            let steer = match self.footing().and_then(|footing| footing.under(position, height)) {
                Some(seat) => self.steer_out_of_line(seat.floor, seat.at)?,
                None => self.steer_out(0, transform.to_grid(position) - offset, Some(height))?,
            };
            give(index, self.sample_of(&transform, steer));
        }
        Ok(())
    }

    /// The ground that the field shows, if it is of a level.
    #[inline]
    pub(super) fn footing(&self) -> Option<Footing<'_>> {
        Footing::new(self.level.as_ref()?, self.profile()).ok()
    }
}
