//! A cell group as a whole: saving, loading, copying and hashing it.

use super::object::wf_cell_group;
use crate::ffi::arguments::{List, array, output};
use crate::ffi::guard::guard;
use crate::ffi::status::wf_status;
use crate::movement::CellGroup;

/// Lists the bytes of a .wfgroup file, which are the same on every platform. Each call encodes the group.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_cell_group_save(
    group: wf_cell_group,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let list = unsafe { List::new(bytes, capacity, count, "bytes")? };
        let file = group.with(|group| Ok(group.save()?))?;
        list.fill(file.len(), |buffer| buffer.copy_from_slice(&file))
    })
}

/// Creates a group from exactly the `count` bytes of a .wfgroup file. It has the same ids, and on an equal map it goes on exactly
/// as the saved one did. A bad file gives WF_ERROR_TRUNCATED, WF_ERROR_CORRUPTED or WF_ERROR_NEWER_VERSION.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_cell_group_load(
    bytes: *const u8,
    count: usize,
    group: *mut wf_cell_group,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (bytes, group) = unsafe { (array(bytes, count, "bytes")?, output(group, "group")?) };
        group.write(wf_cell_group::new(CellGroup::load(bytes)?)?);
        Ok(())
    })
}

/// Makes `group` the same as `source`, ids included, for a rollback. It keeps the distances that it has found, and its last plan.
#[unsafe(no_mangle)]
pub extern "C" fn wf_cell_group_copy(group: wf_cell_group, source: wf_cell_group) -> wf_status {
    guard(|| match group.id == source.id {
        true => group.with(|_| Ok(())),
        false => source.with(|source| group.with(|group| Ok(group.copy_from(source)?))),
    })
}

/// Gives a deterministic hash of all that a save holds, to detect a desync. It is not cryptographic.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_cell_group_content_hash(group: wf_cell_group, hash: *mut u64) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        unsafe { output(hash, "hash")? }.write(group.with(|group| Ok(group.content_hash()?))?);
        Ok(())
    })
}
