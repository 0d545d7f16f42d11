//! Reading a field by cell.

use super::object::wf_field;
use crate::core::{Cell, Point, Rect, Result};
use crate::ffi::arguments::{array, array_mut, output, room, value};
use crate::ffi::guard::{Outcome, guard};
use crate::ffi::status::wf_status;
use crate::field::Field;

/// Fills an array that covers a rectangle of a field, or without one all of it.
///
/// # Safety
/// The header's rule on pointers.
unsafe fn download<T>(
    field: wf_field,
    rect: Option<Rect>,
    (values, capacity, name): (*mut T, usize, &str),
    read: impl FnOnce(&mut Field, Rect, &mut [T]) -> Result<()>,
) -> Outcome {
    // SAFETY: passed on from the caller.
    let values = unsafe { array_mut(values, capacity, name)? };
    field.with(|field| {
        let rect = rect.unwrap_or(field.bounds());
        let needed = field.covered(rect)?.len();
        Ok(read(field, rect, room(values, needed, name)?)?)
    })
}

/// Gives the exact cost from a cell of the map to a goal, with that goal's starting cost; infinity if there is
/// no route within the field's bounds and ceiling.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_cost(field: wf_field, cell: *const Cell, cost: *mut f64) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (cell, cost) = unsafe { (value(cell, "cell")?, output(cost, "cost")?) };
        cost.write(field.with(|field| Ok(field.cost(cell)?))?);
        Ok(())
    })
}

/// Copies out the cost of each cell of the field's bounds, which is the layout of an R32F texture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_costs(field: wf_field, costs: *mut f32, capacity: usize) -> wf_status {
    // SAFETY: the header's rule on pointers.
    guard(|| unsafe { download(field, None, (costs, capacity, "costs"), Field::costs) })
}

/// wf_field_costs for a rectangle inside the field's bounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_costs_in(
    field: wf_field,
    rect: *const Rect,
    costs: *mut f32,
    capacity: usize,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    guard(|| unsafe { download(field, Some(value(rect, "rect")?), (costs, capacity, "costs"), Field::costs) })
}

/// Copies out the world direction for a unit in the middle of each cell of the field's bounds, which is the
/// layout of an RG32F texture. Each has length 1, or is zero where the advice is not WF_ADVICE_MOVE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_directions(
    field: wf_field,
    directions: *mut Point,
    capacity: usize,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    guard(|| unsafe { download(field, None, (directions, capacity, "directions"), Field::directions) })
}

/// wf_field_directions for a rectangle inside the field's bounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_directions_in(
    field: wf_field,
    rect: *const Rect,
    directions: *mut Point,
    capacity: usize,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    guard(|| unsafe {
        download(field, Some(value(rect, "rect")?), (directions, capacity, "directions"), Field::directions)
    })
}

/// Gives the next cell of a cheapest route from a cell of the map: a neighbour, or the far end of a link. Where
/// the route ends, and where there is none, it gives the cell itself; wf_field_cost tells those apart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_next(field: wf_field, cell: *const Cell, next: *mut Cell) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (cell, next) = unsafe { (value(cell, "cell")?, output(next, "next")?) };
        next.write(field.with(|field| Ok(field.next(cell)?))?.unwrap_or(cell));
        Ok(())
    })
}

/// wf_field_next for each of `count` cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_next_cells(
    field: wf_field,
    cells: *const Cell,
    count: usize,
    next: *mut Cell,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (cells, next) = unsafe { (array(cells, count, "cells")?, array_mut(next, count, "next")?) };
        field.with(|field| Ok(field.next_cells(cells, next)?))
    })
}
