//! Keeps links, tags and obstacles on their ground when a bake gives that ground other floors.

use crate::bake::{Baked, DROP_LINK_ID, JUMP_LINK_ID, floor_at_height};
use crate::core::{Area, Cell, Pos, Result};
use crate::grid::{Content, Link, unique_id};
use crate::map::State;
use crate::map::links::replace;
use crate::memory::{TryGrow, try_filled};

impl State {
    /// `old` is the content before the bake, which has no more floors. After an error the state is of no use.
    pub(super) fn reseat(&mut self, old: &Content, baked: &Baked) -> Result<()> {
        let (frame, area) = (self.content.frame.clone(), baked.area(&old.frame));
        reseat_tags(self.content_mut(), old, area)?;
        reseat_links(self.content_mut(), old, baked)?;
        let mut near = Vec::new();
        for (id, entry) in self.content.obstacles.iter().filter(|(_, entry)| entry.pose().floor == 0) {
            if entry.obstacle()?.shape.may_reach(&frame, area)? {
                near.try_push((*id, entry.pose()))?;
            }
        }
        self.place_obstacles(near.into_iter(), &frame)
    }
}

/// The cell of `to` whose ground is within a step of that of a cell of `from`.
fn same_ground(from: &Content, pos: Pos, to: &Content) -> Option<Pos> {
    let step = from.frame.level.map(|level| level.rise(level.settings.step_height).ceil() as i32)?;
    floor_at_height(to, pos, from.ground(pos)?.into(), step)
}

fn reseat_tags(content: &mut Content, old: &Content, area: Area) -> Result<()> {
    let Some(tags) = &old.tags else { return Ok(()) };
    let (stack, mut row) = (content.frame.stack, try_filled(area.width() as usize, 0)?);
    for floor in 0..content.frame.floors.len() as u32 {
        for first in area.rows().map(|y| stack.on_floor(Pos::new(area.min.x, y), floor)) {
            let cells = Area::new(first, area.width(), 1);
            for (pos, own) in cells.cells().zip(&mut row) {
                *own = same_ground(content, pos, old).map_or(0, |before| tags[before]);
            }
            content.change(cells, |content| {
                content.tags.as_mut().expect("it had tags").write(cells, |_| &row)
            })?;
        }
    }
    Ok(())
}

/// A drop or jump that comes out the same keeps its handle, and all that has been set on it.
fn reseat_links(content: &mut Content, old: &Content, baked: &Baked) -> Result<()> {
    let (frame, area) = (&old.frame, baked.area(&old.frame));
    let key =
        |link: &Link| (link.from.y, link.from.x, link.to.y, link.to.x, link.user_id, link.cost.to_bits());
    let (mut found, mut ids) = (Vec::new(), Vec::new());
    baked.links(content).try_for_each(|link| found.try_push((link, true)))?;
    found.sort_unstable_by_key(|(link, _)| key(link));
    for floor in 0..frame.floors.len() as u32 {
        let cells = Area::new(frame.stack.on_floor(area.min, floor), area.width(), area.height());
        old.links.ids_near(cells).try_for_each(|id| ids.try_push(id))?;
    }
    ids.sort_unstable();
    ids.dedup();
    for (id, link) in ids.into_iter().filter_map(|id| Some((id, *old.links.by_id.get(id)?))) {
        let redone =
            |cell: Cell| frame.pos(cell, "").ok().filter(|&pos| area.contains(frame.stack.fold(pos)));
        let moved = |cell| {
            redone(cell).and_then(|pos| same_ground(old, pos, content)).map_or(cell, |pos| frame.cell(pos))
        };
        let mut new = Some(Link { from: moved(link.from), to: moved(link.to), ..link })
            .filter(|new| new.from != new.to)
            .or(Some(link));
        if [DROP_LINK_ID, JUMP_LINK_ID].contains(&link.user_id) && redone(link.from).is_some() {
            new = new.filter(|new| {
                let place = found.binary_search_by_key(&key(new), |(link, _)| key(link));
                place.is_ok_and(|place| std::mem::take(&mut found[place].1))
            });
        }
        if new != Some(link) {
            replace(content, id, new)?;
        }
    }
    found
        .into_iter()
        .filter(|&(_, is_new)| is_new)
        .try_for_each(|(link, _)| replace(content, unique_id(), Some(link)))
}
