//! The parts of a simulation. Each has private state, and is handed what it needs.

pub mod aero;
pub mod relativity;
mod surface_mapping;
pub mod surfaces;

pub use surface_mapping::SurfaceMapping;
