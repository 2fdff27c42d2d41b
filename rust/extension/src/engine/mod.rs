//! Godot, made to look the same in 2D and 3D.

mod dimension;
pub mod fast_calls;
mod handle;
pub mod inspector;
pub mod reload;
pub mod report;
pub mod saved;
pub mod scene;
pub mod settings;

pub use dimension::{D2, D3, Dimension, Floor, Lifecycle, NodeClass, SpaceDefault, short_fall};
pub use handle::Handle;
