//! Making maps from text.

use super::arguments::{array, descriptor, output};
use super::c_char;
use super::guard::guard;
use super::map::{wf_map, wf_map_desc};
use super::status::wf_status;
use crate::core::{Error, Result};
use crate::map::{Map, MapDesc};
use crate::memory::TryGrow;

/// What one letter of a text map stands for.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_legend_entry {
    /// A Unicode code point, such as '~' or 0x2248.
    pub letter: u32,
    /// From 0 to 255.
    pub terrain: u32,
}

impl wf_legend_entry {
    fn decode(self, index: usize) -> Result<(char, u8)> {
        let Self { letter, terrain } = self;
        let cause = match (char::from_u32(letter), u8::try_from(terrain)) {
            (Some(letter), Ok(terrain)) => return Ok((letter, terrain)),
            (None, _) => format!("the letter {letter:#x}, which is not a Unicode code point"),
            (_, Err(_)) => format!("terrain {terrain}; it must be from 0 to 255"),
        };
        Err(Error::InvalidArgument(format!("item {index} of `legend` has {cause}")))
    }
}

/// The body of an export that reads a map in one format.
///
/// # Safety
/// The header's rule on pointers.
unsafe fn create<'a>(
    desc: *const wf_map_desc,
    (text, length): (*const c_char, usize),
    (legend, count): (*const wf_legend_entry, usize),
    map: *mut wf_map,
    read: impl FnOnce(&'a [u8], &[(char, u8)], &MapDesc) -> Result<Map>,
) -> wf_status {
    guard(|| {
        // SAFETY: passed on from the caller.
        let (desc, text, legend, map) = unsafe {
            let text = array(text.cast(), length, "text")?;
            (descriptor(desc, "desc")?, text, array(legend, count, "legend")?, output(map, "map")?)
        };
        let mut pairs = Vec::new();
        legend.iter().enumerate().try_for_each(|(index, entry)| pairs.try_push(entry.decode(index)?))?;
        map.write(wf_map::new(read(text, &pairs, &desc.decode()?)?)?);
        Ok(())
    })
}

/// Creates a map from `length` bytes of UTF-8, with a line for each row, lowest y first, and a letter for
/// each cell. With no legend, `#` is terrain 0, `.` is 1 and a digit is itself. The text gives the size: a
/// width or height in `desc` that is not zero must agree with it. Line endings, a byte order mark, blank
/// lines and blanks round a row make no difference; a fault gives WF_ERROR_PARSE and names its line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_create_from_rows(
    desc: *const wf_map_desc,
    text: *const c_char,
    length: usize,
    legend: *const wf_legend_entry,
    legend_count: usize,
    map: *mut wf_map,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    unsafe { create(desc, (text, length), (legend, legend_count), map, Map::from_rows) }
}

/// Creates a map from the text of a Moving AI .map file, on the terms of wf_map_create_from_rows. With no
/// legend, `.`, `G` and `S` are terrain 1, and `@`, `O`, `T` and `W` are 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_create_from_moving_ai(
    desc: *const wf_map_desc,
    text: *const c_char,
    length: usize,
    legend: *const wf_legend_entry,
    legend_count: usize,
    map: *mut wf_map,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    unsafe { create(desc, (text, length), (legend, legend_count), map, Map::from_moving_ai) }
}
