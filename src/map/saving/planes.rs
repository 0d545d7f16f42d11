//! Planes, stored a row at a time as changes to the row before.

use crate::core::{Area, Pos, Result, ensure};
use crate::grid::{Plane, PlaneValue};
use crate::io::container::{Reader, Writer};
use crate::memory::try_filled;

/// The kinds of span: values that stay as they are, one value for all, and a value for each.
const KEEP: u64 = 0;
const FILL: u64 = 1;
const LIST: u64 = 2;
const KINDS: u64 = 3;
/// A shorter run takes less room inside a list.
const LEAST_RUN: usize = 3;

/// `blank` is what the row before the first is taken to hold.
pub(super) fn write_plane<T: PlaneValue>(out: &mut Writer, plane: &Plane<T>, blank: T) -> Result<()> {
    let (all, first) = (plane.area(), try_filled(plane.area().width() as usize, blank)?);
    let (mut above, mut y) = (&first[..], 0);
    while y < all.end.y {
        let repeats = (y..all.end.y).take_while(|&y| plane.row(y) == above).count();
        out.unsigned(repeats as u64)?;
        if repeats == 0 {
            write_spans(out, above, plane.row(y))?;
            above = plane.row(y);
        }
        y += repeats.max(1) as i32;
    }
    Ok(())
}

/// Blank rows take neither time nor memory.
pub(super) fn read_plane<T: PlaneValue>(input: &mut Reader, all: Area, blank: T) -> Result<Plane<T>> {
    let mut plane = Plane::filled(all.width(), all.height(), blank)?;
    let (mut row, mut is_blank, mut y) = (try_filled(all.width() as usize, blank)?, true, 0);
    while y < all.end.y {
        let repeats: i32 = input.unsigned()?;
        ensure!(repeats <= all.end.y - y, "{repeats} rows from row {y} run past the last");
        if repeats == 0 {
            read_spans(input, &mut row)?;
            is_blank = row.iter().all(|&value| value == blank);
        }
        let rows = Area::new(Pos::new(0, y), all.width(), repeats.max(1));
        if !is_blank {
            plane.reserve(rows)?;
            rows.rows().for_each(|y| plane.row_mut(y).copy_from_slice(&row));
        }
        y = rows.end.y;
    }
    Ok(plane)
}

/// Writes the spans that turn `old` into `new`, taking at each place the longer of the two kinds of run.
pub(super) fn write_spans<T: PlaneValue>(out: &mut Writer, old: &[T], new: &[T]) -> Result<()> {
    let mut span = |kind: u64, length: usize, values: &[T]| {
        if length > 0 {
            out.unsigned((length as u64 - 1) * KINDS + kind)?;
        }
        values.iter().try_for_each(|value| out.unsigned(value.code()))
    };
    let (mut written, mut at) = (0, 0);
    while at < new.len() {
        let kept = old[at..].iter().zip(&new[at..]).take_while(|(old, new)| old == new).count();
        let filled = new[at..].iter().take_while(|&&value| value == new[at]).count();
        if kept.max(filled) < LEAST_RUN {
            at += 1;
            continue;
        }
        span(LIST, at - written, &new[written..at])?;
        if kept >= filled { span(KEEP, kept, &[]) } else { span(FILL, filled, &new[at..=at]) }?;
        at += kept.max(filled);
        written = at;
    }
    span(LIST, at - written, &new[written..])
}

pub(super) fn read_spans<T: PlaneValue>(input: &mut Reader, mut row: &mut [T]) -> Result<()> {
    let value = |input: &mut Reader| {
        let code = input.unsigned()?;
        T::from_code(code).ok_or_else(|| input.fault(format_args!("the value {code} is out of range")))
    };
    while !row.is_empty() {
        let head = u64::from(input.unsigned::<u32>()?);
        let span = row.split_off_mut(..(head / KINDS) as usize + 1);
        let span = span.ok_or_else(|| input.fault("a span runs past the end of its row"))?;
        match head % KINDS {
            KEEP => {}
            FILL => span.fill(value(input)?),
            _ => span.iter_mut().try_for_each(|slot| value(input).map(|value| *slot = value))?,
        }
    }
    Ok(())
}
