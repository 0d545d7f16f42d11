//! Reading what a `WayfieldQuery` found.

use super::WayfieldQuery;
use crate::convert::{Twin, array, maybe, object, packed};
use crate::gate::OrNull;
use crate::influence::WayfieldInfluence;
use crate::map::WayfieldMap;
use crate::path::WayfieldPath;
use crate::refusal::{Answer, report};
use godot::prelude::*;
use wayfield::{Error, Path, PathInfo, PathLink, Prefer, Query, Result};
use wayfield_godot_common::choices::Choice;

impl WayfieldQuery {
    fn info(&self) -> Result<PathInfo> {
        self.last.ok_or_else(|| Error::NoResult("the query holds no answer about a path".into()))
    }

    /// The parts of the path, unless the last call gave none.
    fn of_path<I: IntoIterator>(&self, parts: I) -> impl Iterator<Item = I::Item> {
        self.last.map(|_| parts).into_iter().flatten()
    }

    /// What the gate does after it or the method has refused a call, so that an earlier answer is not read as that
    /// call's. A refused choice among answers leaves the others to choose from.
    pub fn on_refusal(method: &str) -> Option<fn(&mut Self)> {
        match method.split('_').next() {
            Some("find" | "estimate" | "read") => Some(|this| {
                (this.last, this.query) = (None, Query::default());
                report(this.query.set_cache(this.cache_size));
            }),
            Some("select") => Some(|this| this.last = None),
            _ => None,
        }
    }
}

#[godot_api(secondary)]
impl WayfieldQuery {
    /// The `OUTCOME_` constant of the last path.
    #[func]
    fn get_outcome(&self) -> Answer<i64> {
        Ok(self.info()?.outcome.number())
    }

    /// The cost of the last path; `INF` if there is none.
    #[func]
    fn get_cost(&self) -> Answer<f64> {
        Ok(self.info()?.cost)
    }

    /// Which of the goals the last path reached, or leads toward.
    #[func]
    fn get_goal_index(&self) -> Answer<i64> {
        Ok(self.info()?.goal_index as i64)
    }

    /// Every cell of the path, both ends included.
    #[func]
    fn get_cells(&self) -> Array<Vector2i> {
        array(self.of_path(self.query.cells()))
    }

    /// The cells where the path starts, turns, enters or leaves a link, and ends.
    #[func]
    fn get_turning_points(&self) -> Array<Vector2i> {
        array(self.of_path(self.query.turning_points()))
    }

    /// The world position of the body's centre on each cell, or each point of a path on a graph or mesh.
    #[func]
    fn get_positions(&self) -> PackedVector2Array {
        packed(self.of_path(self.query.positions()))
    }

    /// The links that the path takes, each with its `id`, `from`, `to`, and the `index` of `from` among the cells.
    #[func]
    fn get_links(&self) -> Array<VarDictionary> {
        let describe = |link: PathLink| {
            vdict! {
                "id" => link.user_id.cast_signed(), "from" => link.from.twin(), "to" => link.to.twin(),
                "index" => link.index as i64,
            }
        };
        self.of_path(self.query.links()).map(describe).collect()
    }

    /// The nodes of a path on a graph.
    #[func]
    fn get_nodes(&self) -> PackedInt64Array {
        self.of_path(self.query.nodes()).copied().map(i64::from).collect()
    }

    /// The last path as one to smooth or follow. `map` is the one searched, or `null` after a graph or mesh.
    #[func]
    fn to_path(&self, map: OrNull<WayfieldMap>) -> Answer<Option<Gd<WayfieldPath>>> {
        self.info()?;
        let (map, mut path) = (map.0.map(|map| map.bind().map().clone()), Path::new());
        path.set_from_query(&self.query, map.as_deref(), self.profile, None, None)?;
        Ok(object(WayfieldPath { path }))
    }

    /// The cells of the last range, cheapest first.
    #[func]
    fn get_range_cells(&self) -> Answer<Array<Vector2i>> {
        Ok(array(self.query.range()?.map(|(cell, _)| cell)))
    }

    /// The cost of each of `get_range_cells`.
    #[func]
    fn get_range_costs(&self) -> Answer<PackedFloat64Array> {
        Ok(self.query.range()?.map(|(_, cost)| cost).collect())
    }

    /// The cell of the last range with a layer's highest value, or its lowest; `null` if the range is empty. Each unit
    /// of the cost of getting there counts as `travel_penalty` against a cell.
    #[func]
    fn get_best_in_range(
        &self,
        layer: Gd<WayfieldInfluence>,
        prefer_highest: bool,
        #[opt(default = 0.0)] travel_penalty: f32,
    ) -> Answer<Variant> {
        let prefer = if prefer_highest { Prefer::Highest } else { Prefer::Lowest };
        Ok(maybe(layer.bind().layer.best(self.query.range()?, prefer, travel_penalty)?.map(|(cell, _)| cell)))
    }

    /// The cells that the last search expanded, in order. It needs `record_visited`.
    #[func]
    fn get_visited_cells(&self) -> Answer<Array<Vector2i>> {
        Ok(array(self.query.visited_cells()?))
    }

    /// The nodes that the last search expanded, in order. It needs `record_visited`.
    #[func]
    fn get_visited_nodes(&self) -> Answer<PackedInt64Array> {
        Ok(self.query.visited_nodes()?.iter().copied().map(i64::from).collect())
    }

    /// Keeps so many recent paths, to give again while their map is unedited. It never changes an answer.
    #[func]
    fn set_cache_size(&mut self, paths: u32) -> Answer {
        self.query.set_cache(paths as usize)?;
        self.cache_size = paths as usize;
        Ok(())
    }
}
