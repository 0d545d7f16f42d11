//! The section `GRID`: a map's extent, tiling and floors.

use super::{code_of, read_choice};
use crate::core::{Point, Rect, Result};
use crate::grid::{Frame, Layout, Tiling};
use crate::io::container::{Reader, Writer};
use crate::memory::{Shared, TryGrow};

const TILINGS: [Tiling; 5] =
    [Tiling::Square, Tiling::HexOddRows, Tiling::HexEvenRows, Tiling::HexOddColumns, Tiling::HexEvenColumns];
/// Four numbers of a byte each, four floats and a flag.
const LEAST_FLOOR_BYTES: usize = 21;

pub(crate) fn tiling_code(tiling: Tiling) -> u64 {
    code_of(&TILINGS, tiling)
}

pub(crate) fn read_tiling(input: &mut Reader) -> Result<Tiling> {
    read_choice(input, &TILINGS, "the tiling")
}

pub(super) fn write(out: &mut Writer, frame: &Frame) -> Result<()> {
    out.unsigned(tiling_code(frame.tiling))?;
    out.unsigned(frame.floors.len() as u64)?;
    for floor in frame.floors.iter() {
        let Rect { x, y, width, height } = frame.rect(floor.area);
        let Layout { origin, cell_width, cell_height, isometric } = floor.layout;
        [x, y, width, height].into_iter().try_for_each(|number| out.signed(number))?;
        [origin.x, origin.y, cell_width, cell_height].into_iter().try_for_each(|number| out.f32(number))?;
        out.unsigned(isometric)?;
    }
    Ok(())
}

pub(super) fn read(input: &mut Reader) -> Result<Frame> {
    let tiling = read_tiling(input)?;
    let count = input.count(LEAST_FLOOR_BYTES)?;
    if count == 0 {
        return Err(input.fault("there is no floor 0"));
    }
    let (bounds, layout) = read_floor(input)?;
    let frame = Frame::new(bounds, tiling, &layout)?;
    let mut floors = frame.floors.to_vec();
    for _ in 1..count {
        let (rect, layout) = read_floor(input)?;
        floors.try_push(frame.new_floor(&floors, rect, &layout)?)?;
    }
    Ok(Frame { floors: Shared::copy_of(&floors)?, ..frame })
}

fn read_floor(input: &mut Reader) -> Result<(Rect, Layout)> {
    let rect = Rect::new(input.signed()?, input.signed()?, input.signed()?, input.signed()?);
    let layout = Layout {
        origin: Point::new(input.f32()?, input.f32()?),
        cell_width: input.f32()?,
        cell_height: input.f32()?,
        isometric: input.flag()?,
    };
    Ok((rect, layout))
}
