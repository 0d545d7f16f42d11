//! Telling agents what to do.

use super::squad::Squad;
use super::walker::{Lead, Task};
use super::{AgentId, AgentState, Crowd, Formation};
use crate::core::{Point, Result, ensure};
use crate::field::Field;
use crate::map::Map;
use crate::memory::TryGrow;
use crate::path::{Path, PathPoint};

/// What to do from now on. It replaces an agent's last order, and takes it out of its squad.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Order<'a> {
    /// Brake and stand.
    Stop,
    /// Head straight for a point with no search, sliding along what is in the way.
    Seek(Point),
    /// Search for a way to a point and follow it, or get as near as there is a way.
    GoTo(PathPoint),
    /// Join a path, which is copied with its filter, and follow it. If it is broken or out of reach, go to its end.
    FollowPath(&'a Path),
    /// Follow the field that has this place in the list given to [`Crowd::step`].
    FollowField(u64),
}

impl Order<'_> {
    /// The task that it comes to, once it has been checked.
    fn task(self, map: &Map) -> Result<Task> {
        let checked = |goal: PathPoint| {
            ensure!(goal.position.is_finite(), "the target {} is not finite", goal.position);
            map.floor(goal.floor).map(|_| PathPoint::new(goal.floor, goal.position))
        };
        Ok(match self {
            Self::Stop => Task::Stand,
            Self::Seek(point) => Task::Seek(checked(point.into())?.position),
            Self::GoTo(goal) => Task::Reach(checked(goal)?),
            Self::FollowPath(path) => {
                path.points().iter().try_for_each(|&point| checked(point).map(drop))?;
                path.points().last().map_or(Ok(Task::Stand), |&end| checked(end).map(Task::Reach))?
            }
            Self::FollowField(key) => Task::Flow(key),
        })
    }
}

impl Crowd {
    /// Gives agents the same order, which each carries out by itself.
    pub fn order(&mut self, map: &Map, ids: &[AgentId], order: Order) -> Result<()> {
        let task = order.task(map)?;
        self.check_order(ids, order)?;
        ids.iter().try_for_each(|&id| self.give(self.place(id)?, order, task))
    }

    /// Gives each agent its own order, which `orders` gives for its place in `ids`. That is asked twice, and must
    /// give the same.
    pub fn order_each<'a>(
        &mut self,
        map: &Map,
        ids: &[AgentId],
        orders: impl Fn(usize) -> Order<'a>,
    ) -> Result<()> {
        let orders = ids.iter().enumerate().map(|(place, &id)| (id, orders(place)));
        for (id, order) in orders.clone() {
            order.task(map)?;
            self.check_order(&[id], order)?;
        }
        for (id, order) in orders {
            self.give(self.place(id)?, order, order.task(map)?)?;
        }
        Ok(())
    }

    /// Makes agents a squad that shares one route, to a point or along a path, and keeps a formation on it.
    ///
    /// `spacing` is from centre to centre, and 0 means three times the largest radius. The squad ends with its
    /// route.
    pub fn order_squad(
        &mut self,
        map: &Map,
        ids: &[AgentId],
        order: Order,
        formation: Formation,
        spacing: f32,
    ) -> Result<()> {
        Formation::check_spacing(spacing)?;
        ensure!(
            matches!(order, Order::GoTo(_) | Order::FollowPath(_)),
            "a squad can only go to a point or follow a path"
        );
        self.check_ids(ids)?;
        let Task::Reach(goal) = order.task(map)? else { return self.order(map, ids, Order::Stop) };
        let mut squad = Squad::new(goal, formation, spacing.into());
        if let Order::FollowPath(path) = order {
            squad.track.set(path.points())?;
            squad.filter.copy(&path.filter)?;
        }
        let place = self.squads.iter().position(|squad| squad.is_over).unwrap_or(self.squads.len());
        match self.squads.get_mut(place) {
            Some(over) => *over = squad,
            None => self.squads.try_push(squad)?,
        }
        self.is_grouped = false;
        for &id in ids {
            self.take_filter(self.place(id)?, order)?;
            self.assign(self.place(id)?, Task::March(place));
        }
        Ok(())
    }

    /// Checks that agents can follow a field.
    pub(crate) fn check_field(&self, map: &Map, ids: &[AgentId], field: &Field) -> Result<()> {
        field.is_stale(map)?;
        ids.iter().try_for_each(|&id| self.check_profile(self.place(id)?, field.profile(), "field"))
    }

    pub(super) fn check_profile(&self, index: usize, profile: u32, of: &str) -> Result<()> {
        let own = self.stages[self.walkers[index].stage as usize].profile;
        ensure!(own == profile, "the {of} is for profile {profile}, but an agent has profile {own}");
        Ok(())
    }

    fn check_order(&self, ids: &[AgentId], order: Order) -> Result<()> {
        self.check_ids(ids)?;
        let Order::FollowPath(path) = order else { return Ok(()) };
        let is_checked = |_: &&AgentId| !path.points().is_empty();
        ids.iter()
            .filter(is_checked)
            .try_for_each(|&id| self.check_profile(self.place(id)?, path.profile(), "path"))
    }

    fn give(&mut self, index: usize, order: Order, task: Task) -> Result<()> {
        self.take_filter(index, order)?;
        self.assign(index, task);
        if let (Order::FollowPath(path), Task::Reach(_)) = (order, task)
            && path.points().len() > 1
        {
            let (walker, plan) = (&mut self.walkers[index], &mut self.plans[index]);
            plan.follower.set_path(path)?;

            plan.take_aim(walker);
            (walker.wants_search, walker.is_astray, walker.is_unchecked) = (false, true, true);
        }
        Ok(())
    }

    /// Gives an agent the filter of the path that it is to follow, and otherwise none.
    fn take_filter(&mut self, index: usize, order: Order) -> Result<()> {
        let filter = &mut self.plans[index].follower.filter;
        match order {
            Order::FollowPath(path) => filter.copy(&path.filter)?,
            _ => filter.reset(filter.profile),
        }
        Ok(())
    }

    pub(super) fn assign(&mut self, index: usize, task: Task) {
        let (walker, plan) = (&mut self.walkers[index], &mut self.plans[index]);
        let is_shared = |task| matches!(task, Task::Flow(_) | Task::March(_));
        self.is_grouped &= !(is_shared(task) || is_shared(plan.task));
        // One that is sent elsewhere keeps going until its turn to search comes.
        let goes_on = matches!((plan.task, task), (Task::Reach(_), Task::Reach(_)))
            && walker.state == AgentState::Moving;
        walker.rest(if task == Task::Stand { AgentState::Idle } else { AgentState::Moving });
        walker.is_astray &= goes_on;
        (walker.wants_search, walker.is_in_squad) =
            (matches!(task, Task::Reach(_)), matches!(task, Task::March(_)));
        (plan.task, plan.falls_short) = (task, false);
        match task {
            Task::Seek(point) => (walker.lead, walker.aim) = (Lead::End, point.vector()),
            Task::Flow(_) => walker.lead = Lead::Field,
            _ if goes_on => (),
            _ => walker.lead = Lead::Nothing,
        }
        self.states[index] = walker.state;
    }
}
