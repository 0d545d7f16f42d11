//! The field handle: making a field, and keeping it up with its map.

use super::descriptor::wf_field_desc;
use crate::core::Rect;
use crate::ffi::arguments::{Growable, Report, descriptor, output, size_through};
use crate::ffi::guard::{Outcome, guard};
use crate::ffi::handles::{Exclusive, Table};
use crate::ffi::influence::wf_influence;
use crate::ffi::map::wf_map;
use crate::ffi::status::wf_status;
use crate::field::Field;

/// The cheapest route from every cell to some goals, for any number of units to follow. Zero is the null handle.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_field {
    pub id: u64,
}

static FIELDS: Table<Exclusive<Field>> = Table::new("wf_field");

impl wf_field {
    pub(in crate::ffi) fn exists(self) -> bool {
        FIELDS.contains(self.id)
    }

    pub(in crate::ffi) fn new(field: Field) -> Outcome<Self> {
        Ok(Self { id: FIELDS.insert(field.into())? })
    }

    #[inline]
    pub(in crate::ffi) fn with<R>(self, call: impl FnOnce(&mut Field) -> Outcome<R>) -> Outcome<R> {
        FIELDS.with(self.id, call)
    }
}

/// What a field covers and shows.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_field_info {
    pub struct_size: u32,
    /// The number of its profile.
    pub profile: u32,
    /// The cells that it covers.
    pub bounds: Rect,
    /// The revision of the map that it shows.
    pub revision: u64,
    /// 1 if every cost has been computed. Work is no part of the answer: lockstep must not use it.
    pub complete: u32,
    /// For a later version; ignore it.
    pub reserved: u32,
}

// SAFETY: `repr(C)`; its 4-byte numbers come in pairs round the 8-byte one.
unsafe impl Growable for wf_field_info {
    const FIRST_SIZE: usize = size_through!(reserved);
}

/// Creates a flow field. It shows the map as it is now until wf_field_update, and may outlive the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_create(
    map: wf_map,
    desc: *const wf_field_desc,
    field: *mut wf_field,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers, for those within the descriptor too.
        let (plan, field) = unsafe { (descriptor(desc, "desc")?.decode()?, output(field, "field")?) };
        field.write(wf_field::new(plan.field(&*map.get()?)?)?);
        Ok(())
    })
}

/// Destroys a field; the null handle is accepted.
#[unsafe(no_mangle)]
pub extern "C" fn wf_field_destroy(field: wf_field) -> wf_status {
    guard(|| FIELDS.remove(field.id))
}

/// Reads what a field covers and shows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_get_info(field: wf_field, info: *mut wf_field_info) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let info = unsafe { Report::new(info, "info")? };
        field.with(|field| {
            info.write(wf_field_info {
                struct_size: 0,
                profile: field.profile(),
                bounds: field.bounds(),
                revision: field.revision(),
                complete: field.is_complete().into(),
                reserved: 0,
            });
            Ok(())
        })
    })
}

/// Counts the heap memory that a field holds, apart from its version of the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_bytes_in_use(field: wf_field, bytes: *mut u64) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let bytes = unsafe { output(bytes, "bytes")? };
        bytes.write(field.with(|field| Ok(field.bytes_in_use() as u64))?);
        Ok(())
    })
}

/// Gives 1 if the map, which must be the field's own, has been edited since the field was made or updated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_is_stale(field: wf_field, map: wf_map, stale: *mut u32) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let stale = unsafe { output(stale, "stale")? };
        stale.write(field.with(|field| Ok(field.is_stale(&*map.get()?)?))?.into());
        Ok(())
    })
}

/// Catches up with the field's map, repairing only what the edits reached. The field then equals a fresh one.
/// It does nothing to a field that is not stale, so it may be called every frame.
#[unsafe(no_mangle)]
pub extern "C" fn wf_field_update(field: wf_field, map: wf_map) -> wf_status {
    guard(|| field.with(|field| Ok(field.update(&*map.get()?)?)))
}

/// Catches up with the field's map, and takes the extra costs that a layer gives now, as in a wf_field_desc; the
/// null handle takes them away. The field is computed anew if they have changed; if not, this is wf_field_update.
#[unsafe(no_mangle)]
pub extern "C" fn wf_field_set_influence(
    field: wf_field,
    map: wf_map,
    influence: wf_influence,
    influence_scale: f64,
) -> wf_status {
    guard(|| field.with(|field| Ok(field.set_influence(&*map.get()?, influence.cost(influence_scale)?)?)))
}
