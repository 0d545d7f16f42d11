//! Cell groups.

mod object;

mod units;

mod plan;

mod saving;
