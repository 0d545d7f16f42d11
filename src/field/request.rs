//! What a field is made from.

use super::flee::{FleeSource, Threats};
use crate::core::{Area, Cell, Cost, MAX_LINK_COST, Rect, Result, ensure, quantise};
use crate::filter::Filter;
use crate::grid::Frame;
use crate::influence::InfluenceCost;
use crate::memory::{Tally, TryGrow, try_copy};
use crate::search::{Goal, GoalArea};

/// Cells at which a field's routes may end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FieldGoal {
    /// The cells. Blocked ones count for nothing while they are blocked.
    pub goal: Goal,
    /// Added to every route that ends here, from 0 to [`MAX_LINK_COST`].
    pub cost: f64,
}

impl<G: Into<Goal>> From<G> for FieldGoal {
    fn from(goal: G) -> Self {
        Self { goal: goal.into(), cost: 0.0 }
    }
}

/// Whom a field is for and how far it goes. The default is the whole map, at once, for profile 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FieldOptions {
    /// The profile's number.
    pub profile: u32,
    /// Cells that cost more than this have no route.
    pub ceiling: Option<f64>,
    /// No route leaves this rectangle, which is clipped to the map. On a level it takes in the same columns of every floor.
    pub bounds: Option<Rect>,
    /// Computes only as far as the cells that are asked about, when they are.
    pub lazy: bool,
    /// An extra cost for the cells, such as danger. Updates keep it; see [`Field::set_influence`](super::Field::set_influence).
    pub influence: Option<InfluenceCost>,
    /// Cells that the body must not cover. They have no route, and do not block a diagonal step past them.
    pub avoid: Vec<Cell>,
    /// Rectangles inside the map that are walls for this field alone.
    pub trial_walls: Vec<Rect>,
}

impl FieldOptions {
    pub(super) fn filter(&self) -> Filter<'_> {
        let Self { profile, influence, avoid, trial_walls, .. } = self;
        Filter { profile: *profile, influence: influence.as_ref(), avoid, trial_walls }
    }

    /// A copy, under this influence.
    pub(super) fn with_influence(&self, influence: Option<InfluenceCost>) -> Result<Self> {
        Ok(Self {
            influence,
            avoid: try_copy(&self.avoid)?,
            trial_walls: try_copy(&self.trial_walls)?,
            ..*self
        })
    }
}

/// What a field's seeds come from.
pub(super) enum Source {
    /// Goal areas with their starting costs.
    Goals(Vec<(GoalArea, u32)>),
    Threats(FleeSource),
}

impl Source {
    pub fn try_clone(&self) -> Result<Self> {
        Ok(match self {
            Self::Goals(goal_areas) => Self::Goals(try_copy(goal_areas)?),
            Self::Threats(threats) => Self::Threats(threats.clone()),
        })
    }

    pub fn tally(&self, tally: &mut Tally) {
        match self {
            Self::Goals(goal_areas) => tally.vec(goal_areas),
            Self::Threats(threats) => threats.tally(tally),
        }
    }
}

/// A request for a field, checked against a map's frame.
pub(crate) struct FieldRequest {
    pub(super) source: Source,
    pub(super) options: FieldOptions,
    /// The cells that the field covers.
    pub(super) area: Area,
    /// Its bounds on floor 0, if it is of a level and has any.
    pub(super) band: Option<Area>,
    pub(super) ceiling: Cost,
}

impl FieldRequest {
    pub fn toward(frame: &Frame, goals: &[FieldGoal], options: &FieldOptions) -> Result<Self> {
        ensure!(!goals.is_empty(), "a field needs at least one goal");
        let mut goal_areas = Vec::new();
        for (index, FieldGoal { goal, cost }) in goals.iter().enumerate() {
            let cost = quantise(*cost, 0.0..=MAX_LINK_COST, format_args!("the cost of goal {index}"))?;
            goal_areas.try_push((goal.goal_area(frame)?, cost))?;
        }
        Self::new(frame, Source::Goals(goal_areas), options.with_influence(options.influence.clone())?)
    }

    pub fn away(frame: &Frame, threats: &Threats, options: &FieldOptions) -> Result<Self> {
        let source = Source::Threats(FleeSource::new(frame, threats)?);
        Self::new(frame, source, options.with_influence(options.influence.clone())?)
    }

    pub(super) fn new(frame: &Frame, source: Source, mut options: FieldOptions) -> Result<Self> {
        let bounds = options.bounds.unwrap_or(frame.bounds);
        let (mut area, mut band) = (frame.clip(bounds)?, None);
        if let Some(level) = frame.level.filter(|_| options.bounds.is_some()) {
            // The bounds are given on the floor that holds their middle.
            let (stride, top) = (frame.stack.stride(), frame.floors.len() as i32 - 1);
            let middle = i64::from(bounds.y) + i64::from(bounds.height / 2) - i64::from(frame.bounds.y);
            let floor = (middle / i64::from(stride)).clamp(0, top.into()) as i32;
            let lowest = Rect { y: bounds.y.saturating_sub(floor * stride), ..bounds };
            let cells =
                frame.clip(lowest)?.intersection(Area::sized(level.columns.width, level.columns.height));
            area = if cells.is_empty() {
                cells
            } else {
                Area::new(cells.min, cells.width(), cells.height() + top * stride)
            };
            (options.bounds, band) = (Some(lowest), Some(cells));
        }
        ensure!(!area.is_empty(), "the bounds {bounds} hold no cell of the map, {}", frame.bounds);
        let ceiling = Cost::ceiling(options.ceiling.unwrap_or(f64::INFINITY), "ceiling")?;
        options.filter().check(frame)?;
        Ok(Self { source, options, area, band, ceiling })
    }
}
