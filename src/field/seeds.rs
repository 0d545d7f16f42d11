//! The cells at which a field's routes may end, and what each costs to end at.

use crate::core::{Area, Cost, Pos, Result, STRAIGHT};
use crate::grid::{Plane, Surface};
use crate::map::View;
use crate::memory::{Tally, TryGrow};
use crate::runtime::Meter;
use crate::search::GoalArea;

/// Starting costs are weights of one straight step.
pub(super) enum Seeds {
    /// Rectangles, which may overlap. The first `single` are one cell each, in order.
    Listed { goals: Vec<(Area, u32)>, single: usize },
    /// Every cell of the map, with every cost or-ed together.
    Everywhere { costs: Plane<u32>, bits: u32 },
}

impl Seeds {
    /// The cells of some goal areas, each with its starting cost, in one version of a map.
    pub async fn of_goal_areas(goal_areas: &[(GoalArea, u32)], view: &View, meter: &Meter) -> Result<Self> {
        let mut goals = Vec::new();
        for &(goal_area, cost) in goal_areas {
            let (given, goal_area) = (goal_area.target, goal_area.fitted(&view.surface));
            if is_rectangle(&goal_area) && goal_area.target == given {
                goals.try_push((goal_area.target, cost))?;
            } else {
                let list = |pos| goals.try_push((Area::cell(pos), cost));
                goal_area.visit_cells(&view.content, &view.surface, meter, list).await?;
            }
        }
        goals.sort_unstable_by_key(|&(area, cost)| (area.len() != 1, area.min, area.end, cost));
        goals.dedup_by_key(|(area, _)| *area);
        Ok(Self::Listed { single: goals.partition_point(|(area, _)| area.len() == 1), goals })
    }

    /// Goal areas that give the same list on any version of the map.
    pub fn goal_areas(&self) -> Result<Vec<(GoalArea, u32)>> {
        let mut goal_areas = Vec::new();
        self.goals()
            .iter()
            .try_for_each(|&(area, cost)| goal_areas.try_push((GoalArea::rect(area), cost)))?;
        Ok(goal_areas)
    }

    /// The single cells that have become costlier to end at in `later`, which came from the same goal areas.
    pub fn lost_in<'a>(&'a self, later: &'a Self) -> impl Iterator<Item = Pos> {
        let is_lost = |&&(area, cost): &&(Area, u32)| later.at(area.min) > Cost::of(STRAIGHT, cost);
        self.goals().iter().filter(is_lost).map(|(area, _)| area.min)
    }

    /// The rectangles of a list, each with its cost.
    pub fn goals(&self) -> &[(Area, u32)] {
        match self {
            Self::Listed { goals, .. } => goals,
            Self::Everywhere { .. } => &[],
        }
    }

    /// The least cost of ending at an open cell.
    pub fn at(&self, pos: Pos) -> Cost {
        let weight = match self {
            Self::Listed { goals, single } => {
                let (cells, areas) = goals.split_at(*single);
                let cell =
                    cells.binary_search_by_key(&pos, |(area, _)| area.min).ok().map(|index| &cells[index]);
                areas.iter().filter(|(area, _)| area.contains(pos)).chain(cell).map(|&(_, cost)| cost).min()
            }
            Self::Everywhere { costs, .. } => Some(costs[pos]),
        };
        weight.map_or(Cost::INFINITE, |weight| Cost::of(STRAIGHT, weight))
    }

    /// Every cost, or-ed together.
    pub fn bits(&self) -> u32 {
        match self {
            Self::Listed { goals, .. } => goals.iter().fold(0, |bits, (_, cost)| bits | cost),
            Self::Everywhere { bits, .. } => *bits,
        }
    }

    pub fn tally(&self, tally: &mut Tally) {
        match self {
            Self::Listed { goals, .. } => tally.vec(goals),
            Self::Everywhere { costs, .. } => costs.tally(tally),
        }
    }
}

/// Whether a goal area is its rectangle, whatever the map holds.
pub(super) fn is_fixed(goal_area: &GoalArea, surface: &Surface) -> bool {
    is_rectangle(goal_area) && surface.mover.body_size == 1
}

fn is_rectangle(goal_area: &GoalArea) -> bool {
    !goal_area.is_ranged() && goal_area.tags == 0
}
