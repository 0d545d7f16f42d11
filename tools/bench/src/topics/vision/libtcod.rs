//! libtcod's field of view. It is loaded when the benchmark runs, so that nothing else needs it.

use libloading::Library;
use std::ffi::{c_int, c_void};
use wayfield::{Cell, Rect};

/// Of `TCOD_fov_algorithm_t`: the symmetric one, and the defaults of its C++ and Python APIs with one more.
pub const ALGORITHMS: [(&str, c_int); 4] =
    [("Symmetric", 13), ("Basic", 0), ("Restrictive", 12), ("Shadow", 2)];

pub struct Libtcod {
    new: unsafe extern "C" fn(c_int, c_int) -> *mut c_void,
    delete: unsafe extern "C" fn(*mut c_void),
    set_properties: unsafe extern "C" fn(*mut c_void, c_int, c_int, bool, bool),
    compute_fov: unsafe extern "C" fn(*mut c_void, c_int, c_int, c_int, bool, c_int) -> c_int,
    is_in_fov: unsafe extern "C" fn(*mut c_void, c_int, c_int) -> bool,
    _library: Library,
}

impl Libtcod {
    pub fn load() -> Result<Self, libloading::Error> {
        // SAFETY: libtcod's initialisers ask nothing of the process, and the types are those of its `fov.h`.
        unsafe {
            let library = Library::new("libtcod.so.1")
                .or_else(|_| Library::new(libloading::library_filename("tcod")))?;
            Ok(Self {
                new: *library.get(b"TCOD_map_new")?,
                delete: *library.get(b"TCOD_map_delete")?,
                set_properties: *library.get(b"TCOD_map_set_properties")?,
                compute_fov: *library.get(b"TCOD_map_compute_fov")?,
                is_in_fov: *library.get(b"TCOD_map_is_in_fov")?,
                _library: library,
            })
        }
    }

    pub fn map(&self, bounds: Rect, is_clear: impl Fn(Cell) -> bool) -> PeerMap<'_> {
        // SAFETY: any size may be asked for.
        let map = PeerMap { calls: self, raw: unsafe { (self.new)(bounds.width, bounds.height) }, bounds };
        assert!(!map.raw.is_null(), "libtcod made no map of {bounds}");
        for cell in bounds.cells() {
            // SAFETY: the map is live, and holds the cell.
            unsafe {
                (self.set_properties)(map.raw, cell.x - bounds.x, cell.y - bounds.y, is_clear(cell), true)
            };
        }
        map
    }
}

pub struct PeerMap<'a> {
    calls: &'a Libtcod,
    raw: *mut c_void,
    pub bounds: Rect,
}

impl PeerMap<'_> {
    /// Walls are lit. A radius of zero has no limit.
    pub fn look(&self, from: Cell, radius: i32, algorithm: c_int) {
        let (x, y) = (from.x - self.bounds.x, from.y - self.bounds.y);
        // SAFETY: the map is live, and libtcod checks the rest.
        assert!(unsafe { (self.calls.compute_fov)(self.raw, x, y, radius, true, algorithm) } >= 0);
    }

    pub fn sees(&self, cell: Cell) -> bool {
        // SAFETY: the map is live, and libtcod checks the cell.
        unsafe { (self.calls.is_in_fov)(self.raw, cell.x - self.bounds.x, cell.y - self.bounds.y) }
    }
}

impl Drop for PeerMap<'_> {
    fn drop(&mut self) {
        // SAFETY: the map is live, and is not used again.
        unsafe { (self.calls.delete)(self.raw) }
    }
}
