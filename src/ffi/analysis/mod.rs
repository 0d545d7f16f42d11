//! Questions about a map that need no path.

mod regions;

mod cells;

mod chokes;
