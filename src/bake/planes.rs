//! Writes baked tiles into a level's planes, and joins them to one another and to the ground round them.

use super::Baked;
use super::tile::{BakedCell, Tile, corners};
use crate::core::{Area, Direction, Moves, Pos, Rect, Result};
use crate::grid::{BAKE_TILE, Content, Frame, Link, NO_GROUND, Plane, SIDES, Seams};
use crate::memory::TryGrow;
use crate::runtime::Meter;

const SIDE: usize = BAKE_TILE as usize;
/// The units of work in writing one floor of a tile to two planes.
const WRITE_WORK: u64 = 64;

/// The cell over or under `pos` whose ground is nearest to a height, if it is within `tolerance`.
#[inline]
pub(crate) fn floor_at_height(content: &Content, pos: Pos, height: i32, tolerance: i32) -> Option<Pos> {
    let cells = (0..content.frame.floors.len() as u32).map(|floor| content.frame.stack.on_floor(pos, floor));
    let gaps = cells.filter_map(|cell| Some(((i32::from(content.ground(cell)?) - height).abs(), cell)));
    gaps.min().filter(|&(gap, _)| gap <= tolerance).map(|(_, cell)| cell)
}

/// The cells of a frame's floor 0, in the caller's coordinates.
fn columns_of(frame: &Frame) -> Area {
    let Rect { x, y, width, height } = frame.level.expect("only a level is baked").columns;
    Area::new(Pos::new(x, y), width, height)
}

fn local(frame: &Frame, pos: Pos) -> Pos {
    Pos::new(pos.x - frame.bounds.x, pos.y - frame.bounds.y)
}

impl Baked {
    /// The cells of floor 0 that it has the ground for.
    pub fn area(&self, frame: &Frame) -> Area {
        let area = self.columns.intersection(columns_of(frame));
        if area.is_empty() { area } else { Area::new(local(frame, area.min), area.width(), area.height()) }
    }

    fn tiles_on<'a>(&'a self, frame: &Frame) -> impl Iterator<Item = &'a Tile> + use<'a> {
        let columns = columns_of(frame);
        self.tiles.iter().filter(move |tile| columns.contains(tile.corner))
    }

    /// The number of floors that it needs.
    pub fn floors(&self, frame: &Frame) -> u32 {
        self.tiles_on(frame)
            .flat_map(|tile| &tile.cells)
            .map(|cell| u32::from(cell.floor) + 1)
            .max()
            .unwrap_or(1)
    }

    /// Sets the terrain, heights, barred sides and seams of content that has floors enough, and lists what changed. After an
    /// error the content is of no use.
    pub async fn write(&self, content: &mut Content, meter: &Meter) -> Result<Vec<Area>> {
        let (frame, account, mut changed) = (content.frame.clone(), content.account.clone(), Vec::new());
        let (columns, work) =
            (self.columns.intersection(columns_of(&frame)), WRITE_WORK * frame.floors.len() as u64);
        let cells_at = |corner| {
            self.tiles
                .binary_search_by_key(&corner, |tile| tile.corner)
                .map_or(&[][..], |place| &self.tiles[place].cells)
        };
        let (mut ground, mut sides) = (TileValues::default(), TileValues::default());
        for corner in corners(columns) {
            let (cells, corner) = (cells_at(corner), local(&frame, corner));
            ground.set(&frame, cells, |cell| (cell.terrain, cell.height))?;
            let heights = content.heights.as_mut().expect("a level has heights");
            account
                .pay_for(|| ground.write(&frame, corner, (&mut content.terrain, heights), &mut changed))?;
            meter.spend(work).await;
        }
        for corner in corners(columns) {
            let (cells, corner) = (cells_at(corner), local(&frame, corner));
            sides.set(&frame, cells, |cell| sides_of(content, corner, cell))?;
            account.pay_for(|| sides.write(&frame, corner, side_planes(content), &mut changed))?;
            meter.spend(work + cells.len() as u64 / 2).await;
        }
        let (area, all) = (self.area(&frame), Area::sized(frame.bounds.width, columns_of(&frame).height()));
        for side in SIDES {
            let moved =
                |area: Area, steps| Area::new(area.min.steps(side, steps), area.width(), area.height());
            let depth = if side.dx() == 0 { area.height() } else { area.width() };
            for pos in moved(area, depth).intersection(area.grown(1)).intersection(all).cells() {
                account.pay_for(|| answer_side(content, pos, side.opposite(), &mut changed))?;
                meter.spend(frame.floors.len() as u64).await;
            }
        }
        Ok(changed)
    }

    /// Its drops and jumps, on content that it has been written to. Any that lands off the level is left out.
    pub fn links<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = Link> {
        let (frame, columns) = (&content.frame, columns_of(&content.frame));
        self.tiles_on(frame).flat_map(|tile| &tile.links).filter_map(move |link| {
            let [from, to] = link.ends.map(|(pos, height)| {
                floor_at_height(
                    content,
                    local(frame, Some(pos).filter(|&pos| columns.contains(pos))?),
                    height,
                    0,
                )
            });
            Some(Link { user_id: link.user_id, ..Link::new(frame.cell(from?), frame.cell(to?), link.cost) })
        })
    }
}

/// Two values for each cell of a tile, floor by floor.
#[derive(Default)]
struct TileValues<A, B>(Vec<A>, Vec<B>);

impl<A: Copy + Default + PartialEq, B: Copy + Default + PartialEq> TileValues<A, B> {
    #[inline]
    fn set(
        &mut self,
        frame: &Frame,
        cells: &[BakedCell],
        values: impl Fn(&BakedCell) -> (A, B),
    ) -> Result<()> {
        self.0.clear();
        self.1.clear();
        self.0.try_resize(frame.floors.len() * SIDE * SIDE, A::default())?;
        self.1.try_resize(self.0.len(), B::default())?;
        for cell in cells {
            let index = (usize::from(cell.floor) * SIDE + usize::from(cell.y)) * SIDE + usize::from(cell.x);
            (self.0[index], self.1[index]) = values(cell);
        }
        Ok(())
    }

    fn write(
        &self,
        frame: &Frame,
        corner: Pos,
        planes: (&mut Plane<A>, &mut Plane<B>),
        changed: &mut Vec<Area>,
    ) -> Result<()> {
        for floor in 0..frame.floors.len() {
            let area = Area::new(frame.stack.on_floor(corner, floor as u32), BAKE_TILE, BAKE_TILE);
            let start = |y: i32| (floor * SIDE + (y - area.min.y) as usize) * SIDE;
            let first = planes.0.write(area, |y| &self.0[start(y)..][..SIDE])?;
            let both = first.union(planes.1.write(area, |y| &self.1[start(y)..][..SIDE])?);
            if !both.is_empty() {
                changed.try_push(both)?;
            }
        }
        Ok(())
    }
}

fn side_planes(content: &mut Content) -> (&mut Plane<Moves>, &mut Plane<Seams>) {
    content.barred.as_mut().zip(content.seams.as_mut()).expect("a level has both")
}

/// A side that is not joined is barred only if its own floor has ground beyond it.
#[inline(always)]
fn sides_of(content: &Content, corner: Pos, cell: &BakedCell) -> (Moves, Seams) {
    let (stack, rows) = (content.frame.stack, 0..columns_of(&content.frame).height());
    let column = Pos::new(corner.x + i32::from(cell.x), corner.y + i32::from(cell.y));
    let (mut barred, mut seams) = (Moves(0), Seams::NONE);
    for (side, height) in
        SIDES.into_iter().zip(cell.next).filter(|&(side, _)| rows.contains(&column.step(side).y))
    {
        let own = content.ground(stack.on_floor(column.step(side), cell.floor.into())).unwrap_or(NO_GROUND);
        if own != height {
            let floor =
                floor_at_height(content, column.step(side), height.into(), 0).map(|next| stack.floor(next));
            seams = seams.with(side, floor);
            barred.0 |= u8::from(floor.is_none() && own != NO_GROUND) << side.index();
        }
    }
    (barred, seams)
}

/// Makes one side of the ground in a column agree with the column beyond it, which has just been written.
fn answer_side(content: &mut Content, column: Pos, side: Direction, changed: &mut Vec<Area>) -> Result<()> {
    let (stack, floors, back) = (content.frame.stack, 0..content.frame.floors.len() as u32, side.opposite());
    for floor in floors.clone() {
        let (pos, beyond) = (stack.on_floor(column, floor), |floor| stack.on_floor(column.step(side), floor));
        if content.ground(pos).is_none() {
            continue;
        }
        let seam = floors.clone().find(|&other| content.seams_at(beyond(other)).floor(back) == Some(floor));
        let is_parted =
            content.bars(beyond(floor), back) || content.seams_at(beyond(floor)).floor(back).is_some();
        let is_barred = seam.is_none() && is_parted;
        let (barred, seams) = side_planes(content);
        let new = (
            Moves(barred[pos].0 & !(1 << side.index()) | u8::from(is_barred) << side.index()),
            seams[pos].with(side, seam),
        );
        if new != (barred[pos], seams[pos]) {
            barred.set(pos, new.0)?;
            seams.set(pos, new.1)?;
            changed.try_push(Area::cell(pos))?;
        }
    }
    Ok(())
}
