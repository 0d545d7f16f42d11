//! A flow field: making one, and keeping it up with its map.
//!
//! A field holds the version of the map that it was made or last updated from, and nothing else of the map. Its
//! answers are a pure function of that version and its descriptor, however much has been computed.

use super::domain::{Domain, Extra};
use super::flee::FleeSource;
use super::influenced::all_extra;
use super::integration::Integration;
use super::seeds::{Seeds, is_fixed};
use crate::core::{Area, Cost, MAX_LINK_COST, Pos, Rect, Result, Weight, ensure, quantise};
use crate::grid::{Frame, Plane, Surface};
use crate::influence::InfluenceCost;
use crate::map::{Map, View};
use crate::memory::{Tally, TryGrow};
use crate::runtime::{Meter, at_once};
use crate::search::{Goal, GoalArea};
use std::sync::Arc;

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
    /// No route leaves this rectangle, which is clipped to the map.
    pub bounds: Option<Rect>,
    /// Computes only as far as the cells that are asked about, when they are.
    pub lazy: bool,
    /// An extra cost for the cells, such as danger. Updates keep it; see [`Field::set_influence`].
    pub influence: Option<InfluenceCost>,
}

impl FieldOptions {
    /// The cells that a field covers on a map, and its ceiling.
    pub(super) fn limits(&self, frame: &Frame) -> Result<(Area, Cost)> {
        let bounds = self.bounds.unwrap_or(frame.bounds);
        let area = frame.clip(bounds)?;
        ensure!(!area.is_empty(), "the bounds {bounds} hold no cell of the map, {}", frame.bounds);
        Ok((area, Cost::ceiling(self.ceiling.unwrap_or(f64::INFINITY), "ceiling")?))
    }
}

/// Checks goals against a map, and gives each with its starting cost.
pub(super) fn goal_areas_of(frame: &Frame, goals: &[FieldGoal]) -> Result<Vec<(GoalArea, u32)>> {
    ensure!(!goals.is_empty(), "a field needs at least one goal");
    let mut goal_areas = Vec::new();
    for (index, FieldGoal { goal, cost }) in goals.iter().enumerate() {
        let cost = quantise(*cost, 0.0..=MAX_LINK_COST, format_args!("the cost of goal {index}"))?;
        goal_areas.try_push((goal.goal_area(frame)?, cost))?;
    }
    Ok(goal_areas)
}

/// The cheapest route from every cell to some goals, for any number of units to follow.
///
/// Reading takes `&mut self` because a field computes what it has not needed before. No answer depends on that.
pub struct Field {
    pub(super) integration: Integration,
    pub(super) frame: Arc<Frame>,
    /// The [`FlowDirection`](super::direction::FlowDirection) of each cell by its place, or zero.
    pub(super) flows: Vec<u8>,
    pub(super) options: FieldOptions,
    pub(super) source: Source,
    map_id: u64,
}

/// What it takes to find a field's goals again after an edit.
pub(super) enum Source {
    /// Nothing: they do not depend on the map.
    Fixed,
    /// GoalAreas with their starting costs.
    GoalAreas(Vec<(GoalArea, u32)>),
    FleeSource(FleeSource),
}

impl Field {
    /// The field of one goal, with every default.
    pub fn to(map: &Map, goal: impl Into<Goal>) -> Result<Self> {
        Self::new(map, &[goal.into().into()], &FieldOptions::default())
    }

    /// The field that leads each cell to whichever goal is cheapest.
    pub fn new(map: &Map, goals: &[FieldGoal], options: &FieldOptions) -> Result<Self> {
        let view = &map.view(options.profile)?;
        let goal_areas = goal_areas_of(&view.content.frame, goals)?;
        at_once(async |meter| Self::of_goal_areas(view, goal_areas, options, meter).await)
    }

    pub(super) async fn of_goal_areas(
        view: &View,
        goal_areas: Vec<(GoalArea, u32)>,
        options: &FieldOptions,
        meter: &Meter,
    ) -> Result<Self> {
        let seeds = Seeds::of_goal_areas(&goal_areas, view, meter).await?;
        let source = if goal_areas.iter().all(|(goal_area, _)| is_fixed(goal_area)) {
            Source::Fixed
        } else {
            Source::GoalAreas(goal_areas)
        };
        Self::from_starts(view, seeds, source, options, None)
    }

    pub(super) fn from_starts(
        view: &View,
        seeds: Seeds,
        source: Source,
        options: &FieldOptions,
        extra: Option<Plane<Weight>>,
    ) -> Result<Self> {
        let frame = view.content.frame.clone();
        let (area, ceiling) = options.limits(&frame)?;
        let extra = all_extra(&frame, extra, options.influence.as_ref())?;
        let domain =
            Domain { surface: view.surface.clone(), area, extra: extra.map(|plane| Extra::new(plane, area)) };
        let (integration, map_id) = (Integration::new(domain, seeds, ceiling)?, view.content.map_id);
        let mut field =
            Self { integration, frame, flows: Vec::new(), options: options.clone(), source, map_id };
        if !options.lazy {
            field.settle(None)?;
        }
        Ok(field)
    }

    /// The cells that the field covers.
    pub fn bounds(&self) -> Rect {
        self.frame.rect(self.integration.domain.area)
    }

    /// The number of the field's profile.
    pub fn profile(&self) -> u32 {
        self.options.profile
    }

    /// The [`Map::revision`] that the field shows.
    pub fn revision(&self) -> u64 {
        self.surface().revision
    }

    /// Whether every cost has been computed.
    pub fn is_complete(&self) -> bool {
        self.integration.is_complete()
    }

    /// The heap memory that the field holds, apart from its version of the map.
    pub fn bytes_in_use(&self) -> usize {
        let mut tally = Tally::default();
        self.integration.tally(&mut tally);
        tally.vec(&self.flows);
        match &self.source {
            Source::Fixed => (),
            Source::GoalAreas(goal_areas) => tally.vec(goal_areas),
            Source::FleeSource(flee) => flee.tally(&mut tally),
        }
        tally.bytes + size_of::<Self>()
    }

    /// Whether the field's map has been edited since the field was made or updated.
    pub fn is_stale(&self, map: &Map) -> Result<bool> {
        let content = map.content()?;
        ensure!(content.map_id == self.map_id, "the field was made from another map");
        Ok(content.revision != self.revision())
    }

    /// Catches up with the field's map, repairing only what the edits reached. The field then equals a fresh one.
    pub fn update(&mut self, map: &Map) -> Result<()> {
        if self.is_stale(map)? {
            let view = map.view(self.options.profile)?;
            let seeds = match &self.source {
                Source::Fixed => None,
                Source::GoalAreas(goal_areas) => {
                    Some(at_once(async |meter| Seeds::of_goal_areas(goal_areas, &view, meter).await)?)
                }
                Source::FleeSource(flee) => {
                    return flee.field(&view, &self.options).map(|field| *self = field);
                }
            };
            let Domain { area, extra, .. } = &self.integration.domain;
            self.integration
                .move_to(Domain { surface: view.surface, area: *area, extra: extra.clone() }, seeds)?;
            self.flows.clear();
            self.frame = view.content.frame.clone();
        }
        if self.options.lazy { Ok(()) } else { self.settle(None) }
    }

    /// The version of the surface that the field shows.
    pub(crate) fn surface(&self) -> &Arc<Surface> {
        &self.integration.domain.surface
    }

    pub(super) fn body_size(&self) -> u8 {
        self.surface().mover.body_size
    }

    /// Makes the cost of `target` exact, or without one, of every cell.
    #[inline]
    pub(super) fn settle(&mut self, target: Option<Pos>) -> Result<()> {
        let was_wide = self.integration.is_wide();
        let outcome = self.integration.settle(target);
        if self.integration.is_wide() != was_wide {
            self.flows.clear();
        }
        outcome
    }
}

impl std::fmt::Debug for Field {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Field").field("options", &self.options).field("revision", &self.revision()).finish()
    }
}
