//! The kinds of job. Each checks its input, fixes its version of the map, and leaves all work for later.

use super::job::{Job, Product};
use crate::bake::Geometry;
use crate::core::{Aabb, Result};
use crate::field::{FieldGoal, FieldOptions, FieldRequest, Threats};
use crate::grid::Frame;
use crate::map::{Map, Mode, Needs};
use crate::query::{Answer, Detail, OwnedRequest, PathRequest, PooledQuery};
use crate::runtime::Task;
use std::sync::Arc;

impl Job {
    /// Begins the work of [`Query::find_path`](crate::Query::find_path), with any index that it needs.
    pub fn begin_path(map: &Arc<Map>, request: &PathRequest) -> Result<Self> {
        let build = map.request_build(request.profile, request.needs())?;
        request.check(&build.content().frame)?;
        let mut owned = OwnedRequest::default();
        owned.set(request)?;
        let (work, revision) = (build.work() + search_work(request), build.content().revision);
        let task = Task::new(|meter| async move {
            let view = build.finish(&meter).await?;
            let (mut query, mut answer) = (PooledQuery::take(), Answer::default());
            let info = query.0.answer_in_slices(&view, &owned.get(), Detail::Cells, &meter).await?;
            answer.set(&query.0, info)?;
            query.give_back();
            Ok(Product::Path(Box::new(answer)))
        });
        Ok(Self::new(task, work, revision))
    }

    /// Begins the work of [`Field::new`](crate::Field::new).
    pub fn begin_field(map: &Arc<Map>, goals: &[FieldGoal], options: &FieldOptions) -> Result<Self> {
        Self::of_field(map, options.profile, |frame| FieldRequest::toward(frame, goals, options))
    }

    /// Begins the work of [`Field::fleeing`](crate::Field::fleeing).
    pub fn begin_fleeing_field(map: &Arc<Map>, threats: &Threats, options: &FieldOptions) -> Result<Self> {
        Self::of_field(map, options.profile, |frame| FieldRequest::away(frame, threats, options))
    }

    /// Begins the work of [`Map::prepare`]: building or repairing an index. The map has it when the job is done,
    /// and later needs to repair only what was edited meanwhile.
    pub fn begin_index(map: &Arc<Map>, profile: u32, mode: Mode) -> Result<Self> {
        let build = map.request_build(profile, Needs::of(mode))?;
        let (work, revision) = (build.work(), build.content().revision);
        let task = Task::new(|meter| async move { build.finish(&meter).await.map(|_| Product::Nothing) });
        Ok(Self::new(task, work, revision))
    }

    /// Begins the work of [`Map::bake`], on the geometry as it is now. The map is unchanged until [`Self::apply_bake`].
    pub fn begin_bake(map: &Map, geometry: &Geometry, within: Option<Aabb>) -> Result<Self> {
        let bake = map.request_bake(geometry, within)?;
        let (work, revision) = (bake.work(), bake.source.revision);
        let task = Task::new(|meter| async move { Ok(Product::Bake(Box::new(bake.finish(&meter).await?))) });
        Ok(Self::new(task, work, revision))
    }

    fn of_field(
        map: &Arc<Map>,
        profile: u32,
        request: impl FnOnce(&Frame) -> Result<FieldRequest>,
    ) -> Result<Self> {
        let build = map.request_build(profile, Needs::default())?;
        let request = request(&build.content().frame)?;
        let (work, revision) = (build.work() + request.work(), build.content().revision);
        let task = Task::new(|meter| async move {
            let view = build.finish(&meter).await?.without_index();
            Ok(Product::Field(Box::new(request.make(&view, &meter).await?)))
        });
        Ok(Self::new(task, work, revision))
    }
}

/// A guess at the units of work in a search, from how far it has to go.
fn search_work(request: &PathRequest) -> u64 {
    let goal = request.goals.and_then(<[_]>::first).map(|goal| (goal.target.x, goal.target.y));
    let (x, y) = goal.unwrap_or((request.goal.x, request.goal.y));
    let far = u64::from(x.abs_diff(request.start.x).max(y.abs_diff(request.start.y)).min(1 << 16));
    64 + if request.needs().tree { far } else { far * far / 4 }
}
