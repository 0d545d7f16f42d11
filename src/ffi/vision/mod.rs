//! Field of view and fog of war.

mod sight;

mod view;

mod fog;
