//! Turn-based games: one unit to a cell, field of view, and the rules of a move.

mod diagonals;
mod move_rules;
