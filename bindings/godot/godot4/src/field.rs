//! `WayfieldField`, and `WayfieldFieldOptions`, which makes all but the plainest.

use crate::convert::{Twin, maybe, object, packed, unless_empty};
use crate::gate::OrNull;
use crate::influence::WayfieldInfluence;
use crate::jobs::WayfieldJob;
use crate::map::WayfieldMap;
use crate::query::goal::{Goals, WayfieldGoal};
use crate::refusal::Answer;
use crate::space::lifted;
use godot::prelude::*;
use wayfield::{Field, FieldOptions, Result, Sample, Threats};
use wayfield_godot_common::choices::Choice;
use wayfield_godot_common::{FieldRequest, FieldSource, SharedField, filled, read_rect};

/// Settings for a `WayfieldField`, and the calls that make one with them.
#[derive(GodotClass)]
#[class(tool, init)]
pub struct WayfieldFieldOptions {
    /// The number of the movers' profile.
    #[var]
    profile: u32,
    /// Cells that cost more than this have no route.
    #[var]
    #[init(val = f64::INFINITY)]
    ceiling: f64,
    /// No route leaves this rectangle. An empty one is the whole map.
    #[var]
    region: Rect2i,
    /// Computes only as far as the cells that are asked about, when they are.
    #[var]
    lazy: bool,
    /// An extra cost for the cells, such as danger, as it is when the field is made.
    #[var]
    influence: Option<Gd<WayfieldInfluence>>,
    /// What the influence's values are multiplied by.
    #[var]
    #[init(val = 1.0)]
    influence_scale: f32,
    /// Cells that the body must not cover. They have no route.
    #[var]
    avoid: Array<Vector2i>,
    /// Rectangles that are walls for this field alone.
    #[var]
    trial_walls: Array<Rect2i>,
    /// In a fleeing field, a unit is safe where the route from any threat costs this much.
    #[var]
    #[init(val = Threats::new(&[]).safe_distance)]
    safe_distance: f64,
    /// In a fleeing field, how many cells a unit would run to be one further from the threats: above 1, up to 16.
    #[var]
    #[init(val = Threats::new(&[]).daring)]
    daring: f64,
}

impl WayfieldFieldOptions {
    fn options(&self) -> Result<FieldOptions> {
        Ok(FieldOptions {
            profile: self.profile,
            ceiling: Some(self.ceiling).filter(|&ceiling| ceiling != f64::INFINITY),
            bounds: unless_empty(self.region),
            lazy: self.lazy,
            influence: WayfieldInfluence::cost(self.influence.as_ref(), self.influence_scale)?,
            avoid: self.avoid.twin(),
            trial_walls: self.trial_walls.twin(),
        })
    }

    fn toward(&self, goals: &Goals) -> Result<FieldRequest> {
        Ok(FieldRequest { source: FieldSource::Goals(WayfieldGoal::list(goals)?), options: self.options()? })
    }

    fn away_from(&self, threats: &Array<Vector2i>) -> Result<FieldRequest> {
        let Self { safe_distance, daring, .. } = *self;
        let source = FieldSource::Threats { cells: threats.twin(), safe_distance, daring };
        Ok(FieldRequest { source, options: self.options()? })
    }
}

#[godot_api]
impl WayfieldFieldOptions {
    /// The field that leads each cell to whichever goal is cheapest.
    #[func]
    fn make_field(&self, map: Gd<WayfieldMap>, goals: Goals) -> Answer<Option<Gd<WayfieldField>>> {
        WayfieldField::make(&map, self.toward(&goals)?)
    }

    /// The field that leads away from threats, and past them if that is the way to open ground.
    #[func]
    fn make_fleeing_field(
        &self,
        map: Gd<WayfieldMap>,
        threats: Array<Vector2i>,
    ) -> Answer<Option<Gd<WayfieldField>>> {
        WayfieldField::make(&map, self.away_from(&threats)?)
    }

    /// Begins `make_field` as a job. `WayfieldJob.take_field` gives the field when it is done.
    #[func]
    fn begin_field(&self, map: Gd<WayfieldMap>, goals: Goals) -> Answer<Option<Gd<WayfieldJob>>> {
        WayfieldJob::begin_field(&map, self.toward(&goals)?)
    }

    /// Begins `make_fleeing_field` as a job.
    #[func]
    fn begin_fleeing_field(
        &self,
        map: Gd<WayfieldMap>,
        threats: Array<Vector2i>,
    ) -> Answer<Option<Gd<WayfieldJob>>> {
        WayfieldJob::begin_field(&map, self.away_from(&threats)?)
    }
}

/// The cheapest route from every cell to some goals, for any number of units to follow.
///
/// It shows its map as it was when it was made or last updated. `WayfieldFieldOptions` makes other kinds. Calls from
/// several threads take turns, and wait for the step of a crowd that follows it.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct WayfieldField {
    pub field: SharedField,
}

impl WayfieldField {
    fn make(map: &Gd<WayfieldMap>, request: FieldRequest) -> Answer<Option<Gd<Self>>> {
        Ok(object(Self { field: request.make(map.bind().map())? }))
    }

    fn sample(&self, position: Vector2, floor: u32) -> Result<Sample> {
        self.field.with(|field, _| field.sample(floor, position.twin()))
    }
}

#[godot_api]
impl WayfieldField {
    /// Go in the direction.
    #[constant]
    const ADVICE_MOVE: i64 = 0;
    /// The route ends here.
    #[constant]
    const ADVICE_ARRIVED: i64 = 1;
    /// Take the link to `get_next_cell`.
    #[constant]
    const ADVICE_TAKE_LINK: i64 = 2;
    /// No goal can be reached from here.
    #[constant]
    const ADVICE_UNREACHABLE: i64 = 3;
    /// The body does not fit here. The direction leads out, if a neighbouring cell has a route.
    #[constant]
    const ADVICE_BLOCKED: i64 = 4;

    /// The field that leads to one cell.
    #[func]
    fn toward(
        map: Gd<WayfieldMap>,
        goal: Vector2i,
        #[opt(default = 0)] profile: u32,
    ) -> Answer<Option<Gd<Self>>> {
        let options = FieldOptions { profile, ..FieldOptions::default() };
        Self::make(&map, FieldRequest { source: FieldSource::Goals(vec![goal.twin().into()]), options })
    }

    /// Whether the map has been edited since the field was made or updated.
    #[func]
    fn is_stale(&self) -> Answer<bool> {
        Ok(self.field.with(|field, map| field.is_stale(map))?)
    }

    /// Catches up with the map, repairing only what the edits reached.
    #[func]
    fn update(&self) -> Answer {
        Ok(self.field.with(Field::update)?)
    }

    /// Catches up with the map under another influence, or `null` for none.
    #[func]
    fn set_influence(
        &self,
        influence: OrNull<WayfieldInfluence>,
        #[opt(default = 1.0)] scale: f32,
    ) -> Answer {
        let cost = WayfieldInfluence::cost(influence.0.as_ref(), scale)?;
        Ok(self.field.with(|field, map| field.set_influence(map, cost))?)
    }

    /// The cost from a cell to the goal; `INF` if there is no route.
    #[func]
    fn get_cost(&self, cell: Vector2i) -> Answer<f64> {
        Ok(self.field.with(|field, _| field.cost(cell.twin()))?)
    }

    /// The cost of each cell of a rectangle, row by row.
    #[func]
    fn get_costs(&self, region: Rect2i) -> Answer<PackedFloat32Array> {
        let rect = region.twin();
        Ok(self
            .field
            .with(|field, _| read_rect(field.bounds(), rect, |costs| field.costs(rect, costs)))?
            .into())
    }

    /// The next cell of a cheapest route, the cell itself at the route's end, or `null` if there is no route.
    #[func]
    fn get_next_cell(&self, cell: Vector2i) -> Answer<Variant> {
        Ok(maybe(self.field.with(|field, _| field.next(cell.twin()))?))
    }

    /// The way to go from a world position: of length 1, or zero. It holds for up to half a cell.
    #[func]
    fn get_direction(&self, position: Vector2, #[opt(default = 0)] floor: u32) -> Answer<Vector2> {
        Ok(self.sample(position, floor)?.direction.twin())
    }

    /// `get_direction` for each position, in one call.
    #[func]
    fn get_directions(
        &self,
        positions: PackedVector2Array,
        #[opt(default = 0)] floor: u32,
    ) -> Answer<PackedVector2Array> {
        let mut samples = filled(positions.len(), Sample::default())?;
        self.field.with(|field, _| field.sample_many(floor, &positions.twin(), &mut samples))?;
        Ok(packed(samples.iter().map(|sample| sample.direction)))
    }

    /// `get_direction` for each of some points of a level. The directions are level.
    #[func]
    fn get_directions_3d(&self, positions: PackedVector3Array) -> Answer<PackedVector3Array> {
        let mut samples = filled(positions.len(), Sample::default())?;
        self.field.with(|field, _| field.sample_many_3d(&positions.twin(), &mut samples))?;
        Ok(samples.iter().map(|sample| lifted(sample.direction.twin())).collect())
    }

    /// `get_advice` for a point of a level.
    #[func]
    fn get_advice_3d(&self, position: Vector3) -> Answer<i64> {
        Ok(self.field.with(|field, _| field.sample_3d(position.twin()))?.advice.number())
    }

    /// The `ADVICE_` constant for a unit at a world position.
    #[func]
    fn get_advice(&self, position: Vector2, #[opt(default = 0)] floor: u32) -> Answer<i64> {
        Ok(self.sample(position, floor)?.advice.number())
    }
}
