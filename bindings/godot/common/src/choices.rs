//! The numbers by which scripts name the library's enumerations. A value's number is its place in its list.

use crate::invalid;
use wayfield::{
    Advice, AgentState, Algorithm, Blend, Course, DiagonalCost, Diagonals, Edge, Falloff, Formation,
    Heuristic, JobState, Mode, Outcome, PlanOutcome, Profile, Result, Search, SightHeights, SightShape,
    TieBreak, Tiling, UnitState,
};

/// An enumeration that scripts give or get as a number.
pub trait Choice: Copy + PartialEq + 'static {
    /// What errors call it.
    const NAME: &str;
    /// Every value, in order of number.
    const ALL: &[Self];

    /// The value with a script's number.
    fn numbered(number: i64) -> Result<Self> {
        let value = usize::try_from(number).ok().and_then(|index| Self::ALL.get(index));
        let (name, last) = (Self::NAME, Self::ALL.len() - 1);
        value.copied().ok_or_else(|| invalid(format!("the {name} is {number}; it must be from 0 to {last}")))
    }

    /// The number that scripts see; -1 for a value that this binding does not know.
    fn number(self) -> i64 {
        Self::ALL.iter().position(|&value| value == self).map_or(-1, |index| index as i64)
    }
}

macro_rules! choices {
    ($($kind:ident $name:literal: $($value:ident $(($held:expr))?),+;)+) => {$(
        impl Choice for $kind {
            const NAME: &str = $name;
            const ALL: &[Self] = &[$(Self::$value $(($held))?),+];
        }
    )+};
}

choices! {
    Advice "advice": Move, Arrived, TakeLink, Unreachable, Blocked;
    AgentState "state": Idle, Moving, Arrived, AtLink, Unreachable, Blocked;
    Algorithm "algorithm":
        Default, BreadthFirst, DepthFirst, Dijkstra, AStar, WeightedAStar(1.0), IterativeDeepening, Bidirectional;
    Blend "blend": Add, Replace, Multiply, Min, Max;
    Course "course": Direct, Detour, Lost;
    DiagonalCost "diagonal cost": RootTwo, One, OneAndAHalf;
    Diagonals "diagonal rule": Strict, OneSideFree, Always, Never;
    Edge "edge": Open, Wall, Forward, Backward;
    Falloff "falloff": Linear, Constant, Quadratic, Smooth;
    Formation "formation": Line, Column, Wedge;
    Heuristic "heuristic": Default, Euclidean, Manhattan, Octile, Chebyshev;
    PlanOutcome "outcome": Complete, Stuck, Partial;
    UnitState "state": Idle, Moving, Arrived, Aside, Unreachable, Blocked;
    JobState "state": Running, Done, Cancelled, Failed;
    Mode "mode": Fast, Optimal;
    Outcome "outcome": Found, Partial, Unreachable, StartBlocked, GoalBlocked, OverCeiling, OverLimit;
    SightHeights "rule for heights": Line, Cliffs, Ignored;
    SightShape "shape": Circle, Square, Diamond;
    TieBreak "tie break": Default, Any, Straight, FewestTurns;
    Tiling "tiling": Square, HexOddRows, HexEvenRows, HexOddColumns, HexEvenColumns;
}

/// A script's choice of search. `weight` counts for weighted A* alone, and a `work_limit` of 0 is none.
pub fn search(algorithm: i64, weight: f64, heuristic: i64, work_limit: i64, record: bool) -> Result<Search> {
    let limit = u64::try_from(work_limit)
        .map_err(|_| invalid(format!("the work limit is {work_limit}; it must be zero or more")))?;
    Ok(Search {
        algorithm: match Algorithm::numbered(algorithm)? {
            Algorithm::WeightedAStar(_) => Algorithm::WeightedAStar(weight),
            other => other,
        },
        heuristic: Heuristic::numbered(heuristic)?,
        work_limit: (limit > 0).then_some(limit),
        record_visited: record,
    })
}

/// A script's number that may be absent: any negative one is.
pub fn optional<T: TryFrom<i64>>(name: &str, number: i64) -> Result<Option<T>> {
    let value =
        || T::try_from(number).map_err(|_| invalid(format!("the {name} is {number}, which is too high")));
    (number >= 0).then(value).transpose()
}

/// The default profile with the costs of its first terrains replaced. 0 or infinity blocks a terrain.
pub fn profile(costs: &[f32], diagonals: i64, body_size: u32) -> Result<Profile> {
    let mut profile = Profile { diagonals: Diagonals::numbered(diagonals)?, body_size, ..Profile::default() };
    let too_many = || invalid(format!("there are {} costs, and only 256 terrains", costs.len()));
    profile.costs.get_mut(..costs.len()).ok_or_else(too_many)?.copy_from_slice(costs);
    Ok(profile)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_out_of_range_are_refused_by_name() {
        assert_eq!((Mode::numbered(1), Outcome::GoalBlocked.number()), (Ok(Mode::Optimal), 4));
        assert_eq!(Mode::numbered(2), Err(invalid("the mode is 2; it must be from 0 to 1")));
        assert!(Tiling::numbered(-1).is_err());
        assert_eq!((optional::<u16>("step", -1), optional::<u16>("step", 0)), (Ok(None), Ok(Some(0))));
        assert!(optional::<u16>("step", 65536).is_err());
    }

    #[test]
    fn the_default_properties_are_the_default_search() {
        assert_eq!(search(0, 1.5, 0, 0, false), Ok(Search::default()));
        let weighted = search(5, 1.5, 0, 9, false).unwrap();
        assert_eq!((weighted.algorithm, weighted.work_limit), (Algorithm::WeightedAStar(1.5), Some(9)));
        assert!(search(0, 1.0, 0, -1, false).is_err());
    }

    #[test]
    fn unlisted_terrains_keep_their_costs() {
        assert_eq!(profile(&[0.0, 0.5], 0, 1).unwrap().costs[..4], [0.0, 0.5, 2.0, 3.0]);
        assert!(profile(&[1.0; 257], 0, 1).is_err());
    }
}
