//! Godot, made to look the same in 2D and 3D.

pub mod callbacks;
mod dimension;
pub mod fast_calls;
mod guarded;
mod handle;
pub mod heap;
pub mod inspector;
pub mod monitors;
pub mod overrides;
pub mod quiet;
pub mod reload;
pub mod report;
pub mod saved;
pub mod scene;
pub mod settings;
pub mod signals;

pub use dimension::{D2, D3, Dimension, Floor, Lifecycle, NodeClass, SpaceDefault, short_fall};
pub use guarded::Guarded;
pub use handle::Handle;

/// Past this force or torque, the engine's 32-bit floats soon overflow.
pub const MAX_FORCE: f64 = 1e30;
