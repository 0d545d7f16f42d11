//! Waypoint graphs: making and editing them, and asking for nodes and paths.

// The header lists the calls in this order.
mod object;

mod nodes;

mod edges;

mod paths;

pub(super) use object::wf_graph;

use super::guard::Outcome;
use crate::memory::TryGrow;

/// A caller's items in the library's terms.
fn decoded<T: Copy, U>(items: &[T], decode: impl Fn(T) -> Outcome<U>) -> Outcome<Vec<U>> {
    let mut list = Vec::new();
    list.make_room(items.len())?;
    for &item in items {
        list.push(decode(item)?);
    }
    Ok(list)
}
