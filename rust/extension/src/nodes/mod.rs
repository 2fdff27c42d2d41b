//! The classes that a game sees. Each module declares one in 2D and 3D, by way of [`class`].

mod aero;
pub mod class;
mod flight_data;
pub mod flight_plan;
mod force_overlay;
mod gravity_belt;
pub mod gravity_body;
mod gravity_field;
mod gravity_well_grid;
mod gravity_zone;
pub mod orbit_start;
mod particle_frame;
mod planet_marker;
mod planet_surface;
mod planet_terrain;
mod propulsion;
mod relativity;
mod screen;
mod shaders;
pub mod sketch;
mod surface_walker;
mod sync;
mod trajectory;
mod trajectory_line;
