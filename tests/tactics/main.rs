//! One unit to a cell: moving together, seeing, and the rules of tactics games.

mod cell_groups;
mod diagonals;
mod move_rules;
mod vision;
