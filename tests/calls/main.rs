//! The C ABI holds up whatever a caller does. The calls come from the header, by way of `tools/calls`.

mod allocator;
mod exports;
mod sequences;
mod soak;
mod warm;

/// These tests shut the library down and use its pool, so they take turns.
static TURN: parking_lot::Mutex<()> = parking_lot::Mutex::new(());
